package project

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/stored"
)

const ordersLayout = `01-orders-resources-schemas schemas: order.json
02-orders-resources-specs specs: stock.yaml
03-orders-resources-subflows subflows: packing.sw.yaml`

func TestAFolderIsTakenWithoutWhatLiesBesideIt(t *testing.T) {
	project := orders().with("README.md", "# Orders").with("orders.svg", "<svg/>").with("specs/README.md", "# Specs").
		with("specs/.draft.yaml", "a: 1").with("specs/logo.json", "\x89PNG\x00").with("._orders.sw.yaml", "\x00").
		with("manifests/01.yaml", "kind: Secret").with("target/classes/orders.sw.yaml", ordersFlow)
	inMaven := files{"pom.xml": "<project/>"}
	for name, text := range project {
		inMaven["src/main/resources/"+name] = text
	}
	for _, folder := range []files{project, inMaven} {
		p := mustLoad(t, preview(folder.write(t)))
		if got := layout(p); got != ordersLayout {
			t.Errorf("got:\n%s", got)
		}
		if p.Workflow.Model().ID.Value != "orders" || p.Properties != project["application.properties"] || !p.HasProperties || p.FilesUnknown {
			t.Errorf("got %+v", p)
		}
		expect(t, p.Check())
	}
	p := mustLoad(t, preview(inMaven.without("src/main/resources/specs/stock.yaml").write(t)))
	expect(t, p.Check(), "error file-missing: src/main/resources/orders.sw.yaml line 6")
}

func TestFilesThatAreReferredToAreTakenFromAnyFolder(t *testing.T) {
	p := mustLoad(t, preview(orders().moved("specs/stock.yaml", "Open API/v1/stock.yaml").moved("schemas/order.json", "order.json").
		flow("specs/stock.yaml#reserve", `"classpath:/Open API/v1/stock.yaml#reserve"
  - {name: greet, type: rpc, operation: "grpc/greet.proto#Greeter#Hello"}
  - {name: decide, type: custom, operation: dmn, metadata: {file: rules/limit.dmn}}`).
		flow("schemas/order.json", "order.json").
		replaced("Open API/v1/stock.yaml", "#/components/responses/Sloppy", "../common.yaml#/Released").
		with("Open API/common.yaml", "Released: {$ref: 'v1/stock.yaml#/components/schemas/Address'}").with("Open API/other.yaml", "a: 1").
		with("grpc/greet.proto", "import \"google/protobuf/empty.proto\";\nimport \"names.proto\";").with("grpc/names.proto", `import "greet.proto";`).
		with("rules/limit.dmn", "<definitions/>").with("specs/v2/next.yml", "a: 1").write(t)))
	want := `01-orders-resources-subflows subflows: packing.sw.yaml
02-orders-resources : order.json
03-orders-resources-open-api Open API: common.yaml
04-orders-resources-open-api-v1 Open API/v1: stock.yaml
05-orders-resources-grpc grpc: greet.proto names.proto
06-orders-resources-rules rules: limit.dmn
07-orders-resources-specs-v2 specs/v2: next.yml`
	if got := layout(p); got != want {
		t.Errorf("got:\n%s", got)
	}
	expect(t, p.Check())
}

func TestFlowStandsInForTheFoldersWorkflow(t *testing.T) {
	for _, folder := range []files{orders().with("orders.sw.yaml", "id: ${id"), orders().without("orders.sw.yaml")} {
		config := preview(folder.write(t))
		config.Flow = strings.Replace(ordersFlow, "#reserve", "#reserv", 1)
		expect(t, mustLoad(t, config).Check(), `error operation-unknown: …line 6…Did you mean "reserve"?`)
	}
}

func TestUnknownValuesAreSkipped(t *testing.T) {
	config := preview(orders().write(t))
	for _, flow := range []any{
		tree.Unknown{},
		map[string]any{"functions": tree.Unknown{}, "states": tree.Unknown{}},
		map[string]any{"functions": []any{map[string]any{"name": "f", "operation": tree.Unknown{}}}, "states": []any{}},
		map[string]any{"dataInputSchema": tree.Unknown{}, "states": []any{}},
		map[string]any{"extensions": tree.Unknown{}, "functions": []any{map[string]any{"name": "f", "operation": "alias#get"}}, "states": []any{}},
	} {
		config.Flow = flow
		p := mustLoad(t, config)
		if expect(t, p.Check()); !p.FilesUnknown {
			t.Errorf("the files count as known for %v", flow)
		}
	}
}

const functionsInline = "functions:\n  - name: reserve\n    operation: specs/stock.yaml#reserve\n"

