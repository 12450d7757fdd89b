package run

import (
	"strings"

	"github.com/itchyny/gojq"
)

// conceal removes the values of the properties that were read from text that the workflow has made.
// jq's own messages cut a value short, so the beginning of one is removed too.
func (r *run) conceal(message string) string {
	const beginning = 6
	r.budget.Spend((20 + len(message)/4) * (1 + len(r.secrets)))
	var forms []string
	for secret := range r.secrets {
		asJSON, _ := gojq.Marshal(secret)
		forms = append(forms, secret, string(asJSON[1:len(asJSON)-1]))
	}
	var concealed strings.Builder
	for message != "" {
		length := 0
		for _, form := range forms {
			if shared := sharedPrefix(message, form); shared >= min(beginning, len(form)) {
				length = max(length, shared)
			}
		}
		if length > 0 {
			concealed.WriteString("(a property)")
		} else {
			concealed.WriteByte(message[0])
		}
		message = message[max(length, 1):]
	}
	return strings.ToValidUTF8(concealed.String(), "")
}

func sharedPrefix(a, b string) (length int) {
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	return length
}
