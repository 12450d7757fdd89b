data "kubecr_sonataflow_platforms" "all" {}

output "namespaces_with_a_platform" {
  value = distinct(data.kubecr_sonataflow_platforms.all.items[*].namespace)
}
