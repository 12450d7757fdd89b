package rollout

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// The operator decides whether an image gets the database's driver only when it creates a SonataFlowBuild.

// persistence is what an image must know of the database. Its address and credentials reach the pods as variables.
type persistence int

const (
	inherited persistence = iota
	none
	postgreSQL
)

func persistenceOf(object cluster.Object) persistence {
	switch {
	case tree.Get(object, "spec", "persistence", "postgresql") != nil:
		return postgreSQL
	case tree.Get(object, "spec", "persistence") != nil:
		return none
	}
	return inherited
}

// addsDriver reports whether a build's spec, or a platform's template for it, has any of the database's extensions.
func addsDriver(template any) bool {
	return slices.ContainsFunc(tree.At[[]any](template, "buildArgs"), func(arg any) bool {
		extensions := tree.At[string](arg, "value")
		return tree.Get(arg, "name") == "QUARKUS_EXTENSIONS" && (strings.Contains(extensions, "jdbc") || strings.Contains(extensions, "agroal"))
	})
}

// suitsPersistence reports whether a build has the database's extensions just if the workflow needs them.
func (f *follower) suitsPersistence(build cluster.Object) bool {
	platform, wanted := f.platform(), persistenceOf(f.live)
	if wanted == inherited {
		wanted = persistenceOf(platform)
	}
	return addsDriver(build["spec"]) == (wanted == postgreSQL || addsDriver(tree.Get(platform, "spec", "build", "template")))
}

// driverRequest returns a value for rebuildAnnotation if the platform has gained a database since the workflow's
// build was made, and otherwise "". It is one request for each version of the platform. Either read may find nothing.
func driverRequest(workflow cluster.Object, readPlatform, readBuild func() cluster.Object) string {
	if Profile(workflow) != Preview || persistenceOf(workflow) != inherited {
		return ""
	}
	// A wait knows the platform only by the workflow's status, and a refresh must not ask for more than a wait can do.
	platform := readPlatform()
	if persistenceOf(platform) != postgreSQL || tree.Get(platform, "metadata", "name") != platformName(workflow) {
		return ""
	}
	request := fmt.Sprint("platform-", tree.Get(platform, "metadata", "generation"))
	if build := readBuild(); build == nil || addsDriver(build["spec"]) || cluster.Annotation(build, rebuildAnnotation) == request {
		return ""
	}
	return request
}

// OutdatedByPlatform says what a workflow's image lacks because its platform has changed, or returns "". A wait mends that.
func OutdatedByPlatform(ctx context.Context, client *cluster.Client, ref cluster.Ref, workflow cluster.Object, readPlatform func() cluster.Object) string {
	readBuild := func() cluster.Object {
		build, _ := client.Get(ctx, buildRef(ref)) // A user who may not look takes the operator's word.
		return build
	}
	if driverRequest(workflow, readPlatform, readBuild) == "" {
		return ""
	}
	return "its image lacks the driver for the platform's persistence"
}
