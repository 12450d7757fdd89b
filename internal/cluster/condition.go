package cluster

import (
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// Condition is one entry of an object's status.conditions.
type Condition struct {
	Type, Status, Reason, Message string
	// Time is when the operator last changed it.
	Time string
}

// Conditions returns an object's conditions.
func Conditions(object Object) []Condition {
	var conditions []Condition
	for _, entry := range tree.At[[]any](object, "status", "conditions") {
		text := func(key string) string { return tree.At[string](entry, key) }
		conditions = append(conditions, Condition{
			Type: text("type"), Status: text("status"), Reason: text("reason"), Message: text("message"),
			Time: text("lastUpdateTime") + text("lastTransitionTime"),
		})
	}
	return conditions
}

// ConditionOf returns an object's condition of a type, or the zero one.
func ConditionOf(object Object, conditionType string) Condition {
	for _, condition := range Conditions(object) {
		if condition.Type == conditionType {
			return condition
		}
	}
	return Condition{}
}

// IsTrue reports whether the condition holds.
func (c Condition) IsTrue() bool {
	return c.Status == "True"
}

// IsFalse reports whether the condition is known not to hold.
func (c Condition) IsFalse() bool {
	return c.Status == "False"
}

// String returns the condition as Type=Status (Reason): Message.
func (c Condition) String() string {
	text := c.Type + "=" + c.Status
	if c.Reason != "" {
		text += " (" + c.Reason + ")"
	}
	if c.Message != "" {
		text += ": " + c.Message
	}
	return text
}

// IsObserved reports whether an object's status is about its current spec, as far as the status says.
func IsObserved(object Object) bool {
	observed, says := tree.Get(object, "status", "observedGeneration").(int64)
	return !says || observed >= Generation(object)
}
