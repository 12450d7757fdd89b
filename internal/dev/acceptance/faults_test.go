package acceptance

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/faultproxy"
)

var transientFaults = map[string]faultproxy.Fault{
	"reset":       faultproxy.Reset,
	"lost":        faultproxy.LoseResponse,
	"throttled":   faultproxy.Throttle(1),
	"unavailable": faultproxy.Unavailable,
	"stalled":     faultproxy.Stall,
}

// firstTries makes each different request about an object fail the first time.
type firstTries struct {
	mu      sync.Mutex
	written bool
	failed  map[string]bool
}

func (f *firstTries) pick(r faultproxy.Request, call string) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.written = f.written || r.IsWrite(); f.written && !r.IsWrite() {
		call += " afterwards"
	}
	first := !f.failed[call]
	f.failed[call] = true
	return first
}

func (f *firstTries) missed(calls []string) []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(calls), func(call string) bool { return f.failed[call] })
}

func TestEachRequestSurvivesEachFault(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	config := func(version string) string {
		blocks := []string{p.provider()}
		for fault := range transientFaults {
			blocks = append(blocks, workflowBlock(p.namespace, "workflow-"+fault, greeting("hello"), versionedWorkflow(version)),
				profileBlock(p.namespace, "profile-"+fault, versionedProfile(version)))
		}
		return strings.Join(blocks, "")
	}
	w := newWorkspace(t, "")
	w.timing = unhurried()
	w.timing.Attempt = time.Second
	// A list would spare some objects their own read.
	p.Inject(func(r faultproxy.Request) bool { return r.Query.Has("limit") }, faultproxy.Unavailable)

	run := func(calls map[string][]string, args ...string) {
		t.Helper()
		tries := map[string]*firstTries{}
		for fault, inject := range transientFaults {
			for prefix := range calls {
				name, first := prefix+fault, &firstTries{failed: map[string]bool{}}
				tries[name] = first
				defer p.Inject(func(r faultproxy.Request) bool {
					about, call := callOf(r)
					return about == name && first.pick(r, call)
				}, inject).Remove()
			}
			workflow := p.workflow("workflow-" + fault)
			defer p.Inject(calling(workflow.name, "GET sonataflows"), faultproxy.Meanwhile(workflow.reconcile, faultproxy.Forward)).Remove()
		}
		lacks(t, w.must(args...), "Error")
		for name, first := range tries {
			if missed := first.missed(calls[name[:strings.Index(name, "-")+1]]); len(missed) > 0 {
				t.Errorf("%s met no fault at %q", name, missed)
			}
		}
	}

	w.configure(config("v1"))
	run(map[string][]string{
		"workflow-": {"POST sonataflows", "GET sonataflows afterwards", "GET deployments afterwards"},
		"profile-":  {"POST clusterprofiles", "PATCH clusterprofiles/status"},
	}, "apply", "-auto-approve")
	p.holdsExactly(w, 10)
	p.allAt("v1")

	w.configure(config("v2"))
	run(map[string][]string{"workflow-": {"GET sonataflows"}, "profile-": {"GET clusterprofiles"}}, "plan", "-out=plan")
	run(map[string][]string{
		"workflow-": {"GET sonataflows", "PATCH sonataflows", "GET sonataflows afterwards", "GET deployments afterwards"},
		"profile-":  {"GET clusterprofiles", "PATCH clusterprofiles", "GET clusterprofiles afterwards", "PATCH clusterprofiles/status"},
	}, "apply", "plan")
	p.holdsExactly(w, 10)
	p.allAt("v2")
	w.plansNothing()

	run(map[string][]string{
		"workflow-": {"DELETE sonataflows", "GET sonataflows afterwards"},
		"profile-":  {"DELETE clusterprofiles"},
	}, "destroy", "-auto-approve", "-refresh=false")
	p.holdsExactly(w, 0)
}

// reconcile does at once all that the operator has left to do. It may run twice at a time,
// when the provider has given up on a request, so the object can go from under it.
func (o object) reconcile() {
	live, err := o.client.Get(o.t.Context(), o.name, metav1.GetOptions{})
	switch {
	case err != nil:
	case live.GetDeletionTimestamp() != nil:
		live.SetFinalizers(nil)
		_, _ = o.client.Update(o.t.Context(), live, metav1.UpdateOptions{}) // The provider's next look repeats it.
	default:
		o.holdWithFinalizer()
		o.comesUp()
	}
}

