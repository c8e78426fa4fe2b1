package e2e

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"
)

func TestTheMainJobsInFirefox(t *testing.T) {
	f := startFirefox(t)
	f.navigate(serve(t).url)
	f.see(".cell.added", "vector.transfer_read")

	f.paste("#source .cm-line", folding.Source)
	f.paste("#pipeline-text .cm-line", "--canonicalize")
	f.see(".step", "canonicalize")
	f.miss(".step", "affine-super-vectorize")
	f.click(".step", "input")
	f.press(firefoxArrowDown)
	f.see(".step[aria-current]", "canonicalize")
	f.see(".cell.removed", "%unused")

	f.click("[role=tab]", "Graph")
	f.see(".canvas .node", "arith.muli")
	f.click("#run", "")
	f.see("#drawer-body pre", "100")

	f.click("#share", "")
	var links []string
	for _, field := range []string{"#short-link", "#long-link"} {
		f.see(field, "http")
		links = append(links, f.evaluate(`(field) => document.querySelector(field).value`, field).(string))
	}
	for _, link := range links {
		f.navigate(link)
		f.see(".canvas .node", "arith.muli")
	}
	f.click("#drafts", "")
	f.see(".draft:first-child", "--canonicalize")
}

// WebDriver's codes for keys that have no character.
const (
	firefoxControl   = "\uE009"
	firefoxArrowDown = "\uE015"
)

type object = map[string]any

// A firefox is one tab of Firefox, driven through WebDriver BiDi. Any exception in it fails the test.
type firefox struct {
	t      *testing.T
	socket *websocket.Conn
	tab    string
	lastID int
}

func startFirefox(t *testing.T) *firefox {
	path, err := exec.LookPath("firefox-esr")
	if err != nil {
		t.Skip("needs Firefox: ", err)
	}
	home := t.TempDir()
	cmd := exec.Command(path, "--headless", "--no-remote", "--profile", home, "--remote-debugging-port", "0")
	cmd.Env = append(os.Environ(), "HOME="+home)
	log := must(cmd.StderrPipe())
	check(cmd.Start())
	watchdog := time.AfterFunc(10*patience, func() { _ = cmd.Process.Kill() })
	t.Cleanup(func() {
		_ = cmd.Wait()
		watchdog.Stop()
	})

	socket, response, err := websocket.DefaultDialer.Dial(announcedAddress(log)+"/session", nil)
	if err != nil {
		_ = cmd.Process.Kill()
		t.Fatal("Firefox did not start: ", err)
	}
	defer response.Body.Close()
	f := &firefox{t: t, socket: socket}
	t.Cleanup(func() {
		defer socket.Close()
		f.call("browser.close", object{})
	})
	f.call("session.new", object{"capabilities": object{}})
	f.tab = f.call("browsingContext.create", object{"type": "tab"})["context"].(string)
	f.call("session.subscribe", object{"events": []string{"log.entryAdded"}, "contexts": []string{f.tab}})
	f.call("browsingContext.setViewport", object{"context": f.tab, "viewport": object{"width": 1280, "height": 800}})
	return f
}

// announcedAddress reads Firefox's log as far as the address that it listens at, and discards the rest.
func announcedAddress(log io.Reader) string {
	for lines := bufio.NewScanner(log); lines.Scan(); {
		if _, address, found := strings.Cut(lines.Text(), "WebDriver BiDi listening on "); found {
			go func() { _, _ = io.Copy(io.Discard, log) }()
			return address
		}
	}
	return ""
}

// call sends a command, and returns its result.
func (f *firefox) call(method string, params object) object {
	f.t.Helper()
	f.lastID++
	check(f.socket.WriteJSON(object{"id": f.lastID, "method": method, "params": params}))
	for {
		var reply struct {
			ID             int
			Error, Message string
			Result, Params object
		}
		check(f.socket.ReadJSON(&reply))
		switch {
		case reply.Error != "":
			f.t.Fatalf("%s: %s: %s", method, reply.Error, reply.Message)
		case reply.ID == f.lastID:
			return reply.Result
		case reply.Params["type"] == "javascript" && reply.Params["level"] == "error":
			f.t.Errorf("the page reported: %s", reply.Params["text"])
		}
	}
}

func (f *firefox) navigate(url string) {
	f.t.Helper()
	f.call("browsingContext.navigate", object{"context": f.tab, "url": url, "wait": "complete"})
}

// evaluate calls a JavaScript function that returns a string, a number or a boolean.
func (f *firefox) evaluate(function string, args ...any) any {
	f.t.Helper()
	call := fmt.Sprintf("(%s)(...%s)", function, must(json.Marshal(append([]any{}, args...))))
	answer := f.call("script.evaluate",
		object{"expression": call, "target": object{"context": f.tab}, "awaitPromise": true, "userActivation": true})
	result, returned := answer["result"].(object)
	if !returned {
		f.t.Fatal(answer["exceptionDetails"])
	}
	return result["value"]
}

func (f *firefox) await(what, condition string, args ...any) {
	f.t.Helper()
	for deadline := time.Now().Add(patience); f.evaluate(condition, args...) != true; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			f.t.Fatalf("waited in vain for %s %q on this page:\n%s", what, args, f.evaluate(`() => document.body.innerText`))
		}
	}
}

func (f *firefox) see(selector, text string) {
	f.t.Helper()
	f.await("the sight of", `(...args) => !!(`+find+`)(...args)`, selector, text)
}

func (f *firefox) miss(selector, text string) {
	f.t.Helper()
	f.await("the end of", `(...args) => !(`+find+`)(...args)`, selector, text)
}

func (f *firefox) click(selector, text string) {
	f.t.Helper()
	f.await("a steady", steady, selector, text)
	f.perform("pointer",
		object{"type": "pointerMove", "x": f.evaluate(`() => place[0] | 0`), "y": f.evaluate(`() => place[1] | 0`)},
		object{"type": "pointerDown", "button": 0}, object{"type": "pointerUp", "button": 0})
}

// press holds some keys down together.
func (f *firefox) press(keys ...string) {
	f.t.Helper()
	var actions []object
	for _, motion := range []string{"keyDown", "keyUp"} {
		for _, key := range keys {
			actions = append(actions, object{"type": motion, "value": key})
		}
	}
	f.perform("key", actions...)
}

func (f *firefox) perform(device string, actions ...object) {
	f.t.Helper()
	source := object{"type": device, "id": device, "actions": actions}
	f.call("input.performActions", object{"context": f.tab, "actions": []object{source}})
}

// paste replaces an editor's text, by way of the clipboard.
func (f *firefox) paste(selector, text string) {
	f.t.Helper()
	f.click(selector, "")
	f.evaluate(`(text) => navigator.clipboard.writeText(text)`, text)
	f.press(firefoxControl, "a")
	f.press(firefoxControl, "v")
}
