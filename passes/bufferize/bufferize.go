// Package bufferize turns tensors into buffers, with the models that each dialect's bundle brings.
//
// A tensor is a value: an op that "changes" one gives a new tensor, and the old one can still be read. A buffer is
// memory. To give each tensor a buffer of its own would be right, but slow. One-shot bufferization lets an op work in
// place, on the buffer of its operand, wherever no later read can tell:
//
//	%b = tensor.insert %x into %a[%i]        %copy = memref.alloc()          %a is read afterwards,
//	%c = tensor.insert %y into %b[%j]        memref.copy %a, %copy           so the first insert needs a copy;
//	%old = tensor.extract %a[%i]             memref.store %x, %copy[%i]      %b is not,
//	                                         memref.store %y, %copy[%j]      so the second works in place
//	                                         %old = memref.load %a[%i]
//
// It has three stages. The analysis (analysis.go) decides for each use of a tensor whether it may work in place: it
// may unless a write would then spoil a value that is still to be read (conflicts.go). Each other use gets a copy
// (copies.go), after which all uses work in place. Then each op is rewritten on its own (rewrite.go).
//
// The stages make allocations, copies and casts, and the ops of the bufferization dialect that stand between tensors
// and buffers. They know any other op only by its [Model] and its interfaces. A dialect joins by one part of its bundle:
//
//	Parts: []passes.Part{bufferize.Part(bufferModels)}
//
//	func bufferModels() ir.Table[*bufferize.Model] {
//		return ir.Table[*bufferize.Model]{
//			// An op of destination style that takes memrefs too stays as it is.
//			Scale: bufferize.Updating(bufferize.OnBuffers),
//			// An op that makes a new tensor fills a new buffer.
//			Ones: bufferize.Allocating(func(b *bufferize.Rewriter, op *ir.Op) {
//				buffer := b.AllocateResult(op.Result(0))
//				b.Do(FillWithOnes, buffer)
//				b.ReplaceByBuffers(op, buffer)
//			}),
//		}
//	}
//
// [Updating], [Overwriting], [Allocating], [Viewing] and [Reading] make the models of ops that compute. [Structured],
// [Loop], [Yield], [Branch], [Function], [Return] and [Call] make those of control flow, from its interfaces.
package bufferize

import (
	"slices"
	"strconv"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/passes"
)

// A Layout says what layout a buffer gets when nothing implies one.
type Layout uint8

// The layouts.
const (
	// InferredLayout is dynamic for arguments, and as exact as possible for results.
	InferredLayout Layout = iota
	IdentityLayout
	DynamicLayout
)

// Options configure [Bufferize] and [Analyze].
type Options struct {
	Functions       bool // also change the arguments and results of functions
	UnknownOps      bool // leave ops without a model on tensors, and do not fail
	AllocsFromLoops bool // let a loop carry another buffer on each trip

	CopyBeforeWrite   bool // skip the analysis, and copy before every write
	AnalysisOnly      bool // only mark each op with [InPlaceAttr]
	TopDown           bool // give the first ops, not the last, the first chance to work in place
	IgnoreParallelism bool // let several threads write to one buffer
	EncodingIsSpace   bool // take a tensor's encoding as its memory space

	Dialects   []string // if not empty, the only dialects whose ops are bufferized
	Unanalyzed []string // the functions that copy before every write

	BoundaryLayout Layout // of the buffers that functions take and return
	UnknownLayout  Layout // of the buffer of a tensor from an op that stays on tensors
	Alignment      int64  // of new buffers, in bytes; 0 is none
	// Copy, if set, inserts what copies one buffer to another.
	Copy func(b *ir.Builder, from, to *ir.Value)
}

// NeedsBuffers reports whether op works on tensors, and has a counterpart on buffers.
func NeedsBuffers(registry *passes.Registry, op *ir.Op) bool {
	if !hasTensors(op) {
		return false
	}
	model := passes.TableOf[*Model](registry)[op.Def]
	return model != nil && !model.StaysOnTensors
}

// Bufferize replaces the tensors within root by buffers.
func Bufferize(r *passes.Run, root *ir.Op, options Options) error {
	if err := checkEncodings(root, options); err != nil {
		return err
	}
	a, err := Analyze(r.Manager.Registry, root, options)
	if err != nil {
		return err
	}
	if options.AnalysisOnly {
		a.annotate(r, root)
		return nil
	}
	b := newRewriter(r, a)
	// Copies change layouts, so of the types that are found meanwhile only the memory spaces hold.
	b.types.tentatively(func() { err = b.insertCopies(root) })
	if err != nil {
		return err
	}
	for _, unit := range a.units {
		if err := b.rewrite(unit); err != nil {
			return err
		}
	}
	return nil
}

func checkEncodings(root *ir.Op, options Options) error {
	if options.EncodingIsSpace {
		return nil
	}
	for op := range root.Walk() {
		if encoded := tensor.FindEncoded(op); encoded != nil {
			return op.Errorf("has a %v, whose encoding a buffer can't keep", encoded.Type())
		}
	}
	return nil
}

// InPlaceAttr lists, for each operand of an op, whether it works in place: "true", "false", or "none" if it is no tensor.
const InPlaceAttr = "__inplace_operands_attr__"

// annotate marks each op that uses a tensor with [InPlaceAttr].
func (a *Analysis) annotate(r *passes.Run, root *ir.Op) {
	for op := range root.Walk() {
		uses := tensorUses(op)
		if len(uses) == 0 {
			continue
		}
		verdicts := slices.Repeat([]ir.Attr{ir.NewString("none")}, op.NumOperands())
		for _, use := range uses {
			verdicts[use.Index()] = ir.NewString(strconv.FormatBool(a.inPlace[use]))
		}
		r.Try("mark-in-place", op, func() bool { return r.SetAttr(op, InPlaceAttr, ir.NewArray(verdicts...)) })
	}
}
