package soak

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// A generator writes a valid program that ends, and has no undefined behaviour.
// Its kernel works on three square buffers, which main fills and then sums up.
type generator struct {
	*rand.Rand
	text  strings.Builder
	names int

	elem     string // of the buffers
	size     int    // of their sides
	buffer   string // their type
	overlaps bool   // two of them may be views of the same memory
	counters []string
	scalars  []string // values of the element type that are in scope
}

// Program returns the program for a seed.
func Program(seed uint64) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0))}
	g.elem = pick(g, "f32", "f32", "f64", "i32", "i32", "i64", "i16", "i8")
	g.size = pick(g, 4, 5, 7, 9, 12, 17, 19, 24, 35)
	side := pick(g, fmt.Sprint(g.size), "?")
	layout := pick(g, "", "", ", strided<[?, 1], offset: ?>")
	g.buffer, g.overlaps = fmt.Sprintf("memref<%sx%[1]sx%s%s>", side, g.elem, layout), g.IntN(4) == 0

	g.line("func.func @kernel(%%m0: %s, %%m1: %[1]s, %%m2: %[1]s, %%n: index, %%x: %s) {", g.buffer, g.elem)
	g.scalars = []string{"%x"}
	for range 1 + g.IntN(3) {
		pick(g, g.affineNest, g.affineNest, g.affineNest, g.product, g.scfLoop, g.vectors, g.structured, g.tensors)()
	}
	g.line("return\n}")
	g.main(layout != "")
	return g.text.String()
}

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g *generator) line(format string, args ...any) { fmt.Fprintf(&g.text, format+"\n", args...) }

func (g *generator) name() string {
	g.names++
	return fmt.Sprintf("%%v%d", g.names)
}

// let adds an op, and returns the name of its result.
func (g *generator) let(format string, args ...any) string {
	name := g.name()
	g.line("%s = %s", name, fmt.Sprintf(format, args...))
	return name
}

// scope runs body, and then forgets the values that it made.
func (g *generator) scope(body func()) {
	counters, scalars := len(g.counters), len(g.scalars)
	body()
	g.counters, g.scalars = g.counters[:counters], g.scalars[:scalars]
	g.line("}")
}

func (g *generator) isFloat() bool     { return g.elem[0] == 'f' }
func (g *generator) anyBuffer() string { return pick(g, "%m0", "%m1", "%m2") }
func (g *generator) index(n int) string {
	return g.let("arith.constant %d : index", n)
}

// number returns a small constant, in each lane of a scalar or vector type.
func (g *generator) number(typ string, n int) string {
	text := fmt.Sprint(n)
	if strings.Contains(typ, "f") {
		text += ".0"
	}
	if strings.HasPrefix(typ, "vector") {
		text = "dense<" + text + ">"
	}
	return g.let("arith.constant %s : %s", text, typ)
}

// fromIndex turns an index into an element.
func (g *generator) fromIndex(index string) string {
	if g.isFloat() {
		return g.let("arith.sitofp %s : i32 to %s", g.let("arith.index_cast %s : index to i32", index), g.elem)
	}
	return g.let("arith.index_cast %s : index to %s", index, g.elem)
}

// expression combines what leaf gives, which has a scalar or vector type of the element.
func (g *generator) expression(typ string, depth int, leaf func() string) string {
	if depth == 0 || g.IntN(4) == 0 {
		return leaf()
	}
	x, y := g.expression(typ, depth-1, leaf), g.expression(typ, depth-1, leaf)
	switch kind := g.IntN(10); {
	case kind == 0:
		compare := "cmpi " + pick(g, "slt", "uge", "eq")
		if g.isFloat() {
			compare = "cmpf " + pick(g, "olt", "uge", "oeq")
		}
		masks := ""
		if strings.HasPrefix(typ, "vector") {
			masks = strings.Replace(typ, g.elem, "i1", 1) + ", "
		}
		condition := g.let("arith.%s, %s, %s : %s", compare, x, y, typ)
		return g.let("arith.select %s, %s, %s : %s", condition, x, leaf(), masks+typ)
	case g.isFloat():
		return g.let("arith.%s %s, %s : %s", pick(g, "addf", "addf", "subf", "mulf", "maximumf", "divf"), x, y, typ)
	case kind == 1:
		odd := strings.Replace(typ, g.elem, pick(g, "i3", "i7"), 1)
		narrow := func(v string) string { return g.let("arith.trunci %s : %s to %s", v, typ, odd) }
		result := g.let("arith.%s %s, %s : %s", pick(g, "addi", "muli", "minsi"), narrow(x), narrow(y), odd)
		return g.let("arith.%s %s : %s to %s", pick(g, "extsi", "extui"), result, odd, typ)
	case kind == 2:
		op := pick(g, "divsi", "remui", "floordivsi", "ceildivsi", "shrsi", "shli")
		return g.let("arith.%s %s, %s : %s", op, x, g.number(typ, 1+g.IntN(7)), typ)
	}
	return g.let("arith.%s %s, %s : %s", pick(g, "addi", "addi", "subi", "muli", "xori", "maxsi", "minui"), x, y, typ)
}

