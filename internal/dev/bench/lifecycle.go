package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/faultproxy"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/tools/workspace"
)

// subject is what a life cycle deploys.
type subject interface {
	// size counts its workflows, projects or other units.
	size() int
	// configure writes a contender's configuration for a revision. It counts the resources in it, and those that the revision edits.
	configure(work *workspace.Workspace, s settings, c *contender, revision int) (resources, edited int, err error)
	// verify checks that the cluster holds a revision.
	verify(ctx context.Context, b *benchCluster, work *workspace.Workspace, c *contender, revision int) error
}

// lifeCycle is a case in which each contender creates, plans, updates and destroys a subject.
type lifeCycle struct {
	name string
	subject
	roundTrip time.Duration
	rounds    int
	small     bool // slow contenders run it too, by default once
	peersOnce bool // a peer takes a minute, so by default it runs once
	extra     bool // runs only when -cases picks it
	waits     bool // runs with an operator, and for this provider alone
}

var lifeCycles = []lifeCycle{
	{name: "projects-1", subject: projects(1), rounds: 5},
	{name: "projects-40", subject: projects(40), rounds: 3, peersOnce: true},
	{name: "projects-40-30ms", subject: projects(40), rounds: 3, peersOnce: true, roundTrip: 30 * time.Millisecond, extra: true},
	{name: "projects-1-waiting", subject: projects(1), rounds: 3, waits: true},
	{name: "projects-40-waiting", subject: projects(40), rounds: 3, waits: true},
	{name: "string-1", subject: workflows(1, 4), rounds: 5, small: true},
	{name: "string-20", subject: workflows(20, 4), rounds: 3, small: true, extra: true},
	{name: "string-100", subject: workflows(100, 4), rounds: 7},
	{name: "string-1000", subject: workflows(1000, 4), rounds: 1, extra: true},
	{name: "string-5x500", subject: workflows(5, 500), rounds: 7},
	{name: "string-100-30ms", subject: workflows(100, 4), rounds: 3, roundTrip: 30 * time.Millisecond},
	{name: "object-1", subject: workflows(1, 4).asObject(), rounds: 5, extra: true},
	{name: "object-100", subject: workflows(100, 4).asObject(), rounds: 3, extra: true},
	{name: "object-5x500", subject: workflows(5, 500).asObject(), rounds: 3},
	{name: "platform-1", subject: workload{kind: platform, objects: 1}, rounds: 5, extra: true},
	{name: "profile-1", subject: workload{kind: clusterProfile, objects: 1}, rounds: 5, small: true, extra: true},
	{name: "profile-100", subject: workload{kind: clusterProfile, objects: 100}, rounds: 3, extra: true},
	{name: "syncer-1", subject: workload{kind: syncerService, objects: 1}, rounds: 5, small: true, extra: true},
}

var steps = [...]struct {
	name     string
	args     []string
	expected string // in the output; N is the number of resources that the step acts on
	revision int    // in the cluster afterwards
}{
	{"create", []string{"apply", "-auto-approve"}, "Resources: N added, 0 changed, 0 destroyed", 1},
	{"plan", []string{"plan", "-detailed-exitcode"}, "no changes are needed", 1},
	{"update", []string{"apply", "-auto-approve"}, "Resources: 0 added, N changed, 0 destroyed", 2},
	{"destroy", []string{"destroy", "-auto-approve"}, "Resources: N destroyed", gone},
}

// round is one contender's pass through the steps.
type round struct {
	costs     [len(steps)]cost
	stateSize int64 // after create
	// lags are the times from the last pod's readiness to the end of each step that waits for pods.
	lags [len(steps)]time.Duration
}

type lifeCycleResult struct {
	lifeCycle
	contender *contender
	rounds    []round
}

