// Command generate writes the schemas that package crd embeds. It runs in that package's folder.
package main

import (
	"log"
	"os"
	"path/filepath"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/definition"
)

func main() {
	if err := generate(); err != nil {
		log.Fatal(err)
	}
}

func generate() error {
	files, err := definition.Files()
	if err != nil {
		return err
	}
	if err := os.RemoveAll("schemas"); err != nil {
		return err
	}
	for path, content := range files {
		if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
			return err
		}
		if err := os.WriteFile(path, content, 0o600); err != nil {
			return err
		}
	}
	return nil
}
