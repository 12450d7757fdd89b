package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strconv"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/dynamic"
	"sigs.k8s.io/yaml"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/tools/workspace"
)

// workload is a set of objects of one kind.
type workload struct {
	kind         *kind
	objects      int
	states       int // in each workflow; a multiple of four
	flowAsObject bool
}

func workflows(objects, states int) workload {
	return workload{kind: sonataFlow, objects: objects, states: states}
}

func (w workload) asObject() workload {
	w.flowAsObject = true
	return w
}

func (w workload) size() int { return w.objects }

func (w workload) configure(work *workspace.Workspace, _ settings, c *contender, revision int) (resources, edited int, err error) {
	return w.objects, w.objects, errors.Join(work.Write("main.tf", c.resource(w, inputFile("${count.index}"))), w.writeInputs(work, c, revision))
}

func (w workload) name(index int) string {
	return w.kind.name(strconv.Itoa(index))
}

// object is one object at a revision. Revisions count from 1, as generations do.
func (w workload) object(index, revision int) manifest {
	metadata := manifest{"name": w.name(index)}
	if w.kind.namespace != "" {
		metadata["namespace"] = w.kind.namespace
	}
	return manifest{
		"apiVersion": w.kind.resource.GroupVersion().String(),
		"kind":       w.kind.kind,
		"metadata":   metadata,
		"spec":       w.kind.spec(w, index, revision),
	}
}

// inputFile is the expression that reads what writeInputs wrote for an index.
func inputFile(index string) string {
	return `file("` + index + `.yaml")`
}

// writeInputs writes one YAML file for each object, in the form that a contender reads.
func (w workload) writeInputs(work *workspace.Workspace, c *contender, revision int) error {
	for index := range w.objects {
		content, err := yaml.Marshal(c.input(w, w.object(index, revision)))
		if err != nil {
			return err
		}
		if err := work.Write(strconv.Itoa(index)+".yaml", string(content)); err != nil {
			return err
		}
	}
	return nil
}

func (b *benchCluster) client(w workload) dynamic.ResourceInterface {
	return b.cluster.Dynamic.Resource(w.kind.resource).Namespace(w.kind.namespace)
}

// seed creates the first revision without Terraform.
func (b *benchCluster) seed(ctx context.Context, w workload) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(8)
	for index := range w.objects {
		group.Go(func() error {
			_, err := b.client(w).Create(ctx, &unstructured.Unstructured{Object: w.object(index, 1)}, metav1.CreateOptions{FieldManager: "kubectl-create"})
			return err
		})
	}
	return group.Wait()
}

// gone is the revision of objects that do not exist.
const gone = 0

func (w workload) verify(ctx context.Context, b *benchCluster, _ *workspace.Workspace, c *contender, revision int) error {
	list, err := b.client(w).List(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	return w.check(list.Items, revision, c.lossy)
}

func (w workload) check(objects []unstructured.Unstructured, revision int, lossy bool) error {
	if revision == gone {
		w.objects = 0
	}
	if len(objects) != w.objects {
		return fmt.Errorf("the cluster holds %d objects, not %d", len(objects), w.objects)
	}
	byName := map[string]unstructured.Unstructured{}
	for _, object := range objects {
		byName[object.GetName()] = object
	}
	for index := range w.objects {
		live := byName[w.name(index)]
		spec, err := yaml.Marshal(live.Object["spec"])
		switch {
		case err != nil:
			return err
		case live.GetGeneration() != int64(revision):
			return fmt.Errorf("%s is at generation %d, not %d", w.name(index), live.GetGeneration(), revision)
		case !bytes.Contains(spec, []byte(revisionTag(revision))),
			!lossy && !equality.Semantic.DeepDerivative(w.object(index, revision)["spec"], live.Object["spec"]):
			return fmt.Errorf("%s does not hold revision %d:\n%.2000s", w.name(index), revision, spec)
		}
	}
	return nil
}
