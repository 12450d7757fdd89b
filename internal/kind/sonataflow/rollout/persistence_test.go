package rollout

import (
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

func TestABuildIsAskedForOnceForEachVersionOfItsPlatform(t *testing.T) {
	platform := tree.With(cluster.Object{"metadata": cluster.Object{"name": "main", "generation": int64(2)}}, cluster.Object{}, "spec", "persistence", "postgresql")
	unplaced := tree.With(cluster.Object{}, Preview, "metadata", "annotations", ProfileAnnotation)
	workflow := tree.With(unplaced, "main", "status", "platform", "name")
	asked := func(object cluster.Object, request string) cluster.Object {
		return tree.With(object, request, "metadata", "annotations", rebuildAnnotation)
	}
	build := cluster.Object{"spec": cluster.Object{}}
	withDriver := tree.With(build, []any{cluster.Object{"name": "QUARKUS_EXTENSIONS", "value": "io.quarkus:quarkus-jdbc-postgresql"}}, "spec", "buildArgs")
	for name, c := range map[string]struct {
		workflow, build cluster.Object
		want            string
	}{
		"a build with no driver":                   {workflow, build, "platform-2"},
		"one that has it":                          {workflow, withDriver, ""},
		"an apply that was killed before its push": {asked(workflow, "platform-2"), build, "platform-2"},
		"an operator that does not add it":         {asked(workflow, "platform-2"), asked(build, "platform-2"), ""},
		"and a newer version of the platform":      {asked(workflow, "platform-1"), asked(build, "platform-1"), "platform-2"},
		"a status that names no platform":          {unplaced, build, ""},
	} {
		if got := driverRequest(c.workflow, func() cluster.Object { return platform }, func() cluster.Object { return c.build }); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
