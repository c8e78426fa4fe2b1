// Package interp runs IR of any level, from tensors to llvm, and any mix of them.
//
// It is the reference for what programs mean. Undefined behaviour is an error
// at the op that commits it. Poison, and what is read from memory that was
// never written, flows through computations, and is an error once it is
// printed, branched on or used as an address. vscale is 1.
//
// A function is compiled on its first call: each value gets a register in a
// frame, and each op a closure that has found its registers and layouts.
// Scalar arithmetic comes from package scalar.
package interp

import (
	"cmp"
	"context"
	"errors"
	"io"
	"time"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/scalar"
)

// The default limits.
const (
	DefaultSteps  = 20_000_000_000
	DefaultMemory = 2 << 30
	maxCallDepth  = 10_000
)

// Options configure a [Machine].
type Options struct {
	Stdout io.Writer // may be nil
	// Steps bounds the ops run and the elements that they touch, and Memory the bytes in use.
	Steps, Memory int64
	// Comparable makes the output depend on the program alone: floats print in
	// full, addresses as zero, and the clock stands still.
	Comparable bool
	// Strict also stops where the program breaks what passes may assume of their input.
	// With it, IndexLimit, if set, bounds the magnitude of loop bounds and of affine operands.
	Strict     bool
	IndexLimit int64
	// Foreign, if set, reads another process's memory, which the machine then sees in place of its own.
	Foreign func(address uint64, size int) ([]byte, error)
}

// The reasons, other than undefined behaviour, for which a run stops.
var (
	ErrLimit       = errors.New("a limit was reached")
	ErrUnsupported = errors.New("the interpreter can't run this")
)

// A Fault stops a run. Reason is nil if the program did something undefined, or aborted.
type Fault struct {
	*ir.Diagnostic
	Reason error
}

// Unwrap returns the diagnostic, after which [errors.Is] also sees the reason.
func (f Fault) Unwrap() error { return f.Diagnostic }

// Is reports whether the fault has the given reason.
func (f Fault) Is(reason error) bool { return f.Reason == reason }

// A Machine runs the functions of one module, and holds their memory.
type Machine struct {
	options Options
	ctx     context.Context
	start   time.Time
	*Program

	functions map[*ir.Op]*function
	globals   map[*ir.Op]Value
	kernels   map[kernelKey]scalar.Kernel
	layouts   map[ir.Type]*layout
	memory
	parallelLoops []*parallelLoop // that are running, in a strict run

	at        *ir.Op // the op that is running
	depth     int
	stepsLeft int64 // until the next check of the limits
	stepsUsed int64
}

// New returns a machine for a valid module.
func New(ctx context.Context, module *ir.Op, options Options) *Machine {
	return Load(module).NewMachine(ctx, options)
}

// NewMachine returns a machine that has run nothing yet.
func (p *Program) NewMachine(ctx context.Context, options Options) *Machine {
	options.Stdout = cmp.Or(options.Stdout, io.Discard)
	options.Steps, options.Memory = cmp.Or(options.Steps, DefaultSteps), cmp.Or(options.Memory, DefaultMemory)
	return &Machine{
		options: options, ctx: ctx, Program: p, at: p.module, start: time.Now(),
		functions: map[*ir.Op]*function{}, globals: map[*ir.Op]Value{},
		kernels: map[kernelKey]scalar.Kernel{}, layouts: map[ir.Type]*layout{}, memory: memory{buffers: []*buffer{nil}},
	}
}

// Do runs code that uses the machine, and returns the [Fault] that stopped it, if any.
// All other methods must be called within it.
func (m *Machine) Do(work func()) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case Fault:
			err = cause
		default:
			err = Fault{m.at.Diagnose(ir.Error, "internal error in the interpreter: %v", cause), ErrUnsupported}
		}
	}()
	work()
	return nil
}

// Steps returns how much work the machine has done.
func (m *Machine) Steps() int64 { return m.stepsUsed - m.stepsLeft }

// Run calls a function that takes no arguments, between the module's
// constructors and destructors, and returns its result if that is one number.
func Run(ctx context.Context, module *ir.Op, entry string, options Options) (result ir.Attr, err error) {
	m := New(ctx, module, options)
	function := m.Function(entry)
	if function == nil || function.Region(0).Empty() {
		return nil, errors.New("there is no function @" + entry + " to run; -e names another")
	}
	callable, _ := ir.As[ir.Callable](function)
	inputs, types := callable.Signature()
	if len(inputs) > 0 {
		return nil, function.Errorf("takes arguments, so it can't be the function that is run")
	}
	err = m.Do(func() {
		m.RunInitializers(true)
		results := m.Call(function, nil)
		if len(types) == 1 && ir.IsScalar(types[0]) {
			result = ir.FromBits(types[0], m.observe(results[0], "returns"))
		}
		m.RunInitializers(false)
	})
	return result, err
}

func (m *Machine) stop(reason error, format string, args ...any) {
	panic(Fault{ir.Diagnostics(m.at.Errorf(format, args...))[0], reason})
}

// fail stops at undefined behaviour.
func (m *Machine) fail(format string, args ...any) { m.stop(nil, format, args...) }

// spend counts work against the limit.
func (m *Machine) spend(steps int64) {
	if m.stepsLeft -= steps; m.stepsLeft < 0 {
		m.checkLimits()
	}
}

func (m *Machine) checkLimits() {
	const interval = 1 << 14
	m.stepsUsed, m.stepsLeft = m.stepsUsed+interval-m.stepsLeft, interval
	if m.stepsUsed > m.options.Steps+interval {
		m.stop(ErrLimit, "was running when the limit of %d steps was reached", m.options.Steps)
	}
	if m.ctx.Err() != nil {
		m.stop(ErrLimit, "was running when time ran out")
	}
}
