package acceptance

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/kubelet"
)

// walkVariable holds "seed steps" for a longer walk than the one that always runs.
const walkVariable = "KUBECR_TEST_WALK"

// Each step edits, breaks, mends or only retries each of several workflows, and one apply takes them all.
func TestLiveWheneverARandomWalkIsGreen(t *testing.T) {
	t.Parallel()
	var seed uint64 = 1
	steps := 6
	if walk := os.Getenv(walkVariable); walk != "" {
		_, err := fmt.Sscan(walk, &seed, &steps)
		noError(t, err)
	}
	random := rand.New(rand.NewPCG(seed, 0))
	o := newOperated(t)
	// A dev pod crashes on a new flow a moment after it has been passed on.
	o.timing.Wait.Stuck, o.timing.Wait.Settle = shortPatience, shortPatience/2
	o.createFiles("specs", "more-specs")
	o.createSecret("database")
	names := strings.Fields("a b c d e f")
	for i, name := range names {
		o.add(name, profiles[i%len(profiles)])
	}
	o.goesLive()

	for step := range steps {
		for _, name := range names {
			for range random.IntN(3) {
				edit(o.releases[name], random, strconv.Itoa(step))
			}
		}
		// An apply that does not wait leaves the next one a build or a rollout that is under way.
		if random.IntN(4) == 0 {
			o.configure(providerBlock(o.kubeconfig) + o.resources())
			o.apply()
			continue
		}
		o.save()
		output, _ := o.start("apply", "-auto-approve").wait()
		for _, name := range names {
			r, failed := o.releases[name], strings.Contains(output, "/"+name+": the SonataFlow does not run")
			t.Logf("step %d: %s failed: %t, with %+v", step, name, failed, *r)
			if !failed {
				o.runs(name)
			} else if !r.isBroken() {
				t.Errorf("%s has no fault", name)
			}
		}
		// A real operator's status has "Error: " in it too.
		failures := strings.Count(output, "Error: ") - strings.Count(output, "build failed. Error: ")
		if t.Failed() || failures != strings.Count(output, "does not run: ") {
			t.Fatalf("seed %d, step %d: %s", seed, step, output)
		}
	}
	for _, r := range o.releases {
		r.message, r.variable = "last", ""
	}
	o.goesLive()
	o.plansNothing()
}

func edit(r *release, random *rand.Rand, fresh string) {
	pick := func(values ...string) string { return values[random.IntN(len(values))] }
	switch random.IntN(11) {
	case 0, 1, 2:
		r.message = "message-" + fresh
	case 3:
		r.message = pick(kubelet.Crash, kubelet.BreakBuild, kubelet.MissingImage)
	case 4:
		r.variable = pick("", "", "value-"+fresh, kubelet.Crash)
	case 5:
		r.version = pick("", "version-"+fresh)
	case 6:
		r.disk = pick("", "ssd", "nvme")
	case 7:
		r.files = pick("", "specs", "more-specs")
	case 8:
		r.database = pick("", "database")
	case 9:
		r.profile = pick(profiles...)
	case 10:
		r.replicas = 1 + random.IntN(2)
	}
}

func (r *release) isBroken() bool {
	return r.variable == kubelet.Crash || r.message == map[string]string{"gitops": kubelet.MissingImage, "preview": kubelet.BreakBuild}[r.profile] ||
		r.message == kubelet.Crash && r.profile != "gitops"
}
