package soak

import "fmt"

// The ops that move vectors from and to arrays.

// A transfer is a place for vectors in the arrays of some type. They may reach past the ends.
type transfer struct {
	t                  typ
	place, mask, attrs string
}

func (g *generator) anyTransfer(array value) transfer {
	t := g.anyType(vector).of(array.t.elem)
	if t.rank > array.t.rank || array.tangled {
		t = shaped(vector, t.elem, t.sizes[t.rank-1])
	}
	t.sizes[0] = min(t.sizes[0], maxLanes(t.elem))
	along := upTo(array.t.rank)[array.t.rank-t.rank:]
	isPlain := !g.oneIn(4)
	if !isPlain {
		along = g.Perm(array.t.rank)[:t.rank]
	}
	limits, inBounds := array.t, make([]bool, t.rank)
	for i, dim := range along {
		if size := array.t.sizes[dim]; g.oneIn(2) {
			t.sizes[i] = min(t.sizes[i], size)
			limits.sizes[dim], inBounds[i] = size-t.sizes[i]+1, !g.oneIn(4)
		}
	}
	tr := transfer{t: t, place: g.place(limits)}
	tr.attrs = fmt.Sprintf("{in_bounds = [%s], permutation_map = %s}", list(inBounds), indexingMap(array.t.rank, along))
	if (isPlain || t.rank == 1) && g.oneIn(3) {
		tr.mask = ", " + g.mask(t).name
	}
	return tr
}

func (g *generator) read(array value, tr transfer) value {
	return g.let(tr.t, "vector.transfer_read %v[%s], %v%s %s : %v, %v",
		array, tr.place, g.constant(tr.t.element()), tr.mask, tr.attrs, array.t, tr.t)
}

func (g *generator) write(v, array value, tr transfer) {
	g.keepUpdated(g.update(array, "vector.transfer_write %v, %v[%s]%s %s : %v, %v", v, array, tr.place, tr.mask, tr.attrs, tr.t, array.t))
}

func (g *generator) transferRead() {
	if array := g.someArray(); array.t.rank > 0 {
		g.keep(g.read(array, g.anyTransfer(array)))
	}
}

func (g *generator) transferWrite() {
	if array := g.someArray(); array.t.rank > 0 {
		tr := g.anyTransfer(array)
		g.write(g.get(tr.t), array, tr)
	}
}

// updateVector reads a vector, computes with it, also across its lanes, and writes it to the same place.
func (g *generator) updateVector() {
	array := g.someArray()
	if array.t.rank == 0 {
		return
	}
	tr := g.anyTransfer(array)
	v := g.read(array, tr)
	g.keep(v)
	if last := each(tr.t.shape(), func(size int) int { return size - 1 }); g.oneIn(2) {
		lane := g.let(tr.t.element(), "vector.extract %v[%s] : %v from %v", v, list(last), tr.t.element(), tr.t)
		v = g.binary(opFor(tr.t, "add"), v, g.spread(lane, tr.t))
	}
	g.write(g.binary(opFor(tr.t, "add"), v, g.computed(tr.t, 1)), array, tr)
}

// accessLanes adds a load or store of a part of a row: plain, masked, compressed or scattered.
func (g *generator) accessLanes() {
	buffer := g.some(memref)
	if !buffer.t.hasContiguousRows() {
		return
	}
	limits, last := buffer.t, buffer.t.rank-1
	lanes := min(pick(g, 1, 2, 3, 4, 8, 13, 16), limits.sizes[last], maxLanes(buffer.t.elem))
	limits.sizes[last] -= lanes - 1
	t := shaped(vector, buffer.t.elem, lanes)
	at, v, mask := fmt.Sprintf("%v[%s]", buffer, g.place(limits)), g.get(t), g.mask(t)
	offsets := g.spelled(t.of(pick(g, "i32", "index")), "["+list(g.Perm(lanes))+"]")
	fixed := fmt.Sprintf("%v[%s]", buffer, list(each(limits.shape(), g.IntN)))
	switch g.IntN(8) {
	case 0:
		g.keep(g.let(t, "%s : %v, %v", pick(g, "vector.load "+at, "affine.vector_load "+fixed), buffer.t, t))
	case 1:
		g.line("%s : %v, %v", pick(g, "vector.store "+v.name+", "+at, "affine.vector_store "+v.name+", "+fixed), buffer.t, t)
	case 2, 3:
		op := pick(g, "maskedload", "expandload")
		g.keep(g.let(t, "vector.%s %s, %v, %v : %v, %v, %v into %[7]v", op, at, mask, v, buffer.t, mask.t, t))
	case 4, 5:
		g.line("vector.%s %s, %v, %v : %v, %v, %v", pick(g, "maskedstore", "compressstore"), at, mask, v, buffer.t, mask.t, t)
	case 6:
		g.keep(g.let(t, "vector.gather %s[%v], %v, %v : %v, %v, %v, %v into %[8]v", at, offsets, mask, v, buffer.t, offsets.t, mask.t, t))
	default:
		g.line("vector.scatter %s[%v], %v, %v : %v, %v, %v, %v", at, offsets, mask, v, buffer.t, offsets.t, mask.t, t)
	}
}
