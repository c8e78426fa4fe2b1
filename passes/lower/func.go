package lower

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/builtin"
	"github.com/irscope/irscope/ir/dialect/fn"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
)

// A function takes each memref as the separate fields of its descriptor or,
// under the bare-pointer convention, as one pointer. It returns several results as a struct.

// The attributes of a func.func that steer its conversion.
const (
	wantsCInterface = "llvm.emit_c_interface"
	wantsBare       = "llvm.bareptr"
	isVariadic      = "func.varargs"
)

func funcPatterns() []*rewrite.Pattern {
	return []*rewrite.Pattern{
		pattern(fn.Func, "Use llvm.func, with each memref argument split into the fields of its descriptor.",
			convertFunc),
		pattern(fn.Return, "Use llvm.return, with several results packed into a struct.", convertReturn),
		pattern(fn.Call, "Use llvm.call, passing the fields of each memref and unpacking the results.", convertCall),
		pattern(fn.CallIndirect, "Use llvm.call on the pointer.", convertCall),
		pattern(fn.Constant, "Take the function's address.", func(l lowering, op *ir.Op, _ []*ir.Value) bool {
			signature := op.Type().(*ir.FunctionType)
			if _, ok := l.passedTypes(slices.Concat(signature.Inputs, signature.Results), l.barePointers); !ok {
				return false
			}
			address := llvm.NewAddressOf(&l.Builder, llvm.Ptr, op.StringAttr("value"))
			address.Op().SetDiscardable(op.Discardable())
			return l.Replace(op, address)
		}),
	}
}

// usesBarePointers reports which convention a function, which may be nil, has.
func (l lowering) usesBarePointers(function *ir.Op) bool {
	return l.barePointers || function != nil && function.HasAttr(wantsBare)
}

// passedType returns the one type as which a function returns a value of type t, or nil.
func (l lowering) passedType(t ir.Type, bare bool) ir.Type {
	buffer, ok := t.(*ir.MemRefType)
	if !ok || !bare || l.ConvertType(t) == nil {
		return l.ConvertType(t)
	}
	if strides, offset, _ := buffer.Strides(); !buffer.IsStatic() || offset == ir.Dynamic ||
		ir.CountDynamic(strides) > 0 {
		return nil
	}
	return pointerType(buffer)
}

// passedTypes applies passedType to a list, and declines if it fails.
func (l lowering) passedTypes(types []ir.Type, bare bool) (passed []ir.Type, ok bool) {
	for _, t := range types {
		converted := l.passedType(t, bare)
		if converted == nil {
			return nil, l.Decline("this calling convention can't pass %v", t)
		}
		passed = append(passed, converted)
	}
	return passed, true
}

// returnedType returns the type that holds all of a function's converted results.
func returnedType(results []ir.Type) ir.Type {
	switch len(results) {
	case 0:
		return llvm.Void
	case 1:
		return results[0]
	}
	return llvm.Struct(results...)
}

func convertFunc(l lowering, op *ir.Op, _ []*ir.Value) bool {
	inputs, results := fn.FuncOp{Op: op}.Signature()
	bare := l.usesBarePointers(op)
	passed, ok := l.passedTypes(slices.Concat(inputs, results), bare)
	if !ok {
		return false
	}
	if op.HasAttr("linkage") || op.HasAttr("llvm.linkage") &&
		!llvm.Func.Attrs[llvm.Func.AttrIndex("linkage")].Kind.Admits(op.Attr("llvm.linkage")) {
		return l.Decline("its linkage must be given as llvm.linkage = #llvm.linkage<...>")
	}
	split := make([][]ir.Type, len(inputs))
	for i, t := range inputs {
		split[i] = passed[i : i+1]
		if ir.Is[*ir.MemRefType](t) && !bare {
			split[i] = fieldTypes(passed[i])
		}
	}
	signature := llvm.Function(returnedType(passed[len(inputs):]), slices.Concat(split...), op.IntAttr(isVariadic) != 0)
	wrapped := op.HasAttr(wantsCInterface) && !bare
	if wrapped && signature.Variadic {
		return l.Decline("a variadic function can't have a C interface")
	}
	function := llvm.Declare(&l.Builder, op.SymbolName(), signature,
		append(keptAttrs(op), l.signatureAttrs(op, split)...)...)
	l.MoveRegion(op.Region(0), function.Region(0), nil)
	if function.Body() != nil {
		l.ReplaceArgs(function.Body(), split, func(old *ir.Value, parts []*ir.Value) *ir.Value {
			if old.Unused() {
				return parts[0]
			}
			return l.received(old.Type(), parts, bare)
		})
	}
	if wrapped {
		l.addCInterface(op, function, passed[:len(inputs)])
	}
	return l.Erase(op)
}

