package acceptance

import (
	"archive/zip"
	"encoding/base64"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/faultproxy"
	"github.com/kubecr/terraform-provider-kubecr/internal/lifecycle/companion"
)

const ephemeralToken = `variable "token" {
  type      = string
  ephemeral = true
}
`

func TestAProjectsSecretsAreInNoStatePlanOrLog(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	w := p.projectWorkspace("secrets_wo = { api_key = var.token }")
	w.write("variables.tf", ephemeralToken)
	var everything strings.Builder
	run := func(token string, code int, args ...string) string {
		t.Helper()
		verbose := *w
		verbose.env = slices.Concat(w.env, []string{"TF_VAR_token=" + token, "TF_LOG=TRACE", "TF_LOG_PATH=" + filepath.Join(w.dir, "log")})
		output, _ := verbose.expect(code, args...)
		everything.WriteString(output + w.contentOf("log"))
		w.remove("log")
		return output
	}
	const first, second = "s3cr3t-first", "s3cr3t-second"
	run(first, 0, "apply", "-auto-approve")
	run(first, 0, "plan", "-detailed-exitcode")
	revision := p.workflow("orders").get("metadata", "annotations", "terraform-provider-kubecr/secrets")

	contains(t, run(second, 2, "plan", "-detailed-exitcode", "-out=plan"), "secrets_revision")
	plan, err := zip.OpenReader(filepath.Join(w.dir, "plan"))
	noError(t, err)
	defer plan.Close()
	for _, file := range plan.File {
		content, err := fs.ReadFile(plan, file.Name)
		noError(t, err)
		everything.WriteString(string(content))
	}

	refusal := p.Inject(func(r faultproxy.Request) bool { return r.IsWrite() && calling("orders-secrets", "")(r) },
		faultproxy.Refuse(apierrors.NewBadRequest("too weak: "+second+", that is "+base64.StdEncoding.EncodeToString([]byte(second)))))
	contains(t, run(second, 1, "apply", "plan"), "cannot update the Secret orders-secrets", "too weak: (hidden), that is (hidden)")
	refusal.Remove()
	run(second, 0, "apply", "-auto-approve")
	equalJSON(t, p.secretValues("orders-secrets"), fmt.Sprintf(`{"api_key": %q, "stock.token": %q}`, second, fileSecret))
	if p.workflow("orders").get("metadata", "annotations", "terraform-provider-kubecr/secrets") == revision {
		t.Error("the workflow does not show that its Secret has changed")
	}

	everything.WriteString(w.contentOf("terraform.tfstate") + toJSON(t, p.workflow("orders").read()))
	for _, value := range []string{first, second, fileSecret} {
		lacks(t, everything.String(), value, base64.StdEncoding.EncodeToString([]byte(value)), companion.Digest(value))
	}
}

func TestWhenASecretIsWritten(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	w := p.deployedProject(`secrets_wo = { "stock.token" = "first" }`)
	secret := p.core("secrets", "orders-secrets")
	applies := func(body, want string) {
		t.Helper()
		w.configure(p.projectConfig(body))
		w.apply()
		equalJSON(t, p.secretValues(secret.name), want)
		w.plansNothing()
	}
	const edit = `{"stringData": {"stock.token": "edited", "theirs": "stays"}}`
	secret.patch("kubectl-edit", edit)
	applies(`secrets_wo = { "stock.token" = "first" }`, `{"stock.token": "first", "theirs": "stays"}`)
	secret.delete()
	applies(`secrets_wo = { "stock.token" = "first" }`, `{"stock.token": "first"}`)

	const pinned = "secrets_wo = { \"stock.token\" = %q }\nsecrets_wo_version = %d"
	applies(fmt.Sprintf(pinned, "second", 1), `{"stock.token": "second"}`)
	applies(fmt.Sprintf(pinned, "third", 1)+"\nlabels = { a = \"b\" }", `{"stock.token": "second"}`)
	applies(fmt.Sprintf(pinned, "third", 2), `{"stock.token": "third"}`)

	// An empty value leaves the key as it is, for whoever fills it in.
	w.write("orders/secret.properties", "stock.token=\n")
	applies("", `{"stock.token": "third"}`)
	secret.patch("kubectl-edit", edit)
	applies(`labels = { a = "c" }`, `{"stock.token": "edited", "theirs": "stays"}`)
}

func TestAPlaceholderNeverBlanksAVariable(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	w := newWorkspace(t, providerBlock(p.kubeconfig)+
		projectBlock(p.namespace, "env", "orders", `pod_template = { container = { env = [{ name = "STOCK_TOKEN", value = "own" }] } }`)+
		projectBlock(p.namespace, "from", "orders", `pod_template = { container = { envFrom = [{ secretRef = { name = "own" } }] } }`))
	w.writeProject()
	w.write("orders/secret.properties", "stock.token=\n")
	w.apply()
	equalJSON(t, p.workflow("env").get("spec", "podTemplate", "container"), `{"env": [{"name": "STOCK_TOKEN", "value": "own"}]}`)
	equalJSON(t, p.workflow("from").get("spec", "podTemplate", "container"), `{"envFrom": [{"secretRef": {"name": "own"}}]}`)
	w.plansNothing()
}

func TestAProjectNeedsOnlyItsOwnRights(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	const workflows = "sonataflows.sonataflow.org"
	verbs := []string{"get", "create", "patch", "delete"}
	writer := shared.User(t, p.namespace, testcluster.Allow(workflows, verbs...), testcluster.Allow("configmaps", verbs...), testcluster.Allow("secrets", verbs...)).Token(t)
	reader := shared.User(t, p.namespace, testcluster.Allow(workflows, "get"), testcluster.Allow("configmaps", "get")).Token(t)
	withoutSecrets := shared.User(t, p.namespace, testcluster.Allow(workflows, verbs...), testcluster.Allow("configmaps", verbs...)).Token(t)

	w := p.projectWorkspace("")
	p.actAs(withoutSecrets)
	contains(t, w.fails("apply", "-auto-approve"), "cannot create the Secret orders-secrets: access is forbidden", "create, patch and delete on secrets")
	p.hasCompanions()

	p.actAs(writer)
	w.apply()
	p.actAs(reader)
	contains(t, w.plansNothing(), "a changed secret would go unnoticed")
	w.write("orders/more/extra.json", "{}")
	w.replaceIn("orders/orders.sw.yaml", "schemas/order.json", "more/extra.json")
	lacks(t, w.plansChanges(), "Error")
	p.actAs(writer)
	w.apply()
	w.destroy()
	p.hasCompanions()
}
