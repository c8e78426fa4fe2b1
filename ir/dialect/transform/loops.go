package transform

import "github.com/irscope/irscope/ir"

// The ops on loops.
var (
	Unroll = define("loop.unroll", "Repeats the body of each loop, so that it has fewer trips.", Consumes,
		&ir.OpDef{Attrs: factor, View: ViewAs[UnrollOp]})
	UnrollAndJam = define("loop.unroll_and_jam", "Unrolls each loop, and merges the copies of the loops in it.",
		Consumes, &ir.OpDef{Attrs: factor, View: ViewAs[UnrollOp]})
	Coalesce = define("loop.coalesce", "Merges each perfect nest into one loop.", Consumes,
		&ir.OpDef{Results: Handles("transformed")})
	Peel = define("loop.peel", "Splits the partial last trip, or the first trip, off each loop.", Consumes,
		&ir.OpDef{
			View:    ViewAs[PeelOp],
			Results: Handles("peeled_loop", "remainder_loop"),
			Attrs:   []ir.AttrParam{Boolean("peel_front", false), Boolean("fail_if_already_divisible", false)},
		})
	ForallToFor = define("loop.forall_to_for", "Replaces an scf.forall by a nest of scf.for.", Consumes,
		&ir.OpDef{Results: Handles("transformed...")})
	ForallToParallel = define("loop.forall_to_parallel", "Replaces an scf.forall by an scf.parallel.", Consumes,
		&ir.OpDef{Results: Handles("transformed...")})
	HoistSubsets = define("loop.hoist_loop_invariant_subsets",
		"Carries a slice round each loop, in place of its whole tensor.", Edits, &ir.OpDef{})

	factor = []ir.AttrParam{{Name: "factor", Kind: ir.AttrKind{
		Desc: "a positive i64", Type: ir.I64, Allows: func(a ir.Attr) bool { return a.(*ir.IntAttr).Int64() > 0 },
	}}}
)

// The views of these ops.
type (
	PeelOp   struct{ StepOp }
	UnrollOp struct{ StepOp } // also of an [UnrollAndJam]
)
