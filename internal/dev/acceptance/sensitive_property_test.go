package acceptance

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/clusterprofile"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/platform"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// In these arguments, each @ takes its turn as the sensitive value, and is a word of its own otherwise.
var sensitiveSubjects = map[*kind.Kind]string{
	sonataflow.Kind: `
labels = tomap({ a = "@", b = "@" })
flow = {
  description = "@"
  auth        = [{ name = "@", scheme = "bearer", properties = { token = "@" } }, { name = "b", scheme = "bearer", properties = tomap({ token = "@" }) }]
  functions   = [{ name = "log", type = "custom", operation = "sysout" }]
  states = [
    { name = "Fill", type = "inject", data = { a = "@", list = ["@", { a = "@" }], map = tomap({ a = "@", b = "x" }) }, transition = "Log" },
    { name = "Log", type = "operation", end = true, actions = [
      { functionRef = { refName = "log", arguments = { message = "@" } } },
      { name = "@", functionRef = { refName = "log", arguments = tomap({ message = "@" }) } },
    ] },
  ]
}
pod_template = {
  nodeSelector   = tomap({ a = "@", b = "x" })
  tolerations    = toset([{ key = "@" }, { key = "x" }])
  initContainers = [{ name = "a", image = "@" }, { name = "b", image = "x", env = [{ name = "A", value = "@" }] }]
  container      = { args = tolist(["@", "@"]), env = [null, { name = "@", value = "x" }, { name = "B", value = "@" }] }
}
resources {
  config_map { name = "x" }
  config_map { name = "@" }
}`,
	platform.Kind: `
annotations = { "sonataflow.org/secondary.platform" = "true" } # so that many fit in one namespace
build       = { config = { registry = tomap({ address = "@", secret = "x" }) } }
properties  = { flow = [{ name = "a", value = "x" }, { name = "b", value = "@" }] }`,
	clusterprofile.Kind: `
cluster_manager    = "terraform"
kubernetes_version = "@"
properties         = { a = "@", b = "x" }
condition {
  type   = "Joined"
  status = "True"
}
condition {
  type    = "ControlPlaneHealthy"
  status  = "True"
  message = "@"
}
access_provider {
  name   = "a"
  server = "https://a"
}
access_provider {
  name       = "b"
  server     = "https://@"
  proxy_url  = "http://@"
  extensions = { a = "{}", b = jsonencode({ key = "@" }) }
}`,
}

// containerEdits are what another writer may do to a list or an object. Each returns nil where it does not apply.
var containerEdits = map[string]func(list []any, object map[string]any) any{
	"insert": func(list []any, _ map[string]any) any {
		if list == nil {
			return nil
		}
		// A copy of the last item fits the schema. It repeats that item's values.
		first := list[len(list)-1]
		if tree.Get(first, "name") != nil {
			first = tree.With(tree.At[map[string]any](first), "inserted", "name")
		}
		return append([]any{first}, list...)
	},
	"remove": func(list []any, _ map[string]any) any {
		if len(list) < 2 {
			return nil
		}
		return list[1:]
	},
	"reverse": func(list []any, _ map[string]any) any {
		if list = slices.Clone(list); len(list) < 2 {
			return nil
		}
		slices.Reverse(list)
		return list
	},
	"sibling": func(_ []any, object map[string]any) any {
		for _, key := range slices.Backward(slices.Sorted(maps.Keys(object))) {
			if text, ok := object[key].(string); ok && !strings.Contains(text, sensitiveValue) {
				return tree.With(object, text+"-edited", key)
			}
		}
		return nil
	},
	"retype": func(_ []any, object map[string]any) any {
		if object == nil {
			return nil
		}
		return tree.With(object, []any{int64(1)}, "added")
	},
	"rename": func(_ []any, object map[string]any) any {
		if object["a"] == nil {
			return nil
		}
		return tree.With(tree.With(object, object["a"], "renamed"), nil, "a")
	},
}

