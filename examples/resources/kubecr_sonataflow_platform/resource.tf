resource "kubecr_sonataflow_platform" "this" {
  name      = "sonataflow-platform"
  namespace = "workflows"

  # Where the images of preview workflows go. The Secret holds the registry's credentials.
  build = {
    config = { registry = { address = "registry.example.com/shop", secret = "registry-push" } }
  }

  # Outside dev, sleeps and time-outs need the Jobs Service.
  services = { jobService = { enabled = true } }

  persistence = {
    postgresql = {
      secretRef  = { name = "postgres-credentials" }
      serviceRef = { name = "postgres" }
    }
  }

  properties = { flow = [{ name = "quarkus.log.level", value = "INFO" }] }
}
