package project

import (
	"encoding/binary"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
)

// files are the texts of a folder by path.
type files map[string]string

const ordersFlow = `id: orders
specVersion: "0.8"
dataInputSchema: schemas/order.json
functions:
  - name: reserve
    operation: specs/stock.yaml#reserve
states:
  - name: Reserve
    type: operation
    actions:
      - functionRef:
          refName: reserve
          arguments:
            sku: .sku
            warehouse: $SECRET.stock.warehouse
            count: 2
      - subFlowRef: packing
    end: true
start: Reserve
name: Orders
version: "1"
`

const stockSpec = `openapi: 3.0.3
info: {title: Stock API, version: "1"}
paths:
  /items/{sku}:
    parameters:
      - {name: sku, in: path, required: true, schema: {type: string}}
    post:
      operationId: reserve
      parameters:
        - {name: warehouse, in: query, required: true, schema: {type: string}}
        - {name: priority, in: header, schema: {type: integer}}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Reservation"}
      responses: {"200": {description: held}}
    delete:
      operationId: release
      responses: {"200": {$ref: "#/components/responses/Sloppy"}}
components:
  schemas:
    Reservation:
      type: object
      required: [count]
      properties:
        count: {type: integer}
        note: {type: string}
        tags: {type: array, items: {type: string}}
        address: {$ref: "#/components/schemas/Address"}
    Address:
      properties:
        street: {type: string}
`

const packingFlow = `id: packing
specVersion: "0.8"
constants: {box: small}
states:
  - name: Pack
    type: inject
    data: {packed: true}
    end: true
start: Pack
name: Packing
version: "1"
`

// orders returns a project in which nothing is wrong.
func orders() files {
	return files{
		"orders.sw.yaml":           ordersFlow,
		"specs/stock.yaml":         stockSpec,
		"schemas/order.json":       `{"type": "object", "properties": {"sku": {"type": "string"}}}`,
		"subflows/packing.sw.yaml": packingFlow,
		"application.properties":   "# Stock\nquarkus.rest-client.stock_yaml.url=http://stock\n",
		"secret.properties":        "stock.warehouse=north-7\n",
	}
}

// with returns the files with one more, or with another text for one.
func (f files) with(name, text string) files {
	changed := maps.Clone(f)
	changed[name] = text
	return changed
}

func (f files) without(name string) files {
	changed := maps.Clone(f)
	delete(changed, name)
	return changed
}

func (f files) moved(from, to string) files { return f.without(from).with(to, f[from]) }

func (f files) replaced(name, old, replacement string) files {
	if !strings.Contains(f[name], old) {
		panic(name + " has no " + old)
	}
	return f.with(name, strings.Replace(f[name], old, replacement, 1))
}

func (f files) flow(old, replacement string) files {
	return f.replaced("orders.sw.yaml", old, replacement)
}

func (f files) spec(old, replacement string) files {
	return f.replaced("specs/stock.yaml", old, replacement)
}

func (f files) write(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range f {
		name = filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(name), 0o700))
		must(t, os.WriteFile(name, []byte(text), 0o600))
	}
	return dir
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func preview(dir string) Config { return Config{Dir: dir, Name: "orders", Profile: Preview} }

func mustLoad(t testing.TB, config Config) *Project {
	t.Helper()
	p, refusals := Load(config)
	if len(refusals) > 0 {
		t.Fatalf("refused:\n%s", summaries(refusals))
	}
	return p
}

// summaries writes one finding on each line.
func summaries(findings []finding.Finding) string {
	var lines []string
	for _, f := range findings {
		severity := "error"
		if f.Warning {
			severity = "warning"
		}
		lines = append(lines, strings.TrimSpace(severity+" "+f.Name)+": "+f.Summary)
	}
	return strings.Join(lines, "\n")
}

// expect compares findings with patterns, in which … stands for any text.
func expect(t testing.TB, findings []finding.Finding, patterns ...string) {
	t.Helper()
	matches := len(findings) == len(patterns)
	for i := 0; matches && i < len(patterns); i++ {
		rest := summaries(findings[i : i+1])
		for part := range strings.SplitSeq(patterns[i], "…") {
			var found bool
			_, rest, found = strings.Cut(rest, part)
			matches = matches && found
		}
	}
	if !matches {
		t.Errorf("got:\n%s\nwant:\n%s", summaries(findings), strings.Join(patterns, "\n"))
	}
}

// layout writes each ConfigMap as its name, its folder and its keys.
func layout(p *Project) string {
	var lines []string
	for _, configMap := range p.ConfigMaps {
		words := []string{configMap.Name, configMap.WorkflowPath + ":"}
		for _, f := range configMap.Files {
			words = append(words, f.Key)
		}
		lines = append(lines, strings.Join(words, " "))
	}
	return strings.Join(lines, "\n")
}

func deployed(t testing.TB, p *Project, path string) string {
	t.Helper()
	for _, configMap := range p.ConfigMaps {
		for _, f := range configMap.Files {
			if f.Path == path {
				return f.Text
			}
		}
	}
	t.Fatalf("%s is not in:\n%s", path, layout(p))
	return ""
}

func sortedKeys(object map[string]any) string {
	return strings.Join(slices.Sorted(maps.Keys(object)), " ")
}

func asUTF16(text string) string {
	encoded, _ := binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune("\ufeff"+text)))
	return string(encoded)
}