// editsAround returns value after each way to apply an edit to one container that holds the sensitive value.
func editsAround(value any, edit func([]any, map[string]any) any) (versions []any) {
	list, object := tree.At[[]any](value), tree.At[map[string]any](value)
	if !strings.Contains(tree.JSON(value), sensitiveValue) {
		return nil
	}
	if edited := edit(list, object); edited != nil {
		versions = append(versions, edited)
	}
	for i, item := range list {
		for _, version := range editsAround(item, edit) {
			versions = append(versions, slices.Replace(slices.Clone(list), i, i+1, version))
		}
	}
	for _, key := range slices.Sorted(maps.Keys(object)) {
		for _, version := range editsAround(object[key], edit) {
			versions = append(versions, tree.With(object, version, key))
		}
	}
	return versions
}

// withSensitive returns arguments with the sensitive value at the @ of one turn.
func withSensitive(arguments string, turn int) string {
	for i := 0; strings.Contains(arguments, "@"); i++ {
		word := fmt.Sprint("word", i)
		if i == turn {
			word = "${var.secret}"
		}
		arguments = strings.Replace(arguments, "@", word, 1)
	}
	return arguments
}

func TestNoDriftPrintsASensitiveValue(t *testing.T) {
	t.Parallel()
	namespace := shared.Namespace(t)
	type subject struct {
		object
		edit string
	}
	var subjects []subject
	var config strings.Builder
	config.WriteString(providerBlock(shared.Kubeconfig) + sensitiveVariable)
	for _, k := range []*kind.Kind{sonataflow.Kind, platform.Kind, clusterprofile.Kind} {
		for turn := range strings.Count(sensitiveSubjects[k], "@") {
			for _, edit := range slices.Sorted(maps.Keys(containerEdits)) {
				name := fmt.Sprintf("%s%d", edit, turn)
				fmt.Fprintf(&config, "resource \"kubecr_%s\" %q {\nname = %[2]q\nnamespace = %q\n%s\n}\n", k.TypeName, name, namespace, withSensitive(sensitiveSubjects[k], turn))
				subjects = append(subjects, subject{objectIn(t, shared, k, namespace, name), edit})
			}
		}
	}
	w := newWorkspace(t, config.String())
	hides := func(args ...string) string {
		t.Helper()
		_, output := w.expect(0, args...)
		if before, _, found := strings.Cut(string(output), sensitiveValue); found {
			t.Errorf("%v prints the value after:\n%s", args, before[max(strings.LastIndex(before, "# kubecr_"), 0):])
		}
		return string(output)
	}
	hides("apply", "-auto-approve")

	random, edited := rand.New(rand.NewPCG(1, 0)), 0
	for _, s := range subjects {
		live := tree.With(s.read(), nil, "metadata", "managedFields")
		// The object's type and name are nobody's to edit.
		content := map[string]any{"spec": live["spec"], "status": live["status"], "labels": tree.Get(live, "metadata", "labels")}
		versions := editsAround(content, containerEdits[s.edit])
		random.Shuffle(len(versions), func(i, j int) { versions[i], versions[j] = versions[j], versions[i] })
		// The server refuses some, such as a key that its schema lacks.
		if slices.ContainsFunc(versions, func(version any) bool {
			next := tree.With(tree.With(live, tree.Get(version, "spec"), "spec"), tree.Get(version, "status"), "status")
			next = tree.With(next, tree.Get(version, "labels"), "metadata", "labels")
			return !tree.Equal(next, live) && s.tryEdit("kubectl-edit", func(map[string]any) map[string]any { return next }) == nil
		}) {
			edited++
		}
	}
	if edited < len(subjects)/2 {
		t.Fatalf("only %d of %d objects could be edited", edited, len(subjects))
	}

	hides("plan")
	hides("plan", "-destroy")
	hides("apply", "-refresh-only", "-auto-approve")
	hides("show")
	hides("apply", "-auto-approve")
	contains(t, hides("plan"), "No changes.")
}
