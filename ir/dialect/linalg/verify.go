package linalg

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/shapes"
)

// VerifyRegions checks what holds for every structured op.
func (s Structured) VerifyRegions() error {
	if !s.Body().Last().Is(Yield) {
		return s.Errorf("needs a region that ends with linalg.yield")
	}
	if err := verifyDestinations(s.Op, s.Outs()); err != nil {
		return err
	}
	maps, loops := s.Maps(), s.NumLoops()
	if err := s.verifyMaps(maps, loops); err != nil {
		return err
	}
	if err := s.verifyBounds(maps, loops); err != nil {
		return err
	}
	return s.verifyArgs()
}

func (s Structured) verifyArgs() error {
	isElement := func(arg, operand *ir.Value) bool { return arg.Type() == elementType(operand.Type()) }
	if args := s.Body().Args(); !slices.EqualFunc(args, s.Operands(), isElement) {
		return s.Errorf("needs a region that takes an element of each operand, %v, but has %v",
			elementTypes(s.Operands()), ir.TypesOf(args))
	}
	return nil
}

// verifyDestinations checks that an op is on tensors, with a result for each output, or on buffers, with none.
func verifyDestinations(op *ir.Op, outs []*ir.Value) error {
	switch s := (Structured{op}); {
	case slices.ContainsFunc(op.Operands(), func(v *ir.Value) bool { return IsArray(v) && !shapes.IsRanked(v.Type()) }):
		return op.Errorf("needs operands of known rank")
	case slices.ContainsFunc(outs, func(v *ir.Value) bool { return !IsArray(v) }):
		return op.Errorf("needs outputs that are tensors or buffers")
	case !s.OnTensors() && !s.OnBuffers():
		return op.Errorf("can't mix tensors and buffers")
	case len(outs) > 0 && tensor.Is(outs[0]) && !ir.SameTypes(op.Results(), outs):
		return op.Errorf("needs a result of the type of each output, %v, but has %v", ir.TypesOf(outs),
			ir.TypesOf(op.Results()))
	case op.NumResults() > 0 && !slices.ContainsFunc(outs, tensor.Is):
		return op.Errorf("has no tensor among its outputs, so it can't have results")
	}
	return nil
}

func (s Structured) verifyMaps(maps []*expr.Map, loops int) error {
	if len(maps) != s.NumOperands() {
		return s.Errorf("has %s for %s", ir.Plural(len(maps), "indexing map"), ir.Plural(s.NumOperands(), "operand"))
	}
	for i, m := range maps {
		if m.Dims != loops || m.Symbols > 0 {
			return s.Errorf("has %s, so indexing map #%d needs as many dimensions and no symbol, but is %v",
				ir.Plural(loops, "loop"), i, m)
		}
		if rank := len(ShapeOf(s.Operand(i))); len(m.Results) != rank {
			return s.Errorf("indexes operand #%d with %v, but %v has rank %d", i, m, s.Operand(i).Type(), rank)
		}
	}
	return nil
}

// verifyBounds checks that each loop has a range, and that static ranges fit every operand.
func (s Structured) verifyBounds(maps []*expr.Map, loops int) error {
	extents := s.extents(maps, loops)
	if loop := slices.Index(extents, Extent{}); loop >= 0 {
		return s.Errorf("has no range for loop d%d: some operand must be indexed by it alone", loop)
	}
	first := make([]int64, loops)
	last := staticRanges(extents)
	for loop, count := range last {
		if count == ir.Dynamic || count == 0 {
			return nil
		}
		last[loop]--
	}
	for i, m := range maps {
		for dim, size := range ShapeOf(s.Operand(i)) {
			e := m.Results[dim]
			start, _ := e.Eval(first, nil)
			end, _ := e.Eval(last, nil)
			low, high := min(start, end), max(start, end)
			leavesOperand := low < 0 || high >= size
			stopsShort := e.Kind == expr.KindDim && high != size-1
			if size > 0 && (leavesOperand || stopsShort) {
				return s.Errorf("indexes dimension %d of operand #%d from %d to %d, but its size is %d", dim, i, low,
					high, size)
			}
		}
	}
	return nil
}

func (n NamedOp) Verify() error {
	k := n.kind()
	if len(n.Ins()) != k.inputs || len(n.Outs()) != 1 {
		return n.Errorf("takes %s and one output", ir.Plural(k.inputs, "input"))
	}
	switch {
	case n.Is(Fill) && IsArray(n.In()):
		return n.Errorf("needs a scalar to fill with, but has %v", n.In().Type())
	case n.Def.AttrIndex("strides") >= 0:
		return n.verifyWindow(k)
	case !n.HasOwnMaps():
		return nil
	case len(n.maps()) != k.inputs+1:
		return n.Errorf("needs %d indexing maps, one for each operand", k.inputs+1)
	case n.Is(Contract):
		return n.verifyContraction()
	case k.indices != "":
		return n.verifyAdjusted()
	}
	return nil
}

func (n NamedOp) verifyWindow(k *kind) error {
	for _, param := range windowAttrs {
		if a := n.Attr(param.Name); a != nil && k.factors(a) == nil {
			return n.Errorf("needs '%s' to be a tensor<%dxi64>, but has %v", param.Name, k.windows(), a)
		}
	}
	return nil
}

func (n NamedOp) verifyContraction() error {
	maps := n.maps()
	for _, m := range maps {
		if !m.IsProjectedPermutation() || m.Dims != maps[0].Dims {
			return n.Errorf("needs maps over the same loops whose results are distinct loops, but has %v", m)
		}
	}
	for _, loop := range n.Loops(Reduction) {
		if !maps[0].UsesDim(loop) || !maps[1].UsesDim(loop) {
			return n.Errorf("leaves loop d%d out of its output, so both inputs must use it", loop)
		}
	}
	if n.IsParallel() {
		return n.Errorf("needs a loop to sum over: one that both inputs use, and the output does not")
	}
	return nil
}

// verifyAdjusted checks that the stated maps only transpose or broadcast the matrices of a product.
func (n NamedOp) verifyAdjusted() error {
	maps, defaults := n.maps(), n.defaultMaps()
	summed := defaults[0].Dims - 1
	batched := !n.Is(Matmul)
	for i, m := range maps[:2] {
		loops, usual := m.DimPositions(), defaults[i].DimPositions()
		kept := slices.DeleteFunc(slices.Clone(usual), func(loop int) bool { return !slices.Contains(loops, loop) })
		broadcasts := slices.Equal(loops, kept) && slices.Contains(loops, summed)
		permutes := len(loops) == len(usual) && len(kept) == len(usual)
		transposes := permutes && (!batched || loops[0] == 0)
		if !broadcasts && !transposes {
			return n.Errorf("indexes input #%d with %v, which neither transposes nor broadcasts %v", i, m, defaults[i])
		}
	}
	output := maps[2]
	changesBatched := batched && output != defaults[2]
	if changesBatched || !output.IsProjectedPermutation() || output.UsesDim(summed) {
		return n.Errorf("can't index its output with %v", output)
	}
	return nil
}
