// fold: math.floor math.round math.roundeven math.absf math.ctpop math.isnan
//
// An exact function of constants is computed, in any type.

func.func @exact(%unknown: f16) -> (f16, f16, f16, f16, i8, i1, f16) {
  %x = arith.constant -2.5 : f16
  %c7 = arith.constant 7 : i8
  %down = math.floor %x : f16
  %away = math.round %x : f16
  %even = math.roundeven %x : f16
  %magnitude = math.absf %x : f16
  %ones = math.ctpop %c7 : i8
  %nan = math.isnan %x : f16
  %stays = math.floor %unknown : f16
  return %down, %away, %even, %magnitude, %ones, %nan, %stays
      : f16, f16, f16, f16, i8, i1, f16
}

// OUTPUT:
func.func @exact(%arg0: f16) -> (f16, f16, f16, f16, i8, i1, f16) {
  %cst = arith.constant -3.000000e+00 : f16
  %cst_0 = arith.constant -2.000000e+00 : f16
  %cst_1 = arith.constant 2.500000e+00 : f16
  %c3_i8 = arith.constant 3 : i8
  %false = arith.constant false
  %0 = math.floor %arg0 : f16
  return %cst, %cst, %cst_0, %cst_1, %c3_i8, %false, %0 : f16, f16, f16, f16, i8, i1, f16
}

// -----
// fold: math.sqrt math.exp2 math.log2 math.powf
//
// An elementary function of constants is computed in `f32` and `f64`. It stays in other types, and where any element is
// outside its domain.

func.func @computed() -> (f32, f32, f32, vector<2xf64>) {
  %four = arith.constant 4.0 : f32
  %lanes = arith.constant dense<[1.0, 8.0]> : vector<2xf64>
  %root = math.sqrt %four : f32
  %power = math.exp2 %four : f32
  %to_itself = math.powf %four, %four : f32
  %logarithms = math.log2 %lanes : vector<2xf64>
  return %root, %power, %to_itself, %logarithms : f32, f32, f32, vector<2xf64>
}

func.func @left_alone() -> (f16, f32, vector<2xf32>) {
  %narrow = arith.constant 4.0 : f16
  %negative = arith.constant -4.0 : f32
  %lanes = arith.constant dense<[1.0, -8.0]> : vector<2xf32>
  %power = math.exp2 %narrow : f16
  %root = math.sqrt %negative : f32
  %logarithms = math.log2 %lanes : vector<2xf32>
  return %power, %root, %logarithms : f16, f32, vector<2xf32>
}

// OUTPUT:
func.func @computed() -> (f32, f32, f32, vector<2xf64>) {
  %cst = arith.constant 2.000000e+00 : f32
  %cst_0 = arith.constant 1.600000e+01 : f32
  %cst_1 = arith.constant 2.560000e+02 : f32
  %cst_2 = arith.constant dense<[0.000000e+00, 3.000000e+00]> : vector<2xf64>
  return %cst, %cst_0, %cst_1, %cst_2 : f32, f32, f32, vector<2xf64>
}
func.func @left_alone() -> (f16, f32, vector<2xf32>) {
  %cst = arith.constant 4.000000e+00 : f16
  %cst_0 = arith.constant -4.000000e+00 : f32
  %cst_1 = arith.constant dense<[1.000000e+00, -8.000000e+00]> : vector<2xf32>
  %0 = math.exp2 %cst : f16
  %1 = math.sqrt %cst_0 : f32
  %2 = math.log2 %cst_1 : vector<2xf32>
  return %0, %1, %2 : f16, f32, vector<2xf32>
}

// -----
// fold: math.sinh math.cosh math.asin math.acos math.tan
//
// Each is computed in `f64`, and then rounded to its type.

func.func @angles() -> (f32, f32, f32, f32, f32) {
  %half = arith.constant 0.5 : f32
  %sinh = math.sinh %half : f32
  %cosh = math.cosh %half : f32
  %asin = math.asin %half : f32
  %acos = math.acos %half : f32
  %tan = math.tan %half : f32
  return %sinh, %cosh, %asin, %acos, %tan : f32, f32, f32, f32, f32
}

// OUTPUT:
func.func @angles() -> (f32, f32, f32, f32, f32) {
  %cst = arith.constant 0.521095276 : f32
  %cst_0 = arith.constant 1.12762594 : f32
  %cst_1 = arith.constant 0.52359879 : f32
  %cst_2 = arith.constant 1.04719758 : f32
  %cst_3 = arith.constant 0.546302497 : f32
  return %cst, %cst_0, %cst_1, %cst_2, %cst_3 : f32, f32, f32, f32, f32
}

// -----
// fold: math.log math.log10 math.rsqrt math.exp
//
// A power of ten has an exact logarithm, and results near the ends of the range of `f64` are right too.

func.func @extremes() -> (f64, f64, i32, i1) {
  %thousand = arith.constant 1000.0 : f64
  %quarter = arith.constant 0.25 : f64
  %subnormal = arith.constant 1.0e-310 : f64
  %large = arith.constant 709.5 : f64
  %three = math.log10 %thousand : f64
  %two = math.rsqrt %quarter : f64
  %log = math.log %subnormal : f64
  %still_finite = math.exp %large : f64
  %rounded_log = arith.fptosi %log : f64 to i32
  %finite = math.isfinite %still_finite : f64
  return %three, %two, %rounded_log, %finite : f64, f64, i32, i1
}

// OUTPUT:
func.func @extremes() -> (f64, f64, i32, i1) {
  %cst = arith.constant 3.000000e+00 : f64
  %cst_0 = arith.constant 2.000000e+00 : f64
  %c-713_i32 = arith.constant -713 : i32
  %true = arith.constant true
  return %cst, %cst_0, %c-713_i32, %true : f64, f64, i32, i1
}

// -----
// fold: math.clampf math.copysign math.ipowi
//
// All operands must be constants. `math.fma` is left to the target even then.

func.func @several_operands() -> (f32, f32, i32, f32) {
  %low = arith.constant -1.0 : f32
  %high = arith.constant 2.0 : f32
  %x = arith.constant 5.0 : f32
  %c3 = arith.constant 3 : i32
  %clamped = math.clampf %x to [%low, %high] : f32
  %negative = math.copysign %x, %low : f32
  %cube = math.ipowi %c3, %c3 : i32
  %stays = math.fma %x, %high, %low : f32
  return %clamped, %negative, %cube, %stays : f32, f32, i32, f32
}

// OUTPUT:
func.func @several_operands() -> (f32, f32, i32, f32) {
  %cst = arith.constant -1.000000e+00 : f32
  %cst_0 = arith.constant 2.000000e+00 : f32
  %cst_1 = arith.constant 5.000000e+00 : f32
  %cst_2 = arith.constant -5.000000e+00 : f32
  %c27_i32 = arith.constant 27 : i32
  %0 = math.fma %cst_1, %cst_0, %cst : f32
  return %cst_0, %cst_2, %c27_i32, %0 : f32, f32, i32, f32
}
