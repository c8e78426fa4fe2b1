package soak

import (
	"fmt"
	"slices"
)

func (g *generator) emptyTensor(t typ) value {
	return g.let(t, "%s(%s) : %v", pick(g, "tensor.empty", "tensor.empty", "bufferization.alloc_tensor"), g.hiddenSizes(t), t)
}

func (g *generator) newTensor(t typ) value {
	switch choice := g.IntN(6); {
	case choice == 0:
		return g.spread(g.newScalar(t.element()), t)
	case choice == 1:
		return g.filled(g.emptyTensor(t), g.newScalar(t.element()))
	case choice < 4 && t.count() <= 6:
		elements := each(upTo(t.count()), func(int) value { return g.constant(t.element()) })
		return g.castTo(t, g.let(t.static(), "tensor.from_elements %s : %v", list(elements), t.static()))
	case choice == 4 && t.count() <= 40 || t.rank == 0:
		return g.constant(t)
	}
	generated := g.let(t, "tensor.generate %s {", g.hiddenSizes(t))
	g.elementRegion(t)
	g.line("} : %v", t)
	return generated
}

// elementRegion adds the region that gives an element of a tensor for its indices.
func (g *generator) elementRegion(t typ) {
	g.unordered(t.count(), func() {
		at := g.counters(t.shape())
		g.line("^bb0(%s):", declared(at))
		x := g.pattern(t.elem, at)
		if other, ok := g.find(func(v value) bool { return v.t.kind == tensor }); ok && g.oneIn(3) {
			g.keep(at...)
			x = g.binary(opFor(t, "add"), x, g.convert(g.load(other, g.place(other.t)), t.elem))
		}
		g.line("tensor.yield %s", x.typed())
	})
}

// pattern returns a small number that varies with some indices.
func (g *generator) pattern(elem string, at []value) value {
	sum := g.index(g.IntN(11))
	for _, i := range at {
		sum = g.binary("arith.addi", g.binary("arith.muli", sum, g.index(pick(g, 3, 5, 7))), i)
	}
	return g.convert(g.binary("arith.subi", g.binary("arith.remui", sum, g.index(11)), g.index(3)), elem)
}

func (g *generator) anotherTensor() {
	g.keep(g.newTensor(pick(g, g.some(tensor).t, g.anyType(tensor))))
}

func (g *generator) castTensor() {
	v := g.some(tensor)
	g.keep(g.castTo(g.disguise(v.t.static()), v))
}

func (g *generator) copyTensor() {
	v := g.some(tensor)
	if g.oneIn(2) {
		g.keep(g.let(v.t, "bufferization.alloc_tensor() copy(%v) : %v", v, v.t))
		return
	}
	// The destination is one that nothing else reads, or the op could not be bufferized.
	dest := g.let(v.t, "bufferization.alloc_tensor(%s) : %v", g.hiddenSizes(v.t), v.t)
	g.keep(g.let(v.t, "bufferization.materialize_in_destination %v in %v : (%v, %[3]v) -> %[3]v", v, dest, v.t))
}

func (g *generator) padTensor() {
	v := g.some(tensor)
	if v.t.rank == 0 || !g.hasRoomFor(2*v.t.count()) {
		return
	}
	t := v.t
	border := func(dim int) string {
		width := g.IntN(3)
		t.sizes[dim] += width
		if g.oneIn(6) {
			t.hidden[dim] = true
			return g.known(width).name
		}
		return fmt.Sprint(width)
	}
	low, high, filler := each(upTo(t.rank), border), each(upTo(t.rank), border), g.get(t.element())
	padded := g.let(t, "tensor.pad %v low[%s] high[%s] {", v, list(low), list(high))
	if g.oneIn(3) {
		g.elementRegion(t)
	} else {
		g.line("^bb0(%s):\ntensor.yield %s", declared(g.counters(t.shape())), filler.typed())
	}
	g.line("} : %v to %v", v.t, t)
	g.keep(padded)
}

func (g *generator) concatTensors() {
	v := g.some(tensor)
	if v.t.rank == 0 || !g.hasRoomFor(2*v.t.count()) {
		return
	}
	t, axis := v.t, g.IntN(v.t.rank)
	t.sizes[axis] *= 2
	g.keep(g.let(t, "tensor.concat dim(%d) %v, %v : (%v, %[4]v) -> %v", axis, v, g.get(v.t), v.t, t))
}

// forall gives each thread a row of a tensor. It may read that row, and any tensor from outside.
func (g *generator) forall() {
	whole := g.some(tensor)
	t := whole.t
	if t.rank == 0 || !g.hasRoomFor(t.sizes[0]) {
		return
	}
	threads := pick(g, t.sizes[0], g.IntN(t.sizes[0]+1))
	i, shared, row := g.counter(0, threads-1), g.fresh(t), t.static()
	row.sizes[0] = 1
	zeros, ones := slices.Repeat([]string{"0"}, t.rank), slices.Repeat([]int{1}, t.rank)
	zeros[0] = i.name
	w := window{fmt.Sprintf("[%s] [%s] [%s]", list(zeros), list(row.shape()), list(ones)), row}
	result := g.let(t, "scf.forall (%v) in (%s) shared_outs(%v = %v) -> (%v) {", i, g.affineBound(threads), shared, whole, t)
	g.unordered(threads, func() {
		part := g.slice(pick(g, shared, shared, whole), w)
		changed := g.block([]value{i, part, g.store(g.convert(i, t.elem), part, g.place(row))}, []typ{row})[0]
		g.line("scf.forall.in_parallel {\ntensor.parallel_insert_slice %v into %v%s : %v into %v\n}\n}", changed, shared, w.text, row, t)
	})
	g.keep(result)
}

// packTensor cuts a matrix into tiles, and puts it together again.
func (g *generator) packTensor() {
	v := g.someArray()
	if v.t.kind != tensor || v.t.rank != 2 || !v.t.isStatic() {
		return
	}
	dim, tile := g.IntN(2), pick(g, 1, 2, 3)
	tiled := shaped(tensor, v.t.elem, v.t.sizes[0], v.t.sizes[1], tile)
	tiled.sizes[dim] = (tiled.sizes[dim] + tile - 1) / tile
	how := fmt.Sprintf("inner_dims_pos = [%d] inner_tiles = [%d]", dim, tile)
	packed := g.let(tiled, "linalg.pack %v padding_value(%s) %s into %v : %v -> %v",
		v, g.get(v.t.element()).typed(), how, g.emptyTensor(tiled), v.t, tiled)
	g.keep(packed)
	g.statements(g.IntN(2))
	g.keep(g.let(v.t, "linalg.unpack %v %s into %v : %v -> %v", g.get(tiled), how, g.get(v.t), tiled, v.t))
}
