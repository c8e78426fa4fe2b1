package server

import (
	"encoding/json"
	"errors"
	"net/http"

	"github.com/irscope/irscope/server/pool"
	"github.com/irscope/irscope/session/api"
)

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

func tooLarge(limit int64, flag string) error {
	return refuse(http.StatusRequestEntityTooLarge, "past the limit of %d bytes a document (%s)", limit, flag)
}

// readDocument returns a request's document, and its bytes as they were sent.
func readDocument(w http.ResponseWriter, r *http.Request, limit int64, flag string) (*api.Document, []byte, error) {
	body, err := holdingOf(r).readAll(http.MaxBytesReader(w, r.Body, limit))
	if _, isTooLarge := errors.AsType[*http.MaxBytesError](err); isTooLarge {
		return nil, nil, tooLarge(limit, flag)
	}
	if _, refused := errors.AsType[*refusal](err); refused {
		return nil, nil, err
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
