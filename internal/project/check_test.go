package project

import (
	"os"
	"slices"
	"strings"
	"testing"
)

type checkCase struct {
	files  files
	change func(*Config)
	want   []string
}

func runChecks(t *testing.T, cases map[string]checkCase) {
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			config := preview(c.files.write(t))
			if c.change != nil {
				c.change(&config)
			}
			expect(t, mustLoad(t, config).Check(), c.want...)
		})
	}
}

func finds(project files, want ...string) checkCase { return checkCase{files: project, want: want} }

func silent(project files) checkCase { return checkCase{files: project} }

func (c checkCase) when(change func(*Config)) checkCase {
	c.change = change
	return c
}

func inGitOps(c *Config) { c.Profile = GitOps }

const (
	packing        = "subflows/packing.sw.yaml"
	packingJSON    = `{"id":"packing","start":"Pack","states":[{"data":{},"end":true,"name":"Pack","type":"inject"}]}`
	aliasedPacking = "id: packing\nstart: &first Pack\nstates: [{name: *first, type: inject, data: {}, end: true}]\n"
)

func TestASubFlowIsDeployedSoThatTheRuntimeReadsItAlike(t *testing.T) {
	for name, text := range map[string]string{packing: aliasedPacking, "subflows/packing.sw.json": strings.Replace(packingJSON, "}]}", "},]}", 1)} {
		p := mustLoad(t, preview(orders().without(packing).with(name, text).write(t)))
		expect(t, p.Check())
		if got := deployed(t, p, name); got != packingJSON {
			t.Errorf("%s is deployed as %s", name, got)
		}
	}
}

