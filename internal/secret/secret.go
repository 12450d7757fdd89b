// Package secret defines which values of an object count as secret, and takes them out of text.
//
// Terraform does not tell a provider which values are sensitive, so the definition goes by place.
package secret

import (
	"fmt"
	"slices"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// holders are the keys whose values must not reach a diagnostic or the log, at any depth.
var holders = []string{"auth", "binaryData", "configMaps", "buildArgs", "env", "envs", "extension", "httpHeaders", "jdbcUrl", "proxy-url", "stringData"}

// In an entry of a list of secrets, these keys say which secret is meant and give none away.
var labels = []string{"name", "scheme", "valueFrom", "configMap", "workflowPath"}

// IsUnder reports whether what stands under a key is secret.
func IsUnder(key string) bool {
	return slices.Contains(holders, key)
}

// In returns, as text, the secrets in an object.
func In(object map[string]any) []string {
	// A platform's secrets stand under keys that mean other things elsewhere.
	spec := tree.At[map[string]any](object, "spec")
	return slices.Concat(find(tree.With(object, nil, "metadata")), inHolder(tree.Get(spec, "properties", "flow")),
		texts(tree.Get(spec, "build", "config", "registry")), texts(spec["platformRef"]))
}

func find(value any) []string {
	var secrets []string
	for _, item := range tree.At[[]any](value) {
		secrets = append(secrets, find(item)...)
	}
	for key, item := range tree.At[map[string]any](value) {
		if IsUnder(key) {
			secrets = append(secrets, inHolder(item)...)
		} else {
			secrets = append(secrets, find(item)...)
		}
	}
	return secrets
}

func inHolder(value any) []string {
	entries, isList := value.([]any)
	if !isList {
		return texts(value)
	}
	var secrets []string
	for _, entry := range entries {
		secrets = append(secrets, texts(withoutLabels(entry))...)
	}
	return secrets
}

func withoutLabels(entry any) any {
	object, ok := entry.(map[string]any)
	if !ok {
		return entry
	}
	for _, label := range labels {
		object = tree.With(object, nil, label)
	}
	return object
}

func texts(value any) []string {
	var found []string
	for leaf := range tree.Leaves(value) {
		if _, isFlag := leaf.(bool); !isFlag && leaf != "" && !tree.IsUnknown(leaf) {
			found = append(found, fmt.Sprint(leaf))
		}
	}
	return found
}
