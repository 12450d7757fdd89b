import {
  to = kubecr_sonataflow_platform.this
  identity = {
    namespace = "workflows"
    name      = "sonataflow-platform"
  }
}
