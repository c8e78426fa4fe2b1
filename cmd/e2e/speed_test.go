package e2e

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/ir/syntax"
	"github.com/irscope/irscope/session/api"
	"github.com/irscope/irscope/visual"
	"github.com/irscope/irscope/visual/graph"
)

var ownSource = flag.String("source", "", "a file for BenchmarkFeatures to time, as the input called own")

const (
	largeOps = 100_000
	// Each input goes through these passes, and then the automatic lowering.
	cleanUp = "--canonicalize --cse"
	// entry gives an input something to run and to check.
	entry = "\nfunc.func @main() {\n  %one = arith.constant 1 : i32\n  vector.print %one : i32\n  return\n}\n"
)

// BenchmarkFeatures takes each input on a tour of the API and of the page, in a
// user's order, and logs the best time of each feature:
//
//	go test ./cmd/e2e -run xx -bench Features -benchtime 3x -v
func BenchmarkFeatures(b *testing.B) {
	inputs := [][2]string{{"kernel", kernels(1)}, {"functions", kernels(largeOps)}, {"chain", chain(largeOps)}}
	if *ownSource != "" {
		inputs = append(inputs, [2]string{"own", string(must(os.ReadFile(*ownSource)))})
	}
	for _, input := range inputs {
		for _, route := range []struct {
			name string
			take func(*tour)
		}{{"http", (*tour).http}, {"socket", (*tour).socket}, {"log", (*tour).log}, {"page", (*tour).page}} {
			b.Run(input[0]+"/"+route.name, func(b *testing.B) {
				t := &tour{server: serve(b), document: api.Document{Source: input[1] + entry, Pipeline: cleanUp}}
				for b.Loop() {
					t.document.Source += "// no cache has seen this\n"
					route.take(t)
				}
				for _, timing := range t.best {
					b.Logf("%-28s %9.1f ms  %s", timing.feature, timing.time.Seconds()*1000, timing.refusal)
				}
			})
		}
	}
}

// kernels returns copies of the benchmarks' kernels that have at least so many ops.
func kernels(ops int) string {
	var text strings.Builder
	paths := must(filepath.Glob("../../bench/kernels/*.mlir"))
	options := syntax.ParseOptions{Dialects: driver.Standard().Dialects}
	for i := 0; ops > 0; i++ {
		module := must(driver.Read(string(must(os.ReadFile(paths[i%len(paths)]))), options))
		ops -= len(slices.Collect(module.Region(0).Walk()))
		kernel := syntax.String(module.Body().First(), syntax.PrintOptions{LocalScope: true})
		text.WriteString(strings.Replace(kernel, "@kernel", fmt.Sprint("@kernel", i), 1))
	}
	return text.String()
}

// A tour times features on one document.
type tour struct {
	server   *server
	document api.Document
	best     []timing
}

type timing struct {
	feature string
	time    time.Duration
	refusal string // if the input is past one of the feature's limits
}

func (t *tour) record(feature string, elapsed time.Duration, refusal error) {
	if i := slices.IndexFunc(t.best, func(known timing) bool { return known.feature == feature }); i >= 0 {
		t.best[i].time = min(t.best[i].time, elapsed)
	} else if refusal != nil {
		t.best = append(t.best, timing{feature, elapsed, refusal.Error()})
	} else {
		t.best = append(t.best, timing{feature, elapsed, ""})
	}
}

func (t *tour) time(feature string, use func()) {
	start := time.Now()
	use()
	t.record(feature, time.Since(start), nil)
}

// timeAnswer times one question.
func timeAnswer[P, E, R any](t *tour, feature string, c *client, method api.Method[P, E, R], params P) R {
	start := time.Now()
	result, err := ask(c, method, params, func(E) {})
	t.record(feature, time.Since(start), err)
	return result
}

func (t *tour) http() {
	var link api.SharedLink
	manual := t.document
	manual.Manual = true
	t.time("explore two passes", func() { t.server.explore(manual) })
	t.time("explore to assembly", func() { t.server.explore(t.document) })
	t.time("store a link", func() { link = t.server.share(t.document) })
	t.time("open a link", func() { t.server.request("GET", "/s/"+link.ID, "") })
}

// open times a document from an edit to its first rows, and on to all its steps.
func (t *tour) open(c *client, document api.Document) (steps []*visual.Step) {
	c.edit(document)
	t.time("every step", func() {
		timeAnswer(t, "first step", c, api.Show, api.Pane{})
		must(ask(c, api.Compile, api.Nothing{}, func(batch []*visual.Step) { steps = append(steps, batch...) }))
	})
	return steps
}

