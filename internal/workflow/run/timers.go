package run

import (
	"cmp"
	"container/heap"
)

// timers is a heap of waits, the earliest deadline first.
type timers []*wait

func (t timers) Len() int { return len(t) }

func (t timers) Less(i, j int) bool {
	return cmp.Or(cmp.Compare(t[i].deadline, t[j].deadline), t[i].number-t[j].number) < 0
}

func (t timers) Swap(i, j int) { t[i], t[j] = t[j], t[i] }

func (t *timers) Push(w any) { *t = append(*t, w.(*wait)) }

func (t *timers) Pop() any {
	last := (*t)[len(*t)-1]
	*t = (*t)[:len(*t)-1]
	return last
}

// first returns the earliest wait that is not over, or nil.
func (t *timers) first() *wait {
	for len(*t) > 0 {
		if !(*t)[0].isOver {
			return (*t)[0]
		}
		heap.Pop(t)
	}
	return nil
}
