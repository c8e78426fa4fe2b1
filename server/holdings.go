package server

import (
	"context"
	"io"
	"net/http"
	"net/netip"
)

// Workers have a limit on memory each, but the server is one process for everyone. What it holds for its clients is
// their documents, and the answers that they have yet to read. Each of those bytes is charged to a holding as it
// arrives, and the request is refused if all holdings, or those of its address, would pass their limit. So neither
// many requests at once nor slow readers can exhaust the server, and one address leaves room for the others.

// A holding is the bytes that the server keeps for one request, or for one revision of a page's document.
type holding struct {
	meter   *meter
	address netip.Addr
	bytes   int64 // the meter's lock guards it
}

// hold returns an empty holding. The caller must release it.
func (m *meter) hold(address netip.Addr) *holding { return &holding{meter: m, address: address} }

// Charge adds to the holding, unless that would pass a limit.
func (h *holding) Charge(size int) error {
	m, bytes := h.meter, int64(size)
	m.mu.Lock()
	defer m.mu.Unlock()
	client, share := m.of(h.address), m.limits.HeldBytes/4
	if m.held+bytes > m.limits.HeldBytes || client.held+bytes > share {
		return refuse(http.StatusTooManyRequests,
			"past the limit of %d bytes of documents and answers at once, or %d for one address (--max-held); try again shortly",
			m.limits.HeldBytes, share)
	}
	m.held += bytes
	client.held += bytes
	h.bytes += bytes
	return nil
}

func (h *holding) release() {
	m := h.meter
	m.mu.Lock()
	defer m.mu.Unlock()
	m.held -= h.bytes
	m.of(h.address).held -= h.bytes
	h.bytes = 0
}

// readAll reads to the end, and charges each piece as it comes, since a sender may take its time.
func (h *holding) readAll(r io.Reader) ([]byte, error) {
	return io.ReadAll(io.TeeReader(r, chargingWriter{h}))
}

type chargingWriter struct{ *holding }

func (w chargingWriter) Write(piece []byte) (int, error) { return len(piece), w.Charge(len(piece)) }

func (m *meter) heldBytes() int64 {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.held
}

type holdingKey struct{}

// withHolding gives each request a holding, which lasts until its answer is written.
func (s *Server) withHolding(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		held := s.meter.hold(s.clientAddress(r))
		defer held.release()
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), holdingKey{}, held)))
	})
}

func holdingOf(r *http.Request) *holding { return r.Context().Value(holdingKey{}).(*holding) }
