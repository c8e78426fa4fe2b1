// op: index.constant index.bool.constant
//
// They need no type, since each has only one. The folds of this dialect make them, so that it does not depend on arith.
// Where an index has 32 bits, a constant keeps its low 32.

func.func @constants() -> (index, i1) {
  %size = index.constant 1024
  %yes = index.bool.constant true
  return %size, %yes : index, i1
}

// -----
// op: index.add index.sub index.mul
//
// They wrap, like their twins in arith, but take only scalar indices, so no type is written. The dialect does not
// assume a width: it folds constants only if the result is right at both 32 and 64 bits.

func.func @last_of_row(%row: index, %columns: index) -> index {
  %one = index.constant 1
  %start = index.mul %row, %columns
  %end = index.add %start, %columns
  %last = index.sub %end, %one
  return %last : index
}

// -----
// op: index.divs index.divu index.rems index.remu
//
// The last letter says whether the operands are read as signed or unsigned. As signed, -7 by 2 is -3 with the remainder
// -1. Dividing by zero is undefined behaviour, and so is a signed quotient that does not fit.

func.func @row_and_column(%position: index, %shift: index)
    -> (index, index, index, index) {
  %columns = index.constant 10
  %row = index.divu %position, %columns
  %column = index.remu %position, %columns
  %row_shift = index.divs %shift, %columns
  %column_shift = index.rems %shift, %columns
  return %row, %column, %row_shift, %column_shift : index, index, index, index
}

// -----
// op: index.ceildivs index.ceildivu index.floordivs
//
// Rounding up, 7 by 2 is 4 and -7 by 2 is -3; rounding down, they are 3 and -4. Dividing by zero is undefined
// behaviour. Each is lowered to a plain division and a correction.

func.func @tiles(%size: index, %offset: index) -> (index, index, index) {
  %tile = index.constant 8
  %count = index.ceildivu %size, %tile
  %tile_before = index.floordivs %offset, %tile
  %tile_after = index.ceildivs %offset, %tile
  return %count, %tile_before, %tile_after : index, index, index
}

// -----
// op: index.maxs index.mins index.maxu index.minu
//
// The last letter says whether the operands are read as signed or unsigned. As unsigned, a negative index is greater
// than any size.

func.func @clamp(%i: index, %first: index, %last: index) -> (index, index) {
  %raised = index.maxs %i, %first
  %signed = index.mins %raised, %last
  %raised_unsigned = index.maxu %i, %first
  %unsigned = index.minu %raised_unsigned, %last
  return %signed, %unsigned : index, index
}

// -----
// op: index.shl index.shrs index.shru
//
// The second operand is the number of places. If it is the width of an index or more, the result is poison, so a shift
// by 32 or more is not folded.

func.func @scale_by_eight(%i: index) -> (index, index, index) {
  %three = index.constant 3
  %times = index.shl %i, %three
  %signed = index.shrs %i, %three
  %unsigned = index.shru %i, %three
  return %times, %signed, %unsigned : index, index, index
}

// -----
// op: index.and index.or index.xor
//
// Each bit of the result depends on the same bit of the two operands. With a mask of low bits, they find places within
// a block whose size is a power of two.

func.func @within_block_of_eight(%i: index) -> (index, index, index) {
  %mask = index.constant 7
  %offset = index.and %i, %mask
  %last = index.or %i, %mask
  %mirrored = index.xor %i, %mask
  return %offset, %last, %mirrored : index, index, index
}

// -----
// op: index.cmp
// attribute: index.cmp_predicate
//
// The predicates are those of `arith.cmpi`: `eq`, `ne`, and `lt`, `le`, `gt` or `ge` after an `s` for signed or a `u`
// for unsigned. The operands stand in parentheses, and the result is an `i1`.

func.func @in_bounds(%i: index, %size: index) -> i1 {
  %within = index.cmp ult(%i, %size)
  return %within : i1
}

// -----
// op: index.casts index.castu
//
// Exactly one side is `index`. A narrower result drops the high bits. A wider one is filled with the sign by
// `index.casts`, and with zeros by `index.castu`.

func.func @to_index(%byte: i8) -> (index, index) {
  %from_minus_128 = index.casts %byte : i8 to index
  %up_to_255 = index.castu %byte : i8 to index
  return %from_minus_128, %up_to_255 : index, index
}

// -----
// op: index.sizeof
//
// It counts bits, not bytes. It is not folded, and becomes a constant only when it is lowered for a target.

func.func @bytes_in_an_index() -> index {
  %eight = index.constant 8
  %bits = index.sizeof
  %bytes = index.divu %bits, %eight
  return %bytes : index
}
