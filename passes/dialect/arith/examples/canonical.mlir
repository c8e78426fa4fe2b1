// pattern: merge-added-constants
//
// The two constants become one, on whichever side each stands. A promise not to wrap is kept only if combining the
// constants does not wrap.

func.func @offsets(%x: i8) -> (i8, i8, i8, i8) {
  %c1 = arith.constant 1 : i8
  %c3 = arith.constant 3 : i8
  %plus_1 = arith.addi %x, %c1 : i8
  %minus_1 = arith.subi %x, %c1 : i8
  %plus_4 = arith.addi %plus_1, %c3 : i8
  %minus_2 = arith.subi %plus_1, %c3 : i8
  %minus_4 = arith.subi %minus_1, %c3 : i8
  %from_2 = arith.subi %c3, %plus_1 : i8
  return %plus_4, %minus_2, %minus_4, %from_2 : i8, i8, i8, i8
}

func.func @flags(%x: i8) -> i8 {
  %c100 = arith.constant 100 : i8
  %once = arith.addi %x, %c100 overflow<nsw, nuw> : i8
  %twice = arith.addi %once, %c100 overflow<nsw, nuw> : i8
  return %twice : i8
}

// OUTPUT:
func.func @offsets(%arg0: i8) -> (i8, i8, i8, i8) {
  %c2_i8 = arith.constant 2 : i8
  %c-2_i8 = arith.constant -2 : i8
  %c4_i8 = arith.constant 4 : i8
  %0 = arith.addi %arg0, %c4_i8 : i8
  %1 = arith.addi %arg0, %c-2_i8 : i8
  %2 = arith.subi %arg0, %c4_i8 : i8
  %3 = arith.subi %c2_i8, %arg0 : i8
  return %0, %1, %2, %3 : i8, i8, i8, i8
}
func.func @flags(%arg0: i8) -> i8 {
  %c-56_i8 = arith.constant -56 : i8
  %0 = arith.addi %arg0, %c-56_i8 overflow<nuw> : i8
  return %0 : i8
}

// -----
// pattern: merge-multiplied-constants
//
// The two factors become one. 16 times 10 wraps as a signed byte, so that product loses `nsw`.

func.func @factors(%x: i8, %y: i8) -> (i8, i8, i8) {
  %c2 = arith.constant 2 : i8
  %c10 = arith.constant 10 : i8
  %c16 = arith.constant 16 : i8
  %times_10 = arith.muli %x, %c10 overflow<nsw> : i8
  %times_20 = arith.muli %times_10, %c2 overflow<nsw> : i8
  %times_160 = arith.muli %times_10, %c16 overflow<nsw> : i8
  %product = arith.muli %x, %y : i8
  %stays = arith.muli %product, %c2 : i8
  return %times_20, %times_160, %stays : i8, i8, i8
}

// OUTPUT:
func.func @factors(%arg0: i8, %arg1: i8) -> (i8, i8, i8) {
  %c-96_i8 = arith.constant -96 : i8
  %c2_i8 = arith.constant 2 : i8
  %c20_i8 = arith.constant 20 : i8
  %0 = arith.muli %arg0, %c20_i8 overflow<nsw> : i8
  %1 = arith.muli %arg0, %c-96_i8 : i8
  %2 = arith.muli %arg0, %arg1 : i8
  %3 = arith.muli %2, %c2_i8 : i8
  return %0, %1, %3 : i8, i8, i8
}

// -----
// pattern: add-negated
//
// The product with -1 may be either operand.

func.func @difference(%x: i32, %y: i32) -> (i32, i32) {
  %minus1 = arith.constant -1 : i32
  %negated = arith.muli %y, %minus1 : i32
  %right = arith.addi %x, %negated : i32
  %left = arith.addi %negated, %x : i32
  return %right, %left : i32, i32
}

// OUTPUT:
func.func @difference(%arg0: i32, %arg1: i32) -> (i32, i32) {
  %0 = arith.subi %arg0, %arg1 : i32
  %1 = arith.subi %arg0, %arg1 : i32
  return %0, %1 : i32, i32
}

// -----
// pattern: subtract-minuend
//
// Subtracting the first operand again leaves the negation of the second.

func.func @negation(%a: i32, %b: i32) -> (i32, i32) {
  %difference = arith.subi %a, %b : i32
  %minus_b = arith.subi %difference, %a : i32
  %stays = arith.subi %difference, %b : i32
  return %minus_b, %stays : i32, i32
}

