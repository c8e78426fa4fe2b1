// fold: arith.addf arith.subf
//
// Adding -0.0 or subtracting 0.0 does nothing. Adding 0.0 stays, since it turns -0.0 into 0.0.

func.func @zeros(%x: f32) -> (f32, f32, f32, f32) {
  %zero = arith.constant 0.0 : f32
  %minus_zero = arith.constant -0.0 : f32
  %same = arith.addf %x, %minus_zero : f32
  %also_same = arith.subf %x, %zero : f32
  %stays = arith.addf %x, %zero : f32
  %also_stays = arith.subf %x, %minus_zero : f32
  return %same, %also_same, %stays, %also_stays : f32, f32, f32, f32
}

// OUTPUT:
func.func @zeros(%arg0: f32) -> (f32, f32, f32, f32) {
  %cst = arith.constant 0.000000e+00 : f32
  %cst_0 = arith.constant -0.000000e+00 : f32
  %0 = arith.addf %arg0, %cst : f32
  %1 = arith.subf %arg0, %cst_0 : f32
  return %arg0, %arg0, %0, %1 : f32, f32, f32, f32
}

// -----
// fold: arith.mulf arith.divf arith.remf arith.negf
//
// Constants are computed, a factor or divisor of 1 does nothing, and two negations cancel. A product with 0 may be NaN
// or -0.0, so it folds only if flags rule out both.

func.func @products(%x: f32) -> (f32, f32, f32, f32) {
  %zero = arith.constant 0.0 : f32
  %one = arith.constant 1.0 : f32
  %times_one = arith.mulf %x, %one : f32
  %by_one = arith.divf %x, %one : f32
  %is_zero = arith.mulf %x, %zero fastmath<nnan,nsz> : f32
  %stays = arith.mulf %x, %zero fastmath<nnan> : f32
  return %times_one, %by_one, %is_zero, %stays : f32, f32, f32, f32
}

func.func @signs(%x: f32) -> (f32, f32) {
  %two = arith.constant 2.0 : f32
  %dividend = arith.constant -5.5 : f32
  %rest = arith.remf %dividend, %two : f32
  %negated = arith.negf %x : f32
  %restored = arith.negf %negated : f32
  return %rest, %restored : f32, f32
}

// OUTPUT:
func.func @products(%arg0: f32) -> (f32, f32, f32, f32) {
  %cst = arith.constant 0.000000e+00 : f32
  %0 = arith.mulf %arg0, %cst fastmath<nnan> : f32
  return %arg0, %arg0, %cst, %0 : f32, f32, f32, f32
}
func.func @signs(%arg0: f32) -> (f32, f32) {
  %cst = arith.constant -1.500000e+00 : f32
  return %cst, %arg0 : f32, f32
}

// -----
// fold: arith.maximumf arith.minimumf arith.maxnumf arith.minnumf
//
// An operand that never wins is dropped: an infinity for the ops that pass NaN on, and NaN for those that ignore it.
// `maxnumf` with minus infinity stays, since it replaces a NaN.

func.func @never_wins(%x: f32) -> (f32, f32, f32, f32, f32) {
  %infinity = arith.constant 0x7F800000 : f32
  %minus_infinity = arith.constant 0xFF800000 : f32
  %nan = arith.constant 0x7FC00000 : f32
  %a = arith.maximumf %x, %minus_infinity : f32
  %b = arith.minimumf %x, %infinity : f32
  %c = arith.maxnumf %x, %nan : f32
  %d = arith.minnumf %x, %nan : f32
  %stays = arith.maxnumf %x, %minus_infinity : f32
  return %a, %b, %c, %d, %stays : f32, f32, f32, f32, f32
}

// OUTPUT:
func.func @never_wins(%arg0: f32) -> (f32, f32, f32, f32, f32) {
  %cst = arith.constant 0xFF800000 : f32
  %0 = arith.maxnumf %arg0, %cst : f32
  return %arg0, %arg0, %arg0, %arg0, %0 : f32, f32, f32, f32, f32
}

// -----
// fold: arith.cmpf
//
// Two constants decide a comparison, and so does one NaN. A float need not equal itself.

func.func @comparisons(%x: f32) -> (i1, i1, i1, i1) {
  %one = arith.constant 1.0 : f32
  %nan = arith.constant 0x7FC00000 : f32
  %constants = arith.cmpf ole, %one, %one : f32
  %ordered = arith.cmpf olt, %x, %nan : f32
  %unordered = arith.cmpf ult, %x, %nan : f32
  %stays = arith.cmpf oeq, %x, %x : f32
  return %constants, %ordered, %unordered, %stays : i1, i1, i1, i1
}

// OUTPUT:
func.func @comparisons(%arg0: f32) -> (i1, i1, i1, i1) {
  %true = arith.constant true
  %false = arith.constant false
  %0 = arith.cmpf oeq, %arg0, %arg0 : f32
  return %true, %false, %true, %0 : i1, i1, i1, i1
}
