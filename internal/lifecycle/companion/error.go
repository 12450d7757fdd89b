package companion

import "fmt"

// Error is a fault with one companion.
type Error struct {
	// Action is what failed, such as "create".
	Action string
	Slot   Slot
	Name   string
	Cause  error
	// OwnerIsNew is set if the owner was yet to be created.
	OwnerIsNew bool
}

func (e *Error) Error() string {
	return fmt.Sprintf("cannot %s the %s %s: %v", e.Action, e.Slot.Kind(), e.Name, e.Cause)
}

func (e *Error) Unwrap() error { return e.Cause }

// Resource returns the companion's resource, as RBAC rules name it.
func (e *Error) Resource() string {
	return e.Slot.resource().Resource
}
