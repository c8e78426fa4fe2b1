package affine

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/passes"
)

// While affine ops stand, they limit how others may be lowered.
// Within a loop, a value is a symbol only because of the op that computes it:
//
//	affine.for %i = 0 to 4 {
//	  %c2 = arith.constant 2 : index    // as an llvm constant and a cast, this would be no symbol
//	  affine.store %x, %m[%i + symbol(%c2)]
//	}

func reserveSymbols() passes.Reservation {
	return passes.Reservation{Ops: symbolSources, Reason: "an affine op needs its result as a symbol; run --lower-affine first"}
}

// symbolSources returns the ops in nested regions that the dimensions and symbols of affine ops derive from,
// and the constants that those use.
func symbolSources(root *ir.Op) map[*ir.Op]bool {
	var pending []*ir.Value
	for op := range root.Walk() {
		pending = append(pending, affine.InputsOf(op)...)
	}
	sources := map[*ir.Op]bool{}
	for ; len(pending) > 0; pending = pending[1:] {
		v := pending[0]
		if v.Op() == nil || affine.IsTopLevel(v) || sources[v.Op()] {
			continue
		}
		sources[v.Op()] = true
		for _, operand := range v.Op().Operands() {
			// A division counts only while its divisor is seen to be a constant, wherever that stands.
			if ir.ConstantOf(operand) != nil {
				sources[operand.Op()] = true
			}
			pending = append(pending, operand)
		}
	}
	return sources
}
