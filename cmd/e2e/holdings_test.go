package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"net"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/irscope/irscope/session/api"
)

// eventually waits for a condition.
func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("waited in vain for ", what)
		}
	}
}

func (s *server) heldBytes() int {
	_, metrics := s.request("GET", "/metrics", "")
	return must(strconv.Atoi(regexp.MustCompile(`(?m)^irscope_held_bytes (\d+)$`).FindStringSubmatch(metrics)[1]))
}

// stall sends the start of a document from an address, and never the rest.
func (s *server) stall(address string, bytes int) net.Conn {
	before := s.heldBytes()
	conn := must(net.Dial("tcp", strings.TrimPrefix(s.url, "http://")))
	must(fmt.Fprintf(conn, "POST /api/explore HTTP/1.1\r\nHost: localhost\r\nX-Forwarded-For: %s\r\nContent-Length: %d\r\n\r\n",
		address, bytes+1))
	must(io.WriteString(conn, strings.Repeat(" ", bytes)))
	eventually(s.t.(*testing.T), "the server to read it", func() bool { return s.heldBytes() >= before+bytes })
	return conn
}

func TestAnswersAreBounded(t *testing.T) {
	server := serve(t, "--max-answer", "100kB")
	long := api.Document{Source: chain(200), Pipeline: strings.Repeat("--cse ", 6000)}
	server.expect(413, "--max-answer", "POST", "/api/explore", string(must(json.Marshal(long))))
	if err := connect(server).compile(long); err == nil || !strings.Contains(err.Error(), "--max-answer") {
		t.Errorf("over the WebSocket: %v", err)
	}
	server.expect(200, `"input"`, "POST", "/api/explore", `{"source": ""}`)
	server.expect(200, "irscope_worker_crashes_total 0", "GET", "/metrics", "")
}

func TestHoldingsAreBounded(t *testing.T) {
	server := serve(t, "--max-held", "400kB", "--trusted-proxy", "127.0.0.1")
	padded := `{"source": "` + strings.Repeat(" ", 50_000) + `"}`
	link := server.share(api.Document{Source: strings.Repeat(" ", 50_000)})
	wordy := string(must(json.Marshal(api.Document{Source: chain(200), Pipeline: strings.Repeat("--cse ", 100)})))
	server.expect(429, "--max-held", "POST", "/api/explore", wordy)
	eventually(t, "the refused answer to be freed", func() bool { return server.heldBytes() == 0 })

	stalled := []net.Conn{server.stall("192.0.2.1", 90_000)}
	server.expect(429, "--max-held", "POST", "/api/explore", padded, "X-Forwarded-For", "192.0.2.1")
	server.expect(429, "--max-held", "GET", "/api/links/"+link.ID, "", "X-Forwarded-For", "192.0.2.1")
	server.expect(200, `"input"`, "POST", "/api/explore", padded, "X-Forwarded-For", "192.0.2.2")
	for _, address := range []string{"192.0.2.2", "192.0.2.3", "192.0.2.4"} {
		eventually(t, "answers to be freed", func() bool { return server.heldBytes() == 90_000*len(stalled) })
		stalled = append(stalled, server.stall(address, 90_000))
	}
	server.expect(429, "--max-held", "POST", "/api/explore", padded, "X-Forwarded-For", "192.0.2.5")

	for _, conn := range stalled {
		conn.Close()
	}
	eventually(t, "everything to be freed", func() bool { return server.heldBytes() == 0 })
	server.expect(200, `"input"`, "POST", "/api/explore", padded, "X-Forwarded-For", "192.0.2.1")
}

func TestPagesHoldTheirDocuments(t *testing.T) {
	server := serve(t, "--max-held", "400kB")
	document := api.Document{Source: chain(2) + strings.Repeat(" ", 60_000)}
	first, second := connect(server), connect(server)
	check(first.compile(document))
	if err := second.compile(document); err == nil || !strings.Contains(err.Error(), "--max-held") {
		t.Errorf("with no room for its document: %v", err)
	}
	first.conn.Close()
	eventually(t, "the first page's document to be freed", func() bool { return server.heldBytes() == 0 })
	if err := second.compile(document); err != nil {
		t.Error(err)
	}
}

func TestPageNamesTheLimitOnAnswersAndRecovers(t *testing.T) {
	link := serve(t, "--max-answer", "100kB").share(api.Document{Source: matmul, Pipeline: strings.Repeat("--cse ", 6000)})
	p := open(t, link.URL)
	p.see("body", "--max-answer")
	p.write("#pipeline", "--canonicalize")
	p.see(".step", "assembly")
	p.miss(".problem", "--max-answer")
}