func TestFilesOfDefinitionsAreInlined(t *testing.T) {
	project := orders().flow(functionsInline, "functions: functions.yaml\n").with("functions.yaml", functionsInline)
	p := mustLoad(t, preview(project.write(t)))
	if want := mustLoad(t, preview(orders().write(t))); !tree.Equal(p.Workflow.Flow(stored.Form{}), want.Workflow.Flow(stored.Form{})) || layout(p) != ordersLayout {
		t.Errorf("got %v in\n%s", p.Workflow.Text(), layout(p))
	}
	p = mustLoad(t, preview(project.replaced("functions.yaml", "#reserve", "#hold").write(t)))
	expect(t, p.Check(), "error operation-unknown: functions.yaml line 3")

	p = mustLoad(t, preview(orders().replaced("subflows/packing.sw.yaml", "{box: small}", "sizes.json").with("subflows/sizes.json", `{"box": "large"}`).write(t)))
	if text := deployed(t, p, "subflows/packing.sw.yaml"); !strings.Contains(text, "box: large") {
		t.Errorf("the sub-flow is deployed as:\n%s", text)
	}
}

func TestRefusals(t *testing.T) {
	many, deep := orders(), orders().with("specs/"+strings.Repeat("a/", maxFolderDepth)+"a.json", "{}")
	for i := range maxFiles {
		many[fmt.Sprintf("schemas/%d.json", i)] = "{}"
	}
	for name, c := range map[string]struct {
		files files
		want  string
	}{
		"no workflow":            {orders().without("orders.sw.yaml"), "has no workflow file"},
		"two workflows":          {orders().with("old.sw.json", "{}"), "2 workflow files…old.sw.json, orders.sw.yaml"},
		"a broken workflow":      {orders().flow("id: orders", "id: a: b"), "orders.sw.yaml line 1: not valid YAML"},
		"a broken sub-flow":      {orders().with("subflows/packing.sw.yaml", ""), "subflows/packing.sw.yaml is empty"},
		"missing definitions":    {orders().flow(functionsInline, "functions: function.yaml\n").with("functions.yaml", ""), `orders.sw.yaml line 4…Did you mean "functions.yaml"?`},
		"definitions outside":    {orders().flow(functionsInline, "functions: ../functions.yaml\n"), "is outside the project"},
		"secrets as definitions": {orders().flow("states:", "constants: secret.properties\nstates:"), "holds secrets"},
		"wrapped base64":         {orders().with("secret.properties", "token=YWJj\nZGVmZw==\n"), "secret.properties line 2: is not of the form name=value"},
		"properties in Latin":    {orders().with("application.properties", "a=1\nb=caf\xe9"), "application.properties is not UTF-8 text in line 2"},
		"a bad escape":           {orders().with("application.properties", "a=1\nb=C:\\users"), `application.properties line 2: \u must`},
		"capitals":               {orders().moved("secret.properties", "Secret.properties"), "Secret.properties must be called secret.properties"},
		"too many properties":    {orders().with("application.properties", strings.Repeat("a=1\n", 1<<19)), "application.properties is larger than the 1 MiB"},
		"too many files":         {many, "more than 1000 files"},
		"too deep":               {deep, "more than 16 folders deep"},
		"an odd name in use":     {orders().moved("specs/stock.yaml", "specs/stöck.yaml").flow("stock.yaml", "stöck.yaml"), "specs/stöck.yaml has a name that a ConfigMap cannot hold"},
		"too large a schema":     {orders().with("schemas/order.json", `{"title": "`+strings.Repeat("a", 1<<20)+`"}`), "schemas/order.json is larger than the 1 MiB"},
		"too large a sub-flow":   {orders().with("subflows/packing.sw.yaml", packingFlow+strings.Repeat("#\n", 1<<19)), "subflows/packing.sw.yaml is larger than the 1 MiB"},
	} {
		t.Run(name, func(t *testing.T) {
			_, refusals := Load(preview(c.files.write(t)))
			expect(t, refusals, "error: …"+c.want)
		})
	}
	_, refusals := Load(preview(filepath.Join(t.TempDir(), "absent")))
	expect(t, refusals, "project_dir…absent…cannot be read: no such file")
}

func TestLargeFilesAreRefusedUnread(t *testing.T) {
	project := orders().flow("functions:\n", "functions:\n  - {name: a, operation: specs/a.json#a}\n  - {name: b, operation: specs/b.json#b}\n")
	grow := func(dir, name string, size int64) { must(t, os.Truncate(filepath.Join(dir, name), size)) }

	dir := orders().with("specs/unused.json", "").write(t)
	grow(dir, "specs/unused.json", 1<<33)
	grow(dir, "specs/stock.yaml", maxFileBytes+1)
	expect(t, mustLoad(t, preview(dir)).Check(), "error file-unreadable: orders.sw.yaml line 6…larger than 32 MiB")

	dir = project.with("specs/a.json", "").with("specs/b.json", "").write(t)
	grow(dir, "specs/a.json", maxFileBytes)
	grow(dir, "specs/b.json", maxFileBytes)
	_, refusals := Load(preview(dir))
	expect(t, refusals, "larger than 64 MiB together")
}