func TestFileChecks(t *testing.T) {
	schema := func(text string) files { return orders().with("schemas/order.json", text) }
	inJSON := func(mark string) files {
		return orders().without(packing).with("subflows/packing.sw.json", mark+packingJSON)
	}
	output := orders().flow("functions:", "extensions:\n  - {extensionid: workflow-output-schema, outputSchema: schemas/out.json}\nfunctions:")
	alias := func(definitions string) files {
		return orders().flow("specs/stock.yaml#", "stock#").flow("functions:", "extensions:\n  - {extensionid: workflow-uri-definitions, "+definitions+"}\nfunctions:")
	}
	runChecks(t, map[string]checkCase{
		"a misspelt file":                    finds(orders().flow("stock.yaml", "stock.yml"), `error file-missing: orders.sw.yaml line 6…Did you mean "specs/stock.yaml"?`),
		"an uncalled function":               finds(orders().flow("functions:\n", "functions:\n  - {name: f, operation: specs/gone.json#f}\n"), "error file-missing: orders.sw.yaml line 5"),
		"a missing schema":                   finds(orders().without("schemas/order.json"), `error file-missing: orders.sw.yaml line 3…"schemas/order.json"`).when(inGitOps),
		"the resource's own files":           silent(orders().without("schemas/order.json").without("subflows/packing.sw.yaml")).when(func(c *Config) { c.MoreFiles = true }),
		"letter case of a file":              finds(orders().flow("stock.yaml", "Stock.yaml"), `error file-letter-case: …"specs/stock.yaml"`),
		"letter case of a folder":            finds(orders().flow("specs/", "Specs/"), "error file-letter-case").when(inGitOps),
		"a folder for a file":                finds(orders().flow("specs/stock.yaml", "specs"), "error file-unreadable: …is not a file"),
		"a URL":                              silent(orders().flow("specs/stock.yaml#reserve", "https://stock.invalid/api.yaml#any")),
		"a file URI":                         finds(orders().flow("specs/stock", "file://specs/stock"), "error file-missing: …on the machine that builds"),
		"a file URI in an image":             silent(orders().flow("specs/stock", "file://specs/stock")).when(inGitOps),
		"a misspelt scheme":                  finds(orders().flow("specs/stock", "claspath:specs/stock"), `error file-missing: …Did you mean "classpath"?`).when(inGitOps),
		"an alias in an image":               finds(orders().with(packing, aliasedPacking), "error alias-unexpanded: subflows/packing.sw.yaml line 3").when(inGitOps),
		"YAML for JSON in an image":          finds(orders().without(packing).with("subflows/packing.sw.json", aliasedPacking), "error file-unreadable: subflows/packing.sw.json line 1: not valid JSON").when(inGitOps),
		"a marked JSON workflow in an image": finds(inJSON("\ufeff"), "error file-unreadable: subflows/packing.sw.json begins with a byte order mark").when(inGitOps),
		"a marked JSON workflow":             silent(inJSON("\ufeff")),
		"a marked YAML workflow in an image": silent(orders().with(packing, "\ufeff"+packingFlow)).when(inGitOps),
		"a UTF-16 workflow in an image":      finds(orders().with(packing, asUTF16(packingFlow)), "error file-unreadable: …byte order mark").when(inGitOps),
		"a sub-flow with no id":              finds(orders().with("subflows/other.sw.yaml", strings.TrimPrefix(aliasedPacking, "id: packing\n")), "error id-missing: subflows/other.sw.yaml"),
		"broken YAML":                        finds(orders().spec("paths:", "paths: a: b"), "error file-unreadable: specs/stock.yaml line 3: not valid YAML"),
		"an empty specification":             finds(orders().with("specs/stock.yaml", ""), "error file-unreadable: specs/stock.yaml is empty"),
		"no specification":                   finds(orders().with("specs/stock.yaml", "a: 1"), "error file-unreadable: …is no OpenAPI specification"),
		"a broken file not in use":           silent(orders().with("specs/draft.yaml", "a: b: c")),
		"a repeated key":                     silent(orders().spec("info:", "info: {}\ninfo:")),
		"a schema in YAML":                   finds(schema("type: object"), "error file-unreadable: schemas/order.json line 1: not valid JSON"),
		"a trailing comma":                   finds(schema("{\n\"a\": 1,\n}"), "error file-unreadable: schemas/order.json line 3: not valid JSON"),
		"a list for a schema":                finds(schema("[]"), "error file-unreadable: schemas/order.json is not a JSON object"),
		"broken JSON":                        finds(schema("{\n\"a\": 1\n\"b\": 2}"), "error file-unreadable: schemas/order.json line 3: not valid JSON"),
		"a stray brace after JSON":           silent(schema("{}\n}")),

		"a dangling $ref":         finds(orders().spec(`schemas/Address"`, `schemas/Adxress"`), `error ref-dangling: specs/stock.yaml line 30: …Did you mean "Address"?`),
		"a $ref to no file":       finds(orders().spec("#/components/schemas/Address", "parts.yaml#/Address"), "error file-missing: specs/stock.yaml line 30"),
		"a $ref to a broken file": finds(orders().spec("#/components/schemas/Address", "parts.yaml#/Address").with("specs/parts.yaml", "a: b: c"), "error file-unreadable: specs/parts.yaml line 1"),
		"a $ref in another file":  finds(orders().spec("#/components/schemas/Address", "parts.yaml#/A").with("specs/parts.yaml", "B: {}\nA: {$ref: '#/C'}"), "error ref-dangling: specs/parts.yaml line 2"),
		"a $ref to a URL":         silent(orders().spec("#/components/schemas/Reservation", "https://stock.invalid/parts.yaml#/A").flow("count:", "amount:")),
		"a $ref to itself":        silent(orders().spec("    Address:\n", "    Address:\n      $ref: '#/components/schemas/Address'\n")),
		"a $ref in an example":    silent(orders().spec("note: {type: string}", "note: {type: string, example: {$ref: nowhere}}")),
		"an escaped $ref":         silent(orders().spec("#/components/schemas/Address", "#/paths/~1items~1%7Bsku%7D/parameters/0/schema")),
		"a $ref in a schema":      finds(schema(`{"$defs": {"a": {}}, "items": [{"$ref": "#/$defs/a"}, {"$ref": "line.json"}]}`), `error file-missing: schemas/order.json line 1: $ref "line.json"`),
		"a $ref by $id":           silent(schema(`{"$id": "classpath:/lib/order.json", "$ref": "line.json"}`).with("lib/line.json", "{}")),
		"a $ref by a remote $id":  silent(schema(`{"$id": "https://shop.invalid/order.json", "$ref": "line.json"}`)),

		"a shared folder in an image": silent(schema(`{"$ref": "../shared/line.json"}`)).when(inGitOps),
		"a shared folder in a build":  finds(schema(`{"$ref": "../shared/line.json"}`), "error file-missing"),
		"an output schema":            finds(output, "error file-missing: …schemas/out.json").when(inGitOps),
		"an output schema left out":   silent(output),
		"an alias":                    finds(alias("definitions: {stock: specs/stock.yaml}").flow("#reserve", "#hold"), "error operation-unknown").when(inGitOps),
		"aliases in a file":           finds(alias("uri: uris.json").with("uris.json", `{"stock": "specs/gone.json"}`), "error file-missing: …specs/gone.json").when(inGitOps),
	})
}

