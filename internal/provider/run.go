package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/kubecr/terraform-provider-kubecr/internal/convert"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/run"
)

type runFunction struct{}

func (runFunction) Metadata(_ context.Context, _ function.MetadataRequest, resp *function.MetadataResponse) {
	resp.Name = "workflow_run"
}

func (runFunction) Definition(_ context.Context, _ function.DefinitionRequest, resp *function.DefinitionResponse) {
	resp.Definition = function.Definition{
		Summary: "Runs a workflow on a scenario, with no cluster",
		MarkdownDescription: "Runs a workflow on given input, function outcomes and events as SonataFlow's runtime would, " +
			"and returns what it did. It needs no cluster and no service, and gives the same answer each time.",
		Parameters: []function.Parameter{flowParameter(), function.DynamicParameter{
			Name:                "scenario",
			MarkdownDescription: "What happens around the workflow: an object, of which every key is optional.",
		}},
		// In a dynamic result each list is a tuple, which == finds equal to a list written in brackets.
		Return: function.DynamicReturn{},
	}
}

func (runFunction) Run(ctx context.Context, req function.RunRequest, resp *function.RunResponse) {
	flow, flowErr := argumentTree(ctx, req, 0, "flow")
	scenario, scenarioErr := argumentTree(ctx, req, 1, "scenario")
	if resp.Error = function.ConcatFuncErrors(flowErr, scenarioErr); resp.Error != nil {
		return
	}
	result, findings := run.Workflow(flow, scenario)
	if result == nil {
		resp.Error = function.NewFuncError(findingsText("", findings))
		return
	}
	value, err := types.DynamicType.ValueFromTerraform(ctx, convert.FromTree(tftypes.DynamicPseudoType, result.Tree()))
	if err != nil {
		resp.Error = function.NewFuncError(err.Error())
		return
	}
	resp.Result = function.NewResultData(value)
}
