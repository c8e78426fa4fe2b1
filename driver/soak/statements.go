package soak

import (
	"fmt"
	"strings"
)

// Loop counters stay between 1 and size-2, so a subscript may be one more or less.

func (g *generator) subscript() string {
	if len(g.counters) == 0 || g.IntN(10) == 0 {
		return fmt.Sprint(g.IntN(g.size))
	}
	i := pick(g, g.counters...)
	mirrored := fmt.Sprintf("%d - %s", g.size-1, i)
	return pick(g, i, i, i, i, i, i, i, i, i+" + 1", i+" - 1", i+" - 1", mirrored, i+" floordiv 2")
}

// element returns a place in a buffer. Rows are often walked in order, so that loops can be vectorized.
func (g *generator) element() string {
	column := g.subscript()
	if n := len(g.counters); n > 0 && g.IntN(2) == 0 {
		column = g.counters[n-1]
	}
	return fmt.Sprintf("%s[%s, %s] : %s", g.anyBuffer(), g.subscript(), column, g.buffer)
}

func (g *generator) affineLeaf() string {
	switch kind := g.IntN(10); {
	case kind == 0 && len(g.counters) > 0:
		return g.fromIndex(pick(g, g.counters...))
	case kind < 3:
		return pick(g, g.scalars...)
	}
	return g.let("affine.load %s", g.element())
}

// bounds returns the heading of an affine loop, and adds its counter.
func (g *generator) bounds() string {
	low, high, counter := "1", pick(g, fmt.Sprint(g.size-1), fmt.Sprint(g.size-1), "%n"), g.name()
	if len(g.counters) > 0 && g.IntN(4) == 0 {
		outer := "affine_map<(i) -> (i)>(" + pick(g, g.counters...) + ")"
		*pick(g, &low, &high) = outer
	}
	g.counters = append(g.counters, counter)
	return fmt.Sprintf("affine.for %s = %s to %s step %d", counter, low, high, pick(g, 1, 1, 1, 1, 1, 1, 2, 3))
}

func (g *generator) affineNest() {
	g.scope(func() {
		g.line("%s {", g.bounds())
		for range pick(g, 1, 1, 1, 2, 2, 3) {
			if len(g.counters) < 3 && g.IntN(len(g.counters)+1) < 2 && g.IntN(4) > 0 {
				pick(g, g.affineNest, g.affineNest, g.affineNest, g.reduction)()
			} else {
				pick(g, g.assignment, g.assignment, g.accumulation, g.accumulation, g.conditional)()
			}
		}
	})
}

func (g *generator) assignment() {
	g.line("affine.store %s, %s", g.expression(g.elem, 2, g.affineLeaf), g.element())
}

func (g *generator) accumulation() {
	g.addTo(g.element(), g.expression(g.elem, 1, g.affineLeaf))
}

func (g *generator) addTo(place, term string) {
	sum := g.let("%s %s, %s : %s", g.arithmetic("add"), g.let("affine.load %s", place), term, g.elem)
	g.line("affine.store %s, %s", sum, place)
}

func (g *generator) conditional() {
	condition := pick(g, "i - j >= 0", "i - 2 >= 0", "i mod 2 == 0", "i + j - 5 >= 0")
	g.line("affine.if affine_set<(i, j) : (%s)>(%s, %s) {", condition, pick(g, g.counters...), pick(g, g.counters...))
	g.scope(g.assignment)
}

func (g *generator) reduction() {
	var total string
	g.scope(func() {
		partial := g.name()
		total = g.let("%s iter_args(%s = %s) -> %s {", g.bounds(), partial, pick(g, g.scalars...), g.elem)
		sum := g.let("%s %s, %s : %s", g.arithmetic("add"), partial, g.expression(g.elem, 1, g.affineLeaf), g.elem)
		g.line("affine.yield %s : %s", sum, g.elem)
	})
	g.scalars = append(g.scalars, total)
	g.line("affine.store %s, %s", total, g.element())
}

