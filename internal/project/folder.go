package project

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
)

// The limits on what is read of a folder.
const (
	maxFileBytes    = 32 << 20
	maxProjectBytes = 64 << 20
	maxFiles        = 1000
	maxEntries      = 20000 // in all the folders that are listed
	maxFolderDepth  = 16
)

var errOutside = errors.New("is a link that is absolute or leads out of project_dir, and nothing outside is read. Put the file itself there")

// folder reads the files under the root of a workflow application, and nothing outside project_dir.
// Its paths are relative to that root, with slashes.
type folder struct {
	dir      *os.Root
	base     string // the application's root within dir
	listings map[string][]string

	entries, files int
	bytes          int64
	// pastLimit is set once the folder as a whole is too large. Nothing more is read then.
	pastLimit error
}

// display returns a path as the user finds it from project_dir.
func (f *folder) display(name string) string {
	return path.Join(f.base, name)
}

func (f *folder) stat(name string) (fs.FileInfo, error) {
	info, err := f.dir.Stat(f.display(name))
	return info, describe(err)
}

func (f *folder) isFolder(name string) bool {
	info, err := f.stat(name)
	return err == nil && info.IsDir()
}

// holdsSecrets reports whether a name leads to secret.properties, also by a link.
func (f *folder) holdsSecrets(name string) bool {
	if path.Base(name) == SecretsFile {
		return true
	}
	if found, _ := f.find(SecretsFile); found == "" {
		return false
	}
	info, err := f.stat(name)
	secrets, secretsErr := f.stat(SecretsFile)
	return err == nil && secretsErr == nil && os.SameFile(info, secrets)
}

// describe words an error of the file system to follow the file's name.
func describe(err error) error {
	var failure *fs.PathError
	switch {
	case !errors.As(err, &failure):
		return err
	case strings.Contains(failure.Err.Error(), "escapes"): // package os does not export this error
		return errOutside
	}
	return fmt.Errorf("cannot be read: %w", failure.Err)
}

// list returns the sorted names in a folder, and none for what is no folder.
func (f *folder) list(name string) ([]string, error) {
	if names, listed := f.listings[f.display(name)]; listed || f.pastLimit != nil {
		return names, nil
	}
	if info, err := f.stat(name); err != nil || !info.IsDir() {
		return nil, err
	}
	dir, err := f.dir.Open(f.display(name))
	if err != nil {
		return nil, describe(err)
	}
	defer dir.Close()
	names, err := dir.Readdirnames(maxEntries + 1)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, describe(err)
	}
	f.entries += len(names)
	if f.entries > maxEntries {
		f.pastLimit = fmt.Errorf("its folders have more than %d entries", maxEntries)
		return nil, nil
	}
	slices.Sort(names)
	f.listings[f.display(name)] = names
	return names, nil
}

// find returns a path as the folder spells it, which may differ in letter case, or "" if it is
// absent. It goes by listings, as macOS and Windows would open a file that the cluster does not find.
func (f *folder) find(name string) (string, error) {
	found := "."
	if name == found {
		return found, nil
	}
	for part := range strings.SplitSeq(name, "/") {
		names, err := f.list(found)
		if err != nil {
			return "", err
		}
		i, exact := slices.BinarySearch(names, part)
		if !exact {
			i = slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, part) })
		}
		if i < 0 {
			return "", nil
		}
		found = path.Join(found, names[i])
	}
	return found, nil
}

// read returns the bytes of a file.
func (f *folder) read(name string) (string, error) {
	info, err := f.stat(name)
	switch {
	case err != nil:
		return "", err
	case !info.Mode().IsRegular(): // opening a pipe would wait for ever
		return "", errors.New("is not a file")
	case info.Size() > maxFileBytes:
		return "", fmt.Errorf("is larger than %d MiB, the limit for one file", maxFileBytes>>20)
	}
	f.files, f.bytes = f.files+1, f.bytes+info.Size()
	switch {
	case f.files > maxFiles:
		f.pastLimit = fmt.Errorf("it has more than %d files to deploy", maxFiles)
	case f.bytes > maxProjectBytes:
		f.pastLimit = fmt.Errorf("its files are larger than %d MiB together", maxProjectBytes>>20)
	}
	if f.pastLimit != nil {
		return "", f.pastLimit
	}
	raw, err := f.dir.ReadFile(f.display(name))
	return string(raw), describe(err)
}
