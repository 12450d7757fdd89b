package source

import (
	"slices"

	"go.yaml.in/yaml/v4"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// Lines finds the lines of a file's values. It is not safe for concurrent use.
type Lines struct {
	root    *yaml.Node
	objects map[*yaml.Node]map[string][]*yaml.Node
}

// Lines returns a new index of the file.
func (f *File) Lines() *Lines {
	return &Lines{root: f.root, objects: map[*yaml.Node]map[string][]*yaml.Node{}}
}

// Of returns the line of the last step of path that the file has.
func (l *Lines) Of(path tree.Path) int {
	if l.root == nil {
		return 1
	}
	node, line := l.root, l.root.Line
	for _, step := range path {
		switch node = dealias(node); {
		case node.Kind == yaml.SequenceNode && step.InList && step.Index < len(node.Content):
			node = node.Content[step.Index]
			line = node.Line
		case node.Kind == yaml.MappingNode && l.pairs(node)[step.Key] != nil:
			pair := l.pairs(node)[step.Key]
			node, line = pair[1], pair[0].Line
		default:
			return line
		}
	}
	return line
}

// pairs returns an object's key and value nodes by key, merged ones included.
func (l *Lines) pairs(object *yaml.Node) map[string][]*yaml.Node {
	if pairs, known := l.objects[object]; known {
		return pairs
	}
	pairs := map[string][]*yaml.Node{}
	l.objects[object] = pairs
	for pair := range slices.Chunk(object.Content, 2) {
		if key := dealias(pair[0]); !isMerge(key) {
			pairs[key.Value] = pair
			continue
		}
		for _, from := range mergeSources(pair[1]) {
			for key, inherited := range l.pairs(dealias(from)) {
				if pairs[key] == nil {
					pairs[key] = inherited
				}
			}
		}
	}
	return pairs
}
