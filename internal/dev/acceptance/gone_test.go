package acceptance

import (
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/faultproxy"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/clusterprofile"
)

func TestASavedDestroyPlanSparesANewerObject(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	names := []string{"confirmed", "unconfirmed"}
	w := newWorkspace(t, p.provider()+p.profiles("", names...))
	w.timing = unhurried()
	w.timing.Patience = 0
	lost := p.Inject(calling("unconfirmed", ""), faultproxy.LoseResponse)
	contains(t, w.fails("apply", "-auto-approve"), "The object may exist all the same")
	lost.Remove()
	w.must("plan", "-destroy", "-refresh=false", "-out=destroy")

	for _, name := range names {
		p.profile(name).delete()
		defer staysUnwritten(existing(t, shared, clusterprofile.Kind, p.namespace, name, "spec: {clusterManager: {name: terraform}}"))()
	}
	const spared = ": the object was already deleted, and the newer one of the same name is left alone"
	contains(t, w.must("apply", "destroy"), "/confirmed"+spared, "/unconfirmed"+spared)
}

func TestOnlyTheServersOwnNotFoundRemovesAnObjectFromState(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	faults := map[string]faultproxy.Fault{
		"unauthorized": faultproxy.Refuse(apierrors.NewUnauthorized("Unauthorized")),
		"forbidden":    faultproxy.Respond(http.StatusForbidden, "text/plain", "Forbidden"),
		"timed-out":    faultproxy.Stall,
		"foreign":      faultproxy.Respond(http.StatusNotFound, "text/plain", "404 page not found"),
	}
	w := newWorkspace(t, p.provider()+p.profiles("", append(slices.Collect(maps.Keys(faults)), "deleted")...))
	w.apply()
	p.profile("deleted").delete()
	w.must("apply", "-auto-approve", "-refresh-only")
	p.holdsExactly(w, len(faults))

	w.timing = unhurried()
	w.timing.Attempt, w.timing.Patience = 500*time.Millisecond, 0
	var injections []*faultproxy.Injection
	for name, fault := range faults {
		injections = append(injections, p.Inject(calling(name, ""), fault))
	}
	output := w.fails("apply", "-auto-approve", "-refresh-only")
	for name := range faults {
		contains(t, output, "/"+name+": cannot read the ClusterProfile")
	}
	for _, injection := range injections {
		injection.Remove()
	}

	// Now the host is some other server altogether.
	p.Inject(faultproxy.Any, faults["foreign"])
	w.timing = nil
	for _, args := range []string{"apply -refresh-only", "destroy -refresh=false"} {
		contains(t, w.fails(append(strings.Fields(args), "-auto-approve")...), "does not look like a Kubernetes API server")
	}
	p.holdsExactly(w, len(faults))
}
