package bufferize

import (
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/bufferization"
	"github.com/irscope/irscope/ir/dialect/fn"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/tensor"
)

func addFunctionModels(t *ir.Table[*model]) {
	t.Set(fn.Func, &model{readOnly: isReadOnlyArg, check: summarize, bufferType: argumentType, rewrite: rewriteFunction})
	t.Set(fn.Return, &model{})
	t.Set(fn.Call, &model{access: callAccess, aliases: callResults, readOnly: isReadOnlyResult, bufferType: resultType,
		rewrite: rewriteCall})
}

// A summary is what the analysis of a function tells its callers.
type summary struct {
	access   []ir.EffectKind // by argument
	aliases  [][]int         // by argument, the results that may share its buffer
	equals   []int           // by result, the argument whose very buffer it is, or -1
	readOnly []bool          // by result
}

func (a *analysis) callee(call *ir.Op) *ir.Op {
	return a.symbols.Resolve(call, fn.CallOp{Op: call}.Callee())
}

func returnsOf(function *ir.Op) []*ir.Op {
	return slices.DeleteFunc(terminators(function), func(op *ir.Op) bool { return !op.Is(fn.Return) })
}

func isReadOnlyArg(_ *analysis, v *ir.Value) bool {
	return v.Block().IsEntry() &&
		ir.ArgAttrsOf(owner(v), v.Index()).Get(bufferization.Writable) == ir.Attr(ir.NewBool(false))
}

func summarize(a *analysis, op *ir.Op) error {
	function := fn.FuncOp{Op: op}
	inputs, results := function.Signature()
	s := &summary{
		access: make([]ir.EffectKind, len(inputs)), aliases: make([][]int, len(inputs)),
		equals: slices.Repeat([]int{-1}, len(results)), readOnly: make([]bool, len(results)),
	}
	for i, t := range inputs {
		if isTensor(t) {
			s.access[i] = a.argumentAccess(function, i)
		}
	}
	for i, t := range results {
		if isTensor(t) {
			a.summarizeResult(function, i, s)
		}
	}
	a.summaries[op] = s
	return nil
}

func (a *analysis) argumentAccess(function fn.FuncOp, i int) ir.EffectKind {
	if stated, ok := ir.ArgAttrsOf(function.Op, i).Get(bufferization.Access).(*ir.StringAttr); ok {
		return effects(strings.Contains(stated.Value, "read"), strings.Contains(stated.Value, "write"))
	}
	if function.IsDeclaration() {
		return ir.Read | ir.Write
	}
	arg := function.Body().Arg(i)
	return effects(a.isRead(arg), len(a.class(arg).writes.uses) > 0)
}

func (a *analysis) summarizeResult(function fn.FuncOp, result int, s *summary) {
	returns := returnsOf(function.Op)
	inputs, _ := function.Signature()
	for i, t := range inputs {
		shares := func(ret *ir.Op) bool { return a.class(ret.Operand(result)) == a.class(function.Body().Arg(i)) }
		differs := func(ret *ir.Op) bool { return !a.same(ret.Operand(result), function.Body().Arg(i)) }
		if isTensor(t) && (function.IsDeclaration() || slices.ContainsFunc(returns, shares)) {
			s.aliases[i] = append(s.aliases[i], result)
			if len(returns) > 0 && !slices.ContainsFunc(returns, differs) {
				s.equals[result] = i
			}
		}
	}
	// The caller sees no other link between results, so it must not write to one that another shares, nor
	// to a constant.
	for _, ret := range returns {
		c := a.class(ret.Operand(result))
		sharers := slices.DeleteFunc(appendTensors(nil, ret.Operands()), func(v *ir.Value) bool { return a.class(v) != c })
		fromArgument := slices.ContainsFunc(appendTensors(nil, function.Body().Args()), func(v *ir.Value) bool { return a.class(v) == c })
		if !fromArgument && len(sharers) > 1 || c.readOnly != nil && c.readOnly.Op() != nil {
			s.readOnly[result] = true
		}
	}
}

func callAccess(a *analysis, use *ir.Use) ir.EffectKind {
	if s := a.summaries[a.callee(use.Op)]; s != nil {
		return s.access[use.Index()]
	}
	return ir.Read | ir.Write
}

func callResults(a *analysis, use *ir.Use) (list []alias) {
	s := a.summaries[a.callee(use.Op)]
	if s == nil {
		return anyResult(use.Op)
	}
	results := s.aliases[use.Index()]
	for _, result := range results {
		same := len(results) == 1 && s.equals[result] == use.Index()
		list = append(list, alias{use.Op.Result(result), same, same})
	}
	return list
}

func isReadOnlyResult(a *analysis, v *ir.Value) bool {
	call := v.Op()
	if s := a.summaries[a.callee(call)]; s != nil {
		return s.readOnly[v.Index()]
	}
	// A callee without a summary, as in a recursion, may return any constant, or one buffer twice. Only results that
	// may be an operand's are known to share.
	mayShareUnseen := len(tensorsOf(call)) > 1 && len(tensorUses(call)) == 0
	return mayShareUnseen || a.hasReadOnlyTensors(call.Enclosing(ir.SymbolTable))
}

