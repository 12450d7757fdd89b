package acceptance

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/definition"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/engine"
	"github.com/kubecr/terraform-provider-kubecr/internal/lifecycle/readiness"
	"github.com/kubecr/terraform-provider-kubecr/internal/provider"
)

var (
	// shared has the newest CRDs. Tests keep to namespaces of their own in it.
	shared *testcluster.Cluster
	cli    = os.Getenv("TF_ACC_TERRAFORM_PATH")
	// scratch lasts as long as the test binary.
	scratch string
)

// quick keeps the order of the provider's waits, and makes them short.
var quick = engine.Timing{
	Timing: cluster.Timing{Attempt: 4 * time.Second, Patience: 3 * time.Second, Poll: 200 * time.Millisecond},
	Wait:   readiness.Timing{Operator: 8 * time.Second, Stuck: 8 * time.Second, Heal: 8 * time.Second, Report: time.Second},
}

func TestMain(m *testing.M) {
	if os.Getenv(resource.EnvTfAcc) == "" {
		fmt.Println("skipped: run `make testacc`")
		return
	}
	var err error
	if scratch, err = os.MkdirTemp("", "kubecr-acceptance"); err != nil {
		log.Fatal(err)
	}
	if shared, err = testcluster.Open(context.Background(), definition.Definitions(definition.Newest)); err != nil {
		log.Fatal(err)
	}
	m.Run()
	if err := errors.Join(shared.Close(), closeOperated(), os.RemoveAll(scratch)); err != nil {
		log.Fatal(err)
	}
}

func isOpenTofu() bool {
	return strings.HasPrefix(filepath.Base(cli), "tofu")
}

// steps applies each step in turn, checks that a plan is then empty, and destroys at the end.
func steps(t *testing.T, all ...resource.TestStep) {
	t.Helper()
	resource.Test(t, resource.TestCase{
		ProtoV6ProviderFactories: map[string]func() (tfprotov6.ProviderServer, error){
			"kubecr": func() (tfprotov6.ProviderServer, error) { //nolint:unparam // The library sets the signature.
				return provider.NewServer(provider.Options{Version: "test", Timing: quick}), nil
			},
		},
		Steps: all,
	})
}

// providerBlock reaches a cluster and waits for no operator.
func providerBlock(kubeconfig string) string {
	return fmt.Sprintf("provider \"kubecr\" {\n  config_path    = %q\n  wait_for_ready = false\n}\n", kubeconfig)
}