// stepThrough times the slowest change of step.
func (t *tour) stepThrough(c *client, steps []*visual.Step, view string, pane api.Pane) {
	var slowest time.Duration
	for _, step := range steps {
		start := time.Now()
		pane.Step = step.Index
		must(ask(c, api.Show, pane, nil))
		slowest = max(slowest, time.Since(start))
	}
	t.record("slowest step: "+view, slowest, nil)
}

func (t *tour) socket() {
	c := connect(t.server)
	steps := t.open(c, t.document)
	t.stepThrough(c, steps, "IR", api.Pane{})
	t.stepThrough(c, steps, "diff", api.Pane{Diff: true})
	timeAnswer(t, "exact diff", c, api.Show, api.Pane{Step: 2, Diff: true, Exact: true})
	for _, kind := range []string{"data", "control", "calls", "iterations"} {
		timeAnswer(t, "graph: "+kind, c, api.Draw, api.GraphQuery{Step: 2, Options: graph.Options{Kind: kind}})
	}
	for _, overlay := range []string{"dominance", "liveness", "ranges", "aliasing", "dependences", "in-place"} {
		timeAnswer(t, "overlay: "+overlay, c, api.Show, api.Pane{Step: 2, Overlay: overlay})
	}
	busiest := slices.MaxFunc(steps, func(a, b *visual.Step) int { return cmp.Compare(opsAdded(a), opsAdded(b)) }).Index
	page := timeAnswer(t, "rewrites: list", c, api.Rewrites, api.RewritesQuery{Step: busiest})
	timeAnswer(t, "rewrites: last", c, api.Show, api.Pane{Step: busiest, Diff: true, Rewrite: page.Total})
	timeAnswer(t, "rewrites: previous", c, api.Show, api.Pane{Step: busiest, Diff: true, Rewrite: page.Total - 1})
	timeAnswer(t, "lineage", c, api.Trace, api.TraceQuery{Line: 3})
	timeAnswer(t, "search", c, api.Search, "no such text")
	timeAnswer(t, "one function's steps", c, api.Touching, "main")
	timeAnswer(t, "hover an instruction", c, api.Describe, "vaddps ymm0, ymm1, ymm2")
	timeAnswer(t, "download the assembly", c, api.Download, api.DownloadQuery{Format: api.StepText, Step: len(steps) - 1})
	timeAnswer(t, "export as HTML", c, api.Download, api.DownloadQuery{Format: api.HTML})
	timeAnswer(t, "suggest passes", c, api.Suggest, api.Nothing{})
	timeAnswer(t, "run", c, api.Run, api.RunQuery{})
	timeAnswer(t, "check", c, api.Check, "")
}

func opsAdded(step *visual.Step) int {
	if step.Kind != visual.Pass {
		return 0
	}
	return step.Added
}

// log opens a log that goes back and forth between the input and its canonical form. For a large input it has 100 MB.
func (t *tour) log() {
	const header, rounds = "// -----// IR Dump After Canonicalizer (canonicalize) //----- //\n", 12
	round := header + irscope(t.server.t, t.document.Source, "opt") +
		header + irscope(t.server.t, t.document.Source, "opt", "--canonicalize", "--cse")
	c := connect(t.server)
	steps := t.open(c, api.Document{Source: strings.Repeat(round, rounds)})
	t.stepThrough(c, steps[:4], "diff", api.Pane{Diff: true})
}

// paint waits, frame by frame, for a condition on the page. It returns the page's clock after the frame that met it.
const paint = `async (condition) => {
	while (!condition()) await new Promise(requestAnimationFrame);
	await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
	return performance.now();
}`

func (t *tour) page() {
	p := open(t.server.t, t.server.share(t.document).URL)
	defer p.close()
	milliseconds := func(function string) time.Duration {
		return time.Duration(evaluate[float64](p, function) * float64(time.Millisecond))
	}
	sightOf := func(selector string) time.Duration {
		return milliseconds(fmt.Sprintf(`() => (%s)(() => document.querySelector(%q))`, paint, selector))
	}
	t.record("load to first step", sightOf("#stage .cell"), nil)
	t.record("load to every step", sightOf(".step[title=assembly]"), nil)
	p.point("#stage .cell", "")
	t.record("slowest click on a step", milliseconds(`async () => {
		let slowest = 0;
		for (const step of document.querySelectorAll(".step")) {
			const start = performance.now();
			step.click();
			await null; // the page has heard the click
			slowest = Math.max(slowest, await (`+paint+`)(() => stage.ariaBusy === "false") - start);
		}
		return slowest;
	}`), nil)
	p.click("#source .cm-line", "func.func")
	p.press(kb.End + kb.Enter + "%")
	p.see(".cm-tooltip-autocomplete", "")
	p.press(kb.Escape)
	t.time("complete a value", func() {
		p.do(chromedp.KeyEvent(" ", chromedp.KeyModifiers(kb.ModifierCtrl)))
		sightOf(".cm-tooltip-autocomplete")
	})
}
