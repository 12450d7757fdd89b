package provider

import (
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
)

// diagnostics returns findings about a resource with the given fields.
func diagnostics(fields []kind.Field, findings []finding.Finding) diag.Diagnostics {
	var all diag.Diagnostics
	for _, f := range findings {
		var diagnostic diag.Diagnostic = diag.NewErrorDiagnostic(f.Summary, f.Detail)
		if f.Warning {
			diagnostic = diag.NewWarningDiagnostic(f.Summary, f.Detail)
		}
		if name := argumentToShow(fields, f); name != "" {
			diagnostic = diag.WithPath(path.Root(name), diagnostic)
		}
		all = append(all, diagnostic)
	}
	return all
}

// protocolDiagnostics is diagnostics in the protocol's own types.
func protocolDiagnostics(fields []kind.Field, findings []finding.Finding) []*tfprotov6.Diagnostic {
	var all []*tfprotov6.Diagnostic
	for _, f := range findings {
		diagnostic := &tfprotov6.Diagnostic{Severity: tfprotov6.DiagnosticSeverityError, Summary: f.Summary, Detail: f.Detail}
		if f.Warning {
			diagnostic.Severity = tfprotov6.DiagnosticSeverityWarning
		}
		if name := argumentToShow(fields, f); name != "" {
			diagnostic.Attribute = tftypes.NewAttributePath().WithAttributeName(name)
		}
		all = append(all, diagnostic)
	}
	return all
}

// argumentToShow returns the argument whose source Terraform should print with a finding, or "".
// The source of a dynamic value or a block can run to pages, and hold secrets.
func argumentToShow(fields []kind.Field, f finding.Finding) string {
	for _, field := range fields {
		if len(f.Path) > 0 && field.Name == f.Path[0].Key && (field.Type == kind.String || field.Type == kind.StringMap) {
			return field.Name
		}
	}
	return ""
}
