package e2e

import (
	"crypto/rand"
	"database/sql"
	"fmt"
	"io"
	"log"
	"net"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/security"
	"github.com/chromedp/chromedp"
)

func TestForwardedAddressesMayHavePorts(t *testing.T) {
	server := serve(t, "--max-shares", "1", "--trusted-proxy", "127.0.0.1,192.0.2.100")
	for _, sameClient := range [][2]string{
		{"192.0.2.1:4000", "192.0.2.1:4001"},
		{"192.0.2.2:4000, 192.0.2.100:80", "192.0.2.2"},
		{"[2001:db8:1::1]:4000", "2001:db8:1::2"},
		{"[2001:db8:2::1]", "[2001:db8:2::1]:4000"},
	} {
		server.expect(200, "/s/", "POST", "/api/links", `{"source": ""}`, "X-Forwarded-For", sameClient[0])
		server.expect(429, "--max-shares", "POST", "/api/links", `{"source": ""}`, "X-Forwarded-For", sameClient[1])
	}
}

func TestProbesMayUseAnyName(t *testing.T) {
	server := serve(t, "--public-url", "https://irscope.example")
	server.expect(200, "irscope_http_requests_total", "GET", "/metrics", "", "Host", "irscope.default.svc:8080")
	server.expect(200, "ok", "GET", "/healthz", "", "Host", "irscope.default.svc:8080")
}

// freshPostgres returns the URL of an empty schema.
func freshPostgres(t *testing.T) string {
	location := os.Getenv("IRSCOPE_TEST_POSTGRES")
	if location == "" {
		t.Skip("set IRSCOPE_TEST_POSTGRES to a postgres:// URL")
	}
	db, schema := must(sql.Open("pgx", location)), "test_"+strings.ToLower(rand.Text())
	must(db.Exec("CREATE SCHEMA " + schema))
	t.Cleanup(func() {
		must(db.Exec("DROP SCHEMA " + schema + " CASCADE"))
		db.Close()
	})
	parsed := must(url.Parse(location))
	query := parsed.Query()
	query.Set("search_path", schema)
	parsed.RawQuery = query.Encode()
	return parsed.String()
}

// openTrusting opens a page whose certificate nobody has signed.
func openTrusting(t *testing.T, url string) *page {
	p := open(t, "about:blank")
	must(chromedp.Call(p.ctx, security.SetIgnoreCertificateErrors, security.SetIgnoreCertificateErrorsParams{Ignore: true}))
	p.do(chromedp.Navigate(url))
	return p
}

func TestSharingBehindATLSProxy(t *testing.T) {
	store := freshPostgres(t)
	proxy := httptest.NewUnstartedServer(nil)
	defer proxy.Close()
	// Chromium takes this name for loopback, and the server knows it only from --public-url.
	public := fmt.Sprint("https://irscope.localhost:", proxy.Listener.Addr().(*net.TCPAddr).Port)
	server := serve(t, "--public-url", public, "--trusted-proxy", "127.0.0.1", "--store", store)
	proxy.Config.Handler = httputil.NewSingleHostReverseProxy(must(url.Parse(server.url)))
	proxy.Config.ErrorLog = log.New(io.Discard, "", 0) // Chromium fails each handshake once, before it trusts
	proxy.StartTLS()

	author := openTrusting(t, public)
	author.see(".step", "assembly")
	author.write("#source", "func.func @behind_a_proxy() { return }")
	author.see("#view", "@behind_a_proxy")
	link := author.share("#short-link")
	id, isPublic := strings.CutPrefix(link, public+"/s/")
	if !isPublic {
		t.Fatalf("the link is %s, and not under %s", link, public)
	}
	author.close()

	server.restart()
	reader := openTrusting(t, link)
	reader.see("#source", "@behind_a_proxy")
	reader.see("#view", "@behind_a_proxy")
	if saved := irscope(t, "", "links", "export", "--store", store); !strings.Contains(saved, id) {
		t.Errorf("PostgreSQL lacks the link %s, and has:\n%s", id, saved)
	}
}
