package project

import (
	"errors"
	"fmt"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/project/properties"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

const propertiesFile = "application.properties"

// SecretsFile has the properties that go into the Secret.
const SecretsFile = "secret.properties"

// readEntries reads a properties file, if the project has it. It refuses one that cannot be read.
func (p *Project) readEntries(name string) (text string, entries []properties.Entry, found bool) {
	if p.folder == nil {
		return "", nil, false
	}
	switch spelled, _ := p.folder.find(name); spelled {
	case "":
	case name:
		text, entries, err := p.folder.properties(name)
		if err == nil {
			return text, entries, true
		}
		p.refuse(name, err)
	default:
		p.refuse(spelled, fmt.Errorf("must be called %s, in small letters", name))
	}
	return "", nil, false
}

// properties parses a properties file. Unlike other files it is not remembered, so that no secret stays in memory.
func (f *folder) properties(name string) (string, []properties.Entry, error) {
	raw, err := f.read(name)
	if err != nil {
		return "", nil, err
	}
	text, err := decode(raw)
	if err != nil {
		return "", nil, err
	}
	if len(text) > maxConfigMapBytes {
		return "", nil, errors.New("is larger than the 1 MiB that Kubernetes takes")
	}
	entries, err := properties.Parse(text)
	return text, entries, err
}

func (p *Project) readProperties() {
	text, entries, found := p.readEntries(propertiesFile)
	p.Properties, p.entries = properties.Override(text, entries, p.config.Properties)
	p.PropertiesFile, p.HasProperties = text, found || len(p.config.Properties) > 0
	if len(p.Properties) > maxConfigMapBytes {
		p.refusals = append(p.refusals, finding.ErrorAt(tree.PathOf(propertiesArgument), "make application.properties larger than the 1 MiB that a ConfigMap holds."))
	}
	if _, found := p.config.Properties[""]; found {
		p.refusals = append(p.refusals, finding.ErrorAt(tree.PathOf(propertiesArgument), "has an empty name."))
	}
}
