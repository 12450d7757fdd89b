package acceptance

import (
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/compare"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/knownvalue"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"
	"github.com/hashicorp/terraform-plugin-testing/statecheck"
	"github.com/hashicorp/terraform-plugin-testing/terraform"
	"github.com/hashicorp/terraform-plugin-testing/tfjsonpath"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/clusterprofile"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/syncerservice"
)

// version is a resource's configuration, and what the cluster then holds, as YAML.
type version struct {
	config, content string
}

// livesAndDies creates an object, imports it both ways, updates it, restores it after a deletion
// outside Terraform, and destroys it.
func livesAndDies(t *testing.T, c *testcluster.Cluster, o object, address, id string, first, second version) {
	t.Helper()
	uid := tfjsonpath.New("uid")
	keepsUID, changesUID := statecheck.CompareValue(compare.ValuesSame()), statecheck.CompareValue(compare.ValuesDiffer())
	applies := func(v version, action plancheck.ResourceActionType, checks ...statecheck.StateCheck) resource.TestStep {
		return resource.TestStep{
			Config:           providerBlock(c.Kubeconfig) + v.config,
			ConfigPlanChecks: resource.ConfigPlanChecks{PreApply: []plancheck.PlanCheck{plancheck.ExpectResourceAction(address, action)}},
			ConfigStateChecks: append(checks,
				statecheck.ExpectKnownValue(address, tfjsonpath.New("id"), knownvalue.StringExact(id)),
				statecheck.ExpectKnownValue(address, uid, knownvalue.StringFunc(func(got string) error {
					if want := o.get("metadata", "uid"); got != want {
						return fmt.Errorf("the cluster has %v", want)
					}
					return nil
				})),
			),
			Check: func(*terraform.State) error {
				hasAttributes(t, map[string]any{"labels": o.get("metadata", "labels"), "spec": o.get("spec")}, v.content)
				return nil
			},
		}
	}
	restores := applies(second, plancheck.ResourceActionCreate, changesUID.AddStateValue(address, uid))
	restores.PreConfig = o.delete

	steps(t,
		applies(first, plancheck.ResourceActionCreate, keepsUID.AddStateValue(address, uid)),
		resource.TestStep{ResourceName: address, ImportState: true, ImportStateId: id, ImportStateVerify: true},
		resource.TestStep{ResourceName: address, ImportState: true, ImportStateId: id, ImportStateKind: resource.ImportBlockWithID},
		applies(second, plancheck.ResourceActionUpdate, keepsUID.AddStateValue(address, uid), changesUID.AddStateValue(address, uid)),
		restores,
	)
	if o.read() != nil {
		t.Error("the object outlived its destruction")
	}
}

func TestAWorkflowsLifeCycle(t *testing.T) {
	t.Parallel()
	namespace := shared.Namespace(t)
	first := version{
		workflowBlock(namespace, "orders", `jsonencode({ start = "Greet", states = [{ name = "Greet", type = "inject", data = { message = "hello" }, end = true }] })`, `
			labels       = { team = "shop", tier = "1" }
			profile      = "gitops"
			pod_template = { replicas = 2, container = { image = "orders:1" } }
			persistence {
			  postgresql {
			    secret_ref { name = "db" }
			    service_ref { name = "db" }
			  }
			}
			sink { uri = "http://broker" }`), `
labels: {team: shop, tier: "1"}
spec:
  ` + existingFlow + `
  podTemplate: {replicas: 2, container: {image: "orders:1"}}
  persistence: {dbMigrationStrategy: service, postgresql: {secretRef: {name: db}, serviceRef: {name: db}}}
  sink: {uri: "http://broker"}`,
	}
	second := version{
		workflowBlock(namespace, "orders", greeting("goodbye"), `
			labels       = { team = "till" }
			pod_template = { container = { image = "orders:2" } }
			persistence {}`), `
labels: {team: till}
spec:
  flow: {start: Greet, states: [{name: Greet, type: inject, data: {message: goodbye}, end: true}]}
  podTemplate: {container: {image: "orders:2"}}
  persistence: {dbMigrationStrategy: service}`,
	}
	livesAndDies(t, shared, objectIn(t, shared, sonataflow.Kind, namespace, "orders"), "kubecr_sonataflow.orders", namespace+"/orders", first, second)
}

func TestAClusterProfilesLifeCycle(t *testing.T) {
	t.Parallel()
	namespace := shared.Namespace(t)
	first := version{
		profileBlock(namespace, "eu1", `
			display_name       = "EU 1"
			kubernetes_version = "1.34.3"
			properties         = { region = "eu" }
			condition {
			  type   = "ControlPlaneHealthy"
			  status = "True"
			}
			access_provider {
			  name       = "eks"
			  server     = "https://eu1.example.com"
			  extensions = { "client.authentication.k8s.io/exec" = jsonencode({ cluster = "eu1" }) }
			}`),
		`{labels: {x-k8s.io/cluster-manager: terraform}, spec: {displayName: EU 1, clusterManager: {name: terraform}}}`,
	}
	second := version{
		profileBlock(namespace, "eu1", "labels = { tier = \"1\" }\nproperties = { zone = \"a\" }"),
		`{labels: {x-k8s.io/cluster-manager: terraform, tier: "1"}, spec: {clusterManager: {name: terraform}}}`,
	}
	livesAndDies(t, shared, objectIn(t, shared, clusterprofile.Kind, namespace, "eu1"), "kubecr_cluster_profile.eu1", namespace+"/eu1", first, second)
}

// The SyncerService is a singleton, so this needs a cluster of its own.
func syncerServiceLivesAndDies(t *testing.T, c *testcluster.Cluster) {
	first := version{`
		resource "kubecr_syncer_service" "this" {
		  target_namespace = "pipelines"
		  config {
		    priority_class_name = "high"
		    toleration {
		      key                = "infra"
		      toleration_seconds = 0
		    }
		  }
		  options {
		    disabled    = false
		    deployments = { syncer = { spec = { replicas = 2, paused = true } } }
		    webhook_configuration_option {
		      name           = "hook.example.com"
		      failure_policy = "Ignore"
		    }
		  }
		  network_policy { disabled = true }
		}`, `
spec:
  targetNamespace: pipelines
  config: {priorityClassName: high, tolerations: [{key: infra, tolerationSeconds: 0}]}
  options:
    disabled: false
    deployments: {syncer: {spec: {replicas: 2, paused: true}}}
    webhookConfigurationOptions: {hook.example.com: {failurePolicy: Ignore}}
  networkPolicy: {disabled: true}`,
	}
	second := version{`
		resource "kubecr_syncer_service" "this" {
		  labels           = { tier = "1" }
		  target_namespace = "pipelines"
		  options {
		    deployments = { syncer = { spec = { replicas = 0 } } }
		  }
		}`,
		`{labels: {tier: "1"}, spec: {targetNamespace: pipelines, options: {deployments: {syncer: {spec: {replicas: 0}}}}}}`,
	}
	livesAndDies(t, c, objectIn(t, c, syncerservice.Kind, "", "syncer-service"), "kubecr_syncer_service.this", "syncer-service", first, second)
}
