package acceptance

import (
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"k8s.io/client-go/rest"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/faultproxy"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/clusterprofile"
	"github.com/kubecr/terraform-provider-kubecr/internal/ownership"
)

// tunnelTo starts an HTTP proxy that leads to one host only, and counts its connections.
func tunnelTo(t *testing.T, host string) (proxyURL string, connections *atomic.Int64) {
	connections = new(atomic.Int64)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		far, err := new(net.Dialer).DialContext(r.Context(), "tcp", strings.TrimPrefix(host, "https://"))
		if err != nil {
			t.Error(err)
			return
		}
		defer far.Close()
		near, _, err := http.NewResponseController(w).Hijack()
		if err != nil {
			t.Error(err)
			return
		}
		defer near.Close()
		connections.Add(1)
		fmt.Fprint(near, "HTTP/1.1 200 OK\r\n\r\n")
		go func() { _, _ = io.Copy(near, far) }()
		_, _ = io.Copy(far, near)
	}))
	t.Cleanup(server.Close)
	return server.URL, connections
}

func asAdministrator(t *testing.T) faultproxy.Fault {
	t.Helper()
	target, _, err := rest.DefaultServerUrlFor(shared.Config)
	if err != nil {
		t.Fatal(err)
	}
	relay := httputil.NewSingleHostReverseProxy(target)
	if relay.Transport, err = rest.TransportFor(shared.Config); err != nil {
		t.Fatal(err)
	}
	return func(w http.ResponseWriter, r *http.Request, _ http.Handler) { relay.ServeHTTP(w, r) }
}

// A kubeconfig whose current context and default entries all lead astray.
const contextsKubeconfig = `
current-context: astray
contexts:
- {name: astray, context: {cluster: astray, user: astray}}
- {name: right, context: {cluster: right, user: right}}
clusters:
- {name: astray, cluster: {server: %q, insecure-skip-tls-verify: true}}
- {name: right, cluster: {server: %q, insecure-skip-tls-verify: true}}
users:
- {name: astray, user: {token: astray}}
- {name: right, user: {token: %q}}
`

func TestEveryWayToConnect(t *testing.T) {
	t.Parallel()
	shared.SkipUnlessOurs(t)
	namespace, front, astray := shared.Namespace(t), faultproxy.New(t, shared.Config), faultproxy.New(t, shared.Config)
	reach, admin := front.Config(), shared.Config
	// The API server takes no passwords, so the right one is let through as an administrator.
	front.Inject(func(r faultproxy.Request) bool { return r.Header.Get("Authorization") == "Basic YW5uOnNlY3JldA==" }, asAdministrator(t))
	tunnel, tunnelled := tunnelTo(t, reach.Host)

	w := newWorkspace(t, "")
	w.write("home/kubeconfig", fmt.Sprintf(contextsKubeconfig, astray.Config().Host, reach.Host, reach.BearerToken))
	w.write("first", "current-context: right")
	w.write("credentials.sh", `printf '{"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential", "status": {"token": "%s%s"}}' "$1" "$REST"`)
	kubeconfig, first := filepath.Join(w.dir, "home", "kubeconfig"), filepath.Join(w.dir, "first")
	server := fmt.Sprintf("host = %q\ncluster_ca_certificate = %q\n", reach.Host, reach.CAData)
	token := fmt.Sprintf("token = %q\n", reach.BearerToken)
	ways := map[string]string{
		"context":      "config_path = \"~/kubeconfig\"\nconfig_context = \"right\"",
		"entries":      fmt.Sprintf("config_path = %q\nconfig_context_cluster = \"right\"\nconfig_context_auth_info = \"right\"", kubeconfig),
		"paths":        fmt.Sprintf("config_paths = [%q, %q]", first, kubeconfig),
		"overridden":   fmt.Sprintf("config_path = %q\nhost = %q\n", kubeconfig, reach.Host) + token,
		"token":        server + token + `field_manager = "pipeline"`,
		"insecure":     fmt.Sprintf("host = %q\ninsecure = true\n", strings.TrimPrefix(reach.Host, "https://")) + token,
		"server-name":  server + token + `tls_server_name = "example.com"`,
		"tunnel":       server + token + fmt.Sprintf("proxy_url = %q", tunnel),
		"password":     server + "username = \"ann\"\npassword = \"secret\"",
		"certificates": fmt.Sprintf("host = %q\ncluster_ca_certificate = %q\nclient_certificate = %q\nclient_key = %q", admin.Host, admin.CAData, admin.CertData, admin.KeyData),
		"exec": server + fmt.Sprintf("exec {\n api_version = \"client.authentication.k8s.io/v1\"\n command = \"sh\"\n args = [\"credentials.sh\", %q]\n env = { REST = %q }\n}",
			reach.BearerToken[:5], reach.BearerToken[5:]),
	}
	w.env = append(w.env, "HOME="+filepath.Join(w.dir, "home"))
	w.configure(connectedProfiles(namespace, ways))
	contains(t, w.apply(), fmt.Sprintf("%d added", len(ways)))
	for name := range ways {
		manager := "terraform-provider-kubecr"
		if name == "token" {
			manager = "pipeline"
		}
		if got := ownership.Managers(objectIn(t, shared, clusterprofile.Kind, namespace, name).read()); len(got) != 1 || got[0].Name != manager {
			t.Errorf("%s was written by %v, want %s", name, got, manager)
		}
	}
	if tunnelled.Load() == 0 {
		t.Error("proxy_url was not used")
	}

	t.Run("a variable stands in for an argument, and never overrides one", func(t *testing.T) {
		v := newWorkspace(t, connectedProfiles(namespace, map[string]string{
			"variables": "",
			"argument":  fmt.Sprintf("config_path = %q\nconfig_context = \"test\"", testcluster.TempKubeconfig(t, reach)),
			"host":      fmt.Sprintf("host = %q\ninsecure = true\n", reach.Host) + token,
		}))
		v.env = append(v.env, "KUBE_CONFIG_PATH="+kubeconfig, "KUBE_CTX=right")
		contains(t, v.apply(), "3 added")
	})
	t.Run("a wrong server name or authority is refused", func(t *testing.T) {
		v := newWorkspace(t, connectedProfiles(namespace, map[string]string{
			"misnamed":  server + token + `tls_server_name = "wrong.invalid"`,
			"untrusted": fmt.Sprintf("host = %q\ncluster_ca_certificate = %q\n", reach.Host, admin.CAData) + token,
		}))
		output := v.fails("apply", "-auto-approve")
		contains(t, output, "/misnamed: cannot create", "not wrong.invalid", "/untrusted: cannot create", "unknown authority")
	})
	if requests := astray.Requests(); len(requests) > 0 {
		t.Errorf("another cluster got %v", requests)
	}
}

