// Command example is irscope with a dialect, a pattern and a pass of its own. It has
// every command of the real one, and the explorer and the debugger know the additions:
//
//	go run ./cmd/example serve cmd/example/pixels.mlir
package main

import (
	"github.com/irscope/irscope/cmd/cli"
	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
)

var ops ir.OpList

var dialect = ir.NewDialect(ir.Dialect{Name: "pixel", Summary: "Arithmetic on grey levels.", Ops: &ops})

// One definition gives the op its parser, printer, verifier, completion and reference entry.
var invert = ops.Add(&ir.OpDef{
	Name:    "pixel.invert",
	Summary: "The negative of a grey level.",
	Inputs:  []ir.Param{{Name: "level", Type: ir.SameAs("negative")}},
	Results: []ir.Param{{Name: "negative", Type: ir.IntLike}},
	Traits:  ir.Pure, // so cse, hoisting and the removal of dead code apply to it
	Format:  "$level attr-dict `:` type($negative)",
})

var invertTwice = &rewrite.Pattern{
	Name: "invert-twice",
	Doc:  "The negative of a negative is the original.",
	Root: invert,
	Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
		level := op.Operand(0)
		if !level.IsResultOf(invert) {
			return rw.DeclineAt(level, "its operand is not itself a negative") // "Why not" shows this
		}
		return rw.Replace(op, level.Op().Operand(0))
	},
}

var invertToXor = &rewrite.Pattern{
	Name: "invert-to-xor",
	Doc:  "Flip every bit.",
	Root: invert,
	Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
		ones := arith.Number(&rw.Builder, op.Type(), -1)
		return rw.Replace(op, rw.Make(arith.XOrI, op.Operand(0), ones))
	},
}

var lowerPixels = &passes.Pass{
	Name:     "lower-pixels",
	Summary:  "Rewrites the pixel dialect as arith.",
	Patterns: rewrite.NewSet([]*rewrite.Pattern{invertToXor}),
	// With this the automatic lowering runs the pass, so the op reaches assembly.
	Lowering: &passes.Lowering{Removes: []string{"pixel"}, Produces: []string{"arith"}},
}

func registry() *passes.Registry {
	r := driver.Standard()
	r.Dialects = append(r.Dialects, dialect)
	r.Canonical = append(r.Canonical, invertTwice)
	r.Passes = append(r.Passes, lowerPixels)
	return r
}

func main() { cli.Main(registry()) }
