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
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/kubelet"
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

// benchCluster is the cluster that runs share.
type benchCluster struct {
	settings
	cluster *testcluster.Cluster
	kubelet *kubelet.Kubelet // nil without an operator
	dir     string           // for the audit log and the newer peer
}

// cost is what one run of the CLI took.
type cost struct {
	usage
	elapsed  time.Duration
	ended    time.Time
	requests int
}

// usage is what the operating system saw of a run.
type usage struct {
	providerCPU    time.Duration
	providerMemory uint64 // the peak of the largest provider process, in bytes
	cliMemory      uint64
}

// withCluster starts a cluster for as long as use runs.
func withCluster(ctx context.Context, s settings, operated bool, use func(*benchCluster) error) (err error) {
	b := &benchCluster{settings: s}
	if b.dir, err = os.MkdirTemp("", "kubecr-bench-"); err != nil {
		return err
	}
	defer func() {
		if b.cluster != nil {
			err = errors.Join(err, b.cluster.Close())
		}
		err = errors.Join(err, os.RemoveAll(b.dir))
	}()
	if s.newerPeer != "" {
		if err := installNewerPeer(s.newerPeer, b.dir); err != nil {
			return err
		}
	}
	start := b.startAudited
	if operated {
		start = b.startOperated
	}
	if err := start(ctx); err != nil {
		return err
	}
	time.Sleep(crdSettling)
	return use(b)
}

func (b *benchCluster) startAudited(ctx context.Context) (err error) {
	policy := filepath.Join(b.dir, "policy.yaml")
	if err := os.WriteFile(policy, []byte(auditPolicy), 0o600); err != nil {
		return err
	}
	b.cluster, err = testcluster.Start(ctx, testcluster.Options{
		CRDs:  definition.Definitions(definition.Newest),
		Flags: map[string]string{"audit-policy-file": policy, "audit-log-path": b.auditLog(), "audit-log-maxsize": "100000"},
	})
	return err
}

func (b *benchCluster) auditLog() string {
	return filepath.Join(b.dir, "requests.log")
}

// requestsSoFar counts none beside an operator, whose requests would be mixed in.
func (b *benchCluster) requestsSoFar() (int, error) {
	if b.hasOperator() {
		return 0, nil
	}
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
	work, err := workspace.New(b.cli, b.plugins, b.peers, b.dir)
	if err != nil {
		return nil, err
	}
	if err = work.Write("provider.tf", c.providerConfig(b.source, kubeconfig, b.hasOperator())); err == nil {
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
	ended := time.Now()
	if err == nil && !bytes.Contains(output.Bytes(), []byte(expected)) {
		err = fmt.Errorf("its output lacks %q", expected)
	}
	if err != nil {
		const shown = 4000
		return cost{}, fmt.Errorf("%s %s: %w\n%s", b.cli, args[0], err, output.Bytes()[max(0, output.Len()-shown):])
	}
	after, err := b.requestsSoFar()
	return cost{usage: usage, elapsed: ended.Sub(start), ended: ended, requests: after - before}, err
}
