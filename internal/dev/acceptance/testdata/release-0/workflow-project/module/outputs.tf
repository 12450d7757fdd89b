output "endpoint" {
  description = "The workflow's URL, once the operator has published one."
  value       = kubecr_sonataflow.this.endpoint
}

output "diagram" {
  description = "The workflow as a Mermaid diagram."
  value       = provider::kubecr::workflow_diagram(file(local.workflow_file))
}
