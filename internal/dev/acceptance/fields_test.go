package acceptance

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/crd"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/catalog"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/clusterplatform"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/clusterprofile"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/platform"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/syncerservice"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// servesEveryField walks the cluster's own schemas: it sets each spec field through the provider,
// and reads each status field through it.
func servesEveryField(t *testing.T, c *testcluster.Cluster, crds [][]byte) {
	namespace := c.Namespace(t)
	type subject struct {
		kind         *kind.Kind
		object       object
		spec, status map[string]any
	}
	subjects, resources := map[string]subject{}, map[string]any{}
	add := func(k *kind.Kind, name string, spec, status map[string]any) {
		args := argumentsFor(k, kind.Object{"metadata": kind.Object{"name": name, "namespace": namespace}, "spec": spec})
		address := "kubecr_" + k.TypeName + "." + name
		subjects[address] = subject{k, objectIn(t, c, k, k.Ref(args).Namespace, name), spec, status}
		resources[address] = args
	}
	for _, k := range catalog.All {
		full := tree.At[map[string]any](new(filler).fill(servedSchema(t, k, crds), k.Schema()))
		spec, status := tree.At[map[string]any](full, "spec"), tree.At[map[string]any](full, "status")
		switch k {
		case syncerservice.Kind:
			add(k, k.OnlyName, spec, status)
		case platform.Kind:
			spec = tree.With(spec, nil, "services", "jobService", "podTemplate") // It is the same as the other's.
			for _, keys := range [][]string{
				{"persistence", "postgresql", "jdbcUrl"},
				{"services", "dataIndex", "persistence", "postgresql", "serviceRef"},
				{"services", "jobService", "persistence", "postgresql", "jdbcUrl"},
			} {
				spec = tree.With(spec, nil, keys...)
			}
			if tree.Get(spec, "services", "dataIndex", "persistence", "dbMigrationStrategy") != nil {
				spec = tree.With(spec, nil, "services", "dataIndex", "persistence", "migrateDBOnStartUp")
				spec = tree.With(spec, nil, "services", "jobService", "persistence", "migrateDBOnStartUp")
			}
			add(k, "all", spec, status)
		case clusterprofile.Kind, clusterplatform.Kind:
			add(k, "all", spec, status)
		case sonataflow.Kind:
			// A flow with every field at once fits the CRD, but is no workflow. The grammar's tests cover those fields.
			spec["flow"] = fromYAML(t, existingFlow)["flow"]
			add(k, "url", tree.With(tree.With(spec, nil, "persistence", "postgresql", "serviceRef"), nil, "persistence", "migrateDBOnStartUp"), status)
			delete(spec, "podTemplate")
			add(k, "service", tree.With(tree.With(spec, nil, "persistence", "postgresql", "jdbcUrl"), nil, "persistence", "dbMigrationStrategy"), status)
		}
	}
	// A pod with every field is not one that could run.
	for _, address := range []string{"kubecr_sonataflow.url", "kubecr_sonataflow_platform.all"} {
		tree.At[kind.Arguments](resources, address)["checks"] = kind.Arguments{"ignore": []any{"invalid-pod"}}
	}

	w := newWorkspace(t, providerBlock(c.Kubeconfig))
	w.declare(resources)
	w.apply()
	for address, s := range subjects {
		hasLeaves(t, address+" on the cluster", s.object.get("spec"), s.spec, nil)
		s.object.patch("controller", toJSON(t, map[string]any{"status": s.status}), "status")
	}
	w.must("plan", "-detailed-exitcode", "-out=plan")
	for _, resource := range tree.At[[]any](w.tree("show", "-json", "plan"), "prior_state", "values", "root_module", "resources") {
		address := tree.At[string](resource, "address")
		hasLeaves(t, address+" in state", tree.Get(resource, "values", "status"), subjects[address].status, strings.NewReplacer("_", "", "-", ""))
		delete(subjects, address)
	}
	if len(subjects) > 0 {
		t.Errorf("the state lacks %v", slices.Collect(maps.Keys(subjects)))
	}
}

// argumentsFor returns the arguments for a manifest, whose dynamic values carry over as they are.
func argumentsFor(k *kind.Kind, manifest kind.Object) kind.Arguments {
	args := k.Describe(manifest)
	for _, field := range k.Fields {
		if field.Type == kind.Dynamic || field.Type == kind.Document {
			args[field.Name] = tree.Get(manifest, field.Keys()...)
		}
	}
	if k == sonataflow.Kind {
		if args["resources"] == nil && tree.Get(manifest, "spec", "resources") != nil {
			args["resources"] = kind.Arguments{}
		}
	}
	return args
}

