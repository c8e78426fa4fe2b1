package trial

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/interp"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/interpret"
)

// A flavour is one way of choosing arguments.
type flavour struct {
	size    int64   // of each dynamic dimension, or varied
	edges   bool    // numbers come from the ends of their types' ranges
	overlap bool    // memrefs of one type are one buffer
	sizes   bool    // each integer is the size, as a bound usually is
	spread  int64   // see [Argument.Spread]
	shift   float64 // is added to each ordinary float

	own map[extent]int64 // the extents that have a size of their own
	// scalars and elements, if set, choose those numbers. They may decline, and leave one to chance.
	scalars, elements chooser
}

// An extent is a number that may say how much work a call does: a dynamic size, or an integer argument.
type extent struct{ arg, dim int }

const (
	varied    = -1 // as a size
	wholeArg  = -1 // as the dimension of an extent
	maxSpread = 2

	maxElements = 1 << 20
)

type chooser func(t ir.Type) (bits num.Int, ok bool)

var ordinary = []flavour{
	{size: 5, sizes: true}, {size: 11, spread: 2}, {size: 5, overlap: true, sizes: true}, {size: 3, edges: true},
	{size: 19, sizes: true, spread: 1}, {size: 1}, {size: varied}, {size: 7, edges: true},
	{size: 9, overlap: true, spread: 2}, {size: 3}, {size: 2, edges: true}, {size: 13},
	{size: 0, sizes: true}, {size: 16, sizes: true, spread: 2},
}

// A maker makes up inputs for one function.
type maker struct {
	semantics       *interp.Semantics
	function        *ir.Op
	params, results []ir.Type
	random          *rand.Rand
}

func newMaker(semantics *interp.Semantics, function *ir.Op, seed uint64) *maker {
	callable, _ := ir.As[ir.Callable](function)
	params, results := callable.Signature()
	return &maker{semantics, function, params, results, rand.New(rand.NewPCG(seed, 0))}
}

func (m *maker) takesOnlyScalars() bool {
	return !slices.ContainsFunc(m.params, func(t ir.Type) bool { return !ir.IsScalar(t) })
}

// Generate returns seeded inputs for a function, of ordinary and edge values. A [Trial] adds more, by what it sees.
func Generate(registry *passes.Registry, function *ir.Op, seed uint64) (inputs []Input, err error) {
	m := newMaker(interpret.Of(registry), function, seed)
	for _, f := range m.ordinaryFlavours() {
		input, err := m.make(f)
		if err != nil {
			return nil, err
		}
		inputs = append(inputs, input)
	}
	return inputs, nil
}

func (m *maker) ordinaryFlavours() []flavour {
	if len(m.params) == 0 {
		return ordinary[:1]
	}
	flavours := slices.Clone(ordinary)
	if m.takesOnlyScalars() { // these cost little, and a fault may need a rare pair of edge values
		for round := range 84 {
			f := ordinary[round%len(ordinary)]
			f.edges, f.sizes = round%4 != 0, false
			flavours = append(flavours, f)
		}
	}
	return flavours
}

func (m *maker) make(f flavour) (Input, error) {
	input := Input{Function: m.function.SymbolName(), Results: m.results, extreme: f.edges}
	for i, t := range m.params {
		arg := Argument{Type: t, Value: generator{f, m.random, m.semantics, i, &input}.value(t)}
		if arg.Value == nil {
			return input, m.function.Errorf("takes a %v, for which no value can be made up", t)
		}
		if hasOpenLayout(t) {
			arg.Spread = f.spread
		}
		if f.overlap && m.mayAlias(i) {
			for j, earlier := range input.Args {
				if earlier.Type == t && m.mayAlias(j) {
					arg = Argument{Type: t, Value: earlier.Value, SameAs: j + 1}
					break
				}
			}
		}
		input.Args = append(input.Args, arg)
	}
	return input, nil
}

func (m *maker) mayAlias(arg int) bool {
	attrs := ir.ArgAttrsOf(m.function, arg)
	return ir.Is[*ir.MemRefType](m.params[arg]) && (attrs == nil || attrs.Get("llvm.noalias") == nil)
}

