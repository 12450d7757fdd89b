package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/prometheus/procfs"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/definition"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/tools/workspace"
)

// auditPolicy logs one line for each client's request, before it is answered. That counts
// requests exactly, with no proxy in the timed path.
const auditPolicy = `
apiVersion: audit.k8s.io/v1
kind: Policy
omitStages: [ResponseStarted, ResponseComplete, Panic]
rules:
  - {level: None, users: ["system:apiserver", "system:anonymous"]}
  - {level: Metadata}
`

// crdSettling is how long the API server goes on delaying creates after a CRD is installed.
const crdSettling = 6 * time.Second

// benchCluster is the cluster that every run shares.
type benchCluster struct {
	settings
	cluster  *testcluster.Cluster
	auditDir string
}

// cost is what one run of the CLI took.
type cost struct {
	usage
	elapsed  time.Duration
	requests int
}

// usage is what the operating system saw of a run.
type usage struct {
	providerCPU    time.Duration
	providerMemory uint64 // the peak of the largest provider process, in bytes
	cliMemory      uint64
}

func openBenchCluster(ctx context.Context, s settings) (_ *benchCluster, err error) {
	b := &benchCluster{settings: s}
	if b.auditDir, err = os.MkdirTemp("", "kubecr-audit-"); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			_ = os.RemoveAll(b.auditDir)
		}
	}()
	policy := filepath.Join(b.auditDir, "policy.yaml")
	if err := os.WriteFile(policy, []byte(auditPolicy), 0o600); err != nil {
		return nil, err
	}
	b.cluster, err = testcluster.Start(ctx, testcluster.Options{
		CRDs:  definition.Definitions(definition.Newest),
		Flags: map[string]string{"audit-policy-file": policy, "audit-log-path": b.auditLog(), "audit-log-maxsize": "100000"},
	})
	if err != nil {
		return nil, err
	}
	time.Sleep(crdSettling)
	return b, nil
}

func (b *benchCluster) close() error {
	return errors.Join(b.cluster.Close(), os.RemoveAll(b.auditDir))
}

func (b *benchCluster) auditLog() string {
	return filepath.Join(b.auditDir, "requests.log")
}

func (b *benchCluster) requestsSoFar() (int, error) {
	lines, err := os.ReadFile(b.auditLog())
	return bytes.Count(lines, []byte("\n")), err
}

// describe names the software and the hardware.
func (b *benchCluster) describe(ctx context.Context) (string, error) {
	version, err := exec.CommandContext(ctx, b.cli, "version").Output()
	if err != nil {
		return "", fmt.Errorf("%s version: %w", b.cli, err)
	}
	cli, _, _ := strings.Cut(string(version), "\n")
	server, err := b.cluster.Typed.Discovery().ServerVersion()
	if err != nil {
		return "", err
	}
	proc, err := procfs.NewDefaultFS()
	if err != nil {
		return "", fmt.Errorf("the benchmark needs Linux: %w", err)
	}
	cpus, err := proc.CPUInfo()
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("%s and kube-apiserver %s, on %d cores (%s).\n", cli, server.GitVersion, runtime.NumCPU(), cpus[0].ModelName), nil
}

// workspace returns an initialised workspace in which a contender's provider reaches the cluster of kubeconfig.
func (b *benchCluster) workspace(ctx context.Context, c *contender, kubeconfig string) (*workspace.Workspace, error) {
	work, err := workspace.New(b.cli, b.plugins, b.peers)
	if err != nil {
		return nil, err
	}
	if err = work.Write("provider.tf", c.providerConfig(b.source, kubeconfig)); err == nil {
		err = work.Init(ctx)
	}
	if err != nil {
		work.Remove()
		return nil, err
	}
	return work, nil
}

// measure runs the CLI, which must succeed and print expected.
func (b *benchCluster) measure(ctx context.Context, work *workspace.Workspace, expected string, args ...string) (cost, error) {
	before, err := b.requestsSoFar()
	if err != nil {
		return cost{}, err
	}
	var output bytes.Buffer
	command := work.Command(ctx, append(args, "-no-color")...)
	command.Stdout, command.Stderr = &output, &output

	start := time.Now()
	usage, err := runObserved(command)
	elapsed := time.Since(start)
	if err == nil && !bytes.Contains(output.Bytes(), []byte(expected)) {
		err = fmt.Errorf("its output lacks %q", expected)
	}
	if err != nil {
		const shown = 4000
		return cost{}, fmt.Errorf("%s %s: %w\n%s", b.cli, args[0], err, output.Bytes()[max(0, output.Len()-shown):])
	}
	after, err := b.requestsSoFar()
	return cost{usage: usage, elapsed: elapsed, requests: after - before}, err
}
