import {
  to = kubecr_sonataflow_cluster_platform.this
  id = "shared"
}
