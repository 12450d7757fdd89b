package crd

import (
	"maps"
	"math"
	"net/url"
	"slices"
	"time"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// Undecodable returns an error for each value that the API server may store and that an operator's Go types cannot
// hold. One such object fails the operator's list of all of its kind. Rename is as for Validate, which finds these too.
func (s *Schema) Undecodable(value any, rename func(tree.Path) tree.Path) []finding.Finding {
	var findings []finding.Finding
	s.visit(value, nil, func(s *Schema, leaf any, path tree.Path) {
		if problem := s.decodingProblem(leaf); problem != "" {
			findings = append(findings, finding.ErrorAt(rename(path), problem).
				WithDetail("The operator could not decode the object, and would stop reconciling any other of its kind."))
		}
	})
	return findings
}

// visit calls do for each leaf of value that the schema describes.
func (s *Schema) visit(value any, path tree.Path, do func(*Schema, any, tree.Path)) {
	if s.Language != nil {
		return
	}
	switch value := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			if field, allowed := s.Field(key); allowed {
				field.visit(value[key], path.Key(key), do)
			}
		}
	case []any:
		for i, item := range value {
			s.item().visit(item, path.Index(i), do)
		}
	default:
		do(s, value, path)
	}
}

func (s *Schema) decodingProblem(leaf any) string {
	text, isText := leaf.(string)
	number, _ := leaf.(int64)
	switch {
	case isText && s.Quantity:
		if _, ok := ParseQuantity(text); !ok {
			return `is not a quantity, such as "500m", "2" or "1Gi"`
		}
	case isText && s.Duration:
		if _, err := time.ParseDuration(text); err != nil {
			return `must be a duration, such as "90s", "10m" or "1h30m"`
		}
	case isText && s.URL:
		if _, err := url.Parse(text); err != nil {
			return `must be a URL, such as "http://broker:8080/orders", or a path`
		}
	case (s.Format == "int32" || s.IntOrString && !s.Quantity) && (number < math.MinInt32 || number > math.MaxInt32):
		return "must fit in 32 bits"
	}
	return ""
}
