terraform {
  required_providers {
    kubecr = {
      source = "kubecr/kubecr"
    }
    kubernetes = {
      source  = "hashicorp/kubernetes"
      version = ">= 3.0"
    }
  }
}

variable "kubeconfig" {
  description = "Path of the kubeconfig whose current context is the cluster to use."
  type        = string
}

variable "namespace" {
  description = "An existing namespace, with PostgreSQL's Service and Secret in it."
  type        = string
  default     = "default"
}

provider "kubecr" {
  config_path = var.kubeconfig
}

provider "kubernetes" {
  config_path = var.kubeconfig
}

module "shipping" {
  source = "./module"

  project_dir = "${path.module}/shipping"
  name        = "shipping"
  namespace   = var.namespace
  labels      = { team = "shop" }

  pods = {
    replicas = 2
    limits   = { memory = "1Gi" }
    env      = { CARRIER_URL = "https://carrier.example.com" }
  }

  postgresql = {
    secret  = "postgres-credentials"
    service = { name = "postgres", schema = "shipping" }
  }
}

output "endpoint" {
  description = "The workflow's URL, once the operator has published one."
  value       = module.shipping.endpoint
}
