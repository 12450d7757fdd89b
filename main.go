// Command terraform-provider-kubecr is the provider's plugin, which Terraform and OpenTofu start.
package main

import (
	"flag"
	"log"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"

	"github.com/kubecr/terraform-provider-kubecr/internal/plugin"
	"github.com/kubecr/terraform-provider-kubecr/internal/provider"
)

const address = "registry.terraform.io/kubecr/kubecr"

// version is set by the release build.
var version = "dev"

func main() {
	debug := flag.Bool("debug", false, "wait for Terraform to attach, for use with a debugger")
	flag.Parse()
	if err := serve(*debug); err != nil {
		log.Fatal(err)
	}
}

func serve(debug bool) error {
	quietenLibraries()

	// A heap that starts at 4 MB is collected over and over in a process that lives for a second.
	// These pages are never touched: they only put the first collections off.
	ballast := make([]byte, 12<<20)
	defer runtime.KeepAlive(ballast)

	server := func() tfprotov6.ProviderServer { return provider.NewServer(provider.Options{Version: version}) }
	if debug {
		return tf6server.Serve(address, server, tf6server.WithManagedDebug())
	}
	return plugin.Serve(address, server)
}

// quietenLibraries turns the plugin libraries' trace log off unless the user wants any log.
// They would write a dozen lines for each call, for Terraform to parse and throw away.
func quietenLibraries() {
	asksForLog := func(variable string) bool {
		return strings.HasPrefix(variable, "TF_LOG") && !strings.HasSuffix(variable, "=")
	}
	if !slices.ContainsFunc(os.Environ(), asksForLog) {
		_ = os.Setenv("TF_LOG_SDK", "off") // It fails only for a malformed name.
	}
}