func TestNothingOutsideIsRead(t *testing.T) {
	inner := files{"outside.yaml": stockSpec, "shared/stock.yaml": stockSpec}
	for name, text := range orders().without("specs/stock.yaml").with("specs/other.yaml", "") {
		inner["project/"+name] = text
	}
	load := func(t *testing.T, project files, link, target string) string {
		dir := filepath.Join(project.write(t), "project")
		if link != "" {
			must(t, os.RemoveAll(filepath.Join(dir, link)))
			if err := os.Symlink(target, filepath.Join(dir, link)); err != nil {
				t.Skip(err)
			}
		}
		p, findings := Load(preview(dir))
		if p == nil {
			return summaries(findings)
		}
		return summaries(append(findings, p.Check()...)) + "\n" + layout(p)
	}
	for name, c := range map[string]struct {
		files              files
		link, target, want string
	}{
		"by ..":            {files: inner.replaced("project/orders.sw.yaml", "specs/stock.yaml", "specs/../../outside.yaml"), want: "file-outside-project"},
		"by a $ref":        {files: inner.with("project/schemas/order.json", `{"$ref": "../../outside.yaml"}`), want: "file-outside-project: schemas/order.json line 1"},
		"by a file link":   {inner, "specs/stock.yaml", "../../outside.yaml", "error: specs/stock.yaml is a link that"},
		"by a folder link": {inner, "specs", "../shared", "error: specs is a link that"},
		"as properties":    {inner, "application.properties", "../outside.yaml", "error: application.properties is a link that"},
		"as the workflow":  {inner, "orders.sw.yaml", "../outside.yaml", "error: orders.sw.yaml is a link that"},
		"round and round":  {inner, "specs/again", ".", "go round in a circle"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := load(t, c.files, c.link, c.target); !strings.Contains(got, c.want) || strings.Contains(got, " stock.yaml") || strings.Contains(got, " outside.yaml") {
				t.Errorf("got:\n%s", got)
			}
		})
	}
	if got := load(t, inner.with("project/lib/stock.yaml", stockSpec), "specs", "lib"); got != "\n"+ordersLayout {
		t.Errorf("a link within the folder gives:\n%s", got)
	}
}

func TestAFolderIsTheSameHoweverItWasSaved(t *testing.T) {
	project := orders().with("application.properties", "greeting=こんにちは \\\n  мир\n").with("secret.properties", "token=päss\n")
	clean := mustLoad(t, preview(project.write(t)))
	for name, save := range map[string]func(string) string{
		"as it is": func(text string) string { return text },
		"CRLF":     func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
		"BOM":      func(text string) string { return "\ufeff" + text },
		"UTF-16":   asUTF16,
	} {
		saved := files{}
		for path, text := range project {
			saved[path] = save(text)
		}
		p := mustLoad(t, preview(saved.write(t)))
		if !reflect.DeepEqual(p.ConfigMaps, clean.ConfigMaps) || p.Properties != clean.Properties || !reflect.DeepEqual(p.Secrets, clean.Secrets) ||
			p.Workflow.Text() != clean.Workflow.Text() || summaries(p.Check()) != summaries(clean.Check()) {
			t.Errorf("%s makes a difference", name)
		}
	}
}

func TestAFileIsParsedOnceUntilItChanges(t *testing.T) {
	dirs := []string{orders().write(t), orders().write(t), orders().write(t)}
	projects := make([]*Project, len(dirs))
	var group sync.WaitGroup
	for i, dir := range dirs {
		group.Go(func() {
			projects[i], _ = Load(preview(dir))
			expect(t, projects[i].Check())
		})
	}
	group.Wait()
	for _, p := range projects {
		if p.files["specs/stock.yaml"].root() != projects[0].files["specs/stock.yaml"].root() {
			t.Error("a copy of the specification was parsed again")
		}
	}

	// The edit keeps the file's size and time.
	name := filepath.Join(dirs[0], "specs/stock.yaml")
	before, err := os.Stat(name)
	must(t, err)
	must(t, os.WriteFile(name, []byte(strings.Replace(stockSpec, "reserve", "reverse", 1)), 0o600))
	must(t, os.Chtimes(name, before.ModTime(), before.ModTime()))
	edited := mustLoad(t, preview(dirs[0]))
	expect(t, edited.Check(), "error operation-unknown")
	if edited.ConfigMaps[1].Files[0].Text == projects[0].ConfigMaps[1].Files[0].Text {
		t.Error("the text has not changed")
	}
}

func TestATimerInASubFlowCounts(t *testing.T) {
	if mustLoad(t, preview(orders().write(t))).HasTimer() {
		t.Error("a project that never waits has a timer")
	}
	sleeping := orders().replaced("subflows/packing.sw.yaml", "type: inject\n    data: {packed: true}", "type: sleep\n    duration: PT1H")
	if !mustLoad(t, preview(sleeping.write(t))).HasTimer() {
		t.Error("a project whose sub-flow sleeps has no timer")
	}
}

func TestALinkToTheSecretsIsNotDeployed(t *testing.T) {
	dir := orders().with("secret.properties", "token=s3cr3t\n").write(t)
	must(t, os.Symlink("../secret.properties", filepath.Join(dir, "specs", "link.yaml")))
	p, _ := Load(preview(dir))
	if text := fmt.Sprint(p.ConfigMaps); strings.Contains(text, "s3cr3t") || !strings.Contains(text, "specs/stock.yaml") {
		t.Errorf("the ConfigMaps are %s", text)
	}
}
