package sonataflow

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/stored"
)

// sameFlow reports whether the flow in config puts on the cluster what the one in prior describes.
func sameFlow(prior, config kind.Arguments, imported bool) bool {
	before, after := loadFlow(prior["flow"]), loadFlow(config["flow"])
	if before.document == nil || after.document == nil {
		return false
	}
	was, now := before.document.Header(), after.document.Header()
	if imported {
		// `kn workflow` leaves the name, which is only for display, out of its manifests, and writes defaults in.
		was, now = withoutDefaults(was), withoutDefaults(now)
		if was["name"] == "" {
			delete(now, "name")
		}
	}
	if !maps.Equal(was, now) {
		return false
	}
	whole := stored.Form{KeepUnknownKeys: true}
	if !imported {
		return stored.Same(before.flow(whole), after.flow(whole)) && tree.Equal(before.document.Extensions(), after.document.Extensions())
	}
	// An import finds only what an object can hold, which in gitops is less than the file has.
	return stored.Same(before.flow(whole), after.flow(whole)) ||
		stored.Same(before.flow(whole), after.flow(stored.Form{KeepUnknownKeys: true, Prebuilt: true}))
}

func withoutDefaults(header map[string]string) map[string]string {
	header = maps.Clone(header)
	maps.DeleteFunc(header, func(key, value string) bool { return value == "" || key == "expressionLang" && value == "jq" })
	return header
}

// flowToText makes a whole workflow file of the flow and the annotations that hold its header.
func flowToText(args kind.Arguments) {
	flow, ok := args["flow"].(kind.Object)
	if !ok {
		return
	}
	for _, key := range workflow.HeaderKeys {
		if value := tree.Get(args, "annotations", headerPrefix+key); value != nil {
			flow = tree.With(flow, value, key)
			kind.DropEntry(args, "annotations", headerPrefix+key)
		}
	}
	// -generate-config-out writes JSON as jsonencode({…}), which reads well, and YAML on one line.
	args["flow"] = tree.JSON(flow)
	if opensWithFor(flow) {
		if text, err := tree.YAML(flow); err == nil {
			args["flow"] = text
		}
	}
}

// maxDiffLines is the longest YAML that stays in state. To show a change, Terraform pairs each line of one text
// with each line of the other, unless one is JSON. That takes 800 MB for 10,000 lines, and 20 GB for 50,000.
const maxDiffLines = 10_000

func compactFlow(text string) string {
	if strings.Count(text, "\n") <= maxDiffLines || json.Valid([]byte(text)) {
		return ""
	}
	if document := loadFlow(text).document; document != nil {
		return document.JSON()
	}
	return ""
}

// opensWithFor reports whether value has an object whose first key HCL would read as a for expression.
func opensWithFor(value any) bool {
	if object, ok := value.(kind.Object); ok && len(object) > 0 {
		return slices.Min(slices.Collect(maps.Keys(object))) == "for" || opensWithFor(slices.Collect(maps.Values(object)))
	}
	return slices.ContainsFunc(tree.At[[]any](value), opensWithFor)
}
