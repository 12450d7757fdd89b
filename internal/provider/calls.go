package provider

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/kubecr/terraform-provider-kubecr/internal/engine"
	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// The calls that Terraform makes for each instance. The shortcut and the framework's methods both adapt to these.

// privateKey holds engine.Private in the framework's private state.
const privateKey = "kubecr"

// call is one request. Each kind of call sets only some of the values.
type call struct {
	config, prior, planned *tfprotov6.DynamicValue
	// private is engine.Private as JSON, or empty.
	private []byte
}

// answer is the response to a call. Its state is nil if the call could not be read.
type answer struct {
	state *tfprotov6.DynamicValue
	// identity holds the object's name and namespace.
	identity engine.State
	private  []byte
	replace  []string
	findings []finding.Finding
}

// inputs are a call's values, decoded.
type inputs struct {
	config, prior, planned value
	instance               engine.Instance
}

func (c codec) inputsOf(request call) (in inputs, err error) {
	decodeInto := func(target *value, encoded *tfprotov6.DynamicValue) {
		if encoded != nil && err == nil {
			*target, err = c.decode(encoded)
		}
	}
	decodeInto(&in.config, request.config)
	decodeInto(&in.prior, request.prior)
	decodeInto(&in.planned, request.planned)
	in.instance.State = in.prior.state
	if len(request.private) > 0 && err == nil {
		err = json.Unmarshal(request.private, &in.instance.Private)
	}
	return in, err
}

// answerOf applies result to base.
func (c codec) answerOf(base, prior value, result engine.Result) answer {
	state, err := c.encode(base, prior, result)
	if err != nil {
		return failure(err)
	}
	return answer{state: state, identity: base.state, private: encodePrivate(result.Private), replace: result.Replace, findings: result.Findings}
}

func failure(err error) answer {
	return answer{findings: []finding.Finding{{Summary: err.Error()}}}
}

func encodePrivate(private engine.Private) []byte {
	text, _ := json.Marshal(private) // It holds only flags and known JSON.
	if string(text) == "{}" {
		return nil
	}
	return text
}

func (r *objectResource) validate(request call) answer {
	in, err := r.inputsOf(request)
	if err != nil {
		return failure(err)
	}
	return answer{findings: engine.Validate(r.kind, in.config.state)}
}

func (r *objectResource) read(ctx context.Context, request call) answer {
	in, err := r.inputsOf(request)
	if err != nil {
		return failure(err)
	}
	return r.answerOf(in.prior, in.prior, r.provider.engine.Read(ctx, r.kind, in.instance))
}

func (r *objectResource) plan(ctx context.Context, request call) answer {
	in, err := r.inputsOf(request)
	// Text that is not known yet may turn out to mean what the prior text does, which then stays.
	if key := r.kind.MainKey; tree.IsUnknown(in.config.state[key]) {
		err = errors.Join(err, in.config.wire.ForgetRefinements(key, r.stateType().AttributeTypes[key]))
	}
	switch {
	case err != nil:
		return failure(err)
	case in.config.state == nil:
		return r.answerOf(in.config, in.prior, r.provider.engine.PlanDestroy(r.kind, in.instance))
	}
	return r.answerOf(in.config, in.prior, r.provider.engine.Plan(ctx, r.kind, in.instance, in.config.state))
}

func (r *objectResource) apply(ctx context.Context, request call) answer {
	in, err := r.inputsOf(request)
	switch {
	case err != nil:
		return failure(err)
	case in.prior.state == nil:
		return r.answerOf(in.planned, in.prior, r.provider.engine.Create(ctx, r.kind, in.planned.state, in.config.state))
	case in.planned.state == nil:
		return r.answerOf(in.planned, in.prior, r.provider.engine.Delete(ctx, r.kind, in.instance))
	}
	return r.answerOf(in.planned, in.prior, r.provider.engine.Update(ctx, r.kind, in.instance, in.planned.state, in.config.state))
}

func (d *dataSource) answer(ctx context.Context, request call) answer {
	in, err := d.inputsOf(request)
	if err != nil {
		return failure(err)
	}
	return d.answerOf(in.config, in.config, d.read(ctx, in.config.state))
}
