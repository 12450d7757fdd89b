package cluster

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	_ "k8s.io/client-go/plugin/pkg/client/auth/oidc" // for kubeconfigs that use the oidc auth provider
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"
)

// Connection says which cluster to talk to and as whom. Nothing else is ever consulted.
type Connection struct {
	ConfigPaths []string
	Context     string
	ContextUser string
	// ContextCluster and ContextUser replace the context's own choice of kubeconfig entries.
	ContextCluster string
	InCluster      bool

	Host          string
	CACertificate string
	TLSServerName string
	Insecure      bool
	ProxyURL      string

	Token             string
	Username          string
	Password          string
	ClientCertificate string
	ClientKey         string
	Exec              *api.ExecConfig
}

// ErrNoCluster means that the connection names no cluster.
var ErrNoCluster = errors.New("no cluster is configured")

// ConnectionError means that the connection settings cannot be used, so nothing was sent.
type ConnectionError struct{ Cause error }

func (e *ConnectionError) Error() string { return e.Cause.Error() }
func (e *ConnectionError) Unwrap() error { return e.Cause }

func (c Connection) restConfig() (*rest.Config, error) {
	kubeconfig, rules, err := c.kubeconfig()
	if err != nil {
		return nil, err
	}
	overrides, err := c.overrides()
	if err != nil {
		return nil, err
	}
	// The direct loader, because the deferred one falls back to the pod's own cluster.
	config, err := clientcmd.NewNonInteractiveClientConfig(*kubeconfig, "", overrides, rules).ClientConfig()
	if clientcmd.IsEmptyConfig(err) {
		return nil, fmt.Errorf("%w: the kubeconfig selects no context that has a server. Its contexts are %q", ErrNoCluster, slices.Sorted(maps.Keys(kubeconfig.Contexts)))
	}
	return config, err
}

func (c Connection) kubeconfig() (*api.Config, *clientcmd.ClientConfigLoadingRules, error) {
	rules := &clientcmd.ClientConfigLoadingRules{}
	if c.InCluster {
		if len(c.ConfigPaths) > 0 || c.Host != "" {
			return nil, nil, errors.New("in_cluster is set, but a host or a kubeconfig names another cluster")
		}
		kubeconfig, err := podKubeconfig()
		return kubeconfig, rules, err
	}
	if len(c.ConfigPaths) == 0 && c.Host == "" {
		return nil, nil, ErrNoCluster
	}
	for _, path := range c.ConfigPaths {
		path, err := expandHome(path)
		if err == nil {
			// The loader would skip a missing file, and the next one may name another cluster.
			_, err = os.Stat(path)
		}
		if err != nil && strings.ContainsAny(path, "\n{") {
			return nil, nil, errors.New("the kubeconfig's path looks like its content. Write that to a file, or set host and the credentials")
		}
		if err != nil {
			return nil, nil, fmt.Errorf("cannot read the kubeconfig: %w", err)
		}
		rules.Precedence = append(rules.Precedence, path)
	}
	kubeconfig, err := rules.Load()
	return kubeconfig, rules, err
}

func podKubeconfig() (*api.Config, error) {
	pod, err := rest.InClusterConfig()
	if err != nil {
		return nil, fmt.Errorf("in_cluster is set: %w", err)
	}
	const name = "in-cluster"
	return &api.Config{
		CurrentContext: name,
		Contexts:       map[string]*api.Context{name: {Cluster: name, AuthInfo: name}},
		Clusters:       map[string]*api.Cluster{name: {Server: pod.Host, CertificateAuthority: pod.CAFile}},
		AuthInfos:      map[string]*api.AuthInfo{name: {TokenFile: pod.BearerTokenFile}},
	}, nil
}

func (c Connection) overrides() (*clientcmd.ConfigOverrides, error) {
	for _, argument := range [][2]string{{"cluster_ca_certificate", c.CACertificate}, {"client_certificate", c.ClientCertificate}, {"client_key", c.ClientKey}} {
		if name, text := argument[0], argument[1]; text != "" && !strings.Contains(text, "-----BEGIN ") {
			return nil, fmt.Errorf("%s is not PEM. Pass a path through file(), and base64 through base64decode()", name)
		}
	}
	overrides := &clientcmd.ConfigOverrides{
		ClusterInfo: api.Cluster{
			CertificateAuthorityData: []byte(c.CACertificate),
			TLSServerName:            c.TLSServerName,
			InsecureSkipTLSVerify:    c.Insecure,
			ProxyURL:                 c.ProxyURL,
		},
		AuthInfo: api.AuthInfo{
			Token:                 strings.TrimSpace(c.Token), // As read with file(), it ends in a newline.
			Username:              c.Username,
			Password:              c.Password,
			ClientCertificateData: []byte(c.ClientCertificate),
			ClientKeyData:         []byte(c.ClientKey),
			Exec:                  c.Exec,
		},
	}
	// Without a kubeconfig there is nothing to choose from, and a KUBE_CTX is meant for another provider block.
	if len(c.ConfigPaths) > 0 {
		overrides.CurrentContext = c.Context
		overrides.Context = api.Context{AuthInfo: c.ContextUser, Cluster: c.ContextCluster}
	}
	if c.Host != "" {
		server, _, err := rest.DefaultServerURL(c.Host, "", schema.GroupVersion{}, true)
		if err != nil {
			return nil, err
		}
		overrides.ClusterInfo.Server = server.String()
	}
	return overrides, nil
}

func expandHome(path string) (string, error) {
	tail, found := strings.CutPrefix(filepath.ToSlash(path), "~/")
	if !found {
		return path, nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, tail), err
}
