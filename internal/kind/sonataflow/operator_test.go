package sonataflow

import (
	"strings"
	"testing"

	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

func TestAChangeThatTheOperatorWillNotRunIsWarnedOf(t *testing.T) {
	version := func(profile, image, start string) kind.Object {
		object := tree.With(nil, start, "spec", "flow", "start")
		if profile != "" {
			object = tree.With(object, profile, "metadata", "annotations", profileAnnotation)
		}
		if image != "" {
			object = tree.With(object, image, "spec", "podTemplate", "container", "image")
		}
		return object
	}
	const noRollout = "nothing will roll out"
	for _, test := range []struct {
		name        string
		prior, want kind.Object
		warning     string
	}{
		{"a gitops flow with the same image", version("gitops", "v1", "A"), version("gitops", "v1", "B"), noRollout},
		{"a gitops flow with a new image", version("gitops", "v1", "A"), version("gitops", "v2", "B"), ""},
		{"a flow whose image implies gitops", version("", "v1", "A"), version("", "v1", "B"), noRollout},
		{"a flow whose image overrides preview", version("preview", "v1", "A"), version("preview", "v1", "B"), noRollout},
		{"a flow that the operator builds", version("", "", "A"), version("", "", "B"), ""},
		{"a dev flow on an image of its own", version("dev", "v1", "A"), version("dev", "v1", "B"), ""},
		{"a profile alone", version("dev", "", "A"), version("preview", "", "A"), ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			var got string
			if findings := changeWarnings(Kind.Schema(), test.prior, test.want, false); len(findings) > 0 {
				got = findings[0].Summary
			}
			if (got == "") != (test.warning == "") || !strings.Contains(got, test.warning) {
				t.Errorf("got the warning %q, want %q", got, test.warning)
			}
		})
	}
}
