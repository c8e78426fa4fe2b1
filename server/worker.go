package server

import (
	"context"
	"encoding/json"

	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/server/pool"
	"github.com/irscope/irscope/session"
	"github.com/irscope/irscope/session/api"
	"github.com/irscope/irscope/web"
)

// Work makes this process a worker of a server's pool, which holds a session for each document that it is sent.
func Work(registry *passes.Registry) error {
	return pool.Serve(func(subject []string, limits pool.Limits) pool.Handler {
		host := session.Host{Registry: registry, Time: limits.Time, Memory: limits.Memory, WritePage: web.Export}
		return handler{session.New(host, documentOf(subject))}
	})
}

type handler struct{ *session.Session }

func (h handler) Handle(ctx context.Context, call *pool.Call) ([]byte, error) {
	return h.Answer(ctx, call.Method, call.Params, call)
}

// subjectOf packs a document for a worker. The source stays out of the JSON, as it may be very large.
func subjectOf(document *api.Document) []string {
	settings := *document
	settings.Source, settings.View = "", nil
	encoded, _ := json.Marshal(settings) // plain data always has a JSON form
	return []string{document.Source, string(encoded)}
}

func documentOf(subject []string) (document api.Document) {
	_ = json.Unmarshal([]byte(subject[1]), &document) // subjectOf wrote it
	document.Source = subject[0]
	return document
}
