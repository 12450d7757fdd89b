package main

import (
	"encoding/json"
	"fmt"
	"testing/fstest"

	"sigs.k8s.io/yaml"
)

// sampleSizes follow 17 public projects of rhdhorchestrator/serverless-workflows: the states of
// each workflow, and the kilobytes of each of its OpenAPI specifications.
var sampleSizes = []struct {
	states int
	specs  []int
}{
	{4, []int{1}}, {4, []int{43}}, {32, []int{4, 8}}, {12, []int{2}}, {40, []int{53, 42}}, {8, []int{8}},
	{16, []int{2}}, {16, []int{36, 20}}, {8, []int{2}}, {12, []int{8}}, {56, []int{330, 50}}, {36, []int{53}},
	{8, []int{2}}, {4, nil}, {44, []int{2, 2}}, {12, []int{42}}, {4, nil},
}

// sampleServices name a project's specifications.
var sampleServices = []string{"payments", "refunds"}

// sampleProject makes up the files of a project. Every third has a secret.
func sampleProject(index int) fstest.MapFS {
	size := sampleSizes[index%len(sampleSizes)]
	files := fstest.MapFS{}
	add := func(name string, content []byte, err error) {
		if err != nil {
			panic(err) // Trees of strings and numbers always encode.
		}
		files[name] = &fstest.MapFile{Data: content}
	}

	functions := []any{manifest{"name": "charge", "type": "custom", "operation": "rest:post:/charge"}}
	properties := []byte("quarkus.log.level=INFO\nquarkus.kogito.devservices.enabled=false\nkogito.sw.functions.charge.host=payments\n")
	for i, kilobytes := range size.specs {
		service := sampleServices[i]
		text, err := yaml.Marshal(specification(service, index, kilobytes))
		add("specs/"+service+".yaml", text, err)
		functions = append(functions[:i], manifest{"name": []string{"charge", "refund"}[i], "operation": "specs/" + service + ".yaml#createOrder0"})
		properties = fmt.Appendf(properties, "quarkus.rest-client.%s_yaml.url=http://%[1]s.shop.svc\n", service)
	}
	if index%3 == 0 {
		add("secret.properties", fmt.Appendf(nil, "shop_token=token-%d\n", index), nil)
		properties = append(properties, "shop.token=${shop_token}\n"...)
	}
	add("application.properties", properties, nil)
	for _, name := range []string{"input", "output"} {
		text, err := json.MarshalIndent(orderSchema(fmt.Sprint(name, index)), "", "  ")
		add("schemas/"+name+".json", text, err)
	}

	flow := workflow(size.states, index, 1)
	flow["functions"], flow["dataInputSchema"] = functions, "schemas/input.json"
	flow["specVersion"], flow["version"], flow["description"] = "0.8", "1.0", "Charges an order, and ships it."
	text, err := yaml.Marshal(flow)
	add("orders.sw.yaml", text, err)
	return files
}

// specification has an operation and a schema for each 1,450 bytes.
func specification(service string, index, kilobytes int) manifest {
	paths, schemas := manifest{}, manifest{}
	for i := range max(1, kilobytes*1000/1450) {
		name := fmt.Sprintf("Order%d", i)
		schemas[name] = orderSchema(name)
		content := manifest{"application/json": manifest{"schema": manifest{"$ref": "#/components/schemas/" + name}}}
		paths[fmt.Sprintf("/shops/%d/orders%d", index, i)] = manifest{"post": manifest{
			"operationId": "create" + name,
			"summary":     "Creates an order in the shop, and returns it as it was stored.",
			"parameters":  []any{manifest{"name": "dryRun", "in": "query", "description": "Only checks the order.", "schema": manifest{"type": "boolean"}}},
			"requestBody": manifest{"content": content},
			"responses": manifest{
				"201": manifest{"description": "The order was created.", "content": content},
				"401": manifest{"description": "The caller is not known."},
			},
		}}
	}
	return manifest{"openapi": "3.0.3", "info": manifest{"title": service, "version": "1.0"}, "paths": paths, "components": manifest{"schemas": schemas}}
}

func orderSchema(title string) manifest {
	properties := manifest{"amount": manifest{"type": "number", "description": "The total, in the shop's currency."}}
	for _, name := range []string{"customer", "address", "carrier", "coupon", "note"} {
		properties[name] = manifest{"type": "string", "description": "The order's " + name + ", as the customer entered it at the checkout."}
	}
	return manifest{"title": title, "type": "object", "properties": properties}
}