func TestCallChecks(t *testing.T) {
	argument := func(text string) files { return orders().flow("count: 2", "count: 2\n            "+text) }
	body := func(schema string) files {
		return orders().spec(`schema: {$ref: "#/components/schemas/Reservation"}`, "schema: "+schema)
	}
	swagger := orders().with("specs/stock.yaml", `{"swagger": "2.0", "host": "stock", "paths": {"/items/{sku}": {"post": {"operationId": "reserve", "parameters": [
{"$ref": "#/parameters/sku"}, {"name": "warehouse", "in": "query", "type": "string"}, {"name": "body", "in": "body", "schema": {"$ref": "Reservation"}}]}}},
"parameters": {"sku": {"name": "sku", "in": "path", "type": "string"}}, "definitions": {"Reservation": {"properties": {"count": {"type": "integer"}}}}}`).without("application.properties")
	const arguments = "          arguments:\n            sku: .sku\n            warehouse: $SECRET.stock.warehouse\n            count: 2\n"
	runChecks(t, map[string]checkCase{
		"an unknown operation":   finds(orders().flow("#reserve", "#hold"), `error operation-unknown: orders.sw.yaml line 6…It has "release", "reserve".`),
		"one that is not called": silent(orders().flow("functions:\n", "functions:\n  - {name: f, operation: specs/stock.yaml#hold}\n")),
		"a generated id":         silent(orders().spec("operationId: reserve", "summary: Reserve").flow("#reserve", "#itemsSkuPost")),
		"a path in another file": finds(orders().with("specs/stock.yaml", "openapi: 3.1.0\npaths: {'/items/{sku}': {$ref: 'all.yaml#/paths/~1items~1{sku}'}}").with("specs/all.yaml", stockSpec).flow("count: 2", "count: two"), "warning argument-type"),

		"a misspelt path parameter": finds(orders().flow("sku: .sku", "SKU: .sku"),
			`error path-parameter-missing: orders.sw.yaml line 13…lacks "sku"`, `warning argument-dropped: orders.sw.yaml line 14, state "Reserve"…Did you mean "sku"?`),
		"an undeclared one":      finds(orders().spec("/items/{sku}", "/items/{sku}/{size}"), "error path-parameter-missing: …nothing for {size}"),
		"no arguments":           finds(orders().flow(arguments, ""), "error path-parameter-missing: orders.sw.yaml line 11", `warning parameter-missing: …"warehouse", "count"`),
		"one expression for all": silent(orders().flow(arguments, "          arguments: ${ .order }\n")),
		"a default":              silent(orders().flow("count: 2", "note: x").spec("count: {type: integer}", "count: {type: integer, default: 1}")),
		"a misspelt field":       finds(orders().flow("count:", "cuont:"), `warning argument-dropped: …line 16…Did you mean "count"?`),
		"a misspelt inner field": finds(argument("address: {stret: .street}"), `warning argument-dropped: …line 17…Did you mean "street"?`),
		"fields under body":      finds(orders().flow("count: 2", "body: {count: 2}"), "warning argument-under-body: orders.sw.yaml line 16"),
		"fields under a wrapper": finds(orders().flow("count: 2", "reservation: {count: 2}"), "warning argument-under-body"),
		"a body with no use":     finds(orders().flow("#reserve", "#release").spec("{$ref: \"#/components/responses/Sloppy\"}", "{}"), "warning argument-dropped: …warehouse", "warning argument-dropped: …count"),
		"a free-form body":       silent(body("{type: object}").flow("count: 2", "body: {a: 1}")),
		"a list as the body":     silent(body("{type: array, items: {type: string}}").flow("count: 2", "all: [a]")),
		"additional properties":  silent(body("{properties: {a: {}}, additionalProperties: true}")),
		"allOf":                  finds(body("{allOf: [{$ref: '#/components/schemas/Reservation'}, {required: [by], properties: {by: {}}}]}"), `warning parameter-missing: …lacks "by",`),
		"oneOf":                  silent(body("{oneOf: [{$ref: '#/components/schemas/Reservation'}, {required: [by], properties: {by: {}}}]}")),
		"YAML anchors":           finds(orders().spec("    Address:\n      properties:", "    Base: &base {properties: {zip: {}}}\n    Address:\n      <<: *base\n      x-old:").flow("count: 2", "count: 2\n            address: {zap: 1}"), `Did you mean "zip"?`),
		"Swagger 2":              silent(swagger),
		"Swagger 2's body":       finds(swagger.flow("count: 2", "body: {count: 2}").flow(".sku", "7"), "warning argument-type", "warning argument-under-body"),

		"a number for a string":        finds(orders().flow(".sku", "7"), "warning argument-type: orders.sw.yaml line 14…is a whole number, but reserve takes a string"),
		"a quoted number for a string": finds(orders().flow(".sku", `"7"`), "warning argument-type: …is a whole number"),
		"a number in jq's quotes":      silent(orders().flow(".sku", `'"7"'`)),
		"a word for a string":          silent(orders().flow(".sku", "A-7 large")),
		"a word for a number":          finds(argument("priority: high"), "warning argument-type: …is a string, but reserve takes a whole number"),
		"a quoted number for a number": silent(argument(`priority: "3"`)),
		"a function for a number":      silent(argument("priority: length")),
		"a fraction":                   finds(orders().flow("count: 2", "count: 2.5"), "warning argument-type: …the fraction is lost"),
		"a number for a string field":  silent(argument("note: 7")),
		"digits for a number field":    silent(orders().flow("count: 2", `count: "007"`)),
		"a word for a list":            finds(argument("tags: new"), "warning argument-type: …takes a list"),
		"an object in a list":          finds(argument("tags: [new, {a: 1}]"), "warning argument-type: …tags[1]"),
		"OpenAPI 3.1's types":          finds(orders().spec("count: {type: integer}", `count: {type: [integer, "null"]}`).flow("count: 2", "count: [2]"), "warning argument-type"),
	})
}

