package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/irscope/irscope/session/api"
)

const twoFolds = `func.func @f(%x: i32) -> (i32, i32) {
     %zero = arith.constant 0 : i32
     %first = arith.addi %x, %zero : i32
     %second = arith.addi %x, %zero : i32
     return %first, %second : i32, i32
}`

func TestAShieldFollowsItsOp(t *testing.T) {
	p := explorerOn(t, api.Document{Source: twoFolds, Pipeline: "--pass-pipeline='builtin.module(func.func(canonicalize,cse))'"})
	p.tab("Why not")
	p.click(".cell.removed", "%second = ")
	p.click("#drawer .chip", "Shield it")
	p.see("#pipeline-text", "func.func(canonicalize{shield=4:16:1},cse)")

	p.do(chromedp.Focus("#source .cm-content")) // a click would select another op
	p.press(kb.Home, kb.ModifierCtrl)
	must(chromedp.Call(p.ctx, input.InsertText, input.InsertTextParams{Text: "// A line above.\n"}))
	p.see("#pipeline-text", "shield=5:16:1")
	p.see(".cell.removed", "%first = ")
	p.miss(".cell.removed", "%second = ")
	p.see("#drawer .chip", "Stop shielding")

	p.click("#format", "")
	p.see("#pipeline-text", "shield=5:13:1")
	p.write("#source", strings.ReplaceAll(strings.Replace(twoFolds, "%second = arith.addi %x, %zero : i32", "", 1), "%second", "%x"))
	p.see("#pipeline-text", "func.func(canonicalize,cse)")
}

func TestApplyingOneRewriteWithinAPassPipeline(t *testing.T) {
	p := explorerOn(t, api.Document{Source: twoFolds, Pipeline: "--cse=shield=4 --pass-pipeline='builtin.module(canonicalize)'"})
	p.tab("Why not")
	p.click(".cell.removed", "%second = ")
	p.see(".try .place", "Apply only this first")
	evaluate[bool](p, `() => { const link = (`+find+`)(".try .place", "Apply only"); link.click(); link.click(); return true }`)
	p.see("#pipeline-text", "builtin.module(canonicalize{apply-once=fold only-at=4:16:1},canonicalize)")
	p.see(".step[aria-current]", "canonicalize−1")
}

func TestThePassOfThePatternsComesAndGoesWithThem(t *testing.T) {
	const bad = "Pattern Bad => replace op<arith.addi>(a: Value, b: Value) with op<arith.addf>(a, b);"
	p := explorerOn(t, api.Document{Source: twoFolds, Pipeline: "--symbol-dce"})
	p.do(chromedp.SetUploadFiles("#file", []string{writeFile(t, "bad.pdll", bad)}))
	p.see("#pipeline-text", "--apply-patterns")
	p.tab("Rewrites")
	p.see(".fault", "Bad went wrong on arith.addi")

	p.click("#patterns", "")
	p.press("a", kb.ModifierCtrl)
	p.press(kb.Backspace)
	p.miss("#pipeline-text", "--apply-patterns")
	p.see("#pipeline-text", "--symbol-dce")
}

func TestArgumentsAreShownAndGoWithTheirSource(t *testing.T) {
	p := explorerOn(t, api.Document{Source: twoFolds, Pipeline: "--canonicalize"})
	p.tab("Check")
	p.see(".verdict", "agrees")
	p.write("[aria-label=Arguments]", "7")
	p.press(kb.Enter)
	p.see(".verdict", "runs on 1 input")
	p.see("[role=tab]", "Check (your arguments)")

	p.write("#source", "func.func @g(%a: f32, %b: f32) -> f32 {\n  return %b : f32\n}")
	p.miss("[role=tab]", "your arguments")
	p.see(".verdict", "inputs")
}
