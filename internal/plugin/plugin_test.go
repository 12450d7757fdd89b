package plugin_test

import (
	"context"
	"crypto/tls"
	"io"
	"log"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/hashicorp/go-hclog"
	goplugin "github.com/hashicorp/go-plugin"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
	"k8s.io/client-go/util/cert"

	"github.com/kubecr/terraform-provider-kubecr/internal/plugin"
)

const cookieKey = "TF_PLUGIN_MAGIC_COOKIE"

// TestMain makes the test binary a provider when it is started as one.
func TestMain(m *testing.M) {
	if os.Getenv(cookieKey) == "" {
		os.Exit(m.Run())
	}
	if err := plugin.Serve("example.com/test/test", func() tfprotov6.ProviderServer { return nil }); err != nil {
		log.Fatal(err)
	}
}

// start runs a provider as both CLIs do, and fails the test unless it answers.
func start(t *testing.T, mutualTLS bool) *goplugin.Client {
	t.Helper()
	client := goplugin.NewClient(&goplugin.ClientConfig{
		HandshakeConfig:  goplugin.HandshakeConfig{MagicCookieKey: cookieKey, MagicCookieValue: "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2"},
		VersionedPlugins: map[int]goplugin.PluginSet{6: {"provider": &tf6server.GRPCProviderPlugin{}}},
		AllowedProtocols: []goplugin.Protocol{goplugin.ProtocolGRPC},
		Cmd:              exec.CommandContext(context.WithoutCancel(t.Context()), os.Args[0]),
		AutoMTLS:         mutualTLS,
		Logger:           hclog.NewNullLogger(),
	})
	t.Cleanup(client.Kill)
	protocol, err := client.Client()
	if err == nil {
		err = protocol.Ping()
	}
	if err != nil {
		t.Fatal(err)
	}
	return client
}

func TestItServesACLIThatWantsNoTLS(t *testing.T) {
	start(t, false)
}

func TestItServesOnlyTheCLIThatStartedIt(t *testing.T) {
	address := start(t, true).ReattachConfig().Addr
	certificate, key, err := cert.GenerateSelfSignedCertKey("localhost", nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	another, err := tls.X509KeyPair(certificate, key)
	if err != nil {
		t.Fatal(err)
	}
	for name, offered := range map[string]*tls.Certificate{"no certificate": {}, "another certificate": &another} {
		t.Run(name, func(t *testing.T) {
			dialer := tls.Dialer{Config: &tls.Config{
				InsecureSkipVerify: true, NextProtos: []string{"h2"},
				GetClientCertificate: func(*tls.CertificateRequestInfo) (*tls.Certificate, error) { return offered, nil },
			}}
			connection, err := dialer.DialContext(t.Context(), address.Network(), address.String())
			if err == nil {
				defer connection.Close()
				// In TLS 1.3 the refusal comes with the first read. A gRPC server would send its settings.
				_, err = io.ReadFull(connection, make([]byte, 1))
			}
			if err == nil || !strings.Contains(err.Error(), "remote error: tls") {
				t.Errorf("got %v, want the server's refusal", err)
			}
		})
	}
}
