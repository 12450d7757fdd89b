locals {
  greeting = <<-YAML
    id: greeting
    start: Look up
    functions:
      - { name: findUser, operation: "specs/users.yaml#findUser" }
    states:
      - name: Look up
        type: operation
        actions:
          - functionRef: { refName: findUser, arguments: { id: .userId } }
        stateDataFilter: { output: '{greeting: "Hello, \(.name)"}' }
        end: true
  YAML
}

# { greeting = "Hello, Ada" }
output "greeting" {
  value = provider::kubecr::workflow_run(local.greeting, {
    input     = { userId = 7 }
    functions = { findUser = [{ result = { name = "Ada" } }] }
  }).output
}
