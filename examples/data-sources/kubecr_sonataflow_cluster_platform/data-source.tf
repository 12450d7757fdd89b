data "kubecr_sonataflow_cluster_platform" "shared" {
  name = "shared"
}

output "services_namespace" {
  value = data.kubecr_sonataflow_cluster_platform.shared.platform_ref.namespace
}
