package linalg

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/syntax"
)

// A kind is what the name of a named op implies.
type kind struct {
	inputs   int
	indices  string // see the tables
	function string // of a pointwise op
	formula  formula

	once  sync.Once
	plain []*expr.Map // with strides and dilations of 1
}

func namedKind(def *ir.OpDef) *kind {
	k, _ := ir.FactOf[*kind](def)
	return k
}

// memoizedMaps names the attribute in which MLIR's generic form repeats the maps of a named op.
// It is written for that form's sake, and never read.
const memoizedMaps = "linalg.memoized_indexing_maps"

var (
	castAttr     = ir.AttrParam{Name: "cast", Kind: TypeFn.Kind(), Optional: true}
	optionalMaps = ir.AttrParam{Name: mapsAttr, Kind: ir.MapList, Optional: true}
	windowAttrs  = []ir.AttrParam{
		{Name: "strides", Kind: ir.DenseKind, Optional: true},
		{Name: "dilations", Kind: ir.DenseKind, Optional: true},
	}
)

func named(name, summary string, k *kind, attrs ...ir.AttrParam) *ir.OpDef {
	def := structured(&ir.OpDef{
		Name:    "linalg." + name,
		Summary: summary,
		Attrs:   attrs,
		View:    func(op *ir.Op) any { return NamedOp{Structured{op}} },
	})
	def.Facts = append(def.Facts, k)
	return def
}

// The named ops that are given more than their name.
var (
	Contract = named("contract", "The sum of products of two inputs, over the loops that its maps leave out of the output.",
		&kind{inputs: 2, formula: multiplyAdd}, ir.AttrParam{Name: mapsAttr, Kind: ir.MapList}, castAttr)
	Elementwise = named("elementwise",
		"Applies the function that 'kind' names; its maps may transpose or broadcast the inputs.",
		&kind{}, ir.AttrParam{Name: "kind", Kind: ElementwiseKind.Kind()}, optionalMaps)
)

// kindOf returns the kind of a definition, which for an [Elementwise] depends on its attribute.
func kindOf(def *ir.OpDef, function ir.Attr) *kind {
	if chosen, ok := ElementwiseKind.Value(function); ok && def == Elementwise {
		name := ElementwiseKind.Cases[chosen]
		return &kind{inputs: arity(name), function: name, formula: applying(name)}
	}
	return namedKind(def)
}

// windows counts the dimensions in which a window slides.
func (k *kind) windows() (count int) {
	loops, _, _ := strings.Cut(k.indices, ":")
	for _, letter := range loops {
		if unicode.IsUpper(letter) {
			count++
		}
	}
	return count
}

// maps returns the indexing maps for the given attributes, which may be nil. The caller may change the list.
func (k *kind) maps(strides, dilations ir.Attr) []*expr.Map {
	if strides != nil || dilations != nil {
		return k.spell(k.factors(strides), k.factors(dilations))
	}
	k.once.Do(func() { k.plain = k.spell(nil, nil) })
	return slices.Clone(k.plain)
}

// factors returns strides or dilations, or nil if they are absent or malformed.
func (k *kind) factors(a ir.Attr) []int64 {
	if dense, ok := a.(*ir.DenseAttr); ok && ir.ElemOf(dense.Type()) == ir.I64 && dense.Len() == k.windows() {
		return ir.IntsOf(a)
	}
	return nil
}

// spell turns the letters of the tables into maps. With a stride of 2, "wW: w W w" gives (w, W) -> (2w + W), (W) and (w).
func (k *kind) spell(strides, dilations []int64) (maps []*expr.Map) {
	loops, operands, _ := strings.Cut(k.indices, ": ")
	window := 0
	scaled := func(loop int, factors []int64) *expr.Expr {
		if window < len(factors) {
			return expr.Dim(loop).Times(factors[window])
		}
		return expr.Dim(loop)
	}
	for i, operand := range strings.Fields(operands) {
		var results []*expr.Expr
		for _, letter := range strings.Trim(operand, "-") {
			loop := strings.IndexRune(loops, letter)
			within := strings.IndexRune(loops, unicode.ToUpper(letter))
			if i == 0 && within >= 0 {
				results = append(results, scaled(loop, strides).Add(scaled(within, dilations)))
				window++
			} else {
				results = append(results, expr.Dim(loop))
			}
		}
		maps = append(maps, expr.NewMap(len(loops), 0, results...))
	}
	return maps
}

