package engine

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/syncerservice"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// operated returns an object at a generation, with conditions written as "Type Status Reason Message".
func operated(generation, observed int64, conditions ...string) kind.Object {
	object := kind.Object{"metadata": kind.Object{"uid": "one", "generation": generation}}
	var entries []any
	for _, condition := range conditions {
		words := strings.SplitN(condition+"  ", " ", 4)
		entries = append(entries, kind.Object{"type": words[0], "status": words[1], "reason": words[2], "message": strings.TrimSpace(words[3])})
	}
	if entries != nil {
		object = tree.With(object, entries, "status", "conditions")
	}
	if observed > 0 {
		object = tree.With(object, observed, "status", "observedGeneration")
	}
	return object
}

func inDev(object kind.Object) kind.Object {
	return tree.With(object, "dev", "metadata", "annotations", "sonataflow.org/profile")
}

func withImage(object kind.Object, image string) kind.Object {
	return tree.With(object, image, "spec", "podTemplate", "container", "image")
}

func withEndpoint(object kind.Object) kind.Object {
	return tree.With(object, "http://orders", "status", "endpoint")
}

// deploymentAt returns a Deployment that wants two replicas.
func deploymentAt(generation, observed int64, image string, replicas, updated, available int64, conditions ...string) kind.Object {
	deployment := tree.With(operated(generation, observed, conditions...), int64(2), "spec", "replicas")
	for key, count := range map[string]int64{"replicas": replicas, "updatedReplicas": updated, "availableReplicas": available} {
		deployment = tree.With(deployment, count, "status", key)
	}
	return tree.With(deployment, []any{kind.Object{"image": image}}, "spec", "template", "spec", "containers")
}

// look is what the judge sees, some seconds into a wait, and what it must then say.
type look struct {
	second           int
	live, deployment kind.Object
	unreadable       bool
	want             outcome
	reason           string
}

