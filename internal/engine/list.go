package engine

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

const (
	selectorAttribute = "label_selector"
	itemsAttribute    = "items"
)

// QueryFields returns the arguments that pick objects of a kind.
func QueryFields(k *kind.Kind) []kind.Field {
	fields := []kind.Field{{Name: selectorAttribute, Doc: "A Kubernetes label selector, such as `team=shop,tier!=test`."}}
	if !k.ClusterScoped {
		fields = append(fields, kind.Field{Name: "namespace", Doc: "The namespace to look in. All of them if unset."})
	}
	for _, filter := range k.Filters {
		fields = append(fields, filter.Field)
	}
	return fields
}

// ListFields returns the attributes of the data source for many objects.
func ListFields(k *kind.Kind) []kind.Field {
	items := kind.Field{Name: itemsAttribute, Type: kind.Blocks, Role: kind.Computed, Doc: "The matching objects, ordered by namespace and name."}
	for _, field := range LookupFields(k) {
		if isListed(k, field) {
			items.Fields = append(items.Fields, field)
		}
	}
	return append(QueryFields(k), items)
}

// A list leaves out the structured arguments: they are large, and Terraform allows no dynamic value in a list.
func isListed(k *kind.Kind, field kind.Field) bool {
	isArgument := slices.ContainsFunc(k.Fields, func(argument kind.Field) bool { return argument.Name == field.Name })
	return !isArgument || field.Type == kind.String || field.Type == kind.StringMap
}

// ValidateQuery returns the mistakes in the arguments that pick objects.
func ValidateQuery(config State) []finding.Finding {
	var findings []finding.Finding
	if _, err := labels.Parse(tree.At[string](config, selectorAttribute)); err != nil {
		findings = append(findings, finding.Finding{Path: tree.PathOf(selectorAttribute), Summary: "label_selector is not a label selector", Detail: err.Error()})
	}
	if namespace, ok := config["namespace"].(string); ok && validation.IsDNS1123Label(namespace) != nil {
		findings = append(findings, finding.Finding{Path: tree.PathOf("namespace"), Summary: "namespace is not a namespace's name", Detail: "Leave it out to look in all namespaces."})
	}
	return findings
}

// List returns the objects that config picks.
func (e *Engine) List(ctx context.Context, k *kind.Kind, config State) Result {
	items := []any{}
	findings := e.each(ctx, k, config, func(_ kind.Object, item State) bool {
		items = append(items, item)
		return true
	})
	slices.SortFunc(items, func(a, b any) int {
		compare := func(name string) int { return cmp.Compare(tree.At[string](a, name), tree.At[string](b, name)) }
		return cmp.Or(compare("namespace"), compare("name"))
	})
	return Result{Set: State{itemsAttribute: items}, Findings: findings}
}

// Discover passes the state that an import would give to visit, for each object that config picks.
func (e *Engine) Discover(ctx context.Context, k *kind.Kind, config State, visit func(State) bool) []finding.Finding {
	return e.each(ctx, k, config, func(live kind.Object, _ State) bool {
		if cluster.DeletedAt(live) != "" {
			return true
		}
		state := k.Import(live, e.Client.FieldManager())
		ours, _ := k.Object(state)
		maps.Copy(state, newReport(k, state, live).outputs(nil, ours, live))
		return visit(state)
	})
}

// each passes visit every object that config picks, with its attributes as a list shows them.
func (e *Engine) each(ctx context.Context, k *kind.Kind, config State, visit func(live kind.Object, item State) bool) []finding.Finding {
	query := cluster.Query{Resource: k.Resource, NextVersion: k.NextVersion, Namespace: tree.At[string](config, "namespace"), LabelSelector: tree.At[string](config, selectorAttribute)}
	err := errPending
	if e.Client != nil {
		err = e.Client.List(ctx, query, func(live kind.Object) bool {
			item := describe(k, k.WithoutDocument(live))
			return slices.ContainsFunc(k.Filters, func(filter kind.Filter) bool { return !matches(config[filter.Name], item[filter.Of]) }) || visit(live, item)
		})
	}
	r := &report{kind: k, ref: cluster.Ref{Name: cmp.Or(query.Namespace, "all namespaces")}}
	if err != nil {
		r.fail("list", err)
	}
	return r.findings
}

func matches(wanted, value any) bool {
	entries, isMap := wanted.(State)
	for key, entry := range entries {
		if !matches(entry, tree.Get(value, key)) {
			return false
		}
	}
	return isMap || wanted == nil || wanted == value
}
