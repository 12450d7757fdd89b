package acceptance

import (
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/kind/clusterprofile"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow"
)

func TestTheClusterHoldsExactlyWhatIsConfigured(t *testing.T) {
	t.Parallel()
	namespace := shared.Namespace(t)
	const variable = `
		variable "pods" {
		  type = object({
		    replicas     = optional(number)
		    hostname     = optional(string)
		    nodeSelector = optional(map(string))
		    tolerations  = optional(set(object({ key = string, value = optional(string) })))
		    container    = optional(object({ image = optional(string), args = optional(list(string)) }))
		  })
		  default = { nodeSelector = { a = "1", b = null }, tolerations = [{ key = "b" }, { key = "a", value = "" }], container = { args = ["2", "1"] } }
		}
		`
	w := newWorkspace(t, providerBlock(shared.Kubeconfig)+variable+
		workflowBlock(namespace, "typed", greeting("hello"), "pod_template = var.pods\nlabels = { set = \"a\", unset = null }")+
		workflowBlock(namespace, "text", `file("text.sw.yaml")`, "")+
		workflowBlock(namespace, "literal", `{ start = "A", keepActive = null, states = [{ name = "A", type = "inject", end = true, data = {
		  none = null, no = false, zero = 0, empty = "", list = [], object = {}, mixed = [1, "1", null]
		  large = 9223372036854775807, tenth = 0.1, "a.b/c" = "日本語"
		} }] }`, `
		labels = { "example.com/a.b" = "" }
		pod_template = {
		  replicas                      = 0
		  hostNetwork                   = false
		  hostname                      = ""
		  terminationGracePeriodSeconds = 9007199254740993
		  nodeSelector                  = { "kubernetes.io/os" = "linux" }
		  volumes                       = [{ name = "a", emptyDir = {} }]
		  container = {
		    livenessProbe  = { httpGet = { port = 8080 } }
		    readinessProbe = { httpGet = { port = "8080" } }
		    resources      = { limits = { cpu = 2, memory = "1024Mi" } }
		  }
		}
		persistence { migrate_db_on_start_up = false }`))
	w.write("text.sw.yaml", "\ufeff---\r\nversion: 1.10\r\nstart: A # first\r\nstates:\r\n- name: A\r\n  type: inject\r\n  end: true\r\n"+
		"  data: {on: no, day: 2026-01-31, large: 9007199254740993, none: null}\r\n")
	lacks(t, w.apply(), "Error")
	live := func(name string, keys ...string) any {
		return objectIn(t, shared, sonataflow.Kind, namespace, name).get(keys...)
	}

	equalJSON(t, live("typed", "metadata", "labels"), `{"set": "a"}`)
	equalJSON(t, live("typed", "spec", "podTemplate"),
		`{"nodeSelector": {"a": "1"}, "tolerations": [{"key": "a", "value": ""}, {"key": "b"}], "container": {"args": ["2", "1"]}}`)
	equalJSON(t, live("text", "metadata", "annotations", "sonataflow.org/version"), `"1.10"`)
	equalJSON(t, live("text", "spec", "flow", "states"),
		`[{"name": "A", "type": "inject", "end": true, "data": {"on": "no", "day": "2026-01-31", "large": 9007199254740993, "none": null}}]`)
	equalJSON(t, live("literal", "metadata", "labels"), `{"example.com/a.b": ""}`)
	equalJSON(t, live("literal", "spec"), `{
		"flow": {"start": "A", "states": [{"name": "A", "type": "inject", "end": true, "data": {
			"none": null, "no": false, "zero": 0, "empty": "", "list": [], "object": {}, "mixed": [1, "1", null],
			"large": 9223372036854775807, "tenth": 0.1, "a.b/c": "日本語"}}]},
		"podTemplate": {
			"replicas": 0, "hostNetwork": false, "hostname": "", "terminationGracePeriodSeconds": 9007199254740993,
			"nodeSelector": {"kubernetes.io/os": "linux"}, "volumes": [{"name": "a", "emptyDir": {}}],
			"container": {
				"livenessProbe": {"httpGet": {"port": 8080}}, "readinessProbe": {"httpGet": {"port": "8080"}},
				"resources": {"limits": {"cpu": 2, "memory": "1024Mi"}}}},
		"persistence": {"migrateDBOnStartUp": false, "dbMigrationStrategy": "service"}}`)
	w.plansNothing()

	w.configure(workflowBlock(namespace, "huge", greeting("hello"), "pod_template = { activeDeadlineSeconds = 18446744073709551617 }"))
	contains(t, w.fails("validate"), "pod_template.activeDeadlineSeconds is a number that Kubernetes would round")
}

