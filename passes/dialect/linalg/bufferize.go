package linalg

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/passes/bufferize"
)

// bufferModels says what each op does on buffers. All take buffers as they are, and then write to their outputs:
//
//	%c = linalg.add ins(%a, %b) outs(%t) -> tensor<4xf32>      becomes      linalg.add ins(%a, %b) outs(%t)
func bufferModels() ir.Table[*bufferize.Model] {
	models := ir.Table[*bufferize.Model]{linalg.Softmax: bufferize.Overwriting(bufferize.OnBuffers)}
	structured := bufferize.Model{
		Access: structuredAccess, Aliases: bufferize.TiedResult, Elementwise: readsWhereItWrites, Rewrite: bufferize.OnBuffers,
	}
	for _, def := range linalg.Dialect.Defs() {
		if linalg.IsStructured(def) {
			models[def] = &structured
		}
	}
	copying := structured
	copying.Inserts = copyAsInsertion
	models[linalg.Copy] = &copying
	return models
}

// structuredAccess reads an operand only if the body uses its element, or if some of its elements may stay.
func structuredAccess(_ *bufferize.Analysis, use *ir.Use) ir.EffectKind {
	s, operand := linalg.Structured{Op: use.Op}, use.Index()
	isOutput := operand >= len(s.Ins())
	reads := s.Uses(operand) || isOutput && !s.Overwrites(operand)
	return bufferize.Effects(reads, isOutput)
}

func readsWhereItWrites(read, write *ir.Use) bool {
	s := linalg.Structured{Op: read.Op}
	return s.IsParallel() && s.Maps()[read.Index()].IsIdentity() && s.Maps()[write.Index()].IsIdentity()
}

// copyAsInsertion describes a copy that does not convert its elements.
func copyAsInsertion(op *ir.Op) (bufferize.Insertion, bool) {
	s := linalg.Structured{Op: op}
	return bufferize.Insertion{Source: op.Use(0), Dest: op.Use(len(s.Ins()))}, ir.SameTypes(s.Ins(), op.Results())
}
