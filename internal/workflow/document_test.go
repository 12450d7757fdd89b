package workflow

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/check"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/stored"
)

func TestFilesAsPeopleSaveThem(t *testing.T) {
	clean, asJSON := orders(t), toJSON(t, parse(t, orders(t)))
	for name, flow := range map[string]any{
		"CRLF":                      strings.ReplaceAll(clean, "\n", "\r\n"),
		"a byte order mark":         "\ufeff" + clean,
		"document markers":          "---\n" + clean + "...\n",
		"an empty second document":  clean + "---\n# nothing\n",
		"a directive":               "%YAML 1.2\n---\n" + clean,
		"anchors and merge keys":    edit(t, clean, "  - name: Refund\n    type: inject", "  - name: Refund\n    <<: &inject {type: inject, name: other}", "Report\n    type: inject", "Report\n    <<: [*inject]"),
		"nulls for what is not set": edit(t, clean, "type: sleep", "type: sleep\n    transition:\n    actions: ~", "[placed]", "[placed, null]"),
		"tab-indented JSON":         asJSON,
		"JSON with a mark and CRLF": "\ufeff" + strings.ReplaceAll(asJSON, "\n", "\r\n"),
		"JSON with escapes":         edit(t, asJSON, "specs/bank", `specs\/b\u0061nk`, `"1.10"`, "1.10"),
		"an object":                 parse(t, clean),
	} {
		t.Run(name, func(t *testing.T) {
			got, want := load(t, flow), load(t, clean)
			if !tree.Equal(got.Flow(stored.Form{}), want.Flow(stored.Form{})) || !maps.Equal(got.Header(), want.Header()) || len(got.Check(asOrders)) > 0 {
				t.Errorf("got %v, %v, %v", got.Check(asOrders), got.Header(), got.Flow(stored.Form{}))
			}
		})
	}
}

func TestScalarsKeepTheirValue(t *testing.T) {
	for text, want := range map[string]any{
		"on": "on", "no": "no", "y": "y", "2030-01-31": "2030-01-31", "1:30": "1:30", "1_000": "1_000", "1.2.3": "1.2.3", "-": []any{nil},
		"010": int64(10), "0x1F": int64(31), "0o17": int64(15), "1e3": int64(1000), "1.10": 1.1, ".5": 0.5, "True": true, "~": nil,
		"9007199254740993": int64(9007199254740993), "100000000000000000000": 1e20, "!!str 5": "5", `"5"`: "5", "заказ 注文": "заказ 注文",
	} {
		if got := load(t, "metadata:\n  on:\n    "+text).Flow(stored.Form{}); !tree.Equal(got["metadata"], map[string]any{"on": want}) {
			t.Errorf("%s gives %#v, want %#v", text, got["metadata"], want)
		}
	}
	if got := tree.Get(load(t, `{"metadata": {"a": "\ud83d\ude00"}}`).Flow(stored.Form{}), "metadata", "a"); got != "😀" {
		t.Errorf("a surrogate pair gives %q", got)
	}
}

func TestAFileMapsToTheObject(t *testing.T) {
	document := load(t, `
id: a
specVersion: 0.8
version: 1.10
key: k
extensions: [{extensionid: x}]
owner: ann
dataInputSchema: s.json
timeouts: {workflowExecTimeout: PT1S, stateExecTimeout: PT2S}
states: [{owner: ann, timeouts: {stateExecTimeout: PT3S}, stateDataFilter: {owner: ann}, end: null}]`)
	const mapped = `
dataInputSchema: {schema: s.json, failOnValidationErrors: true}
timeouts: {workflowExecTimeout: {duration: PT1S}, stateExecTimeout: {total: PT2S}}
states: [{owner: ann, timeouts: {stateExecTimeout: PT3S}, stateDataFilter: {}}]`
	if got := document.Flow(stored.Form{}); !tree.Equal(got, parse(t, mapped)) {
		t.Errorf("Flow: %v", got)
	}
	if got := document.Flow(stored.Form{KeepUnknownKeys: true}); !tree.Equal(got, parse(t, "owner: ann"+edit(t, mapped, "{}", "{owner: ann}"))) {
		t.Errorf("UncheckedFlow: %v", got)
	}
	if got := document.Header(); !maps.Equal(got, map[string]string{"version": "1.10", "key": "k"}) {
		t.Errorf("Header: %v", got)
	}
}

