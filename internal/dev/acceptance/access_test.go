package acceptance

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"
	"sigs.k8s.io/yaml"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/faultproxy"
)

// documentedRules returns the rules of a role in the RBAC guide, so that the guide is what is tested.
func documentedRules(t *testing.T, name string) []rbacv1.PolicyRule {
	t.Helper()
	guide, err := os.ReadFile("../../../templates/guides/rbac.md.tmpl")
	noError(t, err)
	for _, block := range strings.Split(string(guide), "```yaml\n")[1:] {
		var role rbacv1.Role
		block, _, _ = strings.Cut(block, "```")
		noError(t, yaml.UnmarshalStrict([]byte(block), &role))
		if role.Name == name {
			return role.Rules
		}
	}
	t.Fatalf("the guide has no role %s", name)
	return nil
}

func (p *proxied) userWith(roles ...string) *testcluster.User {
	var rules []rbacv1.PolicyRule
	for _, role := range roles {
		rules = append(rules, documentedRules(p.t, role)...)
	}
	return p.cluster.User(p.t, p.namespace, rules...)
}

// grantClusterWide gives a documented ClusterRole to the users of the namespace, for the life of the cluster.
func (p *proxied) grantClusterWide(role string) {
	rbac, named := p.cluster.Typed.RbacV1(), metav1.ObjectMeta{Name: role}
	_, err := rbac.ClusterRoles().Create(p.t.Context(), &rbacv1.ClusterRole{ObjectMeta: named, Rules: documentedRules(p.t, role)}, metav1.CreateOptions{})
	noError(p.t, err)
	_, err = rbac.ClusterRoleBindings().Create(p.t.Context(), &rbacv1.ClusterRoleBinding{
		ObjectMeta: named,
		RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: role},
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.GroupKind, Name: "system:serviceaccounts:" + p.namespace}},
	}, metav1.CreateOptions{})
	noError(p.t, err)
}

func TestANamespacedRoleIsEnough(t *testing.T) {
	t.Parallel()
	p := newProxied(t, shared)
	config := func(version string) string {
		// There are enough profiles for a refresh to try a list.
		return p.provider() + workflowBlock(p.namespace, "orders", greeting("hello"), versionedWorkflow(version)) +
			p.profiles(versionedProfile(version), strings.Fields("a b c d e f g h i j")...)
	}
	writer, reader := p.userWith("kubecr-minimal").Token(t), p.userWith("kubecr-plan").Token(t)
	w := newWorkspace(t, config("v1"))
	w.timing = unhurried()
	orders := p.workflow("orders")

	p.actAs(reader)
	lacks(t, w.plansChanges(), "Warning")
	p.actAs(writer)
	p.script(orders, orders.reporting(isStarting), orders.holdWithFinalizer, orders.comesUp)
	contains(t, w.apply(), "/orders: the operator's word was taken that this version runs", "grant get on deployments.apps.")

	p.actAs(reader)
	w.configure(config("v2"))
	lacks(t, w.must("plan", "-out=plan"), "Warning")
	p.actAs(writer)
	p.script(orders, unmoved, orders.comesUp)
	w.must("apply", "plan")
	p.allAt("v2")

	p.actAs(reader)
	contains(t, w.fails("destroy", "-auto-approve"), "/orders: cannot delete the SonataFlow: access is forbidden",
		"needs get, create, patch and delete on sonataflows.sonataflow.org")
	p.holdsExactly(w, 11)
	p.actAs(writer)
	p.script(orders, unmoved, orders.releaseFinalizer)
	lacks(t, w.destroy(), "Warning")
	p.scriptsHaveEnded()
	p.holdsExactly(w, 0)

	// No discovery, OpenAPI or CRD is read, and nothing outside the namespace.
	for _, r := range p.Requests() {
		_, rest, _ := strings.Cut(r.Path, "/namespaces/"+p.namespace+"/")
		if resource, _, _ := strings.Cut(rest, "/"); !slices.Contains([]string{"sonataflows", "sonataflowplatforms", "clusterprofiles", "deployments", "services"}, resource) {
			t.Errorf("the provider asked for %s", r)
		}
	}
	if !slices.ContainsFunc(p.Requests(), faultproxy.Request.IsWatch) {
		t.Error("no watch was tried")
	}
}

func TestAnExpiredTokenIsRenewedDuringAnApply(t *testing.T) {
	t.Parallel()
	for name, source := range map[string]struct {
		format string
		use    func(user *api.AuthInfo, path string)
	}{
		"from a token file": {"%s", func(user *api.AuthInfo, path string) { user.TokenFile = path }},
		"from an exec plugin": {
			`{"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential", "status": {"token": %q}}`,
			func(user *api.AuthInfo, path string) {
				user.Exec = &api.ExecConfig{APIVersion: "client.authentication.k8s.io/v1", InteractiveMode: api.NeverExecInteractiveMode, Command: "cat", Args: []string{path}}
			},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newProxied(t, shared)
			user := p.userWith("kubecr-apply")
			path := filepath.Join(t.TempDir(), "token")
			issue := func() *testcluster.Token {
				token := user.Token(t)
				noError(t, os.WriteFile(path, fmt.Appendf(nil, source.format, token.Config.BearerToken), 0o600))
				return token
			}
			first := issue()
			kubeconfig, err := clientcmd.LoadFromFile(p.kubeconfig)
			noError(t, err)
			kubeconfig.AuthInfos["test"].Token = ""
			source.use(kubeconfig.AuthInfos["test"], path)
			noError(t, clientcmd.WriteToFile(*kubeconfig, p.kubeconfig))

			w := newWorkspace(t, p.provider()+workflowBlock(p.namespace, "orders", greeting("hello"), versionedWorkflow("v1"))+
				profileBlock(p.namespace, "eu1", "depends_on = [kubecr_sonataflow.orders]"))
			w.timing = unhurried()
			orders := p.workflow("orders")
			p.script(orders, orders.reporting(isStarting), func() { issue(); noError(t, first.Revoke(t.Context())) }, unmoved, orders.comesUp)
			w.apply()
			p.scriptsHaveEnded()
			p.holdsExactly(w, 2)
		})
	}
}
