// Package pool runs untrusted work in warm child processes.
//
// Go cannot stop a spinning goroutine, or recover from an overflowed stack or
// exhausted memory, but it can kill a process. So a worker serves one Job at a
// time, and killing it harms nobody else. A Job borrows a worker only while it
// has calls under way, and a worker keeps nothing but a cache: whichever one
// takes the next call rebuilds its state from the job's subject.
package pool

import (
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
	// Answer limits the events and the result of one call together, in bytes.
	Answer int64
}

// turnsInLimit sets how long a job may keep a worker before it counts as slow, as a share of the time limit.
const turnsInLimit = 20

// ErrBusy means that no worker came free in time.
var ErrBusy = errors.New("every worker is busy; try again shortly")

// ErrTooLarge means that a call had more to send than [Limits.Answer].
var ErrTooLarge = errors.New("the answer is too large")

// A Pool is a set of workers.
type Pool struct {
	config Config
	seats  seats
	starts atomic.Int64

	mu     sync.Mutex
	idle   []*process // longest idle first
	closed bool
}

// New returns a pool with one worker warming up. More start as jobs overlap.
func New(config Config) (*Pool, error) {
	p := &Pool{config: config, seats: seats{size: config.Size, turn: config.Time / turnsInLimit}}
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
func (p *Pool) Busy() int { return p.seats.busy() }

// Starts returns how many workers were ever started.
func (p *Pool) Starts() int64 { return p.starts.Load() }

func (p *Pool) start() (*process, error) {
	p.starts.Add(1)
	return startProcess(p.config.Command())
}

// borrow returns an idle worker, or else a new one.
func (p *Pool) borrow(job jobID) (*process, error) {
	if worker := p.takeIdle(job); worker != nil {
		return worker, nil
	}
	return p.start()
}

// takeIdle prefers the worker that has the job in its cache, then one that has another of its owner's.
func (p *Pool) takeIdle(job jobID) *process {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = slices.DeleteFunc(p.idle, (*process).isDead)
	if len(p.idle) == 0 {
		return nil
	}
	chosen := slices.IndexFunc(p.idle, func(worker *process) bool { return worker.loaded == job })
	if chosen < 0 {
		chosen = max(slices.IndexFunc(p.idle, func(worker *process) bool { return worker.loaded.owner == job.owner }), 0)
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
}
