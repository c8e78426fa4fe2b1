package mir

import "slices"

// Lowering builds vectors lane by lane, and takes them apart again. These folds follow each lane to where it comes from:
//
//	v3 = insert undef, v1, 0
//	v4 = shuffle v3, undef, splat(0)          v4 = splat v1

// maxBuildLanes bounds the vectors whose insertions are merged into one Build,
// which takes time in proportion to the lanes for each insertion.
const maxBuildLanes = 64

func (b *Builder) foldVector(v *Value) *Value {
	x, t := v.Args[0], v.Type
	switch v.Op {
	case Splat, Build:
		switch common := commonLane(v.Args); {
		case !t.IsVector():
			return x
		case allLiteral(v.Args):
			return b.Like(v, t, v.Args...)
		case v.Op == Build && common != nil:
			return b.Splat(t, common)
		case v.Op == Build:
			return b.foldBuildOfLanes(v)
		}
	case Extract:
		return b.knownLane(x, int(v.Imm))
	case Insert:
		return b.foldInsert(v, x)
	case Shuffle:
		return b.foldShuffle(v, x, v.Args[1])
	case Subvector:
		return b.foldSubvector(t, x, int(v.Imm))
	case Concat:
		return b.foldConcat(v, x, v.Args[1])
	}
	return nil
}

func (b *Builder) foldConcat(v, low, high *Value) *Value {
	if low.Op == Subvector && high.Op == Subvector {
		whole := low.Args[0]
		areItsHalves := high.Args[0] == whole && whole.Type == v.Type
		if areItsHalves && low.Imm < high.Imm {
			return whole
		}
	}
	if low.IsConstant() && high.IsConstant() {
		half := low.Type.Lanes()
		return b.Vector(v.Type, func(i int) *Value { return b.Extract(v.Args[i/half], i%half) })
	}
	return nil
}

// foldBuildOfLanes recognises a vector that is put together again as it was.
func (b *Builder) foldBuildOfLanes(v *Value) *Value {
	for i, lane := range v.Args {
		if lane.Op != Extract || lane.Imm != int64(i) || lane.Args[0] != v.Args[0].Args[0] {
			return nil
		}
	}
	if source := v.Args[0].Args[0]; source.Type == v.Type {
		return source
	}
	return nil
}

// knownLane returns the scalar in a lane of x if it is at hand, or nil.
func (b *Builder) knownLane(x *Value, lane int) *Value {
	switch {
	case !x.Type.IsVector():
		return x
	case x.Op == Undef:
		return b.Undef(x.Type.Elem())
	case x.Op == Splat:
		return x.Args[0]
	case x.Op == Build:
		return x.Args[lane]
	case x.Op == Insert && int(x.Imm) == lane:
		return x.Args[1]
	}
	return nil
}

func hasKnownLanes(x *Value) bool {
	return x.Op == Undef || x.Op == Splat || x.Op == Build || !x.Type.IsVector()
}

// isRepeated reports whether x has one scalar in all lanes, which is not a constant.
func isRepeated(x *Value) bool { return x.Op == Splat && !x.IsConstant() }

func (b *Builder) foldInsert(v, x *Value) *Value {
	if !hasKnownLanes(x) || v.Type.Lanes() > maxBuildLanes {
		return nil
	}
	return b.Vector(v.Type, func(i int) *Value {
		if i == int(v.Imm) {
			return v.Args[1]
		}
		return b.knownLane(x, i)
	})
}

func (b *Builder) foldShuffle(v, x, y *Value) *Value {
	lanes, n := v.ShuffleLanes(), x.Type.Lanes()
	undefined := func(lane int) bool { return lane >= 0 && v.Args[lane/n].Op == Undef }
	if slices.ContainsFunc(lanes, undefined) {
		return b.Shuffle(x, y, len(lanes), func(i int) int {
			if undefined(lanes[i]) {
				return -1
			}
			return lanes[i]
		})
	}
	pick := func(i int) *Value {
		if lanes[i] < 0 {
			return b.Undef(x.Type.Elem())
		}
		return b.Extract(v.Args[lanes[i]/n], lanes[i]%n)
	}
	usesX := slices.ContainsFunc(lanes, func(lane int) bool { return lane >= 0 && lane < n })
	usesY := slices.Max(lanes) >= n
	mergesTwo := usesX && usesY && x != y
	keepsType := v.Type == x.Type && x.Type.IsVector()
	allAtHand := (!usesX || hasKnownLanes(x)) && (!usesY || hasKnownLanes(y))
	switch {
	case mergesTwo && keepsType && (isRepeated(x) || isRepeated(y)):
		return nil // a blend, which is cheaper than building it lane by lane
	case len(lanes) == 1, allAtHand:
		return b.Vector(v.Type, pick)
	case usesY && !mergesTwo: // a sole source goes first
		return b.Shuffle(y, b.Undef(y.Type), len(lanes), func(i int) int { return lanes[i] % n })
	case !usesY && y.Op != Undef:
		return b.Like(v, v.Type, x, b.Undef(y.Type), v.Args[2])
	case v.Type == x.Type && MatchLanes(lanes, func(i int) int { return i }):
		return x
	case x.Op == Insert && MatchLanes(lanes, func(int) int { return int(x.Imm) }):
		return b.Splat(v.Type, x.Args[1])
	}
	return nil
}

// MatchLanes reports whether a shuffle takes each lane that matters from where want says.
func MatchLanes(lanes []int, want func(i int) int) bool {
	for i, lane := range lanes {
		if lane >= 0 && lane != want(i) {
			return false
		}
	}
	return true
}

func (b *Builder) foldSubvector(t Type, x *Value, first int) *Value {
	switch half := x.Type.Lanes() / 2; {
	case t == x.Type:
		return x
	case hasKnownLanes(x) || !t.IsVector():
		return b.Vector(t, func(i int) *Value { return b.Extract(x, first+i) })
	case x.Op == Concat:
		return b.Emit(Subvector, t, int64(first%half), x.Args[first/half])
	}
	return nil
}

// foldMasked drops a mask that is all true, and an access whose mask is all false.
func (b *Builder) foldMasked(v *Value) *Value {
	switch address, mask := v.Args[0], v.Args[1]; {
	case mask.Is(-1) && v.Op == MaskedLoad:
		return b.Load(v.Type, address)
	case mask.Is(-1):
		return b.Store(address, v.Args[2])
	case mask.Is(0):
		return v.Args[2]
	}
	return nil
}