// OUTPUT:
func.func @negation(%arg0: i32, %arg1: i32) -> (i32, i32) {
  %c0_i32 = arith.constant 0 : i32
  %0 = arith.subi %arg0, %arg1 : i32
  %1 = arith.subi %c0_i32, %arg1 : i32
  %2 = arith.subi %0, %arg1 : i32
  return %1, %2 : i32, i32
}

// -----
// pattern: drop-unused-high-part
//
// Only the op whose second result is used stays extended.

func.func @low_parts(%a: i32, %b: i32) -> (i32, i32, i32) {
  %sum, %carry = arith.addui_extended %a, %b : i32, i1
  %product, %unused = arith.mulsi_extended %a, %b : i32
  %low, %high = arith.mului_extended %a, %b : i32
  return %sum, %product, %high : i32, i32, i32
}

// OUTPUT:
func.func @low_parts(%arg0: i32, %arg1: i32) -> (i32, i32, i32) {
  %0 = arith.addi %arg0, %arg1 : i32
  %1 = arith.muli %arg0, %arg1 : i32
  %low, %high = arith.mului_extended %arg0, %arg1 : i32
  return %0, %1, %high : i32, i32, i32
}

// -----
// pattern: signed-product-by-one
//
// The high half is -1 for a negative number, and else 0. As a signed `i1`, the bit 1 means -1, so that product stays.

func.func @by_one(%x: i32, %bit: i1) -> (i32, i32, i1, i1) {
  %c1 = arith.constant 1 : i32
  %true = arith.constant true
  %low, %high = arith.mulsi_extended %x, %c1 : i32
  %stays:2 = arith.mulsi_extended %bit, %true : i1
  return %low, %high, %stays#0, %stays#1 : i32, i32, i1, i1
}

// OUTPUT:
func.func @by_one(%arg0: i32, %arg1: i1) -> (i32, i32, i1, i1) {
  %true = arith.constant true
  %c0_i32 = arith.constant 0 : i32
  %0 = arith.cmpi slt, %arg0, %c0_i32 : i32
  %1 = arith.extsi %0 : i1 to i32
  %low, %high = arith.mulsi_extended %arg1, %true : i1
  return %arg0, %1, %low, %high : i32, i32, i1, i1
}

// -----
// pattern: invert-comparison
//
// "Not less" is "greater or equal".

func.func @not_less(%a: i32, %b: i32, %flag: i1) -> (i1, i1) {
  %true = arith.constant true
  %less = arith.cmpi slt, %a, %b : i32
  %not_less = arith.xori %less, %true : i1
  %stays = arith.xori %less, %flag : i1
  return %not_less, %stays : i1, i1
}

// OUTPUT:
func.func @not_less(%arg0: i32, %arg1: i32, %arg2: i1) -> (i1, i1) {
  %0 = arith.cmpi slt, %arg0, %arg1 : i32
  %1 = arith.cmpi sge, %arg0, %arg1 : i32
  %2 = arith.xori %0, %arg2 : i1
  return %1, %2 : i1, i1
}

// -----
// pattern: negations-cancel
//
// This is exact, so it needs no flag. Both operands must be negated.

func.func @signs(%a: f32, %b: f32) -> (f32, f32, f32) {
  %minus_a = arith.negf %a : f32
  %minus_b = arith.negf %b : f32
  %product = arith.mulf %minus_a, %minus_b : f32
  %quotient = arith.divf %minus_a, %minus_b : f32
  %stays = arith.mulf %minus_a, %b : f32
  return %product, %quotient, %stays : f32, f32, f32
}

// OUTPUT:
func.func @signs(%arg0: f32, %arg1: f32) -> (f32, f32, f32) {
  %0 = arith.negf %arg0 : f32
  %1 = arith.mulf %arg0, %arg1 : f32
  %2 = arith.divf %arg0, %arg1 : f32
  %3 = arith.mulf %0, %arg1 : f32
  return %1, %2, %3 : f32, f32, f32
}

// -----
// pattern: compute-before-extending
//
// Both operands must be extended in the same way. An ordering stays: after `arith.extui`, a signed comparison means
// something else than before.

func.func @narrow(%a: i8, %b: i8) -> (i32, i1, i1, i32) {
  %wide_a = arith.extui %a : i8 to i32
  %wide_b = arith.extui %b : i8 to i32
  %signed_b = arith.extsi %b : i8 to i32
  %both = arith.andi %wide_a, %wide_b : i32
  %equal = arith.cmpi eq, %wide_a, %wide_b : i32
  %ordering = arith.cmpi slt, %wide_a, %wide_b : i32
  %mixed = arith.ori %wide_a, %signed_b : i32
  return %both, %equal, %ordering, %mixed : i32, i1, i1, i32
}