func TestAnOperationThatDoesNotCountIsPointedOut(t *testing.T) {
	for name, project := range map[string]files{
		"a method in capitals": orders().spec("    post:", "    POST:"),
		"a repeated path":      orders().spec("components:", "  /items/{sku}: {}\ncomponents:"),
	} {
		if found := mustLoad(t, preview(project.write(t))).Check(); len(found) != 1 || !strings.HasPrefix(found[0].Detail, "Line 8 has that id") {
			t.Errorf("%s: %+v", name, found)
		}
	}
}

func TestClientNameChecks(t *testing.T) {
	another := strings.Replace(stockSpec, "Stock API", "Another API", 1)
	also := func(operation string) files {
		return orders().flow("states:", "  - {name: other, operation: '"+operation+"'}\nstates:")
	}
	beside := func(name, spec string) files { return also(name+"#reserve").with(name, spec) }
	set := func(name, value string) func(*Config) {
		return func(c *Config) {
			c.Properties = map[string]string{name: value, "quarkus.rest-client.orders_reserve.url": "http://stock"}
		}
	}
	runChecks(t, map[string]checkCase{
		"one name in two folders":   finds(beside("specs/eu/stock.yaml", another), `error spec-names-collide: orders.sw.yaml line 7…the function "reserve"…"stock.yaml"`),
		"one name behind a URL":     finds(also("https://user:hunter2@eu.invalid/stock.yaml?v=2#reserve"), `error spec-names-collide: …the same name "stock.yaml"`),
		"a copy":                    silent(beside("specs/eu/stock.yaml", stockSpec)),
		"one file twice":            silent(also("classpath:specs/stock.yaml#reserve")),
		"another strategy":          silent(beside("specs/eu/stock.yaml", another)).when(set("kogito.sw.operationIdStrategy", "FUNCTION_NAME")),
		"a strategy out of sight":   silent(beside("specs/eu/stock.yaml", another)).when(func(c *Config) { c.MoreProperties = true }),
		"the same letters":          finds(beside("specs/Stock-2.json", another), `error spec-names-collide: …"Stock-2.json", whose Java classes replace those of "stock.yaml"`),
		"other letters":             silent(beside("specs/stock-v2.yaml", another)),
		"other tags":                silent(beside("specs/stock2.yaml", strings.ReplaceAll(another, "      operationId:", "      tags: [eu]\n      operationId:"))),
		"a package of its own":      silent(beside("specs/stock2.yaml", another)).when(set("quarkus.openapi-generator.codegen.spec.stock2_yaml.base-package", "shop.eu")),
		"the same letters at a URL": silent(also("https://eu.invalid/stock2.yaml#reserve")),
		"no letter":                 finds(beside("specs/_1.yaml", another), `error spec-name-unusable: …"_1.yaml"`),
		"a digit first":             finds(beside("specs/01-eu.yaml", another), `error spec-name-unusable: …"01-eu.yaml"`),
	})
}

