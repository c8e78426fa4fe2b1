package trial

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/interp"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/interpret"
)

// An Outcome is all that one run lets one observe.
type Outcome struct {
	Printed string
	// Values are the results, then the final contents of each memref argument.
	Values []Observed
	// Globals are the final values of the variables that the function can reach, by name.
	Globals map[string]Observed
	// Leaks are the ops that made heap allocations which were still live at the end.
	Leaks []*ir.Op
	Err   error

	steps, stepsInCall int64
	inexactWork        interp.InexactWork
}

// Observed is one result or buffer.
type Observed struct {
	Name  string
	Types []ir.Type // of its scalars, as a list that repeats
	Shape []int64
	Elems []interp.Value

	isCustom bool // it holds values of a dialect's own type
}

// errSignature is why a function that has been rewritten past recognition can't be run.
var errSignature = errors.New("its arguments and results can't be matched with the source's")

func changedSignature(semantics *interp.Semantics, input Input) error {
	types := slices.Clone(input.Results)
	for _, arg := range input.Args {
		types = append(types, arg.Type)
	}
	if unkept := semantics.FindUnkept(ir.Tuple(types...)); unkept != nil {
		return fmt.Errorf("@%s has changed: %w, since the dialect of %v does not say that its bits are kept",
			input.Function, errSignature, unkept)
	}
	return fmt.Errorf("@%s has changed: %w", input.Function, errSignature)
}

// isInconclusive reports whether the run stopped for a reason that is not the program's fault.
func (o *Outcome) isInconclusive() bool {
	var fault interp.Fault
	return o.Err != nil && (!errors.As(o.Err, &fault) || fault.Reason != nil)
}

// isAborted reports whether the program stopped itself.
func (o *Outcome) isAborted() bool {
	var fault interp.Fault
	return errors.As(o.Err, &fault) && fault.Aborted
}

const memoryLimit = 512 << 20

// Run calls a function with an input, in whatever form lowering has given its arguments.
func Run(ctx context.Context, registry *passes.Registry, module *ir.Op, input Input, steps int64) *Outcome {
	return runIn(ctx, interpret.Of(registry).Load(module), input, interp.Options{Steps: steps})
}

func runIn(ctx context.Context, program *interp.Program, input Input, options interp.Options) *Outcome {
	var printed strings.Builder
	options.Stdout, options.Memory, options.Comparable = &printed, memoryLimit, true
	c := caller{Machine: program.NewMachine(ctx, options)}
	function, outcome := c.Function(input.Function), &Outcome{}
	if function == nil || function.Region(0).Empty() {
		return &Outcome{Err: fmt.Errorf("there is no function @%s", input.Function)}
	}
	matched := false
	outcome.Err = c.Do(func() { matched = c.call(outcome, function, input) })
	if outcome.Err == nil && !matched {
		outcome.Err = changedSignature(program.Semantics, input)
	}
	outcome.Printed = printed.String()
	outcome.steps = c.Steps()
	outcome.Leaks = c.Leaks()
	outcome.inexactWork = c.InexactWork()
	return outcome
}

// A caller makes one call, and keeps the buffers that it passes so as to read them afterwards.
type caller struct {
	*interp.Machine
	buffers []interp.Value       // by argument; set for those that are passed as memrefs
	wholes  map[int]interp.Value // the allocations of those that may have gaps
}

func (c *caller) call(outcome *Outcome, function *ir.Op, input Input) (matched bool) {
	c.Running = function // the buffers of the arguments come from its line
	if input.displaced {
		c.Encode(ir.I8, interp.Int(8, 0)) // it takes the first address
	}
	callable, _ := ir.As[ir.Callable](function)
	params, types := callable.Signature()
	args, ok := c.arguments(input, params)
	if !ok {
		return false
	}
	c.RunConstructors()
	if input.earlier != nil && !c.callEarlier(*input.earlier) {
		return false
	}
	start := c.Steps()
	results := c.Call(function, args)
	outcome.stepsInCall = c.Steps() - start
	matched = c.observeAll(outcome, input, types, results)
	c.RunDestructors()
	return matched
}

// observeAll notes the results of a call, and what it has left in its arguments and in globals.
func (c *caller) observeAll(outcome *Outcome, input Input, types []ir.Type, results []interp.Value) (matched bool) {
	if len(types) == 1 && len(input.Results) > 1 && ir.Is[*llvm.StructType](types[0]) { // as lowering packs them
		types, results = types[0].(*llvm.StructType).Fields, results[0].Elems()
	}
	if !slices.EqualFunc(types, input.Results, c.standsFor) {
		return false
	}
	for i, source := range input.Results {
		v := c.asInSource(results[i], types[i], source)
		outcome.Values = append(outcome.Values, c.observe(fmt.Sprintf("result #%d", i), source, v))
	}
	for i, arg := range input.Args {
		if !ir.Is[*ir.MemRefType](arg.Type) || arg.SameAs > 0 {
			continue
		}
		outcome.Values = append(outcome.Values, c.observe(fmt.Sprintf("%%arg%d", i), arg.Type, c.buffers[i]))
		if whole, ok := c.wholes[i]; ok {
			outcome.Values = append(outcome.Values, c.observe(fmt.Sprintf("the allocation of %%arg%d at ", i), arg.Type, whole))
		}
	}
	outcome.Globals = map[string]Observed{}
	for _, name := range input.globals {
		if v, t, ok := c.Variable(name); ok {
			outcome.Globals[name] = c.observe("@"+name, t, v)
		}
	}
	return true
}

// asInSource regroups a result whose type has been lowered. A tensor comes back as a memref.
func (c *caller) asInSource(v interp.Value, now, source ir.Type) interp.Value {
	if now == source || asBuffer(now) != nil {
		return v
	}
	leaves := c.Leaves(nil, now, v)
	if buffer := asBuffer(source); buffer != nil {
		source = buffer
		if len(leaves) == 1 {
			leaves = c.describeBare(buffer, v)
		}
	}
	v, _ = c.FromLeaves(source, leaves)
	return v
}

// observe flattens a value. Of one that holds addresses, which mean nothing to another run, it keeps only the shape.
func (c *caller) observe(name string, t ir.Type, v interp.Value) Observed {
	o := Observed{Name: name, Shape: v.Shape(), isCustom: holdsCustom(c.Semantics, t)}
	o.Types, _ = c.Semantics.ScalarsOf(ir.ElemOf(t))
	if o.Types == nil {
		return o
	}
	if ir.ShapeOf(t) != nil {
		t = ir.Tensor(o.Shape, ir.ElemOf(t))
	}
	v = c.Contents(v)
	if o.isCustom {
		v = c.normalizedWithin(t, v)
	}
	o.Elems = c.Leaves(nil, t, v)
	return o
}

// variablesAmong names the globals that a call can change, and that are small enough to compare.
func variablesAmong(semantics *interp.Semantics, symbols []*ir.Op) (names []string) {
	for _, symbol := range symbols {
		var count int64
		if global := (memref.GlobalOp{Op: symbol}); symbol.Is(memref.Global) && !global.IsConstant() {
			count = global.BufferType().Count()
		} else if isLLVMVariable(symbol) {
			_, count = semantics.ScalarsOf(llvm.GlobalOp{Op: symbol}.GlobalType())
		}
		if count > 0 && count <= maxElements {
			names = append(names, symbol.SymbolName())
		}
	}
	return names
}

func isLLVMVariable(symbol *ir.Op) bool {
	return symbol.Is(llvm.Global) && !llvm.GlobalOp{Op: symbol}.Constant()
}
