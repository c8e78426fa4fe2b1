package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/irscope/irscope/session/api"
)

func TestFindingTheFoldThatRemovedAnOp(t *testing.T) {
	p := explorerOn(t, folding)
	p.click(".cell.removed", "%height = ")
	p.see(".event.own .by", "by fold")
	p.tab("Rewrites")
	p.see(".cell.added", "%border = arith.constant 6")
	p.see(".details", "1 of")
	p.press(kb.ArrowRight)
	p.see(".details", "erase-dead-op")

	p.click(".toggle", "This op")
	p.see(".details", "replaced arith.addi with %h")
	p.see(".cell.removed.lit", "%height")
	p.miss(".cell.added", "")

	p.click(".toggle", "Patterns")
	p.click("[aria-label='Switch off erase-dead-op']", "")
	p.see("#pipeline-text", "--canonicalize=disable-patterns=erase-dead-op")
}

func TestShieldingAnOpAndApplyingOneRewrite(t *testing.T) {
	p := explorerOn(t, folding)
	p.tab("Why not")
	p.click(".cell", "%back = ")
	p.see(".try", "nothing to simplify")

	p.click(".cell.removed", "%height = ")
	p.click("#drawer .chip", "Shield it")
	p.see(".try", "switch this off")
	p.miss(".cell.removed", "%height = ")
	p.click("#drawer .chip", "Stop shielding")

	p.click(".try .place", "Apply only this first")
	p.see(".step[aria-current]", "canonicalize−1")
	p.see(".cell.removed", "%height = ")
}

func TestCheckBlamesARewrite(t *testing.T) {
	p := explorerOn(t, api.Document{Source: folding.Source, Pipeline: "--canonicalize --test-miscompile"})
	p.tab("Check")
	p.see(".step:has(.agrees)", "canonicalize")
	p.see(".step:has(.differs)", "test-miscompile")
	p.see(".verdict", "100")
	p.click(".hint .place", "forget-addend")
	p.see(".details", "forget-addend")
}

func TestLearningWhyALoadDidNotFold(t *testing.T) {
	views := example("Load through a view")
	p := explorerOn(t, views)
	p.tab("Why not")
	p.click(".cell", "%hidden = ")
	p.see(".try", "✗ load-subview")
	p.see(".try .place", "%other")

	mended := strings.Replace(views.Source, "load %other", "load %tile", 1)
	p.write("#source", mended)
	p.see(".cell.edited, .cell.added", "%hidden = memref.load %m")

	p.write("#source", strings.Replace(mended, "[%i] : !tile", "[%i] {no_fold} : !tile", 1))
	p.write("#pipeline-text", "--fold-memref-alias-ops=control-attr=no_fold")
	p.see(".cell:not(.was, .removed)", "%seen = memref.load %tile[%i] {no_fold}")
	p.see(".cell.edited, .cell.added", "%hidden = memref.load %m")

	p.tab("Rewrites")
	p.click("[aria-label='Switch off load-subview']", "")
	p.see(".step[aria-current]", "unchanged")
}

func TestWritingAPatternAndBeingRefuted(t *testing.T) {
	p := explorerOn(t, api.Document{Source: `func.func @f(%a: f32, %b: f32) -> (f32, f32) {
  %d = arith.subf %a, %b : f32
  %sum = arith.addf %d, %b : f32
  %other = arith.mulf %a, %a : f32
  %swapped = arith.addf %b, %other : f32
  return %sum, %swapped : f32, f32
}`})
	p.tab("Patterns")
	p.write("#patterns", "Pattern Wrong {\n  let d = op<arith.subf>(a: Value, b: Value);\n"+
		"  replace op<arith.addf>(d, b) with b;\n}")
	p.see(".cell.removed", "%sum")
	p.see(".step:has(.differs)", "apply-patterns")
	p.see(".verdict", "@f(")
	p.see(".hint .place", "Wrong")

	p.tab("Why not")
	p.click(".cell", "%swapped = ")
	p.see(".try", "✗ Wrong")
	p.see("#patterns .cm-lintRange", "")

	p.tab("Check")
	p.click(".chip", "Reduce")
	p.tab("Source")
	p.miss("#source", "arith.mulf")
	p.see("#source", "arith.subf")
}

func TestSeeingTwoPatternsLoop(t *testing.T) {
	p := explorerOn(t, api.Document{
		Source:   "func.func @f(%a: i8) -> i8 {\n  %r = arith.ori %a, %a : i8\n  return %r : i8\n}",
		Pipeline: "--apply-patterns",
		Patterns: "Pattern There => replace op<arith.xori>(a: Value, b: Value) with op<arith.ori>(a, b);\n" +
			"Pattern Back => replace op<arith.ori>(a: Value, b: Value) with op<arith.xori>(a, b);",
	})
	p.see(".problem.error", "Back → There → Back")
	p.tab("Rewrites")
	p.see(".details", "Back on arith.ori")
	p.press(kb.ArrowRight)
	p.see(".details", "There on arith.xori")
}