func TestJudge(t *testing.T) {
	const (
		up       = "Running True"
		starting = "Running False WaitingForDeployment"
		crashed  = "Running False DeploymentFailure no such image"
		building = "Built False BuildIsRunning"
		stuck    = "Progressing False ProgressDeadlineExceeded too slow"
	)
	var (
		create    = edit{after: operated(1, 0)}
		old       = deploymentAt(1, 1, "v1", 2, 2, 2)
		oldStuck  = deploymentAt(1, 1, "v1", 2, 2, 0, stuck)
		seen      = operated(2, 2, up)
		flowEdit  = edit{before: operated(1, 1, up), after: operated(2, 1, up), workload: old}
		imageEdit = edit{before: withImage(flowEdit.before, "v1"), after: withImage(flowEdit.after, "v2"), workload: old}
		podEdit   = edit{before: flowEdit.before, after: tree.With(flowEdit.after, "high", "spec", "podTemplate", "priorityClassName"), workload: old}
		repair    = edit{before: operated(1, 1, crashed), after: operated(2, 1, crashed)}
		silent    = inDev(operated(2, 1, up))
	)
	for _, test := range []struct {
		name  string
		kind  *kind.Kind
		edit  edit
		looks []look
	}{
		{"a create ends when the operator reports success", sonataflow.Kind, create, []look{
			{live: operated(1, 0), reason: "first report"},
			{live: operated(1, 1, starting, "Built False BuildSkipped"), reason: "report success"},
			{live: withEndpoint(operated(1, 1, up, "Built False BuildSkipped")), want: running},
		}},
		{"an endpoint that never comes delays a create only a moment", sonataflow.Kind, create, []look{
			{second: 10, live: operated(1, 1, up), reason: "settle"},
			{second: 13, live: operated(1, 1, up), want: running},
		}},
		{"a minute without any status means that there is no operator", sonataflow.Kind, create, []look{
			{second: 59, live: operated(1, 0)},
			{second: 60, live: operated(1, 0), want: unattended},
		}},
		{"what can heal by itself is waited out", sonataflow.Kind, create, []look{
			{second: 100, live: operated(1, 1, "Running False DeploymentIsUnavailable")},
			{second: 500, live: operated(1, 1, "Running False ExternalResourcesNotFound")},
		}},
		{"a failed build ends the wait at once", sonataflow.Kind, create, []look{
			{live: operated(1, 1, "Built False BuildFailedReason no space left"), want: failed, reason: "(BuildFailedReason): no space left"},
		}},
		{"a failure that is there when a lost create is found again is its own", sonataflow.Kind, edit{after: operated(1, 1, crashed)}, []look{
			{live: operated(1, 1, crashed), want: failed},
		}},
		{"a failure that is there when a lost update is found again is its own", sonataflow.Kind, edit{before: flowEdit.before, after: operated(2, 2, crashed)}, []look{
			{live: operated(2, 2, crashed), want: failed},
		}},
		{"the previous generation's success does not count", sonataflow.Kind, flowEdit, []look{
			{second: 600, live: operated(2, 1, up), deployment: old, reason: "see this version"},
			{second: 601, live: operated(2, 2, up, building), deployment: old, reason: "report success"},
			{second: 602, live: operated(2, 2, up, "Built True"), deployment: old, want: running},
		}},
		{"a new image has to roll out", sonataflow.Kind, imageEdit, []look{
			{live: seen, deployment: old, reason: "update the Deployment"},
			{second: 100, live: seen, deployment: old, reason: "update the Deployment"},
			{second: 101, live: seen, unreadable: true, reason: "readable"},
			{second: 102, live: seen, deployment: deploymentAt(2, 1, "v2", 2, 2, 2), reason: "rollout to begin"},
			{second: 103, live: seen, deployment: deploymentAt(2, 2, "v2", 2, 1, 2), reason: "1 of 2 replicas updated"},
			{second: 104, live: seen, deployment: deploymentAt(2, 2, "v2", 3, 2, 2), reason: "3 in all"},
			{second: 105, live: seen, deployment: deploymentAt(2, 2, "v2", 2, 2, 1), reason: "1 available"},
			{second: 106, live: seen, deployment: deploymentAt(2, 2, "v2", 2, 2, 2), want: running},
		}},
		{"an autoscaler's touch is not the new image's rollout", sonataflow.Kind, imageEdit, []look{
			{second: 100, live: seen, deployment: deploymentAt(2, 2, "v1", 2, 2, 2), reason: "update the Deployment"},
		}},
		{"an image that a webhook respells has arrived", sonataflow.Kind, imageEdit, []look{
			{live: seen, deployment: deploymentAt(2, 2, "mirror/v2", 2, 2, 2), want: running},
		}},
		{"without a Deployment the operator's word is enough", sonataflow.Kind, imageEdit, []look{
			{live: seen, want: running},
		}},
		{"a rollout past its deadline fails although the old pods run", sonataflow.Kind, imageEdit, []look{
			{live: seen, deployment: deploymentAt(2, 2, "v2", 3, 1, 2, stuck), want: failed, reason: "ProgressDeadlineExceeded"},
		}},
		{"a pod edit that leaves the Deployment as it is does not hang", sonataflow.Kind, podEdit, []look{
			{live: seen, deployment: old, reason: "update the Deployment"},
			{second: 15, live: seen, deployment: old, want: running},
		}},
		{"a flow edit in dev ends although the generation is never observed", sonataflow.Kind, flowEdit, []look{
			{live: silent, deployment: old, reason: "settle"},
			{second: 3, live: silent, deployment: old, want: running},
		}},
		{"a reload that fails in dev is reported", sonataflow.Kind, flowEdit, []look{
			{live: silent, deployment: old},
			{second: 2, live: inDev(operated(2, 1, crashed)), want: failed},
		}},
		{"a pod edit in dev waits longer where the Deployment cannot be read", sonataflow.Kind, imageEdit, []look{
			{live: silent},
			{second: 14, live: silent},
			{second: 15, live: silent, want: running},
		}},
		{"the previous generation's failure does not count", sonataflow.Kind, repair, []look{
			{second: 100, live: operated(2, 1, crashed), reason: "see this version"},
			{second: 101, live: operated(2, 2, crashed), reason: "report success"},
			{second: 102, live: seen, want: running},
		}},
		{"nor does one that the previous generation reports after the write", sonataflow.Kind, flowEdit, []look{
			{live: operated(2, 1, crashed)},
			{live: operated(2, 2, crashed)},
		}},
		{"the same failure counts once it has come back", sonataflow.Kind, repair, []look{
			{live: operated(2, 2, starting)},
			{live: operated(2, 2, crashed), want: failed},
		}},
		{"the same failure counts once it has outlasted the operator's look", sonataflow.Kind, repair, []look{
			{second: 100, live: operated(2, 2, crashed)},
			{second: 129, live: operated(2, 2, crashed)},
			{second: 130, live: operated(2, 2, crashed), want: failed, reason: "no such image"},
		}},
		{"the old Deployment's failure does not end a long build", sonataflow.Kind, edit{before: repair.before, after: repair.after, workload: oldStuck}, []look{
			{live: operated(2, 2, building), deployment: oldStuck},
			{second: 600, live: operated(2, 2, building), deployment: oldStuck},
			{second: 601, live: seen, deployment: deploymentAt(2, 2, "v1", 2, 2, 2), want: running},
		}},
		{"a SyncerService's ordinary steps are no failure", syncerservice.Kind, create, []look{
			{live: operated(1, 1, "Ready False Error Installer set not ready: waiting for pods")},
			{live: operated(1, 1, "Ready True"), want: running},
		}},
		{"a SyncerService's failure ends the wait", syncerservice.Kind, create, []look{
			{live: operated(1, 1, "Ready False Error wrong namespace"), want: failed, reason: "wrong namespace"},
		}},
		{"an operator that names no generation does not hang an update", syncerservice.Kind, edit{before: operated(1, 0, "Ready True"), after: operated(2, 0, "Ready True")}, []look{
			{live: operated(2, 0, "Ready True"), reason: "settle"},
			{second: 3, live: operated(2, 0, "Ready True"), want: running},
		}},
	} {
		t.Run(test.name, func(t *testing.T) {
			began := time.Now()
			j := newJudge(test.kind.Waiting, test.edit, DefaultTiming, began)
			for i, look := range test.looks {
				workload := func() (kind.Object, error) {
					if look.unreadable {
						return nil, errors.New("no answer")
					}
					return look.deployment, nil
				}
				got := j.decide(look.live, workload, began.Add(time.Duration(look.second)*time.Second))
				if got.outcome != look.want || !strings.Contains(got.reason, look.reason) {
					t.Fatalf("look %d: got %+v, want %+v", i+1, got, verdict{look.want, look.reason})
				}
			}
		})
	}
}
