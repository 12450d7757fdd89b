package convert

import (
	"bytes"
	"encoding/json"

	"github.com/vmihailenco/msgpack/v5"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// FromStored returns the JSON of a state file's object in MessagePack. As the framework does,
// it drops the attributes that notation lacks and adds the missing ones as null.
func FromStored(stored []byte, notation Notation) ([]byte, error) {
	decoder := json.NewDecoder(bytes.NewReader(stored))
	decoder.UseNumber()
	var value any
	if err := decoder.Decode(&value); err != nil {
		return nil, err
	}
	packable, err := repack(value, notation)
	if err != nil {
		return nil, err
	}
	return msgpack.Marshal(packable)
}

// repack changes value in place.
func repack(value any, notation Notation) (_ any, err error) {
	if value != nil && notation.tree == "dynamic" {
		notation = Notation{tree.Get(value, "type")}
		text, err := json.Marshal(notation.tree)
		if err != nil {
			return nil, err
		}
		inner, err := repack(tree.Get(value, "value"), notation)
		return []any{text, inner}, err
	}
	switch value := value.(type) {
	case json.Number:
		if whole, err := value.Int64(); err == nil {
			return whole, nil
		}
		return value.String(), nil
	case []any:
		for i, item := range value {
			if value[i], err = repack(item, notation.inner("", i)); err != nil {
				return nil, err
			}
		}
	case map[string]any:
		for key := range notation.attributes() {
			if _, ok := value[key]; !ok {
				value[key] = nil
			}
		}
		for key, item := range value {
			if inner := notation.inner(key, 0); inner.tree == nil {
				delete(value, key)
			} else if value[key], err = repack(item, inner); err != nil {
				return nil, err
			}
		}
	}
	return value, nil
}

func (n Notation) attributes() map[string]any {
	if pair, _ := n.tree.([]any); len(pair) > 1 && pair[0] == "object" {
		return tree.At[map[string]any](pair[1])
	}
	return nil
}
