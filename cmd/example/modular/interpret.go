package main

// This file says what the ops compute. With it they run in the interpreter, and `check` tests every pass on them.

import (
	"github.com/irscope/irscope/cmd/example/modular/mod"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/interp"
)

func meaning() interp.Support {
	return interp.Support{
		Types: map[*ir.TypeDef]interp.Type{
			mod.Residue: {HeldAs: asInteger, KeptWhenLowered: true, Normalize: onlyRemainders},
		},
		Ops: ir.Table[interp.Compiler]{
			mod.Reduce: interp.Giving(reduce).SpreadingPoison(),
			mod.Lift:   interp.PassOn,
			mod.Add:    arithmetic(func(a, b uint64) uint64 { return a + b }),
			mod.Mul:    arithmetic(func(a, b uint64) uint64 { return a * b }),
			mod.Powers: interp.Doing(powers),
		},
	}
}

// remainder returns n as a value of a residue type.
func remainder(n uint64, t ir.Type) interp.Value {
	return interp.Int(64, int64(n%uint64(mod.Modulus(t))))
}

// onlyRemainders keeps `check` from making up a residue that is not below its modulus.
func onlyRemainders(t *ir.DialectType, v interp.Value) (usual interp.Value, isValid bool) {
	return v, v.Bits.Uint64() < uint64(mod.Modulus(t))
}

func reduce(x interp.Exec) interp.Value { return remainder(uint64(x.Int(x.Arg(0))), x.Type()) }

func arithmetic(compute func(a, b uint64) uint64) interp.Compiler {
	return interp.Giving(func(x interp.Exec) interp.Value {
		a, b := x.Int(x.Arg(0)), x.Int(x.Arg(1))
		return remainder(compute(uint64(a), uint64(b)), x.Type())
	}).SpreadingPoison()
}

// powers serves tensors and memrefs alike.
func powers(x interp.Exec) {
	op := mod.PowersOp{Op: x.Op}
	base, dest := uint64(x.Int(x.Get(op.Base()))), x.Writable(x.Get(op.Dest()))
	power := interp.Int(64, 1)
	for at := range x.Points(dest.Shape()) {
		x.Set(dest, at, power)
		power = remainder(power.Bits.Uint64()*base, op.Base().Type())
	}
	x.Finish(dest)
}
