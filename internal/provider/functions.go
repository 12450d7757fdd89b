package provider

import (
	"context"
	"fmt"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/kubecr/terraform-provider-kubecr/internal/convert"
	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
)

// What the provider's functions share.

func flowParameter() function.Parameter {
	return function.DynamicParameter{
		Name:                "flow",
		MarkdownDescription: "The workflow, as `kubecr_sonataflow` takes it: a YAML or JSON string, or an object.",
	}
}

// argumentTree returns a dynamic argument as a tree.
func argumentTree(ctx context.Context, req function.RunRequest, position int, name string) (any, *function.FuncError) {
	var argument types.Dynamic
	if err := req.Arguments.GetArgument(ctx, position, &argument); err != nil {
		return nil, err
	}
	raw, err := argument.ToTerraformValue(ctx)
	var value any
	if err == nil {
		value, err = convert.ToTree(raw)
	}
	if err != nil {
		return nil, function.NewFuncError(fmt.Sprintf("%s: %v", name, err))
	}
	return value, nil
}

// findingsText returns findings as the one message that a function can fail with.
func findingsText(prefix string, findings []finding.Finding) string {
	problems := make([]string, len(findings))
	for i, finding := range findings {
		problems[i] = strings.TrimSpace(prefix + finding.Summary + " " + finding.Detail)
	}
	// Terraform ends the message with a full stop of its own.
	return strings.TrimSuffix(strings.Join(problems, "\n"), ".")
}
