// Package sonataflow describes a SonataFlow: a workflow that the SonataFlow operator builds and runs.
package sonataflow

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubecr/terraform-provider-kubecr/internal/crd"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/platform"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow/rollout"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/stored"
)

// Kind describes the SonataFlow resource.
var Kind = &kind.Kind{
	Name:         "SonataFlow",
	Resource:     schema.GroupVersionResource{Group: "sonataflow.org", Version: "v1alpha08", Resource: "sonataflows"},
	TypeName:     "sonataflow",
	ListTypeName: "sonataflows",
	Doc:          "a SonataFlow workflow",
	Operator:     "the SonataFlow operator (OpenShift Serverless Logic)",
	Fields:       fields,
	MainKey:      "flow",
	Outputs: []kind.Output{
		waiting.Output("Whether the operator reports the current version as running."),
		endpointOutput,
	},
	Waiting: waiting,
	Document: &kind.DocumentRules{
		Language:    crd.Language{Same: stored.Same, Holds: stored.Holds},
		SameMeaning: sameFlow,
		ToText:      flowToText,
		Compact:     compactFlow,
	},
	Project:      projectRules,
	FindingNames: findingNames,
	Host:         &kind.Host{Kind: platform.Kind, Needs: platformNeeds, Outdates: rollout.OutdatedByPlatform},
	Rules: kind.Rules{
		Complete:       addFlow,
		Check:          checkAll,
		Guard:          guardOperator,
		Drift:          flowDrift,
		Simplify:       simplify,
		ChangeWarnings: changeWarnings,
	},
}

var fields = []kind.Field{
	kind.NameField, kind.NamespaceField, kind.LabelsField, kind.AnnotationsField,
	{
		Name: "profile", At: kind.At("metadata", "annotations", profileAnnotation),
		Doc: "How the operator runs the workflow: `dev` reloads it in place, `preview` builds an image in the cluster, " +
			"and `gitops` runs an image that you built. It is the `sonataflow.org/profile` annotation, without which the operator chooses: `preview` as a rule.",
	},
	{
		Name: "flow", Type: kind.Document, At: kind.At("spec", "flow"), Role: kind.Defaulted,
		Managed: "Required without `project_dir`. With it, this stands in for the folder's workflow, and if unset it holds that workflow as JSON.",
		Doc:     "The workflow, in Serverless Workflow 0.8: a YAML or JSON string, such as a whole `.sw.yaml` file, or an object.",
	},
	{
		Name: "pod_template", Type: kind.Dynamic, At: kind.At("spec", "podTemplate"),
		Doc: "The workflow's pods, as an object written as in Kubernetes: a pod spec plus `container`, `replicas` and `deploymentModel`.",
	},
	{
		Name: "persistence", Type: kind.Block, At: kind.At("spec", "persistence"),
		Doc: "Where running instances are stored. Without this block the platform's setting applies; an empty block turns persistence off.",
		Fields: []kind.Field{
			{Name: "migrate_db_on_start_up", Type: kind.Bool, At: kind.At("migrateDBOnStartUp"), Doc: "Whether the workflow migrates its database as it starts. The newest operators take `db_migration_strategy` instead."},
			{Name: "db_migration_strategy", Doc: "What migrates the database: `service`, `job` or `none`. Older operators take `migrate_db_on_start_up` instead."},
			{Name: "postgresql", Type: kind.Block, Doc: "A PostgreSQL database. Needs `secret_ref`, and either `service_ref` or `jdbc_url`.", Fields: []kind.Field{
				{Name: "jdbc_url", Doc: "The database's JDBC URL."},
				{Name: "secret_ref", Type: kind.Block, Doc: "The Secret with the database's credentials.", Fields: []kind.Field{
					{Name: "name", Doc: "The Secret's name.", Managed: "Required."},
					{Name: "user_key", Doc: "The key of the user name, `POSTGRESQL_USER` if unset."},
					{Name: "password_key", Doc: "The key of the password, `POSTGRESQL_PASSWORD` if unset."},
				}},
				{Name: "service_ref", Type: kind.Block, Doc: "The Service in front of the database.", Fields: []kind.Field{
					{Name: "name", Doc: "The Service's name.", Managed: "Required."},
					{Name: "namespace", Doc: "The Service's namespace, the workflow's if unset."},
					{Name: "port", Type: kind.Int, Doc: "The Service's port, 5432 if unset."},
					{Name: "database_name", Doc: "The database to use, `sonataflow` if unset."},
					{Name: "database_schema", Doc: "The schema to use within the database."},
				}},
			}},
		},
	},
	{
		Name: "resources", Type: kind.Block, At: kind.At("spec", "resources"),
		Doc: "Files that the workflow refers to, such as OpenAPI specifications and schemas.",
		Fields: []kind.Field{
			{Name: "config_map", Type: kind.Blocks, At: kind.At("configMaps"), Doc: "A ConfigMap whose keys become files.", Fields: []kind.Field{
				{Name: "name", At: kind.At("configMap", "name"), Role: kind.Required, Doc: "The ConfigMap's name, in the workflow's namespace."},
				{Name: "workflow_path", Doc: "The folder that the files appear in, relative to the workflow."},
			}},
		},
	},
	{
		Name: "sink", Type: kind.Block, At: kind.At("spec", "sink"), Fields: destinationFields,
		Doc: "Where the events that the workflow produces go.",
	},
	{
		Name: "source", Type: kind.Blocks, At: kind.At("spec", "sources"),
		Doc: "The broker that one type of consumed event comes from.",
		Fields: slices.Concat([]kind.Field{
			{Name: "event_type", Role: kind.Required, Doc: "The CloudEvent type, as in the workflow's `events`."},
		}, destinationFields),
	},
}

var destinationFields = []kind.Field{
	{Name: "uri", Doc: "An absolute URL, or one relative to `ref`."},
	{Name: "ca_certs", At: kind.At("CACerts"), Doc: "PEM certificates to trust for the destination."},
	{Name: "audience", Doc: "The destination's OIDC audience."},
	{Name: "ref", Type: kind.Block, Doc: "An addressable object, such as a Knative Broker.", Fields: []kind.Field{
		{Name: "api_version", Doc: "The object's API version."},
		{Name: "group", Doc: "The object's API group, in place of `api_version`."},
		{Name: "kind", Doc: "The object's kind.", Managed: "Required."},
		{Name: "name", Doc: "The object's name.", Managed: "Required."},
		{Name: "namespace", Doc: "The object's namespace, the workflow's if unset."},
		{Name: "address", Doc: "Which of the object's addresses to use, by name."},
	}},
}
