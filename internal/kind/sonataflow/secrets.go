package sonataflow

import (
	"maps"
	"slices"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/lifecycle/companion"
	"github.com/kubecr/terraform-provider-kubecr/internal/project"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// secretOf leaves out what env sets. An empty value in secret.properties only asks for a value from
// elsewhere, so it gives way to envFrom and properties too, and to whatever somebody puts in the Secret.
func secretOf(loaded *project.Project, prior, config kind.Arguments) companion.Spec {
	spec := companion.Spec{
		Slot: companion.Slot{Role: secretsRole, IsSecret: true}, Name: tree.At[string](config, "name") + secretsSuffix,
		Entries: map[string]companion.Entry{}, Variables: map[string]string{},
	}
	variables, hasEnvFrom := variablesOf(config)
	for _, secret := range loaded.Secrets {
		entry := companion.Entry{Text: secret.Value}
		switch {
		case secret.FromFile && secret.Value == "" && (hasEnvFrom || tree.Get(config, propertiesArgument, secret.Name) != nil):
			continue
		case secret.FromFile && secret.Value == "":
			entry.Policy = companion.Placeholder
		case !secret.FromFile && config[versionArgument] != nil && config[versionArgument] == prior[versionArgument]:
			entry.Policy = companion.WhenNew
		}
		for _, variable := range secret.Variables {
			if !slices.Contains(variables, variable) {
				spec.Entries[secret.Key], spec.Variables[variable] = entry, secret.Key
			}
		}
	}
	return spec
}

func checkSecretsAgainstEnv(args kind.Arguments, loaded *project.Project) []finding.Finding {
	var findings []finding.Finding
	variables, _ := variablesOf(args)
	for _, secret := range loaded.Secrets {
		for _, variable := range secret.Variables {
			if !secret.FromFile && slices.Contains(variables, variable) {
				findings = append(findings, finding.ErrorAt(tree.PathOf(secretsArgument, secret.Name),
					"becomes the variable "+variable+", which pod_template.container.env sets too. Leave one of them out"))
			}
		}
	}
	return findings
}

// withSecretNames adds the names of the secrets to project_files. So a plan shows those that come and go,
// and Terraform holds a saved plan to them.
func withSecretNames(computed kind.Arguments, loaded *project.Project, config kind.Arguments) kind.Arguments {
	secrets := config[secretsArgument]
	if tree.IsUnknown(secrets) || tree.IsUnknown(computed[kind.ProjectFiles]) {
		return tree.With(computed, tree.Unknown{}, kind.ProjectFiles)
	}
	if loaded.HasSecretsFile {
		computed = tree.With(computed, strings.Join(loaded.NamesInSecretsFile, nameSeparator), kind.ProjectFiles, project.SecretsFile)
	}
	if secrets != nil {
		// Those that are null too, because an unknown value may turn out so.
		names := slices.Sorted(maps.Keys(tree.At[kind.Arguments](secrets)))
		computed = tree.With(computed, strings.Join(names, nameSeparator), kind.ProjectFiles, secretsArgument)
	}
	return computed
}

const nameSeparator = ", "

func secretsWithoutFile(loaded *project.Project, config kind.Arguments) []string {
	if loaded.HasSecretsFile {
		return nil
	}
	variables, _ := variablesOf(config)
	names := append([]string{}, variables...)
	for _, secret := range loaded.Secrets {
		names = append(append(names, secret.Name), secret.Variables...)
	}
	return names
}

// filedSecrets returns the names in the prior state's secret.properties. A workflow that
// had no folder yet, as after an import, has the variables that kn made of them.
func filedSecrets(prior kind.Arguments) []string {
	if prior[kind.ProjectDir] != nil {
		return strings.Split(tree.At[string](prior, kind.ProjectFiles, project.SecretsFile), nameSeparator)
	}
	var variables []string
	for _, entry := range tree.At[[]any](containerOf(prior), "env") {
		if takesFromOwnSecret(entry, tree.At[string](prior, "name")) {
			variables = append(variables, tree.At[string](entry, "name"))
		}
	}
	return variables
}

// lostSecrets finds the secrets that would go because their file is missing, as in a checkout that git keeps it out of.
func lostSecrets(prior kind.Arguments, supplied []string) []finding.Finding {
	lost := slices.DeleteFunc(filedSecrets(prior), func(name string) bool { return name == "" || slices.Contains(supplied, name) })
	if len(lost) == 0 {
		return nil
	}
	return []finding.Finding{finding.ErrorAt(tree.PathOf(kind.ProjectDir), "has lost its "+project.SecretsFile+", with the secrets "+strings.Join(lost, nameSeparator)).
		WithDetail("Put the file back. To go on without those secrets, write an empty one.")}
}
