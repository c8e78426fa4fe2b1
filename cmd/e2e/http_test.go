package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/irscope/irscope/session/api"
)

func (s *server) expect(wantStatus int, wantText, method, path, body string, headers ...string) {
	s.t.Helper()
	if status, text := s.request(method, path, body, headers...); status != wantStatus || !strings.Contains(text, wantText) {
		s.t.Errorf("%s %s %q: %d %.200s; want %d with %q", method, path, headers, status, text, wantStatus, wantText)
	}
}

func (s *server) dial(header http.Header) (*websocket.Conn, error) {
	conn, response, err := websocket.DefaultDialer.Dial("ws"+strings.TrimPrefix(s.url, "http")+"/api/socket", header)
	if response != nil {
		response.Body.Close()
	}
	return conn, err
}

func TestFaultsAreDiagnostics(t *testing.T) {
	server := serve(t, "--max-time", "2s", "--max-memory", "300MB")
	for _, test := range []struct {
		document    api.Document
		steps, line int
		message     string
	}{
		{api.Document{Source: "\nfunc.func @f() { return %x : i32 }"}, 0, 2, "%x"},
		{api.Document{Source: matmul, Pipeline: "--nonsense"}, 1, 1, "nonsense"},
		{api.Document{Source: matmul, Target: "pdp-11"}, 1, 0, "pdp-11"},
		{api.Document{Source: matmul, Pipeline: "--cse --test-hang"}, 2, 0, "the pass test-hang ran past the time limit"},
		{api.Document{Source: matmul, Pipeline: "--cse --test-hoard"}, 2, 0, "the pass test-hoard ran past the memory limit"},
	} {
		got := server.explore(test.document)
		if len(got.Steps) != test.steps || len(got.Diagnostics) == 0 ||
			got.Diagnostics[0].Line != test.line || !strings.Contains(got.Diagnostics[0].Message, test.message) {
			t.Errorf("%q: %d steps and %v", test.message, len(got.Steps), got.Diagnostics)
		}
	}
	server.expect(200, "irscope_worker_crashes_total 2", "GET", "/metrics", "")
}

func TestHungCompilationsLeaveRoomForOthers(t *testing.T) {
	server := serve(t, "--workers", "2", "--max-time", "20s") // a job counts as slow after a share of that time
	for range 6 {
		c := connect(server)
		c.edit(api.Document{Source: matmul, Pipeline: "--test-hang"})
		c.send(api.Request{ID: 1, Method: string(api.Compile), Revision: c.revision})
	}
	for _, metrics := server.request("GET", "/metrics", ""); !strings.Contains(metrics, "irscope_workers_busy 2"); {
		time.Sleep(10 * time.Millisecond)
		_, metrics = server.request("GET", "/metrics", "")
	}
	if err := connect(server).compile(api.Document{Source: matmul}); err != nil {
		t.Error(err)
	}
	server.expect(200, "irscope_worker_crashes_total 0", "GET", "/metrics", "") // it did not wait for any to time out
}

func TestLinks(t *testing.T) {
	server := serve(t)
	if _, err := os.Stat(server.store); err == nil {
		t.Error("something was stored before anyone shared")
	}
	link := server.share(api.Document{Source: `func.func @"</title><b>"() {`, Pipeline: "--cse"})
	server.expect(200, `"pipeline":"--cse"`, "GET", "/api/links/"+link.ID, "")
	server.expect(200, "<title>@&lt;/title&gt;&lt;b&gt; · irscope</title>", "GET", "/s/"+link.ID, "")

	saved := irscope(t, "", "links", "export", "--store", server.store)
	irscope(t, "", "links", "delete", "--store", server.store, link.ID)
	server.expect(404, "no such link", "GET", "/api/links/"+link.ID, "")
	irscope(t, saved, "links", "import", "--store", server.store)
	server.expect(200, "--cse", "GET", "/api/links/"+link.ID, "")
}

func TestExploringNeedsNoStore(t *testing.T) {
	server := serve(t, "--store", filepath.Join(writeFile(t, "not-a-folder", ""), "links.db"))
	server.expect(503, "link store", "POST", "/api/links", `{"source": ""}`)
	server.expect(200, `"input"`, "POST", "/api/explore", `{"source": ""}`)
}

func TestBadRequestsAndLimits(t *testing.T) {
	server := serve(t, "--max-document", "1kB", "--max-stored", "20B", "--max-shares", "2", "--max-connections", "4")
	server.expect(400, "not a JSON document", "POST", "/api/explore", `{"source": 1}`)
	server.expect(400, "source", "POST", "/api/explore", `{}`)
	server.expect(413, "--max-document", "POST", "/api/explore", `{"source": "`+strings.Repeat(" ", 2000)+`"}`)
	server.expect(200, "/s/", "POST", "/api/links", `{"source": "a"}`)
	server.expect(413, "--max-stored", "POST", "/api/links", `{"source": "b"}`)
	server.expect(429, "--max-shares", "POST", "/api/links", `{"source": "c"}`)
	server.expect(429, "--max-shares", "POST", "/api/links", `{"source": "c"}`, "X-Forwarded-For", "192.0.2.1")
	defer must(server.dial(nil)).Close()
	server.expect(429, "--max-connections", "GET", "/api/socket", "")

	proxied := serve(t, "--max-shares", "1", "--trusted-proxy", "127.0.0.1")
	proxied.expect(200, "/s/", "POST", "/api/links", `{"source": ""}`, "X-Forwarded-For", "192.0.2.1")
	proxied.expect(200, "/s/", "POST", "/api/links", `{"source": ""}`, "X-Forwarded-For", "192.0.2.2")
	proxied.expect(429, "limit", "POST", "/api/links", `{"source": ""}`, "X-Forwarded-For", "192.0.2.3, 192.0.2.2")
}

func TestOtherSitesCannotDriveIt(t *testing.T) {
	server := serve(t, "--public-url", "https://irscope.example")
	server.expect(403, "--public-url", "GET", "/", "", "Host", "other.example")
	server.expect(200, "https://irscope.example/s/", "POST", "/api/links", `{"source": ""}`, "Host", "irscope.example")
	server.expect(403, "", "POST", "/api/links", `{"source": ""}`, "Origin", "https://other.example")
	for _, header := range []http.Header{{"Origin": {"https://other.example"}}, {"Host": {"other.example"}}} {
		if conn, err := server.dial(header); err == nil {
			conn.Close()
			t.Errorf("a WebSocket opened with %v", header)
		}
	}
}

func TestShutdownIsGracefulAndLogsHoldNoSource(t *testing.T) {
	server := serve(t, "--log-level", "debug")
	link := server.share(api.Document{Source: "confidential"})
	server.explore(api.Document{Source: "confidential"})
	server.expect(200, "confidential", "GET", "/s/"+link.ID, "")
	defer must(server.dial(nil)).Close()
	if err := server.cmd.Process.Signal(syscall.SIGTERM); err != nil {
		t.Skip("this system has no SIGTERM")
	}
	err := server.cmd.Wait()
	if log := server.log.String(); err != nil || !strings.Contains(log, "/api/explore") ||
		strings.Contains(log, "confidential") || strings.Contains(log, link.ID) {
		t.Errorf("the server ended with %v, and logged:\n%s", err, log)
	}
}