// arithmetic returns the name of an op for the element type, such as arith.addf for add.
func (g *generator) arithmetic(op string) string { return "arith." + op + g.elem[:1] }

func (g *generator) main(strided bool) {
	side := g.size
	if strided {
		side += 3
	}
	whole := fmt.Sprintf("memref<%dx%[1]dx%s>", side, g.elem)
	g.line("func.func @main() {")
	var buffers, views []string
	for i := range 3 {
		buffers = append(buffers, g.let("memref.alloc() : %s", whole))
		g.line("affine.for %%i = 0 to %d {\naffine.for %%j = 0 to %[1]d {", side)
		value := g.fromIndex(g.let("affine.apply affine_map<(i, j) -> ((i * 5 + j * 3 + %d) mod 11 - 3)>(%%i, %%j)", i))
		g.line("affine.store %s, %s[%%i, %%j] : %s\n}\n}", value, buffers[i], whole)
		view, typ := buffers[i], whole
		if g.overlaps {
			view = pick(g, buffers...)
		}
		if strided {
			row, column := g.IntN(4), g.IntN(4)
			typ = fmt.Sprintf("memref<%dx%[1]dx%s, strided<[%d, 1], offset: %d>>", g.size, g.elem, side, row*side+column)
			view = g.let("memref.subview %s[%d, %d] [%d, %[4]d] [1, 1] : %s to %s", view, row, column, g.size, whole, typ)
		}
		views = append(views, g.let("memref.cast %s : %s to %s", view, typ, g.buffer))
	}
	g.line("call @kernel(%s, %s, %s) : (%s, %[4]s, %[4]s, index, %s) -> ()",
		strings.Join(views, ", "), g.index(max(g.size-1-g.IntN(3)*g.IntN(3), 0)), g.number(g.elem, 2), g.buffer, g.elem)
	for _, buffer := range buffers {
		g.printChecksum(buffer, whole, side)
	}
	g.line("return\n}")
}

// printChecksum prints a number that depends on every bit of a buffer, but those of NaNs.
func (g *generator) printChecksum(buffer, typ string, side int) {
	zero, factor := g.number("i64", 0), g.number("i64", 31)
	total := g.let("affine.for %%i = 0 to %d iter_args(%%sum = %s) -> i64 {", side*side, zero)
	x, integer := g.let("affine.load %s[%%i floordiv %d, %%i mod %[2]d] : %s", buffer, side, typ), "i"+g.elem[1:]
	if g.isFloat() {
		isNumber := g.let("arith.cmpf ord, %s, %[1]s : %s", x, g.elem)
		x = g.let("arith.select %s, %s, %s : %s", isNumber, x, g.number(g.elem, 7), g.elem)
		x = g.let("arith.bitcast %s : %s to %s", x, g.elem, integer)
	}
	if integer != "i64" {
		x = g.let("arith.extui %s : %s to i64", x, integer)
	}
	g.line("affine.yield %s : i64\n}", g.let("arith.addi %s, %s : i64", g.let("arith.muli %%sum, %s : i64", factor), x))
	g.line("vector.print %s : i64\nmemref.dealloc %s : %s", total, buffer, typ)
}
