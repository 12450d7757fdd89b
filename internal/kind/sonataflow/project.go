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

const (
	propertiesArgument = "properties"
	secretsArgument    = "secrets_wo"
	versionArgument    = "secrets_wo_version"
	includesAttribute  = "project_includes"
)

var projectRules = &kind.ProjectRules{
	Fields: []kind.Field{
		{
			Name: kind.ProjectDir,
			Doc: "The folder of a workflow project: one `*.sw.yaml` or `.json`, `application.properties`, `secret.properties`, " +
				"`specs/`, `schemas/`, `subflows/` and any other file that these refer to.",
		},
		{Name: propertiesArgument, Type: kind.StringMap, Doc: "Properties that are added to `application.properties`, or replace those in it."},
		{
			Name: secretsArgument, Type: kind.StringMap, WriteOnly: true,
			Doc: "Secret properties that are added to `secret.properties`, or replace those in it. They go to the Secret `NAME-secrets`, " +
				"and are in no state or plan.",
		},
		{
			Name: versionArgument, Type: kind.Int,
			Doc: "If set, a value in `secrets_wo` is written again only when this number changes. If unset, whenever the Secret has another.",
		},
		{Name: kind.ProjectFiles, Type: kind.StringMap, Role: kind.Computed, Doc: "A digest of each file of the project, by path, so that a plan names those that change. For `secret.properties` and `secrets_wo` it has the names of the secrets."},
		{Name: kind.ProjectObjects, Type: kind.StringMap, Role: kind.Computed, Doc: "The UID of each ConfigMap and Secret that belongs to the resource, by kind and name."},
		{Name: includesAttribute, Role: kind.Computed, Doc: "What `flow`, where it is set, takes from files of the project, such as its `functions`, as JSON."},
		{
			Name: kind.SecretsRevision, Role: kind.Computed,
			Doc: "A random word that changes whenever the Secret is written. Every update plans it as unknown, since a secret may change until the apply.",
		},
	},
	Rendered:    []string{kind.ProjectDir, propertiesArgument},
	Load:        loadProject,
	Usage:       usage,
	FilesEdited: filesEdited,
	Losses:      lostSecrets,
}

func loadProject(prior, config kind.Arguments) (kind.Project, []finding.Finding) {
	dir, flow := config[kind.ProjectDir], config["flow"]
	switch {
	case dir == nil && flow == nil:
		return kind.Project{}, []finding.Finding{finding.ErrorAt(tree.PathOf("flow"), "or project_dir is required")}
	case dir == "":
		return kind.Project{}, []finding.Finding{finding.ErrorAt(tree.PathOf(kind.ProjectDir), `is empty. For this module's own folder, write path.module`)}
	case dir == nil && config[propertiesArgument] == nil && config[secretsArgument] == nil:
		return kind.Project{}, nil
	case tree.IsUnknown(dir):
		return unknownProject(config), nil
	}
	loaded, refusals := project.Load(projectConfig(config))
	switch {
	case loaded == nil && dir == nil:
		return kind.Project{}, nil // The flow cannot be read, which its own checks report.
	case loaded == nil:
		return kind.Project{Computed: kind.Arguments{"flow": tree.Unknown{}}}, refusals
	}
	refusals = append(refusals, checkSecretsAgainstEnv(config, loaded)...)

	result := kind.Project{
		Companions: companionsOf(loaded, prior, config),
		Unknown:    loaded.FilesUnknown || !tree.IsKnown([]any{config["name"], config[propertiesArgument], config[secretsArgument], config[versionArgument], containerOf(config)}),
		Check:      loaded.Check,
	}
	result.MayHaveSecret = tree.IsUnknown(config[secretsArgument]) || result.Unknown && len(loaded.Secrets) > 0 ||
		slices.ContainsFunc(result.Companions, func(spec companion.Spec) bool { return spec.IsSecret })
	if dir != nil {
		result.Computed = computedFrom(loaded, prior, config)
		result.SecretsWithoutFile = secretsWithoutFile(loaded, config)
		result.SecretsUnknown = tree.IsUnknown(config[secretsArgument]) || !tree.IsKnown(tree.KnownAt(containerOf(config), "env"))
		result.Check = func() []finding.Finding {
			return append(checkDocument(config, loaded.Workflow, ""), loaded.Check()...)
		}
		result.Needs = func() []kind.Need { return timerNeeds(config, loaded.HasTimer()) }
	}
	result.Computed = withSecretNames(result.Computed, loaded, config)
	return result, refusals
}

// unknownProject stands for a folder that cannot be read yet.
func unknownProject(config kind.Arguments) kind.Project {
	computed := kind.Arguments{kind.ProjectFiles: tree.Unknown{}}
	if config["flow"] == nil {
		computed["flow"] = tree.Unknown{}
	} else {
		computed[includesAttribute] = tree.Unknown{}
	}
	return kind.Project{Computed: computed, Unknown: true, MayHaveSecret: true, Check: func() []finding.Finding {
		return checkFlow(tree.With(config, computed[includesAttribute], includesAttribute))
	}}
}