// keptAttrs returns the attributes that a function hands on, but for those of its signature.
func keptAttrs(function *ir.Op) []ir.NamedAttr {
	attrs := []ir.NamedAttr{ir.Named(ir.SymVisibility, function.Attr(ir.SymVisibility)),
		ir.Named("no_inline", function.Attr("no_inline"))}
	for _, attr := range function.Discardable().Entries() {
		switch attr.Name {
		case isVariadic:
		case "llvm.linkage":
			attrs = append(attrs, ir.Named("linkage", attr.Value))
		case "llvm.readnone":
			attrs = append(attrs, ir.Named("memory_effects", llvm.NoMemoryEffects()))
		default:
			attrs = append(attrs, attr)
		}
	}
	return attrs
}

// signatureAttrs keeps the attributes of the arguments that are not split, and of a sole result.
func (l lowering) signatureAttrs(function *ir.Op, split [][]ir.Type) []ir.NamedAttr {
	var attrs []ir.NamedAttr
	if results := function.ArrayAttr(ir.ResultAttrs); len(results) == 1 {
		attrs = append(attrs, ir.Named(ir.ResultAttrs, function.Attr(ir.ResultAttrs)))
	}
	if !function.HasAttr(ir.ArgAttrs) {
		return attrs
	}
	var dicts []ir.Attr
	for i, types := range split {
		dict := ir.ArgAttrsOf(function, i)
		if len(types) > 1 {
			dict = ir.NewDict()
		}
		for _, entry := range dict.Entries() {
			if t, ok := entry.Value.(*ir.TypeAttr); ok && l.ConvertType(t.Value) != nil {
				dict = dict.With(entry.Name, ir.NewType(l.ConvertType(t.Value)))
			}
		}
		dicts = append(dicts, slices.Repeat([]ir.Attr{dict}, len(types))...)
	}
	return append(attrs, ir.Named(ir.ArgAttrs, ir.DictsIfAny(dicts)))
}

// received inserts the converted value of type t that a function was passed as parts.
func (l lowering) received(t ir.Type, parts []*ir.Value, bare bool) *ir.Value {
	switch buffer, ok := t.(*ir.MemRefType); {
	case !ok:
		return parts[0]
	case bare:
		return l.describeStatic(buffer, parts[0], parts[0])
	case buffer.Unranked:
		return llvm.Pack(&l.Builder, l.ConvertType(t), parts...)
	}
	return l.pack(l.ConvertType(t), descriptorOf(parts))
}

// appendPassed is the inverse of [lowering.received].
func (l lowering) appendPassed(args []*ir.Value, t ir.Type, v *ir.Value, bare bool) []*ir.Value {
	switch {
	case !ir.Is[*ir.MemRefType](t):
		return append(args, v)
	case bare:
		return append(args, l.extract(v, alignedField))
	}
	return append(args, l.fields(v)...)
}

// dropArgumentCasts removes the casts that served a function's body between
// the conversion of its signature and its own.
func dropArgumentCasts(r *passes.Run) {
	for function := range r.Op.Region(0).Ops() {
		if !function.Is(llvm.Func) || function.Body() == nil || function.Origin().Op == 0 {
			continue
		}
		for op := range function.Body().Ops() {
			if op.Is(builtin.Cast) && op.Origin().Op == function.Origin().Op {
				r.EraseIfDead(op)
			}
		}
	}
}

