package readiness

import (
	"testing"
	"time"
)

func TestAFaultFailsOnceItsOwnTimeAddsUpToItsLimit(t *testing.T) {
	crash, other := Stalled("crash", time.Minute), Stalled("other", time.Minute)
	var clock stallClock
	now := time.Now()
	for i, look := range []struct {
		after  time.Duration
		status Status
		failed bool
	}{
		{0, crash, false},
		{40 * time.Second, WaitingFor("a restart"), false},
		{time.Hour, other, false},
		{50 * time.Second, crash, false},
		{19 * time.Second, Stalled("crash, in other words", time.Minute).about("crash"), false},
		{time.Second, crash, true},
	} {
		now = now.Add(look.after)
		if got := clock.judge(look.status, now); got.IsFailed() != look.failed {
			t.Errorf("look %d: got %v", i, got)
		}
	}
}
