package trial

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/interp"
	"github.com/irscope/irscope/ir/interp/printout"
)

// A BackEnd turns the llvm dialect into native code.
type BackEnd struct {
	// Probe names the function by which that code calls the trial.
	Probe   string
	Compile func(module *ir.Op) (Launch, error)
}

// A Launch runs a compiled function in a new process. It returns an error of package context if time runs out.
type Launch func(entry string, out io.Writer, probe Probe) error

// A Probe answers a call from native code, and may read its memory meanwhile.
type Probe = func(argument uint64, read func(address uint64, size int) ([]byte, error)) (uint64, error)

// A nativeCall is one run, on its way through native code.
type nativeCall struct {
	*frame
	entry   *entry
	before  *run
	outcome *Outcome
}

// Native compares the native code for a module in the llvm dialect with the last module that ran.
func (t *Trial) Native(module *ir.Op, backEnd BackEnd) Verdict {
	program := t.semantics.Load(module)
	h, calls, obstacle := t.prepareCalls(program)
	if len(calls) > 0 {
		obstacle = errors.Join(obstacle, t.launch(program, module, h, calls, backEnd))
	}
	var v Verdict
	approximates := map[*entry]bool{}
	for _, e := range t.entries {
		if function := program.Function(e.name); function != nil {
			approximates[e] = slices.ContainsFunc(program.Reachable(function), approximatesMath)
		}
		for _, r := range e.runs {
			if !r.suitsNativeCode() {
				v.NotNative++
			}
		}
	}
	for _, call := range calls {
		v.Distinct = v.Distinct || call.entry.distinct
		if call.outcome == nil {
			break
		}
		if call.outcome.isInconclusive() {
			obstacle = call.outcome.Err
			continue
		}
		before, expected := *call.before, *call.before.outcome
		expected.Printed, call.outcome.Printed = asPrintedNatively(expected.Printed), asPrintedNatively(call.outcome.Printed)
		before.outcome = &expected
		tolerant := call.entry.inexact || len(expected.inexactWork) > 0 || approximates[call.entry]
		v.judge(&before, call.outcome, tolerant)
		if v.Counterexample != nil {
			return Verdict{Kind: Differs, Counterexample: v.Counterexample}
		}
	}
	return conclude(v, t.entries, obstacle)
}

// suitsNativeCode reports whether the harness can make a run: it resets the globals before each call, and can't outlive an abort.
func (r run) suitsNativeCode() bool { return !r.isSequence() && !r.outcome.isAborted() }

func (t *Trial) prepareCalls(program *interp.Program) (h *harness, calls []*nativeCall, obstacle error) {
	var functions []*ir.Op
	for _, e := range t.entries {
		if len(e.runs) > 0 {
			functions = append(functions, program.Function(e.runs[0].input.Function))
		}
	}
	h = newHarness(program.Reachable(slices.DeleteFunc(functions, func(f *ir.Op) bool { return !f.Is(llvm.Func) })...))
	for _, e := range t.entries {
		for i, r := range e.runs {
			if !r.suitsNativeCode() {
				continue
			}
			call, function := &nativeCall{entry: e, before: &e.runs[i]}, program.Function(r.input.Function)
			c := &caller{Machine: program.NewMachine(t.ctx, interp.Options{Memory: memoryLimit})}
			var err error
			if function.Is(llvm.Func) {
				err = c.Do(func() { call.frame = h.addFrame(c, function, r.input) })
			}
			if call.frame != nil {
				calls = append(calls, call)
			} else if obstacle == nil {
				obstacle = errors.Join(err, changedSignature(t.semantics, r.input))
			}
		}
	}
	return h, calls, obstacle
}

// launch gives the calls their outcomes, up to the first that faults.
func (t *Trial) launch(program *interp.Program, module *ir.Op, h *harness, calls []*nativeCall, backEnd BackEnd) error {
	harnessed, err := h.module(module, backEnd.Probe)
	if err != nil {
		return err
	}
	start, err := backEnd.Compile(harnessed)
	if err != nil {
		return err
	}
	perProcess := len(calls)
	if program.HasInitializers() { // they run once in a process, and may print
		perProcess = 1
	}
	for batch := range slices.Chunk(calls, perProcess) {
		if err := t.runBatch(program, h, batch, start); err != nil {
			return err
		}
	}
	return nil
}

