# terraform query -generate-config-out=generated.tf
list "kubecr_sonataflow_platform" "all" {
  provider = kubecr
}
