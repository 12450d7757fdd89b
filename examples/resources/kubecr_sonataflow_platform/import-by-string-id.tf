import {
  to = kubecr_sonataflow_platform.this
  id = "workflows/sonataflow-platform"
}
