package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/prometheus/procfs"
	"golang.org/x/sys/unix"
)

const (
	clockTick      = 10 * time.Millisecond // the unit of CPU time in /proc
	sampleInterval = 25 * time.Millisecond
)

// runObserved runs the CLI, and tells its usage from that of its children, the providers.
// rusage would give only the two together.
func runObserved(command *exec.Cmd) (usage, error) {
	if err := command.Start(); err != nil {
		return usage{}, err
	}
	pid := command.Process.Pid
	exited := make(chan error, 1)
	go func() { exited <- awaitExit(pid) }()

	var seen usage
	samples := time.NewTicker(sampleInterval)
	defer samples.Stop()
	for {
		select {
		case <-samples.C:
			seen.cliMemory = max(seen.cliMemory, peakMemory(pid))
			for _, child := range providers(pid) {
				seen.providerMemory = max(seen.providerMemory, peakMemory(child))
			}
		case waitErr := <-exited:
			var err error
			seen.providerCPU, err = childrenCPU(pid)
			return seen, errors.Join(waitErr, err, command.Wait())
		}
	}
}

// awaitExit leaves the process unreaped, so that /proc still has its totals.
func awaitExit(pid int) error {
	for {
		if err := unix.Waitid(unix.P_PID, pid, new(unix.Siginfo), unix.WEXITED|unix.WNOWAIT, nil); !errors.Is(err, unix.EINTR) {
			return err
		}
	}
}

func childrenCPU(pid int) (time.Duration, error) {
	process, err := procfs.NewProc(pid)
	if err != nil {
		return 0, err
	}
	stat, err := process.Stat()
	return time.Duration(stat.CUTime+stat.CSTime) * clockTick, err
}

// peakMemory is zero for a process that has ended.
func peakMemory(pid int) uint64 {
	process, err := procfs.NewProc(pid)
	if err != nil {
		return 0
	}
	status, _ := process.NewStatus()
	return status.VmHWM
}

// providers leaves out a child that has not yet become a provider, which still shows the CLI's memory.
func providers(cli int) []int {
	var pids []int
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", cli))
	for _, thread := range threads {
		children, _ := os.ReadFile(thread) // empty if the thread has ended
		for child := range strings.FieldsSeq(string(children)) {
			// The name under which it was started, cut to 15 bytes. The file behind -newer-peer may have any other.
			name, _ := os.ReadFile("/proc/" + child + "/comm")
			if pid, err := strconv.Atoi(child); err == nil && strings.HasPrefix(string(name), "terraform-provi") {
				pids = append(pids, pid)
			}
		}
	}
	return pids
}
