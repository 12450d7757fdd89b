package convert

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
	ctymsgpack "github.com/zclconf/go-cty/cty/msgpack"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/kubecr/terraform-provider-kubecr/internal/secret"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// The tests encode with cty, as Terraform does. Each value travels in an object's dynamic attribute.
var (
	holder    = tftypes.Object{AttributeTypes: map[string]tftypes.Type{"v": tftypes.DynamicPseudoType}}
	ctyHolder = cty.Object(map[string]cty.Type{"v": cty.DynamicPseudoType})
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func held(value cty.Value) cty.Value {
	return cty.ObjectVal(map[string]cty.Value{"v": value})
}

// decoded returns what both decoders make of a value, and fails the test if they disagree.
func decoded(t *testing.T, value cty.Value) (any, error) {
	t.Helper()
	encoded := must(ctymsgpack.Marshal(held(value), ctyHolder))
	slow, slowErr := ToTree(must(tfprotov6.DynamicValue{MsgPack: encoded}.Unmarshal(holder)))
	wire, fast, fastErr := Decode(encoded, NotationOf(holder))
	if fmt.Sprint(slowErr) != fmt.Sprint(fastErr) || slowErr == nil && !tree.Equal(slow, fast) {
		t.Fatalf("%#v: ToTree gives %#v, %v; Decode gives %#v, %v", value, slow, slowErr, fast, fastErr)
	}
	if fastErr == nil && string(must(wire.Encode())) != string(encoded) {
		t.Fatalf("%#v changed on its way back", value)
	}
	return fast["v"], fastErr
}

func TestValuesKeepTheirMeaning(t *testing.T) {
	text := cty.StringVal
	for name, c := range map[string]struct {
		value cty.Value
		want  any
	}{
		"false":                       {cty.False, false},
		"an empty string":             {text(""), ""},
		"a string of digits":          {text("0.1"), "0.1"},
		"a decimal":                   {cty.MustParseNumberVal("0.1"), 0.1},
		"a binary fraction":           {cty.MustParseNumberVal("0.5"), 0.5},
		"a whole decimal":             {cty.MustParseNumberVal("3.0"), int64(3)},
		"an integer past 2^53":        {cty.MustParseNumberVal("9007199254740993"), int64(9007199254740993)},
		"the largest integer":         {cty.NumberIntVal(math.MaxInt64), int64(math.MaxInt64)},
		"the smallest integer":        {cty.NumberIntVal(math.MinInt64), int64(math.MinInt64)},
		"a power of ten past 64 bits": {cty.MustParseNumberVal("1e30"), 1e30},
		"a typed null":                {cty.NullVal(cty.List(cty.String)), nil},
		"a set":                       {cty.SetVal([]cty.Value{text("b"), text("a")}), []any{"a", "b"}},
		"an empty list":               {cty.ListValEmpty(cty.Number), []any{}},
		"an empty object":             {cty.EmptyObjectVal, map[string]any{}},
		"a map with a dotted key":     {cty.MapVal(map[string]cty.Value{"a.b/c": text("d")}), map[string]any{"a.b/c": "d"}},
		"a refined unknown":           {cty.TupleVal([]cty.Value{cty.UnknownVal(cty.String).RefineNotNull(), cty.DynamicVal}), []any{tree.Unknown{}, tree.Unknown{}}},
	} {
		t.Run(name, func(t *testing.T) {
			if got, err := decoded(t, c.value); err != nil || !tree.Equal(got, c.want) {
				t.Errorf("got %#v, %v; want %#v", got, err, c.want)
			}
		})
	}
}

func TestANumberThatWouldBeRoundedIsRefusedWithItsPath(t *testing.T) {
	for _, text := range []string{"9223372036854775809", "-9223372036854775809", "1e400"} {
		_, err := decoded(t, cty.TupleVal([]cty.Value{cty.True, held(cty.MustParseNumberVal(text))}))
		if !errors.Is(err, ErrRange) || !strings.HasPrefix(err.Error(), "v[1].v is a number") {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestWhatDoesNotFitItsTypeBecomesNull(t *testing.T) {
	target := tftypes.Object{AttributeTypes: map[string]tftypes.Type{
		"fits": tftypes.String, "text": tftypes.String, "list": tftypes.List{ElementType: tftypes.Bool}, "map": tftypes.Map{ElementType: tftypes.String},
	}}
	got := must(ToTree(FromTree(target, map[string]any{"fits": "a", "text": int64(1), "list": "b", "map": []any{}, "extra": true})))
	if want := (map[string]any{"fits": "a", "text": nil, "list": nil, "map": nil}); !tree.Equal(got, want) {
		t.Errorf("got %#v", got)
	}
}

func TestAKeyReachesTerraformInItsNormalForm(t *testing.T) {
	wire := Wire{}
	if err := wire.Set("v", tftypes.DynamicPseudoType, map[string]any{"cafe\u0301": true}); err != nil {
		t.Fatal(err)
	}
	if got, err := ctymsgpack.Unmarshal(must(wire.Encode()), ctyHolder); err != nil || !got.GetAttr("v").GetAttr("caf\u00e9").True() {
		t.Errorf("got %#v, %v", got, err)
	}
}

func randomTree(r *rand.Rand, depth int) any {
	keys := []string{"", "value", "type", "a.b", "ключ", `"<&>`}
	switch choice := r.IntN(8); {
	case choice == 0:
		return nil
	case choice == 1:
		return r.IntN(2) == 0
	case choice == 2:
		return int64(r.Uint64()) >> r.IntN(64)
	case choice == 3:
		return tree.Number(r.NormFloat64() * math.Pow10(r.IntN(16)-10))
	case choice == 4 || depth == 0:
		return keys[r.IntN(len(keys))]
	case choice == 5:
		list := make([]any, r.IntN(18))
		for i := range list {
			list[i] = randomTree(r, depth/2)
		}
		return list
	}
	object := map[string]any{}
	for range r.IntN(6) {
		object[keys[r.IntN(len(keys))]] = randomTree(r, depth-1)
	}
	return object
}

func TestAnyTreeSurvivesTerraformAndItsStateFile(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		want := randomTree(r, 4)
		wire := Wire{}
		if err := wire.Set("v", tftypes.DynamicPseudoType, want); err != nil {
			t.Fatal(err)
		}
		inTerraform := must(ctymsgpack.Unmarshal(must(wire.Encode()), ctyHolder))
		if got, err := decoded(t, inTerraform.GetAttr("v")); err != nil || !tree.Equal(got, want) {
			t.Fatalf("got %#v, %v; want %#v", got, err, want)
		}

		stored := must(ctyjson.Marshal(inTerraform, ctyHolder))
		reopened := must(ctymsgpack.Unmarshal(must(FromStored(stored, NotationOf(holder))), ctyHolder))
		if !reopened.RawEquals(inTerraform) {
			t.Fatalf("%s reopens as %#v", stored, reopened)
		}
	}
}

func TestStoredStateGainsAndLosesAttributesWithTheSchema(t *testing.T) {
	_, got, err := Decode(must(FromStored([]byte(`{"retired": 1}`), NotationOf(holder))), NotationOf(holder))
	if err != nil || !tree.Equal(got, map[string]any{"v": nil}) {
		t.Errorf("got %#v, %v", got, err)
	}
}

func TestAMapStaysAMapWhateverTheClusterHas(t *testing.T) {
	text := cty.StringVal
	pair := func(key string, value cty.Value) map[string]cty.Value { return map[string]cty.Value{key: value} }
	records := cty.MapVal(map[string]cty.Value{"a": cty.ObjectVal(pair("x", text("1"))), "b": cty.ObjectVal(pair("x", text("2")))})
	for name, c := range map[string]struct {
		prior      cty.Value
		seen, want string
	}{
		"an edited value":          {cty.MapVal(pair("a", text("1"))), `{"a":"2","b":"3"}`, `{"a":"2","b":"3"}`},
		"no value":                 {cty.MapVal(pair("a", text("1"))), `{}`, `{}`},
		"a missing attribute":      {records, `{"a":{},"b":{"x":"2"}}`, `{"a":{"x":null},"b":{"x":"2"}}`},
		"a new attribute in each":  {records, `{"a":{"y":1},"b":{"y":2}}`, `{"a":{"y":1},"b":{"y":2}}`},
		"values of no common type": {records, `{"a":{"x":"1","y":1},"b":{"x":"2"}}`, tree.JSON(map[string]any{"a": secret.Hidden, "b": secret.Hidden})},
	} {
		t.Run(name, func(t *testing.T) {
			prior := cty.ListVal([]cty.Value{cty.ObjectVal(pair("m", c.prior))})
			wire, _, err := Decode(must(ctymsgpack.Marshal(held(prior), ctyHolder)), NotationOf(holder))
			if err = errors.Join(err, wire.Set("v", tftypes.DynamicPseudoType, must(tree.ParseJSON(`[{"m":`+c.seen+`}]`)))); err != nil {
				t.Fatal(err)
			}
			got := must(ctymsgpack.Unmarshal(must(wire.Encode()), ctyHolder)).GetAttr("v").Index(cty.Zero).GetAttr("m")
			if text := string(must(ctyjson.Marshal(got, got.Type()))); !got.Type().IsMapType() || text != c.want {
				t.Errorf("got %s as a %s, want %s", text, got.Type().FriendlyName(), c.want)
			}
		})
	}
}
