package catalog

import (
	"maps"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/sample"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/clusterprofile"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/syncerservice"
	"github.com/kubecr/terraform-provider-kubecr/internal/lifecycle"
	"github.com/kubecr/terraform-provider-kubecr/internal/secret"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// sampleArguments returns valid arguments, as an import of a random object gives them.
func sampleArguments(k *kind.Kind, random *rand.Rand) (kind.Arguments, kind.Object) {
	spec := sample.Random(random, k.Schema().Properties["spec"]).(kind.Object)
	object := kind.Object{"metadata": kind.Object{"name": "syncer-service", "labels": kind.Object{"example.com/a": ""}}, "spec": spec}
	switch k {
	case sonataflow.Kind:
		spec["flow"] = kind.Object{"start": "A", "states": []any{kind.Object{"name": "A", "type": "inject", "data": kind.Object{"a": random.Int64N(2)}, "end": true}}}
	case clusterprofile.Kind:
		spec["clusterManager"] = kind.Object{"name": "terraform"}
		object["status"] = sample.Random(random, k.Schema().Properties["status"])
	}
	return k.Describe(object), object
}

func forAllArguments(t *testing.T, check func(t *testing.T, k *kind.Kind, random *rand.Rand)) {
	for _, k := range All {
		t.Run(k.Name, func(t *testing.T) {
			for seed := range uint64(200) {
				if check(t, k, rand.New(rand.NewPCG(seed, 0))); t.Failed() {
					t.Fatalf("with seed %d", seed)
				}
			}
		})
	}
}

func built(t *testing.T, k *kind.Kind, args kind.Arguments) kind.Object {
	t.Helper()
	object, findings := k.Object(args)
	if findings != nil {
		t.Errorf("%v for %s", findings, tree.JSON(args))
	}
	return object
}

func TestArgumentsSurviveARoundTrip(t *testing.T) {
	forAllArguments(t, func(t *testing.T, k *kind.Kind, random *rand.Rand) {
		args, original := sampleArguments(k, random)
		before := runtime.DeepCopyJSON(args)
		object := built(t, k, args)
		if !k.Schema().Properties["spec"].Same(original["spec"], object["spec"]) {
			t.Errorf("the spec\n%s came back as\n%s", tree.JSON(original["spec"]), tree.JSON(object["spec"]))
		}
		if again := built(t, k, k.Describe(object)); !k.Schema().Same(object, again) {
			t.Errorf("the object\n%s came back as\n%s", tree.JSON(object), tree.JSON(again))
		}
		if !tree.Equal(before, args) {
			t.Error("the arguments were changed")
		}
	})
}

// driftOf returns the arguments that a refresh finds changed in live.
func driftOf(t *testing.T, k *kind.Kind, prior kind.Arguments, live kind.Object) kind.Arguments {
	t.Helper()
	configured := built(t, k, prior)
	return k.Drift(prior, configured, k.Schema().Observe(configured, live).(kind.Object), live)
}

func refreshed(t *testing.T, k *kind.Kind, prior kind.Arguments, live kind.Object) kind.Arguments {
	t.Helper()
	state := maps.Clone(prior)
	maps.Copy(state, driftOf(t, k, prior, live))
	return state
}

func TestARefreshAndAnUpdateLeaveNoDrift(t *testing.T) {
	forAllArguments(t, func(t *testing.T, k *kind.Kind, random *rand.Rand) {
		prior, _ := sampleArguments(k, random)
		want, _ := sampleArguments(k, random)
		if random.IntN(2) == 0 {
			want = prior
		}
		edited, _ := sampleArguments(k, random)
		live := k.Stamp(built(t, k, edited), time.Time{})
		state := refreshed(t, k, prior, live)
		live = lifecycle.Object{Schema: k.Schema(), Stamp: k.Rules.Stamp}.Target(built(t, k, state), built(t, k, want), live)
		if drift := driftOf(t, k, want, live); len(drift) > 0 || secret.HasPlaceholder(live) {
			t.Errorf("%s drifts to\n%s\nin %s", tree.JSON(want), tree.JSON(drift), tree.JSON(live))
		}
	})
}

func TestDriftKeepsAListsPositions(t *testing.T) {
	const options = `{options: {deployments: {a: {spec: {replicas: 1, template: {spec: {containers: [null, {name: a, args: [a, null, b]}]}}}}}}}`
	k := syncerservice.Kind
	edited := written(t, k, strings.Replace(options, "1", "2", 1))
	drift := driftOf(t, k, written(t, k, options), built(t, k, edited))
	if got, want := tree.Get(drift, "options", "deployments"), tree.Get(edited, "options", "deployments"); !tree.Equal(got, want) {
		t.Errorf("got  %s\nwant %s", tree.JSON(got), tree.JSON(want))
	}
}
