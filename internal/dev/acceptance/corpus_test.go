package acceptance

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/definition"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/operator"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// corpusEntry is a public workflow file or manifest, with its expected verdict.
type corpusEntry struct {
	name, file, text, reason string
	accept, fitsOldest       bool
}

func corpusEntries(t *testing.T) []corpusEntry {
	t.Helper()
	dir := os.Getenv(testcluster.SharedDirVariable)
	if dir == "" {
		t.Skipf("%s is not set", testcluster.SharedDirVariable)
	}
	var entries []corpusEntry
	for i, row := range strings.Split(strings.TrimSpace(textOfFile(t, dir, "corpus", "verdicts.tsv")), "\n")[1:] {
		columns := strings.Split(row, "\t")
		entries = append(entries, corpusEntry{
			name: fmt.Sprintf("w%03d", i), file: columns[0], text: textOfFile(t, dir, "corpus", columns[0]),
			accept: columns[1] == "accept", reason: columns[2], fitsOldest: columns[3] == "ok",
		})
	}
	return entries
}

func (e corpusEntry) isManifest() bool {
	return filepath.Dir(e.file) == "manifests"
}

// arguments passes a workflow file as text in the gitops profile, and a manifest's flow as an object.
func (e corpusEntry) arguments(t *testing.T, namespace string) kind.Arguments {
	t.Helper()
	args := kind.Arguments{"flow": e.text, "profile": "gitops", "pod_template": map[string]any{"container": map[string]any{"image": "workflow:1"}}}
	if e.isManifest() {
		args = argumentsFor(sonataflow.Kind, fromYAML(t, e.text))
	}
	args["name"], args["namespace"] = e.name, namespace
	return args
}

// content returns what the cluster must hold, as read without the provider's own parser.
func (e corpusEntry) content(t *testing.T) map[string]any {
	t.Helper()
	if e.isManifest() {
		manifest := fromYAML(t, e.text)
		metadata := map[string]any{"labels": tree.Get(manifest, "metadata", "labels"), "annotations": tree.Get(manifest, "metadata", "annotations")}
		return map[string]any{"metadata": metadata, "spec": withLongForms(tree.At[map[string]any](manifest, "spec"))}
	}
	text := e.text
	if !strings.HasPrefix(text, "{") {
		var document any
		if err := yaml.Unmarshal([]byte(text), &document); err != nil {
			t.Fatalf("%s: %v", e.file, err)
		}
		text = toJSON(t, document)
	}
	flow, annotations := fromYAML(t, text), map[string]any{}
	for _, key := range []string{"description", "version", "expressionLang", "name", "key"} {
		if value, ok := flow[key].(string); ok {
			annotations["sonataflow.org/"+key] = value
		}
		delete(flow, key)
	}
	for _, key := range []string{"id", "specVersion", "extensions", "constants"} {
		delete(flow, key)
	}
	return map[string]any{"metadata": map[string]any{"annotations": annotations}, "spec": withLongForms(map[string]any{"flow": asStored(flow)})}
}

// asStored reads the corpus's quoted booleans, and drops what the operator cannot take.
func asStored(value any) any {
	for _, item := range tree.At[[]any](value) {
		asStored(item)
	}
	object := tree.At[map[string]any](value)
	for key, item := range object {
		_, isObject := item.(map[string]any)
		switch isFlag := slices.Contains([]string{"end", "terminate", "compensate", "usedForCompensation", "exclusive", "keepActive", "dataOnly"}, key); {
		case key == "arguments" && !isObject, key == "end" && item == false:
			delete(object, key)
		case isFlag && (item == "true" || item == "false"):
			object[key] = item == "true"
		case key != "data" && key != "arguments":
			asStored(item)
		}
	}
	return value
}

// withLongForms spells out the short forms that the CRD does not take.
func withLongForms(spec map[string]any) map[string]any {
	for long, keys := range map[string][]string{
		"schema":   {"flow", "dataInputSchema"},
		"duration": {"flow", "timeouts", "workflowExecTimeout"},
		"total":    {"flow", "timeouts", "stateExecTimeout"},
	} {
		if short, ok := tree.Get(spec, keys...).(string); ok {
			spec = tree.With(spec, map[string]any{long: short}, keys...)
		}
	}
	return spec
}

func appliesCorpus(t *testing.T, c *testcluster.Cluster, fits func(corpusEntry) bool) (*workspace, []object) {
	entries := slices.DeleteFunc(corpusEntries(t), func(e corpusEntry) bool { return !e.accept || !fits(e) })
	if len(entries) == 0 {
		t.Fatal("the corpus has nothing to apply")
	}
	namespace, resources := c.Namespace(t), map[string]any{}
	for _, entry := range entries {
		resources["kubecr_sonataflow."+entry.name] = entry.arguments(t, namespace)
	}
	w := newWorkspace(t, providerBlock(c.Kubeconfig))
	w.declare(resources)
	w.apply()
	var objects []object
	for _, entry := range entries {
		o := objectIn(t, c, sonataflow.Kind, namespace, entry.name)
		if objects = append(objects, o); !operator.IsReal() {
			hasLeaves(t, entry.file+": ", o.read(), entry.content(t), nil)
		}
	}
	w.plansNothing()
	t.Logf("%d files applied", len(entries))
	return w, objects
}

func TestThePublicWorkflowsLeaveTheRealOperatorReconciling(t *testing.T) {
	if !operator.IsReal() {
		t.Skipf("%s is not set", operator.CheckoutVariable)
	}
	c, err := operator.Start(context.WithoutCancel(t.Context()), definition.Definitions(definition.Newest))
	noError(t, err)
	t.Cleanup(func() { noError(t, c.Close()) })
	const dropped = "migrateDBOnStartUp" // by the newest operator's CRD
	takesAll := strings.Contains(textOfFile(t, os.Getenv(operator.CheckoutVariable), "operator.yaml"), dropped)
	w, objects := appliesCorpus(t, c.Cluster, func(e corpusEntry) bool { return takesAll || !strings.Contains(e.text, dropped) })
	for _, o := range objects {
		// One flow that the operator could not decode would keep it from reporting on any.
		noError(t, wait.PollUntilContextTimeout(t.Context(), time.Second, 5*time.Minute, true, func(context.Context) (bool, error) {
			return o.get("status", "conditions") != nil, nil
		}))
	}
	w.plansNothing()
}

func TestValidateGivesEachPublicWorkflowItsVerdict(t *testing.T) {
	t.Parallel()
	entries, resources := corpusEntries(t), map[string]any{}
	for _, entry := range entries {
		resources["kubecr_sonataflow."+entry.name] = entry.arguments(t, "default")
	}
	w := newWorkspace(t, "")
	w.declare(resources)
	found := w.findings()
	for _, entry := range entries {
		i := slices.IndexFunc(found, func(line string) bool { return strings.HasPrefix(line, "error: "+entry.name+": ") })
		if i < 0 && !entry.accept {
			t.Errorf("%s passed, but: %s", entry.file, entry.reason)
		} else if i >= 0 && entry.accept {
			t.Errorf("%s is refused: %s", entry.file, found[i])
		}
	}
}
