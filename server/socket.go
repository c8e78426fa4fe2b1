package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"os"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"github.com/irscope/irscope/server/api"
	"github.com/irscope/irscope/server/pool"
	"github.com/irscope/irscope/server/session"
)

const (
	// A page needs two revisions, the one that it shows and the newest, and a few requests.
	maxRevisions = 3
	maxRequests  = 64

	pingInterval   = 25 * time.Second
	followInterval = 150 * time.Millisecond
)

// A socket is the connection to one page.
type socket struct {
	server  *Server
	conn    *websocket.Conn
	address netip.Addr
	owner   pool.Owner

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
		request, err := s.read()
		if err != nil {
			return
		}
		if err := s.dispatch(ctx, request); err != nil {
			s.reply(request.ID, nil, err)
		}
	}
}

func (s *socket) read() (request api.Request, err error) {
	if err := s.conn.ReadJSON(&request); err != nil || request.Document == nil {
		return request, err
	}
	_, source, err := s.conn.ReadMessage()
	request.Document.Source = string(source)
	return request, err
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
	return s.begin(revision.ctx, request.ID, func(ctx context.Context, emit func([]byte)) ([]byte, error) {
		return s.server.call(ctx, job, request.Method, request.Params, emit)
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
	subject := session.Subject(request.Document)
	opened := &revision{
		compile: s.server.compilers.NewJob(&s.owner, subject),
		run:     s.server.runners.NewJob(&s.owner, subject),
	}
	opened.ctx, opened.close = context.WithCancel(ctx)
	s.revisions[request.Revision] = opened
	return opened, nil
}

// begin answers a request in the background. One that is cancelled gets no reply.
func (s *socket) begin(ctx context.Context, id int, answer func(context.Context, func([]byte)) ([]byte, error)) error {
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
		result, err := answer(ctx, func(event []byte) { s.write(api.Reply{ID: id, Event: event}) })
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
	reply := api.Reply{ID: id, Result: result}
	if err != nil {
		_, crashed := errors.AsType[*pool.Crash](err)
		reply.Failure = &api.Failure{Message: err.Error(), Crash: crashed}
	}
	s.write(reply)
}

// write drops a page that does not read, as it may be keeping a worker waiting.
func (s *socket) write(reply api.Reply) {
	s.writing.Lock()
	defer s.writing.Unlock()
	if s.conn.SetWriteDeadline(time.Now().Add(s.server.config.Limits.Time)) != nil || s.conn.WriteJSON(reply) != nil {
		s.conn.Close()
	}
}

// follow emits the text of the server's file, now and whenever it changes.
func (s *Server) follow(ctx context.Context, emit func([]byte)) ([]byte, error) {
	if s.config.File == "" {
		return nil, errors.New("the server was started without a file")
	}
	var seen os.FileInfo
	for {
		// An editor may replace the file as it saves, so an error only means "not yet".
		info, err := os.Stat(s.config.File)
		if err == nil && (seen == nil || !info.ModTime().Equal(seen.ModTime()) || info.Size() != seen.Size()) {
			if text, err := os.ReadFile(s.config.File); err == nil {
				event, _ := json.Marshal(string(text)) // any string has a JSON form
				emit(event)
				seen = info
			}
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(followInterval):
		}
	}
}
