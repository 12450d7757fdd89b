package definition

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/crd"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// needsNoCheck tells, for the keywords that crd.Schema lacks, where they add nothing to check.
var needsNoCheck = map[string]func(schema node) bool{
	"x-kubernetes-list-type": func(schema node) bool { return schema["x-kubernetes-list-type"] != "set" },
	"anyOf":                  func(schema node) bool { return schema["x-kubernetes-int-or-string"] == true },
	// The provider's own keywords say the same, and name the keys.
	"format":        func(schema node) bool { return schema["x-kubecr-duration"] == true },
	"minProperties": func(schema node) bool { return schema["x-kubecr-needs-one"] != nil },
	"maxProperties": func(schema node) bool {
		return schema["x-kubecr-exclusive"] != nil || schema["maxProperties"] == float64(len(tree.At[node](schema, "properties")))
	},
	// An immutable field is an argument that replaces the object.
	"x-kubernetes-validations": func(schema node) bool {
		return !slices.ContainsFunc(tree.At[[]any](schema, "x-kubernetes-validations"), func(rule any) bool {
			return tree.Get(rule, "rule") != "self == oldSelf"
		})
	},
}

// reduce removes the keywords that need no check from schema, and fails for any other that
// the provider's validator would ignore.
func reduce(schema node, path tree.Path) error {
	for keyword, holds := range needsNoCheck {
		if holds(schema) {
			delete(schema, keyword)
		}
	}
	own := maps.Clone(schema)
	var errs []error
	for key, inner := range tree.At[node](schema, "properties") {
		errs = append(errs, reduce(tree.At[node](inner), path.Key(key)))
	}
	delete(own, "properties")
	for _, keyword := range []string{"items", "additionalProperties"} {
		if inner, ok := schema[keyword].(node); ok {
			errs = append(errs, reduce(inner, path.Index(0)))
			delete(own, keyword)
		}
	}

	var parsed crd.Schema
	decoder := json.NewDecoder(strings.NewReader(tree.JSON(own)))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&parsed); err != nil {
		errs = append(errs, fmt.Errorf("the validator would ignore a keyword of %s: %w", path, err))
	} else if keywords := parsed.Unenforced(); keywords != nil {
		errs = append(errs, fmt.Errorf("the validator would ignore a keyword of %s: %v", path, keywords))
	}
	return errors.Join(errs...)
}
