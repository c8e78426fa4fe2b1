package intset

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/irscope/irscope/ir/expr"
)

const radius = 4

var xyz = []int{0, 1, 2}

func randomExpr(r *rand.Rand, depth int) *expr.Expr {
	e := expr.Const(r.Int64N(21) - 10)
	for _, dim := range expr.Dims(3) {
		if r.IntN(3) > 0 {
			e = e.Add(dim.Times(r.Int64N(13) - 6))
		}
	}
	if depth > 0 && r.IntN(3) == 0 {
		kind := expr.KindMod + expr.Kind(r.IntN(3))
		e = e.Add(expr.Binary(kind, randomExpr(r, depth-1), expr.Const(2+r.Int64N(5))))
	}
	return e
}

// forRandomSets calls check with small random sets, as systems and point by point.
func forRandomSets(count int, check func(r *rand.Rand, set *expr.Set, s *System, points [][]int64)) {
	r := rand.New(rand.NewPCG(1, 2))
	for range count {
		var constraints []*expr.Expr
		var isEquality []bool
		for range 1 + r.IntN(4) {
			constraints, isEquality = append(constraints, randomExpr(r, 1)), append(isEquality, r.IntN(5) == 0)
		}
		for _, dim := range expr.Dims(3) {
			constraints = append(constraints, dim.Plus(radius), dim.Neg().Plus(radius))
			isEquality = append(isEquality, false, false)
		}
		set, s := expr.NewSet(3, 0, constraints, isEquality), New(3)
		s.Intersect(set, xyz, nil)
		var points [][]int64
		const side = 2*radius + 1
		for i := range int64(side * side * side) {
			point := []int64{i%side - radius, i/side%side - radius, i/side/side - radius}
			if inside, _ := set.Contains(point); inside {
				points = append(points, point)
			}
		}
		check(r, set, s, points)
	}
}

func hasPoint(s *System, point ...int64) bool {
	s = s.Clone()
	for v, value := range point {
		s.Equal(Var(v), Const(value))
	}
	return s.IsEmpty() != Yes
}

func TestEmptinessMatchesEnumeration(t *testing.T) {
	answers := map[Answer]int{}
	forRandomSets(4000, func(_ *rand.Rand, set *expr.Set, s *System, points [][]int64) {
		answer := s.IsEmpty()
		if answers[answer]++; answer != Unknown && (answer == Yes) != (len(points) == 0) {
			t.Fatalf("%v has %d points, but IsEmpty says %v", set, len(points), answer)
		}
	})
	if answers[Unknown] > 4 || answers[Yes] < 100 || answers[No] < 100 {
		t.Errorf("answers: %v", answers)
	}
}

func TestBoundsMatchEnumeration(t *testing.T) {
	loose := 0
	forRandomSets(1000, func(r *rand.Rand, set *expr.Set, s *System, points [][]int64) {
		e := randomExpr(r, 0)
		got, ok := s.Bounds(s.Form(e, xyz, nil))
		if ok != (len(points) > 0) {
			t.Fatalf("%v has %d points, but Bounds says %v", set, len(points), ok)
		}
		want := expr.Between(math.MaxInt64, math.MinInt64)
		for _, point := range points {
			v, _ := e.Eval(point, nil)
			want = expr.Between(min(want.Min, v), max(want.Max, v))
		}
		if ok && (got.HasMin && got.Min > want.Min || got.HasMax && got.Max < want.Max) {
			t.Fatalf("%v in %v: got %v, want %v", e, set, got, want)
		} else if ok && got != want {
			loose++
		}
	})
	if loose > 5 {
		t.Errorf("%d ranges were not the tightest", loose)
	}
}

func TestProjectionMatchesEnumeration(t *testing.T) {
	forRandomSets(300, func(_ *rand.Rand, set *expr.Set, s *System, points [][]int64) {
		s.Project(1, 2)
		for x := int64(-radius - 1); x <= radius+1; x++ {
			want := slices.ContainsFunc(points, func(point []int64) bool { return point[0] == x })
			if got := hasPoint(s, x); got != want && (want || s.IsExact()) {
				t.Fatalf("%v projected has %d: %v", set, x, got)
			}
		}
	})
}

func TestRemoveRedundantKeepsThePoints(t *testing.T) {
	removed := 0
	forRandomSets(300, func(r *rand.Rand, set *expr.Set, s *System, _ [][]int64) {
		before := len(s.inequalities)
		s.RemoveRedundant()
		removed += before - len(s.inequalities)
		for range 30 {
			point := []int64{r.Int64N(11) - 5, r.Int64N(11) - 5, r.Int64N(11) - 5}
			if want, _ := set.Contains(point); hasPoint(s, point...) != want {
				t.Fatalf("%v changed at %v", set, point)
			}
		}
	})
	if removed == 0 {
		t.Error("nothing was removed")
	}
}

func TestSymbolicBoundsHoldEveryPoint(t *testing.T) {
	forRandomSets(500, func(_ *rand.Rand, set *expr.Set, s *System, points [][]int64) {
		lower, upper := s.SymbolicBounds(1, []int{0}, nil)
		for _, point := range points {
			low, _ := lower.Eval(point[:1])
			high, _ := upper.Eval(point[:1])
			if len(low) > 0 && point[1] < slices.Max(low) || len(high) > 0 && point[1] >= slices.Min(high) {
				t.Fatalf("%v has %v, outside %v to %v", set, point, lower, upper)
			}
		}
	})
}

