// Package workspace runs terraform or tofu in a temporary folder, apart from the user's settings.
package workspace

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Workspace is a folder for one configuration and its state.
type Workspace struct {
	Dir string

	cli     string
	mirrors []string
}

// New makes an empty workspace whose providers come only from the given filesystem mirrors.
func New(cli string, mirrors ...string) (*Workspace, error) {
	w := &Workspace{cli: cli}
	for _, mirror := range mirrors {
		path, err := filepath.Abs(mirror)
		if err != nil {
			return nil, err
		}
		w.mirrors = append(w.mirrors, path)
	}
	var err error
	w.Dir, err = os.MkdirTemp("", "kubecr-workspace-")
	return w, err
}

// Remove deletes the folder.
func (w *Workspace) Remove() {
	_ = os.RemoveAll(w.Dir) // nothing depends on it, and it is in the temporary directory
}

// Write creates or replaces a file in the folder.
func (w *Workspace) Write(name, content string) error {
	path := filepath.Join(w.Dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(content), 0o600)
}

// Init installs the providers. It connects no backend, so the only state in reach is the folder's own.
func (w *Workspace) Init(ctx context.Context) error {
	args := []string{"init", "-backend=false"}
	for _, mirror := range w.mirrors {
		args = append(args, "-plugin-dir="+mirror)
	}
	if output, err := w.Command(ctx, args...).CombinedOutput(); err != nil {
		return fmt.Errorf("%s init: %w\n%s", w.cli, err, output)
	}
	return nil
}

// Command prepares a run of the CLI. It inherits no variable that configures a CLI or names
// a cluster, and its home is the workspace, so that it finds no kubeconfig by itself.
func (w *Workspace) Command(ctx context.Context, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, w.cli, args...)
	command.Dir = w.Dir
	command.Env = append(slices.DeleteFunc(os.Environ(), isUserSetting),
		"HOME="+w.Dir, "CHECKPOINT_DISABLE=1", "TF_IN_AUTOMATION=1", "TF_INPUT=0")
	// An interrupt lets the CLI stop its providers, which a kill would leave running.
	command.Cancel = func() error { return command.Process.Signal(os.Interrupt) }
	command.WaitDelay = time.Minute
	return command
}

func isUserSetting(variable string) bool {
	return slices.ContainsFunc([]string{"TF_", "TERRAFORM_", "TOFU_", "KUBE", "XDG_"}, func(prefix string) bool {
		return strings.HasPrefix(variable, prefix)
	})
}
