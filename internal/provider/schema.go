package provider

import (
	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
)

// schemaOf returns fields as a schema's attributes and blocks. The framework has one package of
// schema types for each kind of schema, and their interfaces are alike, so a resource's serve all.
func schemaOf[A schema.Attribute, B schema.Block](fields []kind.Field) (map[string]A, map[string]B) {
	attributes, blocks := map[string]A{}, map[string]B{}
	for _, field := range fields {
		if field.Role != kind.Computed && (field.Type == kind.Block || field.Type == kind.Blocks) {
			blocks[field.Name] = blockOf(field).(B)
		} else {
			attributes[field.Name] = attributeOf(field).(A)
		}
	}
	return attributes, blocks
}

func blockOf(field kind.Field) schema.Block {
	attributes, blocks := schemaOf[schema.Attribute, schema.Block](field.Fields)
	if field.Type == kind.Block {
		return schema.SingleNestedBlock{MarkdownDescription: field.Doc, Attributes: attributes, Blocks: blocks}
	}
	return schema.ListNestedBlock{MarkdownDescription: field.Doc, NestedObject: schema.NestedBlockObject{Attributes: attributes, Blocks: blocks}}
}

func attributeOf(field kind.Field) schema.Attribute {
	required := field.Role == kind.Required
	optional := field.Role == kind.Optional || field.Role == kind.Defaulted
	computed := field.Role == kind.Computed || field.Role == kind.Defaulted
	doc := field.Doc
	switch field.Type {
	case kind.Bool:
		return schema.BoolAttribute{Required: required, Optional: optional, Computed: computed, MarkdownDescription: doc}
	case kind.Int:
		return schema.Int64Attribute{Required: required, Optional: optional, Computed: computed, MarkdownDescription: doc}
	case kind.StringList:
		return schema.ListAttribute{ElementType: types.StringType, Required: required, Optional: optional, Computed: computed, MarkdownDescription: doc}
	case kind.StringMap, kind.JSONMap:
		return schema.MapAttribute{
			ElementType: types.StringType, Required: required, Optional: optional, Computed: computed,
			Sensitive: field.Sensitive, WriteOnly: field.WriteOnly, MarkdownDescription: doc,
		}
	case kind.Dynamic, kind.Document:
		return schema.DynamicAttribute{Required: required, Optional: optional, Computed: computed, MarkdownDescription: doc}
	case kind.Block, kind.Blocks:
		return outputOf(field)
	default:
		return schema.StringAttribute{Required: required, Optional: optional, Computed: computed, Sensitive: field.Sensitive, MarkdownDescription: doc}
	}
}

// outputOf returns a computed block as an attribute. It is a nested one only if its fields have
// descriptions to show, because Terraform handles a plain object faster.
func outputOf(field kind.Field) schema.Attribute {
	attributes, attributeTypes := map[string]schema.Attribute{}, map[string]attr.Type{}
	for _, inner := range field.Fields {
		inner.Role = kind.Computed
		attributes[inner.Name] = attributeOf(inner)
		attributeTypes[inner.Name] = attributes[inner.Name].GetType()
	}
	described := field.Fields[0].Doc != ""
	switch {
	case field.Type == kind.Block && described:
		return schema.SingleNestedAttribute{Attributes: attributes, Computed: true, MarkdownDescription: field.Doc}
	case field.Type == kind.Block:
		return schema.ObjectAttribute{AttributeTypes: attributeTypes, Computed: true, MarkdownDescription: field.Doc}
	case described:
		return schema.ListNestedAttribute{NestedObject: schema.NestedAttributeObject{Attributes: attributes}, Computed: true, MarkdownDescription: field.Doc}
	}
	return schema.ListAttribute{ElementType: types.ObjectType{AttrTypes: attributeTypes}, Computed: true, MarkdownDescription: field.Doc}
}
