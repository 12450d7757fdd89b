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
