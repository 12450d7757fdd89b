package project

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/lazyregexp"
	"github.com/kubecr/terraform-provider-kubecr/internal/project/properties"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/jq"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
)

// checkSecrets warns once of each $SECRET.name that no property defines.
func checkSecrets(f *flow, defined *definedProperties) []finding.Finding {
	if !defined.complete || f.model.Language.Value != model.JQ {
		return nil
	}
	var findings []finding.Finding
	reported := map[string]bool{}
	for _, text := range f.model.Expressions() {
		if !strings.Contains(text.Value, jq.Secrets) {
			continue
		}
		expression, err := jq.Parse(model.Unwrap(text.Value))
		if err != nil {
			continue
		}
		for _, variable := range expression.Variables {
			name := strings.Join(variable.Keys, ".")
			if variable.Name != jq.Secrets || name == "" || reported[name] || defined.has(name) || isSetByOthers(name) {
				continue
			}
			if defined.hasAny(variableOf(name)+"_", "") && !strings.HasSuffix(model.Unwrap(text.Value), name) {
				continue // the rest of the name may be computed
			}
			reported[name] = true
			names := append(slices.Collect(maps.Keys(defined.values)), defined.variables...)
			findings = append(findings, warningAt(text.Path, secretUndefined, "reads $SECRET.%s, which nothing defines.%s", name, tree.Suggest(name, names)).
				WithDetail(fmt.Sprintf("It is neither a string nor null then. Set %q in secrets_wo, properties or one of the two .properties files, or %s in env.", name, properties.Variable(name))))
		}
	}
	return findings
}

// checkAuth refuses credentials that the folder puts into the workflow. No configuration can mark those as sensitive.
func (p *Project) checkAuth(f *flow) []finding.Finding {
	if f != p.main || f.path == "" && f.document.Inlined()["auth"] == nil {
		return nil
	}
	var findings []finding.Finding
	for text := range f.model.Auth.Strings() {
		key := text.Path[len(text.Path)-1].Key
		if slices.Contains([]string{"password", "token", "clientSecret"}, key) && text.Value != "" && !isReference(text.Value) {
			findings = append(findings, errorAt(text.Path, authInTheClear, "is written out, so plans and the state would show it.").
				WithDetail("Write ${ $SECRET.name } in its place, and set that name in secrets_wo or secret.properties. If the value is no secret, list the finding in checks.ignore."))
		}
	}
	return findings
}

// barePath matches an expression such as .token or $CONST.token. A password may well begin with a dollar sign.
var barePath = lazyregexp.New(`^(\$[A-Z]*)?\.[A-Za-z_]`)

// isReference reports whether a credential is read from elsewhere.
func isReference(text string) bool {
	return model.IsWrapped(text) || strings.Contains(text, jq.Secrets) || barePath().MatchString(text)
}
