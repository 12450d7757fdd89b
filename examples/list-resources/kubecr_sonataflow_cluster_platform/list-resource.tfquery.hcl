# terraform query -generate-config-out=generated.tf
list "kubecr_sonataflow_cluster_platform" "all" {
  provider = kubecr
}
