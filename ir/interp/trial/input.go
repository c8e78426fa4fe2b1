package trial

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/num"
)

// An Input is one call of one function.
type Input struct {
	Function string
	Args     []Argument
	// Results are the function's result types as the source has them.
	Results []ir.Type

	extreme bool // it has infinities, NaNs or the like
}

// An Argument is a constant for one parameter.
type Argument struct {
	// Type is the parameter's as the source has it.
	Type ir.Type
	// Value is a number, or for a shaped type a dense constant of static shape.
	Value ir.Attr
	// SameAs, if positive, makes this memref the same buffer as that argument, counting from 1.
	SameAs int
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

func (in Input) String() string {
	const longest = 160
	args := make([]string, len(in.Args))
	for i, arg := range in.Args {
		if args[i] = arg.String(); len(args[i]) > longest {
			args[i] = fmt.Sprintf("%s...> : %v", args[i][:longest], arg.Value.(ir.TypedAttr).Type())
		}
	}
	return "@" + in.Function + "(" + strings.Join(args, ", ") + ")"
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
		return name != "" && op.SymbolName() != name || name == "" && !op.IsPublic()
	})
}

// A flavour is one way of choosing arguments.
type flavour struct {
	size    int64 // of each dynamic dimension; 0 varies them
	edges   bool  // numbers come from the ends of their types' ranges
	overlap bool  // memrefs of one type are one buffer
	sizes   bool  // each integer is the size, as a bound usually is
}

var flavours = []flavour{
	{size: 5, sizes: true}, {size: 11}, {size: 5, overlap: true, sizes: true}, {size: 3, edges: true},
	{size: 19, sizes: true}, {size: 1}, {}, {size: 7, edges: true},
	{size: 9, overlap: true}, {size: 3}, {size: 2, edges: true}, {size: 13},
}

const maxElements = 1 << 20

// Generate returns seeded inputs for a function.
func Generate(function *ir.Op, seed uint64) (inputs []Input, err error) {
	callable, _ := ir.As[ir.Callable](function)
	params, results := callable.Signature()
	rounds := len(flavours)
	switch {
	case len(params) == 0:
		rounds = 1
	case !slices.ContainsFunc(params, func(t ir.Type) bool { return !ir.IsScalar(t) }):
		rounds *= 8 // these cost little, and a fault may need a rare pair of edge values
	}
	seen := map[string]bool{}
	for round := range rounds {
		g := generator{flavours[round%len(flavours)], rand.New(rand.NewPCG(seed, uint64(round)))}
		g.edges = g.edges || round >= len(flavours) && round%4 != 0
		input := Input{Function: function.SymbolName(), Results: results, extreme: g.edges}
		for _, t := range params {
			arg := Argument{Type: t, Value: g.value(t)}
			if arg.Value == nil {
				return nil, function.Errorf("takes a %v, for which no value can be made up", t)
			}
			if g.overlap && ir.Is[*ir.MemRefType](t) {
				arg.SameAs = 1 + slices.IndexFunc(input.Args, func(other Argument) bool { return other.Type == t })
			}
			input.Args = append(input.Args, arg)
		}
		if text := input.String(); !seen[text] {
			seen[text], inputs = true, append(inputs, input)
		}
	}
	return inputs, nil
}

type generator struct {
	flavour
	*rand.Rand
}

func (g generator) value(t ir.Type) ir.Attr {
	shaped := ir.ShapeOf(t)
	if pair, ok := t.(*ir.ComplexType); ok {
		return ir.NewArray(g.value(pair.Elem), g.value(pair.Elem))
	}
	if ir.IsScalar(t) {
		if g.sizes && ir.IsIntOrIndex(t) && t != ir.I1 {
			return ir.NewInt(t, g.size)
		}
		return ir.FromBits(t, g.bits(t, 0))
	}
	if shaped == nil || ir.ElemBytes(shaped.Elem) == 0 {
		return nil
	}
	shape, leaf, perElem := slices.Clone(shaped.Shape), shaped.Elem, int64(1)
	if shaped.Unranked {
		shape = []int64{ir.Dynamic, ir.Dynamic}
	}
	for d, size := range shape {
		if size == ir.Dynamic {
			if shape[d] = g.size; g.size == 0 {
				shape[d] = 1 + 2*g.Int64N(4)
			}
		}
	}
	if pair, ok := leaf.(*ir.ComplexType); ok {
		leaf, perElem = pair.Elem, 2
	}
	static := ir.Tensor(shape, shaped.Elem)
	if static.Count() > maxElements {
		return nil
	}
	var data []byte
	for range static.Count() * perElem {
		data = ir.AppendElem(data, g.bits(leaf, -g.size/2))
	}
	return ir.NewDenseData(static, data)
}

// bits returns a number; an ordinary integer lies from lowest up to about the size.
func (g generator) bits(t ir.Type, lowest int64) num.Int {
	float, isFloat := t.(*ir.FloatType)
	width := ir.Width(t)
	switch edge := g.edges && g.IntN(4) > 0; {
	case isFloat && edge:
		f := float.Format
		largest, subnormal := f.Largest(false).Float64(), f.SmallestNormal(false).Float64()/2
		edges := []float64{0, math.Copysign(0, -1), 1, -1, math.Inf(1), math.Inf(-1), math.NaN(), largest, subnormal}
		return num.NewFloat(f, edges[g.IntN(len(edges))]).Bits()
	case isFloat:
		return num.NewFloat(float.Format, math.Round(g.Float64()*400-100)/100).Bits()
	case edge:
		edges := []num.Int{
			num.MinInt(width, true), num.MaxInt(width, true),
			num.NewInt(width, -1), num.NewInt(width, 0), num.NewInt(width, 1), num.NewInt(width, g.Int64()),
		}
		return edges[g.IntN(len(edges))]
	case t == ir.Index:
		lowest = 0
	}
	return num.NewInt(width, lowest+g.Int64N(max(g.size, 2)))
}
