package companion

import (
	"slices"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// Reference is an item by which an owner refers to a companion, in a list that others may have items in too.
type Reference struct {
	// List is the chain of keys to the list in the owner, and Key that to what identifies an item in it.
	List, Key []string
	Item      cluster.Object
}

// Usage tells how the owners of one kind use their companions.
type Usage struct {
	Roles []string
	// Label is the key of a label that companions have, which spares a refresh the namespace's other ConfigMaps.
	Label string
	// References returns the items that an owner needs for a companion.
	References func(Record) []Reference
	// InUse returns the slot and the name of each object that an owner uses, whoever made it.
	InUse func(owner cluster.Object) []Record
	// IsGeneratedName reports whether other tools give an object that name when they deploy the owner.
	IsGeneratedName func(owner, name string) bool
}

// IsUsedBy reports whether an owner, which may be a stranger's of the same name, uses a companion.
func (u Usage) IsUsedBy(owner cluster.Object, record Record) bool {
	return slices.ContainsFunc(u.InUse(owner), record.isSameObject)
}

func (u Usage) namesInUse(owner cluster.Object, slot Slot) []string {
	var names []string
	for _, record := range u.InUse(owner) {
		if record.Slot == slot {
			names = append(names, record.Name)
		}
	}
	return names
}

func (r Reference) identifies(item any) bool {
	return tree.Get(item, r.Key...) == tree.Get(r.Item, r.Key...)
}

func (r Reference) listIn(owner cluster.Object) []any {
	return tree.At[[]any](owner, r.List...)
}

// generated returns the references to records, but for those that the configured owner has by itself.
func (u Usage) generated(records []Record, configured cluster.Object) []Reference {
	var references []Reference
	for _, record := range records {
		references = append(references, u.References(record)...)
	}
	return slices.DeleteFunc(references, func(r Reference) bool { return slices.ContainsFunc(r.listIn(configured), r.identifies) })
}

// Detach returns owner without its references to records, so that it compares with the configured owner.
func (u Usage) Detach(owner, configured cluster.Object, records []Record) cluster.Object {
	for _, reference := range u.generated(records, configured) {
		if list := reference.listIn(owner); slices.ContainsFunc(list, reference.identifies) {
			owner = tree.With(owner, slices.DeleteFunc(slices.Clone(list), reference.identifies), reference.List...)
			owner = withoutEmpty(owner, configured, reference.List)
		}
	}
	return owner
}

// withoutEmpty removes what is empty at the end of a chain of keys, as far up as configured does not set it.
func withoutEmpty(owner, configured cluster.Object, keys []string) cluster.Object {
	for ; len(keys) > 0 && tree.Get(configured, keys...) == nil; keys = keys[:len(keys)-1] {
		if value := tree.Get(owner, keys...); len(tree.At[[]any](value))+len(tree.At[cluster.Object](value)) > 0 {
			break
		}
		owner = tree.With(owner, nil, keys...)
	}
	return owner
}

// Attach returns the target of an owner's write with references to the records that are in use, in place
// of those to former ones, and with their revisions. Live is nil for a new owner. A list that has the right items already keeps its order,
// which is random after `kn workflow`, so that nothing restarts.
func (u Usage) Attach(target, live, configured cluster.Object, former, records []Record) cluster.Object {
	current := slices.DeleteFunc(slices.Clone(records), func(r Record) bool { return r.Obsolete })
	references := u.generated(current, configured)
	detached, liveDetached := u.Detach(target, configured, slices.Concat(former, records)), u.Detach(live, configured, current)
	attached := detached
	// They come first, so that a later variable can refer to one of them as $(NAME).
	for _, reference := range slices.Backward(references) {
		attached = tree.With(attached, append([]any{reference.Item}, reference.listIn(attached)...), reference.List...)
	}
	for _, reference := range references {
		lacks := func(other Reference) bool { return slices.Equal(other.List, reference.List) && !other.isIn(live) }
		if tree.Equal(reference.listIn(detached), reference.listIn(liveDetached)) && !slices.ContainsFunc(references, lacks) {
			attached = tree.With(attached, reference.listIn(live), reference.List...)
		}
	}
	for _, role := range u.Roles {
		attached = tree.With(attached, revisionOf(current, role), "metadata", "annotations", cluster.AnnotationPrefix+role)
	}
	return attached
}

func (r Reference) isIn(owner cluster.Object) bool {
	return slices.ContainsFunc(r.listIn(owner), func(item any) bool { return tree.Equal(item, r.Item) })
}

// revisionOf returns a digest of the revisions in a role. It is nil while we have written none, as after a move from another tool.
func revisionOf(records []Record, role string) any {
	var revisions []string
	for _, record := range records {
		if record.Role == role && record.Revision != "" {
			revisions = append(revisions, record.Revision)
		}
	}
	if revisions == nil {
		return nil
	}
	slices.Sort(revisions)
	return Digest(strings.Join(revisions, " "))
}
