data "kubecr_sonataflow_cluster_platforms" "all" {}

output "cluster_platforms" {
  value = data.kubecr_sonataflow_cluster_platforms.all.items[*].name
}
