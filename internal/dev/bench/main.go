// Command bench times this provider and its peers through the real CLI, against one real
// API server, and prints Markdown tables. It checks that each timed step did its work.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path"
	"slices"
	"strings"
	"syscall"
)

// settings are the command's flags.
type settings struct {
	cli, source, plugins, peers string
	newerPeer, projects         string
	cases, contenders           patterns
	repeats                     int
	hold                        bool
}

func main() {
	s := settings{}
	flag.StringVar(&s.cli, "cli", "terraform", "terraform or tofu")
	flag.StringVar(&s.source, "source", "", "this provider's namespace/name")
	flag.StringVar(&s.plugins, "plugins", "", "the filesystem mirror that holds this provider")
	flag.StringVar(&s.peers, "peers", "", "the filesystem mirror that holds the peers")
	flag.StringVar(&s.newerPeer, "newer-peer", "", "a `binary` of alekc/kubectl, to run as kubectl_newer")
	flag.StringVar(&s.projects, "projects", "", "a `folder` of projects with YAML workflows, to take in place of made-up ones")
	flag.Func("cases", "comma-separated `patterns`, such as 'string-*'. Without any, those of the performance guide run. The cases:\n"+strings.Join(caseNames(), ", "), s.cases.set(caseNames()))
	flag.Func("contenders", "comma-separated `patterns` out of: "+strings.Join(contenderNames(), ", "), s.contenders.set(contenderNames()))
	flag.IntVar(&s.repeats, "repeats", 0, "runs to take the median of (default: 1 to 5, by how long a run takes)")
	flag.BoolVar(&s.hold, "hold", false, "stop after the first create and keep its workspace and cluster until interrupted, for profiling")
	flag.Parse()

	log.SetFlags(0)
	if s.source == "" || s.plugins == "" || s.peers == "" || s.repeats < 0 || flag.NArg() > 0 {
		log.Fatal("usage: make bench ARGS='[-cases PATTERNS] [-contenders PATTERNS] [-repeats N] [-newer-peer BINARY] [-projects FOLDER] [-hold]'")
	}
	if err := run(s); err != nil {
		log.Fatal(err)
	}
}

func run(s settings) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	var header string
	var compared, waited []lifeCycleResult
	var others []operationResult
	err := withCluster(ctx, s, false, func(b *benchCluster) (err error) {
		if header, err = b.describe(ctx); err != nil {
			return err
		}
		if compared, err = b.runLifeCycles(ctx); err != nil {
			return err
		}
		others, err = b.runOperations(ctx)
		return err
	})
	// The operator gets a cluster of its own afterwards, so that it takes no time from the other cases.
	if err == nil && slices.ContainsFunc(lifeCycles, func(c lifeCycle) bool { return c.waits && s.cases.pick(c.name) }) {
		err = withCluster(ctx, s, true, func(b *benchCluster) (err error) {
			waited, err = b.runLifeCycles(ctx)
			return err
		})
	}
	if err == nil && len(compared)+len(waited)+len(others) == 0 {
		return errors.New("none of the chosen contenders runs any of the chosen cases")
	}
	// What was measured before a failure is still printed.
	fmt.Print(header, timeTable(compared), costTable(compared), waitTable(waited), operationTable(others))
	return err
}

// rounds is how often to run something that would by default run usual times.
func (s settings) rounds(usual int) int {
	if s.repeats > 0 {
		return s.repeats
	}
	return usual
}

// patterns pick names, as a shell does. No patterns pick every name.
type patterns []string

func (p patterns) pick(name string) bool {
	return len(p) == 0 || slices.ContainsFunc(p, func(pattern string) bool {
		matched, _ := path.Match(pattern, name) // a malformed pattern picks nothing, which set refuses
		return matched
	})
}

func (p *patterns) set(names []string) func(string) error {
	return func(list string) error {
		for pattern := range strings.SplitSeq(list, ",") {
			if !slices.ContainsFunc(names, patterns{pattern}.pick) {
				return fmt.Errorf("%q matches nothing", pattern)
			}
			*p = append(*p, pattern)
		}
		return nil
	}
}

func caseNames() []string {
	var names []string
	for _, c := range lifeCycles {
		names = append(names, c.name)
	}
	for _, o := range operations {
		names = append(names, o.name)
	}
	return names
}

func contenderNames() []string {
	var names []string
	for _, c := range contenders {
		names = append(names, c.name)
	}
	return names
}
