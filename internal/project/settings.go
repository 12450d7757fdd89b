package project

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/project/properties"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

const (
	propertiesFile = "application.properties"
	secretsFile    = "secret.properties"
)

// Secret is a property from secret.properties or from Config.Secrets.
type Secret struct {
	Name, Value string
	// Key is its key in the Secret: Name, as with kn, unless Kubernetes forbids that.
	Key string
	// Variables are the environment variables that give it to the runtime. %dev,prod.token has two.
	Variables []string
	// FromFile says that Value is that of secret.properties, where an empty one is a placeholder.
	FromFile bool
}

// readEntries reads a properties file, if the project has it.
func (p *Project) readEntries(name string) (text string, entries []properties.Entry, found bool) {
	if p.folder == nil {
		return "", nil, false
	}
	spelled, err := p.folder.find(name)
	if spelled == "" {
		return "", nil, false
	}
	if spelled != name {
		err = fmt.Errorf("must be called %s, in small letters", name)
	}
	// Unlike other files these are not remembered, so that no secret stays in memory.
	if err == nil {
		text, err = p.folder.read(name)
	}
	if err == nil {
		text, err = decode(text)
	}
	if err == nil && len(text) > maxConfigMapBytes {
		err = errors.New("is larger than the 1 MiB that Kubernetes takes")
	}
	if err == nil {
		entries, err = properties.Parse(text)
	}
	if err != nil {
		p.refuse(spelled, err)
		return "", nil, false
	}
	return text, entries, true
}

func (p *Project) readProperties() {
	text, entries, found := p.readEntries(propertiesFile)
	p.Properties, p.entries = properties.Override(text, entries, p.config.Properties)
	p.PropertiesFile, p.HasProperties = text, found || len(p.config.Properties) > 0
	if len(p.Properties) > maxConfigMapBytes {
		p.refusals = append(p.refusals, finding.ErrorAt(tree.PathOf(propertiesArgument), "make application.properties larger than the 1 MiB that a ConfigMap holds."))
	}
	if _, found := p.config.Properties[""]; found {
		p.refusals = append(p.refusals, finding.ErrorAt(tree.PathOf(propertiesArgument), "has an empty name."))
	}
}

func (p *Project) readSecrets() {
	// Of two names for one variable, such as db.password and DB_PASSWORD, the later one counts.
	var all []Secret
	_, entries, _ := p.readEntries(secretsFile)
	for _, entry := range entries {
		// The lines of a pasted key would otherwise become names, which are not kept secret.
		if !entry.Assigned || !isSecretName(entry.Key) {
			p.refusals = append(p.refusals, p.atLine(secretsFile, entry.Line, "is not of the form name=value.").WithDetail(
				secretNameRule+` In a value of several lines, end each but the last with \n\`))
			continue
		}
		all = append(all, Secret{Name: entry.Key, Value: entry.Value, FromFile: true})
	}
	for _, name := range slices.Sorted(maps.Keys(p.config.Secrets)) {
		if !isSecretName(name) {
			p.refusals = append(p.refusals, finding.ErrorAt(tree.PathOf(secretsArgument, name), "cannot be the name of an environment variable.").WithDetail(secretNameRule))
			continue
		}
		all = append(all, Secret{Name: name, Value: p.config.Secrets[name]})
	}
	taken := map[string]bool{}
	for _, secret := range slices.Backward(all) {
		for _, variable := range secretVariables(secret.Name) {
			if !taken[variable] {
				taken[variable], secret.Variables = true, append(secret.Variables, variable)
			}
		}
		if secret.Key = validKey(secret.Name); len(secret.Variables) > 0 {
			p.Secrets = append(p.Secrets, secret)
		}
	}
	slices.SortFunc(p.Secrets, func(a, b Secret) int { return cmp.Compare(a.Name, b.Name) })
}

const secretNameRule = `A name starts with a letter, _ or %, and goes on with letters from a to z, digits and . - _ , / " [ ].`

func isSecretName(name string) bool {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_%"
	return name != "" && strings.ContainsAny(name[:1], letters) && strings.Trim(name, letters+`0123456789.-,/"'[] `) == "" &&
		strings.Trim(properties.Variable(name), "_") != ""
}

// secretVariables returns kn's names for a secret property: one for each of its profiles, with no final _.
func secretVariables(name string) []string {
	profiles, rest := properties.SplitProfiles(name)
	names := []string{name}
	if profiles != nil {
		names = nil
		for _, profile := range profiles {
			names = append(names, "%"+profile+"."+rest)
		}
	}
	for i, name := range names {
		names[i] = strings.TrimSuffix(properties.Variable(name), "_")
	}
	return names
}
