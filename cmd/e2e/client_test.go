package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"github.com/irscope/irscope/cmd/cli/clitest"
	"github.com/irscope/irscope/session/api"
	"github.com/irscope/irscope/visual"
	"github.com/irscope/irscope/web"
)

// A client speaks the page's protocol, one request at a time.
type client struct {
	conn         *websocket.Conn
	id, revision int
	document     *api.Document // until it has been sent
}

func connect(s *server) *client {
	c := &client{conn: must(s.dial(nil))}
	s.t.Cleanup(func() { c.conn.Close() })
	return c
}

func (c *client) edit(document api.Document) {
	check(c.conn.WriteJSON(api.Request{Method: api.Close, Revision: c.revision}))
	c.revision++
	c.document = &document
}

func (c *client) send(request api.Request) {
	if c.document == nil {
		check(c.conn.WriteJSON(request))
		return
	}
	source := c.document.Source
	c.document.Source, request.Document, c.document = "", c.document, nil
	check(c.conn.WriteJSON(request))
	check(c.conn.WriteMessage(websocket.TextMessage, []byte(source)))
}

func ask[P, E, R any](c *client, method api.Method[P, E, R], params P, onEvent func(E)) (result R, err error) {
	c.id++
	c.send(api.Request{ID: c.id, Method: string(method), Revision: c.revision, Params: must(json.Marshal(params))})
	for {
		var reply api.Reply
		var event E
		switch err := c.conn.ReadJSON(&reply); {
		case err != nil:
			return result, err
		case reply.Failure != nil:
			return result, errors.New(reply.Failure.Message)
		case reply.Event == nil:
			return result, json.Unmarshal(reply.Result, &result)
		}
		check(json.Unmarshal(reply.Event, &event))
		onEvent(event)
	}
}

// compile does what a page does on an edit: it gets every step, and then the rows of the last.
func (c *client) compile(document api.Document) error {
	c.edit(document)
	var last *visual.Step
	outcome, err := ask(c, api.Compile, api.Nothing{}, func(steps []*visual.Step) { last = steps[len(steps)-1] })
	if err != nil || last == nil || last.Name != "assembly" {
		return fmt.Errorf("no assembly: %v %v", err, outcome.Diagnostics)
	}
	_, err = ask(c, api.Show, api.Pane{Step: last.Index}, nil)
	return err
}

// chain returns a function of n ops, each of which uses the one before.
func chain(n int) string {
	var text strings.Builder
	text.WriteString("func.func @chain(%v0: i32) -> i32 {\n")
	for i := 1; i < n; i++ {
		op := [...]string{"addi", "muli", "xori"}[i%3]
		fmt.Fprintf(&text, "  %%v%d = arith.%s %%v%d, %%v%d : i32\n", i, op, i-1, max(i-5, 0))
	}
	return fmt.Sprintf("%s  return %%v%d : i32\n}\n", &text, n-1)
}

// BenchmarkEdit times each example from an edit to every step and the assembly:
// over the WebSocket, and through mlir-opt, mlir-translate and llc.
func BenchmarkEdit(b *testing.B) {
	server := serve(b, "--max-rate", "1000000")
	for _, example := range web.Examples() {
		b.Run(example.Title+"/irscope", func(b *testing.B) {
			c := connect(server)
			for b.Loop() {
				check(c.compile(example.Document))
			}
		})
		b.Run(example.Title+"/upstream", func(b *testing.B) { benchmarkUpstream(b, example.Document) })
	}
}

func benchmarkUpstream(b *testing.B, document api.Document) {
	const lowering = " --convert-linalg-to-loops --convert-vector-to-scf --expand-strided-metadata --lower-affine" +
		" --convert-scf-to-cf --convert-vector-to-llvm --convert-to-llvm --reconcile-unrealized-casts"
	script := fmt.Sprintf("set -o pipefail; %s --mlir-print-ir-after-all %s | %s --mlir-to-llvmir | %s -mcpu=x86-64-v3",
		clitest.Tool(b, "mlir-opt"), strings.ReplaceAll(document.Pipeline, "\n", " ")+lowering,
		clitest.Tool(b, "mlir-translate"), clitest.Tool(b, "llc"))
	for b.Loop() {
		tools := exec.Command("bash", "-c", script)
		tools.Stdin = strings.NewReader(document.Source)
		if tools.Run() != nil {
			b.Skip("upstream cannot compile this example")
		}
	}
}
