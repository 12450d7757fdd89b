data "kubecr_sonataflow_cluster_platform_manifest" "shared" {
  name = "shared"

  platform_ref {
    name      = "sonataflow-platform"
    namespace = "workflows"
  }
}

# terraform output -raw cluster_platform_yaml > deploy/cluster-platform.yaml
output "cluster_platform_yaml" {
  value     = data.kubecr_sonataflow_cluster_platform_manifest.shared.yaml
  sensitive = true
}
