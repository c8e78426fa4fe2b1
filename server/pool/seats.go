package pool

import (
	"context"
	"slices"
	"sync"
	"time"
)

// seats share out the right to use a worker, so that work which hangs or crawls cannot hold up work that is quick.
//
// A seat that has been held for longer than a turn is slow, and so is its owner until they next
// finish within a turn. Slow owners wait behind the others. While more than half of the seats are
// slow, a quick owner who finds none free evicts the one that has least work to lose.
type seats struct {
	size int
	turn time.Duration

	mu      sync.Mutex
	taken   []*seat // oldest first
	waiting []*seat // quick owners first, and else oldest first
}

type seat struct {
	owner *Owner
	// life ends if the seat is evicted. Its holder must then leave.
	life  context.Context
	evict context.CancelFunc
	given chan struct{}
	since time.Time
}

// take waits for a seat, for at most patience.
func (s *seats) take(ctx context.Context, owner *Owner, patience time.Duration) (*seat, error) {
	wanted := &seat{owner: owner, given: make(chan struct{})}
	wanted.life, wanted.evict = context.WithCancel(context.Background())
	s.enqueue(wanted)
	tooLate := time.After(patience)
	for {
		select {
		case <-wanted.given:
			return wanted, nil
		case <-time.After(s.turn / 10):
			s.makeRoom(wanted)
		case <-tooLate:
			s.leave(wanted)
			return nil, ErrBusy
		case <-ctx.Done():
			s.leave(wanted)
			return nil, ctx.Err()
		}
	}
}

func (s *seats) enqueue(wanted *seat) {
	s.mu.Lock()
	defer s.mu.Unlock()
	place := len(s.waiting)
	for place > 0 && !wanted.owner.slow.Load() && s.waiting[place-1].owner.slow.Load() {
		place--
	}
	s.waiting = slices.Insert(s.waiting, place, wanted)
	s.admit()
}

// leave gives up a seat, or a place in the queue for one.
func (s *seats) leave(left *seat) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if i := slices.Index(s.taken, left); i >= 0 {
		s.taken = slices.Delete(s.taken, i, i+1)
		left.owner.slow.Store(time.Since(left.since) > s.turn || left.life.Err() != nil)
	} else {
		s.waiting = slices.DeleteFunc(s.waiting, func(other *seat) bool { return other == left })
	}
	s.admit()
}

// admit fills the free seats. The caller holds the lock.
func (s *seats) admit() {
	for len(s.taken) < s.size && len(s.waiting) > 0 {
		next := s.waiting[0]
		s.waiting, s.taken = s.waiting[1:], append(s.taken, next)
		next.since = time.Now()
		close(next.given)
	}
}

// makeRoom evicts a slow seat for one that is waiting, if it may, and if no eviction for it is under way.
func (s *seats) makeRoom(wanted *seat) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var slow []*seat
	leaving := 0
	for _, held := range s.taken {
		if held.life.Err() != nil {
			leaving++
		} else if time.Since(held.since) > s.turn || held.owner.slow.Load() {
			slow = append(slow, held)
		}
	}
	isQuick := !wanted.owner.slow.Load()
	mostAreSlow := len(slow) > (s.size+1)/2
	needsEviction := slices.Index(s.waiting, wanted) >= leaving
	if isQuick && mostAreSlow && needsEviction {
		slow[len(slow)-1].evict()
	}
}

func (s *seats) busy() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.taken)
}
