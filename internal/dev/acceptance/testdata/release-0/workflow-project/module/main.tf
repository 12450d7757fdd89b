locals {
  workflow_file   = "${var.project_dir}/${one(fileset(var.project_dir, "*.sw.{yaml,yml,json}"))}"
  properties_file = "${var.project_dir}/application.properties"

  # A ConfigMap's keys cannot hold a slash, so each folder gets its own.
  files_by_folder = {
    for path in flatten([for folder in var.resource_folders : fileset(var.project_dir, "${folder}/**")]) :
    replace(dirname(path), "\\", "/") => path...
  }
}

# The operator finds this ConfigMap by its name.
resource "kubernetes_config_map_v1" "properties" {
  metadata {
    name      = "${var.name}-props"
    namespace = var.namespace
    labels    = var.labels
  }

  data = {
    "application.properties" = fileexists(local.properties_file) ? file(local.properties_file) : ""
  }
}

resource "kubernetes_config_map_v1" "folder" {
  for_each = local.files_by_folder

  metadata {
    name      = "${var.name}-${replace(lower(each.key), "/[^a-z0-9]+/", "-")}"
    namespace = var.namespace
    labels    = var.labels
  }

  data = { for path in each.value : basename(path) => file("${var.project_dir}/${path}") }
}

resource "kubecr_sonataflow" "this" {
  name      = var.name
  namespace = var.namespace
  labels    = var.labels
  profile   = var.profile
  flow      = file(local.workflow_file)

  # A null means "not set", so optional attributes pass straight through.
  pod_template = {
    replicas           = var.pods.replicas
    serviceAccountName = var.pods.service_account
    container = {
      image     = var.pods.image
      env       = [for name, value in var.pods.env : { name = name, value = value }]
      resources = { requests = var.pods.requests, limits = var.pods.limits }
    }
  }

  resources {
    dynamic "config_map" {
      for_each = kubernetes_config_map_v1.folder

      content {
        name          = config_map.value.metadata[0].name
        workflow_path = config_map.key
      }
    }
  }

  # An empty persistence block would turn persistence off, so there is none without a database.
  dynamic "persistence" {
    for_each = var.postgresql[*]

    content {
      postgresql {
        jdbc_url = persistence.value.jdbc_url

        secret_ref {
          name         = persistence.value.secret
          user_key     = persistence.value.user_key
          password_key = persistence.value.password_key
        }

        dynamic "service_ref" {
          for_each = persistence.value.service[*]

          content {
            name            = service_ref.value.name
            namespace       = service_ref.value.namespace
            port            = service_ref.value.port
            database_name   = service_ref.value.database
            database_schema = service_ref.value.schema
          }
        }
      }
    }
  }

  # The operator would otherwise create an empty one first.
  depends_on = [kubernetes_config_map_v1.properties]

  lifecycle {
    precondition {
      condition     = var.profile != "gitops" || var.pods.image != null
      error_message = "The gitops profile builds nothing: set pods.image."
    }
  }
}
