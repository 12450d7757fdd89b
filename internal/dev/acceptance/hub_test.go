package acceptance

import (
	"context"
	"encoding/base64"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/kubernetes"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	inventory "sigs.k8s.io/cluster-inventory-api/client/clientset/versioned"
	"sigs.k8s.io/cluster-inventory-api/pkg/access"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/definition"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/faultproxy"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/clusterprofile"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// hub is a cluster with the ClusterProfile CRD that cluster-inventory-api publishes.
type hub struct {
	*testcluster.Cluster
	published string
}

func newHub(t *testing.T) hub {
	t.Helper()
	dir, err := exec.CommandContext(t.Context(), "go", "list", "-m", "-f", "{{.Dir}}", "sigs.k8s.io/cluster-inventory-api").Output()
	noError(t, err)
	published := textOfFile(t, strings.TrimSpace(string(dir)), "config/crd/bases/multicluster.x-k8s.io_clusterprofiles.yaml")
	return hub{testcluster.Private(t, append([][]byte{[]byte(published)}, definition.Definitions(definition.Newest)...)...), published}
}

// serve switches off all but some versions, of which the first is stored.
func (h hub) serve(t *testing.T, served ...string) {
	t.Helper()
	versions := tree.At[[]any](fromYAML(t, h.published), "spec", "versions")
	for _, entry := range versions {
		version, name := tree.At[map[string]any](entry), tree.At[string](entry, "name")
		version["served"], version["storage"] = slices.Contains(served, name), name == served[0]
	}
	crds := h.Dynamic.Resource(schema.GroupVersionResource{Group: "apiextensions.k8s.io", Version: "v1", Resource: "customresourcedefinitions"})
	profiles, patch := clusterprofile.Kind.Resource.GroupResource(), `{"spec": {"versions": `+toJSON(t, versions)+`}}`
	_, err := crds.Patch(t.Context(), profiles.String(), types.MergePatchType, []byte(patch), metav1.PatchOptions{})
	noError(t, err)
	for _, version := range []string{"v1alpha1", "v1alpha2"} {
		noError(t, wait.PollUntilContextTimeout(t.Context(), 50*time.Millisecond, time.Minute, true, func(ctx context.Context) (bool, error) {
			_, err := h.Dynamic.Resource(profiles.WithVersion(version)).List(ctx, metav1.ListOptions{})
			return apierrors.IsNotFound(err) != slices.Contains(served, version), nil
		}))
	}
}

func TestAHubIsUpgraded(t *testing.T) {
	t.Parallel()
	h := newHub(t)
	proxy, namespace := faultproxy.New(t, h.Config), h.Namespace(t)
	fleet := exampleWorkspace(t, "fleet")
	variables := fmt.Sprintf("kubeconfig = %q\nnamespace = %q\n", testcluster.TempKubeconfig(t, proxy.Config()), namespace)
	applyFleet := func(t *testing.T, server string) string {
		t.Helper()
		fleet.t = t
		fleet.write("terraform.tfvars", variables+fmt.Sprintf(`clusters = { eu1 = { server = %q, region = "eu", ca_certificate = %q } }`, server, shared.Config.CAData))
		output := fleet.apply()
		contains(t, output, fmt.Sprintf(`"eu1" = %q`, server))
		lacks(t, output, "Warning")
		return output
	}
	// asksOnly fails the test if a command makes a request for discovery or for another version.
	asksOnly := func(t *testing.T, version string, command func()) {
		t.Helper()
		before := len(proxy.Requests())
		command()
		for _, request := range proxy.Requests()[before:] {
			// A new SyncerService looks for a TektonConfig, and its 404 is checked against /apis.
			isForTekton := strings.Contains(request.Path, "/operator.tekton.dev/") || request.Path == "/apis"
			if !strings.Contains(request.Path, "/"+version+"/namespaces/") && !isForTekton {
				t.Errorf("a needless request: %s", request)
			}
		}
	}

	t.Run("with v1alpha1 alone", func(t *testing.T) {
		h.serve(t, "v1alpha1")
		asksOnly(t, "v1alpha1", func() { applyFleet(t, "https://first.example.com") })
	})
	t.Run("with both, which keeps what only v1alpha1 has", func(t *testing.T) {
		h.serve(t, "v1alpha1", "v1alpha2")
		eu1 := objectIn(t, h.Cluster, clusterprofile.Kind, namespace, "eu1")
		eu1.patch("agent", `{"status": {"credentialProviders": [{"name": "old"}]}}`, "status")
		asksOnly(t, "v1alpha1", func() { contains(t, applyFleet(t, "https://second.example.com"), "0 added, 1 changed") })
		equalJSON(t, eu1.get("status", "credentialProviders"), `[{"name": "old"}]`)
	})
	t.Run("with v1alpha2 alone", func(t *testing.T) {
		h.serve(t, "v1alpha2")
		contains(t, applyFleet(t, "https://second.example.com"), "No changes.")
		asksOnly(t, "v1alpha2", func() { fleet.plansNothing() })
		contains(t, applyFleet(t, "https://third.example.com"), "0 added, 1 changed")
		asksOnly(t, "v1alpha2", func() { fleet.destroy() })
		contains(t, applyFleet(t, "https://fourth.example.com"), "2 added")
	})
	t.Run("an argument that v1alpha2 lacks is an error", func(t *testing.T) {
		w := newWorkspace(t, providerBlock(h.Kubeconfig)+profileBlock(namespace, "us1", `
			access_provider {
			  name                  = "eks"
			  server                = "https://us1.example.com"
			  certificate_authority = "/etc/us1.pem"
			}`))
		contains(t, w.fails("plan"), "access_provider[0].certificate_authority does not exist in v1alpha2",
			"the cluster serves only v1alpha2, which lacks a field that is set", `cluster.certificate-authority"`)
	})
	t.Run("a manifest for v1alpha2 applies, and is imported", func(t *testing.T) {
		w := newWorkspace(t, providerBlock(h.Kubeconfig)+fmt.Sprintf(`
			data "kubecr_cluster_profile_manifest" "us2" {
			  api_version     = "multicluster.x-k8s.io/v1alpha2"
			  namespace       = %q
			  name            = "us2"
			  cluster_manager = "terraform"
			}
			output "yaml" { value = nonsensitive(data.kubecr_cluster_profile_manifest.us2.yaml) }`, namespace))
		kubectlOn(t, h.Cluster, tree.At[string](w.appliedOutputs(), "yaml"), "apply")
		w.configure(providerBlock(h.Kubeconfig) + importBlockFor(clusterprofile.Kind, "us2", namespace+"/us2") + profileBlock(namespace, "us2", ""))
		contains(t, w.must("plan"), "1 to import, 0 to add, 0 to change")
	})
	t.Run("the reference consumer reaches a member through our profile", func(t *testing.T) { reachesMember(t, h, namespace) })
}

// reachesMember registers the shared cluster. The consumer's plugin gives a token only if each extension arrives.
func reachesMember(t *testing.T, h hub, namespace string) {
	w := newWorkspace(t, providerBlock(h.Kubeconfig)+profileBlock(namespace, "member", fmt.Sprintf(`
		access_provider {
		  name                       = "script"
		  server                     = %q
		  certificate_authority_data = %q
		  extensions = {
		    "client.authentication.k8s.io/exec"                          = jsonencode({ clusterName = "member" })
		    "clusterprofiles.multicluster.x-k8s.io/exec/additional-envs" = jsonencode({ REGION = "eu" })
		    "clusterprofiles.multicluster.x-k8s.io/exec/additional-args" = jsonencode(["--audience", "hub"])
		  }
		}`, shared.Config.Host, base64.StdEncoding.EncodeToString(shared.Config.CAData))))
	contains(t, w.fails("apply", "-auto-approve"), "is a list, which the hub may refuse", "must be of type object")
	h.published = strings.ReplaceAll(h.published, "type: object\n                                x-kubernetes-preserve-unknown-fields", "x-kubernetes-preserve-unknown-fields")
	h.serve(t, "v1alpha2", "v1alpha1") // Once this is served, so is the edit.
	h.serve(t, "v1alpha2")
	w.apply()

	memberNamespace := shared.Namespace(t)
	token := shared.User(t, memberNamespace, testcluster.Allow("namespaces", "get")).Token(t)
	w.write("plugin", fmt.Sprintf(`[ "$* $REGION" = "--audience hub eu" ] && echo "$KUBERNETES_EXEC_INFO" | grep -q '"clusterName":"member"' &&
echo '{"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential", "status": {"token": %q}}'`, token.Config.BearerToken))
	consumer := access.New([]access.Provider{{
		Name:                        "script",
		ExecConfig:                  &clientcmdapi.ExecConfig{APIVersion: "client.authentication.k8s.io/v1", Command: "sh", Args: []string{filepath.Join(w.dir, "plugin")}, ProvideClusterInfo: true},
		ProfileSourcedCLIArgsPolicy: access.ProfileSourcedCLIArgsPolicyAppend,
		ProfileSourcedEnvVarsPolicy: access.ProfileSourcedEnvVarsPolicyReplace,
	}})
	profile, err := inventory.NewForConfigOrDie(h.Config).ApisV1alpha2().ClusterProfiles(namespace).Get(t.Context(), "member", metav1.GetOptions{})
	noError(t, err)
	config, err := consumer.BuildConfigFromCP(profile)
	noError(t, err)
	_, err = kubernetes.NewForConfigOrDie(config).CoreV1().Namespaces().Get(t.Context(), memberNamespace, metav1.GetOptions{})
	noError(t, err)
}