// hasReadOnlyTensors reports whether any op of a module, other than a call, gives a tensor that must not be written.
func (a *analysis) hasReadOnlyTensors(module *ir.Op) bool {
	if found, ok := a.readOnlyModules[module]; ok {
		return found
	}
	a.readOnlyModules[module] = false
	for op := range module.Walk() {
		if !op.Is(fn.Call) && slices.ContainsFunc(appendTensors(nil, op.Results()), a.isReadOnly) {
			a.readOnlyModules[module] = true
		}
	}
	return a.readOnlyModules[module]
}

// boundaryType returns the type of an argument or result of a function, once that is bufferized.
func (b *bufferizer) boundaryType(t ir.Type, attrs *ir.DictAttr) ir.Type {
	if !isTensor(t) {
		return t
	}
	buffer := b.typeFor(t, b.options.BoundaryLayout)
	if layout := attrs.Get(bufferization.BufferLayout); layout != nil && !buffer.Unranked {
		return ir.MemRef(buffer.Shape, buffer.Elem, layout, buffer.Space)
	}
	return buffer
}

func (b *bufferizer) signature(function *ir.Op) *ir.FunctionType {
	old := fn.FuncOp{Op: function}.FunctionType()
	inputs, results := slices.Clone(old.Inputs), slices.Clone(old.Results)
	for i, t := range inputs {
		inputs[i] = b.boundaryType(t, ir.ArgAttrsOf(function, i))
	}
	for i, t := range results {
		results[i] = b.boundaryType(t, nil)
	}
	return ir.Function(inputs, results)
}

func argumentType(b *bufferizer, v *ir.Value) *ir.MemRefType {
	return b.boundaryType(v.Type(), ir.ArgAttrsOf(owner(v), v.Index())).(*ir.MemRefType)
}

func resultType(b *bufferizer, v *ir.Value) *ir.MemRefType {
	return b.signature(b.callee(v.Op())).Results[v.Index()].(*ir.MemRefType)
}

func rewriteCall(b *bufferizer, op *ir.Op) []*ir.Value {
	b.called[b.callee(op)] = true
	signature, operands := b.signature(b.callee(op)), slices.Clone(op.Operands())
	for i, v := range operands {
		operands[i] = b.bufferAs(v, signature.Inputs[i])
	}
	return b.Remake(op, operands, signature.Results).Results()
}

func rewriteFunction(b *bufferizer, op *ir.Op) []*ir.Value {
	signature := b.signature(op)
	for _, ret := range returnsOf(op) {
		b.At = ir.Before(ret)
		for i, v := range ret.Operands() {
			if tensor.Is(v) {
				b.SetOperand(ret, i, b.MakeAs(bufferization.ToBuffer, signature.Results[i], v))
			}
		}
	}
	rewriteFlow(b, op)
	b.SetAttr(op, ir.FunctionTypeAttr, ir.NewType(signature))
	return kept
}

// finishFunction drops the attributes that steered bufferization, and lets the function return the buffers of
// its tensors with their exact types if no call has relied on others yet. results are its types as they were.
func (b *bufferizer) finishFunction(function fn.FuncOp, results []ir.Type) {
	dicts := slices.Clone(function.ArrayAttr(ir.ArgAttrs))
	for i, dict := range dicts {
		dicts[i] = dict.(*ir.DictAttr).With(bufferization.Writable, nil).With(bufferization.BufferLayout, nil)
	}
	if !slices.Equal(dicts, function.ArrayAttr(ir.ArgAttrs)) {
		b.Try("drop-attributes", function.Op, func() bool {
			return b.SetAttr(function.Op, ir.ArgAttrs, ir.DictsIfAny(dicts))
		})
	}
	returns := returnsOf(function.Op)
	if b.options.BoundaryLayout != InferredLayout || len(returns) == 0 || b.called[function.Op] {
		return
	}
	for i := range returns[0].NumOperands() {
		source := uncast(returns[0].Operand(i))
		if isTensor(results[i]) && source != returns[0].Operand(i) &&
			!slices.ContainsFunc(returns, func(ret *ir.Op) bool { return uncast(ret.Operand(i)).Type() != source.Type() }) {
			b.Try("infer-result-layout", function.Op, func() bool { return b.uncastResult(function, returns, i) })
		}
	}
}

func uncast(v *ir.Value) *ir.Value {
	if v.IsResultOf(memref.Cast) {
		return v.Op().Operand(0)
	}
	return v
}

func (b *bufferizer) uncastResult(function fn.FuncOp, returns []*ir.Op, i int) bool {
	for _, ret := range returns {
		b.SetOperand(ret, i, uncast(ret.Operand(i)))
	}
	signature := ir.Function(function.FunctionType().Inputs, ir.TypesOf(returns[0].Operands()))
	return b.SetAttr(function.Op, ir.FunctionTypeAttr, ir.NewType(signature))
}
