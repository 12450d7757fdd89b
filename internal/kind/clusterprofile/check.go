package clusterprofile

import (
	"crypto/x509"
	"encoding/base64"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// The names that consumers look for.
const (
	healthyCondition = "ControlPlaneHealthy"
	execExtension    = "client.authentication.k8s.io/exec"
	argsExtension    = "clusterprofiles.multicluster.x-k8s.io/exec/additional-args"
	envsExtension    = "clusterprofiles.multicluster.x-k8s.io/exec/additional-envs"
)

// The names of the findings.
const (
	nearStandardName     = "near-standard-name"
	unusableAccess       = "unusable-access"
	extensionNotAnObject = "extension-not-an-object"
	refusedByNextVersion = "refused-by-next-version"
)

// check finds what a hub may store and its consumers cannot use.
func check(args kind.Arguments, _ kind.Object) []finding.Finding {
	findings := checkManagerLabel(args)
	for i, condition := range tree.At[[]any](args, "condition") {
		findings = append(findings, checkSpelling(tree.PathOf("condition").Index(i).Key("type"), tree.At[string](condition, "type"), healthyCondition)...)
	}
	for i, provider := range tree.At[[]any](args, "access_provider") {
		path := tree.PathOf("access_provider").Index(i)
		findings = append(findings, checkConnection(path, tree.At[kind.Arguments](provider))...)
		extensions := tree.At[kind.Arguments](provider, "extensions")
		for _, name := range slices.Sorted(maps.Keys(extensions)) {
			findings = append(findings, checkExtension(path.Key("extensions").Key(name), name, extensions[name])...)
		}
	}
	return findings
}

// checkSpelling reports a name that is one typing mistake away from one that consumers look for.
func checkSpelling(path tree.Path, name string, known ...string) []finding.Finding {
	meant, found := tree.Closest(name, known)
	if !found || meant == name || tree.Slips(name, meant) > 1 {
		return nil
	}
	return []finding.Finding{finding.ErrorAt(path, "is a name that no consumer reads."+tree.DidYouMean(meant)).Named(nearStandardName)}
}

func checkConnection(path tree.Path, provider kind.Arguments) []finding.Finding {
	var findings []finding.Finding
	if server, ok := provider["server"].(string); ok && !isURL(server, "https", "http") {
		findings = append(findings, finding.ErrorAt(path.Key("server"), `must be a URL with a scheme and a host, such as "https://api.example.com:6443"`))
	}
	if proxy := tree.At[string](provider, "proxy_url"); proxy != "" && !isURL(proxy, "http", "https", "socks5") {
		findings = append(findings, finding.ErrorAt(path.Key("proxy_url"), "must be a URL with the scheme http, https or socks5, and a host"))
	}
	data, isSet := provider["certificate_authority_data"].(string)
	switch pem, err := base64.StdEncoding.DecodeString(data); {
	case !isSet, err != nil: // The schema reports what is not base64.
	case data == "" || strings.ContainsAny(data, "\r\n"):
		findings = append(findings, finding.ErrorAt(path.Key("certificate_authority_data"), "is empty or has a line break, which the API server refuses").
			WithDetail(`For no certificate, write null. To join the lines, write replace(text, "/\\s/", "").`))
	default:
		if !x509.NewCertPool().AppendCertsFromPEM(pem) {
			findings = append(findings, finding.ErrorAt(path.Key("certificate_authority_data"), "holds no PEM certificate").
				WithDetail("It takes PEM that has been through base64encode() once. The value in a kubeconfig, or from EKS, GKE or AKS, is base64 already."))
		}
		if provider["insecure_skip_tls_verify"] == true {
			findings = append(findings, finding.ErrorAt(path, "takes only one of certificate_authority_data, insecure_skip_tls_verify").
				WithDetail("Kubernetes clients refuse to connect with both."))
		}
	}
	for i := range findings {
		findings[i].Name = unusableAccess
	}
	return findings
}

func isURL(text string, schemes ...string) bool {
	parsed, err := url.Parse(text)
	return err == nil && slices.Contains(schemes, parsed.Scheme) && parsed.Hostname() != ""
}

func checkExtension(path tree.Path, name string, text any) []finding.Finding {
	if text == nil {
		return nil
	}
	findings := checkSpelling(path, name, execExtension, argsExtension, envsExtension)
	value, err := tree.ParseJSON(tree.At[string](text))
	list, isList := value.([]any)
	object, isObject := value.(kind.Object)
	switch {
	case err != nil || value == nil:
		// It is not known yet, or has been reported.
	case name == argsExtension && (!isList || slices.ContainsFunc(list, isContainer)):
		findings = append(findings, finding.ErrorAt(path, "must be a list of strings").Named(unusableAccess))
	case name == envsExtension && (!isObject || slices.ContainsFunc(slices.Collect(maps.Values(object)), isContainer)):
		findings = append(findings, finding.ErrorAt(path, "must be an object of strings").Named(unusableAccess))
	case !isObject:
		findings = append(findings, finding.WarningAt(path, "is "+tree.Describe(value)+", which the hub may refuse").Named(extensionNotAnObject).
			WithDetail(`Consumers read any JSON here, but the CRDs of cluster-inventory-api up to v0.2.0 say "type: object" for an extension. `+
				"The hub's CRD must be without that line."))
	}
	return findings
}

func isContainer(value any) bool {
	switch value.(type) {
	case []any, kind.Object:
		return true
	}
	return false
}
