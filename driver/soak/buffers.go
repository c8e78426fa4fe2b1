package soak

import (
	"fmt"
	"slices"
)

// allocate returns a buffer without contents: on the stack, freed when its region ends, or never freed.
func (g *generator) allocate(t typ) value {
	op := pick(g, "alloc", "alloc", "alloc", "alloca")
	v := g.let(t, "memref.%s(%s) : %v", op, g.hiddenSizes(t), t)
	v.home, v.tangled = g.serial(), false
	switch {
	case op == "alloca":
	case g.depth > 0 && g.oneIn(2):
		v.depth = 0
	default:
		g.owned = append(g.owned, v)
	}
	return v
}

func (g *generator) freeOwned() {
	for _, v := range g.owned {
		g.line("memref.dealloc %s", v.typed())
	}
}

// newBuffer returns a buffer with the identity layout, and contents.
func (g *generator) newBuffer(t typ) value {
	buffer := g.allocate(t)
	if g.depth > 0 && g.oneIn(2) || !g.hasRoomFor(t.count()) {
		return g.filled(buffer, g.newScalar(t.element()))
	}
	at := g.counters(t.shape())
	for dim, i := range at {
		g.line("affine.for %v = 0 to %d {", i, t.sizes[dim])
	}
	g.line("affine.store %v, %v[%s] : %v", g.pattern(t.elem, at), buffer, list(at), t)
	for range at {
		g.line("}")
	}
	return buffer
}

// apart returns an array of a shape that overlaps neither itself nor another.
func (g *generator) apart(t typ, other value) value {
	fits := func(v value) bool { return v.t.static() == t.static() && !v.tangled && !v.mayOverlap(other) }
	if v, ok := g.find(fits); ok {
		return v
	}
	v := g.create(g.disguise(t.static()))
	g.keep(v)
	return v
}

// someOutput returns an array that does not overlap itself.
func (g *generator) someOutput() value {
	if v := g.someArray(); !v.tangled {
		return v
	}
	return g.apart(g.anyType(memref), value{})
}

func (g *generator) anotherBuffer() { g.keep(g.newBuffer(g.anyType(memref))) }
func (g *generator) anotherView()   { g.keep(g.anyView(g.some(memref))) }

// anyView returns a view of a buffer, whose type often hides its layout.
func (g *generator) anyView(v value) value {
	switch choice := g.IntN(6); {
	case v.t.rank == 0:
	case choice == 0:
		v = g.slice(v, g.anyWindow(v.t))
	case choice == 1 && v.t.rank == 2:
		t := v.t.withStrides()
		slices.Reverse(t.sizes[:2])
		slices.Reverse(t.hidden[:2])
		slices.Reverse(t.strides[:2])
		v = g.viewOf(v, t, "memref.transpose %v (i, j) -> (j, i) : %v to %v", v, v.t, t)
	case choice < 4 && !v.t.strided:
		v = g.restrided(v)
	}
	t := g.disguise(v.t.withStrides())
	for dim := range t.rank {
		if dim < t.rank-1 || g.oneIn(4) {
			t.strides[dim] = unknown
		}
	}
	t.offset = unknown
	return g.castTo(pick(g, t, t, v.t), v)
}

// restrided views a contiguous buffer with other strides, so that its rows may overlap.
func (g *generator) restrided(v value) value {
	t := v.t.static().withStrides()
	if t.rank > 1 {
		t.strides[0] = 1 + g.IntN(pick(g, 1, t.strides[0]))
	}
	last := 0
	for dim, size := range t.shape() {
		last += (size - 1) * t.strides[dim]
	}
	t.offset = g.IntN(min(v.t.count()-last, 4))
	// Where a buffer with the identity layout starts, its allocation does too.
	view := g.viewOf(v, t, "memref.reinterpret_cast %v to offset: [%d], sizes: [%s], strides: [%s] : %v to %v",
		v, t.offset, list(t.shape()), list(t.strides[:t.rank]), v.t, t)
	view.tangled = true
	return view
}

func (g *generator) useGlobal() {
	if g.isUnordered {
		return
	}
	if len(g.globals) == 0 || g.oneIn(3) {
		t := g.anyType(memref).static()
		global := value{name: fmt.Sprintf("@g%d", g.serial()), t: t, home: g.serial()}
		fmt.Fprintf(&g.module, "memref.global \"private\" %v : %v = dense<%s>\n", global, t, g.elements(t, g.anyLiteral))
		g.globals = append(g.globals, global)
	}
	g.keep(g.addressOf(pick(g, g.globals...)))
}

func (g *generator) addressOf(global value) value {
	return g.viewOf(global, global.t, "memref.get_global %s", global.typed())
}

// variable gives some statements a cell on the stack, of the kind that can become a value.
func (g *generator) variable() {
	t := shaped(memref, g.elems[0], pick(g, nil, nil, []int{2})...)
	cell := g.let(t, "memref.alloca() : %v", t)
	cell.home, cell.tangled = g.serial(), false
	places := []string{""}
	if t.rank > 0 {
		places = []string{g.index(0).name, g.index(1).name}
	}
	for _, place := range places {
		g.store(g.get(t.element()), cell, place)
	}
	place := pick(g, places...)
	g.forLoopWith(nil, func([]value) {
		g.store(g.binary(opFor(t, "add"), g.load(cell, place), g.get(t.element())), cell, place)
	})
	g.keep(g.load(cell, pick(g, places...)))
}

