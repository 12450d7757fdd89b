package cluster

import (
	"errors"
	"strings"
	"testing"

	"k8s.io/client-go/rest"
)

// These only build a configuration. Nothing connects.

func TestAHostNeedsNoKubeconfigAndIgnoresAContext(t *testing.T) {
	config, err := Connection{Host: "api.invalid:6443", Token: "a", Context: "other", ContextCluster: "other", ContextUser: "other"}.restConfig()
	if err != nil || config.Host != "https://api.invalid:6443" || config.BearerToken != "a" {
		t.Errorf("got %v (%v)", config, err)
	}
}

func TestInClusterNeedsAPod(t *testing.T) {
	t.Setenv("KUBERNETES_SERVICE_HOST", "")
	if _, err := (Connection{InCluster: true}).restConfig(); !errors.Is(err, rest.ErrNotInCluster) {
		t.Errorf("got %v", err)
	}
}

func TestATokenFromAFileLosesItsNewline(t *testing.T) {
	if config, err := (Connection{Host: "api.invalid", Token: "a\r\n"}).restConfig(); err != nil || config.BearerToken != "a" {
		t.Errorf("got %v (%v)", config, err)
	}
}

func TestAKubeconfigInPlaceOfItsPathIsNotQuoted(t *testing.T) {
	for _, content := range []string{"users:\n- user: {token: s3cr3t}\n", `{"token": "s3cr3t"}`} {
		_, err := Connection{ConfigPaths: []string{content}}.restConfig()
		if err == nil || strings.Contains(err.Error(), "s3cr3t") || !strings.Contains(err.Error(), "looks like its content") {
			t.Errorf("got %v", err)
		}
	}
}

func TestACertificateThatIsNotPEMIsNamed(t *testing.T) {
	_, err := Connection{Host: "api.invalid", ClientKey: "czNjcjN0"}.restConfig()
	if err == nil || strings.Contains(err.Error(), "czNjcjN0") || !strings.Contains(err.Error(), "client_key is not PEM") {
		t.Errorf("got %v", err)
	}
}
