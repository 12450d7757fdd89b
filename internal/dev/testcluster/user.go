package testcluster

import (
	"context"
	"strings"
	"testing"

	authenticationv1 "k8s.io/api/authentication/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
)

// User is a service account with a Role in one namespace, and it goes with that namespace.
type User struct {
	cluster   *Cluster
	namespace string
	name      string
}

// Token is one of a user's bearer tokens.
type Token struct {
	// Config reaches the cluster with this token, its BearerToken, alone.
	Config *rest.Config

	user   *User
	secret string // the token is valid while this Secret exists
}

// Allow is the rule that grants verbs on a resource written as "plural.group" or "plural.group/status".
func Allow(resource string, verbs ...string) rbacv1.PolicyRule {
	resource, subresource, _ := strings.Cut(resource, "/")
	plural, group, _ := strings.Cut(resource, ".")
	if subresource != "" {
		plural += "/" + subresource
	}
	return rbacv1.PolicyRule{APIGroups: []string{group}, Resources: []string{plural}, Verbs: verbs}
}

// User creates a user who may do only what the rules allow, and only in namespace.
func (c *Cluster) User(t testing.TB, namespace string, rules ...rbacv1.PolicyRule) *User {
	t.Helper()
	ctx, create := t.Context(), metav1.CreateOptions{}
	account, err := c.Typed.CoreV1().ServiceAccounts(namespace).Create(ctx,
		&corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{GenerateName: "user-"}}, create)
	must(t, err)

	named := metav1.ObjectMeta{Name: account.Name}
	_, err = c.Typed.RbacV1().Roles(namespace).Create(ctx, &rbacv1.Role{ObjectMeta: named, Rules: rules}, create)
	must(t, err)
	_, err = c.Typed.RbacV1().RoleBindings(namespace).Create(ctx, &rbacv1.RoleBinding{
		ObjectMeta: named,
		RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "Role", Name: account.Name},
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: namespace, Name: account.Name}},
	}, create)
	must(t, err)

	user := &User{cluster: c, namespace: namespace, name: account.Name}
	if len(rules) > 0 {
		must(t, user.awaitGrant(ctx, rules[0]))
	}
	return user
}

// awaitGrant waits for the authorizer, which learns of a Role a moment after it is stored.
func (u *User) awaitGrant(ctx context.Context, rule rbacv1.PolicyRule) error {
	resource, subresource, _ := strings.Cut(rule.Resources[0], "/")
	request := &authorizationv1.ResourceAttributes{
		Namespace: u.namespace, Verb: rule.Verbs[0], Group: rule.APIGroups[0], Resource: resource, Subresource: subresource,
	}
	if len(rule.ResourceNames) > 0 {
		request.Name = rule.ResourceNames[0]
	}
	question := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
		User:               "system:serviceaccount:" + u.namespace + ":" + u.name,
		ResourceAttributes: request,
	}}
	return eventually(ctx, "the Role is in force", func(ctx context.Context) (bool, error) {
		answer, err := u.cluster.Typed.AuthorizationV1().SubjectAccessReviews().Create(ctx, question, metav1.CreateOptions{})
		return err == nil && answer.Status.Allowed, err
	})
}

// Token issues a new token, which can be revoked without touching the user's others.
func (u *User) Token(t testing.TB) *Token {
	t.Helper()
	core := u.cluster.Typed.CoreV1()
	secret, err := core.Secrets(u.namespace).Create(t.Context(),
		&corev1.Secret{ObjectMeta: metav1.ObjectMeta{GenerateName: u.name + "-"}}, metav1.CreateOptions{})
	must(t, err)
	issued, err := core.ServiceAccounts(u.namespace).CreateToken(t.Context(), u.name, &authenticationv1.TokenRequest{
		Spec: authenticationv1.TokenRequestSpec{
			BoundObjectRef: &authenticationv1.BoundObjectReference{APIVersion: "v1", Kind: "Secret", Name: secret.Name},
		},
	}, metav1.CreateOptions{})
	must(t, err)

	config := rest.AnonymousClientConfig(u.cluster.Config)
	config.BearerToken = issued.Status.Token
	return &Token{Config: config, user: u, secret: secret.Name}
}

// Revoke returns once the server answers the token with 401. That takes up to ten seconds,
// for which the server remembers a token that it accepted.
func (t *Token) Revoke(ctx context.Context) error {
	if err := t.user.cluster.Typed.CoreV1().Secrets(t.user.namespace).Delete(ctx, t.secret, metav1.DeleteOptions{}); err != nil {
		return err
	}
	client, err := kubernetes.NewForConfig(t.Config)
	if err != nil {
		return err
	}
	return eventually(ctx, "the token is refused", func(ctx context.Context) (bool, error) {
		return apierrors.IsUnauthorized(client.RESTClient().Get().AbsPath("/api").Do(ctx).Error()), nil
	})
}
