package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"sync"
	"time"
	"unsafe"

	"github.com/gorilla/websocket"

	"github.com/irscope/irscope/server/pool"
	"github.com/irscope/irscope/session"
	"github.com/irscope/irscope/session/api"
)

const (
	// A page needs two revisions, the one that it shows and the newest, and a few requests.
	maxRevisions = 3
	maxRequests  = 64

	pingInterval = 25 * time.Second
)

// A socket is the connection to one page.
type socket struct {
	server  *Server
	conn    *websocket.Conn
	address netip.Addr
	// Each pool judges the page by its own work.
	compiling, running pool.Owner

	revisions map[int]*revision // only the reading goroutine touches it
	answering sync.WaitGroup
	writing   sync.Mutex

	mu       sync.Mutex
	requests map[int]context.CancelFunc
}

// A revision is one version of the page's document.
type revision struct {
	ctx          context.Context
	close        context.CancelFunc
	compile, run *pool.Job
}

func (s *Server) serveSocket(w http.ResponseWriter, r *http.Request) {
	address := s.clientAddress(r)
	disconnect, err := s.meter.connect(address)
	if err != nil {
		s.fail(w, err)
		return
	}
	defer disconnect()
	s.sockets.Add(1)
	defer s.sockets.Done()
	// The zero Upgrader refuses another site's Origin, and answers any error itself.
	conn, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if err != nil {
		return
	}
	s.metrics.sockets.Add(1)
	defer s.metrics.sockets.Add(-1)
	page := &socket{
		server: s, conn: conn, address: address,
		revisions: map[int]*revision{}, requests: map[int]context.CancelFunc{},
	}
	page.serve()
}

func (s *socket) serve() {
	ctx, hangUp := context.WithCancel(s.server.closing)
	defer s.answering.Wait()
	defer hangUp()
	s.answering.Go(func() { s.keepAlive(ctx) })
	alive := func(string) error { return s.conn.SetReadDeadline(time.Now().Add(pingInterval + transferTime)) }
	s.conn.SetPongHandler(alive)
	s.conn.SetReadLimit(s.server.config.Limits.DocumentBytes)
	for alive("") == nil {
		if !s.receive(ctx) {
			return
		}
	}
}

// receive reads a request and starts on it. It reports whether the connection is still of use.
func (s *socket) receive(ctx context.Context) bool {
	held := s.server.meter.hold(s.address)
	defer held.release()
	var request api.Request
	message, err := s.read(held)
	if err != nil || json.Unmarshal(message, &request) != nil {
		return false
	}
	if request.Document != nil {
		var source []byte
		source, err = s.read(held)
		request.Document.Source = unsafe.String(unsafe.SliceData(source), len(source)) // nothing else holds the bytes
	}
	if _, refused := errors.AsType[*refusal](err); err != nil && !refused {
		return false
	}
	held.release() // what is kept of the request gets a holding of its own
	if err == nil {
		err = s.dispatch(ctx, request)
	}
	if err != nil {
		s.reply(request.ID, nil, err)
	}
	return true
}

func (s *socket) read(held *holding) ([]byte, error) {
	_, message, err := s.conn.NextReader()
	if err != nil {
		return nil, err
	}
	return held.readAll(message)
}

// keepAlive pings the page until ctx is done, and then closes the connection.
func (s *socket) keepAlive(ctx context.Context) {
	defer s.conn.Close()
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pingInterval):
			if s.conn.WriteControl(websocket.PingMessage, nil, time.Now().Add(transferTime)) != nil {
				return
			}
		}
	}
}

func (s *socket) dispatch(ctx context.Context, request api.Request) error {
	switch request.Method {
	case api.Cancel:
		s.mu.Lock()
		defer s.mu.Unlock()
		if cancel := s.requests[request.ID]; cancel != nil {
			cancel()
		}
		return nil
	case api.Close:
		if revision := s.revisions[request.Revision]; revision != nil {
			revision.close()
			delete(s.revisions, request.Revision)
		}
		return nil
	case string(api.Follow):
		return s.begin(ctx, request.ID, s.server.follow)
	}
	revision, err := s.revisionOf(ctx, request)
	if err != nil {
		return err
	}
	job := revision.compile
	if session.IsBackground(request.Method) {
		job = revision.run
	}
	request.Document = nil // the revision has it
	return s.begin(revision.ctx, request.ID, func(ctx context.Context, held *holding, emit pool.Listener) ([]byte, error) {
		if err := held.Charge(len(request.Method) + len(request.Params)); err != nil {
			return nil, err
		}
		return s.server.call(ctx, job, request, held, emit)
	})
}

func (s *socket) revisionOf(ctx context.Context, request api.Request) (*revision, error) {
	known := s.revisions[request.Revision]
	switch {
	case known != nil:
		return known, nil
	case request.Document == nil:
		return nil, fmt.Errorf("revision %d has no document", request.Revision)
	case len(s.revisions) >= maxRevisions:
		return nil, fmt.Errorf("past the limit of %d open revisions", maxRevisions)
	}
	subject, opened := subjectOf(request.Document), &revision{}
	held := s.server.meter.hold(s.address)
	if err := held.Charge(len(subject[0]) + len(subject[1])); err != nil {
		return nil, err
	}
	opened.ctx, opened.close = context.WithCancel(ctx)
	context.AfterFunc(opened.ctx, held.release)
	opened.compile = s.server.compilers.NewJob(opened.ctx, &s.compiling, subject)
	opened.run = s.server.runners.NewJob(opened.ctx, &s.running, subject)
	s.revisions[request.Revision] = opened
	return opened, nil
}

// An answerer works out the result of one request, and charges a holding for it.
type answerer func(context.Context, *holding, pool.Listener) ([]byte, error)

// begin answers a request in the background. One that is cancelled gets no reply.
func (s *socket) begin(ctx context.Context, id int, answer answerer) error {
	if err := s.server.meter.request(s.address); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.requests) >= maxRequests || s.requests[id] != nil {
		return fmt.Errorf("past the limit of %d requests at once, each with its own id", maxRequests)
	}
	ctx, cancel := context.WithCancel(ctx)
	s.requests[id] = cancel
	s.answering.Go(func() {
		defer cancel()
		held := s.server.meter.hold(s.address)
		defer held.release()
		result, err := answer(ctx, held, func(_ int, event []byte) { s.write(id, "event", event) })
		if ctx.Err() == nil {
			s.reply(id, result, err)
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.requests, id)
	})
	return nil
}

func (s *socket) reply(id int, result []byte, err error) {
	if err == nil {
		s.write(id, "result", result)
		return
	}
	_, crashed := errors.AsType[*pool.Crash](err)
	failure, _ := json.Marshal(api.Failure{Message: err.Error(), Crash: crashed}) // plain data always has a JSON form
	s.write(id, "failure", failure)
}

// write sends an [api.Reply] with one field, whose JSON may be too large to scan again.
// It drops a page that does not read, for which replies would pile up.
func (s *socket) write(id int, field string, value []byte) {
	s.writing.Lock()
	defer s.writing.Unlock()
	// The copy is made under the lock, so that a connection has only one.
	message := slices.Concat(fmt.Appendf(nil, `{"id":%d,%q:`, id, field), value, []byte("}"))
	deadline := time.Now().Add(s.server.config.Limits.Time)
	err := s.conn.SetWriteDeadline(deadline)
	if err == nil {
		err = s.conn.WriteMessage(websocket.TextMessage, message)
	}
	if err != nil {
		s.conn.Close()
	}
}
