package acceptance

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/clusterprofile"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow"
)

// late declares local.late, which has the given value but is unknown until the apply whenever round changes.
func late(round int, value string) string {
	return fmt.Sprintf(`
resource "terraform_data" "late" {
  input            = %s
  triggers_replace = %d
}
locals { late = terraform_data.late.output }
`, value, round)
}

func TestUnknownValuesThatTurnOutAsBefore(t *testing.T) {
	t.Parallel()
	namespace := shared.Namespace(t)
	const (
		values  = `{ image = "orders:1", message = "hello", replicas = 2, region = "eu" }`
		state   = `states = [{ name = "Greet", type = "inject", data = { message = %s }, end = true }]`
		limited = `pod_template = { container = { image = %s, resources = { limits = { memory = %q } } } }`
	)
	hello, later := fmt.Sprintf(state, `"hello"`), fmt.Sprintf(state, `local.late.message`)
	workflows := []struct{ name, flow, body, laterFlow, laterBody string }{
		{
			name: "same-spelling", flow: greeting("hello"), body: fmt.Sprintf(limited, `"orders:1"`, "1Gi"),
			laterBody: fmt.Sprintf(limited, "local.late.image", "1Gi"),
		},
		{
			name: "respelled-beside", flow: greeting("hello"), body: "labels = { region = \"eu\" }\n" + fmt.Sprintf(limited, `"orders:1"`, "1Gi"),
			laterBody: "labels = { region = local.late.region }\n" + fmt.Sprintf(limited, `"orders:1"`, "1024Mi"),
		},
		{
			name: "respelled-within", flow: greeting("hello"), body: fmt.Sprintf(limited, `"orders:1"`, "1Gi"),
			laterBody: fmt.Sprintf(limited, "local.late.image", "1024Mi"),
		},
		{
			name: "retyped", flow: greeting("hello"), body: `pod_template = { replicas = 2, container = { args = ["a"] } }`,
			laterBody: `pod_template = { replicas = local.late.replicas, container = { args = tolist(["a"]) } }`,
		},
		{
			name: "sensitive", flow: greeting("hello"), body: fmt.Sprintf(limited, `sensitive("orders:1")`, "1Gi"),
			laterBody: fmt.Sprintf(limited, "sensitive(local.late.image)", "1024Mi") + "\nlifecycle { ignore_changes = [pod_template.replicas] }",
		},
		{name: "object-to-text", flow: "{ " + hello + " }", laterFlow: "yamlencode({ " + later + " })"},
		{name: "text-to-object", flow: greeting("hello"), laterFlow: "{ " + later + " }"},
		{name: "yaml-to-json", flow: greeting("hello"), laterFlow: "jsonencode({ " + later + " })"},
		{
			name: "into-header", flow: greeting("hello"), body: `annotations = { team = "shop", "sonataflow.org/version" = "1.0" }`,
			laterFlow: `yamlencode({ version = "1.0", ` + later + " })", laterBody: `annotations = { team = "shop" }`,
		},
		{
			name: "wholly-into-header", flow: greeting("hello"), body: `annotations = { "sonataflow.org/version" = "1.0" }`,
			laterFlow: `yamlencode({ version = "1.0", ` + later + " })",
		},
	}
	const provider = "access_provider {\n name = \"eks\"\n server = \"https://${%s}\"\n extensions = { exec = %q }\n}"
	first := []string{providerBlock(shared.Kubeconfig), profileBlock(namespace, "eu1", fmt.Sprintf(provider, `"eu"`, `{"a":1}`))}
	second := []string{providerBlock(shared.Kubeconfig), profileBlock(namespace, "eu1", fmt.Sprintf(provider, "local.late.region", `{ "a": 1.0 }`))}
	objects := []object{objectIn(t, shared, clusterprofile.Kind, namespace, "eu1")}
	for _, workflow := range workflows {
		first = append(first, workflowBlock(namespace, workflow.name, workflow.flow, workflow.body))
		second = append(second, workflowBlock(namespace, workflow.name, cmp.Or(workflow.laterFlow, workflow.flow), workflow.laterBody))
		objects = append(objects, objectIn(t, shared, sonataflow.Kind, namespace, workflow.name))
	}

	w := newWorkspace(t, late(1, values)+strings.Join(first, ""))
	w.apply()
	unwritten := staysUnwritten(objects...)
	w.configure(late(2, values) + strings.Join(second, ""))
	contains(t, w.apply(), `image = "orders:1" -> (known after apply)`)
	w.plansNothing()
	unwritten()

	// The same plans must serve when the values do change.
	changed := strings.NewReplacer(`"orders:1"`, `"orders:2"`, `"hello"`, `"goodbye"`, "2", "3", `"eu"`, `"us"`).Replace(values)
	w.configure(late(3, changed) + strings.Join(second, ""))
	w.apply()
	for _, o := range objects {
		if text := toJSON(t, o.read()); !regexp.MustCompile(`"orders:2"|"goodbye"|"replicas":3|"(https://)?us"`).MatchString(text) {
			t.Errorf("%s has not changed: %s", o.name, text)
		}
	}
}

