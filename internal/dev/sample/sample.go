// Package sample makes valid values of a schema, for tests.
package sample

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/kubecr/terraform-provider-kubecr/internal/crd"
)

// Random returns a value that s accepts without a warning. It draws on few scalars, zeros
// among them, so that two values often overlap.
func Random(random *rand.Rand, s *crd.Schema) any {
	switch {
	case s.FreeForm:
		return map[string]any{"free": pick[any](random, false, 1.5, []any{}, "a")}
	case s.Quantity:
		return pick[any](random, "1Gi", "1024Mi", "500m", int64(2))
	case s.Duration:
		return pick(random, "10m", "10m0s", "1h")
	case s.IntOrString:
		return pick[any](random, "http", "80", int64(80))
	case s.Enum != nil || s.PodEnum != nil:
		return pick(random, slices.Concat(s.Enum, s.PodEnum)...)
	case s.Format == "byte":
		return pick(random, "YQ==", "Yg==")
	case s.Format == "date-time":
		return "2026-01-31T12:00:00Z"
	case s.Type == "boolean":
		return pick(random, true, false)
	case s.Type == "integer" && s.Minimum != nil:
		return *s.Minimum + random.Int64N(3)
	case s.Type == "integer":
		return random.Int64N(3)
	case s.Type == "array":
		return list(random, s)
	case s.Type == "object":
		return object(random, s)
	case s.Pattern != "" || s.MinLength > 0:
		return pick(random, "a", "b")
	}
	return pick(random, "a", "b", "")
}

func pick[T any](random *rand.Rand, choices ...T) T {
	return choices[random.IntN(len(choices))]
}

func list(random *rand.Rand, s *crd.Schema) []any {
	items := []any{}
	order := random.Perm(3)[:random.IntN(4)]
	key := s.SortedBy
	if key != "" {
		slices.Sort(order)
	} else if len(s.ListKeys) > 0 {
		key = s.ListKeys[0]
	}
	for _, n := range order {
		item := Random(random, s.Items)
		if entry, ok := item.(map[string]any); ok && key != "" {
			if entry[key] = "k" + strconv.Itoa(n); s.Items.Properties[key].Type == "integer" {
				entry[key] = int64(n)
			}
		}
		items = append(items, item)
	}
	return items
}

func object(random *rand.Rand, s *crd.Schema) map[string]any {
	value := map[string]any{}
	if s.AdditionalProperties != nil {
		for range random.IntN(3) {
			value[pick(random, "a", "b", "example.com/c")] = Random(random, s.AdditionalProperties)
		}
		return value
	}
	keys := slices.Clone(s.Required)
	if len(s.NeedsOne) > 0 {
		keys = append(keys, pick(random, s.NeedsOne...))
	}
	for _, key := range slices.Sorted(maps.Keys(s.Properties)) {
		if random.IntN(max(2, len(s.Properties)/4)) == 0 {
			keys = append(keys, key)
		}
	}
	chosen := false
	for _, key := range keys {
		if exclusive := slices.Contains(s.Exclusive, key); !exclusive || !chosen {
			value[key], chosen = Random(random, s.Properties[key]), chosen || exclusive
		}
	}
	return value
}
