data "kubecr_sonataflow_manifest" "orders" {
  name      = "orders"
  namespace = "workflows"
  profile   = "gitops"
  flow      = file("${path.module}/orders.sw.yaml")

  pod_template = {
    container = { image = "registry.example.com/orders:1.4" }
  }
}

# terraform output -raw orders_yaml > deploy/orders.yaml
output "orders_yaml" {
  value     = data.kubecr_sonataflow_manifest.orders.yaml
  sensitive = true
}
