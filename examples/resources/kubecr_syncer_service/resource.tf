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
}
