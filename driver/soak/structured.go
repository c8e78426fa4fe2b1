package soak

import (
	"fmt"
	"slices"
	"strings"
)

// The ops of linalg, on tensors and buffers alike. An output overlaps no input. Floats may be summed in any order, so
// they are summed only where every order is exact.

// compute adds a structured op, from its name to its operands and then the rest, and returns the output as it is then.
func (g *generator) compute(op string, ins []value, out value, rest string) value {
	operands := fmt.Sprintf("outs(%s)", out.typed())
	if len(ins) > 0 {
		operands = fmt.Sprintf("ins(%s) %s", typedList(ins), operands)
	}
	return g.update(out, "linalg.%s %s %s", op, operands, rest)
}

// giving writes the result type of a named op.
func giving(out value) string {
	if out.t.kind == memref {
		return ""
	}
	return "-> " + out.t.String()
}

func (g *generator) filled(out, x value) value {
	return g.compute("fill", []value{x}, out, giving(out))
}

func (g *generator) fill() {
	out := g.someArray()
	g.keepUpdated(g.filled(out, g.newScalar(out.t.element())))
}

// summable returns an array of a shape to be added up into another.
func (g *generator) summable(t typ, out value) value {
	switch {
	case !t.isFloat():
		return g.apart(t, out)
	case t.kind == memref:
		return g.filled(g.allocate(g.disguise(t.static())), g.spelled(t.element(), g.summand(t)))
	}
	return g.spelled(g.disguise(t.static()), g.elements(t, g.summand))
}

// accumulator returns an array of a shape to add to.
func (g *generator) accumulator(t typ) value {
	out := g.summable(t, value{})
	g.keep(out)
	return out
}

func indexingMap(loops int, used []int) string {
	dim := func(loop int) string { return fmt.Sprintf("d%d", loop) }
	return fmt.Sprintf("affine_map<(%s) -> (%s)>", list(each(upTo(loops), dim)), list(each(used, dim)))
}

// generic adds a nest with any permutations and broadcasts, perhaps a reduction, and any statements in its body.
func (g *generator) generic() {
	out := g.someOutput()
	t, outLoops := out.t, pick(g, upTo(out.t.rank), upTo(out.t.rank), g.Perm(out.t.rank))
	sizes, iterators := make([]int, t.rank), slices.Repeat([]string{`"parallel"`}, t.rank)
	for dim, loop := range outLoops {
		sizes[loop] = t.sizes[dim]
	}
	reduces := t.rank < 3 && g.oneIn(4) && g.hasRoomFor(t.count()*g.side)
	if reduces {
		sizes, iterators = append(sizes, g.side), append(iterators, `"reduction"`)
	}
	trips := shaped(t.kind, t.elem, sizes...).count()
	if !g.hasRoomFor(trips) {
		return
	}
	var ins []value
	var maps []string
	for i := range pick(g, 0, 1, 1, 2, 2) + len(sizes) - t.rank {
		used := pick(g, upTo(len(sizes)), upTo(len(sizes)), g.Perm(len(sizes)))
		if i > 0 && g.oneIn(3) {
			used = used[g.IntN(len(used)+1):]
		}
		shape := each(used, func(loop int) int { return sizes[loop] })
		ins = append(ins, g.apart(shaped(t.kind, pick(g, t.elem, t.elem, g.elems[0]), shape...), out))
		maps = append(maps, indexingMap(len(sizes), used))
	}
	maps = append(maps, indexingMap(len(sizes), outLoops))
	op := fmt.Sprintf("generic {indexing_maps = [%s], iterator_types = [%s]}", list(maps), list(iterators))
	result := g.compute(op, ins, out, "{")
	g.unordered(trips, func() { g.genericBody(append(ins, out), sizes, reduces) })
	g.line("} %s", giving(out))
	g.keepUpdated(result)
}

