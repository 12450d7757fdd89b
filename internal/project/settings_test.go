package project

import (
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/project/properties"
)

func TestSecretsHaveKnsKeysAndVariables(t *testing.T) {
	config := preview(orders().with("secret.properties", `# Tokens
ghToken = first
ghToken = ${not.expanded}
PLACEHOLDER=
DB_PASSWORD=from-file
%dev,prod.api-key: k
client."stock"=quoted
`).write(t))
	config.Secrets = map[string]string{"db.password": "from-vault"}
	want := []Secret{
		{"%dev,prod.api-key", "k", digest("%dev,prod.api-key")[:8] + "-_dev_prod.api_key", []string{"_DEV_API_KEY", "_PROD_API_KEY"}, true},
		{"PLACEHOLDER", "", "PLACEHOLDER", []string{"PLACEHOLDER"}, true},
		{`client."stock"`, "quoted", digest(`client."stock"`)[:8] + "-client._stock_", []string{"CLIENT__STOCK"}, true},
		{"db.password", "from-vault", "db.password", []string{"DB_PASSWORD"}, false},
		{"ghToken", "${not.expanded}", "ghToken", []string{"GHTOKEN"}, true},
	}
	if got := mustLoad(t, config).Secrets; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestABrokenSecretIsNeverQuoted(t *testing.T) {
	for text, line := range map[string]int{
		"a=1\nkey=-----BEGIN KEY-----\nhunter2\n":    3,
		"export TOKEN=hunter2":                       1,
		"a=1\nb=hunter2\\u12":                        2,
		"a=hunter2\xff":                              1,
		"a=Basic c2VjcmV0c2VjcmV0c2Vj\nhunter2AAAA=": 2,
		"a=1\nhunter2+/x==":                          2,
		"a=c2VjcmV0c2VjcmV0c2Vj\nhunter2AAAA=":       2,
		"a=\nhunter2c2VjcmV0c2VjcmV0c2Vk=":           2,
	} {
		_, refusals := Load(preview(orders().with("secret.properties", text).write(t)))
		expect(t, refusals, fmt.Sprintf("secret.properties…line %d", line))
		if all := fmt.Sprint(refusals); strings.Contains(all, "hunter2") {
			t.Errorf("the secret is in %s", all)
		}
	}
}

func TestTwoSecretsForOneVariableMustAgree(t *testing.T) {
	config := preview(orders().with("secret.properties", "DB_PASSWORD=from the file").write(t))
	config.Secrets = map[string]string{"db.password": "one", "db_password": "one"}
	mustLoad(t, config)
	config.Secrets["db_password"] = "two"
	_, refusals := Load(config)
	expect(t, refusals, `secrets_wo["db.password"] becomes the variable DB_PASSWORD, as does "db_password"`)
}

func TestAPlaceholderMayFollowAKey(t *testing.T) {
	const key = "a=c2VjcmV0c2VjcmV0c2Vj\n"
	for _, text := range []string{key + "webhook=", "a=" + strings.Repeat("0f", 32) + "\nwebhook=", key + "db.password=", key + "\napiTokensAs=", "a=\napiTokensAs="} {
		if p := mustLoad(t, preview(orders().with("secret.properties", text).write(t))); len(p.Secrets) != 2 {
			t.Errorf("%q has %d secrets", text, len(p.Secrets))
		}
	}
}

func TestPropertiesAndSecretsNeedNoFolder(t *testing.T) {
	config := Config{Flow: ordersFlow, Name: "orders", Profile: Dev}
	p := mustLoad(t, config)
	if expect(t, p.Check()); p.HasProperties || p.Secrets != nil || p.ConfigMaps != nil {
		t.Errorf("got %+v", p)
	}

	config.Properties, config.Secrets = map[string]string{"quarkus.http.port": "9090"}, map[string]string{"token": "t"}
	p = mustLoad(t, config)
	if p.Properties != "quarkus.http.port=9090\n" || len(p.Secrets) != 1 {
		t.Errorf("got %+v", p)
	}
	expect(t, p.Check(), "warning secret-undefined", `warning property-overridden: properties["quarkus.http.port"] is overridden`)

	config.Properties, config.Secrets = map[string]string{"": "a"}, map[string]string{"7 up": "t"}
	_, refusals := Load(config)
	expect(t, refusals, "properties has an empty name", `secrets_wo["7 up"] cannot be`)
}

func TestNoEndOfAWrappedKeyBecomesAName(t *testing.T) {
	random := rand.NewChaCha8([32]byte{})
	for _, c := range []struct{ bytes, columns int }{{50, 64}, {53, 64}, {59, 76}, {62, 76}} {
		for range 200 {
			key := make([]byte, c.bytes)
			_, _ = random.Read(key) // It never fails.
			text := base64.StdEncoding.EncodeToString(key)
			before, end := properties.Entry{Value: text[:c.columns], LastLine: 1}, properties.Entry{Key: strings.TrimSuffix(text[c.columns:], "="), Line: 2}
			if !mayEndBase64(before, end) {
				t.Fatalf("%q passes for a name after %d columns", end.Key, c.columns)
			}
		}
	}
}
