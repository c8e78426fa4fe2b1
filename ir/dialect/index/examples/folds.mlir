// fold: index.add index.sub index.mul
//
// Adding or subtracting 0 and multiplying by 1 do nothing, and a product with 0 is 0.

func.func @identities(%x: index) -> (index, index, index, index, index) {
  %zero = index.constant 0
  %one = index.constant 1
  %plus_zero = index.add %x, %zero
  %minus_zero = index.sub %x, %zero
  %times_one = index.mul %x, %one
  %times_zero = index.mul %x, %zero
  %stays = index.sub %zero, %x
  return %plus_zero, %minus_zero, %times_one, %times_zero, %stays
      : index, index, index, index, index
}

// OUTPUT:
func.func @identities(%arg0: index) -> (index, index, index, index, index) {
  %idx0 = index.constant 0
  %0 = index.sub %idx0, %arg0
  return %arg0, %arg0, %arg0, %idx0, %0 : index, index, index, index, index
}

// -----
// fold: index.divu index.shl
//
// Constants are computed if the result is right at both 32 and 64 bits. At 32 bits, 2 to the 32 is 0, and a shift by 40
// is poison.

func.func @both_widths() -> (index, index, index, index) {
  %two = index.constant 2
  %forty = index.constant 40
  %huge = index.constant 4294967296
  %twenty = index.divu %forty, %two
  %eight = index.shl %two, %two
  %stays = index.divu %huge, %two
  %also_stays = index.shl %two, %forty
  return %twenty, %eight, %stays, %also_stays : index, index, index, index
}

// OUTPUT:
func.func @both_widths() -> (index, index, index, index) {
  %idx2 = index.constant 2
  %idx40 = index.constant 40
  %idx4294967296 = index.constant 4294967296
  %idx20 = index.constant 20
  %idx8 = index.constant 8
  %0 = index.divu %idx4294967296, %idx2
  %1 = index.shl %idx2, %idx40
  return %idx20, %idx8, %0, %1 : index, index, index, index
}

// -----
// fold: index.cmp
//
// A comparison of a value with itself is decided. So is one of constants, or of a constant with a minimum or maximum
// whose bound settles it, if 32 and 64 bits agree.

func.func @constants(%x: index) -> (i1, i1, i1) {
  %one = index.constant 1
  %two = index.constant 2
  %huge = index.constant 4294967296
  %itself = index.cmp ne(%x, %x)
  %less = index.cmp slt(%one, %two)
  %stays = index.cmp slt(%one, %huge)
  return %itself, %less, %stays : i1, i1, i1
}

func.func @bounded(%x: index, %y: index) -> (i1, i1, i1, i1, i1) {
  %four = index.constant 4
  %eight = index.constant 8
  %at_most_4 = index.mins %x, %four
  %at_least_8 = index.maxu %x, %eight
  %unbounded = index.mins %x, %y
  %always = index.cmp slt(%at_most_4, %eight)
  %never = index.cmp eq(%at_least_8, %four)
  %may_be_equal = index.cmp slt(%at_most_4, %four)
  %may_be_negative = index.cmp ult(%at_most_4, %eight)
  %unknown = index.cmp slt(%unbounded, %eight)
  return %always, %never, %may_be_equal, %may_be_negative, %unknown : i1, i1, i1, i1, i1
}

// OUTPUT:
func.func @constants(%arg0: index) -> (i1, i1, i1) {
  %idx1 = index.constant 1
  %idx4294967296 = index.constant 4294967296
  %false = index.bool.constant false
  %true = index.bool.constant true
  %0 = index.cmp slt(%idx1, %idx4294967296)
  return %false, %true, %0 : i1, i1, i1
}
func.func @bounded(%arg0: index, %arg1: index) -> (i1, i1, i1, i1, i1) {
  %false = index.bool.constant false
  %true = index.bool.constant true
  %idx4 = index.constant 4
  %idx8 = index.constant 8
  %0 = index.mins %arg0, %idx4
  %1 = index.mins %arg0, %arg1
  %2 = index.cmp slt(%0, %idx4)
  %3 = index.cmp ult(%0, %idx8)
  %4 = index.cmp slt(%1, %idx8)
  return %true, %false, %2, %3, %4 : i1, i1, i1, i1, i1
}

// -----
// fold: index.casts index.castu
//
// A constant is converted, unless the result depends on the width of an index.

func.func @casts() -> (index, index, i64) {
  %byte = arith.constant -1 : i8
  %huge = index.constant 4294967297
  %signed = index.casts %byte : i8 to index
  %unsigned = index.castu %byte : i8 to index
  %stays = index.castu %huge : index to i64
  return %signed, %unsigned, %stays : index, index, i64
}

// OUTPUT:
func.func @casts() -> (index, index, i64) {
  %idx4294967297 = index.constant 4294967297
  %idx-1 = index.constant -1
  %idx255 = index.constant 255
  %0 = index.castu %idx4294967297 : index to i64
  return %idx-1, %idx255, %0 : index, index, i64
}
