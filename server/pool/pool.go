// Package pool runs untrusted work in warm child processes.
//
// Go cannot stop a spinning goroutine, or recover from an overflowed stack or
// exhausted memory, but it can kill a process. So a worker serves one Job at a
// time, and killing it harms nobody else. A Job borrows a worker only while it
// has calls under way, and a worker keeps nothing but a cache: whichever one
// takes the next call rebuilds its state from the job's subject.
package pool

import (
	"context"
	"errors"
	"os/exec"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// Config says how to start workers, and what they may use.
type Config struct {
	// Command makes a process that calls Serve.
	Command func() *exec.Cmd
	// Size is the most workers there can be.
	Size int
	Limits
}

// Limits are what a worker may use.
type Limits struct {
	// Time limits one call, and separately its wait for a worker.
	Time time.Duration
	// Memory limits a worker, in bytes.
	Memory int64
}

// ErrBusy means that no worker came free in time.
var ErrBusy = errors.New("every worker is busy; try again shortly")

// A Pool is a set of workers.
type Pool struct {
	config Config
	seats  chan struct{} // holds a token for each borrowed worker
	starts atomic.Int64

	mu     sync.Mutex
	idle   []*process // longest idle first
	closed bool
}

// New returns a pool with one worker warming up. More start as jobs overlap.
func New(config Config) (*Pool, error) {
	p := &Pool{config: config, seats: make(chan struct{}, config.Size)}
	first, err := p.start()
	if err != nil {
		return nil, err
	}
	p.idle = append(p.idle, first)
	return p, nil
}

// Close ends the idle workers now, and the others when their calls return.
func (p *Pool) Close() {
	p.mu.Lock()
	idle := p.idle
	p.idle, p.closed = nil, true
	p.mu.Unlock()
	for _, worker := range idle {
		worker.kill(ErrBusy)
	}
}

// Busy returns how many workers have calls under way.
func (p *Pool) Busy() int { return len(p.seats) }

// Starts returns how many workers were ever started.
func (p *Pool) Starts() int64 { return p.starts.Load() }

func (p *Pool) start() (*process, error) {
	p.starts.Add(1)
	return startProcess(p.config.Command())
}

// borrow waits its turn for a worker, and takes the one that served owner last if that is idle.
func (p *Pool) borrow(ctx context.Context, owner *Owner) (*process, error) {
	select {
	case p.seats <- struct{}{}:
	case <-time.After(p.config.Time):
		return nil, ErrBusy
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	worker := p.takeIdle(owner)
	if worker == nil {
		var err error
		if worker, err = p.start(); err != nil {
			<-p.seats
			return nil, err
		}
	}
	worker.owner = owner
	return worker, nil
}

func (p *Pool) takeIdle(owner *Owner) *process {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = slices.DeleteFunc(p.idle, (*process).isDead)
	if len(p.idle) == 0 {
		return nil
	}
	chosen := 0
	for i, worker := range p.idle {
		if worker.owner == owner {
			chosen = i
		}
	}
	worker := p.idle[chosen]
	p.idle = slices.Delete(p.idle, chosen, chosen+1)
	return worker
}

func (p *Pool) giveBack(worker *process) {
	p.mu.Lock()
	closed := p.closed
	if !closed {
		p.idle = append(p.idle, worker)
	}
	p.mu.Unlock()
	if closed {
		worker.kill(ErrBusy)
	}
	<-p.seats
}