// OUTPUT:
func.func @narrow(%arg0: i8, %arg1: i8) -> (i32, i1, i1, i32) {
  %0 = arith.extui %arg0 : i8 to i32
  %1 = arith.extui %arg1 : i8 to i32
  %2 = arith.extsi %arg1 : i8 to i32
  %3 = arith.andi %arg0, %arg1 : i8
  %4 = arith.extui %3 : i8 to i32
  %5 = arith.cmpi eq, %arg0, %arg1 : i8
  %6 = arith.cmpi slt, %0, %1 : i32
  %7 = arith.ori %0, %2 : i32
  return %4, %5, %6, %7 : i32, i1, i1, i32
}

// -----
// pattern: merge-casts
//
// The casts merge where the first loses nothing. A round trip through a narrower integer stays, and so do two roundings
// of a float.

func.func @indices(%byte: i8, %i: index) -> (i8, index, index) {
  %as_index = arith.index_cast %byte : i8 to index
  %is_byte = arith.index_cast %as_index : index to i8
  %wide = arith.extsi %byte : i8 to i32
  %direct = arith.index_cast %wide : i32 to index
  %low = arith.index_cast %i : index to i8
  %stays = arith.index_cast %low : i8 to index
  return %is_byte, %direct, %stays : i8, index, index
}

func.func @extensions(%byte: i8) -> (i64, i16) {
  %wide = arith.extui %byte : i8 to i32
  %wider = arith.extsi %wide : i32 to i64
  %less_wide = arith.trunci %wide : i32 to i16
  return %wider, %less_wide : i64, i16
}

func.func @bits(%x: f16) -> (f16, bf16) {
  %bits = arith.bitcast %x : f16 to i16
  %is_x = arith.bitcast %bits : i16 to f16
  %direct = arith.bitcast %bits : i16 to bf16
  return %is_x, %direct : f16, bf16
}

func.func @floats(%small: i32, %large: i64) -> (f32, f32) {
  %exact = arith.sitofp %small : i32 to f64
  %direct = arith.truncf %exact : f64 to f32
  %rounded = arith.sitofp %large : i64 to f64
  %stays = arith.truncf %rounded : f64 to f32
  return %direct, %stays : f32, f32
}

// OUTPUT:
func.func @indices(%arg0: i8, %arg1: index) -> (i8, index, index) {
  %0 = arith.index_cast %arg0 : i8 to index
  %1 = arith.index_cast %arg1 : index to i8
  %2 = arith.index_cast %1 : i8 to index
  return %arg0, %0, %2 : i8, index, index
}
func.func @extensions(%arg0: i8) -> (i64, i16) {
  %0 = arith.extui %arg0 : i8 to i64
  %1 = arith.extui %arg0 : i8 to i16
  return %0, %1 : i64, i16
}
func.func @bits(%arg0: f16) -> (f16, bf16) {
  %0 = arith.bitcast %arg0 : f16 to bf16
  return %arg0, %0 : f16, bf16
}
func.func @floats(%arg0: i32, %arg1: i64) -> (f32, f32) {
  %0 = arith.sitofp %arg0 : i32 to f32
  %1 = arith.sitofp %arg1 : i64 to f64
  %2 = arith.truncf %1 : f64 to f32
  return %0, %2 : f32, f32
}

// -----
// pattern: truncate-sign-fill
//
// After a shift by 8, the low 8 bits hold none of the fill. After a shift by 12 they do.

func.func @high_byte(%x: i16) -> (i8, i8) {
  %c8 = arith.constant 8 : i16
  %c12 = arith.constant 12 : i16
  %by_8 = arith.shrsi %x, %c8 : i16
  %high = arith.trunci %by_8 : i16 to i8
  %by_12 = arith.shrsi %x, %c12 : i16
  %stays = arith.trunci %by_12 : i16 to i8
  return %high, %stays : i8, i8
}

// OUTPUT:
func.func @high_byte(%arg0: i16) -> (i8, i8) {
  %c8_i16 = arith.constant 8 : i16
  %c12_i16 = arith.constant 12 : i16
  %0 = arith.shrui %arg0, %c8_i16 : i16
  %1 = arith.trunci %0 : i16 to i8
  %2 = arith.shrsi %arg0, %c12_i16 : i16
  %3 = arith.trunci %2 : i16 to i8
  return %1, %3 : i8, i8
}