func (g *generator) genericBody(operands []value, sizes []int, reduces bool) {
	args := each(operands, func(v value) value { return g.fresh(v.t.element()) })
	old := args[len(args)-1]
	g.line("^bb0(%s):", declared(args))
	leaves := slices.Clone(args[:len(args)-1])
	if !reduces && (len(leaves) == 0 || g.oneIn(2)) {
		leaves = append(leaves, old)
	}
	for loop, i := range g.counters(sizes) {
		if g.oneIn(2) {
			g.line("%v = linalg.index %d : index", i, loop)
			leaves = append(leaves, i)
		}
	}
	g.keep(leaves...)
	term := g.expression(old.t, 2, func() value { return g.convert(pick(g, leaves...), old.t.elem) })
	if g.oneIn(3) && g.fuel > 0 {
		outer := len(g.values)
		g.statements(1 + g.IntN(2))
		term = g.mixIn(term, g.values[outer:])
	}
	switch {
	case reduces && old.t.isFloat():
		term = g.binary(pick(g, "arith.maximumf", "arith.minimumf"), old, term)
	case reduces:
		term = g.binary("arith."+anyWord(g, "addi addi muli maxsi minui xori ori"), old, term)
	}
	g.freeOwned()
	g.line("linalg.yield %s", term.typed())
}

// mixIn adds to a scalar something of each of some values.
func (g *generator) mixIn(sum value, values []value) value {
	for _, v := range values {
		if v.t.kind == tensor || v.t.kind == memref {
			v = g.load(v, g.place(v.t))
		}
		if v.t.kind == scalar {
			sum = g.binary(opFor(sum.t, "add"), sum, g.convert(v, sum.t.elem))
		}
	}
	return sum
}

// contractions gives the shapes of the inputs and the output of named ops, with a letter for each size. H and W are
// the sizes that windows of r and s need to give h and w.
var contractions = []string{
	"matmul mk kn mn", "matmul mk kn mn", "matmul mk kn mn", "matmul mk kn mn", "matvec mk k m", "vecmat k kn n", "dot k k -",
	"batch_matmul bmk bkn bmn", "batch_reduce_matmul bmk bkn mn", "batch_matvec bmk bk bm", "batch_vecmat bk bkn bn",
	"mmt4d bcrs fcds bfrd", "batch_mmt4d bfcrs bdcrs bfdrr",
	"conv_1d W s w", "conv_2d HW rs hw", "conv_3d bHW 1rs bhw",
	"conv_1d_nwc_wcf bWc scf bwf", "conv_1d_ncw_fcw bcW fcs bfw",
	"conv_2d_nhwc_hwcf bHWc rscf bhwf", "conv_2d_nhwc_fhwc bHWc frsc bhwf", "conv_2d_nchw_fchw bcHW fcrs bfhw",
	"conv_2d_ngchw_fgchw bdcHW fdcrs bdfhw", "conv_2d_ngchw_gfchw bdcHW dfcrs bdfhw", "conv_2d_nhwgc_gfhwc bHWdc dfrsc bhwdf",
	"conv_3d_ndhwc_dhwcf bdHWc 1rscf bdhwf", "conv_3d_ncdhw_fcdhw bcdHW fc1rs bfdhw",
	"depthwise_conv_1d_nwc_wc bWc sc bwc", "depthwise_conv_1d_ncw_cw bcW cs bcw", "depthwise_conv_1d_nwc_wcm bWc scf bwcf",
	"depthwise_conv_2d_nhwc_hwc bHWc rsc bhwc", "depthwise_conv_2d_nchw_chw bcHW crs bchw",
	"depthwise_conv_2d_nhwc_hwcm bHWc rscf bhwcf", "depthwise_conv_3d_ndhwc_dhwc bdHWc 1rsc bdhwc",
	"depthwise_conv_3d_ncdhw_cdhw bcdHW c1rs bcdhw", "depthwise_conv_3d_ndhwc_dhwcm bdHWc 1rscf bdhwcf",
	"pooling_nwc_sum bWc s bwc", "pooling_nwc_max bWc s bwc", "pooling_nwc_min bWc s bwc", "pooling_ncw_sum bcW s bcw",
	"pooling_ncw_max bcW s bcw", "pooling_nhwc_sum bHWc rs bhwc", "pooling_nhwc_max bHWc rs bhwc", "pooling_nhwc_min bHWc rs bhwc",
	"pooling_nchw_sum bcHW rs bchw", "pooling_nchw_max bcHW rs bchw", "pooling_ndhwc_sum bdHWc 1rs bdhwc",
	"pooling_nwc_max_unsigned bWc s bwc", "pooling_nwc_min_unsigned bWc s bwc",
	"pooling_nhwc_max_unsigned bHWc rs bhwc", "pooling_nhwc_min_unsigned bHWc rs bhwc",
	"pooling_ndhwc_max bdHWc 1rs bdhwc", "pooling_ndhwc_min bdHWc 1rs bdhwc",
}

