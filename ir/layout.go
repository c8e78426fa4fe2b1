package ir

import (
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/intern"
	"github.com/irscope/irscope/ir/num"
)

// A StridedAttr is a memref layout: element i lies at Offset + Σ i[d]·Strides[d].
type StridedAttr struct {
	AttrBase
	Strides []int64
	Offset  int64
}

var stridedAttrs intern.Table[StridedAttr]

// NewStrided returns a strided layout. Any number may be [Dynamic].
func NewStrided(strides []int64, offset int64) *StridedAttr {
	return stridedAttrs.Get(intern.NewKey().Ints(strides).Int(offset), func() *StridedAttr {
		return &StridedAttr{Strides: frozen(strides), Offset: offset}
	})
}

func (a *StridedAttr) Write(w *Writer) {
	w.Str("strided<")
	w.Sizes(a.Strides)
	if a.Offset != 0 {
		w.Str(", offset: ")
		w.Size(a.Offset)
	}
	w.Str(">")
}

func (a *StridedAttr) String() string { return Text(a) }

// MulSizes multiplies two numbers that may be [Dynamic]. A product that overflows is Dynamic too.
func MulSizes(a, b int64) int64 {
	if a == 0 || b == 0 {
		return 0
	}
	if product := a * b; a != Dynamic && b != Dynamic && product/b == a {
		return product
	}
	return Dynamic
}

// AddSizes adds two numbers that may be [Dynamic]. A sum that overflows is Dynamic too.
func AddSizes(a, b int64) int64 {
	if sum, fits := num.Add64(a, b); fits && a != Dynamic && b != Dynamic {
		return sum
	}
	return Dynamic
}

// RowMajorStrides returns the strides of a contiguous buffer.
func RowMajorStrides(shape []int64) []int64 {
	strides := make([]int64, len(shape))
	stride := int64(1)
	for i := len(shape) - 1; i >= 0; i-- {
		strides[i] = stride
		if stride == Dynamic || shape[i] == Dynamic {
			stride = Dynamic
		} else {
			stride = MulSizes(stride, shape[i])
		}
	}
	return strides
}

// Strides returns the type's layout as strides and an offset, if it has that form.
func (t *MemRefType) Strides() (strides []int64, offset int64, ok bool) {
	switch layout := t.Layout.(type) {
	case nil:
		return RowMajorStrides(t.Shape), 0, !t.Unranked
	case *StridedAttr:
		return layout.Strides, layout.Offset, true
	case *MapAttr:
		if len(layout.Results) == 1 {
			strides = make([]int64, t.Rank())
			ok = collectStrides(layout.Results[0], 1, strides, &offset)
			return strides, offset, ok
		}
	}
	return nil, 0, false
}

// collectStrides adds scale·e to the strides and offset, and reports whether e is linear.
func collectStrides(e *expr.Expr, scale int64, strides []int64, offset *int64) bool {
	switch {
	case e.IsSymbolic():
		*offset = AddSizes(*offset, MulSizes(scale, sizeOfExpr(e)))
		return true
	case e.Kind == expr.KindDim:
		strides[e.Value] = AddSizes(strides[e.Value], scale)
		return true
	case e.Kind == expr.KindAdd:
		return collectStrides(e.LHS, scale, strides, offset) && collectStrides(e.RHS, scale, strides, offset)
	case e.Kind == expr.KindMul && e.RHS.IsSymbolic():
		return collectStrides(e.LHS, MulSizes(scale, sizeOfExpr(e.RHS)), strides, offset)
	}
	return false
}

func sizeOfExpr(e *expr.Expr) int64 {
	if e.Kind == expr.KindConst {
		return e.Value
	}
	return Dynamic
}

// LayoutMap returns the layout as a map, with a symbol for a dynamic offset
// and then one for each dynamic stride.
func (t *MemRefType) LayoutMap() *expr.Map {
	switch layout := t.Layout.(type) {
	case *MapAttr:
		return layout.Map
	case *StridedAttr:
		symbols := 0
		term := func(size int64) *expr.Expr {
			if size != Dynamic {
				return expr.Const(size)
			}
			symbols++
			return expr.Symbol(symbols - 1)
		}
		sum := term(layout.Offset)
		for i, stride := range layout.Strides {
			sum = sum.Add(expr.Dim(i).Mul(term(stride)))
		}
		return expr.NewMap(t.Rank(), symbols, sum)
	}
	return expr.IdentityMap(t.Rank())
}
