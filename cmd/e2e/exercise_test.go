package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

const twinsLesson = "# Twins\n\nMerge them.\n\n```live\n// keep: source\n// avoid: %twin\n\n" +
	"func.func @first(%a: i8) -> (i8, i8) {\n%one = arith.muli %a, %a : i8\n%twin = arith.muli %a, %a : i8\n" +
	"return %one, %twin : i8, i8 }\n```\n"

func TestAnExerciseFollowsItsTeacherUntilItIsAttempted(t *testing.T) {
	file := writeFile(t, "twins.md", twinsLesson)
	server := serve(t, "--lessons", filepath.Dir(file))
	p := open(t, server.url+"/lessons/twins/0")
	rename := func(function string) {
		check(os.WriteFile(file, []byte(strings.Replace(twinsLesson, "@first", function, 1)), 0o600))
		p.do(chromedp.Navigate(server.url + "/lessons/twins/0"))
	}
	p.see(".cell", "@first")
	rename("@second")
	p.see("#source", "@second")

	p.write("#pipeline-text", "--cse")
	p.see(".cell.removed", "%twin")
	p.click("#check", "")
	p.see(".solved", "Solved")
	p.click("#reset", "")
	p.miss(".solved", "")
	p.do(chromedp.Navigate(server.url + "/lessons"))
	p.see("li", "Twins")
	p.miss("li.solved", "")

	rename("@second")
	p.write("#pipeline-text", "--cse")
	p.see(".cell.removed", "%twin")
	rename("@third")
	p.see("#pipeline-text", "--cse")
	p.see("#drawer .hint", "may have changed")
	p.click("#reset", "")
	p.see("#source", "@third")
	p.miss("#drawer .hint", "may have changed")
}

func TestAFaultyBlockSpoilsOnlyItself(t *testing.T) {
	file := writeFile(t, "twins.md", twinsLesson)
	server := serve(t, "--lessons", filepath.Dir(file))
	faulty := strings.Replace(twinsLesson, "Merge them.", "```live\n// <b>pas</b>: --cse\n```\n\nMerge them.", 1)
	check(os.WriteFile(file, []byte(faulty), 0o600))
	check(os.WriteFile(filepath.Join(filepath.Dir(file), "untitled.md"), nil, 0o600))

	p := open(t, server.url+"/lessons")
	p.see("a", "untitled.md")
	p.click("a", "Twins")
	p.see("[role=alert]", `line 3: "// <b>pas</b>: --cse" is not a setting`)
	p.see("iframe[src$='/twins/1']", "")
	p.do(chromedp.Navigate(server.url + "/lessons/twins/0"))
	p.see("body", "no such lesson")
	p.do(chromedp.Navigate(server.url + "/lessons/untitled"))
	p.see("[role=alert]", "# Its title")
}
