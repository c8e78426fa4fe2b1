// Package static embeds the page's bundles, styles and fonts. Everything under
// assets is built from web/src by `make generate`.
package static

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"fmt"
	"mime"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"
)

//go:embed assets
var assets embed.FS

// Text returns the content of an asset that is known to exist.
func Text(name string) string {
	content, err := assets.ReadFile("assets/" + name)
	if err != nil {
		panic(err)
	}
	return string(content)
}

type asset struct {
	plain, gzipped []byte
	hash           string
}

// prepared holds each asset that was asked for, by name, so that none is compressed at start-up.
var prepared sync.Map

func prepare(name string) (*asset, error) {
	if known, ok := prepared.Load(name); ok {
		return known.(*asset), nil
	}
	plain, err := assets.ReadFile("assets/" + name)
	if err != nil {
		return nil, err
	}
	var gzipped bytes.Buffer
	compressor := gzip.NewWriter(&gzipped)
	_, _ = compressor.Write(plain) // a buffer takes everything
	_ = compressor.Close()
	sum := sha256.Sum256(plain)
	made := &asset{plain, gzipped.Bytes(), fmt.Sprintf("%x", sum[:8])}
	prepared.Store(name, made)
	return made, nil
}

// Serve answers with the asset that the request's path ends in.
func Serve(w http.ResponseWriter, r *http.Request) {
	name := path.Base(r.URL.Path)
	asset, err := prepare(name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	header, content, version := w.Header(), asset.plain, asset.hash
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		header.Set("Content-Encoding", "gzip")
		content, version = asset.gzipped, version+"-gzip"
	}
	header.Set("Content-Type", contentType(name))
	header.Set("Vary", "Accept-Encoding")
	header.Set("Cache-Control", "no-cache")
	header.Set("ETag", `"`+version+`"`)
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
}

func contentType(name string) string {
	switch extension := path.Ext(name); extension {
	case ".woff2":
		return "font/woff2"
	default:
		return mime.TypeByExtension(extension)
	}
}
