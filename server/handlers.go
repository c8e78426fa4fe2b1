package server

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strconv"
	"time"

	"github.com/go-chi/chi/v5"

	"github.com/irscope/irscope/server/api"
	"github.com/irscope/irscope/server/links"
	"github.com/irscope/irscope/server/pool"
	"github.com/irscope/irscope/server/session"
	"github.com/irscope/irscope/visual"
)

// storeTime bounds the wait for a database that has gone silent.
const storeTime = 10 * time.Second

func writeJSON(w http.ResponseWriter, value any) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(value) // fails only if the client has gone
}

// fail answers with an error as JSON.
func (s *Server) fail(w http.ResponseWriter, err error) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(s.statusOf(err))
	writeJSON(w, map[string]string{"error": err.Error()})
}

// statusOf counts and logs an error, and returns its HTTP status.
func (s *Server) statusOf(err error) int {
	status := http.StatusInternalServerError
	if refused, ok := errors.AsType[*refusal](err); ok {
		status = refused.status
	} else if errors.Is(err, pool.ErrBusy) {
		status = http.StatusTooManyRequests
	}
	s.metrics.refusals.Add(1)
	s.config.Log.Debug("refused", "status", status) // the message may quote the request
	return status
}

// readDocument returns a request's document, and its bytes as they were sent.
func readDocument(w http.ResponseWriter, r *http.Request, limit int64, flag string) (*api.Document, []byte, error) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, limit))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, nil, refuse(http.StatusRequestEntityTooLarge, "past the limit of %d bytes a document (%s)", limit, flag)
	}
	var sent struct {
		api.Document
		Source *string `json:"source"` // to tell an empty source from none
	}
	if err == nil {
		err = json.Unmarshal(body, &sent)
	}
	if err != nil {
		return nil, nil, refuse(http.StatusBadRequest, "the body is not a JSON document: %v", err)
	}
	if sent.Source == nil {
		return nil, nil, refuse(http.StatusBadRequest, `the document has no "source"`)
	}
	sent.Document.Source = *sent.Source
	return &sent.Document, body, nil
}

func (s *Server) explore(w http.ResponseWriter, r *http.Request) {
	document, _, err := readDocument(w, r, s.config.Limits.DocumentBytes, "--max-document")
	if err != nil {
		s.fail(w, err)
		return
	}
	transcript, err := s.transcribe(r.Context(), document)
	if err != nil {
		s.fail(w, err)
		return
	}
	writeJSON(w, transcript)
}

// transcribe compiles first and fetches the text after, so that the steps before a crash are kept.
func (s *Server) transcribe(ctx context.Context, document *api.Document) (transcript api.Transcript, err error) {
	job := s.compilers.NewJob(new(pool.Owner), session.Subject(document))
	steps := 0
	result, err := s.call(ctx, job, string(api.Compile), nil, func(event []byte) {
		var batch []visual.Step
		if json.Unmarshal(event, &batch) == nil && len(batch) > 0 {
			steps = batch[len(batch)-1].Index + 1
		}
	})
	var outcome api.Outcome
	if _, crashed := errors.AsType[*pool.Crash](err); crashed {
		outcome.Diagnostics = []visual.Diagnostic{{Severity: visual.Error, Message: err.Error()}}
	} else if err != nil {
		return transcript, err
	} else if err := json.Unmarshal(result, &outcome); err != nil {
		return transcript, err
	}
	if result, err = s.call(ctx, job, string(api.Transcribe), []byte(strconv.Itoa(steps)), nil); err == nil {
		err = json.Unmarshal(result, &transcript)
	}
	transcript.Diagnostics = outcome.Diagnostics
	return transcript, err
}

func (s *Server) share(w http.ResponseWriter, r *http.Request) {
	link, err := s.store(w, r)
	if err != nil {
		s.fail(w, err)
		return
	}
	s.metrics.shares.Add(1)
	base := "http://" + r.Host
	if s.config.PublicURL != nil {
		base = s.config.PublicURL.Scheme + "://" + s.config.PublicURL.Host
	}
	writeJSON(w, api.SharedLink{ID: link.ID, URL: base + "/s/" + link.ID})
}

func (s *Server) store(w http.ResponseWriter, r *http.Request) (links.Link, error) {
	if err := s.meter.share(s.clientAddress(r)); err != nil {
		return links.Link{}, err
	}
	_, body, err := readDocument(w, r, s.config.Limits.LinkBytes, "--max-link")
	if err != nil {
		return links.Link{}, err
	}
	link, err := links.New(body)
	if err != nil {
		return link, refuse(http.StatusBadRequest, "%v", err)
	}
	ctx, cancel := context.WithTimeout(r.Context(), storeTime)
	defer cancel()
	return link, s.explainStore(s.config.Links.Put(ctx, link))
}

func (s *Server) load(r *http.Request) (json.RawMessage, error) {
	ctx, cancel := context.WithTimeout(r.Context(), storeTime)
	defer cancel()
	document, err := s.config.Links.Get(ctx, chi.URLParam(r, "id"))
	return document, s.explainStore(err)
}

// explainStore words a store's error for users. The details, which name paths and hosts, go to the log.
func (s *Server) explainStore(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, links.ErrNotFound):
		return refuse(http.StatusNotFound, "this server has no such link; check that all of it was copied")
	case errors.Is(err, links.ErrFull):
		return refuse(http.StatusRequestEntityTooLarge, "%v (--max-stored)", err)
	}
	s.config.Log.Error("link store", "error", err)
	return refuse(http.StatusServiceUnavailable,
		"the link store cannot be used: its disk may be full, or its database down")
}

func (s *Server) getLink(w http.ResponseWriter, r *http.Request) {
	document, err := s.load(r)
	if err != nil {
		s.fail(w, err)
		return
	}
	writeJSON(w, document)
}