// extents returns those of the function.
func (m *maker) extents() (extents []extent) {
	for i, t := range m.params {
		if isCount(t) {
			extents = append(extents, extent{i, wholeArg})
		}
		for d, size := range declaredShape(t) {
			if size == ir.Dynamic {
				extents = append(extents, extent{i, d})
			}
		}
	}
	return extents
}

func isCount(t ir.Type) bool { return ir.IsIntOrIndex(t) && t != ir.I1 }

// declaredShape returns the shape of a type, where an unranked one counts as a matrix.
func declaredShape(t ir.Type) []int64 {
	switch shaped := ir.ShapeOf(t); {
	case shaped == nil:
		return nil
	case shaped.Unranked:
		return []int64{ir.Dynamic, ir.Dynamic}
	default:
		return shaped.Shape
	}
}

// A generator makes the value of one argument.
type generator struct {
	flavour
	*rand.Rand
	semantics *interp.Semantics
	arg       int
	input     *Input
}

func (g generator) sizeOf(dim int) int64 {
	if size, ok := g.own[extent{g.arg, dim}]; ok {
		return size
	}
	if g.size == varied {
		return 1 + 2*g.Int64N(4)
	}
	return g.size
}

// shapeFor returns the shape of a type, with a size for each dimension that is dynamic.
func (g generator) shapeFor(t ir.Type) []int64 {
	shape := slices.Clone(declaredShape(t))
	for d, size := range shape {
		if size == ir.Dynamic {
			shape[d] = g.sizeOf(d)
		}
	}
	return shape
}

// value returns nil for a type of which it can make up none.
func (g generator) value(t ir.Type) ir.Attr {
	if isCustom(g.semantics, t) {
		return g.custom(t)
	}
	if pair, ok := t.(*ir.ComplexType); ok {
		return ir.NewArray(g.value(pair.Elem), g.value(pair.Elem))
	}
	if g.sizes && isCount(t) {
		return ir.NewInt(t, g.sizeOf(wholeArg))
	}
	if ir.IsScalar(t) {
		return ir.FromBits(t, g.bits(t, 0, g.scalars))
	}
	if ir.ShapeOf(t) != nil {
		return g.dense(t)
	}
	return nil
}

func (g generator) dense(t ir.Type) ir.Attr {
	lanes, elem := splitElement(ir.ShapeOf(t).Elem)
	if ir.ElemBytes(elem) == 0 {
		return nil
	}
	static := ir.Tensor(append(g.shapeFor(t), lanes...), elem)
	if static.Count() > maxElements {
		return nil
	}
	leaf, perElem := elem, int64(1)
	if pair, ok := elem.(*ir.ComplexType); ok {
		leaf, perElem = pair.Elem, 2
	}
	var data []byte
	for range static.Count() * perElem {
		data = ir.AppendElem(data, g.bits(leaf, -g.size/2, g.elements))
	}
	return ir.NewDenseData(static, data)
}

// bits returns a number; an ordinary integer lies from lowest up to about the size.
func (g generator) bits(t ir.Type, lowest int64, choose chooser) num.Int {
	float, isFloat := t.(*ir.FloatType)
	if choose != nil {
		if bits, ok := choose(t); ok {
			g.input.extreme = g.input.extreme || isFloat
			return bits
		}
	}
	width := ir.Width(t)
	switch edge := g.edges && g.IntN(4) > 0; {
	case isFloat && edge:
		f := float.Format
		largest, subnormal := f.Largest(false).Float64(), f.SmallestNormal(false).Float64()/2
		edges := []float64{0, math.Copysign(0, -1), 1, -1, math.Inf(1), math.Inf(-1), math.NaN(), largest, subnormal}
		return num.NewFloat(f, edges[g.IntN(len(edges))]).Bits()
	case isFloat:
		return num.NewFloat(float.Format, g.shift+math.Round(g.Float64()*400-100)/100).Bits()
	case edge:
		edges := []num.Int{
			num.MinInt(width, true), num.MaxInt(width, true), num.NewInt(width, -1), num.NewInt(width, 0), num.NewInt(width, 1),
			num.NewInt(width, g.Int64()), num.NewInt(width, 1<<(width/2%63)+g.Int64N(3)), // just past half of the bits
		}
		return edges[g.IntN(len(edges))]
	case t == ir.Index:
		lowest = 0
	}
	return num.NewInt(width, lowest+g.Int64N(max(g.size, 2)))
}
