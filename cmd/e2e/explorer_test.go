package e2e

import (
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/irscope/irscope/session/api"
	"github.com/irscope/irscope/web"
)

const matmul = `func.func @matmul(%a: memref<64x64xf32>, %b: memref<64x64xf32>, %c: memref<64x64xf32>) {
  linalg.matmul ins(%a, %b : memref<64x64xf32>, memref<64x64xf32>) outs(%c : memref<64x64xf32>)
  return
}`

const vectorize = "--convert-linalg-to-affine-loops --affine-super-vectorize=virtual-vector-size=8"

func example(title string) api.Document {
	for _, example := range web.Examples() {
		if example.Title == title {
			return example.Document
		}
	}
	panic("no example called " + title)
}

var (
	folding  = example("Fold and clean up")
	hoisting = example("Hoist out of a loop")
)

func TestFromMatmulToSharedAssembly(t *testing.T) {
	server := serve(t)
	p := open(t, server.url)
	p.see(".cell.added", "vector.transfer_read") // it opens on a compiled example

	p.write("#source", matmul)
	p.write("#pipeline-text", vectorize)
	p.step("input")
	p.see(".cell", "linalg.matmul")
	p.press(kb.ArrowDown)
	p.see(".cell.removed", "linalg.matmul")
	p.see(".cell.added", "affine.for")
	p.press(kb.ArrowDown)
	p.see(".step[aria-current]", "affine-super-vectorize")
	p.see(".cell.added", "vector.transfer_write")

	p.tab("Graph")
	p.see(".canvas .node.added", "vector.transfer_read")
	p.tab("Assembly")
	p.see(".cell:has(.t-lanes)", "ymm")
	p.await("packed arithmetic", `() => /v(mul|fmadd\d+)ps\s.*ymm/.test(document.querySelector("#stage").innerText)`)

	p.tab("Diff")
	p.click(".toggle", "Split")
	p.click(".cell.added .t-op", "vector.transfer_write")
	p.see(".split .cell.lit", "vector.transfer_write")
	link, before := p.share("#short-link"), p.text("#view")

	server.restart()
	again := open(t, link)
	again.see(".split .cell.lit", "vector.transfer_write")
	if after := again.text("#view"); after != before {
		t.Errorf("the link shows\n%s\nin place of\n%s", after, before)
	}

	again.write("#source", strings.Replace(matmul, "outs(%c", "outs(%d", 1))
	again.see(".problem.error .place", "2:")
	again.see(".cm-line:nth-child(2) .cm-lintRange-error", "%d")
	again.see(".outdated .cell", "vector.transfer_write") // the last good result stays
}

func TestEditor(t *testing.T) {
	p := explorerOn(t, folding)
	p.click("#source .cm-line:nth-child(6) .t-value", "%border")
	p.press(kb.F12)
	p.await("the cursor at the definition",
		`() => document.querySelector(".cm-line:nth-child(5)").contains(getSelection().anchorNode)`)
	p.hover("#source .t-op", "arith.muli")
	p.see(".cm-tooltip .card", "lhs")

	p.write("#source", "func.func @f(%first: i32) -> i32 {\n%x = arith.adid %first,%first:i32\nreturn %x:i32}")
	p.click(".problem .chip", "arith.addi") // the quick fix
	p.miss(".problem.error", "")
	p.click("#format", "")
	p.see("#source .cm-line", "  %x = arith.addi %first, %first : i32")

	p.write("#source", "func @f(%first: i32) -> i32 {\n  %x = addi %first, %first : i32\n  return %x : i32\n}")
	p.click(".problem .chip", "Update the file")
	p.see("#source .cm-line", "%x = arith.addi")
	p.miss(".problem.error", "")

	p.do(chromedp.Reload())
	p.see("#source .cm-line", "%x = arith.addi")
	p.write("#source", "")
	p.press(kb.Backspace + "memref.subv")
	p.see(".cm-tooltip-autocomplete", "memref.subview")

	saved := writeFile(t, "saved.mlir", "\uFEFFfunc.func @opened() {\r\n  return\r\n}\r\n")
	p.do(chromedp.SetUploadFiles("#file", []string{saved}))
	p.see("#stage .cell", "@opened")
}

