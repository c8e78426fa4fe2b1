package importer

import (
	"bytes"
	"strings"

	"github.com/irscope/irscope/codegen/mir"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/num"
)

// maxData bounds the initial value of a global that is neither all zeros nor given byte for byte.
const maxData = 1 << 28

// number returns the scalar constant with some bits.
func (f *function) number(t mir.Type, bits num.Int) *mir.Value {
	if t.Bits() <= 64 || bits.Fits(64, true) {
		return f.Const(t, bits.Int64())
	}
	whole := mir.CeilPow2(t.Bits())
	words := f.ConstVector(mir.I64.WithLanes(whole/64), func(i int) int64 { return bits.AShr(64 * i).Int64() })
	return f.Resize(mir.Trunc, t, f.Bitcast(mir.Int(whole), words))
}

// scalars returns the bits of scalar i of an attribute that is not a list.
func (f *function) scalars(value ir.Attr) func(i int) num.Int {
	if llvm.IsTypeless(value) {
		return func(int) num.Int { return num.NewInt(64, 0) }
	}
	switch value := value.(type) {
	case *ir.IntAttr:
		return func(int) num.Int { return value.Value }
	case *ir.FloatAttr:
		return func(int) num.Int { return value.Value.Bits() }
	case *ir.StringAttr:
		return func(i int) num.Int { return num.NewUint(8, uint64(value.Value[i%len(value.Value)])) }
	case *ir.DenseAttr:
		if value.Strings == nil {
			return packedScalars(value.Type(), value.Data)
		}
	case *ir.ResourceAttr:
		const header = 4
		if len(value.Resource.Blob) > header {
			return packedScalars(value.Type(), value.Resource.Blob[header:])
		}
	}
	fail(f.op, "has a kind of constant that the back end does not support")
	return nil
}

func packedScalars(t ir.Type, data string) func(int) num.Int {
	elem := ir.ElemOf(t)
	if complex, ok := elem.(*ir.ComplexType); ok {
		elem = complex.Elem
	}
	size, width := ir.ElemBytes(elem), ir.Width(elem)
	return func(i int) num.Int {
		start := i * size % len(data)
		return num.IntFromBytes(width, data[start:min(start+size, len(data))])
	}
}

// eachConstantLeaf visits the leaves of a constant, each with the bits of its lanes.
func (f *function) eachConstantLeaf(t ir.Type, value ir.Attr, offset int, visit func(l leaf, lane func(int) num.Int)) {
	list, isList := value.(*ir.ArrayAttr)
	if !isList {
		scalar, next := f.scalars(value), 0
		lane := func(i int) num.Int { return scalar(next + i) }
		f.eachLeaf(t, offset, func(l leaf) {
			visit(l, lane)
			next += l.Type.Lanes()
		})
		return
	}
	for i, elem := range list.Elems {
		member := llvm.Member(t, int64(i))
		size, _ := f.sizeOf(member)
		start := i * size
		if record, ok := t.(*llvm.StructType); ok {
			start = f.layoutOf(record).offsets[i]
		}
		f.eachConstantLeaf(member, elem, offset+start, visit)
	}
}

func (f *function) constant() {
	value := llvm.ConstantOp{Op: f.op}.Value()
	if integer, ok := value.(*ir.IntAttr); ok {
		f.yield(f.number(f.resultType(), integer.Value))
		return
	}
	leaves := f.newList(len(f.leavesOf(f.op.Type())))[:0]
	f.eachConstantLeaf(f.op.Type(), value, 0, func(l leaf, lane func(int) num.Int) {
		leaves = append(leaves, f.Vector(l.Type, func(i int) *mir.Value { return f.number(l.Type.Elem(), lane(i)) }))
	})
	f.yield(leaves...)
}

func (f *function) zero() {
	f.yield(f.mapLeaves(f.op.Type(), func(_ int, l leaf) *mir.Value { return f.Const(l.Type, 0) })...)
}

