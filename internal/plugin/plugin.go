// Package plugin serves a provider to the CLI that started this process. It is tf6server.Serve with
// a certificate that is quicker to make, for which that function has no option.
package plugin

import (
	"crypto/tls"
	"os"

	goplugin "github.com/hashicorp/go-plugin"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
	"google.golang.org/grpc"

	_ "github.com/kubecr/terraform-provider-kubecr/internal/plugin/warmup" // for its init
)

// handshake is fixed by version 6 of Terraform's plugin protocol.
var handshake = goplugin.HandshakeConfig{
	ProtocolVersion:  6,
	MagicCookieKey:   "TF_PLUGIN_MAGIC_COOKIE",
	MagicCookieValue: "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
}

// maxMessageBytes is tf6server's limit.
const maxMessageBytes = 256 << 20

// Serve returns when the CLI has stopped the provider.
func Serve(address string, provider func() tfprotov6.ProviderServer) error {
	config := &goplugin.ServeConfig{
		HandshakeConfig: handshake,
		Plugins:         goplugin.PluginSet{"provider": &tf6server.GRPCProviderPlugin{Name: address, GRPCProvider: provider}},
		GRPCServer: func(options []grpc.ServerOption) *grpc.Server {
			return grpc.NewServer(append(options, grpc.MaxRecvMsgSize(maxMessageBytes), grpc.MaxSendMsgSize(maxMessageBytes))...)
		},
	}
	// The CLI sends none under TF_DISABLE_PLUGIN_TLS.
	if clientCertificate := os.Getenv("PLUGIN_CLIENT_CERT"); clientCertificate != "" {
		mutualTLS, err := newMutualTLS(clientCertificate)
		if err != nil {
			return err
		}
		if os.Stdout, err = announcing(mutualTLS.Certificates[0], os.Stdout); err != nil {
			return err
		}
		config.TLSProvider = func() (*tls.Config, error) { return mutualTLS, nil }
	}
	goplugin.Serve(config)
	return nil
}
