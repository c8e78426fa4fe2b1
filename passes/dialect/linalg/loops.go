package linalg

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/passes"
	affinepasses "github.com/irscope/irscope/passes/dialect/affine"
)

// This file says in loops what a structured op on buffers means. There is a loop for each iterator. The innermost loads
// an element of each operand through its map, runs a copy of the region, and stores what that yields:
//
//	linalg.matvec ins(%a, %x) outs(%y)      for %m = 0 to dim(%a, 0) { for %k = 0 to dim(%a, 1) {
//	                                          %y[%m] = %y[%m] + %a[%m, %k] * %x[%k]
//	                                        } }

// The passes that spell structured ops out as loops.
var (
	ToLoops = &passes.Pass{
		Name:     "convert-linalg-to-loops",
		Summary:  "Spells each structured op on buffers out as a nest of scf.for loops.",
		Patterns: loopPatterns("linalg-to-loops", ForLoops),
		Lowering: &passes.Lowering{Level: passes.StructuredLevel, Removes: []string{"linalg"}, When: isOnBuffers,
			Produces: []string{"scf", "memref", "affine"}},
	}
	ToAffineLoops = &passes.Pass{
		Name:     "convert-linalg-to-affine-loops",
		Summary:  "Spells each structured op on buffers out as a nest of affine.for loops.",
		Patterns: loopPatterns("linalg-to-affine-loops", AffineLoops),
	}
	ToParallelLoops = &passes.Pass{
		Name:     "convert-linalg-to-parallel-loops",
		Summary:  "Spells each structured op on buffers out as scf.parallel loops, with scf.for for its reductions.",
		Patterns: loopPatterns("linalg-to-parallel-loops", ParallelLoops),
	}
)

func isOnBuffers(op *ir.Op) bool {
	s, ok := linalg.AsStructured(op)
	return ok && s.OnBuffers()
}

// A LoopStyle is a kind of loop to spell a structured op out with.
type LoopStyle uint8

// The styles.
const (
	ForLoops LoopStyle = iota
	AffineLoops
	ParallelLoops
)

func loopPatterns(name string, style LoopStyle) *rewrite.Set {
	return rewrite.NewSet([]*rewrite.Pattern{
		{
			Name: name, RootIf: linalg.IsStructured,
			Doc: "Make a loop for each iterator, around loads of the operands' elements, the body, and stores of " +
				"what it yields.",
			Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
				_, ok := SpellOut(rw, linalg.Structured{Op: op}, style)
				return ok
			},
		},
	})
}

// SpellOut replaces a structured op by loops, and returns them, outermost first.
func SpellOut(rw *rewrite.Rewriter, s linalg.Structured, style LoopStyle) (loops []*ir.Op, ok bool) {
	if !s.OnBuffers() {
		return nil, rw.Decline("it works on tensors, which must be bufferized first")
	}
	if usesIndexAsSymbol(s) {
		if lowered := affinepasses.LowerWithin(rw, s.Op); !lowered {
			return nil, false
		}
	}
	b := &rw.Builder
	point := func(inductions []*ir.Value) {
		for _, v := range inductions {
			loops = append(loops, v.Block().Parent())
		}
		emitPoint(b, s, inductions, style)
	}
	if style == AffineLoops {
		ranges, ok := symbolicRanges(rw, s)
		if !ok {
			return nil, false
		}
		affine.NewNest(b, shapes.Repeat(0, len(ranges)), ranges, slices.Repeat([]int64{1}, len(ranges)), point)
	} else {
		nestLoops(b, s.Ranges(b), s.Iterators(), style, nil, point)
	}
	return slices.Compact(loops), rw.Erase(s.Op) // an scf.parallel has several induction variables
}

// symbolicRanges returns the trip counts, if affine loops may have them as bounds.
func symbolicRanges(rw *rewrite.Rewriter, s linalg.Structured) (ranges []ir.Mixed, ok bool) {
	ok = rw.Atomically(func() bool {
		ranges = s.Ranges(&rw.Builder)
		scope := affine.Scope(s.Op)
		for loop, count := range ranges {
			if v := count.Value; v != nil && !affine.IsDimIn(v, scope) {
				return rw.DeclineAt(v, "the trip count of loop d%d is not an affine dimension or symbol", loop)
			}
		}
		return true
	})
	return ranges, ok
}

// nestLoops makes the scf loops for ranges, within those whose induction variables are outer.
func nestLoops(b *ir.Builder, ranges []ir.Mixed, iterators []linalg.Iterator, style LoopStyle, outer []*ir.Value, point func([]*ir.Value)) {
	if len(ranges) == 0 {
		point(outer)
		return
	}
	// An scf.parallel takes all the loops up to the next reduction, which then gets an scf.for by itself.
	count := len(ranges)
	if reduction := slices.Index(iterators, linalg.Reduction); style == ParallelLoops && reduction >= 0 {
		count = max(reduction, 1)
	}
	zeros := slices.Repeat(one(arith.Index(b, 0)), count)
	ones := slices.Repeat(one(arith.Index(b, 1)), count)
	upper := arith.ValuesOf(b, ranges[:count])
	rest := func(inductions []*ir.Value) {
		nestLoops(b, ranges[count:], iterators[count:], style, slices.Concat(outer, inductions), point)
	}
	if style == ParallelLoops && iterators[0] == linalg.Parallel {
		scf.NewParallel(b, zeros, upper, ones, nil, rest)
		return
	}
	scf.NewNest(b, zeros, upper, ones, nil, func(inductions, _ []*ir.Value) []*ir.Value {
		rest(inductions)
		return nil
	})
}

// emitPoint inserts what a structured op does at one point of its nest.
func emitPoint(b *ir.Builder, s linalg.Structured, inductions []*ir.Value, style LoopStyle) {
	maps := s.Maps()
	var copies ir.Mapping
	for i, operand := range s.Operands() {
		switch arg := s.Body().Arg(i); {
		case !linalg.IsArray(operand):
			copies.Set(arg, operand)
		case arg.Unused(): // it needs no load
		case style == AffineLoops:
			copies.Set(arg, affine.NewLoad(b, operand, affine.Identity(indicesAt(b, maps[i], inductions)...)))
		default:
			copies.Set(arg, memref.NewLoad(b, operand, indicesAt(b, maps[i], inductions)...))
		}
	}
	yielded := copyBody(b, s, &copies, func(loop int) *ir.Value { return inductions[loop] })
	for i, element := range yielded {
		out, indices := s.Outs()[i], indicesAt(b, maps[len(s.Ins())+i], inductions)
		if style == AffineLoops {
			affine.NewStore(b, element, out, affine.Identity(indices...))
		} else {
			memref.NewStore(b, element, out, indices...)
		}
	}
}

func indicesAt(b *ir.Builder, m *expr.Map, inductions []*ir.Value) []*ir.Value {
	indices := make([]*ir.Value, len(m.Results))
	for i, e := range m.Results {
		if e.Kind == expr.KindDim {
			indices[i] = inductions[e.Position()]
		} else {
			indices[i] = arith.ValueOf(b, affine.FoldedApply(b, m.WithResults(e), shapes.Mix(inductions)...))
		}
	}
	return indices
}
