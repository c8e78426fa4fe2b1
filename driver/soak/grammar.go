package soak

// A production adds one statement, or nothing if it does not fit the place.
type production func()

type family int

const (
	control family = iota
	scalars
	arrays // tensors and buffers alike
	tensors
	buffers
	affineLoops
	vectors
	structured
	updates // the few that it takes to show which tensors share a buffer
	families
)

// A theme says what a program is mostly about.
type theme struct {
	kinds   []kind
	sides   []int
	fuel    int
	weights [families]int
}

var (
	small = []int{2, 3, 4, 4, 5}
	large = []int{4, 5, 7, 9, 12, 17, 19, 24, 35} // around the sizes of vectors and tiles

	tiny = []int{2, 3}

	themes = []theme{
		{[]kind{tensor}, tiny, 20, [families]int{control: 1, updates: 2}},
		{[]kind{tensor}, tiny, 20, [families]int{control: 1, updates: 3}},
		{[]kind{tensor}, small, 14, [families]int{control: 2, arrays: 2, tensors: 1}},
		{[]kind{tensor}, small, 12, [families]int{control: 1, arrays: 2, tensors: 1, structured: 1}},
		{[]kind{tensor}, large, 4, [families]int{arrays: 1, tensors: 1, structured: 4}},
		{[]kind{memref}, large, 4, [families]int{affineLoops: 1}},
		{[]kind{memref}, large, 6, [families]int{affineLoops: 6, buffers: 1, arrays: 1}},
		{[]kind{memref}, large, 3, [families]int{buffers: 1, structured: 4}},
		{[]kind{memref}, small, 12, [families]int{control: 1, arrays: 1, buffers: 2, affineLoops: 1}},
		{[]kind{memref}, large, 8, [families]int{control: 1, arrays: 2, vectors: 4}},
		{[]kind{tensor}, small, 14, [families]int{control: 1, scalars: 4}},
		{[]kind{tensor, memref}, small, 12, [families]int{1, 1, 1, 1, 1, 1, 1, 1, 0}},
	}
)

func (g *generator) productions() [families][]production {
	return [families][]production{
		control: {
			g.forLoop, g.forLoop, g.forLoop, g.whileLoop, g.conditional, g.conditional, g.indexSwitch, g.executeRegion,
			g.affineFor, g.affineIf, g.diamond, g.blockLoop, g.call, g.call, g.recursion, g.choose,
		},
		scalars: {
			g.arithmetic, g.arithmetic, g.arithmetic, g.indexArithmetic, g.indexArithmetic, g.elementaryFunction, g.assertion,
			g.printSome,
		},
		arrays: {
			g.readElement, g.writeElement, g.writeElement, g.writeElement, g.takeSlice, g.putSlice, g.updateSlice,
			g.updateSlice, g.transferRead, g.transferWrite, g.updateVector, g.updateInLoop, g.fill, g.printSome, g.printSome,
		},
		tensors: {
			g.anotherTensor, g.padTensor, g.concatTensors, g.reshape, g.castTensor, g.tensorArithmetic, g.forall,
			g.copyTensor, g.querySize,
		},
		buffers: {
			g.anotherBuffer, g.anotherBuffer, g.anotherView, g.anotherView, g.reshape, g.useGlobal, g.copyBuffer,
			g.variable, g.hint, g.reallocate, g.allocaScope, g.atomicUpdate, g.parallelLoop, g.querySize,
		},
		affineLoops: {g.affineNest, g.affineNest, g.affineNest, g.affineNest, g.affineProduct, g.scfNest, g.stencil},
		vectors: {
			g.vectorArithmetic, g.vectorArithmetic, g.rearrangeVector, g.rearrangeVector, g.reduceVector, g.contractVectors,
			g.accessLanes, g.accessLanes, g.vectorPart,
		},
		updates: {
			g.writeElement, g.writeElement, g.updateSlice, g.updateVector, g.updateInLoop, g.fill, g.printSome, g.printNewest,
			g.anotherTensor,
		},
		structured: {g.generic, g.generic, g.generic, g.namedContraction, g.namedElementwise, g.namedReduction, g.rearrangeArray,
			g.packTensor},
	}
}

// chooseTheme also leaves out a part of the productions, so that the others meet more often.
func (g *generator) chooseTheme() {
	chosen := pick(g, themes...)
	g.kinds, g.side, g.fuel = chosen.kinds, pick(g, chosen.sides...), 1+chosen.fuel/2+g.IntN(chosen.fuel/2+1)
	g.isUniform = chosen.weights[updates] > 0
	share := pick(g, 2, 3, 4)
	for f, productions := range g.productions() {
		for _, p := range productions {
			isWanted := g.IntN(4) < share || len(g.grammar) == 0
			for i := 0; isWanted && i < chosen.weights[f]; i++ {
				g.grammar = append(g.grammar, p)
			}
		}
	}
}

// statements adds up to a number of statements, while the fuel lasts. Each may work on a whole matrix, so a place that
// runs often gets none unless matrices are small.
func (g *generator) statements(count int) {
	if g.trips*g.side*g.side > maxElements {
		return
	}
	for ; count > 0 && g.fuel > 0; count-- {
		g.fuel--
		old := len(g.values)
		pick(g, g.grammar...)()
		// The value before is often the statement's operand. Many rewrites need that to have no other use.
		if old > 0 && len(g.values) > old && g.oneIn(3) {
			if last := g.values[old-1]; last.t.kind != memref && !last.isCounter {
				g.forget(last)
			}
		}
	}
}
