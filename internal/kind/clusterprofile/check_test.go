package clusterprofile

import (
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"k8s.io/client-go/util/cert"

	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

func wantFindings(t *testing.T, args kind.Arguments, want ...string) {
	t.Helper()
	args["name"], args["cluster_manager"] = "eu1", "terraform"
	var got []string
	for _, finding := range Kind.Check(args) {
		if finding.Warning {
			finding.Summary = "warning: " + finding.Summary
		}
		got = append(got, strings.Replace(finding.Summary, "access_provider[0]", "", 1))
	}
	if !slices.EqualFunc(got, want, strings.HasPrefix) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestAnAccessProviderMustBeUsable(t *testing.T) {
	type args = kind.Arguments
	pem, _, err := cert.GenerateSelfSignedCertKey("eu1", nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	encode := func(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }
	const ca = "certificate_authority_data"
	unknown, long := tree.Unknown{}, strings.Repeat("a", 254)
	for i, c := range []struct {
		settings args
		want     string
	}{
		{args{ca: encode(string(pem)), "proxy_url": "socks5://proxy:1080", "insecure_skip_tls_verify": false}, ""},
		{args{ca: encode("# eu1\r\n" + strings.ReplaceAll(string(pem), "\n", "\r\n"))}, ""},
		{args{"server": "http://[::1]:8080/clusters/eu1", "proxy_url": "", "insecure_skip_tls_verify": true}, ""},
		{args{"name": unknown, "server": unknown, ca: unknown, "proxy_url": unknown, "certificate_authority": unknown, "extensions": args{argsExtension: unknown}}, ""},
		{args{"extensions": args{execExtension: "{}", envsExtension: `{"A": "b"}`, "client.authentication.k8s.io/oidc": "{}", "exce": nil}}, ""},
		{args{"server": "eu1.example.com"}, ".server must be a URL"},
		{args{"server": "eu1.example.com:6443"}, ".server must be a URL"},
		{args{"server": "https://:6443"}, ".server must be a URL"},
		{args{"server": "https://eu1.example.com\n"}, ".server must be a URL"},
		{args{"proxy_url": "ftp://proxy"}, ".proxy_url must be a URL"},
		{args{ca: encode("PEM")}, "." + ca + " holds no PEM certificate"},
		{args{ca: encode(encode(string(pem)))}, "." + ca + " holds no PEM certificate"},
		{args{ca: string(pem)}, "." + ca + " must be base64"},
		{args{ca: encode(string(pem)), "insecure_skip_tls_verify": true}, " takes only one of"},
		{args{"extensions": args{"client.authentication.k8s.io/exce": "{}"}}, `.extensions["client.authentication.k8s.io/exce"] is a name that no consumer reads. Did you mean "` + execExtension},
		{args{"extensions": args{argsExtension: `{"a": "b"}`}}, `.extensions["` + argsExtension + `"] must be a list of strings`},
		{args{"extensions": args{envsExtension: `{"A": {}}`}}, `.extensions["` + envsExtension + `"] must be an object of strings`},
		{args{"extensions": args{"a": "1"}}, "warning: .extensions.a is a whole number, which the hub may refuse"},
		{args{"server": nil}, "warning: .server is required in v1alpha2"},
		{args{"certificate_authority": "/ca.pem"}, "warning: .certificate_authority does not exist in v1alpha2"},
		{args{"name": ""}, "warning:  has an empty name"},
		{args{"name": long}, "warning: .name is longer than the 253"},
		{args{"tls_server_name": long}, "warning: .tls_server_name is longer than the 253"},
		{args{"extensions": args{long: "{}"}}, "warning: .extensions." + long + " is longer than the 253"},
		{args{"server": "https://eu1/" + strings.Repeat(long, 9)}, "warning: .server is longer than the 2048"},
	} {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			provider := args{"name": "eks", "server": "https://eu1.example.com"}
			maps.Copy(provider, c.settings)
			wantFindings(t, args{"access_provider": []any{provider}}, slices.DeleteFunc([]string{c.want}, func(s string) bool { return s == "" })...)
		})
	}
}

func TestWhatV1alpha2RefusesIsAnErrorInAManifestForIt(t *testing.T) {
	var providers []any
	for i := range 65 {
		providers = append(providers, kind.Arguments{"name": fmt.Sprint(i), "server": "https://eu1"})
	}
	wantFindings(t, kind.Arguments{"access_provider": providers[:64]})
	wantFindings(t, kind.Arguments{"access_provider": providers}, "warning: access_provider has 65 blocks")
	wantFindings(t, kind.Arguments{"access_provider": providers, kind.APIVersion: "multicluster.x-k8s.io/v1alpha2"}, "access_provider has 65 blocks")
}

func TestOnlyASlipOfTheHealthConditionIsRefused(t *testing.T) {
	withCondition := func(name string) kind.Arguments {
		return kind.Arguments{"condition": []any{kind.Arguments{"type": name, "status": "True"}}}
	}
	for _, name := range []string{"ControlPlaneHealty", "controlPlaneHealthy", "control-plane-healthy"} {
		wantFindings(t, withCondition(name), `condition[0].type is a name that no consumer reads. Did you mean "ControlPlaneHealthy"?`)
	}
	for _, name := range []string{"ControlPlaneHealthy", "ControlPlaneUnhealthy", "DataPlaneHealthy", "Healthy"} {
		wantFindings(t, withCondition(name))
	}
}
