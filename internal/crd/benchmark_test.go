package crd

import (
	"fmt"
	"testing"
)

// Each refresh extends the configuration's object with what we wrote, and so does a failed update.
func BenchmarkExtend(b *testing.B) {
	for _, size := range []int{300, 3000} {
		limits, ports := map[string]any{}, []any{}
		for i := range size {
			limits[fmt.Sprint("example.com/r", i)] = "1"
			ports = append(ports, map[string]any{"containerPort": int64(i + 1)})
		}
		all := map[string]any{"resources": map[string]any{"limits": limits}, "ports": ports}
		for name, ours := range map[string]any{"all is ours": all, "all is new": nil} {
			b.Run(fmt.Sprint(name, "/", size), func(b *testing.B) {
				for b.Loop() {
					container.Extend(ours, all, func(string) bool { return true })
				}
			})
		}
	}
}