func TestUnreadableFlows(t *testing.T) {
	for flow, want := range map[string]string{
		"":                             "is empty.",
		"orders.sw.yaml":               "is a line of text, not a workflow.",
		"- a":                          "is a list, but a workflow is an object",
		"flow: {states: []}":           "is the spec of a SonataFlow manifest",
		"a: 1\nb: 2\na: 3":             `line 3: duplicate key "a".`,
		"{\"a\": 1,\n\"a\": 2}":        `line 2: duplicate key "a".`,
		"a: 1\n---\nb: 2":              "line 2: a second YAML document starts here",
		"apiVersion: v1\nkind: Flow":   "is a whole Kubernetes manifest",
		"a: 12345678901234567890123":   "line 1: a number does not fit in 64 bits",
		"a: 1e999":                     "line 1: a number does not fit in 64 bits",
		"a: .inf":                      "line 1: JSON has no infinity",
		"a: !include functions.yaml":   "line 1: a value that starts with ! is a YAML tag",
		"a: {{ .Values.name }}":        "line 1: a key must be text",
		"<<: 1":                        "line 1: << can merge only objects",
		"a: &self [*self]":             "is nested more than 200 levels deep.",
		"a: &self {<<: *self, b: two}": "is nested more than 200 levels deep.",
	} {
		if document, findings := Load(flow); document != nil || len(findings) != 1 || !strings.HasPrefix(findings[0].Summary, want) {
			t.Errorf("%q gives %v, want %s", flow, findings, want)
		}
	}
}

// pastTheLimits returns flows by the words with which they are refused.
func pastTheLimits() map[string]any {
	bomb := []string{"a: &a [[], [], [], [], [], [], [], [], []]"}
	for level := 'b'; level <= 'z'; level++ {
		bomb = append(bomb, fmt.Sprintf("%c: &%[1]c [%s]", level, strings.Repeat("*"+string(level-1)+", ", 9)))
	}
	var deep any
	for range 201 {
		deep = map[string]any{"a": deep}
	}
	return map[string]any{
		"larger than 3 MiB, as text":      "a: " + strings.Repeat("x", 3<<20),
		"larger than 3 MiB, as an object": map[string]any{"a": strings.Repeat("x", 3<<20)},
		"aliases expanded, in lists":      strings.Join(bomb, "\n"),
		"aliases expanded, in text":       "a: &a " + strings.Repeat("x", 1<<20) + "\nb: [*a, *a, *a]",
		"200 levels deep, as YAML":        "a: " + strings.Repeat("[", 1<<20),
		"200 levels deep, as JSON":        strings.Repeat(`{"a":`, 201) + "1" + strings.Repeat("}", 201),
		"200 levels deep, unclosed":       strings.Repeat(`{"a":`, 1<<19),
		"200 levels deep, as an object":   deep,
	}
}

func TestLimits(t *testing.T) {
	for name, flow := range pastTheLimits() {
		words, _, _ := strings.Cut(name, ",")
		if document, findings := Load(flow); document != nil || len(findings) != 1 || !strings.Contains(findings[0].Summary, words) {
			t.Errorf("%s: got %v", name, findings)
		}
	}
	deepest := strings.Repeat(`{"a":`, 200) + "1" + strings.Repeat("}", 200)
	load(t, deepest)
	load(t, parse(t, deepest))
}

func TestNothingIsReadOrFetched(t *testing.T) {
	const content = `{"functions": [{"name": "noticed", "operation": "noticed"}], "noticed": 1}`
	var requests atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		_, _ = w.Write([]byte(content))
	}))
	defer server.Close()
	file := filepath.Join(t.TempDir(), "definitions.json")
	if err := os.WriteFile(file, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	opened := watchOpens(t, file)

	clean := load(t, orders(t))
	for _, location := range []string{server.URL, file, "file://" + file} {
		for _, key := range []string{"functions", "events", "errors", "retries", "auth", "secrets", "constants", "timeouts"} {
			for _, reference := range []map[string]any{{key: location}, {strings.ToUpper(key): location}, {key: []any{location, true}}} {
				live := clean.Flow(stored.Form{})
				maps.Copy(live, reference)
				document := load(t, toJSON(t, live))
				if len(document.Check(check.Options{})) == 0 || stored.Unreadable(live) == nil || stored.Holds(clean.Flow(stored.Form{}), live) || stored.Same(live, clean.Flow(stored.Form{})) {
					t.Errorf("%v is taken for a definition", reference)
				}
				if strings.Contains(toJSON(t, []any{document.Flow(stored.Form{}), document.Diagram(), stored.Plain(live), clean.Drifted(stored.Form{}, live, nil)}), "noticed") {
					t.Errorf("%v was followed", reference)
				}
			}
		}
		findingsOf(edit(t, orders(t), "schemas/order.json", location, "specs/bank.yaml", location, ".total > 1000", `include "`+location+`"; .`))
	}
	if requests.Load() > 0 || opened() {
		t.Errorf("%d requests, or the file was opened", requests.Load())
	}
}
