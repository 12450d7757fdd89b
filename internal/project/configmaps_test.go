package project

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"path"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

func TestFoldersThatKnSkipsLeaveItsNumbersAlone(t *testing.T) {
	p := mustLoad(t, preview(orders().with("schemas/nested/a.json", "{}").write(t)))
	if got := layout(p); got != ordersLayout+"\n04-orders-resources-schemas-nested schemas/nested: a.json" {
		t.Errorf("got:\n%s", got)
	}
}

func TestAFolderIsSplitWhereItExceedsAConfigMap(t *testing.T) {
	half := strings.Repeat(" ", maxConfigMapBytes/2)
	p := mustLoad(t, preview(orders().with("specs/a.json", half).with("specs/b.json", half).with("specs/unused.json", half+half+" ").write(t)))
	want := `01-orders-resources-schemas schemas: order.json
02-orders-resources-specs specs: a.json b.json
02-orders-resources-specs-2 specs: stock.yaml
03-orders-resources-subflows subflows: packing.sw.yaml`
	if got := layout(p); got != want {
		t.Errorf("got:\n%s", got)
	}
}

// largeSpec returns stockSpec with further operations and schemas, of about size bytes.
func largeSpec(size int) string {
	var paths, schemas strings.Builder
	for i := 0; paths.Len()+schemas.Len() < size; i++ {
		fmt.Fprintf(&paths, `  /things%d/{id}:
    get:
      operationId: getThing%[1]d
      description: Returns one thing of the many that this service keeps, if the caller may see it.
      parameters:
        - name: id
          in: path
          required: true
          schema:
            type: string
      responses:
        "200":
          description: The thing
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Thing%[1]d"
`, i)
		fmt.Fprintf(&schemas, `    Thing%d:
      type: object
      properties:
        name:
          type: string
          description: What its owner calls the thing.
        parent:
          $ref: "#/components/schemas/Thing%d"
`, i, i/2)
	}
	return strings.Replace(stockSpec, "components:\n", paths.String()+"components:\n", 1) + schemas.String()
}

func TestAnOversizedSpecificationIsCutDown(t *testing.T) {
	project := orders().with("specs/stock.yaml", largeSpec(maxConfigMapBytes)+`    Home: {allOf: [{$ref: "#/components/schemas/Address"}]}
  securitySchemes:
    token: {type: http, scheme: bearer}
servers: [{url: "http://stock"}]
`).spec("    Address:\n", "    Address:\n      discriminator: {propertyName: kind, mapping: {home: Home}}\n").
		flow("functions:\n", "functions:\n  - {name: uncalled, operation: specs/stock.yaml#getThing5}\n").
		with("schemas/order.json", `{"$ref": "../specs/stock.yaml#/components/schemas/Thing3/properties/name"}`)
	text := deployed(t, mustLoad(t, preview(project.write(t))), "specs/stock.yaml")

	var cut map[string]any
	must(t, json.Unmarshal([]byte(text), &cut))
	for keys, want := range map[string]string{
		"":                           "components info openapi paths servers",
		"paths":                      "/items/{sku} /things5/{id}",
		"paths /items/{sku}":         "parameters post",
		"components schemas":         "Address Home Reservation Thing0 Thing1 Thing2 Thing3 Thing5",
		"components securitySchemes": "token",
	} {
		if got := sortedKeys(tree.At[map[string]any](cut, strings.Fields(keys)...)); got != want {
			t.Errorf("%q has %s, want %s", keys, got, want)
		}
	}
	expect(t, mustLoad(t, preview(project.with("specs/stock.yaml", text).write(t))).Check())
}

func TestAFileThatIsCutDownKeepsWhatAWholeOneRefersTo(t *testing.T) {
	project := orders().spec("#/components/responses/Sloppy", "all.yaml#/components/schemas/Thing1").with("specs/all.yaml", largeSpec(maxConfigMapBytes))
	var cut map[string]any
	must(t, json.Unmarshal([]byte(deployed(t, mustLoad(t, preview(project.write(t))), "specs/all.yaml")), &cut))
	if got := sortedKeys(tree.At[map[string]any](cut, "components", "schemas")); got != "Thing0 Thing1" {
		t.Errorf("got %s", got)
	}
}

func TestFoldersThatTheOperatorCannotMountInDev(t *testing.T) {
	long := "subflows/" + strings.Repeat("a", 60)
	for folder, want := range map[string]string{"subflows/größe": "cannot mount", long + "2": "the same volume as " + long + "1"} {
		config := preview(orders().moved("subflows/packing.sw.yaml", folder+"/packing.sw.yaml").with(long+"1/a.json", "{}").write(t))
		mustLoad(t, config)
		config.Profile = Dev
		_, refusals := Load(config)
		expect(t, refusals, want)
	}
}

func TestAnImageNeedsNoConfigMap(t *testing.T) {
	config := preview(orders().moved("specs/stock.yaml", "specs/stock api.yaml").flow("stock.yaml", "stock api.yaml").write(t))
	config.Profile = GitOps
	expect(t, mustLoad(t, config).Check())
}

func TestNamesAndKeysAreValidAndDistinct(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "b", "7", "-", "_", " ", "é", "日本", "+", "v1.2", strings.Repeat("x", 60)}
	word := func() string {
		var word strings.Builder
		for range 1 + random.IntN(3) {
			word.WriteString(pieces[random.IntN(len(pieces))])
		}
		return word.String() + "z"
	}
	for range 20 {
		project := orders()
		for range 15 {
			dir := "specs"
			for range random.IntN(4) {
				dir = path.Join(dir, word())
			}
			project[dir+"/"+word()+".json"], project[dir+"/"+word()+".json"] = "{}", "[]"
		}
		config := preview(project.write(t))
		config.Name = strings.Repeat("a.", random.IntN(126)) + "a"
		seen, count := map[string]bool{}, 0
		for _, configMap := range mustLoad(t, config).ConfigMaps {
			if problems := validation.IsDNS1123Subdomain(configMap.Name); problems != nil || seen[configMap.Name] {
				t.Errorf("%s is repeated or invalid: %v", configMap.Name, problems)
			}
			seen[configMap.Name] = true
			for _, f := range configMap.Files {
				mounted := path.Join(configMap.WorkflowPath, f.Key)
				if problems := validation.IsConfigMapKey(f.Key); problems != nil || seen[mounted] || f.Text != project[f.Path] || path.Dir(f.Path) != configMap.WorkflowPath {
					t.Errorf("%s as %s is repeated, misplaced or invalid: %v", f.Path, mounted, problems)
				}
				seen[mounted], count = true, count+1
			}
		}
		if count != len(project)-3 {
			t.Errorf("%d of %d files are deployed", count, len(project)-3)
		}
	}
}
