package memref

import (
	"slices"

	"github.com/irscope/irscope/ir"
)

// What the ops tell alias analysis, and the passes that turn stack slots into values.

// RowsApart marks a [DistinctObjects] that also promises that none of its buffers that is written overlaps itself.
const RowsApart = "rows_apart"

func (d DistinctObjectsOp) PromisesRowsApart() bool { return d.HasAttr(RowsApart) }
func (g GetGlobalOp) AddressedGlobal() ir.Attr      { return g.NameAttr() }
func (r RankOp) QueriedRank() *ir.Value             { return r.Memref() }

func (CastOp) KeepsPositionsApart() bool            { return true }
func (MemorySpaceCastOp) KeepsPositionsApart() bool { return true }
func (AssumeAlignmentOp) KeepsPositionsApart() bool { return true }
func (TransposeOp) KeepsPositionsApart() bool       { return true }
func (ExpandShapeOp) KeepsPositionsApart() bool     { return true }
func (CollapseShapeOp) KeepsPositionsApart() bool   { return true }

// KeepsPositionsApart holds unless a stride may be 0, which repeats one element.
func (s SubviewOp) KeepsPositionsApart() bool {
	mayBeZero := func(stride ir.Mixed) bool {
		n, known := stride.Int()
		return !known || n == 0
	}
	return !slices.ContainsFunc(s.Slice().Strides, mayBeZero)
}

func (a AllocOp) IsOnStack() bool { return a.Is(Alloca) }

func (a AllocOp) Slot() (ir.Slot, bool) {
	t := TypeOf(a.Result(0))
	holdsOne := t.IsStatic() && t.Count() == 1
	return ir.Slot{Type: t.Elem}, a.IsOnStack() && holdsOne
}

func (l LoadOp) PlainAccess() (*ir.Use, *ir.Value, bool)  { return l.Use(0), l.Result(0), true }
func (s StoreOp) PlainAccess() (*ir.Use, *ir.Value, bool) { return s.Use(1), s.Value(), true }
