package server

import (
	"crypto/rand"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/a-h/templ"
)

// checkHost refuses names other than ours. Another site can point its own name at
// this address to become same-origin with it, but cannot do so with a bare IP address.
func (s *Server) checkHost(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host := (&url.URL{Host: r.Host}).Hostname()
		_, notAddress := netip.ParseAddr(host)
		public := s.config.PublicURL != nil && strings.EqualFold(host, s.config.PublicURL.Hostname())
		if notAddress != nil && !public && !strings.EqualFold(host, "localhost") {
			s.fail(w, refuse(http.StatusForbidden, "this server does not answer to %q; see --public-url", host))
			return
		}
		next.ServeHTTP(w, r)
	})
}

// policy lets pages load only our own files. Graphviz is WebAssembly.
const policy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; connect-src 'self'; " +
	"img-src 'self'; font-src 'self'; frame-src 'self'; base-uri 'none'; form-action 'none'"

func secureHeaders(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		nonce, framers := rand.Text(), "'self'" // the editor adds a style sheet of its own
		if strings.HasPrefix(r.URL.Path, "/embed/") {
			framers = "*"
		}
		header := w.Header()
		header.Set("Content-Security-Policy", policy+"; style-src 'self' 'nonce-"+nonce+"'; frame-ancestors "+framers)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "no-referrer") // a link's id is its only protection
		next.ServeHTTP(w, r.WithContext(templ.WithNonce(r.Context(), nonce)))
	})
}

// clientAddress returns the nearest address of a request that is not a trusted proxy's.
func (s *Server) clientAddress(r *http.Request) netip.Addr {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr) // net/http wrote it
	address := peer.Addr().Unmap()
	hops := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
	for _, hop := range slices.Backward(hops) {
		forwarded, err := parseHop(strings.TrimSpace(hop))
		if err != nil || !slices.ContainsFunc(s.config.Proxies, func(p netip.Prefix) bool { return p.Contains(address) }) {
			break
		}
		address = forwarded.Unmap()
	}
	return address
}

// parseHop reads an entry of X-Forwarded-For. Some proxies add the client's port, or put an IPv6 address in brackets.
func parseHop(hop string) (netip.Addr, error) {
	if withPort, err := netip.ParseAddrPort(hop); err == nil {
		return withPort.Addr(), nil
	}
	return netip.ParseAddr(strings.Trim(hop, "[]"))
}
