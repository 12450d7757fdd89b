package clusterprofile

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// The limits of v1alpha2.
const (
	maxProviders  = 64
	maxNameLength = 253
	maxURLLength  = 2048
)

// checkV1alpha2 finds what works in v1alpha1 and ends with it.
func checkV1alpha2(args kind.Arguments) []finding.Finding {
	var findings []finding.Finding
	refuse := func(path tree.Path, problem, advice string) {
		findings = append(findings, finding.ErrorAt(path, problem).Named(refusedByNextVersion).
			WithDetail(strings.TrimSpace("Only the deprecated v1alpha1 takes it, so it fails on a hub that has switched that off. "+advice)))
	}
	limit := func(path tree.Path, text string, length int) {
		if utf8.RuneCountInString(text) > length {
			refuse(path, fmt.Sprintf("is longer than the %d characters that v1alpha2 allows", length), "")
		}
	}
	providers := tree.At[[]any](args, "access_provider")
	if len(providers) > maxProviders {
		refuse(tree.PathOf("access_provider"), fmt.Sprintf("has %d blocks, and v1alpha2 allows %d", len(providers), maxProviders), "")
	}
	for i, block := range providers {
		path, provider := tree.PathOf("access_provider").Index(i), tree.At[kind.Arguments](block)
		if provider != nil && provider["server"] == nil {
			refuse(path.Key("server"), "is required in v1alpha2", "")
		}
		if _, isSet := provider["certificate_authority"].(string); isSet {
			refuse(path.Key("certificate_authority"), "does not exist in v1alpha2", "Use certificate_authority_data = filebase64(…).")
		}
		if provider["name"] == "" || tree.Get(provider, "extensions", "") != nil {
			refuse(path, "has an empty name or extension name, which v1alpha2 refuses", "")
		}
		limit(path.Key("name"), tree.At[string](provider, "name"), maxNameLength)
		limit(path.Key("tls_server_name"), tree.At[string](provider, "tls_server_name"), maxNameLength)
		limit(path.Key("server"), tree.At[string](provider, "server"), maxURLLength)
		limit(path.Key("proxy_url"), tree.At[string](provider, "proxy_url"), maxURLLength)
		for _, name := range slices.Sorted(maps.Keys(tree.At[kind.Arguments](provider, "extensions"))) {
			limit(path.Key("extensions").Key(name), name, maxNameLength)
		}
	}
	return findings
}
