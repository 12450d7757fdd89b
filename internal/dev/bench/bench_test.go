package main

import (
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

func TestCheckCatchesAStepThatDidNotDoItsWork(t *testing.T) {
	w := workflows(1, 4)
	stored := func(revision int, generation int64) []unstructured.Unstructured {
		object := unstructured.Unstructured{Object: w.object(0, revision)}
		object.SetGeneration(generation)
		return []unstructured.Unstructured{object}
	}
	gutted := stored(2, 2)
	delete(sonataFlow.input(gutted[0].Object).(manifest)["states"].([]any)[0].(manifest), "actions")

	for name, test := range map[string]struct {
		objects       []unstructured.Unstructured
		revision      int
		lossy, passes bool
	}{
		"an update passes":                        {objects: stored(2, 2), revision: 2, passes: true},
		"a destroy passes":                        {revision: gone, passes: true},
		"a missing object fails":                  {revision: 1},
		"an object left behind fails":             {objects: stored(2, 2), revision: gone},
		"a replacement is not an update":          {objects: stored(2, 1), revision: 2},
		"an update without the edit fails":        {objects: stored(1, 2), revision: 2, lossy: true},
		"dropped actions fail":                    {objects: gutted, revision: 2},
		"dropped actions pass for the lossy peer": {objects: gutted, revision: 2, lossy: true, passes: true},
	} {
		t.Run(name, func(t *testing.T) {
			if err := w.check(test.objects, test.revision, test.lossy); (err == nil) != test.passes {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestCheckCatchesAProjectThatWasNotDeployed(t *testing.T) {
	notFound := apierrors.NewNotFound(schema.GroupResource{}, "")
	files := func(text string) manifest { return manifest{"data": manifest{"a.yaml": text}} }
	flow := func(revision int) manifest {
		return manifest{"spec": manifest{"flow": manifest{"metadata": manifest{"benchmark": revisionTag(revision)}}}}
	}
	for name, test := range map[string]struct {
		want, live manifest
		readErr    error
		revision   int
		passes     bool
	}{
		"the same files pass":          {want: files("a"), live: files("a"), revision: 1, passes: true},
		"a destroy passes":             {readErr: notFound, revision: gone, passes: true},
		"a missing object fails":       {readErr: notFound, revision: 1},
		"an object left behind fails":  {want: files("a"), live: files("a"), revision: gone},
		"another text fails":           {want: files("a"), live: files("b"), revision: 1},
		"a folder with no edit fails":  {want: flow(1), live: flow(1), revision: 2},
		"an update with no edit fails": {want: flow(2), live: flow(1), revision: 2},
	} {
		t.Run(name, func(t *testing.T) {
			if err := checkProjectObject(test.want, &unstructured.Unstructured{Object: test.live}, test.readErr, test.revision); (err == nil) != test.passes {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestARatioDividesAPeersMedianByOurs(t *testing.T) {
	result := func(c *contender, creates ...time.Duration) lifeCycleResult {
		r := lifeCycleResult{lifeCycle: lifeCycles[0], contender: c}
		for _, create := range creates {
			r.rounds = append(r.rounds, round{costs: [len(steps)]cost{{elapsed: create}}})
		}
		return r
	}
	got := timeTable([]lifeCycleResult{result(kubecr, 9*time.Second, time.Second, 2*time.Second), result(contenders[1], 4*time.Second, 6*time.Second)})
	if want := "| kubectl_manifest | 2 | 5.00 (2.50x) |"; !strings.Contains(got, want) {
		t.Errorf("no %q in%s", want, got)
	}
}

func TestPatterns(t *testing.T) {
	var p patterns
	if err := p.set(caseNames())("strnig-1"); err == nil {
		t.Error("a misspelt case was accepted")
	}
	if err := p.set(caseNames())("string-1,diagram-*"); err != nil {
		t.Fatal(err)
	}
	got := slices.DeleteFunc(caseNames(), func(name string) bool { return !p.pick(name) })
	if want := []string{"string-1", "diagram-4", "diagram-500"}; !slices.Equal(got, want) {
		t.Errorf("picked %v, want %v", got, want)
	}
}

func TestSampleWorkflowsAreFaultless(t *testing.T) {
	for _, f := range sonataflow.Kind.Check(manifest{"name": "orders", "flow": tree.JSON(workflow(8, 0, 1))}) {
		t.Error(f.Summary)
	}
}

func TestSampleProjectsAreFaultlessAndOfTheStatedSize(t *testing.T) {
	for index, size := range sampleSizes {
		files, dir := sampleProject(index), t.TempDir()
		if err := os.CopyFS(dir, files); err != nil {
			t.Fatal(err)
		}
		for _, f := range sonataflow.Kind.Check(manifest{"name": "orders", "project_dir": dir}) {
			t.Errorf("project %d: %s", index, f.Summary)
		}
		for i, kilobytes := range size.specs {
			if got := len(files["specs/"+sampleServices[i]+".yaml"].Data); math.Abs(float64(got-kilobytes*1000)) > float64(1500+kilobytes*50) {
				t.Errorf("project %d: a specification of %d kB has %d bytes", index, kilobytes, got)
			}
		}
	}
}
