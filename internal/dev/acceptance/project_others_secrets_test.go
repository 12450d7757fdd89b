package acceptance

import (
	"net/http"
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/faultproxy"
	"github.com/kubecr/terraform-provider-kubecr/internal/lifecycle/companion"
)

const (
	ordersAddress = "kubecr_sonataflow.orders"
	bothValues    = `{"ours": "1", "theirs": "filled in"}`
	theirValue    = `{"theirs": "filled in"}`
)

// filledInProject returns a project in whose Secret somebody has filled in a placeholder.
func filledInProject(t *testing.T, body string) (*proxied, *workspace) {
	t.Helper()
	p := newProxied(t, shared)
	w := p.projectWorkspace(body)
	w.write("orders/secret.properties", "ours=1\ntheirs=\n")
	w.apply()
	p.setByHand("secret", "orders-secrets", "stringData", "theirs", "filled in")
	return p, w
}

func TestAReplacementKeepsOthersSecrets(t *testing.T) {
	t.Parallel()
	p, w := filledInProject(t, "")
	w.must("apply", "-auto-approve", "-replace", ordersAddress)
	equalJSON(t, p.secretValues("orders-secrets"), bothValues)
	w.plansNothing()

	for name, call := range map[string]string{"orders": "POST sonataflows", specsMap: "POST configmaps"} {
		w.must("taint", ordersAddress)
		refusal := p.Inject(func(r faultproxy.Request) bool { return calling(name, call)(r) && !r.Query.Has("dryRun") },
			faultproxy.Respond(http.StatusBadRequest, "text/plain", "refused"))
		w.fails("apply", "-auto-approve")
		equalJSON(t, p.secretValues("orders-secrets"), theirValue)
		refusal.Remove()
		lacks(t, w.apply(), "Warning")
		equalJSON(t, p.secretValues("orders-secrets"), bothValues)
	}
	w.plansNothing()

	contains(t, w.must("plan", "-destroy"), "destroying it deletes the Secret, with any value that somebody has given theirs")
	w.destroy()
	p.hasCompanions()
}

func TestARenameLeavesOthersSecretsUnderTheOldName(t *testing.T) {
	t.Parallel()
	p, w := filledInProject(t, "lifecycle { create_before_destroy = true }")
	w.write("override.tf", `resource "kubecr_sonataflow" "orders" { name = "renamed" }`)
	output := w.apply()
	contains(t, output, "the replacement gets a new Secret, with no value for theirs", "the Secret orders-secrets stays, with what may have no other copy: theirs")
	lacks(t, output, "destroying it")
	equalJSON(t, p.secretValues("orders-secrets"), theirValue)
	p.followAdvice(output)

	// The old object outlasts the apply that replaced it.
	p.setByHand("secret", "renamed-secrets", "stringData", "theirs", "filled in")
	w.remove("override.tf")
	refusal := p.Inject(calling("renamed", "DELETE sonataflows"), faultproxy.Respond(http.StatusBadRequest, "text/plain", "refused"))
	w.fails("apply", "-auto-approve")
	refusal.Remove()
	w.apply()
	equalJSON(t, p.secretValues("renamed-secrets"), theirValue)
}

func TestASecretThatWasMadeAnewCanBeHandedOverToAReplacement(t *testing.T) {
	t.Parallel()
	p, w := filledInProject(t, "")
	p.core("secrets", "orders-secrets").delete()
	p.createByHand("Secret", "orders-secrets", "stringData", map[string]any{"theirs": "filled in"})
	p.followAdvice(w.fails("apply", "-auto-approve", "-replace", ordersAddress))
	w.apply()
	equalJSON(t, p.secretValues("orders-secrets"), bothValues)
	w.plansNothing()
}

func TestOthersSecretsOutliveEditsAndTheWorkflow(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	w := p.projectWorkspace("")
	w.remove("orders/secret.properties")
	w.apply()
	w.write("orders/secret.properties", "ours=1\ntheirs=ours at first\n")
	w.apply()
	// The garbage collector would take it with a workflow that is deleted by hand.
	equalJSON(t, p.core("secrets", "orders-secrets").get("metadata", "ownerReferences"), "null")

	p.setByHand("secret", "orders-secrets", "stringData", "theirs", "filled in")
	w.write("orders/secret.properties", "ours=1\ntheirs=\n")
	w.apply()
	equalJSON(t, p.secretValues("orders-secrets"), bothValues)

	p.workflow("orders").delete()
	w.apply()
	equalJSON(t, p.secretValues("orders-secrets"), bothValues)
	w.plansNothing()
}

func TestAReplacementKeepsAValueThatSomebodyPutOverOurs(t *testing.T) {
	t.Parallel()
	p, w := filledInProject(t, "")
	p.setByHand("secret", "orders-secrets", "stringData", "ours", "taken over")
	w.write("orders/secret.properties", "ours=\ntheirs=\n")
	w.must("apply", "-auto-approve", "-replace", ordersAddress)
	equalJSON(t, p.secretValues("orders-secrets"), `{"ours": "taken over", "theirs": "filled in"}`)
}

func TestACreateLeavesAKeptSecretToWhoeverClaimsItFirst(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	p.createByHand("Secret", "orders-secrets", "stringData", map[string]any{"theirs": "filled in"})
	secret := p.core("secrets", "orders-secrets")
	secret.patch("kubectl-annotate", `{"metadata": {"annotations": {"`+companion.OwnerAnnotation+`": "orders"}}}`)
	p.Inject(func(r faultproxy.Request) bool {
		return calling(secret.name, "PATCH secrets")(r) && !r.Query.Has("dryRun")
	}, faultproxy.Meanwhile(func() {
		secret.patch("terraform-provider-kubecr", `{"metadata": {"annotations": {"`+companion.RevisionAnnotation+`": "winner"}}, "stringData": {"ours": "1"}}`)
	}, faultproxy.Forward))
	w := newWorkspace(t, providerBlock(p.kubeconfig)+workflowBlock(p.namespace, "orders", greeting("hello"), `secrets_wo = { ours = "loser" }`))
	contains(t, w.fails("apply", "-auto-approve"), "cannot create the Secret orders-secrets: it already exists")
	equalJSON(t, p.secretValues(secret.name), bothValues)
}
