package linalg

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/passes"
)

// Front ends that know only tensors keep even a loop's counter in a tensor of rank 0, which would cost a buffer.
// This file makes those that steer branches, or that branches pass, into scalars:
//
//	^loop(%i: tensor<i32>):                      ^loop(%i: i32):
//	  %next = linalg.generic ins(%i) { addi }      %next = arith.addi %i, %one
//	  cf.br ^loop(%next)                           cf.br ^loop(%next)
//
// Each block argument and each op is changed by itself: it extracts its operands, and wraps its results in tensors again.
// Folding then cancels each extraction against the wrapping before it.

// Detensorize computes on scalars where tensors have no dimensions.
var Detensorize = &passes.Pass{
	Name:    "linalg-detensorize",
	Summary: "Replaces tensors of rank 0 by scalars, where branches pass them or depend on them.",
	On:      passes.Function,
	Options: []passes.Option{{Name: "aggressive-mode", Kind: passes.Bool,
		Doc: "Also replace those that no branch has to do with."}},
	Run: detensorize,
}

func detensorize(r *passes.Run) error {
	scalars := scalarTensors(r.Op, r.Bool("aggressive-mode"))
	isChosen := func(v *ir.Value) bool { return scalars[v] }
	d := detensorizer{r, map[*ir.Value]*ir.Value{}}
	for block := range r.Op.Region(0).Blocks() {
		for _, arg := range block.Args() {
			if isChosen(arg) && !block.IsEntry() {
				r.Try("detensorize-argument", block.First(), func() bool { return d.argument(arg) })
			}
		}
	}
	for _, op := range ir.Collect(r.Op, linalg.Generic) {
		if isScalarNest(op) && slices.ContainsFunc(op.Results(), isChosen) {
			r.Try("detensorize-op", op, func() bool { return d.nest(linalg.Structured{Op: op}) })
		}
	}
	return r.Greedy(nil, rewrite.GreedyOptions{})
}

func isScalarTensor(v *ir.Value) bool { return ir.RankedTensor.Admits(v.Type()) && shapes.Rank(v) == 0 }

func isScalarNest(op *ir.Op) bool {
	isOther := func(v *ir.Value) bool { return !isScalarTensor(v) }
	return op.Is(linalg.Generic) && !slices.ContainsFunc(op.Operands(), isOther)
}

// scalarTensors returns the tensors of rank 0 that are linked to a branch of a function, or all of them.
func scalarTensors(function *ir.Op, all bool) map[*ir.Value]bool {
	var pending []*ir.Value
	for op := range function.Walk() {
		for _, block := range op.Successors() {
			pending = append(pending, op.Operands()...)
			pending = append(pending, block.Args()...)
		}
		if all && isScalarNest(op) {
			pending = append(pending, op.Results()...)
		}
	}
	// Go back through the scalar computations that lead to those.
	found := map[*ir.Value]bool{}
	for ; len(pending) > 0; pending = pending[1:] {
		v := pending[0]
		if _, seen := found[v]; seen {
			continue
		}
		found[v] = isScalarTensor(v)
		if op := v.Op(); op != nil && (isScalarNest(op) || ir.IsScalar(v.Type())) {
			pending = append(pending, op.Operands()...)
		}
	}
	return found
}

type detensorizer struct {
	*passes.Run
	elements map[*ir.Value]*ir.Value
}

// element returns the one element of a tensor, which is extracted once for all its users.
func (d detensorizer) element(v *ir.Value) *ir.Value {
	if d.elements[v] == nil {
		d.Within(ir.AfterValue(v), func() { d.elements[v] = tensor.NewExtract(&d.Builder, v) })
	}
	return d.elements[v]
}

// standIn gives each use of a tensor a new one of the given element.
func (d detensorizer) standIn(old *ir.Value, t ir.Type, element *ir.Value) {
	wrapped := d.MakeAs(tensor.FromElements, t, element)
	d.ReplaceUsesIf(old, wrapped, func(use *ir.Use) bool { return use.Op != wrapped.Op() })
	delete(d.elements, old)
}

func (d detensorizer) argument(arg *ir.Value) bool {
	t := arg.Type()
	d.SetArgType(arg, ir.ElemOf(t))
	d.standIn(arg, t, arg)
	for edge := range arg.Block().Edges() {
		branch, _ := ir.As[ir.Branch](edge.From)
		passed := slices.Clone(branch.Passed(edge.Index))
		passed[arg.Index()] = d.element(passed[arg.Index()])
		d.SetPassed(edge, passed)
	}
	return true
}

func (d detensorizer) nest(s linalg.Structured) bool {
	var copies ir.Mapping
	for _, p := range draftOf(s).ports() {
		copies.Set(p.arg, d.element(p.value))
	}
	for i, element := range copyBody(&d.Builder, s, &copies, nil) {
		d.standIn(s.Result(i), s.Result(i).Type(), element)
	}
	return d.Erase(s.Op)
}
