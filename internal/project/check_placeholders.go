package project

import (
	"fmt"
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/lazyregexp"
	"github.com/kubecr/terraform-provider-kubecr/internal/project/properties"
)

const placeholderAdvice = "Quarkus cannot read such a property. Set the name in secrets_wo or properties, or give it a default, as in ${name:value}."

var (
	// placeholder matches ${name} with no default value, and the escape that may stand before it.
	placeholder = lazyregexp.New(`([\\$]?)\$\{([\w.-]+)\}`)
	// nestedPlaceholder matches ${a:${b}}, where b is needed only if a is undefined.
	nestedPlaceholder = lazyregexp.New(`\$\{[^}]*\$\{`)
)

// checkPlaceholders warns, once, of the properties whose values Quarkus cannot expand.
func (p *Project) checkPlaceholders(defined *definedProperties) []finding.Finding {
	if !defined.complete {
		return nil
	}
	entries := p.activeEntries()
	// Of several values for one property any may win, so one that expands is enough.
	expands := map[string]bool{}
	for _, entry := range entries {
		_, name := properties.SplitProfiles(entry.Key)
		expands[name] = expands[name] || defined.undefinedIn(entry.Value) == nil || slices.Contains(defined.variables, variableOf(name))
	}
	entries = slices.DeleteFunc(entries, func(entry properties.Entry) bool {
		_, name := properties.SplitProfiles(entry.Key)
		return expands[name]
	})
	if len(entries) == 0 {
		return nil
	}
	// A value in the argument properties may be sensitive, so no part of it is quoted.
	if entries[0].Line == 0 {
		return []finding.Finding{p.propertyWarning(entries[0], placeholderUndefined, "uses a ${name} that nothing defines.").WithDetail(placeholderAdvice)}
	}
	var missing []string
	for _, entry := range entries {
		if entry.Line > 0 {
			missing = append(missing, defined.undefinedIn(entry.Value)...)
		}
	}
	first := missing[0]
	text := fmt.Sprintf("uses ${%s}, which nothing defines.", first)
	if others := slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(missing))), func(name string) bool { return name == first }); len(others) > 0 {
		text += fmt.Sprintf(" Also undefined: %s.", quoteAll(others))
	}
	return []finding.Finding{p.propertyWarning(entries[0], placeholderUndefined, text).WithDetail(placeholderAdvice)}
}

// undefinedIn returns the names of the placeholders in a value that nothing defines.
func (d *definedProperties) undefinedIn(value string) []string {
	if nestedPlaceholder().MatchString(value) {
		return nil
	}
	var names []string
	for _, match := range placeholder().FindAllStringSubmatch(value, -1) {
		if escape, name := match[1], match[2]; escape == "" && !d.has(name) && !isSetByOthers(name) {
			names = append(names, name)
		}
	}
	return names
}
