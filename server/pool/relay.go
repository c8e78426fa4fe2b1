package pool

import "sync"

// A relay passes events on in order, without waiting: a listener that is slow must not keep a worker.
type relay struct {
	listener Listener
	account  Account
	number   int // of the next event

	passing sync.WaitGroup
	mu      sync.Mutex
	queue   []numbered // the first is being heard
}

type numbered struct {
	number int
	event  []byte
}

// pass queues an event, if the account can pay for it.
func (r *relay) pass(event []byte) error {
	if err := r.account.Charge(len(event)); err != nil {
		return err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.queue = append(r.queue, numbered{r.number, event})
	r.number++
	if len(r.queue) == 1 {
		first := r.queue[0]
		r.passing.Go(func() { r.drain(first) })
	}
	return nil
}

func (r *relay) drain(next numbered) {
	for more := true; more; next, more = r.advance() {
		r.listener(next.number, next.event)
	}
}

// advance drops the event that was heard, and returns the next, if there is one.
func (r *relay) advance() (next numbered, more bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.queue[0] = numbered{}
	r.queue = r.queue[1:]
	if len(r.queue) == 0 {
		return numbered{}, false
	}
	return r.queue[0], true
}

func (r *relay) wait() { r.passing.Wait() }
