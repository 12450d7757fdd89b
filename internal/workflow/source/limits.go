package source

import (
	"fmt"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
)

// The limits on a tree, however it is written.
const (
	MaxBytes = 3 << 20
	MaxDepth = 200
)

func tooLarge(prefix string) finding.Finding {
	return *problemAt(0, fmt.Sprintf("%sis larger than %d MiB, which is more than the API server takes", prefix, MaxBytes>>20))
}

func tooDeep() finding.Finding {
	return *problemAt(0, fmt.Sprintf("is nested more than %d levels deep", MaxDepth))
}

// CheckLimits applies to a tree the limits that Parse applies to text.
func CheckLimits(value any) []finding.Finding {
	switch size, depth := Measure(value); {
	case depth > MaxDepth:
		return []finding.Finding{tooDeep()}
	case size > MaxBytes:
		return []finding.Finding{tooLarge("")}
	}
	return nil
}

// Measure returns a lower bound of a tree's size as text, and its depth.
func Measure(value any) (size, depth int) {
	add := func(key string, item any) {
		itemSize, itemDepth := Measure(item)
		size, depth = size+len(key)+itemSize+1, max(depth, itemDepth)
	}
	switch value := value.(type) {
	case string:
		return len(value), 0
	case []any:
		for _, item := range value {
			add("", item)
		}
	case map[string]any:
		for key, item := range value {
			add(key, item)
		}
	default:
		return 1, 0
	}
	return size, depth + 1
}
