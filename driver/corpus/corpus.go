// Package corpus puts every pass on a file of IR through [driver.Check]. Files that
// people wrote reach ops and corners that the random programs of package soak do not.
package corpus

import (
	"context"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/irscope/irscope/codegen"
	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/driver/trial"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/syntax"
	"github.com/irscope/irscope/passes"
)

const (
	// A function with made-up arguments is run many times, so it gets few steps. A main is run once.
	stepsWithArguments, stepsOfMain = 20_000, 2_000_000
	timePerPipeline                 = 2 * time.Minute
)

// A Report says what was tried on some files, and what went wrong.
type Report struct {
	// Files counts those that could be read, and Runnable those with a function that is defined on some input.
	Files, Runnable int
	// Changed counts the pairs of a file and a pipeline that changed it.
	// Compared counts those that were then run, and Native those that also were as native code.
	Changed, Compared, Native int
	// Findings are changed results, crashes and invalid IR, each after the flags that show it.
	Findings []string
}

// Add adds another report to r.
func (r *Report) Add(other Report) {
	r.Files, r.Runnable = r.Files+other.Files, r.Runnable+other.Runnable
	r.Changed, r.Compared, r.Native = r.Changed+other.Changed, r.Compared+other.Compared, r.Native+other.Native
	r.Findings = append(r.Findings, other.Findings...)
}

func (r Report) String() string {
	return fmt.Sprintf("%d files, of which %d run; %d pipelines changed one, %d of those were compared, and %d as native code; %s",
		r.Files, r.Runnable, r.Changed, r.Compared, r.Native, ir.Plural(len(r.Findings), "finding"))
}

type file struct {
	Report
	ctx      context.Context
	registry *passes.Registry
	module   *ir.Op // never changed
	scratch  *ir.Op // a copy, which serves until a pass changes it
	baseline *trial.Trial
}

// Check tries on a source each pass by itself, the passes of each "// RUN:" line, and the
// automatic lowering with and without -O. It passes over a source that is not valid IR.
func Check(ctx context.Context, registry *passes.Registry, source string) Report {
	source, _, _ = strings.Cut(source, "// OUTPUT:")
	module, err := driver.Read(source, syntax.ParseOptions{Dialects: registry.Dialects, AllowUnregistered: true})
	if err != nil {
		return Report{}
	}
	f := &file{Report: Report{Files: 1}, ctx: ctx, registry: registry, module: module}
	options := trial.Options{Steps: stepsWithArguments}
	if len(trial.Entries(module, "main")) > 0 {
		options.Steps = stepsOfMain
	}
	baseline, verdict := trial.Start(ctx, registry, module, options)
	f.baseline, f.Runnable = baseline, min(verdict.Inputs, 1)
	tried := map[string]bool{}
	for _, pipeline := range pipelinesFor(registry, source) {
		if flags := pipeline.Flags(); !tried[flags] && f.changes(pipeline) {
			tried[flags] = true
			f.check(flags, driver.Recipe{Passes: pipeline}, false)
		}
	}
	f.check("--lower", driver.Recipe{}, true)
	f.check("-O", driver.Recipe{Optimize: true}, true)
	return f.Report
}

var (
	runLine   = lazyRegexp(`(?m)^// RUN:.*`)
	shellWord = lazyRegexp(`(?:[^\s'"]|'[^']*'|"[^"]*")+`)
)

func lazyRegexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

func pipelinesFor(registry *passes.Registry, source string) (pipelines []passes.Pipeline) {
	for _, pass := range registry.Passes {
		if step, err := registry.Step(pass.Name, ""); err == nil {
			pipelines = append(pipelines, passes.Pipeline{step})
		}
	}
	quotes := strings.NewReplacer(`'`, "", `"`, "")
	for _, line := range runLine().FindAllString(source, -1) {
		var flags []string
		for _, word := range shellWord().FindAllString(line, -1) {
			if flag := quotes.Replace(word); registry.IsPassFlag(flag) {
				flags = append(flags, flag)
			}
		}
		if pipeline, err := registry.ParseFlags(flags); err == nil {
			pipelines = append(pipelines, pipeline)
		}
	}
	return pipelines
}

func (f *file) copy() (*ir.Op, error) { return ir.NewBuilder().Clone(f.module, nil), nil }

func (f *file) manager(*ir.Op) (*passes.Manager, error) {
	return &passes.Manager{Registry: f.registry, Sequential: true, Untrusted: true, Machine: driver.MachineOf(codegen.HostTarget())}, nil
}

// changes reports whether a pipeline changes the file, or crashes. Most do neither, and need no copy of their own.
func (f *file) changes(pipeline passes.Pipeline) (changed bool) {
	if f.scratch == nil {
		f.scratch, _ = f.copy()
	}
	m, _ := f.manager(f.scratch)
	m.SkipVerify = true
	m.After = func(_ *passes.Step, outcome passes.Outcome) error {
		changed = changed || outcome.Changed
		return nil
	}
	ctx, cancel := context.WithTimeout(f.ctx, timePerPipeline)
	defer cancel()
	err := m.Run(ctx, f.scratch, pipeline)
	if changed || err != nil {
		f.scratch = nil
	}
	return changed || isFault(err)
}

// isFault tells a crash, invalid IR or a hang from a pass's refusal.
func isFault(err error) bool { return err != nil && faultMessage().MatchString(err.Error()) }

var faultMessage = lazyRegexp(`internal error|\(after [\w-]+\)|` + context.DeadlineExceeded.Error())

func (f *file) check(flags string, recipe driver.Recipe, lower bool) {
	changed, compared := 0, 0
	check := driver.Check{
		Read: f.copy, Manager: f.manager, Recipe: recipe, Lower: lower, Baseline: f.baseline,
		Native: &driver.Native{Options: codegen.Options{Vectorize: true, Verify: true}},
	}
	check.Report = func(step *passes.Step, verdict trial.Verdict) {
		ran := verdict.Inputs > 0 || verdict.Kind == trial.Differs
		switch {
		case step == driver.NativeStep && ran:
			f.Native++
		case step != driver.NativeStep && ran:
			changed, compared = 1, 1
		case step != driver.NativeStep:
			changed = 1
		}
		if verdict.Kind == trial.Differs || isFault(verdict.Why) {
			f.Findings = append(f.Findings, fmt.Sprintf("%s: %s %v", flags, step.Pass.Name, verdict))
		}
	}
	ctx, cancel := context.WithTimeout(f.ctx, timePerPipeline)
	defer cancel()
	if _, err := check.Run(ctx); isFault(err) {
		f.Findings = append(f.Findings, fmt.Sprintf("%s: %s", flags, ir.Diagnostics(err)[0].Message))
	}
	f.Changed, f.Compared = f.Changed+changed, f.Compared+compared
}