func TestPipelineEditing(t *testing.T) {
	p := explorerOn(t, api.Document{Source: hoisting.Source})
	p.click("#suggestions .chip", "loop-invariant-code-motion")
	p.see(".cell.moved", "arith.muli")

	p.tab("List")
	p.click("#add-pass", "")
	p.press("canonicalize" + kb.Enter)
	p.click(".pass .name", "canonicalize")
	p.choose("select[aria-label=top-down]", "false")
	p.click("[aria-label='Move up: canonicalize']", "")
	p.click("[aria-label='Run loop-invariant-code-motion']", "")
	p.miss(".cell.moved", "")
	p.tab("Text")
	if text := p.text("#pipeline-text"); text != "--canonicalize=top-down=false\n# --loop-invariant-code-motion" {
		t.Errorf("the pipeline is %q", text)
	}

	p.click(".group button", "Adopt")
	p.see("#pipeline-text", "--convert-scf-to-cf")
	p.click("#presets", "")
	p.click(".item", "Clean up")
	p.click(".group button", "Off")
	p.miss(".step", "assembly")
	p.write("#pipeline-text", "--no-such-pass")
	p.see(".problem.error", "no-such-pass")
}

func TestDiffs(t *testing.T) {
	p := explorerOn(t, hoisting)
	p.see(".cell.moved", "%gain = arith.muli %a, %b : i32moved from line")
	p.miss(".cell.added, .cell.removed", "")
	p.click(".toggle", "Exact")
	p.see(".cell.moved", "%0 = arith.muli %arg1, %arg2")
	p.click(".toggle", "Exact")

	p.step("convert-scf-to-cf")
	p.click(".step", "input", chromedp.ButtonModifiers(kb.ModifierShift))
	p.see("#compare", "vs input")
	p.see(".cell.removed", "scf.for")

	p.step("loop-invariant")
	p.click("#compare", "")
	p.write(".popover textarea", "--convert-scf-to-cf")
	p.click(".popover button", "Compare pipelines")
	p.see(".cell.removed", "cf.cond_br")
}

func TestStepsFoldFilterAndFail(t *testing.T) {
	p := explorerOn(t, api.Document{Source: folding.Source, Pipeline: "--canonicalize --cse --cse --cse --test-fail"})
	p.see(".step[aria-current]", "failed")
	p.see(".problem.error", "as asked")
	p.click(".folded", "2 unchanged")
	p.see(".step.idle", "cse")
	p.step("canonicalize")
	p.see(".cell.was", "%front")
	p.choose("#function", "main")
	p.see(".step.idle", "canonicalize")
	p.miss(".cell", "%front")
}

func TestLineageAndSearch(t *testing.T) {
	p := explorerOn(t, api.Document{Source: matmul, Pipeline: vectorize})
	p.click(".cell.added .t-op", "vector.transfer_write")
	p.see("#source .cm-line.lit", "linalg.matmul")
	p.see(".event.own .place", "affine-super-vectorize")
	p.step("convert-linalg")
	p.see(".cell.lit", "linalg.matmul")
	p.tab("Graph")
	p.see(".node.lit", "affine.store")
	p.tab("Assembly")
	p.see(".cell.lit", "ymm")

	p.write("#search", "cf.cond_br")
	p.see(".step[aria-current]", "text appears")
	p.see(".cell .found", "cf.cond_br")
}

func TestOverlays(t *testing.T) {
	p := explorerOn(t, hoisting)
	p.tab("IR")
	for overlay, note := range map[string]string{
		"dominance": "dominate", "liveness": "last use of %old", "aliasing": "%data",
	} {
		p.choose("select[aria-label=Overlay]", overlay)
		p.see(".cell .note", note)
	}
}

