package pool

import (
	"bufio"
	"context"
	"encoding/gob"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

const (
	exitMemory  = 75
	gcPercent   = 300 // a small compilation then needs no collection; the memory limit bounds a large one
	memoryCheck = 25 * time.Millisecond
)

type requestKind uint8

const (
	ask requestKind = iota
	load
	cancel
)

type request struct {
	ID     uint64
	Kind   requestKind
	Method string
	Params []byte
	Sizes  []int // of the subject's texts
	Limits Limits
}

type replyKind uint8

const (
	result replyKind = iota
	failure
	panicked
	tooLarge
	event
	doing
)

type reply struct {
	ID   uint64
	Kind replyKind
	Body []byte
}

// A Handler answers the calls about one subject. Calls overlap, but Close follows the last.
type Handler interface {
	Handle(ctx context.Context, call *Call) ([]byte, error)
	Close()
}

// A Call is one request, as the worker sees it.
type Call struct {
	Method string
	Params []byte
	id     uint64
	worker *worker
	stop   context.CancelFunc
	room   atomic.Int64 // the bytes that it may yet send
}

// Emit sends an event ahead of the result. If there is no room for it, the call is cancelled.
func (c *Call) Emit(body []byte) {
	if !c.takeRoom(body) {
		c.stop()
		return
	}
	c.worker.send(reply{c.id, event, body})
}

// takeRoom reports whether a body fits. Once one has not, no later one does.
func (c *Call) takeRoom(body []byte) bool { return c.room.Add(-int64(len(body))) >= 0 }

// Doing names the work that follows, which is blamed if the worker never returns.
func (c *Call) Doing(what string) { c.worker.send(reply{c.id, doing, []byte(what)}) }

type worker struct {
	cancels sync.Map // call id to context.CancelFunc
	sending sync.Mutex
	encoder *gob.Encoder
}

// Serve makes this process a worker, until the parent closes its standard input.
func Serve(newHandler func(subject []string, limits Limits) Handler) error {
	w := &worker{encoder: gob.NewEncoder(os.Stdout)}
	os.Stdout = os.Stderr // a stray print must not corrupt the replies
	// Signals to the process group are for the parent, which finishes its requests first.
	signal.Ignore(os.Interrupt, syscall.SIGTERM)

	debug.SetGCPercent(gcPercent)

	input := bufio.NewReaderSize(os.Stdin, 64<<10)
	decoder := gob.NewDecoder(input)
	var handler Handler
	var limits Limits
	for {
		var r request
		if err := decoder.Decode(&r); err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
		switch r.Kind {
		case load:
			if handler != nil {
				handler.Close()
			}
			subject, err := readSubject(input, r.Sizes)
			if err != nil {
				return err
			}
			handler, limits = newHandler(subject, r.Limits), r.Limits
			debug.SetMemoryLimit(limits.Memory / 4 * 3) // collect harder before giving up
		case cancel:
			if stop, ok := w.cancels.Load(r.ID); ok {
				stop.(context.CancelFunc)()
			}
		case ask:
			ctx, stop := context.WithCancel(context.Background())
			w.cancels.Store(r.ID, stop)
			call := &Call{Method: r.Method, Params: r.Params, id: r.ID, worker: w, stop: stop}
			call.room.Store(limits.Answer)
			go watchMemory(ctx, limits.Memory)
			go w.answer(ctx, handler, call)
		}
	}
}

func readSubject(input io.Reader, sizes []int) (subject []string, err error) {
	for _, size := range sizes {
		var text strings.Builder
		text.Grow(size)
		if _, err := io.CopyN(&text, input, int64(size)); err != nil {
			return nil, err
		}
		subject = append(subject, text.String())
	}
	return subject, nil
}

func (w *worker) answer(ctx context.Context, handler Handler, call *Call) {
	defer func() {
		call.stop()
		w.cancels.Delete(call.id)
		if cause := recover(); cause != nil {
			w.send(reply{call.id, panicked, fmt.Append(nil, cause)})
		}
	}()
	kind := result
	body, err := handler.Handle(ctx, call)
	if err != nil {
		kind, body = failure, []byte(err.Error())
	}
	if !call.takeRoom(body) {
		kind, body = tooLarge, nil
	}
	w.send(reply{call.id, kind, body})
}

// send ignores errors: without a parent, Serve is about to read the end of its input.
func (w *worker) send(r reply) {
	w.sending.Lock()
	defer w.sending.Unlock()
	_ = w.encoder.Encode(r)
}

// watchMemory ends the process if it outgrows limit before ctx is done. Unlike a
// resource limit, this works on every system and says why the worker ended.
func watchMemory(ctx context.Context, limit int64) {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(memoryCheck):
		}
		metrics.Read(samples)
		if samples[0].Value.Uint64()-samples[1].Value.Uint64() > uint64(limit) {
			os.Exit(exitMemory)
		}
	}
}
