package e2e

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/irscope/irscope/session/api"
)

// A server is a running `irscope serve`.
type server struct {
	t     testing.TB
	cmd   *exec.Cmd
	url   string
	store string
	flags []string
	log   bytes.Buffer
}

func serve(t testing.TB, flags ...string) *server {
	s := &server{t: t, store: filepath.Join(t.TempDir(), "links.db"), flags: flags}
	s.start("127.0.0.1:0")
	t.Cleanup(s.kill)
	return s
}

func (s *server) start(address string) {
	s.cmd = exec.Command(os.Args[0], append([]string{"serve", "--addr", address, "--store", s.store}, s.flags...)...)
	s.await()
}

// await starts the server's command, and waits until it says where it listens.
func (s *server) await() {
	s.cmd.Stderr = &s.log
	stdout := must(s.cmd.StdoutPipe())
	check(s.cmd.Start())
	line, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		_ = s.cmd.Wait()
		s.t.Fatalf("the server printed no URL: %s", &s.log)
	}
	s.url = strings.TrimSpace(line[strings.Index(line, "http://"):])
}

// kill gives the server no chance to tidy up.
func (s *server) kill() {
	_ = s.cmd.Process.Kill()
	_ = s.cmd.Wait()
}

func (s *server) restart() {
	s.kill()
	s.start(strings.TrimPrefix(s.url, "http://"))
}

// request returns the answer's status and body. Headers come as names and values in turn.
func (s *server) request(method, path, body string, headers ...string) (int, string) {
	request := must(http.NewRequest(method, s.url+path, strings.NewReader(body)))
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host, request.Close = request.Header.Get("Host"), true
	response := must(http.DefaultClient.Do(request))
	defer response.Body.Close()
	return response.StatusCode, string(must(io.ReadAll(response.Body)))
}

func post[T any](s *server, path string, document api.Document) (answer T) {
	s.t.Helper()
	status, body := s.request("POST", path, string(must(json.Marshal(document))))
	if status != http.StatusOK {
		s.t.Fatalf("POST %s: %d %s", path, status, body)
	}
	check(json.Unmarshal([]byte(body), &answer))
	return answer
}

func (s *server) share(document api.Document) api.SharedLink {
	return post[api.SharedLink](s, "/api/links", document)
}

func (s *server) explore(document api.Document) api.Transcript {
	return post[api.Transcript](s, "/api/explore", document)
}

// irscope runs a command to its end, and returns its output.
func irscope(t testing.TB, input string, args ...string) string {
	t.Helper()
	var output, problems strings.Builder
	cmd := exec.Command(os.Args[0], args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &output, &problems
	if err := cmd.Run(); err != nil {
		t.Fatalf("irscope %s: %v\n%s", strings.Join(args, " "), err, &problems)
	}
	return output.String()
}

func writeFile(t testing.TB, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	check(os.WriteFile(path, []byte(content), 0o600))
	return path
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
