package server

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"time"

	"github.com/go-chi/chi/v5"

	"github.com/irscope/irscope/server/links"
	"github.com/irscope/irscope/session/api"
)

// storeTime bounds the wait for a database that has gone silent.
const storeTime = 10 * time.Second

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
	// Only bytes that are not UTF-8 make a document grow.
	if int64(len(link.Document)) > s.config.Limits.LinkBytes {
		return link, tooLarge(s.config.Limits.LinkBytes, "--max-link")
	}
	ctx, cancel := context.WithTimeout(r.Context(), storeTime)
	defer cancel()
	return link, s.explainStore(s.config.Links.Put(ctx, link))
}

func (s *Server) load(r *http.Request) (json.RawMessage, error) {
	ctx, cancel := context.WithTimeout(r.Context(), storeTime)
	defer cancel()
	document, err := s.config.Links.Get(ctx, chi.URLParam(r, "id"))
	if err != nil {
		return nil, s.explainStore(err)
	}
	return document, holdingOf(r).Charge(len(document))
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
		"the link store cannot be used: it may be full or read-only, or its database down")
}

func (s *Server) getLink(w http.ResponseWriter, r *http.Request) {
	document, err := s.load(r)
	if err != nil {
		s.fail(w, err)
		return
	}
	// It is sent as it is, since even one byte more might be too many to share it again.
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write(document) // fails only if the client has gone
}
