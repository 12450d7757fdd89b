package stored

import (
	"crypto/sha256"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"

	sdk "github.com/serverlessworkflow/sdk-go/v2/model"
	"k8s.io/utils/lru"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/grammar"
)

// readable holds the digests of flows that have passed. Terraform hands over each several times.
var readable = sync.OnceValue(func() *lru.Cache { return lru.New(1024) })

// Unreadable decodes and encodes a spec.flow with the operator's own library, and returns an error
// for each entry that fails. It is the last gate before the cluster, and does not rely on the checks.
// A flow with an unknown value passes, for now. Each summary reads on from the name of its place.
func Unreadable(flow map[string]any) []finding.Finding {
	if !tree.IsKnown(flow) {
		return nil
	}
	text, _ := json.Marshal(flow) // a known tree always encodes
	digest := sha256.Sum256(text)
	if _, passed := readable().Get(digest); passed {
		return nil
	}
	if !namesAFile(flow) && survivesWriteBack(text) {
		readable().Add(digest, true)
		return nil
	}
	var findings []finding.Finding
	for _, path := range failingEntries(flow) {
		// The library's own message is left out, because it may quote a secret.
		findings = append(findings, finding.Finding{
			Name: OperatorCannotRead, Path: path, Summary: "cannot be decoded or encoded by the operator.",
			Detail: "One such workflow stops the operator from reconciling any other in the cluster, so nothing turns this check off. " +
				"With skip_validation and checks.ignore left out, the other checks usually name the value.",
		})
	}
	return findings
}

// failingEntries tries each key by itself, and then each item of a list that fails. It returns at least one path.
func failingEntries(flow map[string]any) []tree.Path {
	fails := func(key string, value any) bool {
		part := map[string]any{key: value}
		text, _ := json.Marshal(part)
		return namesAFile(part) || !survivesWriteBack(text)
	}
	var paths []tree.Path
	for _, key := range slices.Sorted(maps.Keys(flow)) {
		if !fails(key, flow[key]) {
			continue
		}
		before := len(paths)
		for i, item := range tree.At[[]any](flow, key) {
			if fails(key, []any{item}) {
				paths = append(paths, tree.PathOf(key).Index(i))
			}
		}
		if len(paths) == before {
			paths = append(paths, tree.PathOf(key))
		}
	}
	if paths == nil {
		return []tree.Path{nil}
	}
	return paths
}

// namesAFile reports whether the library would read a file or fetch a URL to decode the flow.
// Like encoding/json, it matches keys in any letter case.
func namesAFile(flow map[string]any) bool {
	isText := func(value any) bool {
		_, ok := value.(string)
		return ok
	}
	for key, value := range flow {
		isIncludable := slices.ContainsFunc(grammar.Workflow.Fields, func(f grammar.Field) bool {
			return f.Is(grammar.Includable) && strings.EqualFold(f.Name, key)
		})
		if isIncludable && isText(value) || strings.EqualFold(key, "auth") && slices.ContainsFunc(tree.At[[]any](value), isText) {
			return true
		}
	}
	return false
}

// survivesWriteBack does what the operator does to a flow: it decodes it, encodes it and decodes the result.
func survivesWriteBack(text []byte) (survives bool) {
	defer func() { _ = recover() }() // the library panics on some input, such as a blank dataInputSchema
	var workflow, again sdk.Workflow
	if json.Unmarshal(text, &workflow) != nil {
		return false
	}
	text, err := json.Marshal(&workflow)
	return err == nil && json.Unmarshal(text, &again) == nil
}
