package tree

import "testing"

func TestJSONAsAWindowsEditorSavesIt(t *testing.T) {
	if got, err := ParseJSON("\ufeff{\r\n\t\"a\": 1\r\n}\r\n"); err != nil || !Equal(got, map[string]any{"a": int64(1)}) {
		t.Errorf("got %v, %v", got, err)
	}
}