func TestGraphs(t *testing.T) {
	p := explorerOn(t, hoisting)
	p.tab("Graph")
	p.click(".node.moved", "%gain")
	p.click(".toggle", "Focus")
	p.miss(".node", "memref.store")
	p.see(".node", "%scaled")
	p.click(".toggle", "Focus")
	p.see(".node", "memref.store")
	p.click(".cluster text", "@scale")
	p.click(".node.collapsed", "@scale")
	p.see(".node", "memref.store")

	p.step("convert-scf-to-cf")
	p.choose("select[aria-label='Kind of graph']", "control")
	p.see(".node", "cf.cond_br")
	p.write("#source", `func.func private @"<img src=x>\22&amp;"()
func.func @f() { call @"<img src=x>\22&amp;"() : () -> ()
 return }`)
	p.choose("select[aria-label='Kind of graph']", "calls")
	p.see(".node text", `<img src=x>"&amp;`)
}

func TestAssemblyAndRun(t *testing.T) {
	p := explorerOn(t, example("A vectorized matmul"))
	p.see(".cell.sourced .loops", "")
	p.hover(".cell:has(.t-lanes) .t-instruction", "vaddps")
	p.see(".tooltip", "8 lanes")
	p.tab("Output")
	p.see("#drawer-body", "Run compiles") // opening a link has run nothing
	p.click("#run", "")
	p.see("#drawer-body pre", "257")
	p.see("#drawer-body", "same output")
}

func TestLogs(t *testing.T) {
	p := explorerOn(t, api.Document{Source: `// -----// IR Dump Before Foo (foo) //----- //
tt.func @kernel() {
  %0 = tt.splat
  tt.store %0
}
// -----// IR Dump After FooPass: foo{fast=true} //----- //
tt.func @kernel() {
  %0 = tt.prefetch
  %1 = tt.splat
  tt.store %1
}`})
	p.see(".step[aria-current]", "foo+1")
	p.see(".cell.added .t-op", "tt.prefetch")
	p.miss(".cell.edited, .cell.removed", "")
}

func TestLargeTablesLoadAsTheyScroll(t *testing.T) {
	p := explorerOn(t, api.Document{Source: chain(5000), Manual: true})
	p.see(".cell", "%v1 =")
	p.miss(".cell", "%v4999 =")
	p.await("the last line", `() => {
		const table = document.querySelector(".table");
		table.scrollTop = table.scrollHeight;
		return table.innerText.includes("%v4999 =") && table.querySelectorAll(".row").length < 1000;
	}`)
}

func TestThePageOutlivesItsServer(t *testing.T) {
	server := serve(t)
	p := open(t, server.url)
	p.see(".cell", "@saxpy")
	server.kill()
	p.write("#source", "func.func @typed_offline() { return }")
	p.see("#status", "Reconnecting")
	server.restart()
	p.see(".cell", "@typed_offline")
}

func TestTheDraftKeepsItsView(t *testing.T) {
	p := open(t, serve(t).url)
	p.write("#source", matmul)
	p.see(".cell", "@matmul")
	p.step("convert-scf-to-cf")
	p.do(chromedp.Reload())
	p.see(".step[aria-current]", "convert-scf-to-cf")
	p.see(".cell", "@matmul")
}

func TestOtherWaysToShare(t *testing.T) {
	server := serve(t)
	link := server.share(hoisting)
	open(t, open(t, link.URL).share("#long-link")).see(".cell.moved", "%gain")

	embedded := open(t, server.url+"/embed/"+link.ID)
	embedded.see(".cell.moved", "%gain")
	embedded.miss("#run, #format", "")

	hostile := hoisting.Source + "\n// </script><script>throw 1</script>"
	exported := open(t, "file://"+writeFile(t, "page.html", irscope(t, hostile, "export", hoisting.Pipeline)))
	exported.see(".cell.moved", "%gain")
	exported.click(".cell.moved .t-op", "arith.muli")
	exported.tab("History")
	exported.see(".event.own .verb", "moved")
	exported.tab("Assembly")
	exported.see(".cell.lit", "imul")

	lost := hoisting
	lost.View = &api.View{Step: &api.StepName{Name: "a-retired-pass"}}
	open(t, server.share(lost).URL).see("#notice", "a-retired-pass")
	open(t, server.url+"/s/unknown").see("#notice", "no such link")
}

