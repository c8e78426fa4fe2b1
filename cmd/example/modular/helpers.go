package main

// This file gives the patterns that users write in PDLL a helper. parity.pdll calls it.

import (
	"github.com/irscope/irscope/cmd/example/modular/mod"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/pdll"
)

func helpers() []pdll.Native {
	return []pdll.Native{{Name: "HasModulus", Doc: "The value is a residue of that modulus.", Func: hasModulus}}
}

func hasModulus(v *ir.Value, modulus ir.Attr) bool {
	number, isInteger := modulus.(*ir.IntAttr)
	return isInteger && mod.Residue.Has(v.Type()) && mod.Modulus(v.Type()) == number.Int64()
}
