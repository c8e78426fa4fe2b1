// Package session answers the page's questions about one document. It runs in a
// worker process, and holds nothing that the document does not determine.
package session

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/server/api"
	"github.com/irscope/irscope/server/pool"
	"github.com/irscope/irscope/visual"
	"github.com/irscope/irscope/visual/logs"
	"github.com/irscope/irscope/visual/overlay"
)

// A Session is one document, and what has been worked out about it so far.
type Session struct {
	job      visual.Job
	timeline *visual.Timeline
	// compilation is the timeline's, unless the source is a log. Then it has no steps.
	compilation *visual.Compilation
	isLog       bool
	limits      pool.Limits

	tables        cache[*visual.Table]
	exactListings cache[*visual.Listing]
	overlays      cache[*overlay.Overlay]
	traces        cache[*visual.Trace]
	reels         cache[[]visual.Frame]

	calls sync.Map // the calls under way, as keys
}

// New returns the session of a document. The caller must call Close.
func New(registry *passes.Registry, document api.Document) *Session {
	source := strings.TrimPrefix(document.Source, "\uFEFF")
	s := &Session{isLog: logs.Is(source)}
	s.job = visual.Job{
		Registry: registry, Source: source, Pipeline: document.Pipeline, Patterns: document.Patterns,
		Target: document.Target, Optimize: document.Optimize, Manual: document.Manual, Doing: s.doing,
	}
	s.compilation = visual.Compile(s.job)
	s.timeline = s.compilation.Timeline
	if s.isLog {
		s.compilation.Close()
		s.timeline = visual.NewTimeline(logs.Steps(source))
	}
	return s
}

// Close abandons the compilation.
func (s *Session) Close() {
	s.timeline.Close()
	s.compilation.Close()
}

// Err returns what ended the compilation early, once all its steps are made.
func (s *Session) Err() error { return s.compilation.Err() }

// Subject packs a document for a worker. The source stays out of the JSON, as it may be very large.
func Subject(document *api.Document) []string {
	settings := *document
	settings.Source, settings.View = "", nil
	return []string{document.Source, string(encode(settings))}
}

// encode returns a value's JSON. It leaves angle brackets as they are, since IR is full of them.
func encode(value any) []byte {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // plain data always has a JSON form
	return bytes.TrimSpace(text.Bytes())
}

// Serve makes this process a worker that holds sessions.
func Serve(registry *passes.Registry) error {
	return pool.Serve(func(subject []string, limits pool.Limits) pool.Handler {
		var document api.Document
		_ = json.Unmarshal([]byte(subject[1]), &document) // Subject wrote it
		document.Source = subject[0]
		s := New(registry, document)
		s.limits = limits
		return s
	})
}

// IsBackground reports whether a method is one that must not hold up anyone's edits.
func IsBackground(method string) bool {
	switch method {
	case string(api.Run), string(api.Check), string(api.Reduce),
		string(api.Grade), string(api.Suggest):
		return true
	}
	return false
}

// Handle answers one call.
func (s *Session) Handle(ctx context.Context, call *pool.Call) ([]byte, error) {
	s.calls.Store(call, nil)
	defer s.calls.Delete(call)
	for _, route := range []route{
		streaming(api.Compile, s.compile),
		streaming(api.Transcribe, s.transcribe),
		answering(api.Show, s.show),
		answering(api.Rows, s.rows),
		answering(api.Locate, s.locate),
		answering(api.Search, s.search),
		answering(api.Touching, s.touching),
		answering(api.Trace, s.trace),
		answering(api.Draw, s.draw),
		answering(api.Rewrites, s.rewrites),
		answering(api.WhyNot, s.whyNot),
		answering(api.Reformat, s.reformat),
		answering(api.Suggest, s.suggest),
		answering(api.Describe, s.describe),
		answering(api.Run, s.run),
		streaming(api.Check, s.check),
		answering(api.Reduce, s.reduce),
		answering(api.Grade, s.grade),
		answering(api.Download, s.download),
	} {
		if route.method == call.Method {
			return route.handle(ctx, call)
		}
	}
	return nil, fmt.Errorf("there is no method %q", call.Method)
}

// plain words an error for a place where its diagnostics are not shown.
func plain(err error) error {
	problems := ir.Diagnostics(err)
	switch {
	case problems == nil:
		return nil
	case errors.Is(err, context.DeadlineExceeded):
		return errors.New("it ran past the time limit")
	case problems[0].Loc.Line > 0:
		return fmt.Errorf("line %d: %s", problems[0].Loc.Line, problems[0].Message)
	}
	return errors.New(problems[0].Message)
}

// doing tells every call what the compiler is about to do: any of them may be the one to time out.
func (s *Session) doing(what string) {
	for call := range s.calls.Range {
		call.(*pool.Call).Doing(what)
	}
}

type route struct {
	method string
	handle func(context.Context, *pool.Call) ([]byte, error)
}

func streaming[P, E, R any](method api.Method[P, E, R], answer func(context.Context, P, func(E)) (R, error)) route {
	return route{string(method), func(ctx context.Context, call *pool.Call) ([]byte, error) {
		var params P
		if len(call.Params) > 0 {
			if err := json.Unmarshal(call.Params, &params); err != nil {
				return nil, err
			}
		}
		result, err := answer(ctx, params, func(event E) { call.Emit(encode(event)) })
		if err != nil {
			return nil, err
		}
		return encode(result), nil
	}}
}

func answering[P, R any](method api.Method[P, api.Nothing, R], answer func(context.Context, P) (R, error)) route {
	return streaming(method, func(ctx context.Context, params P, _ func(api.Nothing)) (R, error) {
		return answer(ctx, params)
	})
}
