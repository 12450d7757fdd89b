data "kubecr_sonataflow_platform" "this" {
  name      = "sonataflow-platform"
  namespace = "workflows"
}

output "registry" {
  value = try(data.kubecr_sonataflow_platform.this.build.config.registry.address, null)
}