// breakFrom makes every request about an object fail from one call on, until the test heals it.
func (p *proxied) breakFrom(name, call string, fault faultproxy.Fault) *faultproxy.Injection {
	broken := false
	return p.Inject(func(r faultproxy.Request) bool {
		about, this := callOf(r)
		broken = broken || about == name && this == call
		return broken && about == name
	}, fault)
}

func TestTheNextApplyConvergesAfterAFaultThatLasts(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	// Each profile has its own fault, which begins at the write of its spec or of its status.
	faults := map[string]faultproxy.Fault{}
	for name, fault := range transientFaults {
		faults["spec-"+name], faults["status-"+name] = fault, fault
	}
	w := newWorkspace(t, "")
	w.timing = unhurried()
	configure := func(body string) {
		w.configure(p.provider() + p.profiles(body, slices.Collect(maps.Keys(faults))...))
	}
	fail := func(command, specCall, statusCall string) string {
		t.Helper()
		healthy := *w.timing
		defer func() { *w.timing = healthy }()
		w.timing.Attempt, w.timing.Patience = 500*time.Millisecond, 0
		injections := map[string]*faultproxy.Injection{}
		for name, fault := range faults {
			call := specCall
			if strings.HasPrefix(name, "status-") {
				call = statusCall
			}
			injections[name] = p.breakFrom(name, call, fault)
		}
		output := w.fails(command, "-auto-approve", "-refresh=false", "-parallelism=20")
		for _, name := range slices.Sorted(maps.Keys(injections)) {
			injections[name].Remove()
			contains(t, output, fmt.Sprintf("/%s: cannot ", name))
			if injections[name].Hits() == 0 {
				t.Errorf("%s met no fault", name)
			}
		}
		return output
	}

	configure(versionedProfile("v1"))
	contains(t, fail("apply", "POST clusterprofiles", "PATCH clusterprofiles/status"),
		"The object may exist all the same", "/status-reset: cannot write the status of the ClusterProfile")
	if p.profile("spec-lost").read() == nil || p.profile("status-reset").get("status", "version") != nil {
		t.Error("the faults did not leave an unconfirmed object and one without its status")
	}
	w.apply()
	p.holdsExactly(w, len(faults))
	p.allAt("v1")

	// What a failed update may have added is ours, so leaving it out again removes it.
	configure(versionedProfile("v2") + `labels = { trial = "yes" }` + "\n" + `properties = { trial = "yes" }`)
	contains(t, fail("apply", "PATCH clusterprofiles", "PATCH clusterprofiles/status"), "Some or all of the change may have been made")
	equalJSON(t, p.profile("spec-lost").get("metadata", "labels", "trial"), `"yes"`)
	configure(versionedProfile("v3"))
	w.apply()
	w.plansNothing()
	p.allAt("v3")
	for name := range faults {
		live := p.profile(name)
		lacks(t, fmt.Sprint(live.get("metadata", "labels"), live.get("status")), "trial")
	}

	fail("destroy", "DELETE clusterprofiles", "DELETE clusterprofiles")
	if kept := len(w.state()); kept != len(faults) {
		t.Errorf("%d objects are in state after deletes that all failed", kept)
	}
	w.destroy()
	p.holdsExactly(w, 0)
}

func TestAPermanentFaultIsNotRetried(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	w := newWorkspace(t, p.provider()+profileBlock(p.namespace, "eu1", ""))
	fault := p.Inject(faultproxy.Request.IsWrite, faultproxy.Respond(http.StatusInternalServerError, "application/json",
		`{"apiVersion": "v1", "kind": "Status", "status": "Failure", "code": 500, "message": ".spec.displayName: expected string"}`))
	contains(t, w.fails("apply", "-auto-approve"), "/eu1: cannot create the ClusterProfile", ".spec.displayName: expected string")
	if fault.Hits() != 1 {
		t.Errorf("the create was sent %d times", fault.Hits())
	}
	p.holdsExactly(w, 0)
}
