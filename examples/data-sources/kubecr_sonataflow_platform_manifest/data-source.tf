data "kubecr_sonataflow_platform_manifest" "this" {
  name      = "sonataflow-platform"
  namespace = "workflows"
  services  = { jobService = { enabled = true } }
}

# terraform output -raw platform_yaml > deploy/platform.yaml
output "platform_yaml" {
  value     = data.kubecr_sonataflow_platform_manifest.this.yaml
  sensitive = true
}