func TestCredentialsThatAFolderBringsAlong(t *testing.T) {
	auth := func(token string) string {
		return "auth: [{name: stock, scheme: bearer, properties: {token: '" + token + "'}}]\n"
	}
	withFlow := func(text string) func(*Config) { return func(c *Config) { c.Flow = ordersFlow + text } }
	runChecks(t, map[string]checkCase{
		"in its workflow":      finds(orders().flow("start:", auth("hunter2")+"start:"), "error auth-in-the-clear: orders.sw.yaml line 19: auth[0].properties.token is written out"),
		"in a file":            finds(orders().with("auth.yaml", auth("hunter2")), "error auth-in-the-clear: auth.yaml line 1").when(withFlow("auth: auth.yaml")),
		"as a secret":          silent(orders().flow("start:", auth("${ $SECRET.token }")+"start:")),
		"made from a secret":   silent(orders().flow("start:", auth(`${ "t-" + $SECRET.token }`)+"start:")),
		"as an expression":     silent(orders().flow("start:", auth("${ .token }")+"start:")),
		"as a bare one":        silent(orders().flow("start:", auth("$WORKFLOW.identity")+"start:")),
		"with a dollar sign":   finds(orders().flow("start:", auth("$uperSecret1")+"start:"), "error auth-in-the-clear"),
		"in the configuration": silent(orders()).when(withFlow(auth("hunter2"))),
	})
}

