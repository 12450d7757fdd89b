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
  description = "An existing namespace that has no platform yet."
  type        = string
  default     = "default"
}

variable "registry" {
  description = "Where images are pushed, and the Secret with the credentials. Leave it out on OpenShift, which has its own."
  type        = object({ address = string, secret = optional(string) })
  default     = null
}

provider "kubecr" {
  config_path = var.kubeconfig
}

resource "kubecr_sonataflow_platform" "this" {
  name      = "sonataflow-platform"
  namespace = var.namespace

  # The workflow is built in the cluster, and its image goes here.
  build = { config = { registry = var.registry } }

  # It ends the workflow's sleep. Add persistence to keep timers across a restart.
  services = { jobService = { enabled = true } }

  # Every workflow in the namespace gets these.
  properties = { flow = [{ name = "quarkus.log.level", value = "INFO" }] }
}

resource "kubecr_sonataflow" "reminders" {
  name = "reminders"
  # The reference puts the platform first. Otherwise the operator would make one of its own.
  namespace = kubecr_sonataflow_platform.this.namespace

  profile     = "preview"
  project_dir = "${path.module}/reminders"
}

output "endpoint" {
  description = "The workflow's URL in the cluster."
  value       = kubecr_sonataflow.reminders.endpoint
}
