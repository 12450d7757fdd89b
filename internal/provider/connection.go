package provider

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"k8s.io/client-go/tools/clientcmd/api"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/engine"
	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// setting is a connection argument, and the variable that stands in for it when it is null.
// The names are those of the hashicorp/kubernetes provider.
type setting struct {
	kind.Field
	variable string
}

var settings = []setting{
	{kind.Field{Name: "config_path", Doc: "The kubeconfig file."}, "KUBE_CONFIG_PATH"},
	{kind.Field{Name: "config_paths", Type: kind.StringList, Doc: "Kubeconfig files to merge, in place of `config_path`."}, "KUBE_CONFIG_PATHS"},
	{kind.Field{Name: "config_context", Doc: "The kubeconfig's context, in place of its current one."}, "KUBE_CTX"},
	{kind.Field{Name: "config_context_auth_info", Doc: "The kubeconfig's user, in place of the context's."}, "KUBE_CTX_AUTH_INFO"},
	{kind.Field{Name: "config_context_cluster", Doc: "The kubeconfig's cluster, in place of the context's."}, "KUBE_CTX_CLUSTER"},
	{kind.Field{Name: "host", Doc: "The API server's URL. Without a scheme it is reached over HTTPS."}, "KUBE_HOST"},
	{kind.Field{Name: "cluster_ca_certificate", Doc: "The PEM certificates to trust for the API server."}, "KUBE_CLUSTER_CA_CERT_DATA"},
	{kind.Field{Name: "tls_server_name", Doc: "The name to expect in the API server's certificate."}, "KUBE_TLS_SERVER_NAME"},
	{kind.Field{Name: "insecure", Type: kind.Bool, Doc: "Whether to accept any certificate from the API server."}, "KUBE_INSECURE"},
	{kind.Field{Name: "proxy_url", Doc: "A proxy for all requests."}, "KUBE_PROXY_URL"},
	{kind.Field{Name: "token", Sensitive: true, Doc: "A bearer token."}, "KUBE_TOKEN"},
	{kind.Field{Name: "username", Doc: "The user for basic authentication."}, "KUBE_USER"},
	{kind.Field{Name: "password", Sensitive: true, Doc: "The password for basic authentication."}, "KUBE_PASSWORD"},
	{kind.Field{Name: "client_certificate", Doc: "A PEM client certificate."}, "KUBE_CLIENT_CERT_DATA"},
	{kind.Field{Name: "client_key", Sensitive: true, Doc: "The PEM key of the client certificate."}, "KUBE_CLIENT_KEY_DATA"},
	{Field: kind.Field{Name: "in_cluster", Type: kind.Bool, Doc: "Whether to use the service account of the pod that Terraform runs in. It is never used unasked."}},
	{Field: kind.Field{Name: "exec", Type: kind.Blocks, Doc: "A program that prints credentials, run again when they expire. At most one.", Fields: []kind.Field{
		{Name: "api_version", Role: kind.Required, Doc: "The version of the exchange, such as `client.authentication.k8s.io/v1beta1`."},
		{Name: "command", Role: kind.Required, Doc: "The program."},
		{Name: "args", Type: kind.StringList, Doc: "Its arguments."},
		{Name: "env", Type: kind.StringMap, Doc: "Variables to add to its environment."},
	}}},
}

func connectionFields() []kind.Field {
	fields := make([]kind.Field, len(settings))
	for i, s := range settings {
		if fields[i] = s.Field; s.variable != "" {
			fields[i].Doc += " Or set `" + s.variable + "`."
		}
	}
	return fields
}

func connectionIsKnown(config engine.State) bool {
	return !slices.ContainsFunc(settings, func(s setting) bool { return !tree.IsKnown(config[s.Name]) })
}

func validateConnection(config engine.State) []finding.Finding {
	var findings []finding.Finding
	isSet := func(name string) bool {
		return tree.At[string](config, name) != "" || len(tree.At[[]any](config, name)) > 0
	}
	if isSet("config_path") && isSet("config_paths") {
		findings = append(findings, finding.Finding{Summary: "set only one of config_path and config_paths"})
	}
	if config["in_cluster"] == true && (isSet("config_path") || isSet("config_paths") || isSet("host")) {
		findings = append(findings, finding.Finding{Summary: "in_cluster names one cluster, and config_path, config_paths or host another. Set only one"})
	}
	if len(tree.At[[]any](config, "exec")) > 1 {
		findings = append(findings, finding.Finding{Summary: "the provider takes at most one exec block"})
	}
	return findings
}

