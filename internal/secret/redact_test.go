package secret

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	kjson "k8s.io/apimachinery/pkg/util/json"
)

func TestTextFromTheClusterLosesItsSecrets(t *testing.T) {
	var object map[string]any
	if err := kjson.Unmarshal([]byte(`{
		"spec": {
			"podTemplate": {"container": {"image": "orders:1", "env": [
				{"name": "PASSWORD", "value": "correct horse battery"},
				{"name": "OVERLAP", "value": "battery staple"},
				{"name": "SHORT", "value": "on"},
				{"name": "STAGE", "value": "prod"},
				{"name": "PIN", "value": "s3cr3t"},
				{"name": "SAMPLE", "value": "value"},
				{"name": "KEY", "value": "first line\nsecond line\n"},
				{"name": "REFERENCE", "valueFrom": {"secretKeyRef": {"name": "database"}}}
			]}},
			"persistence": {"postgresql": {"jdbcUrl": "jdbc:postgresql://db?password=x"}},
			"flow": {"auth": [{"name": "petstore", "scheme": "bearer", "properties": {"token": "b3arer"}}]},
			"options": {"configMaps": {"settings": {"data": {"key": "from-a-map"}}}}
		},
		"status": {"accessProviders": [{"name": "eks", "cluster": {"extensions": [
			{"name": "exec", "extension": {"pin": 987654, "users": [{"name": "private-name"}]}}
		]}}]}
	}`), &object); err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct{ name, text, want string }{
		{"a variable's value goes and its name stays", "PASSWORD=correct horse battery is weak", "PASSWORD=(hidden) is weak"},
		{"secrets that overlap go whole", "correct horse battery staple!", "(hidden)!"},
		{"a secret that was cut off goes", "too long: correct ho", "too long: (hidden)"},
		{"a short secret goes only in quotes", `condition is "on"`, "condition is (hidden)"},
		{"a word that contains a short secret stays", "prod cannot pull products", "(hidden) cannot pull products"},
		{"each line of a secret goes", "bad PEM near second line.", "bad PEM near (hidden)."},
		{"a workflow's credentials go", "petstore bearer b3arer", "petstore bearer (hidden)"},
		{"a JDBC URL goes", "jdbc:postgresql://db?password=x: refused", "(hidden): refused"},
		{"a ConfigMap's data goes", "key from-a-map", "key (hidden)"},
		{"all of an extension goes", "eks exec 987654 private-name", "eks exec (hidden) (hidden)"},
		{"a value that validation quotes goes, even if a secret is part of its words", `spec.x: Invalid value: "a \"b\"": too long`, "spec.x: Invalid (hidden): (hidden): too long"},
		{"a short secret goes next to other scripts and quotes", "密码prod无效 “prod”", "密码(hidden)无效 “(hidden)”"},
		{"a short secret that is no word goes anywhere", `mysql -ps3cr3t "a\ns3cr3t"`, `mysql -p(hidden) "a\n(hidden)"`},
		{"a quoted value goes if it was cut off", `Unsupported value: "abc`, "Unsupported (hidden): (hidden)"},
		{"so does a list in Go's syntax", `Duplicate value: []interface {}{"a", map[string]interface {}{"b":"c"}}: no`, "Duplicate (hidden): (hidden): no"},
		{"and a struct", `Duplicate value: v1.Selector{Labels:map[string]string{"a":"b"}, More:"c"}: no`, "Duplicate (hidden): (hidden): no"},
		{"and a list of structs", `Invalid value: []v1.Arg{v1.Arg{Text:"a"}, v1.Arg{Text:"b}"}}: no`, "Invalid (hidden): (hidden): no"},
		{"and one of mixed types", `[Invalid value: []interface {}{"a", 1, "b"}]`, "[Invalid (hidden): (hidden)]"},
		{"and a pointer", `Invalid value: &v1.Arg{Text:"Invalid value: 1"}: no`, "Invalid (hidden): (hidden): no"},
		{"a number stays", `Invalid value: -1: must be "positive"`, `Invalid (hidden): -1: must be "positive"`},
		{"a quoted object or list goes", `Duplicate value: {"name":"a b"}, x[0]: Invalid value: ["a","b"]: no`, "Duplicate (hidden): (hidden), x[0]: Invalid (hidden): (hidden): no"},
		{"so it does from an older server", `Duplicate value: map[string]interface {}{"name":"a", "port":1}`, "Duplicate (hidden): (hidden)"},
		{"a value in the wrong format goes", `x in body must be of type byte: "abc"`, "x in body must be of type byte: (hidden)"},
		{"what is no secret stays", "orders:1 needs the Secret database", "orders:1 needs the Secret database"},
	} {
		t.Run(test.name, func(t *testing.T) {
			if got := Redact(test.text, nil, object); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestNoFormOfASecretSurvives(t *testing.T) {
	random, alphabet := rand.New(rand.NewPCG(1, 2)), []rune("XYZ\"\\<&\n\t\x01é\u2028 $")
	for range 500 {
		letters := []rune("Q")
		for range 3 + random.IntN(20) {
			letters = append(letters, alphabet[random.IntN(len(alphabet))])
		}
		secret := string(letters)
		object := map[string]any{"env": []any{map[string]any{"value": secret}}}
		encoded, err := json.Marshal(secret)
		if err != nil {
			t.Fatal(err)
		}
		text := fmt.Sprintf("plain:%s, go:%[1]q, json:%s.", secret, encoded)
		if got := Redact(text, object); strings.ReplaceAll(got, `"`, "") != "plain:(hidden), go:(hidden), json:(hidden)." {
			t.Fatalf("%q became %q", text, got)
		}
	}
}
