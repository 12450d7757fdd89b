package kind

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/kubecr/terraform-provider-kubecr/internal/crd"
)

// Status returns the attribute that holds every field of the kind's status, in snake case.
func (k *Kind) Status() Output {
	k.statusOnce.Do(func() {
		k.status = statusField("status", k.loadSchema("status"))
		k.status.Doc = "The object's status with its keys in snake case, or null if it has none. Free-form values are JSON strings."
		if slices.ContainsFunc(k.Fields, func(field Field) bool { return field.Keys()[0] == "status" }) {
			k.status.Managed = "It has only what others wrote, because a copy of a sensitive argument would be printed. The data source has all of it."
		}
	})
	return Output{Field: k.status, Of: func(live Object) any { return k.status.decode(live["status"]) }}
}

func statusField(key string, schema *crd.Schema) Field {
	field := Field{Name: snakeCase(key), At: At(key), Role: Computed}
	switch {
	case isText(schema):
		return field
	case schema.Type == "boolean":
		field.Type = Bool
	case schema.Type == "integer":
		field.Type = Int
	case isText(schema.AdditionalProperties):
		field.Type = StringMap
	case isText(schema.Items):
		field.Type = StringList
	case isRecord(schema):
		field.Type = Block
	case isRecord(schema.Items):
		field.Type, schema = Blocks, schema.Items
	default:
		field.Type = JSON
		return field
	}
	for _, key := range slices.Sorted(maps.Keys(schema.Properties)) {
		field.Fields = append(field.Fields, statusField(key, schema.Properties[key]))
	}
	return field
}

func isText(schema *crd.Schema) bool {
	return schema != nil && schema.Type == "string"
}

func isRecord(schema *crd.Schema) bool {
	return schema != nil && len(schema.Properties) > 0 && !schema.FreeForm
}

func snakeCase(key string) string {
	var name strings.Builder
	letters := []rune(strings.ReplaceAll(key, "-", "_"))
	for i, letter := range letters {
		if i > 0 && unicode.IsUpper(letter) && (unicode.IsLower(letters[i-1]) || i+1 < len(letters) && unicode.IsLower(letters[i+1])) {
			name.WriteByte('_')
		}
		name.WriteRune(unicode.ToLower(letter))
	}
	return name.String()
}
