package source

import (
	"errors"
	"io"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
)

// parseYAML returns the one document of text that is not empty.
func parseYAML(text string) (*yaml.Node, *finding.Finding) {
	// The parser refuses the directive of the very version that we read.
	if before, after, found := strings.Cut(text, "%YAML 1.2"); found && isOnlyComments(before) {
		text = before + "%YAML 1.1" + after
	}
	documents, err := firstTwoDocuments(text)
	switch {
	case err != nil:
		return nil, yamlProblem(text, err)
	case len(documents) == 0:
		return nil, nil
	case len(documents) > 1:
		return nil, problemAt(documents[1].Line, "a second YAML document starts here, and a file may hold only one")
	}
	return documents[0].Content[0], nil
}

// firstTwoDocuments skips those that are empty.
func firstTwoDocuments(text string) ([]yaml.Node, error) {
	var documents []yaml.Node
	for decoder := yaml.NewDecoder(strings.NewReader(text)); len(documents) < 2; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		if document.Content[0].Tag != "!!null" {
			documents = append(documents, document)
		}
	}
	return documents, nil
}

// isOnlyComments reports whether each line of a text is blank or a comment.
func isOnlyComments(text string) bool {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			return false
		}
	}
	return true
}