func TestTheSameMeaningWritesNothing(t *testing.T) {
	t.Parallel()
	namespace := shared.Namespace(t)
	const (
		short = `{ start = "A", functions = [{ name = "f", operation = "f.json#f" }], states = [{ name = "A", type = "operation", actions = [{ functionRef = "f" }], end = true }] }`
		long  = `{ start = { stateName = "A" }, functions = [{ name = "f", operation = "f.json#f", type = "rest" }], states = [
			{ name = "A", type = "operation", actionMode = "sequential", actions = [{ functionRef = { refName = "f", invoke = "sync" } }], end = true }] }`
		condition = "condition {\n type = \"A\"\n status = \"True\"\n}\ncondition {\n type = \"B\"\n status = \"False\"\n}\n"
		reversed  = "condition {\n type = \"B\"\n status = \"False\"\n}\ncondition {\n type = \"A\"\n status = \"True\"\n}\n"
	)
	first, second := profileBlock(namespace, "eu1", condition), profileBlock(namespace, "eu1", reversed)
	objects := []object{objectIn(t, shared, clusterprofile.Kind, namespace, "eu1")}
	for name, forms := range map[string][2]struct{ flow, body string }{
		"json":     {{"yamlencode(" + short + ")", ""}, {"jsonencode(" + short + ")", ""}},
		"object":   {{"yamlencode(" + short + ")", ""}, {short, ""}},
		"long":     {{short, ""}, {long, ""}},
		"comment":  {{greeting("hello"), ""}, {`"# A comment\n${` + greeting("hello") + `}"`, ""}},
		"header":   {{short, `annotations = { "sonataflow.org/version" = "1" }`}, {`merge(` + short + `, { version = "1" })`, ""}},
		"profile":  {{short, `annotations = { "sonataflow.org/profile" = "dev", a = "b" }` + "\nprofile = \"dev\""}, {short, "annotations = { a = \"b\" }\nprofile = \"dev\""}},
		"quantity": {{short, `pod_template = { overhead = { memory = "1Gi", cpu = 1 } }`}, {short, `pod_template = { overhead = { memory = "1024Mi", cpu = "1000m" } }`}},
		"default": {
			{short, `pod_template = { container = { ports = [{ containerPort = 80 }] } }`},
			{short, `pod_template = { hostname = null, tolerations = [], container = { ports = tolist([{ containerPort = 80, protocol = "TCP" }]) } }`},
		},
	} {
		first += workflowBlock(namespace, name, forms[0].flow, forms[0].body)
		second += workflowBlock(namespace, name, forms[1].flow, forms[1].body)
		objects = append(objects, objectIn(t, shared, sonataflow.Kind, namespace, name))
	}
	w := newWorkspace(t, providerBlock(shared.Kubeconfig)+first)
	w.apply()
	writeFlowBack(objectIn(t, shared, sonataflow.Kind, namespace, "json"))
	defer staysUnwritten(objects...)()
	w.configure(providerBlock(shared.Kubeconfig) + second)
	output := w.apply()
	// Only text keeps its prior value. The others change the state.
	contains(t, output, "0 added, 7 changed")
	lacks(t, output, "kubecr_sonataflow.json will", "kubecr_sonataflow.comment will")
	w.plansNothing()
}
