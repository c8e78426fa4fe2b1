package server

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"

	"github.com/irscope/irscope/server/pool"
	"github.com/irscope/irscope/session/api"
	"github.com/irscope/irscope/visual"
)

// explore answers with an [api.Transcript]. Its steps are most of it, and are passed on as the worker encoded them.
func (s *Server) explore(w http.ResponseWriter, r *http.Request) {
	document, _, err := readDocument(w, r, s.config.Limits.DocumentBytes, "--max-document")
	if err != nil {
		s.fail(w, err)
		return
	}
	steps, ending, err := s.transcribe(r.Context(), document, holdingOf(r))
	if err != nil {
		s.fail(w, err)
		return
	}
	// Writing fails only if the client has gone.
	w.Header().Set("Content-Type", "application/json")
	_, _ = io.WriteString(w, `{"steps":[`)
	for i, step := range steps {
		if i > 0 {
			_, _ = io.WriteString(w, ",")
		}
		_, _ = w.Write(step)
	}
	_, _ = io.WriteString(w, "],")
	_, _ = w.Write(ending[len("{"):])
	_, _ = io.WriteString(w, "\n")
}

// transcribe returns the JSON of each step, and of an [api.Ending]. The steps before a crash are kept.
func (s *Server) transcribe(ctx context.Context, document *api.Document, held *holding) (steps [][]byte, ending []byte, err error) {
	job := s.compilers.NewJob(ctx, new(pool.Owner), subjectOf(document))
	ending, err = s.call(ctx, job, api.Request{Method: string(api.Transcribe)}, held, func(number int, step []byte) {
		steps = append(steps[:number], step)
	})
	if _, crashed := errors.AsType[*pool.Crash](err); crashed {
		problem := visual.Diagnostic{Severity: visual.Error, Message: err.Error()}
		ending, err = json.Marshal(api.Ending{Diagnostics: []visual.Diagnostic{problem}})
	}
	return steps, ending, err
}