// hint adds an op that changes nothing.
func (g *generator) hint() {
	v := g.some(memref)
	switch g.IntN(3) {
	case 0:
		g.keep(g.viewOf(v, v.t, "memref.assume_alignment %v, 1 : %v", v, v.t))
	case 1:
		g.line("memref.prefetch %v[%s], read, locality<1>, data : %v", v, g.place(v.t), v.t)
	default:
		g.line("affine.prefetch %v[%s], write, locality<3>, data : %v", v, list(each(v.t.shape(), g.IntN)), v.t)
	}
}

// reallocate makes a buffer and resizes it.
func (g *generator) reallocate() {
	from, to := g.disguise(shaped(memref, g.elems[0], g.side)), g.disguise(shaped(memref, g.elems[0], 1+g.IntN(2*g.side)))
	old := g.filled(g.let(from, "memref.alloc(%s) : %v", g.hiddenSizes(from), from), g.get(from.element()))
	size := ""
	if !to.isStatic() {
		size = "(" + g.hiddenSizes(to) + ")"
	}
	resized := g.let(to, "memref.realloc %v%s : %v to %v", old, size, from, to)
	g.keep(g.load(resized, g.position(min(g.side, to.sizes[0])).name))
	g.line("memref.dealloc %s", resized.typed())
}

func (g *generator) copyBuffer() {
	from := g.some(memref)
	to := g.apart(from.t, from)
	g.line("memref.copy %v, %v : %v to %v", from, to, from.t, to.t)
}

// allocaScope sometimes repeats a scope so often that the stack would overflow if it kept its memory.
func (g *generator) allocaScope() {
	const trips, words = 150, 1 << 16
	if !g.hasRoomFor(1) {
		return
	}
	if g.trips > 1 || !g.oneIn(4) {
		types := []typ{g.anyType(scalar)}
		results := g.letAll(types, "memref.alloca_scope %s {", arrow(types))
		g.yielding(1, nil, "memref.alloca_scope.return", types)
		g.keep(results...)
		return
	}
	g.line("affine.for %v = 0 to %d {\nmemref.alloca_scope {", g.fresh(indexType), trips)
	g.region(trips, func() {
		scratch := g.let(shaped(memref, "i64", words), "memref.alloca() : memref<%dxi64>", words)
		w := window{"[0] [1] [1]", shaped(memref, "i64", 1).withStrides()}
		g.observe(g.store(g.newScalar(wordType), g.slice(scratch, w), g.index(0).name))
	})
	g.line("}\n}")
}

func (g *generator) atomicUpdate() {
	buffer := g.some(memref)
	t := buffer.t.element()
	if t.elem == "index" || !slices.Contains([]int{8, 16, 32, 64}, t.width()) {
		return
	}
	x, place := g.get(t), g.place(buffer.t)
	if g.oneIn(3) {
		old, current := g.let(t, "memref.generic_atomic_rmw %v[%s] : %v {", buffer, place, buffer.t), g.fresh(t)
		g.line("^bb0(%s):", current.typed())
		g.line("memref.atomic_yield %s\n}", g.binary(opFor(t, "sub"), x, current).typed())
		g.keep(g.convert(g.compare(old, old), t.elem))
		return
	}
	how := anyWord(g, "addi andi ori maxs minu assign")
	if t.isFloat() {
		how = anyWord(g, "addf maximumf assign")
	}
	g.keep(g.let(t, "memref.atomic_rmw %s %v, %v[%s] : (%v, %v) -> %[5]v", how, x, buffer, place, t, buffer.t))
}

// parallelLoop computes each element of a buffer from itself and another, and may also reduce.
func (g *generator) parallelLoop() {
	out := g.someOutput()
	t := out.t
	if t.kind != memref || t.rank == 0 || !g.hasRoomFor(t.count()) {
		return
	}
	in, at := g.apart(t, out), g.counters(t.shape())
	zeros, ones := list(slices.Repeat([]value{g.index(0)}, t.rank)), list(slices.Repeat([]value{g.index(1)}, t.rank))
	ends := list(each(t.shape(), g.known))
	var sums []value
	switch g.IntN(4) {
	case 0:
		g.line("scf.forall (%s) in (%s) {", list(at), ends)
	case 1:
		g.line("affine.parallel (%s) = (%s) to (%s) {", list(at), list(make([]int, t.rank)), list(t.shape()))
	case 2:
		g.line("scf.parallel (%s) = (%s) to (%s) step (%s) {", list(at), zeros, ends, ones)
	default:
		sums = g.letAll([]typ{wordType}, "scf.parallel (%s) = (%s) to (%s) step (%s) init (%v) -> i64 {",
			list(at), zeros, ends, ones, g.number(wordType, 1))
	}
	g.unordered(t.count(), func() {
		g.keep(at...)
		g.keep(g.load(out, list(at)), g.load(in, list(at)))
		x := g.computed(t.element(), 2)
		g.store(x, out, list(at))
		if len(sums) > 0 {
			left, right := g.fresh(wordType), g.fresh(wordType)
			g.line("scf.reduce(%s) {\n^bb0(%s, %s):", g.bits(x).typed(), left.typed(), right.typed())
			g.line("scf.reduce.return %s\n}", g.binary("arith.addi", left, right).typed())
		}
	})
	g.line("}")
	g.keep(sums...)
}
