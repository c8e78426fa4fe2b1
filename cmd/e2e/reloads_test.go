package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/irscope/irscope/session/api"
)

func (p *page) seePipeline(text string) {
	p.t.Helper()
	p.await("the pipeline "+text, `(text) =>
		[...document.querySelectorAll("#pipeline-text .cm-line")].map((line) => line.textContent).join("\n") === text`, text)
}

func TestAReplacedPipelineStaysInTheHistory(t *testing.T) {
	p := explorerOn(t, api.Document{Source: twoFolds})
	p.write("#pipeline-text", "--sccp")
	p.write("#pipeline-text", "--canonicalize\n--inline\n--cse")
	for _, preset := range []string{"Clean up", "Tile loops"} {
		p.click("#presets", "")
		p.click(".item", preset)
	}
	p.do(chromedp.Reload())
	p.see("#pipeline-text", "tile")
	p.openDraft("--inline")
	p.seePipeline("--canonicalize\n--inline\n--cse")
	p.openDraft("--sccp")
	p.seePipeline("--sccp")
}

func TestAnAttemptFollowsItsExercise(t *testing.T) {
	file := writeFile(t, "twins.md", twinsLesson)
	server := serve(t, "--lessons", filepath.Dir(file))
	p := open(t, server.url+"/lessons/twins/0")
	visit := func(part string) { p.do(chromedp.Navigate(server.url + "/lessons/twins/" + part)) }
	insert := func(blocks string) {
		check(os.WriteFile(file, []byte(strings.Replace(twinsLesson, "```live", blocks+"```live", 1)), 0o600))
	}
	p.write("#pipeline-text", "--cse")
	p.see(".cell.removed", "%twin")

	warmUp := "```live\n// lacks: arith.addi\n\n" + emptyFunction("warm_up") + "\n```\n\n"
	insert(warmUp)
	visit("0")
	p.see("#source", "@warm_up")
	p.write("#pipeline-text", "--sccp")
	visit("1")
	p.seePipeline("--cse")

	// This one differs from the exercise in its goals alone.
	_, exercise, _ := strings.Cut(twinsLesson, "Merge them.")
	insert(warmUp + strings.Replace(strings.TrimSpace(exercise), "%twin", "%one", 1) + "\n\n")
	visit("2")
	p.seePipeline("--cse")
	visit("0")
	p.seePipeline("--sccp")

	// The first release stored an attempt under its position, with nothing else.
	evaluate[bool](p, `(attempt) => {
		localStorage.clear();
		return !!(localStorage["irscope.attempt./lessons/twins/0"] = JSON.stringify(attempt));
	}`, api.Document{Source: exercise[strings.Index(exercise, "func.func"):strings.LastIndex(exercise, "```")], Pipeline: "--inline"})
	insert("")
	visit("0")
	p.seePipeline("--inline")
	insert(warmUp)
	visit("1")
	p.seePipeline("--inline")
}

func TestAReloadKeepsWhatIsBesideTheServersFile(t *testing.T) {
	path := writeFile(t, "kernel.mlir", emptyFunction("on_disk"))
	p := open(t, serve(t, path).url)
	p.write("#pipeline-text", "--cse")
	p.do(chromedp.Reload())
	p.seePipeline("--cse")
	p.see("#status", "Following")
	check(os.WriteFile(path, []byte(emptyFunction("saved")), 0o600))
	p.see(".cell", "@saved")

	p.click("#examples", "")
	p.click(".item", "A vectorized matmul")
	p.do(chromedp.Reload())
	p.see("#source", "linalg.matmul")
	p.click("#examples", "")
	p.click(".item", "Follow it again")
	p.see(".cell", "@saved")
}

func TestArgumentsOutliveALinkAndAReload(t *testing.T) {
	p := explorerOn(t, api.Document{Source: twoFolds, Pipeline: "--canonicalize"})
	p.tab("Check")
	p.see(".verdict", "agrees")
	p.write("[aria-label=Arguments]", "7")
	p.press(kb.Enter)
	p.see("[role=tab]", "your arguments")
	p.do(chromedp.Reload())
	p.see("[role=tab]", "your arguments")

	linked := open(t, p.share("#short-link"))
	linked.write("#pipeline-text", "--cse")
	linked.do(chromedp.Reload())
	linked.click("[role=tab]", "Check (your arguments)")
	linked.see(".verdict", "runs on 1 input")
	linked.await("the arguments", `() => document.querySelector("[aria-label=Arguments]").value === "7"`)
}

func TestAPassMovesWithItsComments(t *testing.T) {
	p := explorerOn(t, api.Document{Source: twoFolds, Pipeline: "--canonicalize # why\n# note\n--cse\n# end"})
	p.tab("List")
	p.click("[aria-label='Move down: canonicalize']", "")
	p.click("[aria-label='Run canonicalize']", "")
	p.tab("Text")
	p.seePipeline("# note\n--cse\n# --canonicalize # why\n# end")
}

func TestWhatALinkLostIsSaidOnlyOfTheLink(t *testing.T) {
	p := explorerOn(t, api.Document{Source: twoFolds, View: &api.View{Step: &api.StepName{Name: "gone"}}})
	p.see("#notice", "not in the compilation")
	p.compose("another")
	p.miss("#notice", "")
}

func TestUndoBringsBackAShield(t *testing.T) {
	p := explorerOn(t, api.Document{Source: twoFolds, Pipeline: "--canonicalize=shield=4"})
	p.click("#source .cm-line", "%second = ")
	p.press("k", kb.ModifierCtrl, kb.ModifierShift)
	p.seePipeline("--canonicalize")
	p.press("z", kb.ModifierCtrl)
	p.seePipeline("--canonicalize=shield=4")
}
