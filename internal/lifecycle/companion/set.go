package companion

import (
	"errors"
	"sync"

	"github.com/kubecr/terraform-provider-kubecr/internal/cluster"
	"github.com/kubecr/terraform-provider-kubecr/internal/lifecycle"
)

// Set is the companions of one owner on a cluster.
type Set struct {
	Client *cluster.Client
	Owner  cluster.Ref
	Usage  Usage
	// OnKept is told of a companion that stays on the cluster for the keys that others wrote. Calls may overlap.
	OnKept func(record Record, keys []string)
}

// maxAtOnce limits one owner's requests, because Terraform works on ten owners at a time.
const maxAtOnce = 8

// each calls do for all of count items at once, and joins their errors.
func each(count int, do func(i int) error) error {
	errs, slots := make([]error, count), make(chan struct{}, maxAtOnce)
	var group sync.WaitGroup
	for i := range count {
		slots <- struct{}{}
		group.Go(func() {
			errs[i] = do(i)
			<-slots
		})
	}
	group.Wait()
	return errors.Join(errs...)
}

func (s Set) object(slot Slot, name string) lifecycle.Object {
	ref := cluster.Ref{Resource: slot.resource(), Namespace: s.Owner.Namespace, Name: name, Label: s.Usage.Label}
	return lifecycle.Object{Client: s.Client, Ref: ref, Schema: objectSchema}
}

// isNotOurs reports whether err says that the recorded object no longer exists.
func isNotOurs(err error) bool {
	return cluster.IsGone(err) || errors.Is(err, cluster.ErrReplaced)
}
