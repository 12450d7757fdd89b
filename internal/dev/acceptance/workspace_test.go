package acceptance

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
	kjson "k8s.io/apimachinery/pkg/util/json"

	"github.com/kubecr/terraform-provider-kubecr/internal/engine"
	"github.com/kubecr/terraform-provider-kubecr/internal/provider"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

const requirement = `terraform {
  required_providers {
    kubecr = { source = "kubecr/kubecr" }
  }
}
`

var registries = []string{"registry.terraform.io", "registry.opentofu.org"}

// workspace is a folder in which a test runs the CLI.
type workspace struct {
	t   *testing.T
	dir string
	// env is added to each command's environment.
	env []string
	// timing, if set, serves the provider from this process with shorter waits.
	// Otherwise the CLI starts the real binary.
	timing *engine.Timing
}

// newWorkspace returns a workspace that runs the real binary, with config as its main.tf.
func newWorkspace(t *testing.T, config string) *workspace {
	t.Helper()
	cliConfig, err := installProvider()
	if err != nil {
		t.Fatal(err)
	}
	w := &workspace{t: t, dir: t.TempDir(), env: []string{"TF_CLI_CONFIG_FILE=" + cliConfig, "TF_IN_AUTOMATION=1", "TF_INPUT=0", "TF_CLI_ARGS=-no-color"}}
	w.write("versions.tf", requirement)
	w.must("init")
	w.configure(config)
	return w
}

// installProvider builds the binary into a mirror, and returns a CLI configuration that finds it and the peers.
var installProvider = sync.OnceValues(func() (string, error) {
	binary := filepath.Join(scratch, "terraform-provider-kubecr")
	if output, err := exec.CommandContext(context.Background(), "go", "build", "-ldflags=-s -w", "-o", binary, "../../..").CombinedOutput(); err != nil {
		return "", fmt.Errorf("building the provider: %w\n%s", err, output)
	}
	mirror := filepath.Join(scratch, "mirror")
	for _, registry := range registries {
		dir := filepath.Join(mirror, registry, "kubecr", "kubecr", "0.1.0", runtime.GOOS+"_"+runtime.GOARCH)
		if err := os.MkdirAll(dir, 0o750); err != nil {
			return "", err
		}
		if err := os.Link(binary, filepath.Join(dir, filepath.Base(binary))); err != nil {
			return "", err
		}
	}
	peers, err := os.ReadFile(os.Getenv("TF_CLI_CONFIG_FILE"))
	if err != nil {
		return "", err
	}
	path := filepath.Join(scratch, "cli.tfrc")
	both := strings.Replace(string(peers), "{", fmt.Sprintf("{\n  filesystem_mirror {\n    path = %q\n  }", mirror), 1)
	return path, os.WriteFile(path, []byte(both), 0o600)
})

func (w *workspace) write(name, content string) {
	w.t.Helper()
	path := filepath.Join(w.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		w.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		w.t.Fatal(err)
	}
}

func (w *workspace) configure(config string) {
	w.t.Helper()
	w.write("main.tf", config)
}

// run is a command that has been started.
type run struct {
	cmd    *exec.Cmd
	output bytes.Buffer
	stop   context.CancelFunc
}

func (w *workspace) start(args ...string) *run {
	w.t.Helper()
	ctx, stop := context.WithCancel(w.t.Context())
	r := &run{cmd: exec.CommandContext(ctx, cli, args...), stop: stop}
	r.cmd.Dir, r.cmd.Stdout, r.cmd.Stderr = w.dir, &r.output, &r.output
	r.cmd.Env = slices.Concat(os.Environ(), w.env)
	if w.timing != nil {
		r.cmd.Env = append(r.cmd.Env, "TF_REATTACH_PROVIDERS="+w.serve(ctx))
	}
	if err := r.cmd.Start(); err != nil {
		w.t.Fatal(err)
	}
	return r
}

