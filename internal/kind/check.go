package kind

import (
	"slices"
	"strings"
	"time"

	"github.com/kubecr/terraform-provider-kubecr/internal/crd"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// Check returns every mistake in args that shows without a cluster. It skips what is not known yet.
func (k *Kind) Check(args Arguments) []Finding {
	object, findings := k.Object(args)
	for _, field := range k.Fields {
		if field.Role == Required && args[field.Name] == nil {
			return append(findings, finding(tree.Path{}.Key(field.Name), "is required"))
		}
	}
	findings = append(findings, k.CheckMetadata(args)...)
	if skip := args[SkipValidation]; skip == true || tree.IsUnknown(skip) {
		return findings
	}
	for _, violation := range k.Schema().Validate(k.Stamp(object, nil, time.Time{})) {
		findings = append(findings, k.word(violation, args))
	}
	if k.check != nil {
		findings = append(findings, k.check(args, object)...)
	}
	return findings
}

func (k *Kind) word(violation crd.Violation, args Arguments) Finding {
	problem := violation.Problem
	if violation.Keys != nil {
		names := make([]string, len(violation.Keys))
		for i, key := range violation.Keys {
			path := spell(k.Fields, args, violation.Path.Key(key))
			names[i] = path[len(path)-1].Key
		}
		problem += " " + strings.Join(names, ", ")
	}
	worded := finding(spell(k.Fields, args, violation.Path), problem)
	worded.Warning = violation.Warning
	if strings.Contains(problem, "is not a known field") && !strings.Contains(problem, "Did you mean") {
		worded.Detail = "If the cluster's CRD is newer than this provider and has the field, set skip_validation = true."
	}
	return worded
}

func (k *Kind) spellKeys(args Arguments, keys []string) string {
	var path tree.Path
	for _, key := range keys {
		path = path.Key(key)
	}
	return spell(k.Fields, args, path).String()
}

// spell turns a path in the object into the path in the arguments that made it.
func spell(fields []Field, args any, path tree.Path) tree.Path {
	field := fieldOn(fields, path)
	if field == nil {
		return path
	}
	spelled := tree.Path{}.Key(field.Name)
	value, rest := tree.Get(args, field.Name), path[min(len(field.keys()), len(path)):]
	switch {
	case len(rest) == 0:
		return spelled
	case field.Type == Dynamic:
		return append(spelled, countingNulls(value, rest)...)
	case field.EntryKey != "":
		return spelled.Key(entryNames(tree.At[Arguments](value))[rest[0].Index])
	case field.Type == Blocks:
		blocks, index := tree.At[[]any](value), rest[0].Index
		if field.ByName {
			index = len(blocks)
			for i, block := range blocks {
				if blockName(block, i) == rest[0].Key {
					index = i
				}
			}
		}
		if index >= len(blocks) {
			return spelled
		}
		spelled, value, rest = spelled.Index(index), blocks[index], rest[1:]
	}
	return append(spelled, spell(field.Fields, value, rest)...)
}

// fieldOn returns the field that holds the most of path or, failing that, the first one under it.
func fieldOn(fields []Field, path tree.Path) *Field {
	var holder, below *Field
	for i := range fields {
		field := &fields[i]
		keys := field.keys()
		shared := min(len(keys), len(path))
		if shared == 0 || !slices.EqualFunc(keys[:shared], path[:shared], func(key string, step tree.Step) bool { return key == step.Key }) {
			continue
		}
		if len(keys) <= len(path) && (holder == nil || len(keys) > len(holder.keys())) {
			holder = field
		} else if below == nil {
			below = field
		}
	}
	if holder == nil {
		return below
	}
	return holder
}
