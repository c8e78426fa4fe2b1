package soak

import "fmt"

// Control flow by branches. Each statement ends in a new block, where the region goes on.

func (g *generator) label() string { return fmt.Sprintf("^b%d", g.serial()) }

func jump(label string, passed []value) string {
	if len(passed) == 0 {
		return label
	}
	return fmt.Sprintf("%s(%s)", label, typedList(passed))
}

// diamond branches two or three ways, which join again. Some go straight to the join.
func (g *generator) diamond() {
	if !g.mayBranch {
		g.inOwnRegion(g.diamond)
		return
	}
	types, join := typesOf(g.passengers()), g.label()
	labels := each(make([]int, pick(g, 2, 2, 3)), func(int) string { return pick(g, g.label(), g.label(), join) })
	targets := each(labels, func(label string) string { return jump(label, each(types, g.get)) })
	runs := []int{1, 1, 1}
	if len(labels) == 2 {
		var condition value
		condition, runs[0], runs[1] = g.condition()
		g.line("cf.cond_br %v, %s", condition, list(targets))
	} else {
		g.line("cf.switch %s, [default: %s, 0: %s, 2: %s]", g.convert(g.position(3), "i32").typed(), targets[0], targets[1], targets[2])
	}
	for i, label := range labels {
		if label != join {
			args := each(types, g.fresh)
			g.line("%s(%s):", label, declared(args))
			g.region(runs[i], func() { g.line("cf.br %s", jump(join, g.block(args, types))) })
		}
	}
	results := each(types, g.fresh)
	g.line("%s(%s):", join, declared(results))
	g.keep(results...)
}

// blockLoop adds a loop of blocks. The arguments of its head stay in scope after it.
func (g *generator) blockLoop() {
	if !g.mayBranch {
		g.inOwnRegion(g.blockLoop)
		return
	}
	trips, inits, head, body, exit := g.anyTrips(), g.passengers(), g.label(), g.label(), g.label()
	args, i := each(typesOf(inits), g.fresh), g.counter(0, trips)
	g.line("cf.br %s\n%s(%s):", jump(head, append(inits, g.index(0))), head, declared(append(args, i)))
	g.keep(args...)
	g.line("cf.cond_br %v, %s, %s\n%[2]s:", g.let(boolType, "arith.cmpi slt, %v, %v : index", i, g.known(trips)), body, exit)
	g.region(trips, func() {
		g.mayBranch = true
		passed := g.block([]value{i}, typesOf(inits))
		g.line("cf.br %s", jump(head, append(passed, g.binary("arith.addi", i, g.index(1)))))
	})
	g.line("%s:", exit)
}
