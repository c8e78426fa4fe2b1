package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/irscope/irscope/codegen"
	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/syntax"
	"github.com/irscope/irscope/passes"
)

const defaultSplitMarker = "// -----"

type optJob struct {
	*job
	output, splitMarker, outputMarker      string
	verifyDiagnostics, runReproducer       bool
	showDialects, listPasses, showPipeline bool
	machine                                passes.Machine
}

func runOpt(inv *invocation) error {
	o, f := &optJob{job: newJob(inv)}, inv.flags
	f.StringVar(&o.output, "o", "-", "Write the IR to this `file`.")
	f.BoolFunc("split-input-file",
		"Treat each part between lines of '// -----', or of the given marker, as a file.", o.setSplitMarker)
	f.StringVar(&o.outputMarker, "output-split-marker", defaultSplitMarker,
		"Put this `line` between the outputs of the parts.")
	f.BoolVar(&o.verifyDiagnostics, "verify-diagnostics", false,
		"Check diagnostics against the input's expected-error comments and the like.")
	f.BoolVar(&o.runReproducer, "run-reproducer", false, "Run the pipeline that the input, a reproducer, holds.")
	f.BoolVar(&o.showDialects, "show-dialects", false, "List the dialects, and stop.")
	f.BoolVar(&o.listPasses, "list-passes", false, "List the passes, and stop.")
	f.BoolVar(&o.showPipeline, "dump-pass-pipeline", false, "Print the pipeline before running it.")
	f.Func("target", "Tune the passes of -O for this `target`, as asm would. The default is x86-64-v3.", o.setTarget)

	file, err := o.parseCommandLine()
	if err != nil {
		return err
	}
	if o.showDialects || o.listPasses {
		o.list()
		return nil
	}
	if err := o.open(file); err != nil {
		return err
	}
	if o.runReproducer {
		o.pipeline, err = driver.ReproducerPipeline(o.registry, o.source.text)
		if err != nil {
			return err
		}
	}
	if o.showPipeline {
		fmt.Fprintln(o.stderr, o.pipeline)
	}
	defer o.finish()
	return o.withOutput(o.output, o.processParts)
}

func (o *optJob) setTarget(name string) error {
	target, err := codegen.LookupTarget(name)
	if err == nil {
		o.machine = driver.MachineOf(target)
	}
	return err
}

func (o *optJob) setSplitMarker(marker string) error {
	o.splitMarker = marker
	if marker == "true" || marker == "" { // the flag had no value
		o.splitMarker = defaultSplitMarker
	}
	return nil
}

// list prints what --show-dialects or --list-passes asks for.
func (o *optJob) list() {
	if o.showDialects {
		var names []string
		for _, dialect := range o.registry.Dialects {
			names = append(names, dialect.Name)
		}
		slices.Sort(names)
		fmt.Fprintf(o.stdout, "Available Dialects: %s\n", strings.Join(slices.Compact(names), ","))
	}
	if o.listPasses {
		fmt.Fprintln(o.stdout, strings.Join(slices.Sorted(slices.Values(o.registry.PassNames())), "\n"))
	}
}

func (o *optJob) processParts(out io.Writer) (failure error) {
	parts := []string{o.source.text}
	if o.splitMarker != "" {
		parts = splitAt(o.source.text, o.splitMarker)
	}
	process := o.process
	if o.verifyDiagnostics {
		process = o.verify
	}
	o.parsing.FirstLine = 1
	for i, part := range parts {
		if i > 0 {
			fmt.Fprintln(out, o.outputMarker)
			o.parsing.FirstLine += strings.Count(parts[i-1], "\n")
		}
		if err := process(part, out); err != nil {
			failure = o.source.fail(err)
		}
	}
	return failure
}

// verify is like process, but fails only if the diagnostics are not those that the text expects.
func (o *optJob) verify(text string, out io.Writer) error {
	expected := parseExpectations(text, o.parsing.FirstLine)
	o.diagnose = expected.observe
	for _, d := range ir.Diagnostics(o.process(text, out)) {
		expected.observe(d)
	}
	return expected.verdict()
}

// splitAt cuts text at each marker that is not part of a longer run of dashes, as a log's headers are.
func splitAt(text, marker string) (parts []string) {
	start := 0
	for from := 0; ; {
		i := strings.Index(text[from:], marker)
		if i < 0 {
			return append(parts, text[start:])
		}
		from += i + len(marker)
		if !strings.HasPrefix(text[from:], "-") && !strings.HasPrefix(text[from:], "//") {
			parts, start = append(parts, text[start:from-len(marker)]), from
		}
	}
}

func (o *optJob) process(text string, out io.Writer) error {
	module, err := o.parseText(text)
	if err != nil {
		return err
	}
	manager := o.manager(module)
	manager.Machine = o.machine
	if err := manager.Run(o.ctx, module, o.pipeline); err != nil {
		return err
	}
	defer o.reports.time("Output")()
	printing := o.printing
	printing.Unverified = !o.verifyEach
	if err := syntax.Print(out, module, printing); err != nil || printing.LocalScope {
		return err
	}
	_, err = io.WriteString(out, "\n")
	return err
}
