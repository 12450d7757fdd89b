package acceptance

import (
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/definition"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/clusterprofile"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow"
)

// Each generation of the CRDs has one cluster, which its subtests use in turn.

func TestTheOldestCRDs(t *testing.T) {
	t.Parallel()
	crds := definition.Definitions(definition.Oldest)
	c := testcluster.Private(t, crds...)
	t.Run("every field can be set and read", func(t *testing.T) { servesEveryField(t, c, crds) })
	t.Run("a newer field is an error, never pruned", func(t *testing.T) { refusesNewerFields(t, c) })
	t.Run("so is a newer field of a platform", func(t *testing.T) { refusesNewerPlatformFields(t, c) })
	t.Run("a profile shares its atomic status lists", func(t *testing.T) { sharesStatus(t, c) })
	t.Run("public workflows apply", func(t *testing.T) {
		appliesCorpus(t, c, func(entry corpusEntry) bool { return entry.fitsOldest })
	})
}

func TestTheUpstreamCRDs(t *testing.T) {
	t.Parallel()
	crds := testcluster.UpstreamCRDs(t)
	c := testcluster.Private(t, crds...)
	t.Run("every field can be set and read", func(t *testing.T) { servesEveryField(t, c, crds) })
	t.Run("public workflows apply", func(t *testing.T) { appliesCorpus(t, c, func(corpusEntry) bool { return true }) })
}

func TestTheNewestCRDs(t *testing.T) {
	t.Parallel()
	crds := definition.Definitions(definition.Newest)
	c := testcluster.Private(t)
	t.Run("a plan comes before the CRDs", func(t *testing.T) { plansBeforeCRDs(t, c, crds) })
	if err := c.InstallCRDs(t.Context(), crds...); err != nil {
		t.Fatal(err)
	}
	t.Run("a SyncerService's life cycle", func(t *testing.T) { syncerServiceLivesAndDies(t, c) })
	t.Run("an edit of a SyncerService is reverted", func(t *testing.T) { revertsSyncerService(t, c) })
	t.Run("a sensitive value in a map stays hidden", func(t *testing.T) { hidesAValueInAMapOfConfigMaps(t, c) })
	t.Run("a flow key that only a newer CRD knows is drift", func(t *testing.T) { revertsAFlowKeyOfANewerCRD(t, c) })
	t.Run("every field can be set and read", func(t *testing.T) { servesEveryField(t, c, crds) })
}

func refusesNewerFields(t *testing.T, c *testcluster.Cluster) {
	namespace := c.Namespace(t)
	const (
		audience = "sink {\n uri = \"http://broker\"\n audience = \"a\"\n}"
		provider = "access_provider {\n name = \"eks\"\n}"
		lacking  = ": the cluster's CRD lacks a field that is set"
	)
	config := func(workflow, profile string) string {
		return providerBlock(c.Kubeconfig) + workflowBlock(namespace, "orders", greeting("hello"), workflow) + profileBlock(namespace, "eu1", profile)
	}
	orders, eu1 := objectIn(t, c, sonataflow.Kind, namespace, "orders"), objectIn(t, c, clusterprofile.Kind, namespace, "eu1")
	fields := []string{`"spec.sink.audience"`, `"status.accessProviders"`}

	w := newWorkspace(t, config(audience, provider)+"resource \"kubecr_syncer_service\" \"this\" {\n target_namespace = \"pipelines\"\n network_policy { disabled = true }\n}")
	contains(t, w.fails("plan"), append(fields, "create the SonataFlow"+lacking, "create the ClusterProfile"+lacking, `"spec.networkPolicy"`)...)

	w.configure(config("", ""))
	w.apply()
	defer staysUnwritten(orders, eu1)()
	w.configure(config(audience, provider))
	contains(t, w.fails("plan"), append(fields, "update the SonataFlow"+lacking, "update the ClusterProfile"+lacking)...)

	// An unknown value keeps these from the dry run, so the apply itself has to refuse.
	const label = "\nlabels = { a = local.late }"
	w.configure(late(1, `"b"`) + config(audience+label, "") + profileBlock(namespace, "eu2", provider+label))
	contains(t, w.fails("apply", "-auto-approve"), append(fields, "update the SonataFlow"+lacking, "create the ClusterProfile"+lacking)...)
	if objectIn(t, c, clusterprofile.Kind, namespace, "eu2").read() != nil {
		t.Error("the profile was created without its access provider")
	}
}