func TestSubFlowChecks(t *testing.T) {
	stray := orders().moved(packing, "flows/shared/packing.sw.yaml")
	calling := orders().with(packing, strings.NewReplacer("id: orders", "id: packing", "      - subFlowRef: packing\n", "").Replace(ordersFlow))
	runChecks(t, map[string]checkCase{
		"a misspelt id":               finds(orders().flow("Ref: packing", "Ref: pakcing"), `error subflow-unknown: orders.sw.yaml line 17…Did you mean "packing"?`),
		"the file's name":             finds(orders().replaced(packing, "id: packing", "id: boxes"), `error subflow-unknown: …Did you mean "boxes"?`),
		"any name and folder":         silent(orders().moved(packing, "subflows/more/to pack.sw.yml")),
		"another folder":              finds(stray, "error subflow-unknown: …flows/shared/packing.sw.yaml has that id…Move it to subflows/"),
		"another folder of an image":  silent(stray.with("flows/draft.sw.yaml", "id: draft").with("old/flows/of/packing.sw.yaml", packingFlow)).when(inGitOps),
		"a mistake in another folder": finds(stray.replaced("flows/shared/packing.sw.yaml", "end: true", "transition: Nowhere"), "error …: flows/shared/packing.sw.yaml line 8").when(inGitOps),
		"a hidden folder of an image": finds(orders().moved(packing, ".old/packing.sw.yaml"), "error subflow-unknown").when(inGitOps),
		"a repeated id":               finds(orders().with("subflows/second.sw.yaml", packingFlow), "error id-repeated: subflows/second.sw.yaml line 1…subflows/packing.sw.yaml"),
		"the resource's name":         finds(orders(), "error id-repeated: …the main workflow").when(func(c *Config) { c.Name = "packing" }),
		"an id that is unused":        silent(orders().flow("id: orders", "id: packing")),
		"the id in an image":          finds(orders().flow("id: orders", "id: packing"), "error id-repeated").when(inGitOps),
		"a mistake inside":            finds(orders().replaced(packing, "end: true", "transition: Nowhere"), `error …: subflows/packing.sw.yaml line 8, state "Pack"…Nowhere`),
		"files from the root":         finds(calling.replaced(packing, "sku: .sku", "priority: 1"), "error path-parameter-missing: subflows/packing.sw.yaml line 13"),
		"files beside it first":       finds(calling.with("subflows/specs/stock.yaml", "openapi: 3.0.3"), "error spec-names-collide", "error operation-unknown: …subflows/specs/stock.yaml"),
	})
}

