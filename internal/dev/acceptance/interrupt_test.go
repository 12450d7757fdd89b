package acceptance

import (
	"os"
	"sync"
	"testing"
	"time"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/faultproxy"
)

// holdAt stalls an object's calls, after the server has carried them out if landed is set.
// The channel closes when the first is held.
func (p *proxied) holdAt(name, call string, landed bool) (*faultproxy.Injection, <-chan struct{}) {
	held := make(chan struct{})
	fault := faultproxy.Meanwhile(sync.OnceFunc(func() { close(held) }), faultproxy.Stall)
	if landed {
		fault = faultproxy.AfterServer(fault)
	}
	return p.Inject(func(r faultproxy.Request) bool {
		about, this := callOf(r)
		return about == name && this == call
	}, fault), held
}

// heldCall is where a signal finds an object's operation.
type heldCall struct {
	name, call string
	landed     bool
}

// signalAt runs a command until all of the calls are held, and then sends it a signal.
func (p *proxied) signalAt(w *workspace, signal os.Signal, command string, calls ...heldCall) string {
	p.t.Helper()
	var arrivals []<-chan struct{}
	for _, c := range calls {
		injection, held := p.holdAt(c.name, c.call, c.landed)
		defer injection.Remove()
		arrivals = append(arrivals, held)
	}
	r := w.start(command, "-auto-approve", "-refresh=false")
	for i, held := range arrivals {
		select {
		case <-held:
		case <-time.After(5 * time.Minute):
			p.t.Errorf("%v never came", calls[i])
		}
	}
	noError(p.t, r.cmd.Process.Signal(signal))
	output, code := r.wait()
	if code == 0 {
		p.t.Errorf("the command succeeded:\n%s", output)
	}
	return output
}

func TestAnInterruptLosesNothing(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	config := func(version string) string {
		return p.provider() + workflowBlock(p.namespace, "waiting", greeting("hello"), versionedWorkflow(version)) +
			p.profiles(versionedProfile(version), "unsent", "landed", "halfway")
	}
	w := newWorkspace(t, config("v1"))
	waiting := p.workflow("waiting")

	contains(t, p.signalAt(w, os.Interrupt, "apply",
		heldCall{"unsent", "POST clusterprofiles", false}, heldCall{"landed", "POST clusterprofiles", true},
		heldCall{"halfway", "PATCH clusterprofiles/status", false}, heldCall{"waiting", "GET sonataflows", false}),
		"/landed: cannot create the ClusterProfile: interrupted", "/waiting: interrupted while waiting for the SonataFlow to be ready")
	p.script(waiting, waiting.comesUp)
	w.apply()
	p.holdsExactly(w, 4)
	p.allAt("v1")

	w.configure(config("v2"))
	p.signalAt(w, os.Interrupt, "apply",
		heldCall{"unsent", "PATCH clusterprofiles", false}, heldCall{"landed", "PATCH clusterprofiles", true},
		heldCall{"halfway", "PATCH clusterprofiles/status", false}, heldCall{"waiting", "PATCH sonataflows", true})
	waiting.comesUp()
	w.apply()
	p.holdsExactly(w, 4)
	p.allAt("v2")

	waiting.holdWithFinalizer()
	p.signalAt(w, os.Interrupt, "destroy",
		heldCall{"unsent", "DELETE clusterprofiles", false}, heldCall{"landed", "DELETE clusterprofiles", true}, heldCall{"waiting", "GET sonataflows", false})
	p.script(waiting, waiting.releaseFinalizer)
	w.destroy()
	p.holdsExactly(w, 0)
}

func TestAfterAHardKillTheErrorShowsTheWayBack(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	w := newWorkspace(t, p.provider()+profileBlock(p.namespace, "eu1", versionedProfile("v1")))
	w.timing = unhurried() // A provider of its own would outlive the CLI.
	p.signalAt(w, os.Kill, "apply", heldCall{"eu1", "POST clusterprofiles", true})

	id := `id = "` + p.namespace + `/eu1"`
	contains(t, w.fails("apply", "-auto-approve"), "it already exists", "import { to = kubecr_cluster_profile.<name> "+id+" }")
	w.write("import.tf", "import {\nto = kubecr_cluster_profile.eu1\n"+id+"\n}")
	w.apply()
	p.holdsExactly(w, 1)
	p.allAt("v1")
}
