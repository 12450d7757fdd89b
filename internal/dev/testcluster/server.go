package testcluster

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"testing"

	"github.com/go-logr/logr"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/controller-runtime/pkg/log"
)

//go:embed tether.sh
var tether []byte

// server is a kube-apiserver and its etcd, with all of their files in dir.
type server struct {
	dir string
	env *envtest.Environment
	// stops end the programs and goroutines that use the server.
	stops []func()
}

func startServer(options Options) (*server, error) {
	log.SetLogger(logr.Discard()) // or envtest prints a stack trace to ask for a logger

	dir, err := os.MkdirTemp("", "kubecr-cluster-")
	if err != nil {
		return nil, err
	}
	s := &server{dir: dir}
	if err := s.start(options); err != nil {
		return nil, errors.Join(err, s.stop())
	}
	return s, nil
}

func (s *server) start(options Options) error {
	apiServerPath, err := s.tethered("kube-apiserver")
	if err != nil {
		return err
	}
	etcdPath, err := s.tethered("etcd")
	if err != nil {
		return err
	}

	// A CertDir of our own keeps certificates and tokens valid across a restart.
	apiServer := &envtest.APIServer{Path: apiServerPath, CertDir: s.dir}
	apiServer.Configure().
		Set("advertise-address", "127.0.0.1").
		Set("endpoint-reconciler-type", "none").
		Set("shutdown-send-retry-after", "true") // or an open watch delays a stop by a minute
	if options.Controllers {
		// envtest turns the check of a pod's ServiceAccount off, because it has nothing that makes the default one.
		apiServer.Configure().Disable("disable-admission-plugins")
	}
	for name, value := range options.Flags {
		apiServer.Configure().Set(name, value)
	}
	s.env = &envtest.Environment{
		ControlPlane: envtest.ControlPlane{
			APIServer: apiServer,
			Etcd:      &envtest.Etcd{Path: etcdPath, DataDir: filepath.Join(s.dir, "data")},
		},
		UseExistingCluster:       new(false), // whatever USE_EXISTING_CLUSTER says
		ControlPlaneStartTimeout: patience,
		ControlPlaneStopTimeout:  patience,
	}
	config, err := s.env.Start()
	if err != nil {
		return fmt.Errorf("starting kube-apiserver and etcd: %w", err)
	}
	return WriteKubeconfig(s.kubeconfig(), config)
}

// tethered returns a script that runs a program from PATH for no longer than this process lives.
func (s *server) tethered(name string) (string, error) {
	program, err := exec.LookPath(name)
	if err != nil {
		return "", fmt.Errorf("%w (make fetches it and puts it on PATH)", err)
	}
	if program, err = filepath.Abs(program); err != nil {
		return "", err
	}
	script := filepath.Join(s.dir, filepath.Base(name))
	if err := os.Symlink(program, script+".real"); err != nil {
		return "", err
	}
	// A child forked during the write would hold the script open, and it could not be run.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	return script, os.WriteFile(script, tether, 0o700)
}

func (s *server) kubeconfig() string {
	return filepath.Join(s.dir, "kubeconfig")
}

func (s *server) stop() error {
	for _, stop := range slices.Backward(s.stops) {
		stop()
	}
	var err error
	if s.env != nil {
		err = s.env.Stop()
	}
	return errors.Join(err, os.RemoveAll(s.dir))
}

// Restart stops the API server and starts it again on the same port, with the same data and
// credentials. It returns when the server is ready, and any goroutine may call it.
func (c *Cluster) Restart(ctx context.Context) error {
	if !c.Ours() {
		return errNotOurs
	}
	apiServer := c.server.env.ControlPlane.APIServer
	if err := apiServer.Stop(); err != nil {
		return fmt.Errorf("stopping kube-apiserver: %w", err)
	}
	if err := apiServer.Start(); err != nil {
		return fmt.Errorf("starting kube-apiserver again: %w", err)
	}
	return eventually(ctx, "the API server is ready", func(ctx context.Context) (bool, error) {
		return c.Typed.Discovery().RESTClient().Get().AbsPath("/readyz").Do(ctx).Error() == nil, nil
	})
}

var errNotOurs = errors.New("refusing to disturb a cluster that the tests did not start")

// SkipWithoutServer skips a test where plain `go test` finds no API server to start.
func SkipWithoutServer(t testing.TB) {
	t.Helper()
	if _, err := exec.LookPath("kube-apiserver"); err != nil {
		t.Skip("kube-apiserver is not on PATH: run make test-unit")
	}
}