func (t *Trial) runBatch(program *interp.Program, h *harness, batch []*nativeCall, start Launch) error {
	var printed strings.Builder
	var running *nativeCall
	pending := batch
	err := start(harnessEntry, &printed, func(data uint64, read func(uint64, int) ([]byte, error)) (uint64, error) {
		if running != nil {
			mirror := program.NewMachine(t.ctx, interp.Options{Memory: memoryLimit, Foreign: read})
			running.outcome = running.collect(mirror, h, data, read)
			running.outcome.Printed = printed.String()
			printed.Reset()
		}
		if len(pending) == 0 {
			return math.MaxUint64, nil
		}
		running, pending = pending[0], pending[1:]
		return uint64(running.at), nil
	})
	switch {
	case err == nil && running != nil && running.outcome != nil:
		running.outcome.Printed += printed.String() // by destructors
	case err == nil:
		return errors.New("the program exited before its calls were done")
	case errors.Is(err, context.DeadlineExceeded):
		return errors.New("time ran out")
	case running != nil && t.ctx.Err() == nil:
		running.outcome = &Outcome{Err: interp.Fault{Diagnostic: ir.Diagnostics(err)[0]}}
	}
	return err
}

// collect reads what a call has left, through a machine that sees the memory of the process.
func (call *nativeCall) collect(mirror *interp.Machine, h *harness, data uint64, read func(uint64, int) ([]byte, error)) *Outcome {
	f, input, outcome := call.function, call.before.input, &Outcome{}
	c := &caller{Machine: mirror, buffers: slices.Clone(call.caller.buffers), wholes: map[int]interp.Value{}}
	moved := func(buffer interp.Value) interp.Value {
		view := *buffer.View()
		view.Aligned = data + uint64(call.placed[view.Aligned])
		view.Allocated = view.Aligned
		return view.Value()
	}
	for i, buffer := range c.buffers {
		if buffer.IsBuffer() {
			c.buffers[i] = moved(buffer)
		}
	}
	for i, whole := range call.caller.wholes {
		c.wholes[i] = moved(whole)
	}
	for _, at := range call.guards {
		if found, _ := read(data+uint64(at), len(guard)); !bytes.Equal(found, guard) {
			return &Outcome{Err: interp.Fault{Diagnostic: f.Diagnose(ir.Error, "it writes past the end of an argument")}}
		}
	}
	matched := false
	outcome.Err = c.Do(func() {
		for i, variable := range h.variables {
			c.Bind(variable, c.Load(data+uint64(i*wordBytes), c.LayoutOf(llvm.Ptr)))
		}
		var results []interp.Value
		for _, t := range f.results {
			results = append(results, c.Load(data+uint64(call.at+f.slots[len(f.params)]), c.LayoutOf(t)))
		}
		matched = c.observeAll(outcome, input, f.results, results)
	})
	if outcome.Err == nil && !matched {
		outcome.Err = changedSignature(c.Semantics, input)
	}
	return outcome
}

// approximatesMath reports whether a symbol is or uses a function that native code may round otherwise than
// the interpreter, or that may give either of two zeros.
func approximatesMath(symbol *ir.Op) bool {
	for op := range symbol.Walk() {
		name, isIntrinsic := strings.CutPrefix(op.Name(), "llvm.intr.")
		isDeclaration := op.Is(llvm.Func) && op.Region(0).Empty()
		if isDeclaration {
			name = op.SymbolName()
		}
		if (isIntrinsic || isDeclaration) && (transcendental().MatchString(name) || extremum().MatchString(name)) {
			return true
		}
	}
	return false
}

var (
	transcendental = lazyRegexp(`^(a?(sin|cos|tan)h?|sincos|atan2|exp(2|10|m1)?|log(2|10|1p)?|powi?|erfc?|cbrt)f?$`)
	extremum       = lazyRegexp(`^(m(in|ax)num|(vector\.reduce\.)?fm(in|ax)f?)$`)
	fullFloat      = lazyRegexp(`\d(\.\d+)?e[-+]\d{2,3}`)
	memrefHeader   = lazyRegexp(`base@ = \S+ (rank = \d+) offset = \S+ (sizes = \[.*?\]) strides = \[.*?\]`)
)

func lazyRegexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// asPrintedNatively leaves of some output what both engines print alike: floats have six digits, and buffers no place.
func asPrintedNatively(text string) string {
	nonFinite := strings.NewReplacer("-nan", "nan", "+Inf", "inf", "-Inf", "-inf")
	text = memrefHeader().ReplaceAllString(nonFinite.Replace(text), "$1 $2")
	return fullFloat().ReplaceAllStringFunc(text, func(number string) string {
		x, _ := strconv.ParseFloat(number, 64) // one that is too large becomes infinite on both sides
		return string(printout.AppendFloat(nil, x))
	})
}
