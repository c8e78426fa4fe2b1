package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/irscope/irscope/cmd/cli/clitest"
	"github.com/irscope/irscope/session/api"
	"github.com/irscope/irscope/web"
)

// everyExample returns the gallery and the lessons' examples, each with a title.
func everyExample() []web.Example {
	examples := slices.Clone(web.Examples())
	for _, lesson := range must(web.ReadLessons(web.BuiltInLessons())) {
		for _, part := range lesson.Parts[:len(lesson.Parts)-1] {
			example := *part.Example
			example.Title = lesson.Title
			examples = append(examples, example)
		}
	}
	return examples
}

func TestEveryExampleShowsItsStepAndCompiles(t *testing.T) {
	server := serve(t)
	for _, example := range everyExample() {
		document := example.Document
		transcript := server.explore(document)
		if transcript.Assembly == "" {
			t.Errorf("%s: %v", example.Title, transcript.Diagnostics)
			continue
		}
		changed := func(name string) bool {
			return slices.ContainsFunc(transcript.Steps, func(s api.TranscribedStep) bool {
				return s.Changed && s.Name == name
			})
		}
		if step := document.View.Step; step != nil && !changed(step.Name) {
			t.Errorf("%s opens at %s, which changes nothing", example.Title, step.Name)
		}
		own := transcript.Steps[1:]
		if automatic := slices.IndexFunc(own, func(s api.TranscribedStep) bool { return s.Automatic }); automatic >= 0 {
			own = own[:automatic]
		}
		idle := !slices.ContainsFunc(own, func(s api.TranscribedStep) bool { return s.Changed })
		if idle && example.Exercise == nil && document.Pipeline != "" {
			t.Errorf("the pipeline of %s changes nothing", example.Title)
		}
	}
}

func TestUpstreamAcceptsEveryExample(t *testing.T) {
	var sources []string
	for _, example := range everyExample() {
		sources = append(sources, example.Document.Source)
	}
	opt := exec.Command(clitest.Tool(t, "mlir-opt"), "--split-input-file", "-o", os.DevNull)
	opt.Stdin = strings.NewReader(strings.Join(sources, "\n// -----\n"))
	if report, err := opt.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, report)
	}
}

func TestEachExerciseRejectsItsStartAndAcceptsItsSolution(t *testing.T) {
	c := connect(serve(t))
	unmet := func(document api.Document, exercise *api.Exercise) []api.Mark {
		c.edit(document)
		return slices.DeleteFunc(must(ask(c, api.Grade, *exercise, nil)), func(mark api.Mark) bool { return mark.Met })
	}
	for _, lesson := range must(web.ReadLessons(web.BuiltInLessons())) {
		last := lesson.Parts[len(lesson.Parts)-2]
		if last.Solution == nil {
			t.Errorf("%s does not end in an exercise with a solution", lesson.Name)
			continue
		}
		if len(unmet(last.Example.Document, last.Example.Exercise)) == 0 {
			t.Errorf("%s is solved from the start", lesson.Name)
		}
		if marks := unmet(*last.Solution, last.Example.Exercise); len(marks) > 0 {
			t.Errorf("the solution of %s misses %v", lesson.Name, marks)
		}
	}
}

func TestDoingATeachersLesson(t *testing.T) {
	lesson := writeFile(t, "1-twins.md", "\uFEFF# Twins\r\n\r\nMerge *them*. <script>throw 1</script>\r\n\r\n```live\r\n"+
		"// avoid: %twin => No twin\r\n// hint: Try cse.\r\n\r\nfunc.func @f(%a: i8) -> (i8, i8) {\r\n"+
		"%one = arith.muli %a, %a : i8\r\n"+
		"%twin = arith.muli %a, %a : i8\r\nreturn %one, %twin : i8, i8 }\r\n```\r\n")
	server := serve(t, "--lessons", filepath.Dir(lesson))
	p := open(t, server.url+"/lessons")
	p.click("a", "Twins")
	p.see("p em", "them")
	p.await("the live example",
		`() => document.querySelector("iframe").contentDocument.querySelector(".cell")?.innerText.length > 0`)

	p.do(chromedp.Navigate(server.url + "/lessons/twins/0"))
	p.click("#check", "")
	p.see(".try", "✗No twin")
	p.click(".chip", "hint")
	p.see(".problem", "Try cse.")
	p.write("#pipeline-text", "--cse")
	p.see(".cell.removed", "%twin")
	p.click("#check", "")
	p.see(".solved", "Solved")
	p.do(chromedp.Navigate(server.url + "/lessons"))
	p.see("li.solved", "Twins")
}

func TestReference(t *testing.T) {
	p := open(t, serve(t).url+"/reference")
	p.see("article", "memref.subview")
	p.write("#filter", "scf-for-to-while")
	p.miss("article", "memref.subview")
	p.do(chromedp.Navigate(evaluate[string](p, `() => document.querySelector("article:not([hidden]) a").href`)))
	p.see(".cell.added", "scf.while")
}

func TestTheReferenceRanksAnExactNameFirst(t *testing.T) {
	p := open(t, serve(t).url+"/reference")
	p.write("#filter", "ub.poison")
	p.see("#best article:first-child pre", "%blank = ub.poison")
	p.do(chromedp.Navigate(evaluate[string](p, `() => document.querySelector("article:not([hidden]) a[href*='/op/']").href`)))
	p.see(".cell", "ub.poison")
}