// serve runs the provider in this process, and returns how the CLI attaches to it.
func (w *workspace) serve(ctx context.Context) string {
	w.t.Helper()
	server := func() tfprotov6.ProviderServer {
		return provider.NewServer(provider.Options{Version: "test", Timing: *w.timing})
	}
	listening, failed := make(chan *plugin.ReattachConfig), make(chan error, 1)
	go func() {
		failed <- tf6server.Serve("kubecr/kubecr", server, tf6server.WithDebug(ctx, listening, nil),
			tf6server.WithGoPluginLogger(hclog.NewNullLogger()), tf6server.WithLoggingSink(w.t), tf6server.WithoutLogStderrOverride())
	}()
	var config *plugin.ReattachConfig
	select {
	case config = <-listening:
	case err := <-failed:
		w.t.Fatal(err)
	}
	var entries []string
	for _, registry := range registries {
		entries = append(entries, fmt.Sprintf(`"%s/kubecr/kubecr":{"Protocol":"grpc","ProtocolVersion":6,"Pid":%d,"Test":true,"Addr":{"Network":%q,"String":%q}}`,
			registry, config.Pid, config.Addr.Network(), config.Addr.String()))
	}
	return "{" + strings.Join(entries, ",") + "}"
}

// wait returns the command's output, with each run of white space as one space because the
// CLI wraps its lines, and its exit code.
func (r *run) wait() (output string, code int) {
	_ = r.cmd.Wait() // The exit code tells.
	r.stop()
	return strings.Join(strings.Fields(r.output.String()), " "), r.cmd.ProcessState.ExitCode()
}

// must runs a command that has to succeed, and returns its output as wait does.
func (w *workspace) must(args ...string) string {
	w.t.Helper()
	output, _ := w.expect(0, args...)
	return output
}

// fails runs a command that has to fail, and returns its output as wait does.
func (w *workspace) fails(args ...string) string {
	w.t.Helper()
	output, _ := w.expect(1, args...)
	return output
}

func (w *workspace) expect(code int, args ...string) (output string, raw []byte) {
	w.t.Helper()
	r := w.start(args...)
	output, got := r.wait()
	if got != code {
		w.t.Fatalf("%v exited with %d, want %d:\n%s", args, got, code, &r.output)
	}
	return output, r.output.Bytes()
}

func (w *workspace) apply() string {
	w.t.Helper()
	return w.must("apply", "-auto-approve")
}

func (w *workspace) destroy() string {
	w.t.Helper()
	return w.must("destroy", "-auto-approve")
}

// plansNothing fails the test unless a plan is empty.
func (w *workspace) plansNothing() string {
	w.t.Helper()
	return w.must("plan", "-detailed-exitcode")
}

// plansChanges fails the test unless a plan has changes.
func (w *workspace) plansChanges() string {
	w.t.Helper()
	output, _ := w.expect(2, "plan", "-detailed-exitcode")
	return output
}

// tree runs a command that prints JSON.
func (w *workspace) tree(args ...string) map[string]any {
	w.t.Helper()
	_, raw := w.expect(0, args...)
	var value map[string]any
	if err := kjson.Unmarshal(raw, &value); err != nil {
		w.t.Fatalf("%v: %v\n%s", args, err, raw)
	}
	return value
}

// state returns the attributes of each resource in the root module, by address.
func (w *workspace) state() map[string]map[string]any {
	w.t.Helper()
	resources := map[string]map[string]any{}
	for _, resource := range tree.At[[]any](w.tree("show", "-json"), "values", "root_module", "resources") {
		resources[tree.At[string](resource, "address")] = tree.At[map[string]any](resource, "values")
	}
	return resources
}

func contains(t *testing.T, output string, wanted ...string) {
	t.Helper()
	for _, text := range wanted {
		if !strings.Contains(output, text) {
			t.Errorf("the output lacks %q:\n%s", text, output)
		}
	}
}

func lacks(t *testing.T, output string, unwanted ...string) {
	t.Helper()
	for _, text := range unwanted {
		if strings.Contains(output, text) {
			t.Errorf("the output has %q:\n%s", text, output)
		}
	}
}

// equalJSON fails the test unless a tree equals the one in want.
func equalJSON(t *testing.T, got any, want string) {
	t.Helper()
	var wanted any
	if err := kjson.Unmarshal([]byte(want), &wanted); err != nil {
		t.Fatal(err)
	}
	if !tree.Equal(got, wanted) {
		text, _ := json.Marshal(got)
		t.Errorf("got  %s\nwant %s", text, want)
	}
}