// overruledVariables returns the arguments whose variables do not count. A variable never redirects the
// provider away from a cluster that the configuration names, and one cluster's credentials never go to another.
func overruledVariables(config engine.State) []string {
	var overruled []string
	if config["config_path"] != nil || config["config_paths"] != nil || config["host"] != nil || config["in_cluster"] == true {
		overruled = append(overruled, "config_path", "config_paths", "host")
	}
	if config["config_context"] != nil || config["config_context_cluster"] != nil {
		overruled = append(overruled, "host", "config_context_cluster")
	}
	namesOtherCluster := slices.ContainsFunc(settings, func(s setting) bool {
		value := os.Getenv(s.variable)
		return value != "" && slices.Contains(overruled, s.Name) && value != config[s.Name]
	})
	if namesOtherCluster {
		for _, s := range settings {
			// These only choose among the entries of the kubeconfig that is in use.
			if !strings.HasPrefix(s.Name, "config_") {
				overruled = append(overruled, s.Name)
			}
		}
	}
	return overruled
}

// withEnvironment fills in the null arguments from their variables.
func withEnvironment(config engine.State) (engine.State, error) {
	overruled := overruledVariables(config)
	merged := maps.Clone(config)
	for _, s := range settings {
		value := os.Getenv(s.variable)
		if value == "" || config[s.Name] != nil || slices.Contains(overruled, s.Name) {
			continue
		}
		switch s.Type {
		case kind.Bool:
			flag, err := strconv.ParseBool(value)
			if err != nil {
				return nil, fmt.Errorf("%s must be true or false, not %q", s.variable, value)
			}
			merged[s.Name] = flag
		case kind.StringList:
			var paths []any
			for _, path := range filepath.SplitList(value) {
				paths = append(paths, path)
			}
			merged[s.Name] = paths
		default:
			merged[s.Name] = value
		}
	}
	return merged, nil
}

func connectionOf(config engine.State) (cluster.Connection, error) {
	config, err := withEnvironment(config)
	text := func(name string) string { return tree.At[string](config, name) }
	connection := cluster.Connection{
		ConfigPaths:       slices.DeleteFunc(texts(config["config_paths"]), func(path string) bool { return path == "" }),
		Context:           text("config_context"),
		ContextUser:       text("config_context_auth_info"),
		ContextCluster:    text("config_context_cluster"),
		InCluster:         config["in_cluster"] == true,
		Host:              text("host"),
		CACertificate:     text("cluster_ca_certificate"),
		TLSServerName:     text("tls_server_name"),
		Insecure:          config["insecure"] == true,
		ProxyURL:          text("proxy_url"),
		Token:             text("token"),
		Username:          text("username"),
		Password:          text("password"),
		ClientCertificate: text("client_certificate"),
		ClientKey:         text("client_key"),
	}
	if path := text("config_path"); path != "" {
		connection.ConfigPaths = []string{path}
	}
	for _, exec := range tree.At[[]any](config, "exec") {
		connection.Exec = execOf(exec)
	}
	return connection, err
}

func execOf(block any) *api.ExecConfig {
	exec := &api.ExecConfig{
		APIVersion:      tree.At[string](block, "api_version"),
		Command:         tree.At[string](block, "command"),
		Args:            texts(tree.Get(block, "args")),
		InteractiveMode: api.NeverExecInteractiveMode,
	}
	environment := tree.At[map[string]any](block, "env")
	for _, name := range slices.Sorted(maps.Keys(environment)) {
		if value, ok := environment[name].(string); ok {
			exec.Env = append(exec.Env, api.ExecEnvVar{Name: name, Value: value})
		}
	}
	return exec
}

func texts(list any) []string {
	var all []string
	for _, item := range tree.At[[]any](list) {
		if text, ok := item.(string); ok {
			all = append(all, text)
		}
	}
	return all
}
