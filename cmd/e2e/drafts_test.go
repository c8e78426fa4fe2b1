package e2e

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/irscope/irscope/session/api"
)

func emptyFunction(name string) string { return "func.func @" + name + "() { return }" }

// compose writes a function as the whole source, and waits for it to be compiled.
func (p *page) compose(name string) {
	p.t.Helper()
	p.write("#source", emptyFunction(name))
	p.see(".cell", "@"+name)
}

func (p *page) openDraft(text string) {
	p.t.Helper()
	p.click("#drafts", "")
	p.click(".draft .item", text)
}

func (p *page) count(selector string) int {
	p.t.Helper()
	return evaluate[int](p, `(selector) => document.querySelectorAll(selector).length`, selector)
}

func TestDraftsOutliveLinksAndExamples(t *testing.T) {
	server := serve(t)
	p := open(t, server.url)
	p.compose("mine")
	for _, link := range []string{server.share(hoisting).URL, server.share(folding).URL} {
		p.do(chromedp.Navigate(link))
		p.see(".step", "input")
		p.click("#optimize", "")
	}
	p.click("#examples", "")
	p.click(".item", "A vectorized matmul")
	p.do(chromedp.Reload())
	p.see("#source", "linalg.matmul")

	p.do(chromedp.Navigate(server.url + "/lessons"))
	p.click("#drafts", "")
	p.see(".draft", "@scale")
	if drafts := p.count(".draft"); drafts != 3 {
		t.Errorf("there are %d drafts, of one text and two links", drafts)
	}
	p.click(".draft .item", "@mine")
	p.see(".cell", "@mine")

	p.write("#source", matmul)
	p.compose("pasted_over")
	p.openDraft("@matmul")
	p.see("#source", "linalg.matmul")
	p.openDraft("@mine")
}

func TestWhatWasWrittenInALessonOutlivesReset(t *testing.T) {
	server := serve(t, writeFile(t, "kernel.mlir", emptyFunction("on_disk")))
	p := open(t, server.url+"/lessons/hoisting/0")
	p.see(".cell", "")
	p.compose("tried")
	p.click("#reset", "")
	p.miss(".cell", "@tried")
	open(t, evaluate[string](p, `() => document.querySelector("#open").href`)).see(".cell", "@scale")

	explorer := open(t, server.url)
	explorer.openDraft("@tried")
	explorer.see(".cell", "@tried")
}

func TestEachTabKeepsItsDraft(t *testing.T) {
	server := serve(t)
	first := open(t, server.url)
	first.compose("first")
	second := open(t, server.url)
	second.see(".cell", "@first")
	second.compose("second")

	// A duplicated tab believes that the draft is its own too.
	place := evaluate[string](second, `() => sessionStorage["irscope.place"]`)
	twin := open(t, server.url+"/lessons")
	evaluate[string](twin, `(place) => sessionStorage["irscope.place"] = place`, place)
	twin.do(chromedp.Navigate(server.url))
	twin.see(".cell", "@second")
	evaluate[bool](second, `() => (document.querySelector("#optimize").click(), true)`)
	twin.await("the other tab's change", `() => Object.values(localStorage).some((text) => text.includes('"optimize":true'))`)
	twin.compose("twin")

	for name, p := range map[string]*page{"@first": first, "@second": second, "@twin": twin} {
		p.do(chromedp.Reload())
		p.see("#source", name)
	}
}

func TestDraftsOfTheFirstReleaseOpen(t *testing.T) {
	server := serve(t)
	p := open(t, server.url+"/lessons")
	evaluate[bool](p, `(draft, previous) => {
		localStorage["irscope.draft"] = JSON.stringify(draft);
		localStorage["irscope.draftView"] = '{"step":{"name":"convert-scf-to-cf"},"tab":"ir"}';
		localStorage["irscope.previous"] = JSON.stringify(previous);
		return true;
	}`, api.Document{Source: matmul, Pipeline: "--cse", Optimize: true}, api.Document{Source: emptyFunction("older")})
	p.do(chromedp.Navigate(server.url))
	p.see(".step[aria-current]", "convert-scf-to-cf")
	p.see("[role=tab][aria-selected=true]", "IR")
	p.see("#optimize[aria-pressed=true]", "")
	p.compose("newer")
	p.openDraft("@older")
	p.see(".cell", "@older")
	p.openDraft("@matmul")
	p.see("#pipeline-text", "--cse")
}

