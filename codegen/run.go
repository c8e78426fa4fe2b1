package codegen

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/irscope/irscope/codegen/mir"
	"github.com/irscope/irscope/codegen/object"
	"github.com/irscope/irscope/codegen/runtime"
	"github.com/irscope/irscope/codegen/sandbox"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/num"
)

// To run a program, it is linked with the runtime into a static executable, which starts as a child process and
// confines itself. This process then serves its requests, such as to print, until it returns, faults or runs out of time.

// The limits of a run that states none.
const (
	DefaultTime   = 10 * time.Minute
	DefaultMemory = 8 << 30
	DefaultOutput = 1 << 30
)

// RunOptions configure Run. A limit of zero means its default, and none exceeds what this process may use.
type RunOptions struct {
	Entry  string // a function without parameters; by default, main
	Stdout io.Writer
	Time   time.Duration
	Memory int64 // in bytes, for the heap, the stack and the code together
	Output int64 // in bytes
	// Emulator names a program, such as qemu-aarch64, that runs a foreign
	// target's code. That code is not confined, so this is for tests.
	Emulator string
	// Probe, if set, serves the program's calls of [runtime.ProbeName].
	Probe runtime.Probe
}

// Run runs a function in the sandbox, and returns its result if that is a
// number. If the program faults or reaches a limit, the error names the cause,
// at the op that was running if that is known.
func (p *Program) Run(ctx context.Context, options RunOptions) (result ir.Attr, err error) {
	if err := p.Target.CanRun(); err != nil && options.Emulator == "" {
		return nil, err
	}
	options.Time, options.Memory = sandbox.Afford(cmp.Or(options.Time, DefaultTime), cmp.Or(options.Memory, DefaultMemory))
	entry, resultType, err := p.entry(cmp.Or(options.Entry, "main"))
	if err != nil {
		return nil, err
	}
	host := runtime.NewHost(p.module, entry, p.Target.instructionSet().Convention())
	host.Probe = options.Probe
	image, err := p.link(host, options)
	if err != nil {
		return nil, err
	}
	stop, err := p.execute(ctx, host, image, options)
	switch {
	case err != nil && err == ctx.Err(), errors.Is(err, errNotStarted):
		return nil, err
	case err != nil:
		return nil, entry.Origin.Diagnose(ir.Error, "%v", err)
	case stop.Cause != "":
		return nil, cmp.Or(culprit(image, stop), entry.Origin).Diagnose(ir.Error, "%s", stop.Cause)
	case stop.Returned && resultType != nil:
		return ir.FromBits(resultType, num.NewUint(ir.Width(resultType), stop.Result)), nil
	}
	return nil, nil
}

// entry returns the function to run, and the type of its result if that is a number of up to 64 bits.
func (p *Program) entry(name string) (*mir.Symbol, ir.Type, error) {
	i := slices.IndexFunc(p.module.Symbols, func(sym *mir.Symbol) bool { return sym.Name == name && sym.Func != nil })
	if i < 0 {
		return nil, nil, fmt.Errorf("there is no function @%s to run", name)
	}
	sym := p.module.Symbols[i]
	signature := llvm.FuncOp{Op: sym.Origin}.FunctionType()
	if len(signature.Inputs) > 0 {
		return nil, nil, sym.Origin.Errorf("can't be run, since it takes arguments")
	}
	isNumber := ir.Is[*ir.IntType](signature.Result) || ir.Is[*ir.FloatType](signature.Result)
	if isNumber && ir.Width(signature.Result) <= 64 {
		return sym, signature.Result, nil
	}
	return sym, nil, nil
}

func compileUnit(module *mir.Module, options Options) (*object.Unit, error) {
	p, err := compile(module, options)
	if err != nil {
		return nil, err
	}
	return p.assemble()
}

// runtimeLibrary compiles the runtime when it is first needed.
func (t *Target) runtimeLibrary() (*object.Unit, error) {
	t.libraryOnce.Do(func() {
		module, err := runtime.Library()
		if err != nil {
			t.libraryErr = err
			return
		}
		t.library, t.libraryErr = compileUnit(module, Options{Target: t})
	})
	return t.library, t.libraryErr
}

// link joins the program with the runtime, and with stubs for the services that it uses.
func (p *Program) link(host *runtime.Host, options RunOptions) (*object.Image, error) {
	unit, unitErr := p.assemble()
	library, libraryErr := p.Target.runtimeLibrary()
	if err := errors.Join(unitErr, libraryErr); err != nil {
		return nil, err
	}
	for _, sym := range unit.Undefined() {
		if library.Exports(sym.Name) {
			continue
		}
		isProvided := host.Provide(sym)
		if !isProvided && !sym.Weak {
			return nil, sym.Origin.Errorf("declares @%s, which neither the program nor the runtime defines", sym.Name)
		}
	}
	host.Glue.Symbols = append(host.Glue.Symbols, sandbox.Setup(sandbox.Policy{
		Machine: p.Target.machine, Time: options.Time, Memory: options.Memory, Handler: host.Handler,
		Emulated: options.Emulator != "",
	})...)
	glue, err := compileUnit(&host.Glue, Options{Target: p.Target, Sandboxed: p.sandboxed})
	if err != nil {
		return nil, err
	}
	// The later units win, so no name in the program can replace the code that confines it.
	image, err := object.Link(runtime.Entry, unit, glue, library)
	if err == nil && int64(image.Size) > options.Memory {
		return nil, fmt.Errorf("the program's globals exceed its limit of %d MiB of memory", options.Memory>>20)
	}
	return image, err
}

// errNotStarted is the system's fault, so it has no place in the source.
var errNotStarted = errors.New("the program could not be started")

func (p *Program) execute(ctx context.Context, host *runtime.Host, image *object.Image, options RunOptions) (
	*runtime.Stop, error,
) {
	const grace = 500 * time.Millisecond // for an interrupted child to say where it is
	child, err := sandbox.Start(image.File, options.Emulator)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errNotStarted, err)
	}
	timed, cancel := context.WithTimeout(ctx, options.Time)
	defer cancel()
	defer context.AfterFunc(timed, func() {
		child.Interrupt()
		time.AfterFunc(grace, child.Kill)
	})()
	out := &limitedWriter{cmp.Or(options.Stdout, io.Discard), cmp.Or(options.Output, DefaultOutput), 0}
	stop, err := host.Serve(timed, child, p.Target.machine, out)
	ending := child.Close()
	interrupted := timed.Err() != nil && (err != nil || stop.Signal == sandbox.SignalAlarm)
	switch {
	case interrupted && ctx.Err() != nil:
		return nil, ctx.Err()
	case interrupted:
		stop = cmp.Or(stop, &runtime.Stop{})
		stop.Cause = fmt.Sprintf("the program ran past its limit of %v", options.Time)
		return stop, nil
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return nil, fmt.Errorf("the program could not be confined, or ended without a word (%v)", ending)
	}
	return stop, err
}

// culprit returns the op of the program that was running when it stopped, or nil.
func culprit(image *object.Image, stop *runtime.Stop) *ir.Op {
	for _, place := range stop.Places {
		if code, offset := image.CodeAt(place - 1); code != nil {
			return code.OriginAt(offset)
		}
	}
	return nil
}

type limitedWriter struct {
	out            io.Writer
	limit, written int64
}

func (w *limitedWriter) Write(data []byte) (int, error) {
	n, err := w.out.Write(data[:min(int64(len(data)), w.limit-w.written)])
	w.written += int64(n)
	if err == nil && n < len(data) {
		err = fmt.Errorf("the program printed more than its limit of %d bytes", w.limit)
	}
	return n, err
}
