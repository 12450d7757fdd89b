// Command generate writes the schemas that package crd embeds.
package main

import (
	"encoding/json"
	"log"
	"os"
	"path/filepath"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/definition"
)

func main() {
	for _, name := range definition.Names() {
		for _, part := range []string{"spec", "status"} {
			text, err := json.Marshal(definition.Schema(name, part))
			if err != nil {
				log.Fatal(err)
			}
			if err := os.WriteFile(filepath.Join("schemas", name+"."+part+".json"), append(text, '\n'), 0o600); err != nil {
				log.Fatal(err)
			}
		}
	}
}