// product adds a matrix product, with its loops and subscripts in any order.
func (g *generator) product() {
	var heading func()
	heading = func() {
		g.line("%s {", g.bounds())
		if len(g.counters) < 3 {
			g.scope(heading)
			return
		}
		order, buffers := g.Perm(3), g.Perm(3)
		place := func(buffer, row, column int) string {
			if g.IntN(5) == 0 {
				row, column = column, row
			}
			return fmt.Sprintf("%%m%d[%s, %s] : %s",
				buffers[buffer], g.counters[order[row]], g.counters[order[column]], g.buffer)
		}
		target := place(2, 0, 1)
		term := g.let("%s %s, %s : %s", g.arithmetic("mul"),
			g.let("affine.load %s", place(0, 0, 2)), g.let("affine.load %s", place(1, 2, 1)), g.elem)
		g.addTo(target, term)
	}
	g.scope(heading)
}

func (g *generator) scfLoop() {
	i, j, low, step := g.name(), g.name(), g.index(g.IntN(2)), g.index(pick(g, 1, 1, 2, 3))
	place := func() string {
		return fmt.Sprintf("%s[%s, %s] : %s", g.anyBuffer(), pick(g, i, i, j, low), pick(g, i, j, j), g.buffer)
	}
	leaf := func() string { return g.let("memref.load %s", place()) }
	g.line("scf.for %s = %s to %%n step %s {", i, low, g.index(1))
	g.line("scf.for %s = %s to %s step %s {", j, low, pick(g, "%n", i), step)
	if g.IntN(3) == 0 {
		g.line("scf.if %s {", g.let("arith.cmpi %s, %s, %s : index", pick(g, "ne", "sgt"), i, j))
		defer g.line("}")
	}
	g.line("memref.store %s, %s\n}\n}", g.expression(g.elem, 2, leaf), place())
}

// vectors works on rows, with vectors that may reach past their ends.
func (g *generator) vectors() {
	lanes, i := pick(g, 1, 3, 4, 8, 13, 16, 32), g.name()
	typ := fmt.Sprintf("vector<%dx%s>", lanes, g.elem)
	g.line("scf.for %s = %s to %%n step %s {", i, g.index(0), g.index(1))
	place := func() string { return fmt.Sprintf("%s[%s, %s]", g.anyBuffer(), i, pick(g, i, g.index(g.IntN(g.size)))) }
	mask := func() string {
		if g.IntN(2) == 0 {
			return ""
		}
		return ", " + g.let("vector.create_mask %s : vector<%dxi1>", pick(g, i, "%n"), lanes)
	}
	result := g.expression(typ, 2, func() string {
		if g.IntN(6) == 0 {
			return g.let("vector.broadcast %%x : %s to %s", g.elem, typ)
		}
		direction := pick(g, "", "", " {permutation_map = affine_map<(i, j) -> (i)>}")
		return g.let("vector.transfer_read %s, %%x%s%s : %s, %s", place(), mask(), direction, g.buffer, typ)
	})
	if kind := pick(g, "add", "maxsi", "xor"); !g.isFloat() && g.IntN(3) == 0 {
		total := g.let("vector.reduction <%s>, %s : %s into %s", kind, result, typ, g.elem)
		g.line("memref.store %s, %s : %s", total, place(), g.buffer)
	} else {
		g.line("vector.transfer_write %s, %s%s : %s, %s", result, place(), mask(), typ, g.buffer)
	}
	g.line("}")
}

// generic adds an elementwise linalg op, which may transpose its inputs, but for its closing brace.
func (g *generator) generic(result, typ string, operands ...string) {
	const identity, transpose = "affine_map<(i, j) -> (i, j)>", "affine_map<(i, j) -> (j, i)>"
	args := []string{g.name(), g.name(), g.name()}
	g.line(`%slinalg.generic {indexing_maps = [%s, %s, %[2]s], iterator_types = ["parallel", "parallel"]}`,
		result, identity, pick(g, identity, transpose))
	g.line("ins(%s, %s : %s, %[3]s) outs(%s : %[3]s) {", operands[0], operands[1], typ, operands[2])
	g.line("^bb0(%s: %s):", strings.Join(args, ": "+g.elem+", "), g.elem)
	g.line("linalg.yield %s : %s", g.expression(g.elem, 2, func() string { return pick(g, append(args, "%x")...) }), g.elem)
}

