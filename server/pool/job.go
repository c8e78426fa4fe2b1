package pool

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// cancelGrace is how long a cancelled call may take to return before its worker is killed.
	cancelGrace = 250 * time.Millisecond
	// attempts bounds the retries of a call whose worker was killed from outside.
	attempts = 3
)

// An Owner stands for one user. Their successive jobs go to the same worker when
// they can, so that each replaces the last in its cache. The zero Owner is ready.
type Owner struct {
	jobs atomic.Uint64
}

// A Job is any number of calls about one subject. It is safe for concurrent use.
type Job struct {
	pool    *Pool
	id      jobID
	subject []string

	borrowing sync.Mutex // held while waiting for a worker, when other calls must still be able to release theirs
	mu        sync.Mutex
	lease     *lease
}

type jobID struct {
	owner  *Owner
	serial uint64
}

// A lease is a worker and the number of the job's calls that are using it.
type lease struct {
	worker *process
	calls  int
}

// NewJob returns a job about subject, which the worker's Load function receives.
func (p *Pool) NewJob(owner *Owner, subject []string) *Job {
	return &Job{pool: p, id: jobID{owner, owner.jobs.Add(1)}, subject: subject}
}

// Call has a worker answer one request, and passes its events to onEvent as they
// come. If the call is retried the events start over. When the request ends its
// worker, the error is a *Crash.
func (j *Job) Call(ctx context.Context, method string, params []byte, onEvent func([]byte)) ([]byte, error) {
	for attempt := 1; ; attempt++ {
		lease, err := j.acquire(ctx)
		if err != nil {
			return nil, err
		}
		result, err := lease.worker.call(ctx, j.pool.config.Time, request{Method: method, Params: params}, onEvent)
		j.release(lease)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if !errors.Is(err, errKilled) || attempt == attempts {
			return result, err
		}
	}
}

func (j *Job) acquire(ctx context.Context) (*lease, error) {
	j.borrowing.Lock()
	defer j.borrowing.Unlock()
	if lease := j.join(); lease != nil {
		return lease, nil
	}
	worker, err := j.pool.borrow(ctx, j.id.owner)
	if err != nil {
		return nil, err
	}
	if worker.loaded != j.id {
		worker.loaded = j.id
		worker.send(request{Kind: load, Subject: j.subject, Limits: j.pool.config.Limits})
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	j.lease = &lease{worker: worker, calls: 1}
	return j.lease, nil
}

// join adds a call to the job's lease, if it has one with a live worker.
func (j *Job) join() *lease {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.lease == nil || j.lease.worker.isDead() {
		return nil
	}
	j.lease.calls++
	return j.lease
}

func (j *Job) release(lease *lease) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if lease.calls--; lease.calls > 0 {
		return
	}
	if j.lease == lease {
		j.lease = nil
	}
	j.pool.giveBack(lease.worker)
}
