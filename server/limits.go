package server

import (
	"fmt"
	"maps"
	"net/http"
	"net/netip"
	"runtime"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const (
	// transferTime bounds the sending of one request or reply.
	transferTime = time.Minute
	// burstSeconds is how many seconds' worth of requests an address may save up.
	burstSeconds = 5
)

// Limits bound what users can make a server spend.
type Limits struct {
	// DocumentBytes limits a request, and LinkBytes a document that is shared.
	DocumentBytes, LinkBytes int64
	// AnswerBytes limits what a worker sends for one request.
	AnswerBytes int64
	// HeldBytes limits all documents and answers that are in the server's memory. One address may have a quarter.
	HeldBytes int64
	// Time and Memory limit a worker's answer to one request.
	Time   time.Duration
	Memory int64
	// Workers compile. Half as many again run programs.
	Workers int
	// Connections limits WebSockets. One address may have a quarter of them.
	Connections int
	// Rate limits one address's requests and edits a second, and Shares its links an hour.
	Rate, Shares int
}

// OrDefaults fills in the limits that are not positive. The defaults of a shared
// server let a class of 200 work from behind one address. Any other server belongs
// to its one user, who may open large modules and logs.
func (l Limits) OrDefaults(shared bool) Limits {
	size, limit, memory := int64(256<<20), time.Minute, int64(8<<30)
	if shared {
		size, limit, memory = 2<<20, 10*time.Second, 1<<30
	}
	// An answer may hold a document's text after each step. One address has room for four of the largest.
	document := positiveOr(l.DocumentBytes, size)
	answer := 32 * max(document, size)
	return Limits{
		DocumentBytes: document,
		AnswerBytes:   positiveOr(l.AnswerBytes, answer),
		HeldBytes:     positiveOr(l.HeldBytes, 16*max(answer, l.AnswerBytes)),
		LinkBytes:     positiveOr(l.LinkBytes, size),
		Time:          positiveOr(l.Time, limit),
		Memory:        positiveOr(l.Memory, memory),
		Workers:       positiveOr(l.Workers, max(8, 2*runtime.GOMAXPROCS(0))),
		Connections:   positiveOr(l.Connections, 4000),
		Rate:          positiveOr(l.Rate, 1000),
		Shares:        positiveOr(l.Shares, 2000),
	}
}

func positiveOr[T ~int | ~int64](value, otherwise T) T {
	if value > 0 {
		return value
	}
	return otherwise
}

// A refusal is an error that the client is told about, with its HTTP status.
type refusal struct {
	status  int
	message string
}

func (r *refusal) Error() string { return r.message }

func refuse(status int, format string, args ...any) error {
	return &refusal{status, fmt.Sprintf(format, args...)}
}

// A meter keeps each address within the limits.
type meter struct {
	limits Limits

	mu          sync.Mutex
	clients     map[netip.Addr]*allowance
	sweepAt     int
	connections int
	held        int64
}

type allowance struct {
	requests, shares *rate.Limiter
	connections      int
	held             int64
}

func newMeter(limits Limits) *meter {
	return &meter{limits: limits, clients: map[netip.Addr]*allowance{}}
}

// of returns an address's allowance. The caller holds the lock.
func (m *meter) of(address netip.Addr) *allowance {
	if address.Is6() {
		address = netip.PrefixFrom(address, 64).Masked().Addr() // one subscriber has them all
	}
	if client := m.clients[address]; client != nil {
		return client
	}
	if len(m.clients) >= m.sweepAt {
		maps.DeleteFunc(m.clients, func(_ netip.Addr, a *allowance) bool { return a.asNew() })
		m.sweepAt = 2*len(m.clients) + 1024
	}
	client := &allowance{
		requests: rate.NewLimiter(rate.Limit(m.limits.Rate), burstSeconds*m.limits.Rate),
		shares:   rate.NewLimiter(rate.Limit(m.limits.Shares)/3600, m.limits.Shares),
	}
	m.clients[address] = client
	return client
}

func (a *allowance) asNew() bool {
	full := func(l *rate.Limiter) bool { return l.Tokens() >= float64(l.Burst()) }
	return a.connections == 0 && a.held == 0 && full(a.requests) && full(a.shares)
}

func (m *meter) request(address netip.Addr) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.of(address).requests.Allow() {
		return refuse(http.StatusTooManyRequests, "past the limit of %d requests a second (--max-rate)", m.limits.Rate)
	}
	return nil
}

func (m *meter) share(address netip.Addr) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.of(address).shares.Allow() {
		return refuse(http.StatusTooManyRequests, "past the limit of %d links an hour (--max-shares)", m.limits.Shares)
	}
	return nil
}

// connect counts a WebSocket until disconnect is called.
func (m *meter) connect(address netip.Addr) (disconnect func(), err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	client, share := m.of(address), max(m.limits.Connections/4, 1)
	if m.connections >= m.limits.Connections || client.connections >= share {
		return nil, refuse(http.StatusTooManyRequests,
			"past the limit of %d connections, or %d from one address (--max-connections)", m.limits.Connections, share)
	}
	m.connections++
	client.connections++
	return func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.connections--
		client.connections--
	}, nil
}

func (s *Server) limitRate(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := s.meter.request(s.clientAddress(r)); err != nil {
			s.fail(w, err)
			return
		}
		next.ServeHTTP(w, r)
	})
}
