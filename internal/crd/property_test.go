package crd_test

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubecr/terraform-provider-kubecr/internal/crd"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/sample"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/clusterprofile"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/platform"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/syncerservice"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// forAll checks a law on seeded triples of valid values, and that it leaves them as they were.
func forAll(t *testing.T, name string, holds func(s *crd.Schema, a, b, c any) bool) {
	t.Run(name, func(t *testing.T) {
		for _, s := range subjects {
			for seed := range uint64(200) {
				random := rand.New(rand.NewPCG(seed, 0))
				values := []any{sample.Random(random, s), sample.Random(random, s), sample.Random(random, s)}
				before := runtime.DeepCopyJSONValue(values)
				if !holds(s, values[0], values[1], values[2]) {
					text, _ := json.Marshal(before)
					t.Fatalf("seed %d: %s", seed, text)
				}
				if !tree.Equal(before, values) {
					t.Fatalf("seed %d: an input was changed", seed)
				}
			}
		}
	})
}

func load(k *kind.Kind, part string) *crd.Schema {
	return crd.Load(k.Resource.GroupVersion().WithKind(k.Name), part)
}

func isValid(s *crd.Schema, value any) bool {
	return s.Validate(value, func(path tree.Path) tree.Path { return path }) == nil
}

var subjects = func() []*crd.Schema {
	spec := load(sonataflow.Kind, "spec")
	// A workflow has rules of its own.
	delete(spec.Properties, "flow")
	spec.Required = nil
	pod := spec.Properties["podTemplate"]
	return []*crd.Schema{spec, pod, pod.Properties["container"], load(syncerservice.Kind, "spec"), load(clusterprofile.Kind, "status"), load(platform.Kind, "spec")}
}()

// stored returns value with the defaults that the API server adds.
func stored(s *crd.Schema, value any) any {
	switch value := value.(type) {
	case map[string]any:
		object := map[string]any{}
		for key, field := range s.Properties {
			if field.Default != nil {
				object[key] = field.Default
			}
		}
		for key, item := range value {
			field, _ := s.Field(key)
			object[key] = stored(field, item)
		}
		return object
	case []any:
		list := slices.Clone(value)
		for i, item := range list {
			list[i] = stored(s.Items, item)
		}
		return list
	}
	return value
}

func noDrift(s *crd.Schema, ours, live any) bool {
	return tree.Equal(s.Observe(ours, live), ours)
}

func TestLawsOfComparison(t *testing.T) {
	forAll(t, "a sample is valid", func(s *crd.Schema, a, _, _ any) bool {
		return isValid(s, a)
	})
	forAll(t, "sameness is reflexive and symmetric", func(s *crd.Schema, a, b, _ any) bool {
		return s.Same(a, a) && s.Same(a, b) == s.Same(b, a)
	})
	forAll(t, "the server's defaults are no change and no drift", func(s *crd.Schema, a, _, _ any) bool {
		return s.Same(a, stored(s, a)) && noDrift(s, a, stored(s, a))
	})
	forAll(t, "dropping defaults keeps a value valid and the same, and is idempotent", func(s *crd.Schema, a, _, _ any) bool {
		plain := s.WithoutDefaults(stored(s, a))
		return isValid(s, plain) && s.Same(a, plain) && noDrift(s, plain, stored(s, a)) && tree.Equal(plain, s.WithoutDefaults(plain))
	})
	forAll(t, "a second refresh finds nothing new", func(s *crd.Schema, ours, live, _ any) bool {
		return noDrift(s, s.Observe(ours, stored(s, live)), stored(s, live))
	})
}

func TestLawsOfMerging(t *testing.T) {
	forAll(t, "after a refresh and a merge there is no drift", func(s *crd.Schema, prior, want, live any) bool {
		live = stored(s, live)
		return noDrift(s, want, stored(s, s.Merge(s.Observe(prior, live), want, live)))
	})
	forAll(t, "no change writes nothing, whatever the cluster has", func(s *crd.Schema, ours, live, _ any) bool {
		return tree.Equal(live, s.Merge(ours, ours, live))
	})
	forAll(t, "an apply reverts what a refresh found", func(s *crd.Schema, ours, live, _ any) bool {
		live = stored(s, live)
		return noDrift(s, ours, stored(s, s.Merge(s.Observe(ours, live), ours, live)))
	})
	forAll(t, "a merge is idempotent", func(s *crd.Schema, prior, want, live any) bool {
		once := s.Merge(prior, want, live)
		return tree.Equal(once, s.Merge(prior, want, once)) && tree.Equal(once, s.Merge(want, want, once))
	})
	forAll(t, "a merge of valid values is valid", func(s *crd.Schema, prior, want, live any) bool {
		return isValid(s, s.Merge(prior, want, live))
	})
	forAll(t, "with no other writer the result is what we want", func(s *crd.Schema, prior, want, _ any) bool {
		return s.Same(want, s.Merge(prior, want, stored(s, prior)))
	})
	forAll(t, "others' fields survive", func(s *crd.Schema, prior, want, live any) bool {
		return othersSurvive(s, prior, want, live, s.Merge(prior, want, live))
	})
}

// othersSurvive looks into the objects that we still set, and into shared lists.
func othersSurvive(s *crd.Schema, prior, want, live, merged any) bool {
	for _, entry := range tree.At[[]any](live) {
		isOurs := slices.ContainsFunc(slices.Concat(tree.At[[]any](prior), tree.At[[]any](want)), func(ours any) bool {
			return !s.Shared || tree.Get(ours, s.ListKeys[0]) == tree.Get(entry, s.ListKeys[0])
		})
		if s.Shared && !isOurs && !slices.ContainsFunc(tree.At[[]any](merged), func(kept any) bool { return tree.Equal(kept, entry) }) {
			return false
		}
	}
	if s.Whole || want == nil {
		return true
	}
	return !slices.ContainsFunc(slices.Collect(maps.Keys(tree.At[map[string]any](live))), func(key string) bool {
		field, _ := s.Field(key)
		if tree.Get(prior, key) == nil && tree.Get(want, key) == nil && !s.FreeForm {
			return !slices.Contains(s.Exclusive, key) && !tree.Equal(tree.Get(live, key), tree.Get(merged, key))
		}
		return !othersSurvive(field, tree.Get(prior, key), tree.Get(want, key), tree.Get(live, key), tree.Get(merged, key))
	})
}
