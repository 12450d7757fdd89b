package provider

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/kubecr/terraform-provider-kubecr/internal/convert"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow"
)

type diagramFunction struct{}

func (diagramFunction) Metadata(_ context.Context, _ function.MetadataRequest, resp *function.MetadataResponse) {
	resp.Name = "workflow_diagram"
}

func (diagramFunction) Definition(_ context.Context, _ function.DefinitionRequest, resp *function.DefinitionResponse) {
	resp.Definition = function.Definition{
		Summary:             "Draws a workflow as a Mermaid diagram",
		MarkdownDescription: "Returns a Mermaid diagram of a workflow's states, conditions, error paths and compensation, for a pull request or a README.",
		Parameters: []function.Parameter{function.DynamicParameter{
			Name:                "flow",
			MarkdownDescription: "The workflow, as `kubecr_sonataflow` takes it: a YAML or JSON string, or an object.",
		}},
		Return: function.StringReturn{},
	}
}

func (diagramFunction) Run(ctx context.Context, req function.RunRequest, resp *function.RunResponse) {
	var flow types.Dynamic
	if resp.Error = req.Arguments.Get(ctx, &flow); resp.Error != nil {
		return
	}
	diagram, err := draw(ctx, flow)
	if err != nil {
		resp.Error = function.NewArgumentFuncError(0, err.Error())
		return
	}
	resp.Error = resp.Result.Set(ctx, diagram)
}

func draw(ctx context.Context, flow types.Dynamic) (string, error) {
	raw, err := flow.ToTerraformValue(ctx)
	if err != nil {
		return "", err
	}
	value, err := convert.ToTree(raw)
	if err != nil {
		return "", fmt.Errorf("flow: %w", err)
	}
	document, findings := workflow.Load(value)
	if document == nil {
		problems := make([]string, len(findings))
		for i, finding := range findings {
			problems[i] = strings.TrimSpace("flow " + finding.Summary + " " + finding.Detail)
		}
		// Terraform ends the message with a full stop of its own.
		return "", errors.New(strings.TrimSuffix(strings.Join(problems, "\n"), "."))
	}
	return document.Diagram(), nil
}