func (g *generator) namedContraction() {
	const products = 11 // those at the head of the table, which -O blocks
	words := strings.Fields(pick(g, pick(g, contractions[:products], contractions)...))
	like := g.someArray().t
	if like.elem == "index" || g.trips > 4 || like.isFloat() && strings.HasSuffix(words[0], "unsigned") {
		return
	}
	sizes := map[rune]int{'1': 1, 'm': g.side, 'n': g.side, 'k': pick(g, g.side, min(g.side, 5)), 'w': min(g.side, 19)}
	for _, letter := range "bcdfhrs" {
		sizes[letter] = 1 + g.IntN(2) + g.IntN(2)*g.IntN(2)
	}
	sizes['H'], sizes['W'] = sizes['h']+sizes['r']-1, sizes['w']+sizes['s']-1
	typeOf := func(letters string) typ {
		return shaped(like.kind, like.elem, each([]rune(strings.Trim(letters, "-")), func(letter rune) int { return sizes[letter] })...)
	}
	out := g.accumulator(typeOf(words[3]))
	g.keepUpdated(g.compute(words[0], []value{g.summable(typeOf(words[1]), out), g.summable(typeOf(words[2]), out)}, out, giving(out)))
}

func (g *generator) namedElementwise() {
	out := g.someOutput()
	t := out.t.element()
	x, y := g.apart(out.t, out), g.apart(out.t, out)
	switch choice := g.IntN(8); {
	case choice == 0 || t.elem == "index":
		g.keepUpdated(g.compute("copy", []value{x}, out, giving(out)))
	case choice == 1 && x.t == out.t:
		g.keepUpdated(g.compute("map { "+opFor(t, "sub")+" }", []value{x, x}, out, ""))
	case choice == 2 && t.elem != "i1":
		g.keepUpdated(g.compute("select", []value{g.apart(out.t.of("i1"), out), x, y}, out, giving(out)))
	case choice == 3:
		g.keepUpdated(g.compute("elementwise kind=#linalg.elementwise_kind<"+pick(g, "add", "mul")+">", []value{x, y}, out, giving(out)))
	case choice < 6 && t.isFloat():
		g.keepUpdated(g.compute(anyWord(g, "abs ceil floor negf round sqrt square reciprocal"), []value{x}, out, giving(out)))
	case t.elem == "i1":
		g.keepUpdated(g.compute(pick(g, "add", "mul"), []value{x, y}, out, giving(out)))
	default:
		g.keepUpdated(g.compute(anyWord(g, "add sub mul max min"), []value{x, y}, out, giving(out)))
	}
}

// namedReduction sums an array along its first or last dimension.
func (g *generator) namedReduction() {
	t := g.someArray().t
	if t.rank == 0 {
		return
	}
	dim := pick(g, 0, t.rank-1)
	out := g.accumulator(shaped(t.kind, t.elem, slices.Delete(slices.Clone(t.shape()), dim, dim+1)...))
	in := g.summable(t, out)
	if !in.t.isStatic() || !out.t.isStatic() { // the op wants both to hide the same sizes
		in, out = g.castTo(revealed(in.t), in), g.castTo(revealed(out.t), out)
	}
	g.keepUpdated(g.compute("reduce { "+opFor(t, "add")+" }", []value{in}, out, fmt.Sprintf("dimensions = [%d]", dim)))
}

// revealed returns a type that hides no size, and has the same layout.
func revealed(t typ) typ {
	t.hidden = [maxRank]bool{}
	return t
}

// rearrangeArray transposes or broadcasts.
func (g *generator) rearrangeArray() {
	out := g.someOutput()
	t := out.t
	if t.rank == 0 {
		return
	}
	op, order := "transpose", g.Perm(t.rank)
	shape, how := make([]int, t.rank), fmt.Sprintf("permutation = [%s]", list(order))
	for dim, source := range order {
		shape[source] = t.sizes[dim]
	}
	if added := order[0]; g.oneIn(2) {
		op, shape, how = "broadcast", slices.Delete(slices.Clone(t.shape()), added, added+1), fmt.Sprintf("dimensions = [%d]", added)
	}
	in := g.apart(shaped(t.kind, t.elem, shape...), out)
	g.keepUpdated(g.compute(op, []value{g.castTo(revealed(in.t), in)}, g.castTo(revealed(t), out), how))
}
