package provider

import (
	"context"
	"errors"
	"maps"
	"sync"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/kubecr/terraform-provider-kubecr/internal/convert"
	"github.com/kubecr/terraform-provider-kubecr/internal/engine"
)

// codec reads and writes the values of one schema in MessagePack, as the protocol carries them.
type codec struct {
	// stateType is the schema's type, which the framework would rebuild at each use.
	stateType func() tftypes.Object
	notation  func() convert.Notation
}

func newCodec(schemaType func() attr.Type) codec {
	stateType := sync.OnceValue(func() tftypes.Object { return schemaType().TerraformType(context.Background()).(tftypes.Object) })
	return codec{stateType: stateType, notation: sync.OnceValue(func() convert.Notation { return convert.NotationOf(stateType()) })}
}

// value is a configuration, plan or state. Both fields are nil for null.
type value struct {
	wire  convert.Wire
	state engine.State
}

func (c codec) decode(encoded *tfprotov6.DynamicValue) (decoded value, err error) {
	decoded.wire, decoded.state, err = convert.Decode(encoded.MsgPack, c.notation())
	return decoded, err
}

// encode applies result to base and returns it as MessagePack.
func (c codec) encode(base, prior value, result engine.Result) (*tfprotov6.DynamicValue, error) {
	var wire convert.Wire
	var err error
	if !result.Absent {
		wire = maps.Clone(base.wire)
		for _, name := range result.Keep {
			wire[name] = prior.wire[name]
		}
		for name, changed := range result.Set {
			err = errors.Join(err, wire.Set(name, c.stateType().AttributeTypes[name], changed))
		}
	}
	encoded, encodeErr := wire.Encode()
	return &tfprotov6.DynamicValue{MsgPack: encoded}, errors.Join(err, encodeErr)
}

// pack returns one of the framework's values as the protocol carried it.
func (c codec) pack(raw tftypes.Value) *tfprotov6.DynamicValue {
	encoded, _ := tfprotov6.NewDynamicValue(c.stateType(), raw) // The framework decoded it from that.
	return &encoded
}

// unpack undoes pack. It leaves raw as it is if encoded is nil.
func (c codec) unpack(encoded *tfprotov6.DynamicValue, raw *tftypes.Value, diags *diag.Diagnostics) {
	if encoded == nil {
		return
	}
	var err error
	if *raw, err = encoded.Unmarshal(c.stateType()); err != nil {
		diags.AddError(err.Error(), "")
	}
}

// decodeRaw returns one of the framework's values as the engine takes it: nil if it is null.
func decodeRaw(raw tftypes.Value, diags *diag.Diagnostics) (engine.State, bool) {
	decoded, err := convert.ToTree(raw)
	if err != nil {
		diags.AddError(err.Error(), "")
	}
	state, _ := decoded.(engine.State)
	return state, !diags.HasError()
}
