// Package static embeds the page's bundles, styles and fonts. Everything under
// assets is built from web/src by `make generate`.
package static

import (
	"bytes"
	"cmp"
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

// served holds a File for each asset that was asked for, by name, so that none is compressed at start-up.
var served sync.Map

// Serve answers with the asset that the request's path ends in.
func Serve(w http.ResponseWriter, r *http.Request) {
	name := path.Base(r.URL.Path)
	file, ok := served.Load(name)
	if !ok {
		content, err := assets.ReadFile("assets/" + name)
		if err != nil {
			http.NotFound(w, r)
			return
		}
		file, _ = served.LoadOrStore(name, NewFile(name, content))
	}
	file.(*File).ServeHTTP(w, r)
}

// A File is fixed content, which is compressed once and which browsers may cache.
type File struct {
	plain, gzipped    []byte
	contentType, hash string
}

// NewFile returns a file of the type that its name's extension gives.
func NewFile(name string, content []byte) *File {
	var gzipped bytes.Buffer
	compressor := gzip.NewWriter(&gzipped)
	_, _ = compressor.Write(content) // a buffer takes everything
	_ = compressor.Close()
	sum := sha256.Sum256(content)
	contentType := cmp.Or(mime.TypeByExtension(path.Ext(name)), http.DetectContentType(content))
	return &File{content, gzipped.Bytes(), contentType, fmt.Sprintf("%x", sum[:8])}
}

func (f *File) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header, content, version := w.Header(), f.plain, f.hash
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		header.Set("Content-Encoding", "gzip")
		content, version = f.gzipped, version+"-gzip"
	}
	header.Set("Content-Type", f.contentType)
	header.Set("Vary", "Accept-Encoding")
	header.Set("Cache-Control", "no-cache")
	header.Set("ETag", `"`+version+`"`)
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
}
