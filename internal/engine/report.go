package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/lifecycle/companion"
	"github.com/kubecr/terraform-provider-kubecr/internal/secret"
)

// errPending stands for the missing client while the connection's arguments are unknown.
var errPending = errors.New("the provider's connection arguments are not known yet")

// about leads each summary with its subject. Terraform folds warnings that share a summary.
func about(subject string, findings []finding.Finding) []finding.Finding {
	for i := range findings {
		findings[i].Summary = subject + ": " + findings[i].Summary
	}
	return findings
}

// report collects the findings of one operation on one object.
type report struct {
	kind *kind.Kind
	ref  cluster.Ref
	// objects hold the secrets that text from the cluster must not give away.
	objects  []kind.Object
	findings []finding.Finding
	// attach, if set, makes the target of a write refer to the object's companions.
	attach func(target, live kind.Object) kind.Object
}

func newReport(k *kind.Kind, state State, objects ...kind.Object) *report {
	return &report{kind: k, ref: k.Ref(state), objects: objects}
}

func (r *report) add(findings ...finding.Finding) {
	r.findings = append(r.findings, about(cmp.Or(r.ref.String(), r.kind.Name), findings)...)
}

func (r *report) warn(summary, detail string) {
	r.add(finding.Finding{Warning: true, Summary: summary, Detail: detail})
}

func (r *report) failed() bool {
	return finding.HasError(r.findings)
}

func (r *report) absent() Result {
	return Result{Absent: true, Findings: r.findings}
}

// clean returns text from the cluster without the secrets of the report's objects.
func (r *report) clean(text string) string {
	return secret.Redact(text, r.objects...)
}

// advise adds a paragraph to the latest finding.
func (r *report) advise(advice string) {
	latest := &r.findings[len(r.findings)-1]
	latest.Detail = strings.TrimSpace(latest.Detail + "\n\n" + advice)
}

func (r *report) warnOfMissingCRD() {
	r.warn("the cluster has no "+r.crdName()+" CRD, so the object counts as gone",
		"A wrong cluster looks the same. If you did not remove the CRD, check the provider's host or context before you apply.")
}

// listen returns a context in which the server's own warnings join the report.
func (r *report) listen(ctx context.Context) context.Context {
	seen := map[string]bool{}
	return cluster.WithWarnings(ctx, func(text string, live kind.Object) {
		if !seen[text] {
			seen[text] = true
			r.objects = append(r.objects, live)
			r.warn("the API server warns: "+r.clean(text), "")
		}
	})
}

// fail reports why an action, such as "create", failed.
func (r *report) fail(action string, err error) {
	failures := companionErrors(err)
	for _, failure := range failures {
		cause, detail := r.explain(failure)
		r.add(finding.Finding{Summary: fmt.Sprintf("cannot %s the %s %s: %s", failure.Action, failure.Slot.Kind(), failure.Name, cause), Detail: detail})
	}
	if failures == nil {
		cause, detail := r.explain(err)
		r.add(finding.Finding{Summary: fmt.Sprintf("cannot %s the %s: %s", action, r.kind.Name, cause), Detail: detail})
	}
}

func (r *report) explain(err error) (cause, detail string) {
	said := r.clean(err.Error())
	_, badConnection := errors.AsType[*cluster.ConnectionError](err)
	rival, hasRival := errors.AsType[*rivalError](err)
	_, atNextVersion := errors.AsType[*cluster.NextVersionError](err)
	failure, isCompanion := errors.AsType[*companion.Error](err)
	switch {
	case isCompanion && errors.Is(failure, cluster.ErrExists):
		return "it already exists", r.handOverAdvice(failure)
	case isCompanion && cluster.IsDenied(failure):
		return "access is forbidden", said + "\n\nA project needs get, create, patch and delete on " + failure.Resource() + "."
	case errors.Is(err, errPending):
		return said, "They depend on something that this run has yet to apply. Apply that first with -target, or name it in a data source's depends_on."
	case errors.Is(err, cluster.ErrNoCluster):
		return said, "In the provider block, set config_path (and config_context), host, or in_cluster = true; or set KUBE_CONFIG_PATH or KUBE_HOST. " +
			"The provider never falls back to ~/.kube/config, KUBECONFIG or localhost."
	case badConnection:
		return "the connection settings cannot be used", said + "\n\nCheck config_path and the other connection arguments in the provider block, and any KUBE_* variables."
	case errors.Is(err, cluster.ErrNoCRD):
		return "the cluster has no " + r.crdName() + " CRD", "Install " + r.kind.Operator + ". If this configuration installs it, add a depends_on."
	case errors.Is(err, cluster.ErrNoNamespace):
		return fmt.Sprintf("the namespace %q does not exist", r.ref.Namespace), "Create it first. If this configuration creates it, refer to that resource in namespace."
	case errors.Is(err, cluster.ErrExists):
		return "it already exists", importAdvice(r.kind, r.ref)
	case hasRival:
		return said, rival.advice()
	case errors.Is(err, cluster.ErrNotFound):
		return "it was not found", "Check the name, the namespace and the provider's cluster. If it has just been deleted, plan again."
	case errors.Is(err, cluster.ErrReplaced), errors.Is(err, cluster.ErrDeleting):
		return said, "Plan again once the cluster has settled."
	case errors.Is(err, context.Canceled):
		return "interrupted", "Apply again to finish."
	case cluster.IsDenied(err):
		return "access is forbidden", said + "\n\nThe provider needs get, create, patch and delete on " + r.crdName() + ", and list to find objects."
	case apierrors.IsUnauthorized(err):
		return "the API server refused the credentials (401 Unauthorized)", "Check that they are meant for this cluster and have not expired."
	case strings.Contains(said, "getting credentials"):
		return "the credentials plugin failed", said + "\n\nRun its command by hand to see why, or find its output with TF_LOG=DEBUG."
	case atNextVersion && strings.Contains(said, "unknown field"):
		return "the cluster serves only " + r.kind.NextVersion + ", which lacks a field that is set", said + "\n\nRemove the field."
	case cluster.IsRefusal(err) && strings.Contains(said, "unknown field"):
		return "the cluster's CRD lacks a field that is set", said + "\n\nRemove the field, or upgrade " + r.kind.Operator + "."
	case cluster.IsRefusal(err):
		return "the API server refused it", said
	case errors.Is(err, context.DeadlineExceeded):
		return "the request timed out", said
	case apierrors.IsBadRequest(err):
		said += "\n\nA server that speaks HTTPS answers so if host begins with http://."
	case cluster.IsUnanswered(err):
		said += "\n\nCheck that the cluster is up, and the provider's host, certificates and credentials."
	}
	return "the request failed", said
}

func (r *report) crdName() string {
	return r.kind.Resource.GroupResource().String()
}

func importAdvice(k *kind.Kind, ref cluster.Ref) string {
	origin := ""
	if k.OneActive != nil && ref.Name == k.OneActive.DefaultName {
		origin = "The operator makes a " + k.Name + " of this name as soon as a workflow appears in a namespace that has none. " +
			"For a new namespace, give the workflows a depends_on.\n\n"
	}
	return origin + fmt.Sprintf("The provider never takes over an object unasked. To manage this one, add an import block with this resource's address:\n\n"+
		"  import {\n    to = kubecr_%s.<name>\n    id = %q\n  }\n\n"+
		"If it is Terraform's already, two resources share its name, or create_before_destroy needs a new one.", k.TypeName, ref)
}
