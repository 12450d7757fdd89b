package clusterprofile

import (
	"encoding/base64"
	"slices"
	"unicode/utf8"

	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

var accessOutput = kind.Output{
	Field: kind.Field{
		Name: "access", Type: kind.Blocks, Role: kind.Computed,
		Doc: "The ways to reach the cluster, named as in a `kubernetes` or `helm` provider block: " +
			"the access providers, then any deprecated credential providers of other names.",
		Fields: []kind.Field{
			{Name: "name", Doc: "The provider's name."},
			{Name: "host", Doc: "The URL of the API server."},
			{Name: "cluster_ca_certificate", Doc: "The certificates to trust, as PEM."},
			{Name: "tls_server_name", Doc: "The name to expect in the server's certificate."},
			{Name: "insecure", Type: kind.Bool, Doc: "Whether any certificate is accepted."},
			{Name: "proxy_url", Doc: "A proxy through which to reach the server."},
			{Name: "exec_extension", Type: kind.JSON, Doc: "The extension `" + execExtension + "` as JSON: what a credentials plugin needs to know of this cluster."},
		},
	},
	Of: accessOf,
}

func accessOf(live kind.Object) any {
	ways, seen := []any{}, map[string]bool{}
	for _, provider := range slices.Concat(tree.At[[]any](live, "status", "accessProviders"), tree.At[[]any](live, "status", "credentialProviders")) {
		name, settings := tree.At[string](provider, "name"), tree.At[kind.Object](provider, "cluster")
		if seen[name] {
			continue
		}
		seen[name] = true
		way := kind.Arguments{
			"name":            name,
			"host":            settings["server"],
			"tls_server_name": settings["tls-server-name"],
			"insecure":        settings["insecure-skip-tls-verify"] == true,
			"proxy_url":       settings["proxy-url"],
		}
		if pem, err := base64.StdEncoding.DecodeString(tree.At[string](settings, "certificate-authority-data")); err == nil && len(pem) > 0 && utf8.Valid(pem) {
			way["cluster_ca_certificate"] = string(pem)
		}
		for _, extension := range tree.At[[]any](settings, "extensions") {
			if tree.Get(extension, "name") == execExtension {
				way["exec_extension"] = tree.JSON(tree.Get(extension, "extension"))
			}
		}
		ways = append(ways, way)
	}
	return ways
}
