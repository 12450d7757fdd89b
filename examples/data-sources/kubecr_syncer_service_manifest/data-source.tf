data "kubecr_syncer_service_manifest" "this" {
  target_namespace = "openshift-pipelines"

  config {
    node_selector = { "node-role.kubernetes.io/infra" = "" }

    toleration {
      key      = "node-role.kubernetes.io/infra"
      operator = "Exists"
    }
  }
}

# terraform output -raw syncer_yaml > deploy/syncer-service.yaml
output "syncer_yaml" {
  value     = data.kubecr_syncer_service_manifest.this.yaml
  sensitive = true
}