func TestBlocksWhoseNumberIsUnknown(t *testing.T) {
	t.Parallel()
	namespace := shared.Namespace(t)
	config := func(round int, names string) string {
		return providerBlock(shared.Kubeconfig) + late(round, "tolist("+names+")") +
			workflowBlock(namespace, "orders", greeting("hello"), `
				dynamic "source" {
				  for_each = local.late
				  content {
				    event_type = source.value
				    ref {
				      kind = "Broker"
				      name = "main"
				    }
				  }
				}
				dynamic "sink" {
				  for_each = [for name in concat(local.late, ["none"]) : name if name == try(local.late[0], "none")]
				  content { uri = "http://${sink.value}" }
				}
				resources {
				  dynamic "config_map" {
				    for_each = local.late
				    content { name = config_map.value }
				  }
				}`) +
			profileBlock(namespace, "eu1", `
				dynamic "condition" {
				  for_each = local.late
				  content {
				    type   = condition.value
				    status = "True"
				  }
				}`)
	}
	orders, eu1 := objectIn(t, shared, sonataflow.Kind, namespace, "orders"), objectIn(t, shared, clusterprofile.Kind, namespace, "eu1")

	w := newWorkspace(t, config(1, `["a", "b"]`))
	w.apply()
	hasAttributes(t, orders.get("spec"), `
sources: [{eventType: a, ref: {kind: Broker, name: main}}, {eventType: b, ref: {kind: Broker, name: main}}]
sink: {uri: "http://a"}
resources: {configMaps: [{configMap: {name: a}}, {configMap: {name: b}}]}`)
	equalJSON(t, conditionStatuses(eu1), `{"a": "True", "b": "True"}`)

	unwritten := staysUnwritten(orders, eu1)
	w.configure(config(2, `["a", "b"]`))
	w.apply()
	unwritten()

	w.configure(config(3, `[]`))
	w.apply()
	hasAttributes(t, orders.get("spec"), `{sources: null, sink: {uri: "http://none"}, resources: {}}`)
	equalJSON(t, conditionStatuses(eu1), `{}`)
	w.plansNothing()
}

func TestAnUnknownValueIsCheckedOnceItIsKnown(t *testing.T) {
	t.Parallel()
	namespace := shared.Namespace(t)
	w := newWorkspace(t, providerBlock(shared.Kubeconfig)+late(1, `{ replicas = "two", next = "Shipp" }`)+
		workflowBlock(namespace, "pods", greeting("hello"), `pod_template = { replicas = local.late.replicas }`)+
		workflowBlock(namespace, "flow", `{ states = [
			{ name = "Pay", type = "inject", data = { a = 1 }, transition = local.late.next },
			{ name = "Ship", type = "inject", data = { a = 1 }, end = true },
		] }`, ""))
	lacks(t, w.must("plan", "-out=plan"), "Warning")
	contains(t, w.fails("apply", "plan"), "pods: pod_template.replicas must be a whole number, not a string", `Did you mean "Ship"?`)
	for _, name := range []string{"pods", "flow"} {
		if objectIn(t, shared, sonataflow.Kind, namespace, name).read() != nil {
			t.Errorf("%s was created", name)
		}
	}
}

func conditionStatuses(o object) map[string]any {
	statuses := map[string]any{}
	for _, condition := range cluster.Conditions(o.read()) {
		statuses[condition.Type] = condition.Status
	}
	return statuses
}

func TestAnImportBesideUnknownValues(t *testing.T) {
	t.Parallel()
	namespace := shared.Namespace(t)
	const (
		states  = `states = [{ name = "Pay", type = "inject", data = { a = 1 }, transition = %s }, { name = "Ship", type = "inject", data = { a = 1 }, end = true }]`
		content = `
metadata: {annotations: {sonataflow.org/version: "1.0"}}
spec: {flow: {start: Pay, states: [{name: Pay, type: inject, data: {a: 1}, transition: Ship}, {name: Ship, type: inject, data: {a: 1}, end: true}]}}`
	)
	known := fmt.Sprintf(states, `"Ship"`)
	var config strings.Builder
	config.WriteString(providerBlock(shared.Kubeconfig) + late(1, `{ next = "Ship", version = "1.0" }`) + `output "digest" { value = sha256(kubecr_sonataflow.text.flow) }` + "\n")
	var objects []object
	for name, flow := range map[string]string{
		"transition": `{ version = "1.0", ` + fmt.Sprintf(states, `{ nextState = local.late.next }`) + ` }`,
		"version":    `{ version = local.late.version, ` + known + ` }`,
		"beginning":  `"# Terraform knows how this begins\nversion: '${local.late.version}'\n${yamlencode({ ` + known + ` })}"`,
		"text":       `yamlencode({ version = "1.0", ` + known + ` })`,
	} {
		objects = append(objects, existing(t, shared, sonataflow.Kind, namespace, name, content))
		config.WriteString(workflowBlock(namespace, name, flow, "") + importBlockFor(sonataflow.Kind, name, namespace+"/"+name))
	}
	defer staysUnwritten(objects...)()
	w := newWorkspace(t, config.String())
	w.apply()
	w.plansNothing()
}
