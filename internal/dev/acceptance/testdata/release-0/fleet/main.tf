terraform {
  required_providers {
    kubecr = {
      source = "kubecr/kubecr"
    }
  }
}

variable "kubeconfig" {
  description = "Path of the kubeconfig whose current context is the hub."
  type        = string
}

variable "namespace" {
  description = "An existing namespace on the hub, which holds the inventory."
  type        = string
  default     = "default"
}

variable "clusters" {
  description = "The fleet, by name. Give each cluster its PEM ca_certificate: most consumers need it."
  type = map(object({
    server             = string
    region             = string
    ca_certificate     = optional(string)
    kubernetes_version = optional(string)
    healthy            = optional(bool, true)
  }))
  default = {
    eu1 = { server = "https://eu1.example.com", region = "eu-west-1", kubernetes_version = "1.34.3" }
    eu2 = { server = "https://eu2.example.com", region = "eu-west-1", healthy = false }
    us1 = { server = "https://us1.example.com", region = "us-east-1" }
  }
}

provider "kubecr" {
  config_path = var.kubeconfig
}

resource "kubecr_cluster_profile" "member" {
  for_each = var.clusters

  name            = each.key
  namespace       = var.namespace
  display_name    = upper(each.key)
  cluster_manager = "terraform"

  kubernetes_version = each.value.kubernetes_version
  properties         = { region = each.value.region }

  # Nothing probes the cluster. Where a controller reports health, leave this block out.
  condition {
    type   = "ControlPlaneHealthy"
    status = each.value.healthy ? "True" : "False"
  }

  # Consumers pick a credentials plugin by this name, and hand it the extension.
  access_provider {
    name                       = "secretreader"
    server                     = each.value.server
    certificate_authority_data = each.value.ca_certificate == null ? null : base64encode(each.value.ca_certificate)
    extensions = {
      "client.authentication.k8s.io/exec" = jsonencode({ clusterName = each.key })
    }
  }
}

resource "kubecr_syncer_service" "hub" {
  target_namespace = "openshift-pipelines"

  config {
    node_selector = { "node-role.kubernetes.io/infra" = "" }

    toleration {
      key      = "node-role.kubernetes.io/infra"
      operator = "Exists"
      effect   = "NoSchedule"
    }
  }
}

data "kubecr_cluster_profiles" "healthy" {
  namespace = var.namespace
  healthy   = true

  depends_on = [kubecr_cluster_profile.member]
}

output "healthy_clusters" {
  description = "The API server of each healthy cluster in the inventory, whoever registered it."
  value       = { for profile in data.kubecr_cluster_profiles.healthy.items : profile.name => try(profile.access[0].host, null) }
}
