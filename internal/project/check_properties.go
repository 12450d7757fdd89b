package project

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/project/properties"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/jq"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
)

// definedProperties are the properties that the application has in its profile.
type definedProperties struct {
	// values are by name, with no profile and no quotes.
	values    map[string]string
	variables []string
	// complete says that nothing that we know of supplies others.
	complete bool
	// clients are the REST clients whose base URL has been checked.
	clients map[string]bool
}

// quarkusProfiles returns the Quarkus profiles that may be active.
func (p *Project) quarkusProfiles() []string {
	switch p.config.Profile {
	case "":
		return []string{"dev", "prod"}
	case Dev:
		return []string{"dev"}
	}
	return []string{"prod"}
}

// activeEntries returns the properties of the file and the overrides that apply in the profile.
// An override has no line.
func (p *Project) activeEntries() []properties.Entry {
	entries := slices.Clone(p.entries)
	for _, key := range slices.Sorted(maps.Keys(p.config.Properties)) {
		entries = append(entries, properties.Entry{Key: key, Value: p.config.Properties[key]})
	}
	return slices.DeleteFunc(entries, func(entry properties.Entry) bool {
		profiles, _ := properties.SplitProfiles(entry.Key)
		return profiles != nil && !slices.ContainsFunc(p.quarkusProfiles(), func(active string) bool { return slices.Contains(profiles, active) })
	})
}

func (p *Project) definedProperties() *definedProperties {
	// With neither a folder nor properties, NAME-props is the user's own.
	known := p.folder != nil || p.HasProperties
	d := &definedProperties{
		values:   map[string]string{},
		complete: known && !p.config.MoreProperties && !p.mayBeImage() && len(p.refusals) == 0,
		clients:  map[string]bool{},
	}
	for _, entry := range p.activeEntries() {
		_, name := properties.SplitProfiles(entry.Key)
		d.values[strings.ReplaceAll(name, `"`, "")] = entry.Value
	}
	variables := slices.Clone(p.config.Env)
	for _, secret := range p.Secrets {
		variables = append(variables, secret.Variables...)
	}
	for _, variable := range variables {
		variable = variableOf(variable)
		for _, profile := range p.quarkusProfiles() {
			variable = strings.TrimPrefix(variable, properties.Variable("%"+profile+"."))
		}
		d.variables = append(d.variables, variable)
	}
	// These make Quarkus read other profiles or other files.
	for _, name := range []string{"quarkus.profile", "quarkus.config.locations", "quarkus.config.profile.parent", "quarkus.kubernetes-config.enabled"} {
		d.complete = d.complete && !d.has(name)
	}
	return d
}

// variableOf is the same for a property's name with and without quotes, and for its variable.
func variableOf(name string) string {
	return strings.TrimSuffix(strings.ReplaceAll(properties.Variable(name), "__", "_"), "_")
}

func (d *definedProperties) has(name string) bool {
	_, found := d.values[name]
	return found || slices.Contains(d.variables, variableOf(name))
}

// hasAny reports whether a property's variable has a prefix and a suffix.
func (d *definedProperties) hasAny(prefix, suffix string) bool {
	matches := func(name string) bool {
		return strings.HasPrefix(variableOf(name), prefix) && strings.HasSuffix(variableOf(name), suffix)
	}
	return slices.ContainsFunc(d.variables, matches) || slices.ContainsFunc(slices.Collect(maps.Keys(d.values)), matches)
}

// isSetByOthers reports whether Java, Quarkus, the operator or Kubernetes may set a property.
func isSetByOthers(name string) bool {
	variable := variableOf(name)
	first, _, _ := strings.Cut(variable, "_")
	return slices.Contains([]string{"QUARKUS", "KOGITO", "MP", "JAVA", "OS", "K", "KUBERNETES"}, first) ||
		slices.Contains([]string{"HOSTNAME", "HOME", "PATH", "USER_DIR", "USER_HOME"}, variable) ||
		strings.HasSuffix(variable, "_SERVICE_HOST") || strings.HasSuffix(variable, "_SERVICE_PORT")
}

func checkSecrets(f *flow, defined *definedProperties) []finding.Finding {
	if !defined.complete || f.model.Language.Value != model.JQ {
		return nil
	}
	var findings []finding.Finding
	reported := map[string]bool{}
	for _, text := range f.model.Expressions() {
		if !strings.Contains(text.Value, "$SECRET") {
			continue
		}
		expression, err := jq.Parse(model.Unwrap(text.Value))
		if err != nil {
			continue
		}
		for _, variable := range expression.Variables {
			name := strings.Join(variable.Keys, ".")
			if variable.Name != "$SECRET" || name == "" || reported[name] || defined.has(name) || isSetByOthers(name) {
				continue
			}
			if defined.hasAny(variableOf(name)+"_", "") && !strings.HasSuffix(model.Unwrap(text.Value), name) {
				continue // the rest of the name may be computed
			}
			reported[name] = true
			names := append(slices.Collect(maps.Keys(defined.values)), defined.variables...)
			findings = append(findings, warningAt(text.Path, secretUndefined, "reads $SECRET.%s, which nothing defines.%s", name, suggest(name, names)).
				WithDetail(fmt.Sprintf("It is neither a string nor null then. Set %q in secrets_wo, properties or one of the two .properties files, or %s in env.", name, properties.Variable(name))))
		}
	}
	return findings
}
