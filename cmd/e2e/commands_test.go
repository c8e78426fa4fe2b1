package e2e

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/irscope/irscope/cmd/cli/clitest"
	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/session"
	"github.com/irscope/irscope/session/api"
	"github.com/irscope/irscope/visual"
	"github.com/irscope/irscope/web"
)

// An inquirer asks one session questions, as the page would.
type inquirer struct {
	t       *testing.T
	session *session.Session
	events  [][]byte
}

func inquire(t *testing.T, document api.Document) *inquirer {
	s := session.New(session.Host{Registry: driver.Standard(), Time: time.Minute, Memory: 1 << 30}, document)
	t.Cleanup(s.Close)
	return &inquirer{t: t, session: s}
}

func (i *inquirer) Emit(event []byte) { i.events = append(i.events, event) }
func (i *inquirer) Doing(string)      {}

func answerTo[P, E, R any](i *inquirer, method api.Method[P, E, R], params P) (result R) {
	i.t.Helper()
	i.events = nil
	answer, err := i.session.Answer(context.Background(), string(method), must(json.Marshal(params)), i)
	if err != nil {
		i.t.Fatal(err)
	}
	check(json.Unmarshal(answer, &result))
	return result
}

// inShell runs a command in a folder that holds input.mlir, with this binary as irscope.
func inShell(t *testing.T, source, command string) string {
	t.Helper()
	folder := t.TempDir()
	check(os.WriteFile(filepath.Join(folder, "input.mlir"), []byte(source), 0o600))
	check(os.Symlink(must(os.Executable()), filepath.Join(folder, "irscope")))
	shell := exec.Command("sh", "-c", "PATH=.:$PATH\n"+command)
	var complaints strings.Builder
	shell.Dir, shell.Stderr = folder, &complaints
	output, err := shell.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, &complaints)
	}
	return strings.TrimSpace(string(output))
}

// checkCommand compares what a document's command prints with the page's exact text at the end of its pipeline.
func checkCommand(t *testing.T, document api.Document) {
	t.Helper()
	document.Manual = true
	page := inquire(t, document)
	answerTo(page, api.Transcribe, api.Nothing{})
	var last api.TranscribedStep
	check(json.Unmarshal(page.events[len(page.events)-1], &last))
	command := answerTo(page, api.Command, api.Nothing{})
	if got := inShell(t, document.Source, command); got != strings.TrimSpace(last.IR) {
		t.Errorf("%s prints\n%s\nbut the page shows\n%s", command, got, last.IR)
	}
}

// adopted returns a document with the automatic lowering's passes in its pipeline.
func adopted(t *testing.T, document api.Document) api.Document {
	page := inquire(t, document)
	answerTo(page, api.Compile, api.Nothing{})
	for _, event := range page.events {
		var steps []visual.Step
		check(json.Unmarshal(event, &steps))
		for _, step := range steps {
			if step.Automatic && step.Changed && !step.Partial {
				document.Pipeline += "\n--" + step.Name + "='" + step.Options + "'"
			}
		}
	}
	return document
}

func TestCommandsMakeWhatThePageShows(t *testing.T) {
	for _, example := range web.Examples() {
		t.Run(example.Title, func(t *testing.T) {
			t.Parallel()
			document := example.Document
			checkCommand(t, document)
			checkCommand(t, adopted(t, document))
			for _, chip := range answerTo(inquire(t, document), api.Suggest, api.Nothing{}) {
				next := document
				next.Pipeline += "\n--" + chip
				checkCommand(t, next)
			}
		})
	}
	forTarget := example("A matmul under -O")
	forTarget.Target = "aarch64"
	checkCommand(t, adopted(t, forTarget))
	checkCommand(t, api.Document{
		Source:   "func.func @f() { %x = \"my.op\"() : () -> i1\n return }",
		Pipeline: "builtin.module(func.func(cse,canonicalize)) --cse=\"control-attr=a;$b`c`\" # --inline",
		Patterns: "// it's $HOME and `this` \\n %d\n",
	})
}

func TestTheAssemblyIsThatOfAsm(t *testing.T) {
	// Only the back end vectorizes a loop of branches.
	const source = `func.func @twice(%m: memref<1024xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %end = arith.constant 1024 : index
  cf.br ^loop(%c0 : index)
^loop(%i: index):
  %x = memref.load %m[%i] : memref<1024xf32>
  %y = arith.addf %x, %x : f32
  memref.store %y, %m[%i] : memref<1024xf32>
  %next = arith.addi %i, %c1 : index
  %again = arith.cmpi slt, %next, %end : index
  cf.cond_br %again, ^loop(%next : index), ^done
^done:
  return
}`
	shown := answerTo(inquire(t, api.Document{Source: source, Optimize: true}), api.Transcribe, api.Nothing{}).Assembly
	printed := inShell(t, source, "irscope asm -O --target=x86-64-v3 input.mlir")
	printed = regexp.MustCompile(`(?m)^\s*# line .*\n`).ReplaceAllString(printed, "")
	if strings.TrimSpace(shown) != printed || !strings.Contains(shown, "vaddps") {
		t.Errorf("the page shows\n%s\nand asm prints\n%s", shown, printed)
	}
}

func TestTheCommandShowsLocationsAsThePageDoes(t *testing.T) {
	checkCommand(t, api.Document{Source: twoFunctions, Pipeline: "--strip-debuginfo"})
}

func TestSavedTestsRun(t *testing.T) {
	page := inquire(t, example("A schedule in the transform dialect"))
	for _, query := range []api.DownloadQuery{{Format: api.FileCheck, Step: 1}, {Format: api.Reproducer}} {
		file := string(answerTo(page, api.Download, query).Content)
		run, _, _ := strings.Cut(strings.TrimPrefix(file, "// RUN: "), "\n")
		if query.Format == api.FileCheck {
			run = strings.Replace(run, "FileCheck", clitest.Tool(t, "FileCheck"), 1)
		}
		inShell(t, file, strings.ReplaceAll(run, "%s", "input.mlir"))
	}
}

func TestCommandsThatAreRefused(t *testing.T) {
	const log = "// -----// IR Dump After Foo (foo) //----- //\nmodule {}"
	for _, test := range []struct {
		document                api.Document
		method, params, message string
	}{
		{api.Document{Pipeline: "--o=elsewhere"}, "command", "", "mend the pipeline"},
		{api.Document{Source: log}, "command", "", "is a log"},
		{api.Document{}, "download", `{"format": "filecheck", "step": 0}`, "only a pass"},
	} {
		page := inquire(t, test.document)
		_, err := page.session.Answer(t.Context(), test.method, []byte(test.params), page)
		if err == nil || !strings.Contains(err.Error(), test.message) {
			t.Errorf("%+v: %v", test.document, err)
		}
	}
}
