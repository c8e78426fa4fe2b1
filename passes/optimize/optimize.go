// Package optimize holds the passes of -O, which make affine and linalg code fast.
//
// They decide what to do, from the shape of the accesses and the size of the
// target's vectors and register file. The transformations themselves, and the
// proofs that they are legal, are those of package passes/dialect/affine. Nothing here
// assumes that buffers are distinct, or changes how floats round unless fastmath flags allow it.
//
// The steps, in their order:
//
//	prepare   make affine loops of all that can be (prepare.go), with a version of each function for buffers that are apart
//	          (version.go); then clear away what would hide a nest's shape (rows.go, conditionals.go)
//	plan      give each nest one loop along the rows of its buffers: by blocking it like a matrix product (contraction.go),
//	          by joining short rows (rows.go), or by reordering its loops (vectors.go)
//	reshape   keep sums in registers, overlap chains of dependent ops (interleave.go), and tile stencils (stencil.go)
//	widen     turn the chosen loops into vector loops (widen.go), share their loads (neighbours.go), and tidy (finish.go)
//
// All the work up to the last group is done on scalar loops, where dependences are simple. A step leaves its plan for
// a later one as an attribute of a loop. A matrix product, for one, comes out of planning as
//
//	for %i { for %j { for %k { C[%i, %j] += A[%i, %k] * B[%k, %j] } } {lanes = 16} } {jam = 4}
//
// and ends with four rows of two vectors of C in registers, for the whole of the loop over %k.
package optimize

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/fn"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/bufferize"
	affinepasses "github.com/irscope/irscope/passes/dialect/affine"
	"github.com/irscope/irscope/passes/dialect/bufferization"
)

// Pipeline returns the passes of -O as flags, for a module.
func Pipeline(registry *passes.Registry, module *ir.Op, fastMath bool) string {
	var hasTensors, hasLinalg, callsInLoop bool
	for op := range module.Walk() {
		hasLinalg = hasLinalg || op.Def.Dialect() == linalg.Dialect
		callsInLoop = callsInLoop || op.Def == fn.Call && isInnermostWork(op)
		hasTensors = hasTensors || bufferize.NeedsBuffers(registry, op)
	}
	var flags string
	if callsInLoop {
		flags += "--inline "
	}
	if hasTensors {
		flags += bufferization.Automatic + " "
	}
	if hasLinalg || hasTensors || fastMath {
		flags += fmt.Sprintf("--relax-float-order=everywhere=%t --convert-linalg-to-affine-loops ", fastMath)
	}
	return flags + `--raise-to-affine --cse --canonicalize --version-for-overlap --drop-unit-rows --promote-scalars
		--flatten-conditionals --fuse-elementwise-loops --block-contractions --join-rows --choose-vector-loops
		--keep-in-registers --interleave-trips --tile-stencils --vectorize-loops --share-neighbours --finish-loops
		--canonicalize --cse`
}

// isInnermostWork reports whether op is in the body of a structured op, or of an affine loop that holds no other.
func isInnermostWork(op *ir.Op) bool {
	loop, isLoop := ir.As[affine.ForOp](op.Parent())
	if isLoop {
		return affinepasses.IsInnermost(loop)
	}
	return linalg.IsStructured(op.Parent().Def)
}

// Bundle holds the passes of -O.
var Bundle = &passes.Bundle{Passes: steps}

