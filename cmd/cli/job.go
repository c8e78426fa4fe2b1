package cli

import (
	"fmt"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strconv"

	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/syntax"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/patterns"
)

// A job is what the commands that run passes have in common.
type job struct {
	*invocation
	source   *source
	pipeline passes.Pipeline

	parsing  syntax.ParseOptions
	printing syntax.PrintOptions
	dumps    dumps
	reports  reports
	counters debugCounters
	tracer   tracer

	verifyEach, sequential bool
	patternsFile, patterns string
	reproducer             string
	remarks                *regexp.Regexp
	// diagnose receives warnings and remarks.
	diagnose func(*ir.Diagnostic)
}

// newJob declares the flags that all such commands take.
func newJob(inv *invocation) *job {
	j, f := &job{invocation: inv}, inv.flags
	j.parsing.Dialects = inv.registry.Dialects
	f.BoolVar(&j.parsing.AllowUnregistered, "allow-unregistered-dialect", false,
		"Accept ops, types and attributes of unknown dialects.")
	f.BoolVar(&j.verifyEach, "verify-each", true, "Verify the IR after each pass (the default).")
	f.BoolVar(&j.sequential, "mlir-disable-threading", false, "Use one thread.")
	f.StringVar(&j.patternsFile, "patterns", "", "Read the patterns for --apply-patterns from this PDLL or PDL `file`.")
	f.Func("remarks-filter", "Print the remarks of the passes whose names match this `regex`.", j.setRemarks)
	f.StringVar(&j.reproducer, "mlir-pass-pipeline-crash-reproducer", "",
		"If a pass fails, write it and its input to this `file`.")
	inv.alias("mlir-pass-pipeline-crash-reproducer", "pass-pipeline-crash-reproducer")
	j.declarePrinting()
	j.dumps.declare(inv)
	j.reports.declare(inv)
	j.counters.declare(inv)
	j.tracer.declare(inv)
	return j
}

func (j *job) setRemarks(pattern string) (err error) {
	j.remarks, err = regexp.Compile(pattern)
	return err
}

func (j *job) declarePrinting() {
	f, p := j.flags, &j.printing
	f.BoolVar(&p.Generic, "mlir-print-op-generic", false, "Print every op in generic form.")
	f.BoolVar(&p.LocalScope, "mlir-print-local-scope", false, "Print no aliases.")
	f.BoolVar(&p.DebugInfo, "mlir-print-debuginfo", false, "Print locations.")
	f.BoolVar(&p.PrettyDebugInfo, "mlir-pretty-debuginfo", false,
		"Print the locations of ops in a form for people, which does not parse.")
	f.BoolVar(&p.NameLocAsPrefix, "mlir-use-nameloc-as-prefix", false, "Name values after their name locations.")
	f.BoolVar(&p.UniqueIDs, "mlir-print-unique-ssa-ids", false, "Never reuse a value's number in another region.")
	f.BoolVar(&p.SkipRegions, "mlir-print-skip-regions", false, "Print regions as {...}.")
	limit := func(name, usage string, target **int64) {
		f.Func(name, usage, func(text string) error {
			n, err := strconv.ParseInt(text, 10, 64)
			*target = &n
			return err
		})
	}
	limit("mlir-elide-elementsattrs-if-larger",
		"Hide the data of constants with more than this `count` of elements.", &p.ElideAbove)
	limit("mlir-print-elementsattrs-with-hex-if-larger",
		"Print constants with more than this `count` of elements in hexadecimal; -1 is never.", &p.HexAbove)
	// These choose among things that irscope does in one way.
	for _, name := range []string{
		"mlir-print-op-on-diagnostic", "mlir-print-stacktrace-on-diagnostic", "mlir-print-assume-verified", "color",
		"mlir-pass-pipeline-local-reproducer", "pass-pipeline-local-reproducer",
	} {
		f.Bool(name, false, "")
	}
}

// parseCommandLine reads the flags and the pipeline, and returns the name of the input.
func (j *job) parseCommandLine() (file string, err error) {
	j.pipeline, file, err = j.parseWithPasses()
	return file, err
}

// start reads the command line and the input.
func (j *job) start() error {
	file, err := j.parseCommandLine()
	if err != nil {
		return err
	}
	return j.open(file)
}

func (j *job) open(file string) (err error) {
	if j.sequential {
		j.printing.Sequential = true
		runtime.GOMAXPROCS(1)
	}
	j.source, err = j.read(file)
	if err != nil {
		return err
	}
	if j.patternsFile != "" {
		j.source.companion, err = j.read(j.patternsFile)
		if err != nil {
			return err
		}
		j.patterns = j.source.companion.text
		if !slices.ContainsFunc(j.pipeline, mayApplyPatterns) {
			fmt.Fprintf(j.stderr, "warning: no pass applies the patterns in %s; add --%s\n", j.patternsFile, patterns.Apply.Name)
		}
	}
	prepareHeap(len(j.source.text))
	j.parsing.Filename, j.diagnose = j.source.name, j.source.print
	return j.dumps.check(j.registry)
}

// mayApplyPatterns reports whether a step applies the user's patterns, or may run a pass that does.
func mayApplyPatterns(step *passes.Step) bool {
	return step.Pass == patterns.Apply || step.Pass.Name == "transform-interpreter"
}

// load starts the job and reads its input as one module.
func (j *job) load() (*ir.Op, error) {
	if err := j.start(); err != nil {
		return nil, err
	}
	module, err := j.parseText(j.source.text)
	return module, j.source.fail(err)
}

func (j *job) parseText(text string) (*ir.Op, error) {
	defer j.reports.time("Parser")()
	return driver.Read(text, j.parsing)
}

// manager returns a pass manager with the instruments that the flags ask for.
func (j *job) manager(module *ir.Op) *passes.Manager {
	m := &passes.Manager{
		Registry: j.registry, Sequential: j.sequential, SkipVerify: !j.verifyEach,
		Out: j.stdout, Log: j.stderr, UserPatterns: j.patterns, PatternsFile: j.patternsFile,
	}
	m.Warn = func(_ *passes.Step, d *ir.Diagnostic) { j.diagnose(d) }
	if j.remarks != nil {
		m.Remark = func(step *passes.Step, d *ir.Diagnostic) {
			if j.remarks.MatchString(step.Pass.Name) {
				j.diagnose(d)
			}
		}
	}
	j.dumps.attach(m, module, j.printing, j.stderr)
	j.counters.attach(m)
	m.After = func(step *passes.Step, outcome passes.Outcome) error {
		j.reports.record(step, outcome)
		return nil
	}
	if j.reproducer != "" {
		j.attachReproducer(m, module)
	}
	j.tracer.attach(m)
	return m
}

// attachReproducer keeps the input of each pass, and writes it out if the pass fails.
func (j *job) attachReproducer(m *passes.Manager, module *ir.Op) {
	input, after := "", m.After
	m.Before = func(*passes.Step) error {
		input = syntax.String(module, j.printing)
		return nil
	}
	m.After = func(step *passes.Step, outcome passes.Outcome) error {
		if err := after(step, outcome); err != nil || outcome.Err == nil {
			return err
		}
		fmt.Fprintf(j.stderr, "note: a reproducer is in %s\n", j.reproducer)
		return os.WriteFile(j.reproducer, []byte(driver.Reproducer(input, passes.Pipeline{step})), 0o666)
	}
}

// finish prints the reports that the flags ask for.
func (j *job) finish() {
	j.reports.print(j.stderr)
	j.counters.print(j.stderr)
}
