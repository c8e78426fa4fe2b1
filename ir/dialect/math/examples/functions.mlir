// op: math.sqrt math.rsqrt math.cbrt
//
// A negative number has a cube root, but its square root is NaN. `math.sqrt` is correctly rounded, and is one
// instruction on most processors; the other two may be off in the last place.

func.func @roots(%area: f32, %volume: f32) -> (f32, f32, f32) {
  %side = math.sqrt %area : f32
  %per_side = math.rsqrt %area : f32
  %edge = math.cbrt %volume : f32
  return %side, %per_side, %edge : f32, f32, f32
}

// -----
// op: math.exp math.exp2 math.expm1
//
// A large operand gives infinity: for `math.exp` on `f32`, from about 88.7. Near 0, subtracting 1 from `math.exp` would
// cancel most digits, which `math.expm1` keeps. The last digit of each depends on the library that it is lowered to.

func.func @growth(%rate: f32, %doublings: f32) -> (f32, f32, f32) {
  %factor = math.exp %rate : f32
  %gain = math.expm1 %rate : f32
  %doubled = math.exp2 %doublings : f32
  return %factor, %gain, %doubled : f32, f32, f32
}

// -----
// op: math.log math.log2 math.log10 math.log1p
//
// The logarithm of 0 is minus infinity, and that of a negative number is NaN. Adding 1 to a tiny number would round it
// away, which `math.log1p` avoids. The last digit of each depends on the library that it is lowered to.

func.func @information(%choices: f32, %gain: f32) -> (f32, f32, f32, f32) {
  %nats = math.log %choices : f32
  %bits = math.log2 %choices : f32
  %digits = math.log10 %choices : f32
  %rate = math.log1p %gain : f32
  return %nats, %bits, %digits, %rate : f32, f32, f32, f32
}

// -----
// op: math.powf math.fpowi
//
// `math.powf` takes a float as its exponent, and gives NaN for a negative base unless the exponent is whole.
// `math.fpowi` takes a signed integer, whose type is written second, and can be computed by multiplying.

func.func @compound(%factor: f32, %years: f32, %whole_years: i32) -> (f32, f32) {
  %smooth = math.powf %factor, %years : f32
  %stepwise = math.fpowi %factor, %whole_years : f32, i32
  return %smooth, %stepwise : f32, f32
}

// -----
// op: math.sin math.cos math.tan
//
// The angle is in radians, and an infinite one gives NaN. The last digit of each depends on the library that it is
// lowered to.

func.func @direction(%angle: f32) -> (f32, f32, f32) {
  %x = math.cos %angle : f32
  %y = math.sin %angle : f32
  %slope = math.tan %angle : f32
  return %x, %y, %slope : f32, f32, f32
}

// -----
// op: math.asin math.acos math.atan math.atan2
//
// Each gives an angle in radians: `asin` and `atan` from -π/2 to π/2, and `acos` from 0 to π. `asin` and `acos` give
// NaN outside -1 to 1. `atan2` takes y first and then x, and uses both signs to give an angle from -π to π.

func.func @angles_on_unit_circle(%x: f32, %y: f32) -> (f32, f32, f32, f32) {
  %slope = arith.divf %y, %x : f32
  %from_y = math.asin %y : f32
  %from_x = math.acos %x : f32
  %from_slope = math.atan %slope : f32
  %from_both = math.atan2 %y, %x : f32
  return %from_y, %from_x, %from_slope, %from_both : f32, f32, f32, f32
}

// -----
// op: math.sinh math.cosh math.tanh math.asinh math.acosh math.atanh
//
// `sinh` and `cosh` are half the difference and half the sum of exp(x) and exp(-x). Their quotient `tanh` lies between
// -1 and 1, and is a common activation in neural networks. Of the inverses, `acosh` gives NaN below 1, and `atanh`
// outside -1 to 1.

func.func @there_and_back(%x: f32) -> (f32, f32, f32) {
  %sinh = math.sinh %x : f32
  %cosh = math.cosh %x : f32
  %tanh = math.tanh %x : f32
  %about_x = math.asinh %sinh : f32
  %magnitude = math.acosh %cosh : f32
  %also_about_x = math.atanh %tanh : f32
  return %about_x, %magnitude, %also_about_x : f32, f32, f32
}

// -----
// op: math.erf math.erfc
//
// `erf` rises from -1 to 1, and gives the area under a bell curve; the GELU activation is built on it. For a large
// operand it rounds to 1, so use `erfc` for the small rest.

func.func @within_and_beyond(%deviations: f32) -> (f32, f32) {
  %root_of_half = arith.constant 0.70710678 : f32
  %x = arith.mulf %deviations, %root_of_half : f32
  %chance_within = math.erf %x : f32
  %chance_beyond = math.erfc %x : f32
  return %chance_within, %chance_beyond : f32, f32
}
