package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/function"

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
		Parameters:          []function.Parameter{flowParameter()},
		Return:              function.StringReturn{},
	}
}

func (diagramFunction) Run(ctx context.Context, req function.RunRequest, resp *function.RunResponse) {
	flow, err := argumentTree(ctx, req, 0, "flow")
	if resp.Error = err; err != nil {
		return
	}
	document, findings := workflow.Load(flow)
	if document == nil {
		resp.Error = function.NewArgumentFuncError(0, findingsText("flow ", findings))
		return
	}
	resp.Error = resp.Result.Set(ctx, document.Diagram())
}
