package ownership

import (
	"fmt"
	"testing"

	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/kubecr/terraform-provider-kubecr/internal/crd"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

func parse(t *testing.T, text string) (object Object) {
	t.Helper()
	if err := yaml.Unmarshal([]byte("# YAML\n"+text), &object); err != nil {
		t.Fatal(err)
	}
	return object
}

func TestChangedFollowsAnEntryByItsKeys(t *testing.T) {
	const before = `{ports: [{port: 80, protocol: TCP, name: a}, {port: 80, protocol: UDP, name: b}, {port: 81, protocol: TCP}]}`
	// As the server records it, where another manager has written the keys too.
	set := FieldSet(parse(t, `{"f:ports": {'k:{"port":80,"protocol":"TCP"}': {"f:name": {}}, 'k:{"port":80,"protocol":"UDP"}': {"f:name": {}}}}`))
	for name, c := range map[string]struct {
		after   string
		changed bool
	}{
		"a new order, without another's entry": {`{ports: [{port: 80, protocol: UDP, name: b}, {port: 80, protocol: TCP, name: a}]}`, false},
		"a field that the set lacks":           {`{ports: [{port: 80, protocol: TCP, name: a, host: h}, {port: 80, protocol: UDP, name: b}]}`, false},
		"an edit":                              {`{ports: [{port: 80, protocol: TCP, name: c}, {port: 80, protocol: UDP, name: b}]}`, true},
		"a removal":                            {`{ports: [{port: 80, protocol: TCP, name: a}]}`, true},
		"entries that swap a value":            {`{ports: [{port: 80, protocol: TCP, name: b}, {port: 80, protocol: UDP, name: a}]}`, true},
	} {
		if got := set.Changed(parse(t, before), parse(t, c.after)); (got != nil) != c.changed {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

// BenchmarkKeyedList reads the ownership of a long keyed list, as each refresh and each dry run does.
func BenchmarkKeyedList(b *testing.B) {
	schema := crd.Object(map[string]*crd.Schema{"status": {Properties: map[string]*crd.Schema{
		"properties": {ListKeys: []string{"name"}, Items: &crd.Schema{}},
	}}})
	for _, size := range []int{300, 3000} {
		entries, set := []any{}, Object{}
		for i := range size {
			entries = append(entries, Object{"name": fmt.Sprint(i), "value": "v"})
			set[fmt.Sprintf(`k:{"name":"%d"}`, i)] = Object{".": Object{}, "f:name": Object{}, "f:value": Object{}}
		}
		live := Object{"status": Object{"properties": entries}, "metadata": Object{"managedFields": []any{
			Object{"manager": "agent", "fieldsV1": Object{"f:status": Object{"f:properties": set}}},
		}}}
		target := tree.With(live, append([]any{Object{"name": "new"}}, entries...), "status", "properties")
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				WrittenBy("agent", live, schema)
				Displaced(live, target, "", "terraform")
			}
		})
	}
}
