package project

import (
	"maps"
	"slices"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/project/properties"
)

// definedProperties are the properties that the application has in its profile.
type definedProperties struct {
	// values are by name, with no profile and no quotes.
	values map[string]string
	// variables are those of the environment, as variableOf writes them and with no profile.
	variables []string
	// complete says that nothing that we know of supplies others.
	complete bool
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
	}
	// A property with a profile wins over one without, wherever it stands.
	hasProfile := map[string]bool{}
	for _, entry := range p.activeEntries() {
		profiles, name := properties.SplitProfiles(entry.Key)
		if name = strings.ReplaceAll(name, `"`, ""); profiles != nil || !hasProfile[name] {
			d.values[name], hasProfile[name] = entry.Value, profiles != nil
		}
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

// variableOf returns the form in which names are compared: a."b".c, a.b.c and A__B__C all give A_B_C.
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
