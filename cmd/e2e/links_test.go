package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/irscope/irscope/session/api"
)

func TestALinkKeepsTheSwitchesOfItsView(t *testing.T) {
	p := explorerOn(t, hoisting)
	p.tab("Graph")
	p.click(".node.moved", "%gain")
	p.click(".toggle", "Focus")
	p.tab("Why not")
	p.do(chromedp.Navigate(p.share("#short-link")))
	p.see(".toggle[aria-pressed=true]", "Focus")
	p.see(".node", "%scaled")
	p.miss(".node", "memref.store")
	p.see("#drawer [aria-selected=true]", "Why not")

	p = explorerOn(t, folding)
	p.tab("Rewrites")
	p.click(".toggle", "Patterns")
	p.do(chromedp.Navigate(p.share("#short-link")))
	p.click(".patterns .place", "erase-dead-op")
	p.do(chromedp.Navigate(p.share("#short-link")))
	p.see(".rewrites .chip", "erase-dead-op ×")
}

func TestALinkKeepsItsScrollPosition(t *testing.T) {
	const topLine = `() => {
		const {left, top} = document.querySelector(".table")?.getBoundingClientRect() ?? {left: 0, top: 0};
		return document.elementFromPoint(left + 100, top + 10)?.closest(".row")?.dataset.row ?? "";
	}`
	p := explorerOn(t, api.Document{Source: chain(2000), Manual: true})
	p.click(".cell .t-op", "arith.") // the selection is left far above
	p.see(".cell.lit", "")
	p.await("a line far down", `() => {
		document.querySelector(".table").scrollTop = 20000;
		return Number((`+topLine+`)()) > 500;
	}`)
	p.point("#share", "")
	line := evaluate[string](p, topLine)
	p.do(chromedp.Navigate(p.share("#short-link")))
	p.see("#drawer .hint", "from line")
	p.await("the same line", `(line) => (`+topLine+`)() === line`, line)
}

func TestALinkKeepsThePartOfTheGraphInSight(t *testing.T) {
	const corner = `() => {
		const {left, top} = document.querySelector(".node.moved")?.getBoundingClientRect() ?? {};
		return [left, top].map(Math.round).join();
	}`
	p := explorerOn(t, hoisting)
	p.tab("Graph")
	p.click("[aria-label='Zoom in']", "")
	p.click("[aria-label='Zoom in']", "")
	place := evaluate[string](p, corner)
	p.do(chromedp.Navigate(p.share("#short-link")))
	p.await("the same place", `(place) => (`+corner+`)() === place`, place)
}

func TestAnExportMarksNoComparison(t *testing.T) {
	c := connect(serve(t))
	c.edit(hoisting)
	view := api.View{Step: &api.StepName{Name: "convert-scf-to-cf"}, Base: &api.StepName{Name: "input"}}
	file := must(ask(c, api.Download, api.DownloadQuery{Format: api.HTML, View: &view}, nil))
	p := open(t, "file://"+writeFile(t, "page.html", string(file.Content)))
	p.see(".step[aria-current]", "convert-scf-to-cf")
	p.miss(".step.base", "")
}
