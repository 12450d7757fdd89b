resource "kubecr_syncer_service" "this" {
  target_namespace = "openshift-pipelines"

  config {
    priority_class_name = "system-cluster-critical"

    toleration {
      key      = "node-role.kubernetes.io/infra"
      operator = "Exists"
      effect   = "NoSchedule"
    }
  }

  options {
    deployments = {
      "workload-controller" = { spec = { replicas = 2 } }
    }
  }

  # Options last only on a cluster that has no TektonConfig.
  checks {
    ignore = ["tekton-config"]
  }
}
