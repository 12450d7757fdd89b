package convert

import (
	"bytes"
	"fmt"
	"math/big"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/vmihailenco/msgpack/v5"
	"github.com/vmihailenco/msgpack/v5/msgpcode"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// Wire is an object's attributes as Terraform sends them, in MessagePack. It is nil for null.
//
// Reading it directly gives the same trees as ToTree in a fraction of the time: tftypes checks
// a value's whole type again at each level. An attribute that goes back unchanged is never encoded.
type Wire map[string]msgpack.RawMessage

// Notation is a type in Terraform's JSON notation, as a tree. A dynamic value carries its own in that form.
type Notation struct{ tree any }

// NotationOf returns the notation of a type.
func NotationOf(t tftypes.Type) Notation {
	text, _ := json.Marshal(t) // Every type has a notation.
	notation, _ := parseNotation(text)
	return notation
}

func parseNotation(text []byte) (notation Notation, err error) {
	err = json.Unmarshal(text, &notation.tree)
	return notation, err
}

// The notation of a collection is [kind, content]: by key for an object, by index for a tuple.
func (n Notation) inner(key string, index int) Notation {
	pair, _ := n.tree.([]any)
	if len(pair) < 2 {
		return Notation{}
	}
	if elements := tree.At[[]any](pair[1]); pair[0] == "tuple" && index < len(elements) {
		return Notation{elements[index]}
	}
	if pair[0] == "object" {
		return Notation{tree.Get(pair[1], key)}
	}
	return Notation{pair[1]}
}

// Decode returns an encoded object both by attribute and as a tree.
func Decode(encoded []byte, notation Notation) (Wire, map[string]any, error) {
	source := bytes.NewReader(encoded)
	decoder := msgpack.NewDecoder(source)
	count, err := decoder.DecodeMapLen()
	if err != nil || count < 0 {
		return nil, nil, err
	}
	wire, object := make(Wire, count), make(map[string]any, count)
	for range count {
		name, err := decoder.DecodeString()
		if err != nil {
			return nil, nil, err
		}
		start := len(encoded) - source.Len()
		if object[name], err = decodeValue(decoder, notation.inner(name, 0)); err != nil {
			return nil, nil, within(tree.Step{Key: name}, err)
		}
		wire[name] = encoded[start : len(encoded)-source.Len()]
	}
	return wire, object, nil
}

func decodeValue(decoder *msgpack.Decoder, notation Notation) (any, error) {
	code, err := decoder.PeekCode()
	switch {
	case err != nil:
		return nil, err
	case code == msgpcode.Nil:
		return nil, decoder.Skip()
	case msgpcode.IsExt(code):
		return tree.Unknown{}, decoder.Skip()
	case msgpcode.IsFixedMap(code) || code == msgpcode.Map16 || code == msgpcode.Map32:
		return decodeObject(decoder, notation)
	}
	switch notation.tree {
	case "string":
		return decoder.DecodeString()
	case "bool":
		return decoder.DecodeBool()
	case "number":
		return decodeNumber(decoder)
	case "dynamic":
		return decodeDynamic(decoder)
	}
	count, err := decoder.DecodeArrayLen()
	list := make([]any, max(count, 0))
	for i := range list {
		if list[i], err = decodeValue(decoder, notation.inner("", i)); err != nil {
			return nil, within(tree.Step{Index: i, InList: true}, err)
		}
	}
	return list, err
}

func decodeObject(decoder *msgpack.Decoder, notation Notation) (any, error) {
	count, err := decoder.DecodeMapLen()
	object := make(map[string]any, count)
	for range count {
		key, err := decoder.DecodeString()
		if err != nil {
			return nil, err
		}
		if object[key], err = decodeValue(decoder, notation.inner(key, 0)); err != nil {
			return nil, within(tree.Step{Key: key}, err)
		}
	}
	return object, err
}

// A dynamic value is the pair of its type and itself.
func decodeDynamic(decoder *msgpack.Decoder) (any, error) {
	if _, err := decoder.DecodeArrayLen(); err != nil {
		return nil, err
	}
	text, err := decoder.DecodeBytes()
	if err != nil {
		return nil, err
	}
	notation, err := parseNotation(text)
	if err != nil {
		return nil, err
	}
	return decodeValue(decoder, notation)
}

// Terraform sends a number as text where no binary form holds it exactly.
func decodeNumber(decoder *msgpack.Decoder) (any, error) {
	value, err := decoder.DecodeInterfaceLoose()
	if _, isWhole := value.(int64); isWhole || err != nil {
		return value, err
	}
	if float, ok := value.(float64); ok {
		return number(big.NewFloat(float))
	}
	parsed, err := parseNumber(fmt.Sprint(value))
	if err != nil {
		return nil, err
	}
	return number(parsed)
}

// Set gives an attribute a new value, with a map wherever the present one has a map.
func (w Wire) Set(name string, target tftypes.Type, value any) error {
	if w[name] == nil || !hasDynamic(target) {
		return w.set(name, target, FromTree(target, value))
	}
	prior, err := w.value(name, target)
	if err != nil {
		return err
	}
	return w.set(name, target, fromTreeLike(target, prior, value))
}

// ForgetRefinements leaves an unknown attribute with its type alone. Terraform would hold the
// final value to what it knows of it already, such as the beginning of a string.
func (w Wire) ForgetRefinements(name string, target tftypes.Type) error {
	value, err := w.value(name, target) // tftypes has no place for refinements.
	if err != nil {
		return err
	}
	return w.set(name, target, value)
}

func (w Wire) value(name string, target tftypes.Type) (tftypes.Value, error) {
	return tfprotov6.DynamicValue{MsgPack: w[name]}.Unmarshal(target)
}

func (w Wire) set(name string, target tftypes.Type, value tftypes.Value) error {
	encoded, err := tfprotov6.NewDynamicValue(target, value)
	w[name] = encoded.MsgPack
	return err
}

// Encode returns the whole object in MessagePack.
func (w Wire) Encode() ([]byte, error) {
	return msgpack.Marshal(w)
}