func TestSymbolicBounds(t *testing.T) {
	x, y, z := Var(0), Var(1), Var(2)
	tile := func(s *System) {
		s.LessEq(Const(0), x)
		s.LessEq(Const(0), y)
		s.LessEq(x.Times(32), y)
		s.Less(y, x.Times(32).Plus(32))
		s.Less(y, Const(100))
	}
	delinearize := func(s *System) {
		s.Equal(x, z.Times(8).Add(y))
		s.LessEq(Const(0), y)
		s.Less(y, Const(8))
	}
	for _, c := range []struct {
		build        func(*System)
		v            int
		lower, upper string
	}{
		{tile, 1, "(d0) -> (d0 * 32)", "(d0) -> (d0 * 32 + 32, 100)"},
		{tile, 2, "(d0) -> ()", "(d0) -> ()"},
		{delinearize, 1, "(d0) -> (d0 mod 8)", "(d0) -> (d0 mod 8 + 1)"},
		{delinearize, 2, "(d0) -> (d0 floordiv 8)", "(d0) -> (d0 floordiv 8 + 1)"},
	} {
		s := New(3)
		c.build(s)
		if lower, upper := s.SymbolicBounds(c.v, []int{0}, nil); lower.String() != c.lower || upper.String() != c.upper {
			t.Errorf("got %v to %v, want %s to %s", lower, upper, c.lower, c.upper)
		}
	}
}

func TestDistanceInTiledFlattenedNest(t *testing.T) {
	s := New(0)
	// index adds a 3-deep nest tiled by 32, and returns its place in a 1000 x 1000 x 1000 buffer.
	index := func() (place, outer Form) {
		for range 3 {
			tile, i := Var(s.AddVar()), Var(s.AddVar())
			s.LessEq(Const(0), tile)
			s.Multiple(tile, 32)
			s.LessEq(tile, i)
			s.Less(i, tile.Plus(32))
			s.Less(i, Const(1000))
			outer, place = place, place.Times(1000).Add(i)
		}
		return place, outer
	}
	write, writeRow := index()
	read, readRow := index()
	s.Equal(write.Plus(2500), read)
	if got, ok := s.Bounds(readRow.Sub(writeRow)); !ok || got != expr.Between(2, 3) || s.IsEmpty() != No {
		t.Errorf("the distance in rows is %v", got)
	}
}

func TestRationalPointsDoNotCount(t *testing.T) {
	s := New(2)
	a, b := Var(0).Times(11).Add(Var(1).Times(13)), Var(0).Times(7).Sub(Var(1).Times(9))
	s.LessEq(Const(27), a)
	s.LessEq(a, Const(45))
	s.LessEq(Const(-10), b)
	s.LessEq(b, Const(4))
	if got := s.IsEmpty(); got != Yes {
		t.Errorf("IsEmpty = %v", got)
	}
}

func TestHugeCoefficientsNeverHideAPoint(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 300 {
		s, point := New(3), []int64{r.Int64N(3) - 1, r.Int64N(3) - 1, r.Int64N(3) - 1}
		for range 6 {
			var f Form
			for v, value := range point {
				f = f.Add(Var(v).Plus(-value).Times(int64(r.Uint64()) >> r.IntN(64)))
			}
			if r.IntN(6) == 0 {
				s.Equal(f, Form{})
			} else {
				s.LessEq(f, Const(r.Int64N(3)))
			}
		}
		bounds, ok := s.Bounds(Var(0))
		excluded := bounds.HasMin && bounds.Min > point[0] || bounds.HasMax && bounds.Max < point[0]
		if s.IsEmpty() == Yes || !ok || excluded {
			t.Fatalf("lost %v in %v", point, s)
		}
	}
}

func TestSemiAffinePartsEqualOnlyThemselves(t *testing.T) {
	s, product := New(3), expr.Dim(0).Mul(expr.Symbol(0))
	first := s.Form(product, []int{0}, []int{2})
	if !s.ProvesLessEq(first, s.Form(product.Plus(1), []int{0}, []int{2})) {
		t.Error("equal products differ")
	}
	if s.ProvesLessEq(first, s.Form(product, []int{1}, []int{2})) || s.IsEmpty() != Unknown {
		t.Error("too much is known of a product")
	}
}

// BenchmarkDependence asks whether a[i][j] and a[i-1][j+1] meet in a 3-deep nest.
func BenchmarkDependence(b *testing.B) {
	s := New(7)
	for v := range 6 {
		s.LessEq(Const(0), Var(v))
		s.Less(Var(v), Var(6))
	}
	s.Equal(Var(0), Var(3).Plus(-1))
	s.Equal(Var(1), Var(4).Plus(1))
	s.Less(Var(0), Var(3))
	for b.Loop() {
		s.IsEmpty()
	}
}

func TestExtendsIsSound(t *testing.T) {
	proved := 0
	forRandomSets(150, func(r *rand.Rand, set *expr.Set, base *System, points [][]int64) {
		// Is there a multiple of the factor from a form to some way past it?
		s, factor, slack := base.Clone(), 1+r.Int64N(4), r.Int64N(4)
		form, multiple := Var(0).Times(r.Int64N(5)).Add(Var(1).Times(r.Int64N(3))), Var(s.AddVar()).Times(factor)
		s.LessEq(form, multiple)
		s.LessEq(multiple, form.Add(Const(slack)))
		if !s.Extends(base) {
			return
		}
		proved++
		if i := slices.IndexFunc(points, func(point []int64) bool { return !hasPoint(s, point...) }); i >= 0 {
			t.Errorf("%v of %v does not extend, with factor %d and slack %d", points[i], set, factor, slack)
		}
	})
	if proved < 50 {
		t.Errorf("only %d extensions were proved", proved)
	}
}