func TestPropertyChecks(t *testing.T) {
	const url = "quarkus.rest-client.stock_yaml.url"
	properties := func(text string) files { return orders().with("application.properties", text) }
	more := func(text string) files { return properties(url + "=http://stock\n" + text) }
	neither := properties("").without("secret.properties")
	runChecks(t, map[string]checkCase{
		"neither": finds(neither, "warning base-url-missing: orders.sw.yaml line 6…"+url,
			`warning secret-undefined: orders.sw.yaml line 15, state "Reserve"…$SECRET.stock.warehouse`),
		"envFrom":            silent(neither).when(func(c *Config) { c.MoreProperties = true }),
		"an image":           silent(neither).when(inGitOps),
		"an unknown profile": silent(neither).when(func(c *Config) { c.Profile = "" }),
		"env":                silent(neither).when(func(c *Config) { c.Env = []string{"QUARKUS_REST_CLIENT__STOCK_YAML__URL", "_PROD_STOCK_WAREHOUSE"} }),
		"arguments": silent(neither).when(func(c *Config) {
			c.Properties, c.Secrets = map[string]string{url: ""}, map[string]string{"stock_warehouse": ""}
		}),

		"a server":          silent(properties("").spec("paths:", "servers: [{url: 'https://stock'}]\npaths:")),
		"a relative server": finds(properties("").spec("paths:", "servers: [{url: /v1}]\npaths:"), "warning base-url-missing"),
		"a quoted key":      silent(properties(`%prod.quarkus.rest-client."stock_yaml".url=http://stock`)),
		"another profile":   finds(properties("%dev."+url+"=http://stock"), "warning base-url-missing"),
		"no scheme":         finds(properties(url+"=stock:8080"), "warning base-url-missing: …is not a URL"),
		"quotes":            finds(properties(url+`="http://stock"`), "warning base-url-missing: …is not a URL"),
		"a comment":         finds(properties(url+"=http://stock # local"), "warning base-url-missing: …is not a URL"),
		"a wrong key":       finds(properties("quarkus.rest-client.stock.yaml.url=http://stock"), "warning base-url-missing"),
		"a config key":      silent(properties("").flow("#reserve\n", "#reserve\n    metadata: {configKey: .region}\n")),
		"by title":          finds(more("kogito.sw.operationIdStrategy=SPEC_TITLE"), "rest-client.Stock_API.url"),
		"by function":       finds(more("kogito.sw.operationIdStrategy=FUNCTION_NAME"), "rest-client.orders_reserve.url"),
		"by URI":            finds(more("kogito.sw.operationIdStrategy=FULL_URI"), "rest-client.specs_stock_yaml.url"),
		"by the profile's":  finds(more("%prod.kogito.sw.operationIdStrategy=SPEC_TITLE\nkogito.sw.operationIdStrategy=FULL_URI"), "rest-client.Stock_API.url"),

		"a misspelt secret": finds(more("stock.depot=a").flow("stock.warehouse", "stock.depto"), `warning secret-undefined: …Did you mean "stock.depot"?`),
		"half a name":       finds(orders().flow("$SECRET.stock.warehouse", "$SECRET.stock"), "warning secret-undefined"),
		"a computed name":   silent(orders().flow("$SECRET.stock.warehouse", "$SECRET.stock[.key]")),
		"the operator's":    silent(orders().flow("stock.warehouse", "kogito.service.url")),

		"a placeholder":       finds(more("a=${stock.warehouse}${mail.host}\nb=${mail.host}:${PORT}"), `warning placeholder-undefined: application.properties line 2: a uses ${mail.host}…Also undefined: "PORT".`),
		"one in the argument": finds(orders(), "warning placeholder-undefined: properties.a uses a ${name} that").when(func(c *Config) { c.Properties = map[string]string{"a": "x${SECRET}"} }),
		"one with a default":  silent(more("a=${MAIL_HOST:mail}\nb=${MAIL_HOST:${OTHER}}")),
		"an escaped one":      silent(more("a=\\\\${MAIL_HOST}\nb=$${MAIL_HOST}")),
		"one for tests":       silent(more("%test.a=${MAIL_HOST}")),
		"one that loses":      silent(more("%dev,prod.a=1\na=${MAIL_HOST}")),
		"one in env":          silent(more("a=${mail.host}\nb=${OTHER}")).when(func(c *Config) { c.Env = []string{"MAIL_HOST", "B"} }),
		"one in gitops":       silent(more("a=${MAIL_HOST}")).when(inGitOps),

		"the port":          finds(more("quarkus.http.port=9090"), "warning property-overridden: application.properties line 2: quarkus.http.port…to 8080"),
		"the same port":     silent(more("quarkus.http.port=8080\n%test.quarkus.http.port=0")),
		"no persistence":    silent(more("quarkus.datasource.jdbc.url=jdbc:h2:mem")),
		"persistence":       finds(more("quarkus.datasource.jdbc.url=jdbc:h2:mem"), "warning property-overridden").when(func(c *Config) { c.HasPersistence = true }),
		"a sink":            finds(more("mp.messaging.incoming.kogito_incoming_stream.path=/in").flow("states:", "events: [{name: e, type: t}]\nstates:"), "warning property-overridden").when(func(c *Config) { c.HasSink = true }),
		"a profile's file":  finds(orders().with("application-prod.properties", "a=1").with("application-dev.properties", "a=1"), "warning properties-file-ignored: application-prod.properties"),
		"one in the image":  silent(orders().with("application-prod.properties", "a=1")).when(inGitOps),
		"an overridden one": silent(more("quarkus.http.port=9090")).when(func(c *Config) { c.Properties = map[string]string{"quarkus.http.port": "8080"} }),
	})
}

func TestTheGuideListsEveryFinding(t *testing.T) {
	guide, err := os.ReadFile("../../templates/guides/project-checks.md.tmpl")
	must(t, err)
	unlisted := slices.DeleteFunc(FindingNames(), func(name string) bool { return strings.Contains(string(guide), "| `"+name+"` |") })
	if len(unlisted) > 0 {
		t.Errorf("the guide lacks %v", unlisted)
	}
}
