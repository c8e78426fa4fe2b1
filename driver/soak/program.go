package soak

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

// A Program is a module with a function @main that prints.
type Program struct {
	Source string
	// HasFloats says that rounding matters.
	HasFloats bool
	// ReturnsBuffers says that a function returns a memref, which may be one that its caller also has.
	ReturnsBuffers bool
}

var (
	usualElems = []string{"f32", "f32", "f64", "i32", "i32", "i64", "i16", "i8"}
	oddElems   = []string{"i1", "i1", "i4", "i7", "i24", "i65", "index", "index", "f16", "bf16"}
)

// NewProgram returns the program for a seed.
func NewProgram(seed uint64) Program {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), digests: map[typ]string{}}
	g.scattersConstants = g.oneIn(3)
	g.chooseTheme()
	for range 2 {
		g.elems = append(g.elems, pick(g, pick(g, usualElems, usualElems, oddElems)...))
	}
	g.program.HasFloats = slices.ContainsFunc(g.elems, func(elem string) bool { return typ{elem: elem}.isFloat() })
	g.scope = scope{trips: 1}
	g.define(func() string {
		fmt.Fprintf(&g.prologue, "%s = arith.constant 0 : index\n", secretZero)
		g.main()
		return "@main()"
	})
	g.program.Source = g.module.String()
	return g.program
}

// main makes some arrays, lets a new function work on them, and prints what came of it.
func (g *generator) main() {
	t := g.anyType(g.kinds[0])
	for range 1 + g.IntN(3) {
		g.keep(g.create(pick(g, t, t, g.anyType(pick(g, g.kinds...)))))
	}
	args := slices.Clone(g.values)
	for i, v := range args {
		if v.t.kind == memref && g.oneIn(2) {
			args[i] = g.anyView(pick(g, v, v, g.some(memref)))
		}
	}
	g.keep(g.callNew(args, pick(g, "", "private "), g.fuel)...)
	for _, v := range g.values {
		if v.t.kind != tensor || !slices.Contains(args, v) || g.oneIn(2) {
			g.observe(v)
		}
	}
	for _, global := range g.globals {
		g.observe(g.addressOf(global))
	}
	g.freeOwned()
	g.line("return")
}

// define adds a function to the module. write fills it, and returns its name and signature.
func (g *generator) define(write func() (heading string)) {
	outer := g.function
	g.function = &function{defined: map[string]value{}}
	heading := write()
	fmt.Fprintf(&g.module, "func.func %s {\n%s%s}\n", heading, &g.prologue, &g.body)
	g.function = outer
}