func TestFollowingAFile(t *testing.T) {
	path := writeFile(t, "kernel.mlir", "func.func @before() { return }")
	p := open(t, serve(t, path).url)
	p.see(".cell", "@before")
	check(os.WriteFile(path, []byte("func.func @afterwards() { return }"), 0o600))
	p.see(".cell", "@afterwards")
}

func TestAHungPassIsNamed(t *testing.T) {
	hanging := api.Document{Source: folding.Source, Pipeline: "--canonicalize --test-hang"}
	p := open(t, serve(t, "--max-time", "2s").share(hanging).URL)
	p.see(".problem.error", "the pass test-hang ran past the time limit")
	evaluate[bool](p, `() => !!(URL.createObjectURL = (blob) => (blob.text().then((text) => document.body.append(text)), "#"))`)
	evaluate[bool](p, `() => !!(HTMLAnchorElement.prototype.click = () => {})`) // so that nothing is saved
	p.click(".problem.error button", "reproducer")
	p.see("body", "--target=x86-64-v3 --canonicalize --test-hang")
	p.see(".cell.removed", "%unused") // the steps before it are still there
}

func TestControlsFitAtEveryWidth(t *testing.T) {
	p := explorerOn(t, example("Vectorize a loop"))
	for _, width := range []int64{390, 1024, 1600} {
		p.do(chromedp.EmulateViewport(width, 800))
		p.point("#step-title strong", "affine-super-vectorize")
		cramped := evaluate[[]string](p, `() => [...document.querySelectorAll("#top, .bar, #heading, #step-title strong")]
			.filter((e) => e.scrollWidth > e.clientWidth).map((e) => e.innerText)`)
		if len(cramped) > 0 {
			t.Errorf("at %d pixels these are cut off: %q", width, cramped)
		}
	}
}

func TestAccessibility(t *testing.T) {
	axe, err := os.ReadFile("../../web/node_modules/axe-core/axe.min.js")
	if err != nil {
		t.Skip("needs `npm ci` in web/")
	}
	p := explorerOn(t, example("Vectorize a loop"))
	evaluate[bool](p, "() => { "+string(axe)+"; return true }")
	p.click(".cell.added .t-op", "")
	p.tab("List")
	for _, theme := range []string{"one", "the other"} {
		for _, view := range []string{"Diff", "Graph", "Assembly"} {
			p.tab(view)
			p.point("#stage > *", "")
			p.await("the end of fading", `() => document.getAnimations().length === 0`)
			findings := evaluate[[]string](p, `async () => (await axe.run({resultTypes: ["violations"]})).violations
				.filter(({impact}) => impact === "serious" || impact === "critical")
				.flatMap(({id, nodes}) => nodes.slice(0, 3).map((node) => id + ": " + node.html + node.failureSummary))`)
			if len(findings) > 0 {
				t.Errorf("%s, in %s theme:\n%s", view, theme, strings.Join(findings, "\n"))
			}
		}
		p.click("#theme", "")
	}
}

func TestSteppingThroughASchedule(t *testing.T) {
	p := explorerOn(t, example("A schedule in the transform dialect"))
	p.step("match")
	p.see(".cell.handle", "linalg.matmul")
	p.step("tile_using_for")
	p.see(".cell.added.handle", "scf.for")
	p.tab("Rewrites")
	p.see(".rewrites .cell.added", "scf.for")
}
