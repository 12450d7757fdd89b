// Package acceptance tests the provider through the real Terraform or OpenTofu, against a real
// API server. `make testacc` runs it.
//
// A test that is a series of applies uses terraform-plugin-testing, through steps. A test that
// needs a command's output, a saved plan or a signal drives the CLI itself, through a workspace.
package acceptance
