package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/irscope/irscope/session/api"
)

// tabTo presses Tab, no more than a number of times, until an element of the page or of one of its frames has the focus.
func (p *page) tabTo(selector string, most int) {
	p.t.Helper()
	const focused = `(selector) => (document.activeElement.contentDocument ?? document).activeElement.matches(selector)`
	for range most {
		p.press(kb.Tab)
		if evaluate[bool](p, focused, selector) {
			return
		}
	}
	p.t.Fatalf("%d presses of Tab do not reach %s", most, selector)
}

func TestTheKeyboardLeavesTheEditors(t *testing.T) {
	p := explorerOn(t, api.Document{Source: "not MLIR"})
	p.click("#source .cm-line", "")
	p.press(kb.Escape + "?")
	p.see("#help-dialog", "")
	p.press(kb.Escape)

	p.click("#source .cm-line", "")
	for _, control := range []string{"[name=list]", "#add-pass", "#presets", "#copy-command", "#pipeline .cm-content", "#search"} {
		p.tabTo(control, 4)
	}

	p.write("#source", matmul)
	p.see(".cell", "@matmul")
	p.do(chromedp.EmulateViewport(600, 800))
	p.click("#switcher button", "Source")
	p.click("#source .cm-line", "")
	p.press(kb.Escape)
	p.miss(".cm-content:focus", "")
}

func TestSubmitIsAFewKeysAway(t *testing.T) {
	p := open(t, serve(t).url+"/lessons/hoisting")
	p.tabTo("a.skip", 7)
	p.see("a:focus", "Skip to the exercise")
	p.press(kb.Enter)
	p.await("the exercise", `() => !!document.querySelector(":target + iframe")?.contentDocument.querySelector(".cell")`)
	p.tabTo("#check", 6)

	p.do(chromedp.Navigate(evaluate[string](p, `() => document.activeElement.src`)))
	p.click("#pipeline-text .cm-line", "")
	p.tabTo("#submit-here", 1)
	p.press(kb.Enter)
	p.see(".try", "✗")

	p.do(chromedp.Reload())
	p.click("#source .cm-line", "")
	p.press("s", kb.ModifierCtrl)
	p.see(".try", "✗")
}

func TestPresenting(t *testing.T) {
	p := explorerOn(t, folding)
	p.do(chromedp.EmulateViewport(1024, 768))
	p.step("input")
	p.click("#present", "")
	p.see(".presenting .cell", "")
	if size := evaluate[float64](p, `() => parseFloat(getComputedStyle(document.querySelector(".table")).fontSize)`); size < 20 {
		t.Errorf("the code is %v pixels high", size)
	}
	for _, key := range []string{kb.PageDown, " "} {
		p.press(key)
		p.see(".presenting #step-title", "canonicalize")
		p.press(kb.PageUp)
		p.see(".presenting #step-title", "input")
	}
	p.miss("#drawer", "")
	p.click("#run", "")
	p.see(".presenting #drawer-body pre", "100")
}

func TestQuickPressesAllCount(t *testing.T) {
	p := explorerOn(t, folding)
	p.tab("Rewrites")
	p.see(".details", "1 of")
	evaluate[bool](p, `() => ["Right", "Right", "Left", "Right", "Right"]
		.map((way) => dispatchEvent(new KeyboardEvent("keydown", {key: "Arrow" + way}))).length > 0`)
	p.see(".details .counts", "4 of")
}

func TestADoubleClickActsOnce(t *testing.T) {
	p := explorerOn(t, api.Document{Source: hoisting.Source, Pipeline: "--canonicalize --cse"})
	doubleClick := func(selector, text string) {
		x, y := p.point(selector, text)
		p.do(chromedp.MouseClickXY(x, y), chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
	}
	// These two clicks both come before the compiler can answer the first.
	clickTwice := func(selector, text string) {
		p.see(selector, text)
		evaluate[bool](p, `(...args) => { const e = (`+find+`)(...args); e.click(); e.click(); return true }`, selector, text)
	}
	p.tab("List")
	doubleClick("[aria-label='Remove: canonicalize']", "")
	p.miss(".step, .folded", "canonicalize")
	p.tab("Text")
	clickTwice(".group button", "Adopt")
	p.see("#pipeline-text", "--convert-scf-to-cf")
	if text := p.text("#pipeline-text"); !strings.HasPrefix(text, "--cse") || strings.Count(text, "scf-to-cf") != 1 {
		t.Errorf("the pipeline is %q", text)
	}

	p.write("#source", "func @f(%a: i32) -> i32 {\n  %x = addi %a, %a : i32\n  return %x : i32\n}")
	clickTwice(".problem .chip", "Update the file")
	p.see("#stage .cell", "@f(")
	p.miss(".problem.error", "")
}

func TestCopyingWithoutAClipboard(t *testing.T) {
	p := explorerOn(t, api.Document{Source: chain(300), Manual: true})
	evaluate[bool](p, `() => delete Navigator.prototype.clipboard`) // as on plain HTTP
	evaluate[bool](p, `() => !addEventListener("copy", ({target}) => {
		window.copied = target.value.slice(target.selectionStart, target.selectionEnd);
	})`)
	p.click("#save", "")
	p.click(".item", "Copy this step")
	p.see(".toast", "Copied the step")
	p.await("the whole step", `() => copied.includes("%v1 =") && copied.includes("%v299 =")`)
}
