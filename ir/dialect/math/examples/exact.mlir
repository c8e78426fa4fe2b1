// op: math.absf math.copysign
//
// They change only the sign bit, so they are exact, and work on zeros, infinities and NaN too.

func.func @signed_root(%x: f32) -> f32 {
  %magnitude = math.absf %x : f32
  %root = math.sqrt %magnitude : f32
  %signed = math.copysign %root, %x : f32
  return %signed : f32
}

// -----
// op: math.floor math.ceil math.trunc math.round math.roundeven
//
// The result is still a float; `arith.fptosi` makes an integer of it. For -2.5, `floor` and `round` give -3.0, while
// `ceil`, `trunc` and `roundeven` give -2.0. Infinities and NaN stay as they are.

func.func @roundings(%x: f32) -> (f32, f32, f32, f32, f32) {
  %down = math.floor %x : f32
  %up = math.ceil %x : f32
  %toward_zero = math.trunc %x : f32
  %nearest = math.round %x : f32
  %nearest_even = math.roundeven %x : f32
  return %down, %up, %toward_zero, %nearest, %nearest_even : f32, f32, f32, f32, f32
}

// -----
// op: math.fma
//
// The product is not rounded before it is added, so the result may differ from that of `arith.mulf` and then
// `arith.addf`. Most processors do it in one instruction. `--math-uplift-to-fma` makes it of a product and a sum that
// allow `contract`.

func.func @rounding_error_of_product(%a: f32, %b: f32) -> f32 {
  %product = arith.mulf %a, %b : f32
  %negated = arith.negf %product : f32
  %error = math.fma %a, %b, %negated : f32
  return %error : f32
}

// -----
// op: math.clampf
//
// A value below the first bound becomes that bound, and one above the second becomes the second. The first must not
// exceed the second.

func.func @saturate(%x: f32) -> f32 {
  %zero = arith.constant 0.0 : f32
  %one = arith.constant 1.0 : f32
  %fraction = math.clampf %x to [%zero, %one] : f32
  return %fraction : f32
}

// -----
// op: math.isnan math.isinf math.isfinite math.isnormal
//
// Each gives an `i1`, or one for each element. Every float is exactly one of NaN, infinite and finite. Zero is finite
// but not normal, as are the subnormal numbers next to it, which have fewer digits of precision.

func.func @classify(%x: f32) -> (i1, i1, i1, i1) {
  %nan = math.isnan %x : f32
  %infinite = math.isinf %x : f32
  %finite = math.isfinite %x : f32
  %normal = math.isnormal %x : f32
  return %nan, %infinite, %finite, %normal : i1, i1, i1, i1
}

// -----
// op: math.absi
//
// The operand is read as signed. The magnitude of the least integer does not fit, so the byte -128 stays -128, which is
// right if it is read as unsigned.

func.func @distance(%a: i32, %b: i32) -> i32 {
  %difference = arith.subi %a, %b : i32
  %distance = math.absi %difference : i32
  return %distance : i32
}

// -----
// op: math.ctlz math.cttz math.ctpop
//
// The count has the type of the operand. The byte 0b00010100 has 3 leading zeros, 2 trailing zeros and 2 ones. For 0,
// both counts of zeros are the width of the type.

func.func @count_bits(%byte: i8) -> (i8, i8, i8) {
  %leading = math.ctlz %byte : i8
  %trailing = math.cttz %byte : i8
  %ones = math.ctpop %byte : i8
  return %leading, %trailing, %ones : i8, i8, i8
}

// -----
// op: math.ipowi
//
// The result wraps, as repeated multiplication does. A negative exponent divides 1 by the power, which gives 0 unless
// the base is 1 or -1, and is undefined for a base of 0. `--convert-math-to-funcs` turns it into a call of a function
// that squares and multiplies.

func.func @power_of_ten(%digits: i32) -> i32 {
  %c10 = arith.constant 10 : i32
  %power = math.ipowi %c10, %digits : i32
  return %power : i32
}
