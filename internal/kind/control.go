package kind

import (
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// Overwritten names the warning of a configured field that is in Rules.Overruled.
const Overwritten = "overwritten"

// ChecksField is the block with which a user tunes the checks.
var ChecksField = Field{
	Name: "checks", Type: Block, Doc: "Tunes the provider's own checks. The guide to workflow checks lists their names.",
	Fields: []Field{
		{Name: "ignore", Type: StringList, Doc: "The findings to silence, errors too, by the name that each shows in brackets."},
		{Name: "strict", Type: Bool, Doc: "Whether the warnings that remain are errors."},
	},
}

// Silence returns the findings that the checks block does not ignore, each with its name in its summary.
// While the block's list is unknown, so are the findings that it could hold.
func (k *Kind) Silence(args Arguments, findings []finding.Finding) []finding.Finding {
	block, ignore := args[ChecksField.Name], tree.Get(args, ChecksField.Name, "ignore")
	isKnown := !tree.IsUnknown(block) && tree.IsKnown(ignore)
	var kept []finding.Finding
	for _, f := range findings {
		if (!isKnown || slices.Contains(tree.At[[]any](ignore), any(f.Name))) && slices.Contains(k.FindingNames, f.Name) {
			continue
		}
		if f.Name != "" {
			f.Summary += " [" + f.Name + "]"
		}
		kept = append(kept, f)
	}
	return kept
}

// Tune is Silence that also turns warnings into errors where the checks block is strict.
func (k *Kind) Tune(args Arguments, findings []finding.Finding) []finding.Finding {
	findings = k.Silence(args, findings)
	for i := range findings {
		findings[i].Warning = findings[i].Warning && tree.Get(args, ChecksField.Name, "strict") != true
	}
	return findings
}

func (k *Kind) checkIgnored(args Arguments) []finding.Finding {
	var findings []finding.Finding
	for i, item := range tree.At[[]any](args, ChecksField.Name, "ignore") {
		name, isKnown := item.(string)
		if !isKnown || slices.Contains(k.FindingNames, name) {
			continue
		}
		problem := tree.Quote(name) + " is not a finding that can be ignored in a " + k.Name + "." + tree.Suggest(name, k.FindingNames)
		findings = append(findings, finding.ErrorAt(tree.PathOf(ChecksField.Name, "ignore").Index(i), problem))
	}
	return findings
}

// Guard returns the errors in an object that nothing may let through, because it would harm the operator.
func (k *Kind) Guard(args Arguments, object Object) []finding.Finding {
	findings := k.Schema().Undecodable(object, func(path tree.Path) tree.Path { return k.ArgumentPath(args, path) })
	if k.Rules.Guard != nil {
		findings = append(findings, k.Silence(nil, k.Rules.Guard(args, object))...)
	}
	return findings
}
