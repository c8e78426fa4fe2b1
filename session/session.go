// Package session answers the page's questions about one document. A session holds nothing that
// the document does not determine, so it can be thrown away and made again.
//
// It knows nothing of how questions arrive: a server's worker process and a browser's worker
// can both hold one. So it builds for js/wasm, and imports no transport, template or database.
package session

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/session/api"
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
	host        Host

	tables        cache[*visual.Table]
	exactListings cache[*visual.Listing]
	overlays      cache[*overlay.Overlay]
	traces        cache[*visual.Trace]
	reels         cache[[]visual.Frame]

	callers sync.Map // those whose calls are under way, as keys
}

// A Host is what a session needs from the program that holds it.
type Host struct {
	Registry *passes.Registry
	// Time and Memory are what the host allows one call. Users' programs get a share of them.
	Time   time.Duration
	Memory int64
	// WritePage writes a recording as one HTML file, which opens at a view.
	WritePage func(ctx context.Context, w io.Writer, view *api.View, recording api.Recording) error
}

// A Caller is told how its call is getting on.
type Caller interface {
	// Emit sends an event, as JSON, ahead of the result.
	Emit(event []byte)
	// Doing names the work that follows, which is to blame if the call never returns.
	Doing(what string)
}

// New returns the session of a document. The caller must call Close.
func New(host Host, document api.Document) *Session {
	source := strings.TrimPrefix(document.Source, "\uFEFF")
	s := &Session{host: host, isLog: logs.Is(source)}
	s.job = visual.Job{
		Registry: host.Registry, Source: source, Pipeline: document.Pipeline, Patterns: document.Patterns,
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

// encode returns a value's JSON. It leaves angle brackets as they are, since IR is full of them.
func encode(value any) []byte {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // plain data always has a JSON form
	return bytes.TrimSpace(text.Bytes())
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

// Answer answers one call of a method of package api. Its parameters and its result are JSON.
func (s *Session) Answer(ctx context.Context, method string, params []byte, caller Caller) ([]byte, error) {
	s.callers.Store(caller, nil)
	defer s.callers.Delete(caller)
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
		answering(api.Command, s.command),
		answering(api.Suggest, s.suggest),
		answering(api.Describe, s.describe),
		answering(api.Run, s.run),
		streaming(api.Check, s.check),
		answering(api.Reduce, s.reduce),
		answering(api.Grade, s.grade),
		answering(api.Download, s.download),
	} {
		if route.method == method {
			return route.handle(ctx, params, caller)
		}
	}
	return nil, fmt.Errorf("there is no method %q", method)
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
	for caller := range s.callers.Range {
		caller.(Caller).Doing(what)
	}
}

type route struct {
	method string
	handle func(ctx context.Context, params []byte, caller Caller) ([]byte, error)
}

func streaming[P, E, R any](method api.Method[P, E, R], answer func(context.Context, P, func(E)) (R, error)) route {
	return route{string(method), func(ctx context.Context, encoded []byte, caller Caller) ([]byte, error) {
		var params P
		if len(encoded) > 0 {
			if err := json.Unmarshal(encoded, &params); err != nil {
				return nil, err
			}
		}
		result, err := answer(ctx, params, func(event E) { caller.Emit(encode(event)) })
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