// body returns the region of a named op. If that can't be built, a says why.
func (k *kind) body(a *arithmetic, cast ir.Attr) Body {
	a.unsigned = cast == TypeFn.Attr(castUnsigned)
	return func(args []*ir.Value) []*ir.Value { return []*ir.Value{k.formula(a, args)} }
}

// impliedMaps returns the attribute for the maps of an op that does not state them, if it has one.
func impliedMaps(def *ir.OpDef, attr func(name string) ir.Attr, rank int) ir.NamedAttr {
	switch k := kindOf(def, attr("kind")); {
	case attr(mapsAttr) != nil || attr(memoizedMaps) != nil: // it states them
	case def == Elementwise:
		return ir.Named(mapsAttr, MapsAttr(IdentityMaps(k.inputs+1, rank)))
	case k.indices != "" && def.AttrIndex(mapsAttr) >= 0:
		return ir.Named(mapsAttr, MapsAttr(k.maps(nil, nil)))
	case k.indices != "":
		return ir.Named(memoizedMaps, MapsAttr(k.maps(attr("strides"), attr("dilations"))))
	}
	return ir.NamedAttr{}
}

// NamedOp is a view of a structured op whose name implies its region.
type NamedOp struct{ Structured }

// NewNamed inserts a named op, with its region.
func NewNamed(b *ir.Builder, def *ir.OpDef, ins []*ir.Value, out *ir.Value, attrs ...ir.NamedAttr) Structured {
	given := ir.NewDict(slices.DeleteFunc(attrs, func(a ir.NamedAttr) bool { return a.Value == nil })...)
	maps := impliedMaps(def, given.Get, len(ShapeOf(out)))
	body := kindOf(def, given.Get("kind")).body(&arithmetic{Builder: b}, given.Get("cast"))
	return create(b, def, ins, []*ir.Value{out}, append(slices.Clone(given.Entries()), maps)...).withBody(b, body)
}

// NewFill inserts an op that sets every element of out.
func NewFill(b *ir.Builder, value, out *ir.Value) Structured {
	return NewNamed(b, Fill, []*ir.Value{value}, out)
}

// NewCopy inserts an op that copies in to out.
func NewCopy(b *ir.Builder, in, out *ir.Value) Structured {
	return NewNamed(b, Copy, []*ir.Value{in}, out)
}

func (n NamedOp) Fold(f *ir.Folding) bool { return memref.FoldCasts(f, n.Op) }

func (n NamedOp) kind() *kind { return kindOf(n.Def, n.Attr("kind")) }

// HasOwnMaps reports whether the op states other maps than its name implies.
func (n NamedOp) HasOwnMaps() bool {
	if n.Def.AttrIndex(mapsAttr) < 0 {
		return false
	}
	return n.Is(Contract) || !slices.Equal(n.maps(), n.defaultMaps())
}

func (n NamedOp) maps() []*expr.Map {
	if n.Def.AttrIndex(mapsAttr) >= 0 && n.HasAttr(mapsAttr) {
		return statedMaps(n.Op)
	}
	return n.defaultMaps()
}

func (n NamedOp) defaultMaps() []*expr.Map {
	if k := n.kind(); k.indices != "" {
		if n.Def.AttrIndex("strides") < 0 {
			return k.maps(nil, nil)
		}
		return k.maps(n.Attr("strides"), n.Attr("dilations"))
	}
	rank := len(ShapeOf(n.Out()))
	maps := IdentityMaps(n.NumOperands(), rank)
	for i, v := range n.Ins() {
		isScalar := n.Is(Fill) || len(ShapeOf(v)) == 0
		if isScalar && !n.Is(Elementwise) {
			maps[i] = expr.NewMap(rank, 0)
		}
	}
	return maps
}

func (n NamedOp) iterators() []Iterator {
	k := n.kind()
	switch {
	case n.Is(Contract):
		return reducedBy(statedMaps(n.Op)[2])
	case k.indices != "":
		return reducedBy(k.maps(nil, nil)[k.inputs])
	}
	return AllParallel(len(ShapeOf(n.Out())))
}

