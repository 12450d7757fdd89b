package rollout

import "github.com/kubecr/terraform-provider-kubecr/internal/lifecycle/readiness"

// RebuildAdvice explains the operator's needless builds.
const RebuildAdvice = "In the preview profile the operator rebuilds whenever the flow's checksum changes, and that checksum takes the keys of " +
	"arguments, data and metadata in random order. The more keys, the more often it differs. " +
	"Build the image yourself and use the gitops profile, or keep each such object to one key: an expression can build the rest."

const (
	// The first build that a wait sees may be of an earlier version, and the second is of this one.
	// The operator starts a third only once the second has succeeded, so that one is needless.
	buildsThatProveRebuilding = 3
	// maxBuilds gives the operator three chances to deploy between two builds.
	maxBuilds = 5
)

// countBuildsAfresh counts the previous version's build as seen, for a wait that knows every later one to be of this version.
func (f *follower) countBuildsAfresh() {
	f.seenBuilds = map[string]bool{"previous": true}
}

func (f *follower) isRebuilding() bool {
	return len(f.seenBuilds) >= buildsThatProveRebuilding
}

// despiteRebuilds judges the pods alone, because the operator may never report again.
func (f *follower) despiteRebuilds() readiness.Status {
	status := f.deployed(readiness.WaitingFor("the operator to deploy between two builds"))
	switch {
	case status.IsReady():
		f.Warn("this version runs, but the operator builds it again and again", RebuildAdvice)
	case len(f.seenBuilds) >= maxBuilds && !f.sawRollout && !status.IsFault():
		return readiness.Failed("the operator builds it again and again, and does not deploy it").WithAdvice(RebuildAdvice)
	}
	return status
}
