package kind

import (
	"math/rand/v2"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/sample"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// sampleArguments returns valid arguments, as an import of a random object gives them.
func sampleArguments(k *Kind, random *rand.Rand) (Arguments, Object) {
	spec := sample.Random(random, k.Schema().Properties["spec"]).(Object)
	object := Object{"metadata": Object{"name": "syncer-service", "labels": Object{"example.com/a": ""}}, "spec": spec}
	switch k {
	case SonataFlow:
		spec["flow"] = Object{"start": "A", "states": []any{Object{"name": "A", "type": "inject", "data": Object{"a": random.Int64N(2)}, "end": true}}}
	case ClusterProfile:
		spec["clusterManager"] = Object{"name": "terraform"}
		object["status"] = sample.Random(random, k.Schema().Properties["status"])
	}
	return k.Describe(object), object
}

func forAllArguments(t *testing.T, check func(t *testing.T, k *Kind, random *rand.Rand)) {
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

func built(t *testing.T, k *Kind, args Arguments) Object {
	t.Helper()
	object, findings := k.Object(args)
	if findings != nil {
		t.Errorf("%v for %s", findings, jsonText(args))
	}
	return object
}

func TestArgumentsSurviveARoundTrip(t *testing.T) {
	forAllArguments(t, func(t *testing.T, k *Kind, random *rand.Rand) {
		args, original := sampleArguments(k, random)
		before := runtime.DeepCopyJSON(args)
		object := built(t, k, args)
		if !k.Schema().Properties["spec"].Same(original["spec"], object["spec"]) {
			t.Errorf("the spec\n%s came back as\n%s", jsonText(original["spec"]), jsonText(object["spec"]))
		}
		if again := built(t, k, k.Describe(object)); !k.Schema().Same(object, again) {
			t.Errorf("the object\n%s came back as\n%s", jsonText(object), jsonText(again))
		}
		if !tree.Equal(before, args) {
			t.Error("the arguments were changed")
		}
	})
}

func TestAnUpdateLeavesNoDrift(t *testing.T) {
	forAllArguments(t, func(t *testing.T, k *Kind, random *rand.Rand) {
		prior, _ := sampleArguments(k, random)
		want, _ := sampleArguments(k, random)
		edited, _ := sampleArguments(k, random)
		live := k.Stamp(built(t, k, edited), nil, time.Time{})
		live = k.Target(built(t, k, prior), built(t, k, want), live, time.Time{})
		if drift, findings := k.Drift(want, live); len(drift) > 0 || findings != nil {
			t.Errorf("%s drifts to\n%s (%v)", jsonText(want), jsonText(drift), findings)
		}
	})
}