// connectedProfiles declares one provider for each set of arguments, and a profile of the same name with it.
func connectedProfiles(namespace string, ways map[string]string) string {
	var config strings.Builder
	for _, name := range slices.Sorted(maps.Keys(ways)) {
		fmt.Fprintf(&config, "provider \"kubecr\" {\n alias = %q\n%s\n}\n%s", name, ways[name], profileBlock(namespace, name, "provider = kubecr."+name))
	}
	return config.String()
}

// withDecoy points all that other clients fall back to at a server that must see no request.
func withDecoy(t *testing.T, w *workspace) (kubeconfig string) {
	t.Helper()
	decoy := faultproxy.New(t, shared.Config)
	address, err := url.Parse(decoy.Config().Host)
	kubeconfig = filepath.Join(w.dir, ".kube", "config")
	if err != nil || testcluster.WriteKubeconfig(kubeconfig, decoy.Config()) != nil {
		t.Fatal("cannot set up the decoy")
	}
	w.env = append(w.env, "HOME="+w.dir, "KUBECONFIG="+kubeconfig, "KUBERNETES_MASTER="+address.String(),
		"KUBERNETES_SERVICE_HOST="+address.Hostname(), "KUBERNETES_SERVICE_PORT="+address.Port())
	t.Cleanup(func() {
		if requests := decoy.Requests(); len(requests) > 0 {
			t.Errorf("a cluster that was not named got %v", requests)
		}
	})
	return kubeconfig
}

func TestThereIsNoFallbackCluster(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, "")
	decoy := withDecoy(t, w)
	w.write("empty", "")
	w.configure(connectedProfiles(shared.Namespace(t), map[string]string{
		"nothing":     "",
		"credentials": `token = "a"`,
		"empty":       `config_path = "empty"`,
		"missing":     fmt.Sprintf(`config_paths = ["absent", %q]`, decoy),
		"context":     fmt.Sprintf("config_path = %q\nconfig_context = \"other\"", decoy),
	}))
	const cannot = ": cannot create the ClusterProfile: "
	contains(t, w.fails("apply", "-auto-approve"),
		"/nothing"+cannot+"no cluster is configured", "set config_path", "/credentials"+cannot+"no cluster is configured",
		"/empty"+cannot+"no cluster is configured", "/missing"+cannot+"the connection settings cannot be used", "stat absent: no such file",
		"/context"+cannot+"the connection settings cannot be used")
}

func TestAClusterThatArrivesInTheSameApply(t *testing.T) {
	t.Parallel()
	shared.SkipUnlessOurs(t)
	front, namespace := faultproxy.New(t, shared.Config), shared.Namespace(t)+"-late"
	reach := front.Config()
	config := func(round int) string {
		return late(round, fmt.Sprintf("{ host = %q, token = %q }", reach.Host, reach.BearerToken)) + fmt.Sprintf(`
			resource "terraform_data" "cluster" {
			  provisioner "local-exec" { command = "cp %s kubeconfig && kubectl --kubeconfig kubeconfig --cache-dir= create namespace %s" }
			}
			provider "kubecr" {
			  host     = local.late.host
			  token    = local.late.token
			  insecure = true
			}
			provider "kubecr" {
			  alias       = "file"
			  config_path = "kubeconfig"
			}
			`, shared.Kubeconfig, namespace) +
			profileBlock(namespace, "by-host", "depends_on = [terraform_data.cluster]") +
			profileBlock(namespace, "by-file", "provider = kubecr.file\ndepends_on = [terraform_data.cluster]")
	}
	w := newWorkspace(t, config(1))
	w.env = append(w.env, "KUBE_CONFIG_PATH="+withDecoy(t, w))
	contains(t, w.apply(), "4 added")

	// With the host unknown again, a refresh asks nobody and so misses even a deletion.
	front.Forget()
	objectIn(t, shared, clusterprofile.Kind, namespace, "by-host").delete()
	w.configure(config(2))
	lacks(t, w.plansChanges(), "kubecr_cluster_profile.by-host will be")
	if requests := front.Requests(); len(requests) > 0 {
		t.Errorf("the provider connected while its host was unknown: %v", requests)
	}
}
