package secret

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

var placeholders = strings.NewReplacer("GONE", `"`+Gone+`"`, "REORDERED", `"`+Reordered+`"`, "HIDDEN", `"`+Hidden+`"`)

func parse(t *testing.T, text string) (value any) {
	t.Helper()
	if err := yaml.Unmarshal([]byte("# YAML\n"+placeholders.Replace(text)), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func TestInPlace(t *testing.T) {
	for name, c := range map[string]struct{ prior, seen, want string }{
		"an edit shows where it is":          {`[a, b, c]`, `[a, x, c]`, `[a, x, c]`},
		"a last item comes and goes":         {`{p: [a], q: [b, c]}`, `{p: [a, x], q: [b]}`, `{p: [a, x], q: [b]}`},
		"an item in front goes to the end":   {`[a, b]`, `[x, a, b]`, `[a, b, x, REORDERED]`},
		"a removed item leaves its place":    {`[a, b]`, `[b]`, `[GONE, b]`},
		"an item that comes back takes it":   {`[GONE, b]`, `[b, a]`, `[a, b, REORDERED]`},
		"a new order shows":                  {`[a, b]`, `[b, a]`, `[a, b, REORDERED]`},
		"and stops showing":                  {`[a, b, REORDERED]`, `[a, b]`, `[a, b]`},
		"an edited item is known by name":    {`[{name: a, v: s}]`, `[{name: x}, {name: a, v: t}]`, `[{name: a, v: t}, {name: x}, REORDERED]`},
		"a null keeps its index":             {`[null, a, b]`, `[a, x]`, `[null, a, x]`},
		"a string that moves is hidden":      {`{p: s}`, `{q: s}`, `{q: "(not shown: the value of p)"}`},
		"so is one that is copied":           {`[{v: s}]`, `[{v: s}, {v: s, k: x}]`, `[{v: s}, {v: "(not shown: the value of [0].v)", k: x}]`},
		"so is one that holds a secret":      {`{env: [{value: password}]}`, `{env: [{value: password}], args: [-p=password]}`, `{env: [{value: password}], args: [HIDDEN]}`},
		"what is hidden stays hidden":        {`{q: HIDDEN}`, `{q: s, r: s}`, `{q: HIDDEN, r: HIDDEN}`},
		"an edit to a common word shows":     {`[{v: up}, {v: down}]`, `[{v: up}, {v: up, k: x}]`, `[{v: up}, {v: up, k: x}]`},
		"but not one to a long value":        {`[{v: a-long-password}, {v: y1}]`, `[{v: a-long-password}, {v: a-long-password, k: x}]`, `[{v: a-long-password}, {v: "(not shown: the value of [0].v)", k: x}]`},
		"nor two strings that swap":          {`{p: a, q: b}`, `{p: b, q: a}`, `{p: "(not shown: the value of q)", q: "(not shown: the value of p)"}`},
		"a reference to a name shows":        {`{name: a, next: b}`, `{name: a, next: a}`, `{name: a, next: a}`},
		"a long form is under its own place": {`{ref: f}`, `{ref: {refName: f}}`, `{ref: {refName: f}}`},
	} {
		t.Run(name, func(t *testing.T) {
			if got, want := InPlace(parse(t, c.prior), parse(t, c.seen), []string{"password"}, true), parse(t, c.want); !tree.Equal(got, want) {
				t.Errorf("got %s, want %s", tree.JSON(got), tree.JSON(want))
			}
		})
	}
}

func TestRestoreLeavesNoPlaceholder(t *testing.T) {
	want := parse(t, `[{name: a, image: new, env: [{name: A}, {name: X}, REORDERED], args: [GONE, b], dir: HIDDEN, gone: HIDDEN}]`)
	live := parse(t, `[{name: theirs}, {name: a, image: old, env: [{name: X}, {name: A}], args: [b], dir: /d}]`)
	if got := Restore(want, live); !tree.Equal(got, parse(t, `[{name: a, image: new, env: [{name: X}, {name: A}], args: [b], dir: /d}]`)) {
		t.Errorf("got %s", tree.JSON(got))
	}
}

// randomTree has a different string at each leaf.
func randomTree(random *rand.Rand, depth int) any {
	switch kind := random.IntN(3); {
	case depth == 0:
		return fmt.Sprint("s", random.Uint64())
	case kind == 0:
		return map[string]any{"name": randomTree(random, 0), "a": randomTree(random, depth-1), "b": randomTree(random, random.IntN(depth))}
	case kind == 1:
		return map[string]any{"a": randomTree(random, depth-1)}
	}
	list := []any{}
	for range random.IntN(5) {
		list = append(list, randomTree(random, depth-1))
	}
	return list
}

// edited inserts, removes, swaps, copies, renames and replaces at random places.
func edited(random *rand.Rand, value any) any {
	switch value := value.(type) {
	case map[string]any:
		object := map[string]any{}
		for _, key := range []string{"a", "b", "c", "name"} {
			if item, ok := value[key]; ok {
				object[key] = edited(random, item)
			}
		}
		if random.IntN(8) == 0 && object["a"] != nil {
			object["c"] = object["a"]
			delete(object, "a")
		}
		return object
	case []any:
		list := []any{}
		for _, item := range value {
			list = append(list, edited(random, item))
		}
		if len(list) == 0 {
			return list
		}
		i, j := random.IntN(len(list)), random.IntN(len(list))
		switch random.IntN(6) {
		case 0:
			return slices.Insert(list, i, randomTree(random, 1))
		case 1:
			return slices.Delete(list, i, i+1)
		case 2:
			return slices.Insert(list, i, list[j])
		case 3:
			list[i], list[j] = list[j], list[i]
		}
		return list
	}
	if random.IntN(10) == 0 {
		return randomTree(random, 0)
	}
	return value
}

func stringsByPath(value any, path tree.Path, found map[string]string) map[string]string {
	for key, item := range tree.At[map[string]any](value) {
		stringsByPath(item, path.Key(key), found)
	}
	for i, item := range tree.At[[]any](value) {
		stringsByPath(item, path.Index(i), found)
	}
	if text, ok := value.(string); ok {
		found[path.String()] = text
	}
	return found
}

func TestNoEditMovesAStringOrGoesUnseen(t *testing.T) {
	for seed := range uint64(3000) {
		random := rand.New(rand.NewPCG(seed, 0))
		prior := randomTree(random, 4)
		live := edited(random, prior)
		state := InPlace(prior, live, nil, false)
		homes := map[string]string{}
		for path, text := range stringsByPath(prior, nil, map[string]string{}) {
			homes[text] = path
		}
		for _, refreshed := range []any{state, InPlace(state, live, nil, false)} {
			for path, text := range stringsByPath(refreshed, nil, map[string]string{}) {
				if home, ok := homes[text]; ok && home != path {
					t.Fatalf("seed %d: the string at %s stands at %s\n%s\n%s\n%s", seed, home, path, tree.JSON(prior), tree.JSON(live), tree.JSON(refreshed))
				}
			}
			if tree.Equal(prior, refreshed) != tree.Equal(prior, live) {
				t.Fatalf("seed %d: %s became %s, and is refreshed as %s", seed, tree.JSON(prior), tree.JSON(live), tree.JSON(refreshed))
			}
		}
	}
}

// BenchmarkEqualValues has half of a list take the value of the other half, which each edit is then looked up by.
func BenchmarkEqualValues(b *testing.B) {
	for _, size := range []int{2000, 20000} {
		prior, seen := make([]any, size), make([]any, size)
		for i := range size {
			prior[i] = map[string]any{"name": fmt.Sprint(i), "mode": []string{"on", "off"}[i%2]}
			seen[i] = map[string]any{"name": fmt.Sprint(i), "mode": "on"}
		}
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				InPlace(prior, seen, nil, false)
			}
		})
	}
}
