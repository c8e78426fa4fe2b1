package soak

import (
	"fmt"
	"slices"
)

// A callee is a function that takes the secret zero, and then its inputs.
type callee struct {
	name            string
	inputs, results []typ
}

func (c callee) signature() string {
	return fmt.Sprintf("(%s) -> (%s)", list(append([]typ{indexType}, c.inputs...)), list(c.results))
}

func (c callee) heading(params []value) string {
	return fmt.Sprintf("%s(%s) -> (%s)", c.name, declared(append([]value{{name: secretZero, t: indexType}}, params...)), list(c.results))
}

func (g *generator) invoke(c callee, args []value) []value {
	if slices.ContainsFunc(c.results, func(t typ) bool { return t.kind == memref }) {
		g.program.ReturnsBuffers = true
	}
	operands := list(append([]value{{name: secretZero}}, args...))
	if g.oneIn(8) && !slices.ContainsFunc(slices.Concat(c.inputs, c.results), func(t typ) bool { return t.kind == tensor }) {
		address := g.let(indexType, "func.constant %s : %s", c.name, c.signature())
		return g.letAll(c.results, "func.call_indirect %v(%s) : %s", address, operands, c.signature())
	}
	return g.letAll(c.results, "func.call %s(%s) : %s", c.name, operands, c.signature())
}

func (g *generator) call() {
	switch {
	case len(g.reusable) > 0 && g.trips < 10 && !g.isUnordered && g.oneIn(2):
		c := pick(g, g.reusable...)
		g.keep(g.invoke(c, each(c.inputs, g.get))...)
	case g.hasRoomFor(1):
		g.keep(g.callNew(g.passengers(), pick(g, "", "private ", "private "), g.IntN(4))...)
	}
}

// inCallee runs body in the scope of a function with the given parameters.
func (g *generator) inCallee(trips int, params []value, body func()) {
	g.region(trips, func() {
		g.values, g.isDead, g.mayBranch = slices.Clone(params), false, true
		body()
	})
}

// callNew writes a function of some statements, and calls it.
func (g *generator) callNew(args []value, visibility string, statements int) []value {
	c := callee{name: fmt.Sprintf("@f%d", g.serial()), inputs: typesOf(args)}
	// The function may rely on which buffers overlap, so only one that takes none is called again.
	params := each(args, func(arg value) value {
		param := g.fresh(arg.t)
		param.home, param.tangled = arg.home, arg.tangled
		return param
	})
	g.define(func() string {
		g.inCallee(1, params, func() {
			g.statements(statements)
			returned := g.returnable()
			g.observeSome(len(params), statements/2)
			g.freeOwned()
			g.line("return %s", typedList(returned))
			c.results = typesOf(returned)
		})
		return visibility + c.heading(params)
	})
	if !slices.ContainsFunc(c.inputs, func(t typ) bool { return t.kind == memref }) {
		g.reusable = append(g.reusable, c)
	}
	return g.invoke(c, args)
}

// returnable picks what a function returns: new values, arguments, globals or views, and some of them twice.
func (g *generator) returnable() (values []value) {
	for range pick(g, 1, 1, 2, 2, 3) {
		v, ok := g.find(func(v value) bool { return v.t.kind != memref || v.depth < g.depth })
		if len(values) > 0 && g.oneIn(3) {
			v = values[0]
		}
		if ok {
			values = append(values, v)
		}
	}
	return values
}

// observeSome prints up to a number of the values in scope: any tensor, and others but for the first few.
func (g *generator) observeSome(skipped, count int) {
	for _, i := range g.Perm(len(g.values)) {
		v := g.values[i]
		if count > 0 && (i >= skipped || v.t.kind == tensor) && g.trips*v.t.count() <= maxTrips {
			g.observe(v)
			count--
		}
	}
}

// recursion writes a function that calls itself twice over, and returns values of the types that it takes.
func (g *generator) recursion() {
	const levels = 2
	if !g.hasRoomFor(levels + 1) {
		return
	}
	args := g.passengers()
	types := typesOf(args)
	c := callee{name: fmt.Sprintf("@f%d", g.serial()), inputs: append(slices.Clone(types), indexType), results: types}
	params, level := each(types, g.fresh), g.counter(0, levels)
	g.define(func() string {
		g.inCallee(levels+1, append(params, level), func() {
			g.statements(g.IntN(2))
			results := g.letAll(types, "scf.if %v %s {", g.let(boolType, "arith.cmpi sgt, %v, %v : index", level, g.index(0)), arrow(types))
			g.region(1, func() {
				inner := g.invoke(c, append(each(types, g.get), g.binary("arith.subi", level, g.index(1))))
				g.line("scf.yield %s\n} else {", typedList(g.block(inner, types)))
			})
			g.yielding(1, nil, "scf.yield", types)
			g.line("return %s", typedList(g.block(results, types)))
		})
		return "private " + c.heading(append(params, level))
	})
	g.keep(g.invoke(c, append(args, g.known(levels)))...)
}
