package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/tools/workspace"
	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow"
	"github.com/kubecr/terraform-provider-kubecr/internal/lifecycle/companion"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// projects is a number of workflow projects. This provider reads their folders, and a peer gets the
// same objects as finished manifests, which it may apply in any order.
type projects int

const registry = "registry.example.com/shop"

func (p projects) size() int { return int(p) }

func projectName(index string) string { return "project-" + index }

// projectArguments are a project's arguments beside its name and its folder. A given project
// is deployed as an image, because the operator cannot build all that people write.
func (s settings) projectArguments() manifest {
	if s.projects == "" {
		return manifest{"profile": "preview"}
	}
	return manifest{"profile": "gitops", "pod_template": manifest{"container": manifest{"image": registry + "/orders"}}}
}

// projectConfig returns the same in HCL, given an expression for the index.
func (s settings) projectConfig(index string) string {
	config := fmt.Appendf(nil, "name = %q\nproject_dir = %[1]q\n", projectName(index))
	for name, value := range s.projectArguments() {
		config = fmt.Appendf(config, "%s = %s\n", name, tree.JSON(value))
	}
	return string(config)
}

func (p projects) configure(work *workspace.Workspace, s settings, c *contender, revision int) (resources, edited int, err error) {
	before, _ := p.objects(work, s) // There are none before the first revision.
	if err := p.writeFolders(work, s, revision); err != nil {
		return 0, 0, err
	}
	if c == kubecr {
		return p.size(), p.size(), work.Write("main.tf", resourceBlock(sonataFlow.resourceType, p.size(), s.projectConfig("${count.index}")))
	}
	objects, err := p.objects(work, s)
	if err != nil {
		return 0, 0, err
	}
	for i, object := range objects {
		if i >= len(before) || !tree.Equal(before[i], object) {
			edited++
		}
		text, err := yaml.Marshal(object)
		if err := errors.Join(err, work.Write(strconv.Itoa(i)+".yaml", string(text))); err != nil {
			return 0, 0, err
		}
	}
	return len(objects), edited, work.Write("main.tf", c.resource(workload{objects: len(objects)}, inputFile("${count.index}")))
}

func (p projects) writeFolders(work *workspace.Workspace, s settings, revision int) error {
	for index := range p.size() {
		dir := filepath.Join(work.Dir, projectName(strconv.Itoa(index)))
		files, err := s.projectFiles(index)
		if err != nil {
			return err
		}
		if err := errors.Join(os.RemoveAll(dir), os.CopyFS(dir, files), revise(dir, index, revision)); err != nil {
			return err
		}
	}
	return nil
}

// projectFiles goes round the folders in -projects, and without that flag makes a project up.
func (s settings) projectFiles(index int) (fs.FS, error) {
	if s.projects == "" {
		return sampleProject(index), nil
	}
	entries, err := os.ReadDir(s.projects)
	if entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return !entry.IsDir() }); len(entries) == 0 {
		return nil, errors.Join(fmt.Errorf("%s has no folders", s.projects), err)
	}
	return os.DirFS(filepath.Join(s.projects, entries[index%len(entries)].Name())), nil
}

// revise marks the workflow and the properties with a revision. Blank lines make
// each copy of a specification differ, so that no cache can serve one project with another's result.
func revise(dir string, index, revision int) error {
	flows := workflowsIn(dir)
	if len(flows) != 1 {
		return fmt.Errorf("%s needs one workflow in YAML", filepath.Base(dir))
	}
	endings := map[string]string{
		flows[0]: "\nmetadata: {benchmark: " + revisionTag(revision) + "}\n",
		filepath.Join(dir, "application.properties"): "\nbenchmark=" + revisionTag(revision) + "\n",
	}
	specs, _ := filepath.Glob(filepath.Join(dir, "specs", "*.*"))
	for _, name := range specs {
		endings[name] = strings.Repeat("\n", index+1)
	}
	for name, ending := range endings {
		text, err := os.ReadFile(name)
		if err := errors.Join(err, os.WriteFile(name, append(text, ending...), 0o600)); err != nil {
			return err
		}
	}
	return nil
}

func workflowsIn(dir string) []string {
	paths, _ := filepath.Glob(filepath.Join(dir, "*.sw.y*ml")) // The pattern is well formed.
	return paths
}

// objects returns the ConfigMaps, the Secrets and the SonataFlows that the workspace's folders stand for.
func (p projects) objects(work *workspace.Workspace, s settings) ([]manifest, error) {
	var objects []manifest
	for index := range p.size() {
		config, name := s.projectArguments(), projectName(strconv.Itoa(index))
		config["name"], config["namespace"], config["project_dir"] = name, namespace, filepath.Join(work.Dir, name)
		project, args, refusals := sonataflow.Kind.LoadProject(nil, config)
		flow, findings := sonataflow.Kind.Object(args)
		if findings = append(refusals, findings...); finding.HasError(findings) {
			return nil, fmt.Errorf("%s: %s", name, findings[0].Summary)
		}
		var records []companion.Record
		for _, spec := range project.Companions {
			objects, records = append(objects, spec.Object(namespace)), append(records, spec.Record())
		}
		objects = append(objects, sonataflow.Kind.Project.Usage.Attach(flow, nil, flow, nil, records))
	}
	return objects, nil
}

func (p projects) verify(ctx context.Context, b *benchCluster, work *workspace.Workspace, _ *contender, revision int) error {
	objects, err := p.objects(work, b.settings)
	if err != nil {
		return err
	}
	for _, object := range objects {
		want := unstructured.Unstructured{Object: object}
		resource, _ := meta.UnsafeGuessKindToResource(want.GroupVersionKind())
		live, err := b.cluster.Dynamic.Resource(resource).Namespace(namespace).Get(ctx, want.GetName(), metav1.GetOptions{})
		if err := checkProjectObject(object, live, err, revision); err != nil {
			return fmt.Errorf("the %s %s: %w", want.GetKind(), want.GetName(), err)
		}
	}
	return nil
}

// checkProjectObject judges the result of reading an object.
func checkProjectObject(want manifest, live *unstructured.Unstructured, readErr error, revision int) error {
	switch {
	case revision == gone && apierrors.IsNotFound(readErr):
		return nil
	case readErr != nil:
		return readErr
	case revision == gone:
		return errors.New("it is left behind")
	case !tree.Equal(want["data"], live.Object["data"]), !equality.Semantic.DeepDerivative(want["spec"], live.Object["spec"]),
		want["spec"] != nil && tree.Get(live.Object, "spec", "flow", "metadata", "benchmark") != revisionTag(revision):
		return fmt.Errorf("it does not hold revision %d", revision)
	}
	return nil
}
