variable "project_dir" {
  description = "The project's folder: one .sw.yaml or .sw.json file, and optionally application.properties and the resource folders."
  type        = string

  validation {
    condition     = length(fileset(var.project_dir, "*.sw.{yaml,yml,json}")) == 1
    error_message = "The folder must hold exactly one .sw.yaml, .sw.yml or .sw.json file."
  }
}

variable "name" {
  description = "The workflow's name, which is also its id at run time."
  type        = string
}

variable "namespace" {
  description = "An existing namespace for the workflow and its ConfigMaps."
  type        = string
}

variable "labels" {
  description = "Labels for the workflow and its ConfigMaps."
  type        = map(string)
  default     = {}
}

variable "profile" {
  description = "dev, preview or gitops. The last needs pods.image."
  type        = string
  default     = "preview"
}

variable "resource_folders" {
  description = "The project's folders whose text files the workflow refers to, subfolders included."
  type        = set(string)
  default     = ["schemas", "specs"]
}

variable "pods" {
  description = "The workflow's pods. Leave replicas out where an autoscaler sets it."
  type = object({
    image           = optional(string)
    replicas        = optional(number)
    service_account = optional(string)
    requests        = optional(map(string))
    limits          = optional(map(string))
    env             = optional(map(string), {})
  })
  default = {}
}

variable "postgresql" {
  description = "The database for running instances: a Secret, and either a Service or a JDBC URL. Without it the platform's setting applies."
  type = object({
    secret       = string
    user_key     = optional(string)
    password_key = optional(string)
    jdbc_url     = optional(string)
    service = optional(object({
      name      = string
      namespace = optional(string)
      port      = optional(number)
      database  = optional(string)
      schema    = optional(string)
    }))
  })
  default = null
}