func projectConfig(args kind.Arguments) project.Config {
	properties, moreProperties := knownTexts(args[propertiesArgument])
	secrets, moreSecrets := knownTexts(args[secretsArgument])
	variables, moreVariables := variablesOf(args)
	return project.Config{
		Dir: tree.At[string](args, kind.ProjectDir), Flow: args["flow"], Name: tree.At[string](args, "name"),
		Profile: project.Profile(profileInEffect(args)), Properties: properties, Secrets: secrets, Env: variables,
		MoreProperties: moreProperties || moreSecrets || moreVariables,
		MoreFiles:      tree.HasContent(args["resources"]), HasPersistence: tree.HasContent(args["persistence"]), HasSink: tree.HasContent(args["sink"]),
	}
}

// knownTexts returns a map argument with "" for each value that is not known yet, and whether its keys are unknown too.
func knownTexts(argument any) (texts map[string]string, unknown bool) {
	texts = map[string]string{}
	for key, value := range tree.At[kind.Arguments](argument) {
		if value != nil {
			texts[key] = tree.At[string](value)
		}
	}
	return texts, tree.IsUnknown(argument)
}

func containerOf(args kind.Arguments) any {
	return tree.KnownAt(args, "pod_template", "container")
}

// variablesOf returns the names in the container's env, and whether it may have others, as from envFrom.
func variablesOf(args kind.Arguments) (names []string, more bool) {
	env := tree.KnownAt(containerOf(args), "env")
	more = tree.IsUnknown(env) || tree.HasContent(tree.KnownAt(containerOf(args), "envFrom"))
	for _, entry := range tree.At[[]any](env) {
		if name, ok := tree.KnownAt(entry, "name").(string); ok {
			names = append(names, name)
		} else if entry != nil {
			more = true
		}
	}
	return names, more
}

// computedFrom returns the attributes that show a project in a plan. They hold digests of the files
// alone, because properties may be sensitive.
func computedFrom(loaded *project.Project, prior, config kind.Arguments) kind.Arguments {
	files, computed := kind.Arguments{}, kind.Arguments{}
	for _, configMap := range loaded.ConfigMaps {
		for _, file := range configMap.Files {
			files[file.Path] = companion.Digest(file.Text)
		}
	}
	if loaded.PropertiesFile != "" {
		files[propertiesKey] = companion.Digest(loaded.PropertiesFile)
	}
	if flow := config["flow"]; flow == nil {
		// Terraform shows only what has changed in JSON, but every line of other text.
		text := loaded.Workflow.JSON()
		computed["flow"], files[loaded.WorkflowFile] = text, companion.Digest(text)
		if was := tree.Get(prior, kind.ProjectFiles, loaded.WorkflowFile); was != nil && sameFlow(prior, computed, false) {
			files[loaded.WorkflowFile] = was
		}
	} else if !tree.IsKnown(flow) {
		computed[includesAttribute] = tree.Unknown{}
	} else if inlined := loaded.Workflow.Inlined(); len(inlined) > 0 {
		computed[includesAttribute] = tree.JSON(inlined)
	} else if tree.Equal(flow, prior["flow"]) {
		// Under ignore_changes Terraform passes the prior flow as if it were configured, and its file must not leave the plan.
		for path, digest := range tree.At[kind.Arguments](prior, kind.ProjectFiles) {
			if files[path] == nil && isMainWorkflow(path) {
				files[path] = digest
			}
		}
	}
	if computed[kind.ProjectFiles] = files; loaded.FilesUnknown {
		computed[kind.ProjectFiles] = tree.Unknown{}
	}
	return computed
}

func isMainWorkflow(path string) bool {
	return project.IsWorkflowFile(path) && !strings.Contains(path, "/")
}

// flowOf returns the workflow in args, with what it takes from the project's files.
func flowOf(args kind.Arguments) *loadedFlow {
	loaded := loadFlow(args["flow"])
	if loaded.document == nil || args[includesAttribute] == nil {
		return loaded
	}
	document := loaded.document
	inlined, _ := tree.ParseJSON(tree.At[string](args, includesAttribute))
	for _, key := range slices.Sorted(maps.Keys(document.Includes())) {
		if tree.IsUnknown(args[includesAttribute]) {
			return &loadedFlow{}
		}
		if value := tree.Get(inlined, key); value != nil {
			document = document.With(key, value)
		}
	}
	return &loadedFlow{document: document}
}

// filesEdited reports whether a plan changes a file that an image would have to be built from.
func filesEdited(prior, planned kind.Arguments) bool {
	before, after := tree.At[kind.Arguments](prior, kind.ProjectFiles), tree.At[kind.Arguments](planned, kind.ProjectFiles)
	return before != nil && after != nil && slices.ContainsFunc(tree.Differences(before, after), func(path tree.Path) bool {
		name := path[0].Key
		isRenamed := isMainWorkflow(name) && (before[name] == nil || after[name] == nil) // Its content is compared as flow.
		isSetting := slices.Contains([]string{propertiesKey, project.SecretsFile, secretsArgument}, name)
		return !isSetting && !isRenamed && !companion.IsRemark(before[name])
	})
}
