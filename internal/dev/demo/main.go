// Command demo applies the quickstart to a throw-away API server, shows the result and cleans up.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/definition"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/tools/workspace"
)

const noOperator = `No operator runs on this server. It checks and stores the objects, but nothing
deploys them, so the demo sets wait_for_ready = false and the workflow stays unready.`

func main() {
	cli := flag.String("cli", "terraform", "terraform or tofu")
	plugins := flag.String("plugins", "", "the filesystem mirror that holds the provider")
	flag.Parse()
	log.SetFlags(0)
	if *plugins == "" || flag.NArg() != 1 {
		log.Fatal("usage: demo [-cli tofu] -plugins MIRROR EXAMPLE")
	}
	if err := run(*cli, *plugins, flag.Arg(0)); err != nil {
		log.Fatal(err)
	}
}

func run(cli, plugins, example string) (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	heading("Starting a throw-away kube-apiserver and etcd on loopback, with the three CRDs")
	cluster, err := testcluster.Start(ctx, testcluster.Options{CRDs: definition.Definitions(definition.Newest)})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, cluster.Close()) }()
	fmt.Println(noOperator)

	work, err := workspace.New(cli, plugins)
	if err != nil {
		return err
	}
	defer work.Remove()
	if err := copyExample(example, work); err != nil {
		return err
	}
	if err := work.Write("terraform.tfvars", fmt.Sprintf("kubeconfig = %q\nwait_for_ready = false\n", cluster.Kubeconfig)); err != nil {
		return err
	}
	if err := work.Init(ctx); err != nil {
		return err
	}

	show := exec.CommandContext(ctx, "kubectl", "get", "sonataflows,syncerservices,clusterprofiles", "--output=yaml")
	show.Env = []string{"KUBECONFIG=" + cluster.Kubeconfig, "HOME=" + work.Dir}
	for _, step := range []struct {
		title   string
		command *exec.Cmd
	}{
		{"Applying " + example, work.Command(ctx, "apply", "-auto-approve")},
		{"What the cluster holds", show},
		{"A second plan is empty", work.Command(ctx, "plan", "-detailed-exitcode")},
		{"Cleaning up", work.Command(ctx, "destroy", "-auto-approve")},
	} {
		heading(step.title)
		fmt.Println("$", strings.Join(step.command.Args, " "))
		step.command.Stdout, step.command.Stderr = os.Stdout, os.Stderr
		if err := step.command.Run(); err != nil {
			return fmt.Errorf("step %q failed: %w", step.title, err)
		}
	}
	heading("Done: all three objects were applied, planned empty and destroyed")
	fmt.Println(noOperator)
	return nil
}

// copyExample leaves behind any state and variables from the user's own runs of the example,
// which belong to another cluster.
func copyExample(example string, work *workspace.Workspace) error {
	files, err := os.ReadDir(example)
	if err != nil {
		return err
	}
	for _, file := range files {
		if extension := filepath.Ext(file.Name()); extension != ".tf" && extension != ".yaml" {
			continue
		}
		content, err := os.ReadFile(filepath.Join(example, file.Name()))
		if err != nil {
			return err
		}
		if err := work.Write(file.Name(), string(content)); err != nil {
			return err
		}
	}
	return nil
}

func heading(text string) {
	fmt.Printf("\n==> %s\n", text)
}
