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
	// full, addresses as zero, and the clock stands still. It also has the machine record its [InexactWork].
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
	// Aborted says that the program stopped itself, which is well defined.
	Aborted bool
}

// Unwrap returns the diagnostic, after which [errors.Is] also sees the reason.
func (f Fault) Unwrap() error { return f.Diagnostic }

// Is reports whether the fault has the given reason.
func (f Fault) Is(reason error) bool { return f.Reason == reason }

// A Machine runs the functions of one module, and holds their memory.
type Machine struct {
	Running *ir.Op // the op that is running, which a fault blames

	options Options
	ctx     context.Context
	start   time.Time
	*Program

	functions       map[*ir.Op]*function
	globals         map[*ir.Op]Value
	kernels         map[kernelKey]scalar.Kernel
	layouts         map[ir.Type]*Layout
	descriptorTypes map[*ir.MemRefType]ir.Type
	memory
	parallelLoops []*parallelLoop // that are running, in a strict run
	inexactWork   InexactWork

	depth     int
	stepsLeft int64 // until the next check of the limits
	stepsUsed int64
}

// NewMachine returns a machine that has run nothing yet.
func (p *Program) NewMachine(ctx context.Context, options Options) *Machine {
	options.Stdout = cmp.Or(options.Stdout, io.Discard)
	options.Steps = cmp.Or(options.Steps, DefaultSteps)
	options.Memory = cmp.Or(options.Memory, DefaultMemory)
	return &Machine{
		options: options, ctx: ctx, Program: p, Running: p.module, start: time.Now(),
		functions: map[*ir.Op]*function{}, globals: map[*ir.Op]Value{},
		kernels: map[kernelKey]scalar.Kernel{}, layouts: map[ir.Type]*Layout{}, descriptorTypes: map[*ir.MemRefType]ir.Type{},
		memory: memory{buffers: []*buffer{nil}}, inexactWork: InexactWork{},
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
			err = Fault{Diagnostic: m.Running.Diagnose(ir.Error, "internal error in the interpreter: %v", cause), Reason: ErrUnsupported}
		}
	}()
	work()
	return nil
}

// Steps returns how much work the machine has done.
func (m *Machine) Steps() int64 { return m.stepsUsed - m.stepsLeft }

// IsStrict reports whether the run has [Options.Strict].
func (m *Machine) IsStrict() bool { return m.options.Strict }

// Stop ends the run with a [Fault] at the running op. The message continues "'dialect.name' op ".
func (m *Machine) Stop(reason error, format string, args ...any) {
	panic(Fault{Diagnostic: ir.Diagnostics(m.Running.Errorf(format, args...))[0], Reason: reason})
}

// Fail stops at undefined behaviour.
func (m *Machine) Fail(format string, args ...any) { m.Stop(nil, format, args...) }

// Abort stops where the program asks to, as at an assertion that fails.
func (m *Machine) Abort(format string, args ...any) {
	panic(Fault{Diagnostic: ir.Diagnostics(m.Running.Errorf(format, args...))[0], Aborted: true})
}

// Spend counts work against the limit.
func (m *Machine) Spend(steps int64) {
	m.stepsLeft -= steps
	if m.stepsLeft < 0 {
		m.checkLimits()
	}
}

func (m *Machine) checkLimits() {
	const interval = 1 << 14
	m.stepsUsed += interval - m.stepsLeft
	m.stepsLeft = interval
	if m.stepsUsed > m.options.Steps+interval {
		m.Stop(ErrLimit, "was running when the limit of %d steps was reached", m.options.Steps)
	}
	if m.ctx.Err() != nil {
		m.Stop(ErrLimit, "was running when time ran out")
	}
}
