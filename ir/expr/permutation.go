package expr

import "slices"

// IdentityMap returns the map of n dimensions to themselves.
func IdentityMap(n int) *Map { return MinorIdentityMap(n, n) }

// MinorIdentityMap returns the map of some dimensions to the last few of them.
func MinorIdentityMap(dims, results int) *Map {
	return NewMap(dims, 0, leafRange(KindDim, dims-results, results)...)
}

// PermutationMap returns the map whose result i is dimension permutation[i].
func PermutationMap[T int | int64](permutation []T) *Map {
	return ProjectionMap(len(permutation), permutation)
}

// ProjectionMap returns the map of some dimensions to those at the positions.
func ProjectionMap[T int | int64](dims int, positions []T) *Map {
	results := make([]*Expr, len(positions))
	for i, position := range positions {
		results[i] = Dim(int(position))
	}
	return NewMap(dims, 0, results...)
}

// IsIdentity reports whether the results are the dimensions, in order.
func (m *Map) IsIdentity() bool { return len(m.Results) == m.Dims && m.countsFrom(0) }

// IsMinorIdentity reports whether the results are the last dimensions, in order.
func (m *Map) IsMinorIdentity() bool {
	return m.Symbols == 0 && m.countsFrom(m.Dims-len(m.Results))
}

// countsFrom reports whether the results are dimensions, counting up from first.
func (m *Map) countsFrom(first int) bool {
	for i, result := range m.Results {
		if result.Kind != KindDim || result.Position() != first+i {
			return false
		}
	}
	return true
}

// BroadcastResults returns the positions of the results that are the constant 0.
func (m *Map) BroadcastResults() []int {
	var positions []int
	for i, result := range m.Results {
		if result.Is(0) {
			positions = append(positions, i)
		}
	}
	return positions
}

// IsMinorIdentityWithBroadcasts reports whether m is a minor identity in which
// some results may be 0 instead.
func (m *Map) IsMinorIdentityWithBroadcasts() bool {
	first := m.Dims - len(m.Results)
	for i, result := range m.Results {
		if first < 0 || !result.Is(0) && result != Dim(first+i) {
			return false
		}
	}
	return true
}

// PermutationToMinorIdentity returns, for each result, where to move it so that
// m becomes a minor identity with broadcasts, perhaps after leading broadcasts.
func (m *Map) PermutationToMinorIdentity() (permutation []int, ok bool) {
	first := m.Dims - len(m.Results)
	permutation = make([]int, len(m.Results))
	taken := make([]bool, len(m.Results))
	for i, result := range m.Results {
		if result.Is(0) {
			continue
		}
		place := result.Position() - first
		if result.Kind != KindDim || place < 0 || taken[place] {
			return nil, false
		}
		permutation[i], taken[place] = place, true
	}
	for _, i := range m.BroadcastResults() {
		permutation[i] = slices.Index(taken, false)
		taken[permutation[i]] = true
	}
	return permutation, true
}

// IsPermutation reports whether the results are the dimensions, in any order.
func (m *Map) IsPermutation() bool { return len(m.Results) == m.Dims && m.IsProjectedPermutation() }

// IsProjectedPermutation reports whether the results are distinct dimensions.
func (m *Map) IsProjectedPermutation() bool {
	return m.IsProjectedPermutationWithZeros() && !slices.Contains(m.Results, Const(0))
}

// IsProjectedPermutationWithZeros is like IsProjectedPermutation, but also allows
// results that are 0.
func (m *Map) IsProjectedPermutationWithZeros() bool {
	if m.Symbols > 0 || len(m.Results) > m.Dims {
		return false
	}
	seen := make([]bool, m.Dims)
	for _, result := range m.Results {
		if result.Kind == KindDim && !seen[result.Value] {
			seen[result.Value] = true
		} else if !result.Is(0) {
			return false
		}
	}
	return true
}

// DimPositions returns the position of the dimension that each result is, or -1
// where it is something else.
func (m *Map) DimPositions() []int {
	positions := make([]int, len(m.Results))
	for i, result := range m.Results {
		positions[i] = -1
		if result.Kind == KindDim {
			positions[i] = result.Position()
		}
	}
	return positions
}

// ResultOfDim returns the position of the first result that is dimension i, or -1.
func (m *Map) ResultOfDim(i int) int { return slices.Index(m.Results, Dim(i)) }

// Inverse returns the map that recovers each dimension from the first result that
// is that dimension, or nil if some dimension is not a result.
func (m *Map) Inverse() *Map {
	if inverse := m.InverseWithBroadcasts(); !slices.Contains(inverse.Results, Const(0)) {
		return inverse
	}
	return nil
}

// InverseWithBroadcasts is like Inverse, but gives 0 for a dimension that is not
// a result.
func (m *Map) InverseWithBroadcasts() *Map {
	results := slices.Repeat([]*Expr{Const(0)}, m.Dims)
	for i, result := range slices.Backward(m.Results) {
		if result.Kind == KindDim {
			results[result.Value] = Dim(i)
		}
	}
	return NewMap(len(m.Results), 0, results...)
}

// Permute applies a projected permutation to a list with an item per dimension.
// A result that is not a dimension gives the zero T.
func Permute[T any](m *Map, list []T) []T {
	permuted := make([]T, len(m.Results))
	for i, result := range m.Results {
		if result.Kind == KindDim {
			permuted[i] = list[result.Value]
		}
	}
	return permuted
}
