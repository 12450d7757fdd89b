package grammar

import "slices"

// The words in which the grammar is written.

func key(name string, s *Shape, traits ...Trait) Field {
	f := Field{Name: name, Shape: s}
	for _, t := range traits {
		f.traits |= t
	}
	return f
}

func (f Field) or(defaultValue any) Field {
	f.Default = defaultValue
	return f
}

func oneOf(values ...string) *Shape  { return &Shape{Enum: values} }
func listOf(item *Shape) *Shape      { return &Shape{Kind: List, Item: item} }
func someOf(item *Shape) *Shape      { return &Shape{Kind: List, Item: item, NonEmpty: true} }
func object(fields ...Field) *Shape  { return &Shape{Kind: Object, Fields: fields} }
func timeouts(fields ...Field) Field { return key("timeouts", object(fields...)) }

func shortFor(short string, fields ...Field) *Shape {
	return &Shape{Kind: Object, Short: short, Fields: fields}
}

func closed(s *Shape) *Shape {
	copied := *s
	copied.Closed = true
	return &copied
}

func credentials(fields ...Field) []Field {
	return []Field{key("properties", object(append(fields, key("secret", String), key("metadata", Metadata))...), Required)}
}

type variant struct {
	name   string
	fields []Field
}

// union builds an object whose selector says which further fields it has. Until
// that is known, it may have those of any variant, and needs none of them.
func union(selector Field, common []Field, variants ...variant) *Shape {
	selector.Shape = oneOf()
	common = append(common, selector)
	for i := range common {
		common[i].traits |= Common
	}
	all := &Shape{Kind: Object, Fields: slices.Clone(common), Selector: selector.Name, Variants: map[string]*Shape{}}
	for _, v := range variants {
		selector.Shape.Enum = append(selector.Shape.Enum, v.name)
		all.Variants[v.name] = object(slices.Concat(common, v.fields)...)
		for _, f := range v.fields {
			if other := all.Field(f.Name); other == nil {
				f.traits &^= Required
				all.Fields = append(all.Fields, f)
			} else if other.Shape != f.Shape {
				other.Shape = widest(other.Shape, f.Shape)
			}
		}
	}
	return all
}

// widest returns a shape that takes whatever one of two shapes takes.
func widest(a, b *Shape) *Shape {
	if a.Kind != Object || b.Kind != Object {
		return &Shape{Kind: Opaque}
	}
	added := slices.DeleteFunc(slices.Clone(b.Fields), func(f Field) bool { return a.Field(f.Name) != nil })
	return object(slices.Concat(a.Fields, added)...)
}
