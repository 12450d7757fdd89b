package document

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	kjson "k8s.io/apimachinery/pkg/util/json"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

func mustParse(t *testing.T, text string) *Node {
	t.Helper()
	root, problem := Parse(text)
	if problem != nil {
		t.Fatalf("%v in:\n%s", problem, text)
	}
	return root
}

func TestCutKeepsScalarsAndWritesOutAliases(t *testing.T) {
	root := mustParse(t, `
unused: &base {a: 1.10, b: "2", c: <b>}
200: {<<: *base, a: ~, d: [True, 010, 1.0.0, 12345678901234567890]}
other: {kept: *base, gone: 1}
`)
	parts := Selection{}
	parts.Add("200", "a")
	parts.Add("200")
	parts.Add("200", "b")
	parts.Add("other", "kept")
	const want = `{"200":{"a":null,"d":[true,"010","1.0.0",12345678901234567890],"b":"2","c":"<b>"},"other":{"kept":{"a":1.10,"b":"2","c":"<b>"}}}`
	if got, _ := root.Cut(parts, len(want)); got != want {
		t.Errorf("got %s", got)
	}
	if _, fits := root.Cut(parts, len(want)-1); fits {
		t.Error("it fits in less than its length")
	}
}

func TestAliasesCostNoMoreThanTheirText(t *testing.T) {
	var text strings.Builder
	text.WriteString("self: &self [*self]\nk0: &k0 {$ref: a}\n")
	for i := 1; i < 100; i++ {
		fmt.Fprintf(&text, "k%d: &k%[1]d [*k%d, *k%[2]d]\n", i, i-1)
	}
	root := mustParse(t, text.String())
	if references := (Walk{}).References(root); len(references) != 1 || references[0] != (Reference{"a", 2, false}) {
		t.Errorf("got %v", references)
	}
	if _, fits := root.Cut(nil, 1<<20); fits {
		t.Error("2^100 values fit")
	}

	var merges strings.Builder
	merges.WriteString("k0: &k0 {}\n")
	for i := 1; i < 1000; i++ {
		fmt.Fprintf(&merges, "k%d: &k%[1]d {<<: *k%d, f%[1]d: 1}\n", i, i-1)
	}
	if _, problem := Parse(merges.String()); problem == nil {
		t.Error("a quadratic number of merged keys is taken")
	}
}

func randomTree(random *rand.Rand, depth int) any {
	scalars := []any{nil, true, int64(-7), 2.5, "", "null", "7", "a: b", "line\nbreak", `"\`, "日本😀"}
	switch size := random.IntN(2 * indexedFrom); {
	case depth == 0 || random.IntN(3) == 0:
		return scalars[random.IntN(len(scalars))]
	case size%2 == 0:
		return []any{randomTree(random, depth-1), randomTree(random, depth-1)}
	default:
		object := map[string]any{}
		for range size {
			object[fmt.Sprint(random.IntN(100))] = randomTree(random, depth-1)
		}
		return object
	}
}

func TestATreeSurvivesEitherFormat(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 200 {
		want := map[string]any{"root": randomTree(random, 2)}
		asJSON, _ := json.Marshal(want)
		asYAML, _ := tree.YAML(want)
		for _, text := range []string{string(asJSON), asYAML} {
			root := mustParse(t, text)
			written, _ := root.Cut(nil, math.MaxInt)
			var got map[string]any
			if err := kjson.Unmarshal([]byte(written), &got); err != nil || !tree.Equal(got, want) {
				t.Fatalf("%s became %s: %v", text, written, err)
			}
			for key := range tree.At[map[string]any](want, "root") {
				if root.Get("root", key).Key() != key {
					t.Fatalf("%s is not found in %s", key, text)
				}
			}
		}
	}
}
