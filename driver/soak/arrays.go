package soak

import "fmt"

// What tensors and buffers have in common: elements, slices and reshapes. A write to a tensor gives a new one.

func (g *generator) load(array value, place string) value {
	op := map[kind]string{tensor: "tensor.extract", memref: "memref.load"}[array.t.kind]
	return g.let(array.t.element(), "%s %v[%s] : %v", op, array, place, array.t)
}

// update adds an op that writes to an array, and returns the array as it is then.
func (g *generator) update(array value, format string, args ...any) value {
	if array.t.kind == memref {
		g.line(format, args...)
		return array
	}
	return g.let(array.t, format, args...)
}

// keepUpdated offers the result of update to later statements.
func (g *generator) keepUpdated(array value) {
	if array.t.kind == tensor {
		g.keep(array)
	}
}

func (g *generator) store(x, array value, place string) value {
	op := map[kind]string{tensor: "tensor.insert %v into", memref: "memref.store %v,"}[array.t.kind]
	return g.update(array, op+" %v[%s] : %v", x, array, place, array.t)
}

func (g *generator) readElement() {
	array := g.someArray()
	g.keep(g.load(array, g.place(array.t)))
}

func (g *generator) writeElement() {
	array := g.someArray()
	x := g.expression(array.t.element(), 1, func() value {
		if g.oneIn(2) {
			return g.newScalar(array.t.element())
		}
		source := g.someArray()
		return g.convert(g.load(source, g.place(source.t)), array.t.elem)
	})
	g.keepUpdated(g.store(x, array, g.place(array.t)))
}

// castTo gives an array a type that says more or less about it.
func (g *generator) castTo(t typ, v value) value {
	if v.t == t {
		return v
	}
	return g.viewOf(v, t, "%s.cast %s to %v", t.kind, v.typed(), t)
}

// viewOf adds an op whose result has the memory of source.
func (g *generator) viewOf(source value, t typ, format string, args ...any) value {
	view := g.let(t, format, args...)
	view.home, view.tangled, view.depth = source.home, source.tangled, source.depth
	return view
}

// A window is a part of the arrays of some type.
type window struct {
	text string // the offsets, sizes and strides
	part typ
}

func (g *generator) anyWindow(whole typ) window {
	var offsets, sizes, steps []string
	source, part := whole.withStrides(), typ{kind: whole.kind, elem: whole.elem, strided: whole.kind == memref}
	part.offset = source.offset
	dropsUnits := g.oneIn(3)
	for dim, limit := range whole.shape() {
		size, step := pick(g, 1, limit, 1+g.IntN(limit), min(2, limit)), 1
		if 2*size-1 <= limit && g.oneIn(4) {
			step = 2
		}
		room := limit - (size-1)*step
		offset := g.IntN(room)
		offsetText, sizeText := fmt.Sprint(offset), fmt.Sprint(size)
		if g.oneIn(2) {
			offset, offsetText = unknown, g.position(room).name
		}
		isHidden := g.oneIn(6)
		if isHidden {
			sizeText = g.known(size).name
		}
		offsets, sizes, steps = append(offsets, offsetText), append(sizes, sizeText), append(steps, fmt.Sprint(step))
		part.offset = plus(part.offset, times(offset, source.strides[dim]))
		if size > 1 || isHidden || !dropsUnits {
			part.sizes[part.rank], part.hidden[part.rank], part.strides[part.rank] = size, isHidden, times(step, source.strides[dim])
			part.rank++
		}
	}
	if whole.kind == tensor {
		part.offset, part.strides = 0, [maxRank]int{}
	}
	return window{fmt.Sprintf("[%s] [%s] [%s]", list(offsets), list(sizes), list(steps)), part}
}

func (g *generator) slice(array value, w window) value {
	op := map[kind]string{tensor: "tensor.extract_slice", memref: "memref.subview"}[array.t.kind]
	return g.viewOf(array, w.part, "%s %v%s : %v to %v", op, array, w.text, array.t, w.part)
}

func (g *generator) insertSlice(part, into value, w window) value {
	return g.let(into.t, "tensor.insert_slice %v into %v%s : %v into %v", part, into, w.text, part.t, into.t)
}

func (g *generator) takeSlice() {
	if array := g.someArray(); array.t.rank > 0 {
		g.keep(g.slice(array, g.anyWindow(array.t)))
	}
}

// putSlice inserts a tensor, or a slice of one, into another.
func (g *generator) putSlice() {
	into := g.someArray()
	if into.t.kind != tensor || into.t.rank == 0 {
		return
	}
	w := g.anyWindow(into.t)
	from := g.anyWindow(into.t)
	if from.part != w.part {
		from = w
	}
	if g.oneIn(2) {
		g.keep(g.slice(g.get(into.t), from))
	}
	g.keep(g.insertSlice(g.get(w.part), into, w))
}

// updateSlice takes a slice and works on it. That of a tensor then goes to the same place, mostly of the same tensor.
func (g *generator) updateSlice() {
	array := g.someArray()
	if array.t.rank == 0 {
		return
	}
	w := g.anyWindow(array.t)
	part := g.slice(array, w)
	g.keep(part)
	if g.oneIn(2) {
		g.keepUpdated(g.store(g.newScalar(part.t.element()), part, g.place(part.t)))
	} else {
		g.keepUpdated(g.filled(part, g.newScalar(part.t.element())))
	}
	g.statements(g.IntN(2))
	if array.t.kind == tensor {
		g.keep(g.insertSlice(g.get(w.part), pick(g, array, array, g.get(array.t)), w))
	}
}

// reshape flattens an array, or splits its only dimension.
func (g *generator) reshape() {
	v := g.someArray()
	if v.t.strided || v.t.rank == 0 {
		return
	}
	k, count := v.t.kind, v.t.count()
	rows := pick(g, 1, 2, 3, g.side, count)
	if count%rows != 0 {
		rows = 1
	}
	flat, folded := shaped(k, v.t.elem, count), shaped(k, v.t.elem, rows, count/rows)
	flat.hidden[0], folded.hidden[1] = !v.t.isStatic(), !v.t.isStatic()
	switch {
	case g.oneIn(4):
		sizes := g.spelled(shaped(tensor, "index", 2), "["+list(folded.shape())+"]")
		if k == memref {
			sizes = g.allocate(shaped(memref, "index", 2))
			g.store(g.index(rows), sizes, g.index(0).name)
			g.store(g.index(count/rows), sizes, g.index(1).name)
		}
		g.keep(g.viewOf(v, folded, "%s.reshape %v(%v) : (%v, %v) -> %v", k, v, sizes, v.t, sizes.t, folded))
	case v.t.rank == 1:
		columns := fmt.Sprint(count / rows)
		if folded.hidden[1] {
			columns = g.known(count / rows).name
		}
		g.keep(g.viewOf(v, folded, "%s.expand_shape %v [[0, 1]] output_shape [%d, %s] : %v into %v", k, v, rows, columns, v.t, folded))
	default:
		g.keep(g.viewOf(v, flat, "%s.collapse_shape %v [[%s]] : %v into %v", k, v, list(upTo(v.t.rank)), v.t, flat))
	}
}

func upTo(n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}
