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
  description = "An existing namespace for the workflow and the cluster profile."
  type        = string
  default     = "default"
}

variable "wait_for_ready" {
  description = "Whether apply waits for the operators. Turn it off where none runs."
  type        = bool
  default     = true
}

provider "kubecr" {
  config_path    = var.kubeconfig
  wait_for_ready = var.wait_for_ready
}

resource "kubecr_sonataflow" "orders" {
  name      = "orders"
  namespace = var.namespace
  labels    = { team = "shop" }
  profile   = "dev"
  flow      = file("${path.module}/orders.sw.yaml")

  pod_template = {
    container = {
      resources = { limits = { memory = "2Gi" } }
    }
  }
}

resource "kubecr_syncer_service" "this" {
  target_namespace = "openshift-pipelines"

  config {
    node_selector = { "kubernetes.io/os" = "linux" }
  }
}

resource "kubecr_cluster_profile" "eu1" {
  name            = "eu1"
  namespace       = var.namespace
  display_name    = "EU 1"
  cluster_manager = "terraform"

  kubernetes_version = "1.34.3"
  properties         = { region = "eu-west-1" }

  condition {
    type   = "ControlPlaneHealthy"
    status = "True"
  }

  # The oldest ClusterProfile CRD has no access providers. Leave this block out there.
  access_provider {
    name   = "eks"
    server = "https://eu1.example.com"
  }
}

output "workflow_ready" {
  description = "Whether the operator reports the workflow as running."
  value       = kubecr_sonataflow.orders.ready
}
