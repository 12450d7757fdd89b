data "kubecr_cluster_profile_manifest" "eu2" {
  name            = "eu2"
  namespace       = "fleet"
  display_name    = "EU 2"
  cluster_manager = "terraform"
  labels          = { environment = "production" }
}

# terraform output -raw eu2_yaml > fleet/eu2.yaml
#
# kubernetes_version, properties, condition and access_provider go to the status, which
# takes a second command: kubectl apply --server-side --subresource=status -f fleet/eu2.yaml
output "eu2_yaml" {
  value     = data.kubecr_cluster_profile_manifest.eu2.yaml
  sensitive = true
}