// -----
// pattern: compare-before-converting
//
// An integer is below 4.5 if it is at most 4, and no byte reaches 1000. The comparison stays where several integers
// round to one float, or where some overflow it.

func.func @bytes(%byte: i8) -> (i1, i1, i1) {
  %bound = arith.constant 4.5 : f32
  %far = arith.constant 1000.0 : f32
  %far_below = arith.constant -1000.0 : f32
  %x = arith.sitofp %byte : i8 to f32
  %at_most_4 = arith.cmpf olt, %x, %bound : f32
  %never = arith.cmpf oge, %x, %far : f32
  %always = arith.cmpf ogt, %x, %far_below : f32
  return %at_most_4, %never, %always : i1, i1, i1
}

func.func @words(%word: i32) -> (i1, i1) {
  %large = arith.constant 16777216.0 : f32
  %one = arith.constant 1.0 : f16
  %rounded = arith.uitofp %word : i32 to f32
  %stays = arith.cmpf oeq, %rounded, %large : f32
  %may_overflow = arith.uitofp %word : i32 to f16
  %also_stays = arith.cmpf oeq, %may_overflow, %one : f16
  return %stays, %also_stays : i1, i1
}

// OUTPUT:
func.func @bytes(%arg0: i8) -> (i1, i1, i1) {
  %true = arith.constant true
  %false = arith.constant false
  %c4_i8 = arith.constant 4 : i8
  %0 = arith.cmpi sle, %arg0, %c4_i8 : i8
  return %0, %false, %true : i1, i1, i1
}
func.func @words(%arg0: i32) -> (i1, i1) {
  %cst = arith.constant 0x4B800000 : f32
  %cst_0 = arith.constant 1.000000e+00 : f16
  %0 = arith.uitofp %arg0 : i32 to f32
  %1 = arith.cmpf oeq, %0, %cst : f32
  %2 = arith.uitofp %arg0 : i32 to f16
  %3 = arith.cmpf oeq, %2, %cst_0 : f16
  return %1, %3 : i1, i1
}

// -----
// pattern: select-same-condition
//
// Where the outer select takes the inner one, the condition is known.

func.func @nested(%c: i1, %other: i1, %x: i32, %y: i32, %z: i32) -> (i32, i32, i32) {
  %inner = arith.select %c, %x, %y : i32
  %x_or_z = arith.select %c, %inner, %z : i32
  %z_or_y = arith.select %c, %z, %inner : i32
  %stays = arith.select %other, %inner, %z : i32
  return %x_or_z, %z_or_y, %stays : i32, i32, i32
}

// OUTPUT:
func.func @nested(%arg0: i1, %arg1: i1, %arg2: i32, %arg3: i32, %arg4: i32) -> (i32, i32, i32) {
  %0 = arith.select %arg0, %arg2, %arg3 : i32
  %1 = arith.select %arg0, %arg2, %arg4 : i32
  %2 = arith.select %arg0, %arg4, %arg3 : i32
  %3 = arith.select %arg1, %0, %arg4 : i32
  return %1, %2, %3 : i32, i32, i32
}

// -----
// pattern: select-negated-condition
//
// The negation is then unused, and goes.

func.func @unless(%c: i1, %x: i32, %y: i32) -> i32 {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  %chosen = arith.select %not, %x, %y : i32
  return %chosen : i32
}

// OUTPUT:
func.func @unless(%arg0: i1, %arg1: i32, %arg2: i32) -> i32 {
  %0 = arith.select %arg0, %arg2, %arg1 : i32
  return %0 : i32
}

// -----
// pattern: select-zero-or-one
//
// The condition is widened with zeros.

func.func @as_number(%c: i1) -> (i32, i32, i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %if_true = arith.select %c, %c1, %c0 : i32
  %if_false = arith.select %c, %c0, %c1 : i32
  %stays = arith.select %c, %c2, %c0 : i32
  return %if_true, %if_false, %stays : i32, i32, i32
}

// OUTPUT:
func.func @as_number(%arg0: i1) -> (i32, i32, i32) {
  %true = arith.constant true
  %c0_i32 = arith.constant 0 : i32
  %c2_i32 = arith.constant 2 : i32
  %0 = arith.extui %arg0 : i1 to i32
  %1 = arith.xori %arg0, %true : i1
  %2 = arith.extui %1 : i1 to i32
  %3 = arith.select %arg0, %c2_i32, %c0_i32 : i32
  return %0, %2, %3 : i32, i32, i32
}