func TestTheHistoryIsBoundedAndSaysWhenItIsFull(t *testing.T) {
	p := open(t, serve(t).url)
	p.see(".cell", "@saxpy")
	evaluate[bool](p, `() => {
		for (let i = 1; i <= 50; i++) {
			const source = "func.func @old" + i + "_() { return }" + " ".repeat(i === 50 ? 1000 : 0);
			localStorage["irscope.draft.n" + i] = JSON.stringify({source, time: i});
		}
		return true;
	}`)
	p.click("#optimize", "") // what is only tried pushes no draft out
	p.click("#drafts", "")
	p.see(".draft", "@old1_")
	p.press(kb.Escape)
	p.compose("kept")
	p.click("#drafts", "")
	p.see(".draft", "@old2_")
	p.miss(".draft", "@old1_")
	p.press(kb.Escape)

	evaluate[bool](p, `() => {
		for (let size = 1 << 22, n = 0; size > 0; n++) {
			try { localStorage["filler" + n] = "x".repeat(size) } catch { size >>= 1 }
		}
		return true;
	}`)
	p.compose("a_name_that_there_is_no_room_for")
	p.see("#notice", "not saved")
	p.click("#notice button", "Your drafts")
	p.see(".draft:first-child", "Not saved")
	p.see(".draft", "@old2_")
	p.click(".draft:nth-child(2) .once", "Delete")
	p.click(".draft:nth-child(2) .once", "Delete for good?")
	p.miss("#notice", "")
	p.do(chromedp.Reload())
	p.see(".cell", "@a_name_that_there_is_no_room_for")
}

func TestReduceLosesNothing(t *testing.T) {
	p := explorerOn(t, api.Document{Source: folding.Source, Pipeline: "--test-miscompile"})
	p.tab("Check")
	p.click(".chip", "Reduce")
	p.miss("#source", "%unused")
	p.click(".chip", "Reduce")
	p.openDraft(fmt.Sprint(strings.Count(strings.TrimSpace(folding.Source), "\n")+1, " lines"))
	p.see("#source", "%unused")

	p.write("#pipeline-text", "--test-fail")
	p.click("#drawer .chip", "Reduce")
	p.see(".toast", "the fault is in the pipeline or the patterns")
	p.see("#source", "%unused")

	p.write("#pipeline-text", "--apply-patterns")
	p.tab("Patterns")
	p.write("#patterns", "Patern Typo")
	p.see(".problem.error .place", "patterns 1:")
	p.miss(".chip", "Reduce")
}

func TestAPresetCanBeUndone(t *testing.T) {
	p := explorerOn(t, hoisting)
	choose := func(preset string) {
		p.click("#presets", "")
		p.click(".item", preset)
	}
	choose("Clean up")
	p.miss("#pipeline-text", "loop-invariant")
	p.click(".toast button", "Undo")
	p.see("#pipeline-text", "loop-invariant")

	choose("Clean up")
	choose("Tile loops")
	p.press("z", kb.ModifierCtrl)
	p.see("#pipeline-text", "--canonicalize")
	choose("Back to your pipeline")
	p.see("#pipeline-text", "loop-invariant")
}

func TestTheListKeepsTheClickOrTabAfterAnOption(t *testing.T) {
	p := explorerOn(t, api.Document{Source: hoisting.Source, Pipeline: "--canonicalize --cse"})
	p.tab("List")
	p.click(".pass .name", "canonicalize")
	p.write("[name=max-iterations]", "3")
	p.press(kb.Tab)
	p.see("[name=max-iterations]:not(:focus)", "3")
	p.see(".options :focus", "")
	p.write("[name=max-num-rewrites]", "7")
	p.click("[name=max-iterations]", "")
	p.press(kb.End + "4")
	p.click("[aria-label='Run cse']", "")
	p.see(".pass .name", "max-iterations=34 max-num-rewrites=7")
	p.see("li.off", "cse")

	// The steps are drawn anew while the button is down.
	p.write("[name=max-num-rewrites]", "8")
	x, y := p.point(".step", "input")
	evaluate[bool](p, `() => !!(window.pressed = document.querySelector(".step"))`)
	p.do(chromedp.MouseEvent("mousePressed", x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	p.await("new steps", `() => !pressed.isConnected`)
	p.do(chromedp.MouseEvent("mouseReleased", x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	p.see(".step[aria-current]", "input")
}

func TestALinkWinsOverTheServersFile(t *testing.T) {
	path := writeFile(t, "kernel.mlir", emptyFunction("on_disk"))
	server := serve(t, path)
	p := open(t, server.share(hoisting).URL)
	p.see(".cell", "%gain")
	linked := open(t, p.share("#long-link"))
	linked.see(".cell.moved", "%gain")

	follower := open(t, server.url)
	follower.compose("typed")
	check(os.WriteFile(path, []byte(emptyFunction("saved")), 0o600))
	follower.see(".cell", "@saved")
	follower.openDraft("@typed")
	follower.miss("#status", "Following")
	linked.see("#source", "%gain")
	linked.miss("#status", "Following")
}