func servedSchema(t *testing.T, k *kind.Kind, crds [][]byte) *crd.Schema {
	t.Helper()
	var root crd.Schema
	for _, text := range crds {
		definition := fromYAML(t, string(text))
		for _, served := range tree.At[[]any](definition, "spec", "versions") {
			if tree.Get(definition, "spec", "names", "kind") == k.Name && tree.Get(served, "name") == k.Resource.Version {
				if err := json.Unmarshal([]byte(toJSON(t, tree.Get(served, "schema", "openAPIV3Schema"))), &root); err != nil {
					t.Fatal(err)
				}
				return &root
			}
		}
	}
	t.Fatalf("no CRD for %s", k.Name)
	return nil
}

// filler gives each string and number a value of its own, so that crossed fields show.
type filler struct{ count int64 }

// fill returns a value with every field of s. Where s takes anything, the provider's schema says what belongs.
func (f *filler) fill(s, ours *crd.Schema) any {
	if s.FreeForm && s.Properties == nil && ours != nil && ours.Language == nil {
		s = topOf(ours, 2)
	}
	if ours == nil {
		ours = &crd.Schema{}
	}
	f.count++
	switch {
	case s.Enum != nil || ours.PodEnum != nil:
		values := slices.Concat(ours.PodEnum, s.Enum)
		return values[len(values)-1]
	case s.IntOrString || s.Type == "integer" || s.Type == "number":
		return f.count
	case s.Type == "boolean":
		return true
	case ours.Duration:
		return fmt.Sprint(f.count, "s")
	case s.Format == "byte":
		return "YQ=="
	case s.Format == "date-time":
		return "2026-01-31T12:00:00Z"
	case ours.Enum != nil:
		return ours.Enum[0]
	case s.Type == "string":
		return fmt.Sprint("v", f.count)
	case s.Type == "array":
		return []any{f.fill(s.Items, ours.Items)}
	case s.AdditionalProperties != nil:
		return map[string]any{"key": f.fill(s.AdditionalProperties, ours.AdditionalProperties)}
	case s.Properties == nil && s.FreeForm:
		return map[string]any{"free": f.count}
	}
	object := map[string]any{}
	for _, key := range slices.Sorted(maps.Keys(s.Properties)) {
		object[key] = f.fill(s.Properties[key], ours.Properties[key])
	}
	return object
}

// topOf cuts a schema down to some levels of objects, because Terraform takes seconds over a whole Deployment.
func topOf(s *crd.Schema, levels int) *crd.Schema {
	top := *s
	top.Properties = nil
	if s.AdditionalProperties != nil {
		top.AdditionalProperties = topOf(s.AdditionalProperties, levels)
	}
	if s.Properties != nil {
		top.Properties = map[string]*crd.Schema{}
	}
	for key, field := range s.Properties {
		if levels > 1 || field.Properties == nil {
			top.Properties[key] = topOf(field, levels-1)
		}
	}
	return &top
}

// hasLeaves fails the test unless got has each scalar in want, in the same place. With respell
// it reads got as Terraform's view: keys in another case, and free-form values as JSON text.
func hasLeaves(t *testing.T, where string, got, want any, respell *strings.Replacer) {
	t.Helper()
	switch want := want.(type) {
	case nil:
	case map[string]any:
		if text, ok := got.(string); ok && respell != nil {
			got = fromYAML(t, text)
		}
		object, ok := got.(map[string]any)
		if !ok {
			t.Errorf("%s is %s, want an object", where, toJSON(t, got))
			return
		}
		for key, item := range want {
			found := object[key]
			for other, value := range object {
				if respell != nil && strings.EqualFold(respell.Replace(other), respell.Replace(key)) {
					found = value
				}
			}
			hasLeaves(t, where+"."+key, found, item, respell)
		}
	case []any:
		list := tree.At[[]any](got)
		if len(list) != len(want) {
			t.Errorf("%s has %d items, want %d", where, len(list), len(want))
			return
		}
		for i, item := range want {
			hasLeaves(t, fmt.Sprintf("%s[%d]", where, i), list[i], item, respell)
		}
	default:
		if !tree.Equal(got, want) {
			t.Errorf("%s is %s, want %s", where, toJSON(t, got), toJSON(t, want))
		}
	}
}

// declare adds resources to the configuration, given as their literal arguments by address.
func (w *workspace) declare(resources map[string]any) {
	w.t.Helper()
	byType := map[string]any{}
	for address, args := range resources {
		byType = tree.With(byType, args, strings.Split(address, ".")...)
	}
	// Each diagnostic quotes a line of the file, so the lines are kept short.
	text, err := json.MarshalIndent(map[string]any{"resource": byType}, "", " ")
	if err != nil {
		w.t.Fatal(err)
	}
	w.write("resources.tf.json", strings.NewReplacer("${", "$${", "%{", "%%{").Replace(string(text)))
}
