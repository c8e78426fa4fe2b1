// op: affine.apply
//
// The map has one result. Its dimensions follow in parentheses and its symbols in square brackets. Unlike the same sum
// in arith, the result stays affine, so it may be a subscript or a bound. `floordiv` rounds down and `mod` is never
// negative; the divisor of each must be positive.

func.func @position(%tile: index, %within: index, %start: index) -> index {
  %position = affine.apply affine_map<(t, i)[s] -> (s + t * 8 + i)>(%tile, %within)[%start]
  return %position : index
}

// -----
// op: affine.min affine.max
//
// The map may have any number of results, which are compared as signed. Tiling uses `affine.min` for the size of a
// tile, since the last may be partial. What it makes of a loop's counter is not affine, so it cannot be an affine
// subscript.

func.func @tile_and_rest(%start: index, %size: index) -> (index, index) {
  %tile = affine.min affine_map<(i)[n] -> (8, n - i)>(%start)[%size]
  %rest = affine.max affine_map<(i)[n] -> (0, n - i - 8)>(%start)[%size]
  return %tile, %rest : index, index
}

// -----
// op: affine.delinearize_index
//
// The results are the digits of the index in a mixed radix, with the last varying fastest: 3725 into (24, 60, 60) is 1,
// 2 and 5. The bounds may be constants or values, and must be positive. The first only promises that the index is in
// range, and may be left out. `--affine-expand-index-ops` spells it out as divisions and remainders.

func.func @time_of_day(%total: index) -> (index, index, index) {
  %hours, %minutes, %seconds = affine.delinearize_index %total into (24, 60, 60)
      : index, index, index
  return %hours, %minutes, %seconds : index, index, index
}

// -----
// op: affine.linearize_index
//
// It undoes `affine.delinearize_index`: [i, j] by (4, 8) is i * 8 + j. The first bound does not affect the result, and
// may be left out. `disjoint` promises that each index is at least 0 and below its bound, which lets passes take the
// sum apart again.

func.func @row_major(%row: index, %column: index) -> index {
  %position = affine.linearize_index disjoint [%row, %column] by (4, 8) : index
  return %position : index
}
