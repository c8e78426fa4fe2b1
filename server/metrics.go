package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/go-chi/chi/v5"

	"github.com/irscope/irscope/server/pool"
	"github.com/irscope/irscope/session/api"
)

// callBuckets are the upper bounds, in seconds, of the histogram of workers' answers.
var callBuckets = [...]float64{.005, .01, .025, .05, .1, .25, .5, 1, 2.5, 10}

type metrics struct {
	requests, refusals, shares, crashes, sockets atomic.Int64

	callsWithin      [len(callBuckets)]atomic.Int64
	calls, callNanos atomic.Int64
}

// observe counts and logs requests. It logs the route, not the path: a link's id is a secret.
func (s *Server) observe(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		start := time.Now()
		s.metrics.requests.Add(1)
		next.ServeHTTP(w, r)
		s.config.Log.Debug("request", "method", r.Method, "route", chi.RouteContext(r.Context()).RoutePattern(),
			"duration", time.Since(start))
	})
}

// call asks a worker, and keeps the figures.
func (s *Server) call(ctx context.Context, job *pool.Job, request api.Request, held *holding, emit pool.Listener) ([]byte, error) {
	start := time.Now()
	result, err := job.Call(ctx, request.Method, request.Params, held, emit)
	elapsed := time.Since(start)
	s.metrics.calls.Add(1)
	s.metrics.callNanos.Add(int64(elapsed))
	for i, bound := range callBuckets {
		if elapsed.Seconds() <= bound {
			s.metrics.callsWithin[i].Add(1)
		}
	}
	if crash, ok := errors.AsType[*pool.Crash](err); ok {
		s.metrics.crashes.Add(1)
		// A panic's message may quote the user's source, so it stays out of the log.
		s.config.Log.Warn("worker lost", "during", crash.During,
			"timeout", errors.Is(err, pool.ErrTime), "memory", errors.Is(err, pool.ErrMemory))
	}
	if errors.Is(err, pool.ErrTooLarge) {
		err = refuse(http.StatusRequestEntityTooLarge,
			"past the limit of %d bytes an answer (--max-answer); try fewer passes or a smaller source", s.config.Limits.AnswerBytes)
	}
	return result, err
}

func (s *Server) serveMetrics(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/plain; version=0.0.4")
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	m := &s.metrics
	for _, metric := range []struct {
		name, kind, help string
		value            int64
	}{
		{"http_requests_total", "counter", "HTTP requests.", m.requests.Load()},
		{"http_errors_total", "counter", "HTTP requests answered with an error.", m.refusals.Load()},
		{"links_shared_total", "counter", "Links stored.", m.shares.Load()},
		{"sockets", "gauge", "Pages connected.", m.sockets.Load()},
		{"workers_busy", "gauge", "Workers answering a request.", int64(s.compilers.Busy() + s.runners.Busy())},
		{"worker_starts_total", "counter", "Workers started.", s.compilers.Starts() + s.runners.Starts()},
		{"worker_crashes_total", "counter", "Requests that hung or ended their worker.", m.crashes.Load()},
		{"held_bytes", "gauge", "Documents and answers in the server's memory.", s.meter.heldBytes()},
		{"heap_bytes", "gauge", "Heap in use by the server, without its workers.", int64(memory.HeapInuse)},
	} {
		describe(w, metric.name, metric.kind, metric.help)
		fmt.Fprintf(w, "irscope_%s %d\n", metric.name, metric.value)
	}
	describe(w, "call_seconds", "histogram", "Time for a worker's answer, with the wait for a worker.")
	for i, bound := range callBuckets {
		fmt.Fprintf(w, "irscope_call_seconds_bucket{le=\"%g\"} %d\n", bound, m.callsWithin[i].Load())
	}
	calls := m.calls.Load()
	fmt.Fprintf(w, "irscope_call_seconds_bucket{le=\"+Inf\"} %d\n", calls)
	fmt.Fprintf(w, "irscope_call_seconds_sum %g\n", time.Duration(m.callNanos.Load()).Seconds())
	fmt.Fprintf(w, "irscope_call_seconds_count %d\n", calls)
}

func describe(w io.Writer, name, kind, help string) {
	fmt.Fprintf(w, "# HELP irscope_%s %s\n# TYPE irscope_%[1]s %[3]s\n", name, help, kind)
}
