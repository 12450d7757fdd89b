package provider

import (
	"os"
	"reflect"
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/engine"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// setOnly makes the given variables the only KUBE_* ones.
func setOnly(t *testing.T, variables map[string]string) {
	t.Helper()
	for _, s := range settings {
		if s.variable != "" {
			t.Setenv(s.variable, variables[s.variable])
		}
	}
}

func TestEachArgumentHasItsVariable(t *testing.T) {
	for _, c := range []struct {
		argument       string
		value          any
		variable, text string
		want           cluster.Connection
	}{
		{"config_path", "a", "KUBE_CONFIG_PATH", "a", cluster.Connection{ConfigPaths: []string{"a"}}},
		{"config_paths", []any{"a", "b"}, "KUBE_CONFIG_PATHS", "a" + string(os.PathListSeparator) + "b", cluster.Connection{ConfigPaths: []string{"a", "b"}}},
		{"config_context", "a", "KUBE_CTX", "a", cluster.Connection{Context: "a"}},
		{"config_context_auth_info", "a", "KUBE_CTX_AUTH_INFO", "a", cluster.Connection{ContextUser: "a"}},
		{"config_context_cluster", "a", "KUBE_CTX_CLUSTER", "a", cluster.Connection{ContextCluster: "a"}},
		{"host", "a", "KUBE_HOST", "a", cluster.Connection{Host: "a"}},
		{"cluster_ca_certificate", "a", "KUBE_CLUSTER_CA_CERT_DATA", "a", cluster.Connection{CACertificate: "a"}},
		{"tls_server_name", "a", "KUBE_TLS_SERVER_NAME", "a", cluster.Connection{TLSServerName: "a"}},
		{"insecure", true, "KUBE_INSECURE", "true", cluster.Connection{Insecure: true}},
		{"proxy_url", "a", "KUBE_PROXY_URL", "a", cluster.Connection{ProxyURL: "a"}},
		{"token", "a", "KUBE_TOKEN", "a", cluster.Connection{Token: "a"}},
		{"username", "a", "KUBE_USER", "a", cluster.Connection{Username: "a"}},
		{"password", "a", "KUBE_PASSWORD", "a", cluster.Connection{Password: "a"}},
		{"client_certificate", "a", "KUBE_CLIENT_CERT_DATA", "a", cluster.Connection{ClientCertificate: "a"}},
		{"client_key", "a", "KUBE_CLIENT_KEY_DATA", "a", cluster.Connection{ClientKey: "a"}},
	} {
		t.Run(c.argument, func(t *testing.T) {
			setOnly(t, map[string]string{c.variable: c.text})
			connects(t, engine.State{}, c.want)
			setOnly(t, map[string]string{c.variable: "false"})
			connects(t, engine.State{c.argument: c.value}, c.want)
			if connectionIsKnown(engine.State{c.argument: tree.Unknown{}}) {
				t.Error("the variable stands in for an unknown value")
			}
		})
	}
}

func connects(t *testing.T, config engine.State, want cluster.Connection) {
	t.Helper()
	if got, err := connectionOf(config); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%v gives %+v (%v), want %+v", config, got, err, want)
	}
}

func TestNoVariableRedirectsANamedCluster(t *testing.T) {
	setOnly(t, map[string]string{"KUBE_HOST": "other", "KUBE_CONFIG_PATH": "other", "KUBE_CONFIG_PATHS": "other"})
	connects(t, engine.State{"host": "a"}, cluster.Connection{Host: "a"})
	connects(t, engine.State{"host": ""}, cluster.Connection{})
	connects(t, engine.State{"config_path": "a"}, cluster.Connection{ConfigPaths: []string{"a"}})
	connects(t, engine.State{"config_paths": []any{"a"}}, cluster.Connection{ConfigPaths: []string{"a"}})
	connects(t, engine.State{"in_cluster": true}, cluster.Connection{InCluster: true})

	setOnly(t, map[string]string{"KUBE_HOST": "other", "KUBE_CTX_CLUSTER": "other", "KUBE_CONFIG_PATH": "a"})
	connects(t, engine.State{"config_context": "dev"}, cluster.Connection{ConfigPaths: []string{"a"}, Context: "dev"})
}

func TestOneClustersCredentialsDoNotGoToAnother(t *testing.T) {
	variables := map[string]string{"KUBE_TOKEN": "token", "KUBE_INSECURE": "true", "KUBE_PROXY_URL": "proxy", "KUBE_CTX": "dev"}
	all := cluster.Connection{Host: "a", Token: "token", Insecure: true, ProxyURL: "proxy", Context: "dev"}
	setOnly(t, variables)
	connects(t, engine.State{"host": "a"}, all)

	variables["KUBE_HOST"] = "a"
	setOnly(t, variables)
	connects(t, engine.State{"host": "a"}, all)
	connects(t, engine.State{"host": "b"}, cluster.Connection{Host: "b", Context: "dev"})
	connects(t, engine.State{"config_path": "b"}, cluster.Connection{ConfigPaths: []string{"b"}, Context: "dev"})
	connects(t, engine.State{"in_cluster": true}, cluster.Connection{InCluster: true, Context: "dev"})

	setOnly(t, map[string]string{"KUBE_CONFIG_PATH": "a", "KUBE_TOKEN": "token"})
	connects(t, engine.State{"host": "b"}, cluster.Connection{Host: "b"})
}

func TestAConnectionsMistakesAreNamed(t *testing.T) {
	setOnly(t, map[string]string{"KUBE_INSECURE": "perhaps"})
	if _, err := connectionOf(engine.State{}); err == nil || err.Error() != `KUBE_INSECURE must be true or false, not "perhaps"` {
		t.Errorf("got %v", err)
	}
	for want, config := range map[string]engine.State{
		"set only one of config_path and config_paths":                                              {"config_path": "a", "config_paths": []any{"b"}},
		"in_cluster names one cluster, and config_path, config_paths or host another. Set only one": {"in_cluster": true, "host": "a"},
		"the provider takes at most one exec block":                                                 {"exec": []any{engine.State{}, engine.State{}}},
	} {
		if findings := validateConnection(config); len(findings) != 1 || findings[0].Summary != want {
			t.Errorf("got %v, want %q", findings, want)
		}
	}
}