func convertReturn(l lowering, op *ir.Op, in []*ir.Value) bool {
	bare := l.usesBarePointers(op.Parent())
	if signature, ok := op.Parent().TypeAttr(ir.FunctionTypeAttr).(*ir.FunctionType); ok {
		changesResults := len(in) > 1 || !ir.SameTypes(op.Operands(), in)
		staysUnconverted := slices.ContainsFunc(slices.Concat(signature.Inputs, signature.Results), func(t ir.Type) bool {
			return l.passedType(t, bare) == nil
		})
		if changesResults && staysUnconverted {
			return l.Decline("its function can't be converted, and so still promises the results as they are")
		}
	}
	for i, operand := range op.Operands() {
		switch t, ok := operand.Type().(*ir.MemRefType); {
		case ok && bare:
			// The caller may have to free it.
			in[i] = l.extract(in[i], allocatedField)
		case ok && t.Unranked:
			in[i] = l.moveDescriptor(in[i], true)
		}
	}
	if len(in) > 1 {
		in = []*ir.Value{llvm.Pack(&l.Builder, llvm.Struct(ir.TypesOf(in)...), in...)}
	}
	return l.ReplaceWith(op, l.Create(llvm.Return, ir.State{Operands: in, Attrs: op.Discardable().Entries()}))
}

// moveDescriptor copies an unranked memref's descriptor to the heap, so that it
// outlives the function that returns it, or from there to the caller's stack.
func (l lowering) moveDescriptor(unranked *ir.Value, toHeap bool) *ir.Value {
	bytes := l.descriptorBytes(unranked)
	var storage *ir.Value
	if toHeap {
		storage = l.call("malloc", llvm.Ptr, bytes)
	} else {
		storage = llvm.NewAlloca(&l.Builder, llvm.Ptr, ir.I8, bytes, 0)
	}
	source := l.extract(unranked, descriptorField)
	l.Do(llvm.Memcpy, storage, source, bytes)
	if !toHeap {
		l.call("free", llvm.Void, source)
	}
	return llvm.Pack(&l.Builder, unranked.Type(), l.extract(unranked, rankField), storage)
}

func convertCall(l lowering, op *ir.Op, in []*ir.Value) bool {
	attrs := slices.Clone(op.Discardable().Entries())
	var callee *ir.Op
	if name, direct := op.Attr("callee").(*ir.SymbolRefAttr); direct {
		callee, attrs = l.Symbols.Resolve(op, name),
			append(attrs, ir.Named("callee", name), ir.Named("no_inline", op.Attr("no_inline")))
	}
	bare := l.usesBarePointers(callee)
	passed, ok := l.passedTypes(slices.Concat(ir.TypesOf(op.Results()), ir.TypesOf(op.Operands())), bare)
	if !ok {
		return false
	}
	var args []*ir.Value
	var split [][]ir.Type
	for i, operand := range op.Operands() {
		before := len(args)
		args = l.appendPassed(args, operand.Type(), in[i], bare)
		isCallee := i == 0 && !op.HasAttr("callee")
		if op.HasAttr(ir.ArgAttrs) && !isCallee {
			split = append(split, ir.TypesOf(args[before:]))
		}
	}
	attrs = append(attrs, l.signatureAttrs(op, split)...)
	function, converted := ir.As[llvm.FuncOp](callee)
	variadic := converted && function.FunctionType().Variadic || callee != nil && callee.IntAttr(isVariadic) != 0
	signature := llvm.Function(returnedType(passed[:op.NumResults()]), ir.TypesOf(args), variadic)
	if variadic {
		attrs = append(attrs, ir.Named("var_callee_type", ir.NewType(signature)))
	}
	call := l.Create(llvm.Call, ir.State{Groups: [][]*ir.Value{args, nil}, Types: signature.Results(), Attrs: attrs})
	return l.Replace(op, l.unpackResults(op, call, bare)...)
}

// unpackResults returns the converted results of op, from the llvm.call that stands for it.
func (l lowering) unpackResults(op, call *ir.Op, bare bool) []*ir.Value {
	results := make([]*ir.Value, op.NumResults())
	for i := range results {
		results[i] = call.Result(0)
		if len(results) > 1 {
			results[i] = l.extract(call.Result(0), int64(i))
		}
	}
	for i, result := range op.Results() {
		switch buffer := ir.Is[*ir.MemRefType](result.Type()); {
		case buffer && bare:
			results[i] = l.describeStatic(memref.TypeOf(result), results[i], results[i])
		case buffer && memref.TypeOf(result).Unranked:
			results[i] = l.moveDescriptor(results[i], false)
		}
	}
	return results
}
