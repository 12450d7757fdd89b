package acceptance

import (
	"fmt"
	"net/http"
	"sync"
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/faultproxy"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/clusterprofile"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow"
)

func TestCreateRefusesAnExistingName(t *testing.T) {
	t.Parallel()
	namespace := shared.Namespace(t)
	defer staysUnwritten(
		existing(t, shared, sonataflow.Kind, namespace, "orders", "spec: {"+existingFlow+"}"),
		existing(t, shared, clusterprofile.Kind, namespace, "eu1", "spec: {clusterManager: {name: terraform}}"),
	)()
	w := newWorkspace(t, providerBlock(shared.Kubeconfig)+workflowBlock(namespace, "orders", greeting("hello"), "")+profileBlock(namespace, "eu1", `properties = { a = "b" }`))
	contains(t, w.fails("apply", "-auto-approve"),
		"/orders: the name is taken", "/orders: cannot create the SonataFlow: it already exists", "/eu1: cannot create the ClusterProfile: it already exists",
		fmt.Sprintf(`import { to = kubecr_sonataflow.<name> id = "%s/orders" }`, namespace))
	if state := w.state(); len(state) > 0 {
		t.Errorf("the state holds %v", state)
	}
}

func TestOfTwoRacingCreatesOneWins(t *testing.T) {
	t.Parallel()
	namespace, proxy := shared.Namespace(t), faultproxy.New(t, shared.Config)
	var arrived sync.WaitGroup
	arrived.Add(2)
	held := proxy.Inject(faultproxy.First(2, func(r faultproxy.Request) bool { return r.Method == http.MethodPost && r.IsWrite() }),
		faultproxy.Meanwhile(func() { arrived.Done(); arrived.Wait() }, faultproxy.Forward))
	config := providerBlock(testcluster.TempKubeconfig(t, proxy.Config())) + workflowBlock(namespace, "orders", greeting("hello"), "")
	// The first request must not time out and be repeated while it waits for the second.
	patient := quick
	patient.Attempt *= 30
	racers := []*workspace{newWorkspace(t, config), newWorkspace(t, config)}
	var runs []*run
	for _, w := range racers {
		w.timing = &patient
		runs = append(runs, w.start("apply", "-auto-approve"))
	}

	winners := 0
	for i, r := range runs {
		output, code := r.wait()
		uid := racers[i].state()["kubecr_sonataflow.orders"]["uid"]
		if code == 0 && uid == objectIn(t, shared, sonataflow.Kind, namespace, "orders").get("metadata", "uid") {
			winners++
		} else if contains(t, output, "it already exists"); uid != nil {
			t.Error("the loser has the object in its state")
		}
	}
	if winners != 1 || held.Hits() != 2 {
		t.Errorf("%d of %d creates won", winners, held.Hits())
	}
}

func TestANewerObjectOfTheSameNameIsLeftAlone(t *testing.T) {
	t.Parallel()
	namespace := shared.Namespace(t)
	config := func(message string) string {
		return providerBlock(shared.Kubeconfig) + workflowBlock(namespace, "orders", greeting(message), "")
	}
	w := newWorkspace(t, config("hello"))
	w.apply()
	objectIn(t, shared, sonataflow.Kind, namespace, "orders").delete()
	defer staysUnwritten(existing(t, shared, sonataflow.Kind, namespace, "orders", "spec: {"+existingFlow+"}"))()

	w.configure(config("goodbye"))
	contains(t, w.plansChanges(), "another has taken its name", "1 to add")
	contains(t, w.fails("apply", "-auto-approve", "-refresh=false"), "cannot update the SonataFlow: another object has taken the name")
	contains(t, w.must("destroy", "-auto-approve", "-refresh=false"), "the newer one of the same name is left alone")
}
