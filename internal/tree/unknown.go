package tree

// KnownAt is Get, but returns Unknown for what lies within an unknown value.
func KnownAt(value any, keys ...string) any {
	for _, key := range keys {
		if IsUnknown(value) {
			break
		}
		value = Get(value, key)
	}
	return value
}

// IsUnknownAt reports whether a value, or one that holds it, is unknown.
func IsUnknownAt(value any, keys ...string) bool {
	return IsUnknown(KnownAt(value, keys...))
}

// HasContent reports whether a block sets anything, or may.
func HasContent(block any) bool {
	for range Leaves(block) {
		return true
	}
	return false
}

// IsSet reports whether a value is known to be more than null or the empty string.
func IsSet(value any) bool {
	return value != nil && value != "" && !IsUnknown(value)
}
