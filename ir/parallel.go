package ir

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Workers returns how many goroutines [Parallel] uses for count jobs.
func Workers(count int) int { return max(1, min(runtime.GOMAXPROCS(0), count/4)) }

// Parallel calls job for each index below count, on the given number of
// workers, and says which worker runs it. It is for work on isolated ops,
// which share no value. A panic in a job reaches the caller.
func Parallel(workers, count int, job func(worker, index int)) {
	var (
		next    atomic.Int64
		group   sync.WaitGroup
		crashed atomic.Pointer[any]
	)
	drain := func(worker int) {
		for i := next.Add(1); i <= int64(count); i = next.Add(1) {
			job(worker, int(i-1))
		}
	}
	for worker := 1; worker < workers; worker++ {
		group.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					crashed.Store(&cause)
				}
			}()
			drain(worker)
		})
	}
	defer func() {
		group.Wait()
		if cause := crashed.Load(); cause != nil {
			panic(*cause)
		}
	}()
	drain(0)
}
