package project

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/project/properties"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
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

func (p *Project) readSecrets() {
	// Of two names for one variable, such as db.password and DB_PASSWORD, the later one counts.
	taken := map[string]Secret{}
	for _, secret := range slices.Backward(p.declaredSecrets()) {
		for _, variable := range secretVariables(secret.Name) {
			switch later, isTaken := taken[variable]; {
			case !isTaken:
				taken[variable] = secret
				secret.Variables = append(secret.Variables, variable)
			case !secret.FromFile && secret.Value != later.Value: // A map has no order that the user chose.
				p.refusals = append(p.refusals, finding.ErrorAt(tree.PathOf(secretsArgument, secret.Name),
					fmt.Sprintf("becomes the variable %s, as does %q, with another value. Leave one of them out.", variable, later.Name)))
			}
		}
		if len(secret.Variables) > 0 {
			secret.Key = validKey(secret.Name)
			p.Secrets = append(p.Secrets, secret)
		}
	}
	slices.SortFunc(p.Secrets, func(a, b Secret) int { return cmp.Compare(a.Name, b.Name) })
}

// declaredSecrets returns those of secret.properties and then those of Config.Secrets. It refuses a bad name.
func (p *Project) declaredSecrets() []Secret {
	var all []Secret
	_, entries, found := p.readEntries(SecretsFile)
	p.HasSecretsFile = found
	for i, entry := range entries {
		// The lines of a pasted key would otherwise become names, which are not kept secret. Its last may end in = or ==.
		switch {
		case !entry.Assigned || entry.Value == "=" || !isSecretName(entry.Key):
			p.refusals = append(p.refusals, p.atLine(SecretsFile, entry.Line, "is not of the form name=value.").WithDetail(
				secretNameRule+` In a value of several lines, end each but the last with \n\`))
		case i > 0 && mayEndBase64(entries[i-1], entry):
			p.refusals = append(p.refusals, p.atLine(SecretsFile, entry.Line, "looks like the end of the Base64 value in the line before it.").WithDetail(
				"Join the two lines. If this one is a name with an empty value, put an empty line before it."))
		default:
			all = append(all, Secret{Name: entry.Key, Value: entry.Value, FromFile: true})
			p.NamesInSecretsFile = append(p.NamesInSecretsFile, entry.Key)
		}
	}
	slices.Sort(p.NamesInSecretsFile)
	for _, name := range slices.Sorted(maps.Keys(p.config.Secrets)) {
		if !isSecretName(name) {
			p.refusals = append(p.refusals, finding.ErrorAt(tree.PathOf(secretsArgument, name), "cannot be the name of an environment variable.").WithDetail(secretNameRule))
			continue
		}
		all = append(all, Secret{Name: name, Value: p.config.Secrets[name]})
	}
	return all
}

// mayEndBase64 reports whether a line such as "dGFpbCE=" completes a key or a token that the line before it ends in.
func mayEndBase64(before, entry properties.Entry) bool {
	const shortestKey = 16                                                   // bytes
	start := before.Value[strings.LastIndexAny(before.Value, " :,;=._-")+1:] // after "Basic ", say
	// A word in one case is more likely a name, unless the line before it is wrapped as by openssl or base64.
	isWrapped := (len(start) == 64 || len(start) == 76) && strings.Trim(start, "0123456789abcdefABCDEF") != ""
	isName := !isWrapped && (entry.Key == strings.ToLower(entry.Key) || entry.Key == strings.ToUpper(entry.Key))
	decoded, err := base64.StdEncoding.Strict().DecodeString(start + entry.Key + "=")
	return entry.Value == "" && entry.Line == before.LastLine+1 && !isName && err == nil && len(decoded) >= shortestKey
}

const secretNameRule = `A name starts with a letter, _ or %, and goes on with letters from a to z, digits and . - _ , / " [ ].`

func isSecretName(name string) bool {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_%"
	return name != "" && strings.ContainsAny(name[:1], letters) && strings.Trim(name, letters+`0123456789.-,/"'[] `) == "" &&
		strings.Trim(properties.Variable(name), "_") != ""
}

// secretVariables returns kn's names for a secret property: one for each of its profiles, with no final _.
func secretVariables(name string) []string {
	variable := func(key string) string { return strings.TrimSuffix(properties.Variable(key), "_") }
	profiles, rest := properties.SplitProfiles(name)
	if profiles == nil {
		return []string{variable(name)}
	}
	var variables []string
	for _, profile := range profiles {
		variables = append(variables, variable("%"+profile+"."+rest))
	}
	return variables
}
