terraform {
  required_providers {
    kubecr = {
      source = "kubecr/kubecr"
    }
  }
}

variable "kubeconfig" {
  description = "Path of the kubeconfig whose current context is the cluster to use."
  type        = string
}

variable "namespace" {
  description = "An existing namespace."
  type        = string
  default     = "default"
}

variable "carrier_token" {
  description = "The bearer token for the carrier's API."
  type        = string
  default     = "not-a-real-token"
  ephemeral   = true
}

provider "kubecr" {
  config_path = var.kubeconfig
}

resource "kubecr_sonataflow" "shipping" {
  name        = "shipping"
  namespace   = var.namespace
  profile     = "dev"
  project_dir = "${path.module}/shipping"

  properties = { "quarkus.rest-client.carrier_yaml.url" = "https://carrier.example.com" }
  secrets_wo = { carrier_token = var.carrier_token }
}

output "endpoint" {
  description = "The workflow's URL."
  value       = kubecr_sonataflow.shipping.endpoint
}
