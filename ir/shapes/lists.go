package shapes

// Without returns a new list of the items that are not marked.
func Without[T any](list []T, dropped []bool) []T {
	kept := make([]T, 0, len(list))
	for i, item := range list {
		if !dropped[i] {
			kept = append(kept, item)
		}
	}
	return kept
}

// Select returns the items at the given positions, which may be a permutation.
func Select[T any, I int | int64](list []T, positions []I) []T {
	selected := make([]T, len(positions))
	for i, position := range positions {
		selected[i] = list[position]
	}
	return selected
}

// AreDistinctDims reports whether dims are below rank, and none comes twice.
func AreDistinctDims(dims []int64, rank int) bool {
	seen := make([]bool, rank)
	for _, dim := range dims {
		if dim < 0 || dim >= int64(rank) || seen[dim] {
			return false
		}
		seen[dim] = true
	}
	return true
}

// Invert returns the inverse of a permutation.
func Invert[I int | int64](permutation []I) []I {
	inverse := make([]I, len(permutation))
	for i, position := range permutation {
		inverse[position] = I(i)
	}
	return inverse
}

// Iota returns the integers from start up to end.
func Iota[I int | int64](start, end I) []I {
	list := make([]I, 0, max(end-start, 0))
	for i := start; i < end; i++ {
		list = append(list, i)
	}
	return list
}
