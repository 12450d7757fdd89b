package stored

import (
	"maps"
	"slices"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/grammar"
)

// What the runtime takes and the operator cannot handle. Each admit method reports whether to keep a value.

// The names of this package's findings.
const (
	// OperatorCannotRead cannot be silenced: one such flow stops the operator for the whole cluster.
	OperatorCannotRead   = "operator-cannot-read"
	OperatorChangesValue = "operator-changes-value"
)

const orGitOps = " In the gitops profile it works as written."

// obstacle handles a value that the operator cannot take. Where a run does not depend on the
// object's copy, it is left out. Elsewhere it is kept, and is an error.
func (c *converter) obstacle(in scope, problem, advice string) (keep bool) {
	if in.ignored || c.Prebuilt && !in.stateName {
		return false
	}
	c.findings = append(c.findings, finding.Finding{Name: OperatorCannotRead, Path: slices.Clone(c.path), Summary: problem, Detail: advice})
	return true
}

func (c *converter) warnOfChange(in scope, problem, advice string) {
	if !c.Prebuilt && !in.ignored {
		c.findings = append(c.findings, finding.Finding{
			Warning: true, Name: OperatorChangesValue, Path: slices.Clone(c.path), Summary: problem, Detail: advice,
		})
	}
}

// admitUnstorable is for constants, and for a retry's multiplier and jitter.
func (c *converter) admitUnstorable(value any, in scope) bool {
	if tree.IsUnknown(value) {
		return true
	}
	return !tree.Equal(value, map[string]any{}) && c.obstacle(in, "cannot be stored: no way to write it suits both the CRD and the operator.",
		"Set the values in an inject state, or write them into the expressions."+orGitOps)
}

// admitText finds the text that breaks the operator's encoding of a state, which joins
// two JSON objects by replacing the first "}{".
func (c *converter) admitText(text string, in scope) bool {
	return !in.common || !strings.Contains(text, "}{") ||
		c.obstacle(in, `contains "}{", which the operator cannot encode.`, "Put a space between the braces.")
}

// admitAuth finds oauth2, and the text that breaks the operator's encoding of an auth
// definition, which tidies its JSON by cutting out the first of several strings.
func (c *converter) admitAuth(auth map[string]any, in scope) bool {
	encoded := tree.JSON(auth)
	isCut := func(cut string) bool { return strings.Contains(encoded, cut) }
	switch {
	case auth["scheme"] == "oauth2":
		return c.obstacle(in, "has the scheme oauth2, which the operator cannot encode.",
			"Set the client up in the workflow's application.properties instead."+orGitOps)
	case strings.Contains(tree.At[string](auth, "name"), "{{"):
		return c.obstacle(in, "has doubled braces in its name, which the operator cannot encode.", "Choose another name.")
	case slices.ContainsFunc([]string{`null,`, `"Basic":`, `"Bearer":`, `"Oauth2":`}, isCut):
		return c.obstacle(in, "has a value that the operator corrupts when it encodes it.",
			"Write credentials as ${ $SECRET.name }, and leave out metadata.")
	}
	return true
}

func (c *converter) admitData(s *grammar.Shape, value any, in scope) bool {
	if _, isObject := value.(map[string]any); s.Kind == grammar.AnyData && !isObject {
		return c.obstacle(in, "is "+tree.Describe(value)+", and the operator takes only an object.", "Give each value a key."+orGitOps)
	}
	if s == grammar.SchemaLocation && !isReadableSchema(value) {
		return c.obstacle(in, "is blank or malformed, so the operator cannot decode it.", "Write the path of a JSON file, with forward slashes.")
	}
	return c.admitTree(value, in)
}

func isReadableSchema(value any) bool {
	if text, isText := value.(string); isText {
		_, err := decodeSchema(text)
		return err == nil
	}
	_, isObject := value.(map[string]any)
	return isObject
}

// admitTree looks at the author's own data, in which any key is right.
func (c *converter) admitTree(value any, in scope) bool {
	keep := true
	switch value := value.(type) {
	case string:
		keep = c.admitText(value, in) && (encodable(value) || c.obstacle(in, "contains a control character that the operator cannot encode.",
			"Remove it, or write it as an escape inside an expression."))
	case int64:
		if value != tree.Number(float64(value)) {
			c.warnOfChange(in, "has more digits than the operator keeps.", "Write it as a string.")
		}
	case float64:
		if !round(value).is(value) {
			c.warnOfChange(in, "is rounded to six decimals by the operator.", "Write it as a string.")
		}
	case []any:
		for i, item := range value {
			c.path = append(c.path, tree.Step{Index: i, InList: true})
			keep = c.admitTree(item, in) && keep
			c.path = c.path[:len(c.path)-1]
		}
	case map[string]any:
		for i, key := range slices.Sorted(maps.Keys(value)) {
			c.path = append(c.path, tree.Step{Key: key})
			if value[key] == nil && i < len(value)-1 {
				keep = c.admitNull(key, in) && keep
			}
			keep = c.admitText(key, in) && c.admitTree(value[key], in) && keep
			c.path = c.path[:len(c.path)-1]
		}
	}
	return keep
}

// admitNull finds the nulls in the author's data that the operator's encoding of a switch
// state takes for its own, and cuts out if a comma follows.
func (c *converter) admitNull(key string, in scope) bool {
	return !in.inSwitch || !slices.Contains([]string{"end", "dataConditions", "eventConditions"}, key) ||
		c.obstacle(in, "is null, which the operator cuts out of a switch state.", "Leave it out, or write ${ null }.")
}
