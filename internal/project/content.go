package project

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/project/document"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow"
)

// contents maps the bytes of each file that this process has read to a func() (*content, error).
// Going by the bytes, it serves a specification's copies in many projects, and never a file's past.
var contents sync.Map

// content is a file's text, and what is derived from it when first asked for.
type content struct {
	text string
	// hasBOM and isUTF16 say how the file was saved.
	hasBOM, isUTF16 bool

	parse func() (*document.Node, *finding.Finding)
	load  func() (*workflow.Document, []finding.Finding)
	// linked lists the other files that its $refs name.
	linked func() []string
}

func newContent(text string) *content {
	c := &content{text: text}
	c.parse = sync.OnceValues(func() (*document.Node, *finding.Finding) { return document.Parse(text) })
	c.load = sync.OnceValues(func() (*workflow.Document, []finding.Finding) { return workflow.Load(text) })
	c.linked = sync.OnceValue(func() []string { return linkedFiles(c.root()) })
	return c
}

// content returns what a file holds now.
func (f *folder) content(name string) (*content, error) {
	if f.holdsSecrets(name) {
		return nil, errors.New("holds secrets, which go nowhere but in the Secret")
	}
	raw, err := f.read(name)
	if err != nil {
		return nil, err
	}
	once, _ := contents.LoadOrStore(raw, sync.OnceValues(func() (*content, error) {
		text, err := decode(raw)
		c := newContent(text)
		c.hasBOM, c.isUTF16 = strings.HasPrefix(raw, "\ufeff"), strings.HasPrefix(raw, "\xff\xfe") || strings.HasPrefix(raw, "\xfe\xff")
		return c, err
	}))
	return once.(func() (*content, error))()
}

// root returns the file as a document, or nil if it is none.
func (c *content) root() *document.Node {
	root, _ := c.parse()
	return root
}

// decode returns a file as UTF-8 with no byte order mark, and with \n between its lines.
func decode(raw string) (string, error) {
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), raw)
	if err != nil {
		return "", fmt.Errorf("is not text: %w", err)
	}
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	line := 0
	for content := range strings.Lines(text) {
		line++
		if !utf8.ValidString(content) || strings.Contains(content, "\x00") {
			return "", fmt.Errorf("is not UTF-8 text in line %d. Save it as UTF-8", line)
		}
	}
	return text, nil
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}
