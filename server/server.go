// Package server serves the explorer: its pages, its WebSocket and the HTTP API.
//
// The server never compiles. It checks and meters requests, and hands them to
// worker processes (package pool) that answer them (package session). Its only
// state is the store of shared links, so any number of replicas can share one.
package server

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"os/exec"
	"sync"
	"time"

	"github.com/go-chi/chi/v5"

	"github.com/irscope/irscope/server/links"
	"github.com/irscope/irscope/server/pool"
	"github.com/irscope/irscope/session/api"
	"github.com/irscope/irscope/static"
	"github.com/irscope/irscope/web"
)

// Config is what a server is made from.
type Config struct {
	Limits Limits
	Links  *links.Store
	Log    *slog.Logger
	// Worker makes a process that calls [Work]. Background workers run
	// users' programs, and should yield the processor to the others.
	Worker func(background bool) *exec.Cmd
	// Catalog and Targets describe the workers' compiler.
	Catalog api.Catalog
	Targets []string

	// PublicURL is where users reach the server, if that is under a name.
	PublicURL *url.URL
	// Proxies are the addresses whose X-Forwarded-For is believed.
	Proxies []netip.Prefix
	// Lessons is a folder of lessons.
	Lessons fs.FS
	// File is a source file to open and follow, if any.
	File string
}

// A Server is an http.Handler.
type Server struct {
	http.Handler
	config    Config
	compilers *pool.Pool
	runners   *pool.Pool
	meter     *meter
	metrics   metrics

	// WebSockets outlive http.Server's shutdown, so the server ends them itself.
	closing    context.Context
	endSockets context.CancelFunc
	sockets    sync.WaitGroup
}

// New starts a server's workers. The caller must call Close.
func New(config Config) (*Server, error) {
	s := &Server{config: config, meter: newMeter(config.Limits)}
	s.closing, s.endSockets = context.WithCancel(context.Background())
	var err error
	s.compilers, err = s.newPool(config.Limits.Workers, false)
	if err != nil {
		return nil, err
	}
	s.runners, err = s.newPool(max(config.Limits.Workers/2, 1), true)
	if err != nil {
		s.compilers.Close()
		return nil, err
	}
	s.Handler = s.routes()
	return s, nil
}

func (s *Server) newPool(size int, background bool) (*pool.Pool, error) {
	limits := s.config.Limits
	return pool.New(pool.Config{
		Command: func() *exec.Cmd { return s.config.Worker(background) },
		Size:    size, Limits: pool.Limits{Time: limits.Time, Memory: limits.Memory, Answer: limits.AnswerBytes},
	})
}

func (s *Server) routes() http.Handler {
	catalog, _ := json.Marshal(s.config.Catalog) // plain data always has a JSON form
	reference := sync.OnceValue(s.reference)
	router := chi.NewRouter()
	router.Use(s.observe, headAsGet, secureHeaders)
	// Probes and collectors reach these under whatever name their network gives the server.
	router.Get("/metrics", s.serveMetrics)
	router.Get("/healthz", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("ok\n")) })
	router.Group(func(r chi.Router) {
		r.Use(s.checkHost, http.NewCrossOriginProtection().Handler)
		r.Get("/static/{name}", static.Serve)
		r.Get("/api/catalog", static.NewFile("catalog.json", catalog).ServeHTTP)
		r.Get("/reference", func(w http.ResponseWriter, r *http.Request) { reference().ServeHTTP(w, r) })
		r.Group(func(r chi.Router) {
			r.Use(s.limitRate, s.withHolding)
			r.Get("/", s.serveHome)
			r.Get("/s/{id}", s.serveLink(web.Explore))
			r.Get("/embed/{id}", s.serveLink(web.Embedded))
			r.Get("/try/{name}", s.trySample)
			r.Get("/try/{kind}/{name}", s.trySample)
			r.Get("/lessons", s.withLessons(serveLessonIndex))
			r.Get("/lessons/{name}", s.withLessons(s.serveLesson))
			r.Get("/lessons/{name}/{part}", s.withLessons(s.serveLesson))
			r.Get("/api/socket", s.serveSocket)
			r.Post("/api/explore", s.explore)
			r.Post("/api/links", s.share)
			r.Get("/api/links/{id}", s.getLink)
		})
	})
	return router
}

// headAsGet routes HEAD like GET. Linking chi's own middleware would slow every command's start.
func headAsGet(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodHead {
			chi.RouteContext(r.Context()).RouteMethod = http.MethodGet
		}
		next.ServeHTTP(w, r)
	})
}

// Serve answers on listener until ctx is done, and then lets the requests under way finish.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler:           s,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       transferTime,
		WriteTimeout:      2*transferTime + 2*s.config.Limits.Time,
		IdleTimeout:       time.Minute,
		MaxHeaderBytes:    64 << 10,
		ErrorLog:          slog.NewLogLogger(s.config.Log.Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	s.config.Log.Info("shutting down")
	patience, cancel := context.WithTimeout(context.Background(), s.config.Limits.Time)
	defer cancel()
	if err := server.Shutdown(patience); errors.Is(err, context.DeadlineExceeded) {
		return server.Close()
	}
	return nil
}

// Close ends the WebSockets, whose pages will reconnect, and the workers.
func (s *Server) Close() {
	s.endSockets()
	s.sockets.Wait()
	s.compilers.Close()
	s.runners.Close()
}
