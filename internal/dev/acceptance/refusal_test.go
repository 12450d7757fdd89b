package acceptance

import "testing"

// The server takes no line break in base64, and its refusal quotes the value twice.
func TestAValueInTheWrongFormatIsNotShown(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, providerBlock(shared.Kubeconfig)+profileBlock(shared.Namespace(t), "eu1", `
		skip_validation = true
		access_provider {
		  name                       = "eks"
		  server                     = "https://eu1"
		  certificate_authority_data = sensitive("c2VjcmV0\nc2VjcmV0\n")
		}`))
	output := w.fails("apply", "-auto-approve")
	contains(t, output, "must be of type byte: (hidden)")
	lacks(t, output, "c2VjcmV0")
}

func TestValidateKnowsTheCertificateDataThatTheServerRefuses(t *testing.T) {
	t.Parallel()
	for _, data := range []string{`""`, `"c2VjcmV0\nc2VjcmV0"`} {
		config := providerBlock(shared.Kubeconfig) + profileBlock(shared.Namespace(t), "eu1", `
		skip_validation = false
		access_provider {
		  name                       = "eks"
		  server                     = "https://eu1"
		  certificate_authority_data = `+data+`
		}`)
		w := newWorkspace(t, config)
		contains(t, w.fails("validate"), "certificate_authority_data is empty or has a line break")
		w.replaceIn("main.tf", "skip_validation = false", "skip_validation = true")
		contains(t, w.fails("apply", "-auto-approve"), "must be of type byte")
	}
}