func (NamedOp) Parse(p *syntax.Parser, s *syntax.State) {
	if s.Def == Elementwise {
		p.Expect("kind", "=")
		pos := p.Pos()
		function := p.Attr()
		if _, ok := ElementwiseKind.Value(function); !ok {
			p.FailAt(pos, "expected a #linalg.elementwise_kind")
		}
		s.Set("kind", function)
		s.AttrDict()
	}
	if s.Def == Contract && !p.Peek("indexing_maps") {
		p.Fail("expected 'indexing_maps', which come before the operands")
	}
	if s.Def.AttrIndex(mapsAttr) >= 0 && p.Accept("indexing_maps") {
		p.Expect("=")
		s.Set(mapsAttr, p.Attr())
	}
	parseOperands(p, s)
	s.AttrDict()
	s.Types("results", p.OptionalArrowTypes()...)

	k, outs := kindOf(s.Def, s.Attr("kind")), s.TypesOf("outs")
	hasOneArray := len(outs) == 1 && ir.ShapeOf(outs[0]) != nil
	if len(s.TypesOf("ins")) != k.inputs || !hasOneArray {
		s.Fail("takes %s and one tensor or buffer as its output", ir.Plural(k.inputs, "input"))
	}
	if implied := impliedMaps(s.Def, s.Attr, ir.ShapeOf(outs[0]).Rank()); implied.Value != nil {
		s.Attrs = append(s.Attrs, implied)
	}
	a := arithmetic{Builder: &p.Builder}
	implyBody(p, s, k.body(&a, s.Attr("cast")))
	if a.err != nil {
		s.Fail("%v", a.err)
	}
}

// HasCustomForm reports whether the region is the one that the name implies. The generic form may spell out
// another, or one for elements that imply none, such as vectors.
func (n NamedOp) HasCustomForm() bool {
	for op := range n.Body().Ops() {
		if !ir.IsEffectFree(op) {
			return false
		}
	}
	a := arithmetic{Builder: ir.NewBuilder()}
	args := n.Body().Args()
	scratch := ir.NewBlock(n.Loc, ir.TypesOf(args)...)
	implied := n.kind().body(&a, n.Attr("cast"))(scratch.Args())
	// Comparing what is computed, not the lists of ops, allows for constants that were moved out.
	var same func(x, y *ir.Value) bool
	same = func(x, y *ir.Value) bool {
		if x.Op() == nil {
			return y == args[x.Index()]
		}
		return y.Op() != nil && ir.SameShell(x.Op(), y.Op()) && slices.EqualFunc(x.Op().Operands(), y.Op().Operands(), same)
	}
	return a.err == nil && slices.EqualFunc(implied, n.Yielded(), same)
}

func (n NamedOp) Print(p *syntax.Printer) {
	elide := []string{memoizedMaps, mapsAttr}
	if n.Is(Elementwise) {
		p.Print(" kind=", n.Attr("kind"))
		elide = append(elide, "kind")
	}
	if n.HasOwnMaps() {
		p.Print(" indexing_maps = ", n.Attr(mapsAttr))
	}
	p.AttrDict(n.Op, elide...)
	n.printOperands(p)
	p.OptionalArrowTypes(n.Results())
}

// AttrsFor returns the strides and dilations with which a named op of a kind
// might do what s does, and whether it has the right number of operands and loops.
func AttrsFor(def *ir.OpDef, s Structured) (attrs []ir.NamedAttr, fits bool) {
	k := namedKind(def)
	loopsFit := k.indices == "" || k.maps(nil, nil)[0].Dims == s.NumLoops()
	if k.inputs != len(s.Ins()) || !loopsFit {
		return nil, false
	}
	if def.AttrIndex("strides") < 0 {
		return nil, true
	}
	// An index of the image that has two terms is position·stride + offset·dilation.
	var factors [2][]int64
	for _, e := range s.Maps()[0].Results {
		if terms := e.Summands(); len(terms) == 2 {
			for i, term := range terms {
				factors[i] = append(factors[i], term.LargestKnownDivisor())
			}
		}
	}
	if len(factors[0]) != k.windows() {
		return nil, false
	}
	for i, param := range windowAttrs {
		attrs = append(attrs, ir.Named(param.Name,
			ir.NewDenseInts(ir.Tensor([]int64{int64(k.windows())}, ir.I64), factors[i]...)))
	}
	return attrs, true
}
