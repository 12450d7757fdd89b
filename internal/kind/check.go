package kind

import (
	"slices"
	"time"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// Check returns every mistake in args that shows without a cluster. It skips what is not known yet.
func (k *Kind) Check(config Arguments) []finding.Finding {
	project, args, refusals := k.LoadProject(nil, config)
	object, findings := k.Object(args)
	findings = append(refusals, findings...)
	for _, field := range k.Fields {
		if field.Role == Required && args[field.Name] == nil {
			return append(findings, finding.ErrorAt(tree.PathOf(field.Name), "is required"))
		}
	}
	findings = slices.Concat(findings, k.CheckMetadata(args), k.checkIgnored(args))
	if skip := args[SkipValidation]; skip != true && !tree.IsUnknown(skip) {
		findings = append(findings, k.checkContent(args, object)...)
		if project.Check != nil {
			findings = append(findings, project.Check()...)
		}
	}
	findings = k.Tune(args, findings)
	// An error in the same argument names the cause better than the guard can.
	return append(findings, slices.DeleteFunc(k.Guard(args, object), func(guard finding.Finding) bool {
		return slices.ContainsFunc(findings, func(f finding.Finding) bool { return !f.Warning && len(f.Path) > 0 && f.Path[0] == guard.Path[0] })
	})...)
}

func (k *Kind) checkContent(args Arguments, object Object) []finding.Finding {
	rename := func(path tree.Path) tree.Path { return k.ArgumentPath(args, path) }
	findings := k.Schema().Validate(k.Stamp(object, time.Time{}), rename)
	if k.Rules.Check != nil {
		findings = append(findings, k.Rules.Check(args, object)...)
	}
	if k.Rules.CheckNextVersion != nil {
		for _, refusal := range k.Rules.CheckNextVersion(args) {
			refusal.Warning = args[APIVersion] != k.APIVersions()[1] // Only a manifest says which version it is for.
			findings = append(findings, refusal)
		}
	}
	return findings
}

// ArgumentPath turns a path in the object into the path in the arguments that made it,
// such as spec.sources[0].eventType into source[0].event_type.
func (k *Kind) ArgumentPath(args Arguments, path tree.Path) tree.Path {
	return argumentPath(k.Fields, args, path)
}

func argumentPath(fields []Field, args any, path tree.Path) tree.Path {
	field := fieldOn(fields, path)
	if field == nil {
		return path
	}
	renamed := tree.PathOf(field.Name)
	value, rest := tree.Get(args, field.Name), path[min(len(field.Keys()), len(path)):]
	switch {
	case len(rest) == 0:
		return renamed
	case field.Type == Dynamic:
		return append(renamed, countingNulls(value, rest)...)
	case field.EntryKey != "":
		return renamed.Key(entryNames(tree.At[Arguments](value))[rest[0].Index])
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
			return renamed
		}
		renamed, value, rest = renamed.Index(index), blocks[index], rest[1:]
	}
	return append(renamed, argumentPath(field.Fields, value, rest)...)
}

// fieldOn returns the field that holds the most of path or, failing that, the first one under it.
func fieldOn(fields []Field, path tree.Path) *Field {
	var holder, below *Field
	for i := range fields {
		field := &fields[i]
		keys := field.Keys()
		shared := min(len(keys), len(path))
		if shared == 0 || !slices.EqualFunc(keys[:shared], path[:shared], func(key string, step tree.Step) bool { return key == step.Key }) {
			continue
		}
		if len(keys) <= len(path) && (holder == nil || len(keys) > len(holder.Keys())) {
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
