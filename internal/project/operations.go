package project

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/kubecr/terraform-provider-kubecr/internal/project/document"
	"github.com/kubecr/terraform-provider-kubecr/internal/project/properties"
)

var (
	httpMethods = []string{"get", "put", "post", "delete", "options", "head", "patch", "trace"}
	// definitionKeys are the keys of a specification, in OpenAPI 3 and Swagger 2, whose members can be left out.
	definitionKeys = []string{"paths", "webhooks", "components", "definitions", "parameters", "responses"}
)

// operation is an operation of an OpenAPI specification.
type operation struct {
	value
	// item is the path item that holds it, and template that item's path, such as /orders/{id}.
	item     value
	template string
}

// operations are those of one specification.
type operations struct {
	byID map[string]*operation
	// unnamed are those with no operationId.
	unnamed []*operation
	// unresolved are the path items whose $ref leads to a URL, or nowhere.
	unresolved []value
	// tags has each operation's first tag, or "" for one with none.
	tags sets.Set[string]
}

func indexOperations(spec *file) *operations {
	index := &operations{byID: map[string]*operation{}, tags: sets.New[string]()}
	for _, member := range spec.root().Get("paths").Items() {
		item := value{spec, member}.resolved()
		if item.Node == nil {
			index.unresolved = append(index.unresolved, value{spec, member})
		}
		for _, method := range httpMethods {
			if item.Get(method) == nil {
				continue
			}
			found := &operation{item.get(method), item, member.Key()}
			index.tags.Insert(found.Get("tags", "0").Text())
			if id := found.Get("operationId").Text(); id == "" {
				index.unnamed = append(index.unnamed, found)
			} else if index.byID[id] == nil {
				index.byID[id] = found
			}
		}
	}
	return index
}

// find also knows the id that the code generator makes up for an operation with none: ordersIdGet for GET /orders/{id}.
func (o *operations) find(id string) *operation {
	if found := o.byID[id]; found != nil {
		return found
	}
	letters := func(text string) string { return strings.ReplaceAll(properties.Variable(text), "_", "") }
	for _, unnamed := range o.unnamed {
		if letters(id) == letters(unnamed.template+unnamed.Key()) {
			return unnamed
		}
	}
	return nil
}

// useOperation marks an operation and all that it needs as in use. It returns nil if there is none with that id.
func (p *Project) useOperation(spec *file, id string) *operation {
	if spec.operations == nil {
		spec.operations = indexOperations(spec)
		p.useSharedParts(spec)
	}
	found := spec.operations.find(id)
	if found == nil {
		for _, item := range spec.operations.unresolved {
			p.followRefs(item)
		}
		return nil
	}
	keys := []string{"paths", found.template}
	if ref := spec.root().Get(keys...).Ref(); ref != "" {
		spec.parts.Add(keys...)
		_, keys = spec.target(ref)
	}
	found.file.used = true
	for _, key := range found.item.Keys() {
		if key == found.Key() || !slices.Contains(httpMethods, key) {
			found.file.parts.Add(append(slices.Clip(keys), key)...)
		}
	}
	p.followRefs(found.item.get("parameters"))
	p.followRefs(found.value)
	return found
}

// useSharedParts marks what every operation needs: the title, the servers, the security schemes and so on.
func (p *Project) useSharedParts(spec *file) {
	for _, key := range spec.root().Keys() {
		if !slices.Contains(definitionKeys, key) && !strings.HasPrefix(key, "x-") {
			spec.parts.Add(key)
		}
	}
	if _, inUse := spec.parts["paths"]; !inUse {
		spec.parts["paths"] = document.Selection{}
	}
	p.followRefs(spec.usePart([]string{"components", "securitySchemes"}))
}