func (f *function) undef() {
	f.yield(f.mapLeaves(f.op.Type(), func(_ int, l leaf) *mir.Value { return f.Undef(l.Type) })...)
}

// initialize fills in the data of a global.
func (f *function) initialize(sym *mir.Symbol) {
	f.start(&mir.Symbol{Origin: sym.Origin})
	global := llvm.GlobalOp{Op: f.op}
	t, value := global.GlobalType(), global.Value()
	if region := f.op.Region(0); !region.Empty() {
		result := region.Entry().Last().Operand(0)
		value = ir.ConstantOf(result)
		if value == nil {
			f.evaluate(sym, result)
		}
	}
	dense, isDense := value.(*ir.DenseAttr)
	switch {
	case value == nil, sym.Size == 0, llvm.IsTypeless(value):
	case isDense && dense.IsSplat() && strings.Trim(dense.Data, "\x00") == "": // zeros need no data
	case isDense && len(dense.Data) == sym.Size && f.hasPlainBytes(t, dense):
		sym.Data = []byte(dense.Data)
	case sym.Size > maxData:
		fail(f.op, "has an initial value of more than %d MiB", maxData>>20)
	case isDense && dense.IsSplat() && ir.Is[*llvm.ArrayType](t):
		element := innermost(t)
		size, _ := f.sizeOf(element)
		one := make([]byte, size)
		f.eachConstantLeaf(element, value, 0, func(l leaf, lane func(int) num.Int) { putLanes(one, l, lane) })
		sym.Data = bytes.Repeat(one, sym.Size/size)
	default:
		sym.Data = make([]byte, sym.Size)
		f.eachConstantLeaf(t, value, 0, func(l leaf, lane func(int) num.Int) { putLanes(sym.Data, l, lane) })
	}
}

// innermost returns the element of nested arrays.
func innermost(t ir.Type) ir.Type {
	if array, ok := t.(*llvm.ArrayType); ok {
		return innermost(array.Elem)
	}
	return t
}

// hasPlainBytes reports whether memory holds the scalars of a type as an attribute does: they fill their bytes, and are as wide.
func (f *function) hasPlainBytes(t ir.Type, dense *ir.DenseAttr) bool {
	element, stated := innermost(t), ir.ElemOf(dense.Type())
	if !ir.IsScalar(stated) || ir.Is[*llvm.StructType](element) {
		return true
	}
	return ir.Width(stated)%8 == 0 && f.typeOf(element).Bits() == ir.Width(stated)
}

// putLanes writes a leaf, whose lanes are packed bit to bit.
func putLanes(data []byte, l leaf, lane func(int) num.Int) {
	width := l.Type.Bits()
	for i := range l.Type.Lanes() {
		bits := lane(i).Resize(width, true)
		if width%8 == 0 {
			bits.AppendBytes(data[:l.Offset+i*width/8])
			continue
		}
		for j := range width {
			if position := i*width + j; bits.Bit(j) {
				data[l.Offset+position/8] |= 1 << (position % 8)
			}
		}
	}
}

// evaluate imports an initializer, whose leaves must fold to numbers or addresses.
func (f *function) evaluate(sym *mir.Symbol, result *ir.Value) {
	for op := range sym.Origin.Region(0).Ops() {
		if !op.Is(llvm.Return) {
			f.importOp(op)
		}
	}
	f.op, sym.Data = sym.Origin, make([]byte, sym.Size)
	for i, l := range f.leavesOf(result.Type()) {
		x := f.parts(result)[i]
		base, addend := x.SplitOffset()
		switch {
		case base.Op == mir.Addr:
			sym.Pointers = append(sym.Pointers, mir.Pointer{Offset: l.Offset, Target: base.Sym, Addend: addend})
			sym.ReadOnly = false // the loader writes the address
		case x.IsConstant():
			putLanes(sym.Data, l, func(i int) num.Int { return num.NewInt(64, x.Lane(i)) })
		default:
			fail(f.op, "has an initializer that the back end cannot compute before the program runs")
		}
	}
}
