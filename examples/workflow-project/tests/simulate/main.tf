terraform {
  required_providers {
    kubecr = {
      source = "kubecr/kubecr"
    }
  }
}

variable "scenario" {
  description = "What happens around the workflow, as workflow_run takes it."
  type        = any
}

output "run" {
  description = "What the workflow did."
  value       = provider::kubecr::workflow_run(file("${path.module}/../../shipping/shipping.sw.yaml"), var.scenario)
}
