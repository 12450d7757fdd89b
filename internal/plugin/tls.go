package plugin

import (
	"bufio"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"encoding/base64"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"k8s.io/client-go/util/cert"
)

// newMutualTLS admits only the client that holds the key of a certificate in PEM.
//
// go-plugin would do the same with a P-521 key, for which Go has no fast arithmetic. The CLI waits for
// that at each of the three to five starts of a command.
func newMutualTLS(clientCertificate string) (*tls.Config, error) {
	client, err := cert.NewPoolFromBytes([]byte(clientCertificate))
	if err != nil {
		return nil, fmt.Errorf("PLUGIN_CLIENT_CERT: %w", err)
	}
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	// The CLI expects this name. The margin is for a clock that is being corrected.
	own, err := cert.NewSelfSignedCACert(cert.Config{CommonName: "localhost", NotBefore: time.Now().Add(-time.Minute)}, key)
	if err != nil {
		return nil, err
	}
	return &tls.Config{
		Certificates: []tls.Certificate{{Certificate: [][]byte{own.Raw}, PrivateKey: key}},
		ClientAuth:   tls.RequireAndVerifyClientCert,
		ClientCAs:    client,
		MinVersion:   tls.VersionTLS12,
	}, nil
}

// announcing returns a file that passes go-plugin's one line of output on with a certificate in it.
// The line reads "1|6|unix|ADDRESS|grpc|CERTIFICATE", and go-plugin fills in only a certificate that it has made.
func announcing(own tls.Certificate, output io.Writer) (*os.File, error) {
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	go func() {
		line, _ := bufio.NewReader(reader).ReadString('\n') // Without a line, the CLI reports that the provider did not start.
		_, _ = io.WriteString(output, strings.Replace(line, "|grpc|", "|grpc|"+base64.RawStdEncoding.EncodeToString(own.Certificate[0]), 1))
	}()
	return writer, nil
}
