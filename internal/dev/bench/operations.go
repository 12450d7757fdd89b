package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/tools/workspace"
)

// operation is a case outside the life cycle, which only this provider runs.
type operation struct {
	name string
	workload
	script func(workload, settings) script
}

// script is a command and what it works on.
type script struct {
	args     []string
	expected string // in the output
	config   string
	query    string // the content of a .tfquery.hcl file
	folders  bool   // each workflow is a project's folder
	seeded   bool   // the objects exist beforehand
	refuses  bool   // the command must fail once a workflow is broken
}

var operations = []operation{
	{"validate-1", workflows(1, 4), validate},
	{"validate-100", workflows(100, 4), validate},
	{"validate-5x500", workflows(5, 500), validate},
	{"validate-projects-1", workflows(1, 4), validateProjects},
	{"validate-projects-40", workflows(40, 4), validateProjects},
	{"import-1", workflows(1, 4), importBlocks},
	{"import-100", workflows(100, 4), importBlocks},
	{"import-5x500", workflows(5, 500), importBlocks},
	{"list-workflows-10", workflows(10, 4), list},
	{"list-workflows-5000", workflows(5000, 4), list},
	{"list-profiles-10", workload{kind: clusterProfile, objects: 10}, list},
	{"list-profiles-5000", workload{kind: clusterProfile, objects: 5000}, list},
	{"query-10", workflows(10, 4), query},
	{"query-1000", workflows(1000, 4), query},
	{"manifest-projects-1", workflows(1, 4), renderProjects},
	{"manifest-projects-40", workflows(40, 4), renderProjects},
	{"run-4", workflows(1, 4), simulate},
	{"run-500", workflows(1, 500), simulate},
	{"diagram-4", workflows(1, 4), diagram},
	{"diagram-500", workflows(1, 500), diagram},
}

// eachResource writes a block for each object, since validate does not expand count.
func eachResource(w workload, also func(index int) string) string {
	var config strings.Builder
	for index := range w.objects {
		arguments := w.kind.arguments(w, strconv.Quote(w.name(index)), inputFile(strconv.Itoa(index)))
		fmt.Fprintf(&config, "resource %q %q {\n%s\n}\n%s", w.kind.resourceType, w.name(index), arguments, also(index))
	}
	return config.String()
}

func validate(w workload, _ settings) script {
	return script{
		args:     []string{"validate"},
		expected: "The configuration is valid.",
		config:   eachResource(w, func(int) string { return "" }),
		refuses:  true,
	}
}

func validateProjects(w workload, s settings) script {
	validation := validate(w, s)
	validation.config, validation.folders = "", true
	for index := range w.objects {
		validation.config += fmt.Sprintf("resource %q %q {\n%s}\n", w.kind.resourceType, w.name(index), s.projectConfig(strconv.Itoa(index)))
	}
	return validation
}

func renderProjects(w workload, s settings) script {
	return script{
		args:     []string{"plan"},
		expected: fmt.Sprintf("rendered = %d\n", w.objects),
		config: fmt.Sprintf(`data "kubecr_sonataflow_manifest" "all" {
			count = %d
			%s
		}
		output "rendered" {
			value = length([for m in data.kubecr_sonataflow_manifest.all : 1 if strcontains(nonsensitive(m.yaml), "benchmark=")])
		}
		`, w.objects, s.projectConfig("${count.index}")),
		folders: true,
	}
}

// simulate takes the longer branch of each decision.
func simulate(w workload, _ settings) script {
	return script{
		args:     []string{"plan"},
		expected: fmt.Sprintf("visited = %d\n", w.states),
		config: fmt.Sprintf(`output "visited" {
			value = length(provider::kubecr::workflow_run(%s, {
				input     = { risk = [for i in range(%d) : 1] }
				functions = { charge = [{ result = { charged = true } }] }
			}).path)
		}
		`, inputFile("0"), w.states/4),
	}
}

func importBlocks(w workload, _ settings) script {
	return script{
		args:     []string{"apply", "-auto-approve"},
		expected: fmt.Sprintf("Resources: %d imported, 0 added", w.objects),
		config: eachResource(w, func(index int) string {
			return fmt.Sprintf("import {\nto = %s.%[2]s\nid = \"%[3]s/%[2]s\"\n}\n", w.kind.resourceType, w.name(index), namespace)
		}),
		seeded: true,
	}
}

