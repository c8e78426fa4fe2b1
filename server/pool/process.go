package pool

import (
	"bufio"
	"cmp"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"sync"
	"time"
)

// The causes of a Crash.
var (
	ErrTime    = errors.New("ran past the time limit")
	ErrMemory  = errors.New("ran past the memory limit")
	errCrashed = errors.New("crashed")
	errKilled  = errors.New("was killed")
)

// A Crash is the failure of a call that hung, panicked or ended its worker.
type Crash struct {
	Cause error
	// During is what the worker last said that it was doing.
	During string
}

func (c *Crash) Error() string { return fmt.Sprintf("%s %v", c.During, c.Cause) }
func (c *Crash) Unwrap() error { return c.Cause }

// A process is the parent's end of one worker.
type process struct {
	cmd *exec.Cmd

	loaded jobID // only the borrower changes it

	sending sync.Mutex
	stdin   io.Writer
	encoder *gob.Encoder

	life context.Context // its cause says why the worker ended
	end  context.CancelCauseFunc

	mu     sync.Mutex
	lastID uint64
	calls  map[uint64]chan reply
}

func startProcess(cmd *exec.Cmd) (*process, error) {
	stdin, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, fmt.Errorf("starting a worker: %w", err)
	}
	p := &process{cmd: cmd, stdin: stdin, encoder: gob.NewEncoder(stdin), calls: map[uint64]chan reply{}}
	p.life, p.end = context.WithCancelCause(context.Background())
	go p.receive(stdout)
	return p, nil
}

func (p *process) isDead() bool { return p.life.Err() != nil }

func (p *process) kill(cause error) {
	p.end(cause)
	_ = p.cmd.Process.Kill() // fails only if it has ended already
}

// send and load ignore errors: a broken pipe means a dead worker, which receive reports.
func (p *process) send(r request) {
	p.sending.Lock()
	defer p.sending.Unlock()
	_ = p.encoder.Encode(r)
}

// load gives the worker a subject. Its texts follow the request as they are, since encoding would copy them.
func (p *process) load(subject []string, limits Limits) {
	r := request{Kind: load, Limits: limits}
	for _, text := range subject {
		r.Sizes = append(r.Sizes, len(text))
	}
	p.sending.Lock()
	defer p.sending.Unlock()
	_ = p.encoder.Encode(r)
	for _, text := range subject {
		_, _ = io.WriteString(p.stdin, text)
	}
}

// receive hands each reply to its call, until the worker ends.
func (p *process) receive(stdout io.Reader) {
	decoder := gob.NewDecoder(bufio.NewReaderSize(stdout, 64<<10))
	for {
		var r reply
		if decoder.Decode(&r) != nil {
			break
		}
		p.mu.Lock()
		replies := p.calls[r.ID]
		p.mu.Unlock()
		if replies == nil {
			continue
		}
		select {
		case replies <- r:
		case <-p.life.Done():
		}
	}
	_ = p.cmd.Wait() // the exit code is read below
	switch p.cmd.ProcessState.ExitCode() {
	case exitMemory:
		p.end(ErrMemory)
	case -1:
		p.end(errKilled)
	default:
		p.end(errCrashed)
	}
}

func (p *process) register() (uint64, chan reply) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.lastID++
	p.calls[p.lastID] = make(chan reply)
	return p.lastID, p.calls[p.lastID]
}

func (p *process) unregister(id uint64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.calls, id)
}

// call asks the worker. An error from onEvent cancels the request, and is returned in place of its outcome.
func (p *process) call(ctx, job context.Context, limit time.Duration, r request, onEvent func([]byte) error) ([]byte, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var refusal error
	result, err := p.exchange(ctx, job, limit, r, func(event []byte) {
		if refusal == nil {
			refusal = onEvent(event)
		}
		if refusal != nil {
			stop()
		}
	})
	return result, cmp.Or(refusal, err)
}

// exchange returns only once the worker has finished with the request or is dead.
func (p *process) exchange(ctx, job context.Context, limit time.Duration, r request, onEvent func([]byte)) ([]byte, error) {
	id, replies := p.register()
	defer p.unregister(id)
	deadline := time.AfterFunc(limit, func() { p.kill(fmt.Errorf("%w of %v", ErrTime, limit)) })
	defer deadline.Stop()
	r.ID = id
	p.send(r)

	during, cancelled, ended := "the compiler", ctx.Done(), job.Done()
	var overdue <-chan time.Time
	for {
		select {
		case <-cancelled:
			cancelled = nil
			p.send(request{ID: id, Kind: cancel})
		case <-ended:
			ended, overdue = nil, time.After(endGrace)
		case <-overdue:
			p.kill(errKilled)
		case <-p.life.Done():
			return nil, &Crash{context.Cause(p.life), during}
		case reply := <-replies:
			switch reply.Kind {
			case doing:
				during = string(reply.Body)
			case event:
				onEvent(reply.Body)
			case result:
				return reply.Body, nil
			case failure:
				return nil, errors.New(string(reply.Body))
			case tooLarge:
				return nil, ErrTooLarge
			case panicked:
				p.kill(errKilled) // its cache may be half built
				return nil, &Crash{fmt.Errorf("%w: %s", errCrashed, reply.Body), during}
			}
		}
	}
}
