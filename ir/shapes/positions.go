package shapes

import "slices"

// Linearize returns the row-major number of the first element at a position, which may be partial.
func Linearize(position, shape []int64) (index int64) {
	for dim, size := range shape {
		index *= size
		if dim < len(position) {
			index += position[dim]
		}
	}
	return index
}

// Delinearize returns the position of the element with a row-major number.
func Delinearize(index int64, shape []int64) []int64 {
	position := make([]int64, len(shape))
	for dim, size := range slices.Backward(shape) {
		position[dim], index = index%size, index/size
	}
	return position
}