var steps = []*passes.Pass{
	{
		Name:    "relax-float-order",
		Summary: "Allows the float arithmetic of linalg reductions to be reordered and fused, as their meaning does.",
		Options: []passes.Option{{Name: "everywhere", Doc: "Allow it for all float arithmetic."}},
		On:      passes.Function,
		Inexact: true,
		Run:     relaxFloatOrder,
	},
	{
		Name:    "raise-to-affine",
		Summary: "Turns scf.for loops, loads and stores into affine ones where their bounds and indices allow.",
		On:      passes.Function,
		Run:     raiseToAffine,
	},
	{
		Name:    "version-for-overlap",
		Summary: "Gives each function with loops a version for buffers that don't overlap, and a test that chooses it.",
		On:      passes.Module,
		Run:     versionForOverlap,
	},
	step("drop-unit-rows", "Views each buffer without its last dimensions of size 1, and removes the loops of one trip.",
		(*optimizer).dropUnitRows),
	step("promote-scalars", "Turns buffers of one element into values, and forwards stores to loads.",
		(*optimizer).promoteScalars),
	step("flatten-conditionals", "Computes both sides of a cheap scf.if in a loop, and selects.",
		(*optimizer).flattenConditionals),
	step("fuse-elementwise-loops", "Fuses nests without reductions, where nothing has to be computed twice.",
		(*optimizer).fuseElementwise),
	step("block-contractions",
		"Tiles and packs nests like a matrix product, so that a block of results stays in registers.",
		(*optimizer).blockContractions),
	step("join-rows", "Makes one long loop of inner loops that walk short rows, one after another in memory.",
		(*optimizer).joinRows),
	step("choose-vector-loops", "Picks the loop of each nest that walks along rows, and reorders or splits loops for it.",
		(*optimizer).chooseVectorLoops),
	step("keep-in-registers", "Carries the elements that a loop updates as values.", (*optimizer).keepInRegisters),
	step("interleave-trips", "Unrolls and jams outer loops, to overlap chains of dependent ops and to share loads.",
		(*optimizer).interleaveTrips),
	step("tile-stencils", "Takes a tile of rows through many time steps while it is in the cache.",
		(*optimizer).tileStencils),
	step("vectorize-loops", "Turns the chosen and the innermost loops into vector loops, with masked tails.",
		(*optimizer).vectorizeLoops),
	step("share-neighbours", "Replaces vector loads that overlap by one load and shifts of its lanes.",
		(*optimizer).shareNeighbours),
	step("finish-loops", "Hoists invariant ops, fuses multiplications with additions if allowed, and drops notes.",
		(*optimizer).finish),
}

// An optimizer is one pass at work on one function.
type optimizer struct {
	*passes.Run
	analysis *dependence.Analysis
	machine  passes.Machine
}

// defaultMachine stands in when no target is known: it is x86-64-v3.
var defaultMachine = passes.Machine{VectorBits: 256, VectorRegisters: 16}

func step(name, summary string, run func(*optimizer)) *passes.Pass {
	return &passes.Pass{Name: name, Summary: summary, On: passes.Function, Run: func(r *passes.Run) error {
		if r.Op.HasAttr(fallbackAttr) {
			return nil
		}
		analysis := &dependence.Analysis{Fences: true} // the fences keep loops between the calls that time them
		run(&optimizer{Run: r, analysis: analysis, machine: cmp.Or(r.Manager.Machine, defaultMachine)})
		return nil
	}}
}

// The notes that one step leaves on loops for another.
const (
	lanesAttr = "lanes" // the loop is to be vectorized, this many trips at a time
	jamAttr   = "jam"   // the loop is to be unrolled and jammed by this factor
)

func (o *optimizer) note(loop affine.ForOp, name string, n int64) {
	o.SetAttr(loop.Op, name, ir.NewInt(ir.I64, n))
}

// loops returns the function's affine loops, outer ones first.
func (o *optimizer) loops() (loops []affine.ForOp) {
	for _, op := range ir.Collect(o.Op, affine.For) {
		loops = append(loops, affine.ForOp{Op: op})
	}
	return loops
}

// isPlanned reports whether a loop, or one around it or in it, has been chosen for vectors.
func isPlanned(loop affine.ForOp) bool {
	related := slices.Concat(affinepasses.LoopsAround(loop.Op, nil), affinepasses.LoopsIn(loop.Op))
	return slices.ContainsFunc(related, func(other affine.ForOp) bool { return other.HasAttr(lanesAttr) })
}

// atomically runs a change, and undoes it if it ends in an error.
func (o *optimizer) atomically(change func() error) (err error) {
	o.Atomically(func() bool {
		err = change()
		return err == nil
	})
	return err
}

// onlyIf moves a loop into an scf.if, whose other region runs a copy of it.
func (o *optimizer) onlyIf(condition *ir.Value, loop affine.ForOp) {
	copied := func() []*ir.Value { return o.Clone(loop.Op, nil).Results() }
	branch := scf.NewIf(&o.Builder, condition, ir.TypesOf(loop.Results()), loop.Results, copied)
	yield := branch.Then().Last()
	for i, result := range loop.Results() {
		o.ReplaceUsesIf(result, branch.Result(i), func(use *ir.Use) bool { return use.Op != yield })
	}
	o.Move(loop.Op, ir.Before(yield))
}
