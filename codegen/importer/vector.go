package importer

import (
	"strings"

	"github.com/irscope/irscope/codegen/mir"
	"github.com/irscope/irscope/ir/dialect/llvm"
)

// knownLane returns the position of a lane if it is a constant within the vector.
func knownLane(vector, position *mir.Value) (int, bool) {
	lane := position.Type.Unsigned(position.Imm)
	return int(lane), position.Op == mir.Const && lane < uint64(vector.Type.Lanes())
}

func (f *function) extractElement() {
	op := llvm.ExtractElementOp{Op: f.op}
	vector, position := f.of(op.Vector()), f.of(op.Position())
	if lane, known := knownLane(vector, position); known {
		f.yield(f.Extract(vector, lane))
		return
	}
	// A lane that is chosen as the program runs is read back from memory.
	elem := vector.Type.Elem()
	held := mir.Int(max(8, mir.CeilPow2(elem.Bits())))
	vector = f.Resize(mir.AnyExt, held, f.Bitcast(vector.Type.AsInt(), vector))
	slot := f.Emit(mir.Slot, mir.I64, int64(vector.Type.Bytes()))
	f.Store(slot, vector)
	position = f.OpImm(mir.UMin, f.Resize(mir.ZExt, mir.I64, position), int64(vector.Type.Lanes()-1))
	offset := f.OpImm(mir.Mul, position, int64(held.Bytes()))
	lane := f.Load(held, f.Op(mir.Add, slot, offset))
	f.yield(f.Bitcast(elem, f.Resize(mir.Trunc, elem.AsInt(), lane)))
}

func (f *function) insertElement() {
	op := llvm.InsertElementOp{Op: f.op}
	vector, x, position := f.of(op.Vector()), f.of(op.Value()), f.of(op.Position())
	if lane, known := knownLane(vector, position); known {
		f.yield(f.Emit(mir.Insert, vector.Type, int64(lane), vector, x))
		return
	}
	lanes := vector.Type.WithElem(mir.I32)
	chosen := f.Compare(mir.Equal, f.Iota(lanes), f.Splat(lanes, f.Resize(mir.ZExt, mir.I32, position)))
	f.yield(f.Select(chosen, f.Splat(vector.Type, x), vector))
}

// shuffle yields the lanes of x and y that from gives.
func (f *function) shuffle(x, y *mir.Value, from func(i int) int) {
	f.yield(f.Shuffle(x, y, f.resultType().Lanes(), from))
}

func (f *function) shuffleVector() {
	op := llvm.ShuffleVectorOp{Op: f.op}
	mask := op.Mask()
	f.shuffle(f.of(op.V1()), f.of(op.V2()), func(i int) int { return int(mask[i]) })
}

// run returns the position of a short vector within a long one.
func (f *function) run(long, short mir.Type) int {
	position := llvm.SubvectorOp{Op: f.op}.Pos()
	if position < 0 || position > int64(long.Lanes()-short.Lanes()) || long.Elem() != short.Elem() {
		fail(f.op, "names lanes that the longer vector does not have")
	}
	return int(position)
}

func (f *function) vectorExtract() {
	long, short := f.of(llvm.SubvectorOp{Op: f.op}.Long()), f.resultType()
	f.yield(f.Slice(long, f.run(long.Type, short), short.Lanes()))
}

func (f *function) vectorInsert() {
	op := llvm.SubvectorOp{Op: f.op}
	long, short := f.of(op.Long()), f.of(op.Short())
	first, n := f.run(long.Type, short.Type), long.Type.Lanes()
	f.shuffle(long, f.Slice(short, 0, n), func(i int) int {
		if i >= first && i < first+short.Type.Lanes() {
			return n + i - first
		}
		return i
	})
}

func (f *function) interleave() {
	n := f.arg(0).Type.Lanes()
	f.yield(f.Shuffle(f.arg(0), f.arg(1), 2*n, func(i int) int { return i%2*n + i/2 }))
}

func (f *function) deinterleave() {
	x := f.arg(0)
	every := func(first int) *mir.Value {
		return f.Shuffle(x, x, max(x.Type.Lanes()/2, 1), func(i int) int { return 2*i + first })
	}
	f.yield(every(0), every(1))
}

// lanesBelow returns the mask of the first n lanes of t, for an unsigned n.
func (f *function) lanesBelow(t mir.Type, n *mir.Value) *mir.Value {
	lanes := t.WithElem(mir.I32)
	n = f.Resize(mir.ZExt, mir.I64, n)
	n = f.Resize(mir.Trunc, mir.I32, f.OpImm(mir.UMin, n, int64(t.Lanes())))
	return f.Compare(mir.Greater, f.Splat(lanes, n), f.Iota(lanes))
}

func (f *function) activeLaneMask() {
	first, end := f.arg(0), f.arg(1)
	active := f.Op(mir.Sub, f.Op(mir.UMax, end, first), first)
	f.yield(f.lanesBelow(f.resultType(), active))
}

// combiner returns the op that a reduction or an atomic update names.
func combiner(name string) mir.Op {
	switch name {
	case "fmax", "fmin":
		name = name[1:] + "num"
	case "fmaximum", "fminimum", "_and", "_or", "_xor":
		name = name[1:]
	}
	op, _ := mir.LookupOp(name)
	return op
}

// reduction imports the plain and the predicated reductions.
func (f *function) reduction() {
	name, args := f.op.Name(), f.args()
	op := combiner(name[strings.LastIndexByte(name, '.')+1:])
	f.fastMath()
	if len(args) == 1 {
		f.yield(f.Reduce(op, args[0]))
		return
	}
	start, vector := args[0], args[1]
	if len(args) > 2 {
		mask, length := args[2], args[3]
		enabled := f.Op(mir.And, mask, f.lanesBelow(vector.Type, length))
		vector = f.Select(enabled, vector, f.Splat(vector.Type, f.Neutral(op, start)))
	}
	orderMatters := (op == mir.FAdd || op == mir.FMul) && f.Flags&mir.Reassociate == 0
	if orderMatters {
		for lane := range vector.Type.Lanes() {
			start = f.Op(op, start, f.Extract(vector, lane))
		}
		f.yield(start)
		return
	}
	f.yield(f.Op(op, start, f.Reduce(op, vector)))
}
