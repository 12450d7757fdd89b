package acceptance

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/faultproxy"
)

func TestLoad(t *testing.T) {
	if os.Getenv("KUBECR_TEST_LOAD") == "" {
		t.Skip("run `make test-load`")
	}
	const objects = 1000
	p := newProxied(t, shared)
	config := func(version string) string {
		blocks := workflowBlock(p.namespace, "many", greeting("hello"), versionedWorkflow(version)) + profileBlock(p.namespace, "many", versionedProfile(version))
		return providerBlock(p.kubeconfig) + strings.ReplaceAll(blocks, `name = "many"`, fmt.Sprintf("count = %d\nname = \"many-${count.index}\"", objects/2))
	}
	// Every tenth request fails, with each of the faults in turn.
	var injections []*faultproxy.Injection
	turn := 10 * len(transientFaults)
	for _, fault := range transientFaults {
		injections = append(injections, p.Inject(faultproxy.Every(turn, faultproxy.Any), fault))
		turn--
	}
	w := newWorkspace(t, "")
	run := func(args ...string) {
		began := time.Now()
		w.must(append(args, "-parallelism=50")...)
		t.Logf("%s took %s", args[0], time.Since(began).Round(time.Second))
	}
	for _, version := range []string{"v1", "v2"} {
		w.configure(config(version))
		run("apply", "-auto-approve")
		p.holdsExactly(w, objects)
		p.allAt(version)
	}
	run("plan", "-detailed-exitcode")
	run("destroy", "-auto-approve")
	p.holdsExactly(w, 0)

	failed, all := 0, len(p.Requests())
	for _, injection := range injections {
		failed += injection.Hits()
	}
	t.Logf("%d of %d requests failed", failed, all)
	if failed < all/11 {
		t.Error("fewer requests failed than the test intends")
	}
}
