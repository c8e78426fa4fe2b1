package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/irscope/irscope/session/api"
)

// patience is how long a page may take to show what a test awaits.
const patience = 30 * time.Second

// stopChromium ends the browser that the tests share, if one was started.
var stopChromium = func() {}

var chromium = sync.OnceValues(func() (context.Context, error) {
	path, err := exec.LookPath("chromium")
	if err != nil {
		return nil, err
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("disable-component-update", true))
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	stopChromium = stop
	browser, _ := chromedp.NewContext(allocator)
	check(chromedp.Do(browser))
	return browser, nil
})

// A page is a browser tab. Any exception or breach of the content policy in it fails the test.
type page struct {
	t     testing.TB
	ctx   context.Context
	close func()
}

func open(t testing.TB, url string) *page {
	browser, err := chromium()
	if err != nil {
		t.Skip("needs Chromium: ", err)
	}
	ctx, closeTab := chromedp.NewContext(browser)
	p := &page{t, ctx, closeTab}
	p.do(chromedp.EmulateViewport(1280, 800))
	var listening sync.WaitGroup
	messages := chromedp.Console(ctx)
	listening.Go(func() {
		for message, err := range messages {
			if err == nil && (message.Type == chromedp.ConsoleException || message.Source == "security") {
				t.Errorf("the page reported: %s", message)
			}
		}
	})
	t.Cleanup(func() {
		closeTab()
		listening.Wait()
	})
	p.do(chromedp.Navigate(url))
	return p
}

// explorerOn opens a document on a new server.
func explorerOn(t *testing.T, document api.Document) *page {
	p := open(t, serve(t).share(document).URL)
	p.see("#stage[aria-busy=false]", "")
	return p
}

func (p *page) do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	if err := chromedp.Do(p.ctx, actions...); err != nil {
		p.t.Fatal(err)
	}
}

// evaluate calls a JavaScript function.
func evaluate[T any](p *page, function string, args ...any) T {
	p.t.Helper()
	call := fmt.Sprintf("(%s)(...%s)", function, must(json.Marshal(append([]any{}, args...))))
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](call, chromedp.EvalAwaitPromise))
	if err != nil {
		p.t.Fatal(err)
	}
	return value
}

const find = `(selector, text) => [...document.querySelectorAll(selector)]
	.find((e) => e.checkVisibility() && (e.value && e.matches("input") ? e.value : e.textContent).includes(text))`

func (p *page) await(what, condition string, args ...any) {
	p.t.Helper()
	for deadline := time.Now().Add(patience); !evaluate[bool](p, condition, args...); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.t.Fatalf("waited in vain for %s %q on this page:\n%s", what, args, p.text("body"))
		}
	}
}

// see waits for a visible element that holds text.
func (p *page) see(selector, text string) {
	p.t.Helper()
	p.await("the sight of", `(...args) => !!(`+find+`)(...args)`, selector, text)
}

func (p *page) miss(selector, text string) {
	p.t.Helper()
	p.await("the end of", `(...args) => !(`+find+`)(...args)`, selector, text)
}

func (p *page) text(selector string) string {
	p.t.Helper()
	return evaluate[string](p, `(s) => { const e = document.querySelector(s); return e.value ?? e.innerText }`, selector)
}

// steady reports whether an element holds still, and leaves a point on it in window.place.
const steady = `async (...args) => {
	await document.fonts.ready; // a font that comes late moves the text
	const element = (` + find + `)(...args);
	element?.scrollIntoView({block: "nearest", inline: "nearest"});
	const where = () => JSON.stringify(element?.getClientRects()[0]);
	const before = where();
	await new Promise((done) => setTimeout(done, 40));
	const box = element?.getClientRects()[0];
	window.place = box && [box.left + Math.min(box.width / 2, 90), box.top + box.height / 2];
	return !!box && where() === before && !document.querySelector("#stage[aria-busy=true]");
}`

// point waits for an element to hold still, and returns a place on it.
func (p *page) point(selector, text string) (x, y float64) {
	p.t.Helper()
	p.await("a steady", steady, selector, text)
	place := evaluate[[2]float64](p, `() => place`)
	return place[0], place[1]
}

func (p *page) click(selector, text string, options ...chromedp.MouseOption) {
	p.t.Helper()
	x, y := p.point(selector, text)
	p.do(chromedp.MouseClickXY(x, y, options...))
}

func (p *page) hover(selector, text string) {
	p.t.Helper()
	x, y := p.point(selector, text)
	p.do(chromedp.MouseEvent("mouseMoved", x, y))
}

func (p *page) press(keys string, modifiers ...kb.Modifier) {
	p.t.Helper()
	p.do(chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifiers...)))
}

// write replaces the text of an editor or a field.
func (p *page) write(selector, text string) {
	p.t.Helper()
	p.click(selector, "")
	p.press("a", kb.ModifierCtrl)
	must(chromedp.Call(p.ctx, input.InsertText, input.InsertTextParams{Text: text}))
}

func (p *page) choose(selector, value string) {
	p.t.Helper()
	p.see(selector, "")
	evaluate[bool](p, `(selector, value) => {
		const select = document.querySelector(selector);
		select.value = value;
		return select.dispatchEvent(new Event("change"));
	}`, selector, value)
}

func (p *page) tab(name string) {
	p.t.Helper()
	p.click("[role=tab]", name)
}

func (p *page) step(name string) {
	p.t.Helper()
	p.click(".step", name)
	p.see(".step[aria-current]", name)
}

// share returns the value of one of the Share dialog's fields.
func (p *page) share(field string) string {
	p.t.Helper()
	p.click("#share", "")
	p.see(field, "http")
	defer p.press(kb.Escape)
	return p.text(field)
}
