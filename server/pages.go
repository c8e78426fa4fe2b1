package server

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/a-h/templ"
	"github.com/go-chi/chi/v5"

	"github.com/irscope/irscope/session/api"
	"github.com/irscope/irscope/static"
	"github.com/irscope/irscope/web"
)

func (s *Server) serveLink(mode web.Mode) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		boot := web.Boot{Mode: mode}
		document, err := s.load(r)
		if err == nil {
			err = holdingOf(r).Charge(growthInHTML(document))
		}
		if err == nil {
			err = json.Unmarshal(document, &boot.Document)
		}
		w.Header().Set("X-Robots-Tag", "noindex")
		s.servePage(w, r, boot, err)
	}
}

// growthInHTML returns how many bytes a document gains within a page, where each <, > and & is escaped.
func growthInHTML(document []byte) (growth int) {
	for _, c := range document {
		if c == '<' || c == '>' || c == '&' {
			growth += len(`\u003c`) - 1
		}
	}
	return growth
}

func (s *Server) serveHome(w http.ResponseWriter, r *http.Request) {
	if s.config.File == "" {
		s.servePage(w, r, web.Boot{Mode: web.Explore}, nil)
		return
	}
	source, err := os.ReadFile(s.config.File)
	document := &api.Document{Source: string(source)}
	s.servePage(w, r, web.Boot{Mode: web.Explore, Document: document}, err)
}

// servePage answers with the explorer, which works even if its document could not be had.
func (s *Server) servePage(w http.ResponseWriter, r *http.Request, boot web.Boot, problem error) {
	boot.Targets, boot.MaxBytes = s.config.Targets, s.config.Limits.DocumentBytes
	if boot.Mode == web.Explore {
		boot.Examples = web.Examples()
	}
	if boot.Mode == web.Explore && s.config.File != "" {
		boot.File = filepath.Base(s.config.File)
	}
	if problem == nil {
		render(w, r, web.Explorer(boot), http.StatusOK)
		return
	}
	boot.Notice = "Could not open it: " + problem.Error() + "."
	render(w, r, web.Explorer(boot), s.statusOf(problem))
}

func render(w http.ResponseWriter, r *http.Request, page templ.Component, status int) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Cache-Control", "no-cache")
	w.WriteHeader(status)
	_ = page.Render(r.Context(), w) // fails only if the client has gone
}

func (s *Server) reference() *static.File {
	var page bytes.Buffer
	_ = web.Reference(s.config.Catalog).Render(context.Background(), &page) // a buffer takes everything
	return static.NewFile("reference.html", page.Bytes())
}

// trySample opens the explorer on the example of an op, a pattern or the like. Without a kind, it is that of a pass.
func (s *Server) trySample(w http.ResponseWriter, r *http.Request) {
	key := api.SampleKey(cmp.Or(chi.URLParam(r, "kind"), "pass"), chi.URLParam(r, "name"))
	if sample, ok := s.config.Catalog.Samples[key]; ok {
		s.servePage(w, r, web.Boot{Mode: web.Explore, Document: &sample.Document}, nil)
		return
	}
	s.servePage(w, r, web.Boot{Mode: web.Explore}, refuse(http.StatusNotFound, "nothing of that name has an example"))
}

// withLessons reads the lessons anew for each request, so that their author sees an edit on reloading.
func (s *Server) withLessons(serve func(http.ResponseWriter, *http.Request, []web.Lesson)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		lessons, err := web.ReadLessons(s.config.Lessons)
		if lessons == nil { // a lesson with a fault says so on its own page
			http.Error(w, err.Error(), s.statusOf(err))
			return
		}
		serve(w, r, lessons)
	}
}

func serveLessonIndex(w http.ResponseWriter, r *http.Request, lessons []web.Lesson) {
	render(w, r, web.LessonIndex(lessons), http.StatusOK)
}

// serveLesson answers with a lesson or, given the number of a part, the frame of its example.
func (s *Server) serveLesson(w http.ResponseWriter, r *http.Request, lessons []web.Lesson) {
	index := slices.IndexFunc(lessons, func(l web.Lesson) bool { return l.Name == chi.URLParam(r, "name") })
	part, err := strconv.Atoi(chi.URLParam(r, "part"))
	isExample := index >= 0 && err == nil && 0 <= part && part < len(lessons[index].Parts) && lessons[index].Parts[part].Example != nil
	switch {
	case index >= 0 && chi.URLParam(r, "part") == "":
		render(w, r, web.LessonPage(lessons, index), http.StatusOK)
	case isExample:
		part := lessons[index].Parts[part]
		boot := web.Boot{Mode: web.InLesson, Document: &part.Example.Document, Tasks: lessons[index].Tasks()}
		boot.Exercise, boot.Solution = part.Example.Exercise, part.Solution
		s.servePage(w, r, boot, nil)
	default:
		http.Error(w, "There is no such lesson. They are listed at /lessons.", http.StatusNotFound)
	}
}
