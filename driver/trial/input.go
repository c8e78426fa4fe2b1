package trial

import (
	"fmt"
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
)

// An Input is one call of one function.
type Input struct {
	Function string
	Args     []Argument
	// Results are the function's result types as the source has them.
	Results []ir.Type

	extreme    bool     // it has infinities, NaNs, thresholds or the like
	globals    []string // the variables whose final values count
	floatWidth int      // of the narrowest float that the function computes with, which sets the tolerance
	displaced  bool     // its buffers lie at other addresses than usual
	earlier    *Input   // a call that is made first, for what it leaves in globals
}

// An Argument is a constant for one parameter.
type Argument struct {
	// Type is the parameter's as the source has it.
	Type ir.Type
	// Value is a number, or for a shaped type a dense constant of static shape, which has the lanes of elements that are
	// vectors as its last dimensions. For a dialect's own type it is made of numbers and lists.
	Value ir.Attr
	// SameAs, if positive, makes this memref the same buffer as that argument, counting from 1.
	SameAs int
	// Spread, if positive, uses what freedom a memref's layout leaves: the innermost
	// stride is Spread, there is a gap after each row, and the offset is Spread + 1.
	Spread int64

	bufferized *ir.MemRefType // what a tensor was last seen to be passed as
}

// spreadText says how an argument is spread, if that makes any difference so far.
func (a Argument) spreadText() string {
	if a.Spread == 0 || ir.Is[*ir.TensorType](a.Type) && (a.bufferized == nil || !hasOpenLayout(a.bufferized)) {
		return ""
	}
	return fmt.Sprintf(" stride %d", a.Spread)
}

func (a Argument) String() string {
	if a.SameAs > 0 {
		return fmt.Sprintf("%%arg%d", a.SameAs-1)
	}
	never := int64(-1)
	w := ir.Writer{HexAbove: &never}
	w.Attr(a.Value)
	return string(w.Buf)
}

func (a Argument) abridged() string {
	const longest = 160
	text := a.String()
	if len(text) <= longest {
		return text
	}
	if typed, ok := a.Value.(ir.TypedAttr); ok {
		return fmt.Sprintf("%s...> : %v", text[:longest], typed.Type())
	}
	return text[:longest] + "...]"
}

func (in Input) String() string {
	args := make([]string, len(in.Args))
	for i, arg := range in.Args {
		args[i] = arg.abridged() + arg.spreadText()
	}
	call := "@" + in.Function + "(" + strings.Join(args, ", ") + ")"
	if in.earlier != nil {
		return fmt.Sprintf("%s after %v", call, *in.earlier)
	}
	return call
}

func (in Input) overlaps() bool {
	return slices.ContainsFunc(in.Args, func(a Argument) bool { return a.SameAs > 0 })
}

// mainEntry is the function that, if a module has it, is the only entry.
const mainEntry = "main"

// Entries returns the functions that a trial runs: the named one, or else main, or else each public one.
func Entries(module *ir.Op, name string) []*ir.Op {
	functions := slices.DeleteFunc(slices.Collect(module.Body().Ops()), func(op *ir.Op) bool {
		return !ir.Implements[ir.Callable](op.Def) || op.Region(0).Empty()
	})
	if name == "" && slices.ContainsFunc(functions, func(op *ir.Op) bool { return op.SymbolName() == mainEntry }) {
		name = mainEntry
	}
	return slices.DeleteFunc(functions, func(op *ir.Op) bool {
		if name == "" {
			return !op.IsPublic()
		}
		return op.SymbolName() != name
	})
}
