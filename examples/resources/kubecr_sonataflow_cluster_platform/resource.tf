resource "kubecr_sonataflow_cluster_platform" "this" {
  name = "shared"

  platform_ref {
    name      = kubecr_sonataflow_platform.this.name
    namespace = kubecr_sonataflow_platform.this.namespace
  }
}
