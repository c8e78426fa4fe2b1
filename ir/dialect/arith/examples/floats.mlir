// op: arith.addf arith.subf arith.mulf arith.divf
//
// They follow IEEE 754: each result is rounded to the nearest float, and nothing traps. 1 / 0 is infinity, and 0 / 0 is
// NaN. Because of the rounding, `(a + b) + c` may differ from `a + (b + c)`, so reordering a sum needs the leave of a
// `fastmath` flag.

func.func @interpolate(%from: f32, %to: f32, %step: f32, %steps: f32) -> f32 {
  %distance = arith.subf %to, %from : f32
  %fraction = arith.divf %step, %steps : f32
  %covered = arith.mulf %distance, %fraction : f32
  %result = arith.addf %from, %covered : f32
  return %result : f32
}

// -----
// attribute: arith.fastmath
//
// Each flag gives up a part of IEEE 754 for one op. `nnan` and `ninf` promise that no operand or result is NaN or
// infinite, and else the result is poison. `nsz` ignores the sign of zero. `reassoc` allows regrouping, `arcp`
// multiplying by a reciprocal, `contract` fusing a product with a sum, and `afn` approximating a function. `fast` is
// all of them.

func.func @multiply_add(%a: f32, %b: f32, %c: f32) -> f32 {
  %product = arith.mulf %a, %b fastmath<nnan,contract> : f32
  %sum = arith.addf %product, %c fastmath<fast> : f32
  return %sum : f32
}

// -----
// op: arith.remf
//
// It is C's `fmod`: the quotient is rounded toward zero, so -5.5 by 2 leaves -1.5. The result is exact. A divisor of
// zero gives NaN.

func.func @within_one_turn(%degrees: f32) -> f32 {
  %turn = arith.constant 360.0 : f32
  %angle = arith.remf %degrees, %turn : f32
  return %angle : f32
}

// -----
// op: arith.negf
//
// It changes only the sign bit. That is not the same as subtracting from zero: the negation of 0.0 is -0.0, while 0.0 -
// 0.0 is 0.0.

func.func @opposite(%x: f32) -> f32 {
  %opposite = arith.negf %x : f32
  return %opposite : f32
}

// -----
// op: arith.maximumf arith.minimumf arith.maxnumf arith.minnumf
//
// The two pairs differ in what one NaN does. `maximumf` and `minimumf` pass it on, and count -0.0 as less than 0.0.
// `maxnumf` and `minnumf` treat it as missing data and give the other operand, as C's `fmax` and `fmin` do; of two
// zeros they may give either.

func.func @clamp(%x: f32, %low: f32, %high: f32) -> (f32, f32) {
  %raised = arith.maximumf %x, %low : f32
  %keeps_nan = arith.minimumf %raised, %high : f32
  %number = arith.maxnumf %x, %low : f32
  %drops_nan = arith.minnumf %number, %high : f32
  return %keeps_nan, %drops_nan : f32, f32
}

// -----
// op: arith.cmpf
//
// The predicate is `eq`, `ne`, `lt`, `le`, `gt` or `ge` after an `o` or a `u`. If either operand is NaN, an ordered
// (`o`) comparison is false and an unordered (`u`) one is true. So the opposite of `olt` is `uge`, and C's `!=` is
// `une`. `uno` tests whether either is NaN, and `ord` whether neither is.

func.func @compare(%x: f32, %y: f32) -> (i1, i1, i1) {
  %less = arith.cmpf olt, %x, %y : f32
  %not_less = arith.cmpf uge, %x, %y : f32
  %is_nan = arith.cmpf uno, %x, %x : f32
  return %less, %not_less, %is_nan : i1, i1, i1
}
