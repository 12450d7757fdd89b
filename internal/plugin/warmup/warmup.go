// Package warmup prepares, as the process starts, for the TLS handshake with the CLI.
//
// The CLI's key is P-521, and Go takes 10 ms to build a table at its first use of that curve. This package
// imports little, so it is initialized early, and another core builds the table while the other packages are.
package warmup

import (
	"crypto/ecdh"
	"crypto/rand"
)

func init() {
	go func() { _, _ = ecdh.P521().GenerateKey(rand.Reader) }()
}