func (b *benchCluster) runLifeCycles(ctx context.Context) ([]lifeCycleResult, error) {
	var results []lifeCycleResult
	warm := map[*contender]bool{}
	for _, c := range lifeCycles {
		if !b.cases.pick(c.name) || c.extra && len(b.cases) == 0 || c.waits != b.hasOperator() {
			continue
		}
		var entries []lifeCycleResult
		for _, contender := range contenders {
			if !b.contenders.pick(contender.name) || contender.slow && !c.small || c.waits && contender != kubecr ||
				contender == newerPeer && b.newerPeer == "" {
				continue
			}
			entries = append(entries, lifeCycleResult{lifeCycle: c, contender: contender})
			// The first run reads a provider from disk, and makes the server build its OpenAPI documents.
			if !warm[contender] && !b.hold && !c.waits {
				warm[contender] = true
				if _, err := b.runRound(ctx, lifeCycle{name: "warm-up", subject: workflows(1, 4)}, contender); err != nil {
					return results, fmt.Errorf("warm-up, %s: %w", contender.name, err)
				}
			}
		}
		if err := b.interleave(ctx, c, entries); err != nil {
			return results, err
		}
		results = append(results, entries...)
	}
	return results, nil
}

// interleave has the contenders take turns, each round in another order, so that a change in
// the machine's speed falls on all of them.
func (b *benchCluster) interleave(ctx context.Context, c lifeCycle, entries []lifeCycleResult) error {
	for number := range b.rounds(c.rounds) {
		for turn := range entries {
			entry := &entries[(number+turn)%len(entries)]
			if once := entry.contender.slow || c.peersOnce && entry.contender != kubecr; once && number >= b.rounds(1) {
				continue
			}
			round, err := b.runRound(ctx, c, entry.contender)
			if err != nil {
				return fmt.Errorf("%s, %s: %w", c.name, entry.contender.name, err)
			}
			entry.rounds = append(entry.rounds, round)
		}
	}
	return nil
}

func (b *benchCluster) runRound(ctx context.Context, c lifeCycle, contender *contender) (round, error) {
	kubeconfig, disconnect, err := b.connect(c.roundTrip)
	if err != nil {
		return round{}, err
	}
	defer disconnect()
	work, err := b.workspace(ctx, contender, kubeconfig)
	if err != nil {
		return round{}, err
	}
	defer work.Remove()

	var result round
	var times strings.Builder
	var resources, configured int
	for i, step := range steps {
		affected, isNewRevision := resources, step.revision > configured
		if isNewRevision {
			configured = step.revision
			if resources, affected, err = c.configure(work, b.settings, contender, step.revision); err != nil {
				return round{}, err
			}
		}
		if result.costs[i], err = b.measure(ctx, work, strings.Replace(step.expected, "N", strconv.Itoa(affected), 1), step.args...); err != nil {
			return round{}, fmt.Errorf("%s: %w", step.name, err)
		}
		if c.waits && isNewRevision {
			ready, err := b.lastReady(ctx, c.size(), step.revision)
			if err != nil {
				return round{}, fmt.Errorf("after %s: %w", step.name, err)
			}
			result.lags[i] = result.costs[i].ended.Sub(ready)
		}
		if c.waits && step.revision == gone {
			if err := b.awaitCleanUp(ctx); err != nil {
				return round{}, fmt.Errorf("after %s: %w", step.name, err)
			}
		}
		if err := c.verify(ctx, b, work, contender, step.revision); err != nil {
			return round{}, fmt.Errorf("after %s: %w", step.name, err)
		}
		if i == 0 {
			state, err := os.Stat(filepath.Join(work.Dir, "terraform.tfstate"))
			if err != nil {
				return round{}, err
			}
			result.stateSize = state.Size()
		}
		if b.hold {
			log.Printf("Holding until interrupted: %s -chdir=%s plan", b.cli, work.Dir)
			<-ctx.Done()
			return round{}, ctx.Err()
		}
		fmt.Fprintf(&times, "  %s %.2f s", step.name, result.costs[i].elapsed.Seconds())
	}
	log.Printf("%-20s %-20s%s", c.name, contender.name, &times)
	return result, nil
}

// connect returns a kubeconfig for the cluster as it would be at a distance.
func (b *benchCluster) connect(roundTrip time.Duration) (kubeconfig string, disconnect func(), err error) {
	if roundTrip == 0 {
		return b.cluster.Kubeconfig, func() {}, nil
	}
	proxy, err := faultproxy.Start(b.cluster.Config)
	if err != nil {
		return "", nil, err
	}
	proxy.SetRoundTrip(roundTrip)
	kubeconfig = b.cluster.Kubeconfig + ".distant"
	if err := testcluster.WriteKubeconfig(kubeconfig, proxy.Config()); err != nil {
		proxy.Close()
		return "", nil, err
	}
	return kubeconfig, proxy.Close, nil
}
