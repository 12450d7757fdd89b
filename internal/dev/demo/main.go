// Command demo applies an example to a throw-away cluster, shows the result and cleans up.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/definition"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/operator"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/tools/workspace"
)

const whatIsReal = `The API server and the controllers are real. The operator and the kubelet are
played, so pods are scheduled and report ready, but no container runs.`

var leftovers = regexp.MustCompile(`^\.|\.tfstate|\.tfvars`)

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

	heading("Starting a throw-away cluster on loopback")
	cluster, err := operator.Start(ctx, definition.Definitions(definition.Newest))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, cluster.Close()) }()
	if !operator.IsReal() {
		fmt.Println(whatIsReal)
	}

	work, err := workspace.New(cli, plugins)
	if err != nil {
		return err
	}
	defer work.Remove()
	if err := copyExample(example, work); err != nil {
		return err
	}
	if err := work.Write("terraform.tfvars", fmt.Sprintf("kubeconfig = %q\n", cluster.Kubeconfig)); err != nil {
		return err
	}
	if err := work.Init(ctx); err != nil {
		return err
	}

	show := exec.CommandContext(ctx, "kubectl", "get", "sonataflows,configmaps,secrets,deployments,pods")
	show.Env = []string{"KUBECONFIG=" + cluster.Kubeconfig, "HOME=" + work.Dir}
	for _, step := range []struct {
		title   string
		command *exec.Cmd
	}{
		{"Testing the workflow's logic, with no cluster", work.Command(ctx, "test")},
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
	heading("Done: the project was tested, deployed, planned empty and destroyed")
	return nil
}

// copyExample leaves behind any state and variables from the user's own runs of the example,
// which belong to another cluster.
func copyExample(example string, work *workspace.Workspace) error {
	return fs.WalkDir(os.DirFS(example), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == ".terraform":
			return fs.SkipDir
		case entry.IsDir() || leftovers.MatchString(entry.Name()):
			return nil
		}
		content, err := os.ReadFile(filepath.Join(example, path))
		if err != nil {
			return err
		}
		return work.Write(path, string(content))
	})
}

func heading(text string) {
	fmt.Printf("\n==> %s\n", text)
}