func list(w workload, _ settings) script {
	return script{
		args:     []string{"plan"},
		expected: fmt.Sprintf("found = %d\n", w.objects),
		config:   fmt.Sprintf("data \"%[1]ss\" \"all\" {}\noutput \"found\" { value = length(data.%[1]ss.all.items) }\n", w.kind.resourceType),
		seeded:   true,
	}
}

func query(w workload, _ settings) script {
	return script{
		args:     []string{"query", "-json"},
		expected: fmt.Sprintf(`"total":%d}`, w.objects),
		query:    fmt.Sprintf("list %q \"all\" {\nprovider = kubecr\nlimit = %d\ninclude_resource = true\n}\n", w.kind.resourceType, w.objects),
		seeded:   true,
	}
}

func diagram(w workload, _ settings) script {
	return script{
		args:     []string{"plan"},
		expected: fmt.Sprintf("Ship%d", w.states/4-1),
		config:   fmt.Sprintf("output \"diagram\" { value = provider::kubecr::workflow_diagram(%s) }\n", inputFile("0")),
	}
}

type operationResult struct {
	operation
	costs []cost
}

func (b *benchCluster) runOperations(ctx context.Context) ([]operationResult, error) {
	var results []operationResult
	for _, o := range operations {
		if !b.cases.pick(o.name) || !b.contenders.pick(kubecr.name) {
			continue
		}
		script := o.script(o.workload, b.settings)
		if script.query != "" && b.cli == "tofu" {
			log.Printf("%-20s skipped: OpenTofu has no query command", o.name)
			continue
		}
		costs, err := b.runOperation(ctx, o.workload, script)
		if err != nil {
			return results, fmt.Errorf("%s: %w", o.name, err)
		}
		log.Printf("%-20s %.2f s", o.name, median(costs, seconds))
		results = append(results, operationResult{o, costs})
	}
	return results, nil
}

func (b *benchCluster) runOperation(ctx context.Context, w workload, s script) ([]cost, error) {
	work, err := b.workspace(ctx, kubecr, b.cluster.Kubeconfig)
	if err != nil {
		return nil, err
	}
	defer work.Remove()
	if err := errors.Join(work.Write("main.tf", s.config), work.Write("main.tfquery.hcl", s.query), w.writeInputs(work, kubecr, 1)); err != nil {
		return nil, err
	}
	if s.folders {
		if err := projects(w.objects).writeFolders(work, b.settings, 1); err != nil {
			return nil, err
		}
	}
	if s.seeded {
		if err := b.seed(ctx, w); err != nil {
			return nil, err
		}
	}

	costs := make([]cost, b.rounds(3))
	for i := range costs {
		if err := os.RemoveAll(filepath.Join(work.Dir, "terraform.tfstate")); err != nil {
			return nil, err
		}
		if costs[i], err = b.measure(ctx, work, s.expected, s.args...); err != nil {
			return nil, err
		}
	}

	switch {
	case s.refuses:
		err = refusesBrokenWorkflow(ctx, work, s)
	case s.seeded:
		err = errors.Join(w.verify(ctx, b, work, kubecr, 1), b.client(w).DeleteCollection(ctx, metav1.DeleteOptions{}, metav1.ListOptions{}))
	}
	return costs, err
}

// refusesBrokenWorkflow shows that the timed command did look at the workflows.
func refusesBrokenWorkflow(ctx context.Context, work *workspace.Workspace, s script) error {
	name := "0.yaml"
	if s.folders {
		name = filepath.Join(projectName("0"), filepath.Base(workflowsIn(filepath.Join(work.Dir, projectName("0")))[0]))
	}
	if err := work.Write(name, "{start: Only, states: [{name: Only, type: inject, data: {}, transition: Nowhere}]}"); err != nil {
		return err
	}
	if output, err := work.Command(ctx, s.args...).CombinedOutput(); err == nil || !strings.Contains(string(output), "Nowhere") {
		return fmt.Errorf("a broken workflow was not refused:\n%s", output)
	}
	return nil
}
