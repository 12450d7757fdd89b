package testcluster

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Run starts a program that ends with the cluster, and returns the path of its log. Its
// environment is env and the cluster's KUBECONFIG, so it can find no other cluster.
func (c *Cluster) Run(program string, env []string, args ...string) (string, error) {
	if !c.Ours() {
		return "", errNotOurs
	}
	script, err := c.server.tethered(program)
	if err != nil {
		return "", err
	}
	log, err := os.Create(script + ".log")
	if err != nil {
		return "", err
	}
	defer log.Close()

	ctx, kill := context.WithCancel(context.Background())
	command := exec.CommandContext(ctx, script, args...)
	command.Env = append([]string{"KUBECONFIG=" + c.Kubeconfig, "HOME=" + c.server.dir, "PATH=" + os.Getenv("PATH")}, env...)
	command.Stdout, command.Stderr = log, log
	if err := command.Start(); err != nil {
		kill()
		return "", fmt.Errorf("starting %s: %w", filepath.Base(program), err)
	}
	c.server.stops = append(c.server.stops, func() {
		kill()
		_ = command.Wait() // It reports the kill.
	})
	return log.Name(), nil
}

// Go runs a function until the cluster is closed, which cancels its context and waits for it.
func (c *Cluster) Go(run func(context.Context)) {
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan struct{})
	go func() {
		defer close(done)
		run(ctx)
	}()
	c.server.stops = append(c.server.stops, func() {
		cancel()
		<-done
	})
}

// runControllers starts the controllers that turn a Deployment into pods and remove what has
// lost its owner. They open no port.
func (c *Cluster) runControllers() error {
	_, err := c.Run("kube-controller-manager", nil, "--kubeconfig="+c.Kubeconfig, "--secure-port=0", "--leader-elect=false",
		"--controllers=deployment,replicaset,garbagecollector,serviceaccount", "--kube-api-qps=500", "--kube-api-burst=500")
	return err
}

// SkipWithoutControllers skips a test where there is no kube-controller-manager, as in envtest's own bundle.
func SkipWithoutControllers(t testing.TB) {
	t.Helper()
	if _, err := exec.LookPath("kube-controller-manager"); err != nil {
		t.Skip("kube-controller-manager is not on PATH")
	}
}
