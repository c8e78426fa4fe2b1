package trial

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/interp"
)

// An Outcome is all that one run lets one observe.
type Outcome struct {
	Printed string
	// Values are the results, then the final contents of each memref argument.
	Values []Observed
	// Leaks are the ops that made heap allocations which were still live at the end.
	Leaks []*ir.Op
	Err   error

	steps int64
}

// Observed is one result or buffer.
type Observed struct {
	Name  string
	Type  ir.Type // of its scalars
	Shape []int64
	Elems []interp.Value
}

// errSignature is why a function that has been rewritten past recognition can't be run.
var errSignature = errors.New("its arguments and results can't be matched with the source's")

// isInconclusive reports whether the run stopped for a reason that is not the program's fault.
func (o *Outcome) isInconclusive() bool {
	var fault interp.Fault
	return o.Err != nil && (!errors.As(o.Err, &fault) || fault.Reason != nil)
}

// Run calls a function with an input, in whatever form lowering has given its arguments.
func Run(ctx context.Context, module *ir.Op, input Input, steps int64) *Outcome {
	return runIn(ctx, interp.Load(module), input, steps)
}

func runIn(ctx context.Context, program *interp.Program, input Input, steps int64) *Outcome {
	var printed strings.Builder
	options := interp.Options{Stdout: &printed, Steps: steps, Memory: 512 << 20, Comparable: true}
	c := caller{Machine: program.NewMachine(ctx, options)}
	function, outcome := c.Function(input.Function), &Outcome{}
	if function == nil || function.Region(0).Empty() {
		return &Outcome{Err: fmt.Errorf("there is no function @%s", input.Function)}
	}
	matched := false
	outcome.Err = c.Do(func() { outcome.Values, matched = c.call(function, input) })
	if outcome.Err == nil && !matched {
		outcome.Err = fmt.Errorf("@%s has changed: %w", input.Function, errSignature)
	}
	outcome.Printed, outcome.steps, outcome.Leaks = printed.String(), c.Steps(), c.Leaks()
	return outcome
}

type caller struct {
	*interp.Machine
	buffers []interp.Value // by argument; set for those that are passed as memrefs
}

// asBuffer returns the memref type that stands for a tensor or memref type.
func asBuffer(t ir.Type) *ir.MemRefType {
	switch t := t.(type) {
	case *ir.MemRefType:
		return t
	case *ir.TensorType:
		if t.Unranked {
			return ir.UnrankedMemRef(t.Elem, nil)
		}
		return ir.MemRef(t.Shape, t.Elem, nil, nil)
	}
	return nil
}

func (c *caller) call(function *ir.Op, input Input) (observed []Observed, matched bool) {
	callable, _ := ir.As[ir.Callable](function)
	params, types := callable.Signature()
	args, ok := c.arguments(input, params)
	if !ok {
		return nil, false
	}
	c.RunInitializers(true)
	results := c.Call(function, args)
	if len(types) == 1 && len(input.Results) > 1 && ir.Is[*llvm.StructType](types[0]) { // as lowering packs them
		types, results = types[0].(*llvm.StructType).Fields, results[0].Elems()
	}
	if len(results) != len(input.Results) {
		return nil, false
	}
	for i, source := range input.Results {
		v := results[i]
		if ir.ShapeOf(types[i]) == nil && source != types[i] {
			as := source
			if buffer := asBuffer(source); buffer != nil {
				as = buffer
			}
			v, _ = c.FromLeaves(as, c.Leaves(nil, types[i], v))
		}
		observed = append(observed, c.observe(fmt.Sprintf("result #%d", i), source, v))
	}
	for i, arg := range input.Args {
		if ir.Is[*ir.MemRefType](arg.Type) && arg.SameAs == 0 {
			observed = append(observed, c.observe(fmt.Sprintf("%%arg%d", i), arg.Type, c.buffers[i]))
		}
	}
	c.RunInitializers(false)
	return observed, true
}

// arguments builds a value for each parameter.
// The llvm dialect takes a memref as its descriptor's fields, or as a bare pointer.
func (c *caller) arguments(input Input, params []ir.Type) (args []interp.Value, ok bool) {
	bare := len(params) == len(input.Args)
	c.buffers = make([]interp.Value, len(input.Args))
	for i, arg := range input.Args {
		if len(args) >= len(params) {
			return nil, false
		}
		param, source := params[len(args)], arg.Type
		if typed, ok := arg.Value.(ir.TypedAttr); ok && !ir.Is[*ir.VectorType](source) {
			source = typed.Type()
		}
		v, buffer := c.Constant(source, arg.Value), asBuffer(arg.Type)
		if buffer == nil || ir.Is[*ir.TensorType](param) {
			if ir.ShapeOf(param) == nil {
				v, _ = c.FromLeaves(param, c.Leaves(nil, source, v))
			}
			args = append(args, v)
			continue
		}
		if c.buffers[i] = c.buffers[max(arg.SameAs-1, 0)]; arg.SameAs == 0 {
			c.buffers[i] = c.NewBuffer(buffer, v)
		}
		switch {
		case ir.Is[*ir.MemRefType](param):
			args = append(args, c.buffers[i])
		case bare:
			args = append(args, c.Leaves(nil, buffer, c.buffers[i])[1])
		default:
			args = c.Leaves(args, buffer, c.buffers[i])
		}
	}
	return args, len(args) == len(params)
}

func (c *caller) observe(name string, t ir.Type, v interp.Value) Observed {
	o := Observed{Name: name, Type: ir.ElemOf(t), Shape: v.Shape()}
	if v = c.Contents(v); ir.ShapeOf(t) != nil {
		t = ir.Tensor(o.Shape, o.Type)
	}
	o.Elems = c.Leaves(nil, t, v)
	if pair, ok := o.Type.(*ir.ComplexType); ok {
		o.Type = pair.Elem
	}
	o.Type = ir.ElemOf(o.Type)
	return o
}
