package pool

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// endGrace is how long the calls of a job that has ended may take to return before their worker is killed.
	endGrace = 250 * time.Millisecond
	// attempts bounds the retries of a call whose worker was killed from outside, or to make room.
	attempts = 3
)

// An Owner stands for one user. Their successive jobs go to the same worker when
// they can, so that each replaces the last in its cache. The zero Owner is ready.
type Owner struct {
	jobs atomic.Uint64
	slow atomic.Bool // see seats
}

// A Job is any number of calls about one subject. It is safe for concurrent use.
type Job struct {
	pool    *Pool
	life    context.Context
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
	seat   *seat
	calls  int
	// spare stops the worker from being killed on eviction. It reports whether it was in time.
	spare func() bool
}

// NewJob returns a job about subject, which the worker's handler is made from. It ends with ctx.
func (p *Pool) NewJob(ctx context.Context, owner *Owner, subject []string) *Job {
	return &Job{pool: p, life: ctx, id: jobID{owner, owner.jobs.Add(1)}, subject: subject}
}

// A Listener hears the events of a call, counted from 0. If the call is retried they start over.
type Listener func(number int, event []byte)

// An Account pays for the events and the result of a call, which stay in memory until their reader has taken them.
// A call fails with the error of a charge that is refused.
type Account interface{ Charge(bytes int) error }

// Call has a worker answer one request. When the request ends its worker, the error is a *Crash.
//
// ctx must end with the job's, if not before. A call that is cancelled is asked to return, but
// until the job ends it is not forced to: the worker's cache would go with it.
func (j *Job) Call(ctx context.Context, method string, params []byte, account Account, listener Listener) ([]byte, error) {
	events := &relay{listener: listener, account: account}
	defer events.wait()
	for attempt := 1; ; attempt++ {
		lease, err := j.acquire(ctx)
		if err != nil {
			return nil, err
		}
		events.number = 0
		question := request{Method: method, Params: params}
		result, err := lease.worker.call(ctx, j.life, j.pool.config.Time, question, events.pass)
		j.release(lease)
		if err == nil {
			err = account.Charge(len(result))
		}
		switch evicted := errors.Is(err, ErrBusy); {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case evicted && attempt == attempts:
			return nil, ErrBusy
		case err == nil:
			return result, nil
		case attempt == attempts, !evicted && !errors.Is(err, errKilled):
			return nil, err
		}
	}
}

func (j *Job) acquire(ctx context.Context) (*lease, error) {
	j.borrowing.Lock()
	defer j.borrowing.Unlock()
	if lease := j.join(); lease != nil {
		return lease, nil
	}
	seat, err := j.pool.seats.take(ctx, j.id.owner, j.pool.config.Time)
	if err != nil {
		return nil, err
	}
	worker, err := j.pool.borrow(j.id)
	if err != nil {
		j.pool.seats.leave(seat)
		return nil, err
	}
	spare := context.AfterFunc(seat.life, func() { worker.kill(ErrBusy) })
	if worker.loaded != j.id {
		worker.loaded = j.id
		worker.load(j.subject, j.pool.config.Limits)
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	j.lease = &lease{worker: worker, seat: seat, calls: 1, spare: spare}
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
	lease.calls--
	if lease.calls > 0 {
		return
	}
	if j.lease == lease {
		j.lease = nil
	}
	if lease.spare() {
		j.pool.giveBack(lease.worker)
	}
	j.pool.seats.leave(lease.seat)
}