// structured adds linalg ops, whose outputs may not overlap their inputs.
func (g *generator) structured() {
	order := g.Perm(3)
	a, b, c := fmt.Sprintf("%%m%d", order[0]), fmt.Sprintf("%%m%d", order[1]), fmt.Sprintf("%%m%d", order[2])
	switch kind := g.IntN(4); {
	case g.overlaps || kind == 0:
		g.line("linalg.fill ins(%%x : %s) outs(%s : %s)", g.elem, c, g.buffer)
	case kind == 1 && !g.isFloat(): // a float contraction may be reordered
		g.line("linalg.matmul ins(%s, %s : %s, %[3]s) outs(%s : %[3]s)", a, b, g.buffer, c)
	default:
		g.generic("", g.buffer, a, b, c)
		g.line("}")
	}
}

// tensors copies buffers into tensors, computes with old and new values alike, and copies one back.
func (g *generator) tensors() {
	side := min(g.size, 6)
	typ := fmt.Sprintf("tensor<%dx%[1]dx%s>", side, g.elem)
	var pool []string
	for range 2 {
		i, j := g.name(), g.name()
		pool = append(pool, g.let("tensor.generate {\n^bb0(%s: index, %s: index):", i, j))
		shifted := g.let("arith.addi %s, %s : index", g.let("arith.muli %s, %s : index", i, g.index(g.IntN(5))), j)
		g.line("tensor.yield %s : %s\n} : %s", g.fromIndex(shifted), g.elem, typ)
	}
	for range 1 + g.IntN(4) {
		pool = append(pool, g.tensorOp(typ, side, pool))
	}
	i, j, zero, one, end := g.name(), g.name(), g.index(0), g.index(1), g.index(side)
	g.line("scf.for %s = %s to %s step %s {\nscf.for %s = %[2]s to %[3]s step %[4]s {", i, zero, end, one, j)
	for _, tensor := range []string{pool[len(pool)-1], pick(g, pool...)} {
		x := g.let("tensor.extract %s[%s, %s] : %s", tensor, i, j, typ)
		g.line("memref.store %s, %s[%s, %s] : %s", x, g.anyBuffer(), i, j, g.buffer)
	}
	g.line("}\n}")
}

func (g *generator) tensorOp(typ string, side int, pool []string) string {
	a, b, c := pick(g, pool...), pick(g, pool...), pick(g, pool...)
	switch g.IntN(4) {
	case 0:
		part := fmt.Sprintf("tensor<2x3x%s>", g.elem)
		window := func() string { return fmt.Sprintf("[%d, %d] [2, 3] [1, 1]", g.IntN(side-1), g.IntN(side-2)) }
		slice := g.let("tensor.extract_slice %s%s : %s to %s", a, window(), typ, part)
		return g.let("tensor.insert_slice %s into %s%s : %s into %s", slice, b, window(), part, typ)
	case 1:
		i, carried := g.name(), g.name()
		result := g.let("scf.for %s = %s to %s step %s iter_args(%s = %s) -> %s {",
			i, g.index(0), g.index(side), g.index(1), carried, a, typ)
		x := g.let("tensor.extract %s[%s, %s] : %s", pick(g, carried, b), g.index(g.IntN(side)), i, typ)
		g.line("scf.yield %s : %s\n}", g.let("tensor.insert %s into %s[%s, %[3]s] : %s", x, carried, i, typ), typ)
		return result
	}
	result := g.name()
	g.generic(result+" = ", typ, a, b, c)
	g.line("} -> %s", typ)
	return result
}
