package project

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/rand"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/kubecr/terraform-provider-kubecr/internal/project/properties"
)

// maxConfigMapBytes is what the API server takes in the values of one ConfigMap or Secret.
const maxConfigMapBytes = 1 << 20

// ConfigMap holds files of one folder. The operator merges the ConfigMaps that share a WorkflowPath.
type ConfigMap struct {
	Name string
	// WorkflowPath is the folder, and "" for the root.
	WorkflowPath string
	// Files are sorted by path.
	Files []File
}

// File is an entry of a ConfigMap.
type File struct {
	// Path is relative to the application's root, with slashes.
	Path string
	// Key is the file's name, unless Kubernetes forbids that and nothing refers to it.
	Key string
	// Text is UTF-8 with no byte order mark, and with \n between its lines.
	Text string
}

// layOut groups the files by folder, since a ConfigMap's keys cannot hold a slash.
func (p *Project) layOut() []ConfigMap {
	folders := map[string][]File{}
	volumes := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(p.files)) {
		entry, err := p.files[name].entry()
		if err == nil {
			err = p.claimVolume(volumes, path.Dir(name))
		}
		switch {
		case err == nil:
			folders[path.Dir(name)] = append(folders[path.Dir(name)], entry)
		case p.files[name].used && !p.mayBeImage():
			p.refuse(name, err)
		}
	}
	// The folders that kn takes come first, so that they have kn's numbers.
	rank := func(dir string) int {
		if slices.Contains(conventionalFolders, dir) && slices.ContainsFunc(folders[dir], isTakenByKn) {
			return 0
		}
		return 1
	}
	var configMaps []ConfigMap
	for i, dir := range slices.SortedFunc(maps.Keys(folders), func(a, b string) int { return cmp.Or(rank(a)-rank(b), cmp.Compare(a, b)) }) {
		workflowPath := dir
		if dir == "." {
			workflowPath = ""
		}
		for part, files := range split(folders[dir]) {
			configMaps = append(configMaps, ConfigMap{configMapName(i+1, p.config.Name, workflowPath, part+1), workflowPath, files})
		}
	}
	return configMaps
}

// isTakenByKn reports whether `kn workflow` would deploy a file of a conventional folder.
func isTakenByKn(f File) bool {
	if path.Dir(f.Path) == "subflows" {
		return IsWorkflowFile(f.Path)
	}
	return isDocument(f.Path)
}

// entry returns the file as a ConfigMap can hold it.
func (f *file) entry() (File, error) {
	name := path.Base(f.path)
	entry := File{Path: f.path, Key: validKey(name), Text: f.text}
	// The operator names each file after its key. A sub-flow is found by its id, under any name.
	if entry.Key != name && f.used && !IsWorkflowFile(name) {
		return File{}, errors.New("has a name that a ConfigMap cannot hold. Rename it, with only letters from a to z, digits, -, _ and dots")
	}
	if len(f.text) <= maxConfigMapBytes {
		return entry, nil
	}
	parts, fits := f.parts, false
	if f.whole {
		parts = nil
	}
	if isParsed := f.links != nil; isParsed && f.root() != nil {
		entry.Text, fits = f.root().Cut(parts, maxConfigMapBytes)
	}
	if !fits {
		return File{}, errors.New("is larger than the 1 MiB that a ConfigMap holds, even when cut down to the parts in use. Split it, or build an image and use the profile gitops")
	}
	return entry, nil
}

// validKey returns name if it can be a key of a ConfigMap or a Secret, and otherwise a key that ends like it.
func validKey(name string) string {
	if len(validation.IsConfigMapKey(name)) == 0 {
		return name
	}
	parts := strings.Split(name, ".")
	for i, part := range parts {
		parts[i] = properties.Underscored(part)
	}
	key := strings.Join(parts, ".")
	return digest(name)[:8] + "-" + key[max(0, len(key)-200):]
}

// claimVolume refuses a folder that the operator cannot mount. In dev it names a volume after the
// first 59 characters of each folder, in an alphabet of 27, and panics on any outside ASCII.
func (p *Project) claimVolume(volumes map[string]string, dir string) error {
	if p.config.Profile != Dev {
		return nil
	}
	if strings.ContainsFunc(dir, func(r rune) bool { return r < ' ' || r > '~' || r == ':' }) {
		return errors.New("is in a folder that the operator cannot mount in the profile dev. Rename the folder, in ASCII and with no colon")
	}
	volume := rand.SafeEncodeString(dir[:min(len(dir), 59)])
	if other, taken := volumes[volume]; taken && other != dir {
		return fmt.Errorf("is in a folder that gets the same volume as %s in the profile dev. Rename one of the two, or shorten it", p.folder.display(other))
	}
	volumes[volume] = dir
	return nil
}

// split fills one ConfigMap after the other.
func split(files []File) [][]File {
	var parts [][]File
	start, size := 0, 0
	for i, f := range files {
		size += len(f.Text)
		if size > maxConfigMapBytes {
			parts, start, size = append(parts, files[start:i]), i, len(f.Text)
		}
	}
	return append(parts, files[start:])
}

// configMapName returns kn's NN-NAME-resources-FOLDER. The number keeps folders apart where their names do not.
func configMapName(number int, workflow, dir string, part int) string {
	name := fmt.Sprintf("%02d-%s-resources", number, workflow)
	for word := range strings.FieldsFuncSeq(properties.Underscored(dir), func(r rune) bool { return r == '_' }) {
		name += "-" + strings.ToLower(word)
	}
	if limit := validation.DNS1123SubdomainMaxLength - len("-12345678-999"); len(name) > limit {
		name = strings.TrimRight(name[:limit], ".-") + "-" + digest(name)[:8]
	}
	if part > 1 {
		name += fmt.Sprintf("-%d", part)
	}
	return name
}
