// pattern: math-ceil-to-llvm math-floor-to-llvm math-trunc-to-llvm math-round-to-llvm math-roundeven-to-llvm
// pass: --convert-math-to-llvm
//
// Each way of rounding has its intrinsic.

func.func @rounded(%x: f32) -> (f32, f32, f32, f32, f32) {
  %ceil = math.ceil %x : f32
  %floor = math.floor %x : f32
  %trunc = math.trunc %x : f32
  %round = math.round %x : f32
  %roundeven = math.roundeven %x : f32
  return %ceil, %floor, %trunc, %round, %roundeven : f32, f32, f32, f32, f32
}

// OUTPUT:
func.func @rounded(%arg0: f32) -> (f32, f32, f32, f32, f32) {
  %0 = llvm.intr.ceil(%arg0) : (f32) -> f32
  %1 = llvm.intr.floor(%arg0) : (f32) -> f32
  %2 = llvm.intr.trunc(%arg0) : (f32) -> f32
  %3 = llvm.intr.round(%arg0) : (f32) -> f32
  %4 = llvm.intr.roundeven(%arg0) : (f32) -> f32
  return %0, %1, %2, %3, %4 : f32, f32, f32, f32, f32
}

// -----
// pattern: math-absf-to-llvm math-sqrt-to-llvm
// pass: --convert-math-to-llvm
//
// Most processors have an instruction for each.

func.func @simple(%x: f32) -> (f32, f32) {
  %absf = math.absf %x : f32
  %sqrt = math.sqrt %x : f32
  return %absf, %sqrt : f32, f32
}

// OUTPUT:
func.func @simple(%arg0: f32) -> (f32, f32) {
  %0 = llvm.intr.fabs(%arg0) : (f32) -> f32
  %1 = llvm.intr.sqrt(%arg0) : (f32) -> f32
  return %0, %1 : f32, f32
}

// -----
// pattern: math-exp-to-llvm math-exp2-to-llvm math-log-to-llvm math-log2-to-llvm math-log10-to-llvm
// pass: --convert-math-to-llvm
//
// These intrinsics usually end as calls of the C library.

func.func @growth(%x: f32) -> (f32, f32, f32, f32, f32) {
  %exp = math.exp %x : f32
  %exp2 = math.exp2 %x : f32
  %log = math.log %x : f32
  %log2 = math.log2 %x : f32
  %log10 = math.log10 %x : f32
  return %exp, %exp2, %log, %log2, %log10 : f32, f32, f32, f32, f32
}

// OUTPUT:
func.func @growth(%arg0: f32) -> (f32, f32, f32, f32, f32) {
  %0 = llvm.intr.exp(%arg0) : (f32) -> f32
  %1 = llvm.intr.exp2(%arg0) : (f32) -> f32
  %2 = llvm.intr.log(%arg0) : (f32) -> f32
  %3 = llvm.intr.log2(%arg0) : (f32) -> f32
  %4 = llvm.intr.log10(%arg0) : (f32) -> f32
  return %0, %1, %2, %3, %4 : f32, f32, f32, f32, f32
}

// -----
// pattern: math-sin-to-llvm math-cos-to-llvm math-tan-to-llvm math-asin-to-llvm math-acos-to-llvm math-atan-to-llvm
// pass: --convert-math-to-llvm
//
// These intrinsics usually end as calls of the C library.

func.func @circular(%x: f32) -> (f32, f32, f32, f32, f32, f32) {
  %sin = math.sin %x : f32
  %cos = math.cos %x : f32
  %tan = math.tan %x : f32
  %asin = math.asin %x : f32
  %acos = math.acos %x : f32
  %atan = math.atan %x : f32
  return %sin, %cos, %tan, %asin, %acos, %atan : f32, f32, f32, f32, f32, f32
}

// OUTPUT:
func.func @circular(%arg0: f32) -> (f32, f32, f32, f32, f32, f32) {
  %0 = llvm.intr.sin(%arg0) : (f32) -> f32
  %1 = llvm.intr.cos(%arg0) : (f32) -> f32
  %2 = llvm.intr.tan(%arg0) : (f32) -> f32
  %3 = llvm.intr.asin(%arg0) : (f32) -> f32
  %4 = llvm.intr.acos(%arg0) : (f32) -> f32
  %5 = llvm.intr.atan(%arg0) : (f32) -> f32
  return %0, %1, %2, %3, %4, %5 : f32, f32, f32, f32, f32, f32
}

// -----
// pattern: math-sinh-to-llvm math-cosh-to-llvm math-tanh-to-llvm
// pass: --convert-math-to-llvm
//
// Their inverses have no intrinsics, and need `--convert-math-to-libm`.

func.func @hyperbolic(%x: f32) -> (f32, f32, f32) {
  %sinh = math.sinh %x : f32
  %cosh = math.cosh %x : f32
  %tanh = math.tanh %x : f32
  return %sinh, %cosh, %tanh : f32, f32, f32
}

// OUTPUT:
func.func @hyperbolic(%arg0: f32) -> (f32, f32, f32) {
  %0 = llvm.intr.sinh(%arg0) : (f32) -> f32
  %1 = llvm.intr.cosh(%arg0) : (f32) -> f32
  %2 = llvm.intr.tanh(%arg0) : (f32) -> f32
  return %0, %1, %2 : f32, f32, f32
}

// -----
// pattern: math-copysign-to-llvm math-powf-to-llvm math-atan2-to-llvm
// pass: --convert-math-to-llvm
//
// The operands keep their order.

func.func @binary(%x: f32, %y: f32) -> (f32, f32, f32) {
  %copysign = math.copysign %x, %y : f32
  %powf = math.powf %x, %y : f32
  %atan2 = math.atan2 %x, %y : f32
  return %copysign, %powf, %atan2 : f32, f32, f32
}

// OUTPUT:
func.func @binary(%arg0: f32, %arg1: f32) -> (f32, f32, f32) {
  %0 = llvm.intr.copysign(%arg0, %arg1) : (f32, f32) -> f32
  %1 = llvm.intr.pow(%arg0, %arg1) : (f32, f32) -> f32
  %2 = llvm.intr.atan2(%arg0, %arg1) : (f32, f32) -> f32
  return %0, %1, %2 : f32, f32, f32
}

// -----
// pattern: math-fma-to-llvm
// pass: --convert-math-to-llvm
//
// `llvm.intr.fma` always rounds once, unlike `llvm.intr.fmuladd`.

func.func @fused(%x: f32, %y: f32, %z: f32) -> f32 {
  %fma = math.fma %x, %y, %z : f32
  return %fma : f32
}

// OUTPUT:
func.func @fused(%arg0: f32, %arg1: f32, %arg2: f32) -> f32 {
  %0 = llvm.intr.fma(%arg0, %arg1, %arg2) : (f32, f32, f32) -> f32
  return %0 : f32
}

// -----
// pattern: math-absi-to-llvm math-ctlz-to-llvm math-cttz-to-llvm math-ctpop-to-llvm
// pass: --convert-math-to-llvm
//
// The flags say that zero and the smallest integer give no poison.

func.func @integers(%x: i32) -> (i32, i32, i32, i32) {
  %absi = math.absi %x : i32
  %ctlz = math.ctlz %x : i32
  %cttz = math.cttz %x : i32
  %ctpop = math.ctpop %x : i32
  return %absi, %ctlz, %cttz, %ctpop : i32, i32, i32, i32
}

// OUTPUT:
func.func @integers(%arg0: i32) -> (i32, i32, i32, i32) {
  %0 = "llvm.intr.abs"(%arg0) <{is_int_min_poison = false}> : (i32) -> i32
  %1 = "llvm.intr.ctlz"(%arg0) <{is_zero_poison = false}> : (i32) -> i32
  %2 = "llvm.intr.cttz"(%arg0) <{is_zero_poison = false}> : (i32) -> i32
  %3 = llvm.intr.ctpop(%arg0) : (i32) -> i32
  return %0, %1, %2, %3 : i32, i32, i32, i32
}

// -----
// pattern: math-expm1-to-llvm math-log1p-to-llvm
// pass: --convert-math-to-llvm
//
// A quotient corrects for rounding, which would lose the small values that the ops exist to keep.

func.func @near_zero(%x: f32) -> (f32, f32) {
  %expm1 = math.expm1 %x : f32
  %log1p = math.log1p %x : f32
  return %expm1, %log1p : f32, f32
}

// OUTPUT:
func.func @near_zero(%arg0: f32) -> (f32, f32) {
  %0 = llvm.mlir.constant(1.000000e+00 : f32) : f32
  %1 = llvm.intr.exp(%arg0) : (f32) -> f32
  %2 = llvm.fsub %1, %0 : f32
  %3 = llvm.intr.log(%1) : (f32) -> f32
  %4 = llvm.fdiv %arg0, %3 : f32
  %5 = llvm.fmul %2, %4 : f32
  %6 = llvm.fcmp "oeq" %2, %1 : f32
  %7 = llvm.mlir.constant(-1.000000e+00 : f32) : f32
  %8 = llvm.fcmp "oeq" %2, %7 : f32
  %9 = llvm.or %6, %8 : i1
  %10 = llvm.fcmp "oeq" %1, %0 : f32
  %11 = llvm.select %9, %2, %5 : i1, f32
  %12 = llvm.select %10, %arg0, %11 : i1, f32
  %13 = llvm.mlir.constant(1.000000e+00 : f32) : f32
  %14 = llvm.fadd %13, %arg0 : f32
  %15 = llvm.intr.log(%14) : (f32) -> f32
  %16 = llvm.fsub %14, %13 : f32
  %17 = llvm.fdiv %arg0, %16 : f32
  %18 = llvm.fmul %15, %17 : f32
  %19 = llvm.fcmp "oeq" %14, %15 : f32
  %20 = llvm.fcmp "oeq" %14, %13 : f32
  %21 = llvm.or %20, %19 : i1
  %22 = llvm.select %21, %arg0, %18 : i1, f32
  return %12, %22 : f32, f32
}

// -----
// pattern: math-rsqrt-to-llvm
// pass: --convert-math-to-llvm
//
// The result is as exact as a root and a division make it, not an estimate.

func.func @inverse_root(%x: f32) -> f32 {
  %rsqrt = math.rsqrt %x : f32
  return %rsqrt : f32
}

// OUTPUT:
func.func @inverse_root(%arg0: f32) -> f32 {
  %0 = llvm.mlir.constant(1.000000e+00 : f32) : f32
  %1 = llvm.intr.sqrt(%arg0) : (f32) -> f32
  %2 = llvm.fdiv %0, %1 : f32
  return %2 : f32
}

// -----
// pattern: math-isnan-to-llvm math-isinf-to-llvm math-isnormal-to-llvm math-isfinite-to-llvm
// pass: --convert-math-to-llvm
//
// One intrinsic does for all, with a bit for each class of float.

func.func @classes(%x: f32) -> (i1, i1, i1, i1) {
  %isnan = math.isnan %x : f32
  %isinf = math.isinf %x : f32
  %isnormal = math.isnormal %x : f32
  %isfinite = math.isfinite %x : f32
  return %isnan, %isinf, %isnormal, %isfinite : i1, i1, i1, i1
}

// OUTPUT:
func.func @classes(%arg0: f32) -> (i1, i1, i1, i1) {
  %0 = "llvm.intr.is.fpclass"(%arg0) <{bit = 3 : i32}> : (f32) -> i1
  %1 = "llvm.intr.is.fpclass"(%arg0) <{bit = 516 : i32}> : (f32) -> i1
  %2 = "llvm.intr.is.fpclass"(%arg0) <{bit = 264 : i32}> : (f32) -> i1
  %3 = "llvm.intr.is.fpclass"(%arg0) <{bit = 504 : i32}> : (f32) -> i1
  return %0, %1, %2, %3 : i1, i1, i1, i1
}

// -----
// pattern: math-clampf-to-llvm
// pass: --convert-math-to-llvm
//
// Both intrinsics pass a NaN on.

func.func @clamp(%x: f32, %low: f32, %high: f32) -> f32 {
  %clamped = math.clampf %x to [%low, %high] : f32
  return %clamped : f32
}

// OUTPUT:
func.func @clamp(%arg0: f32, %arg1: f32, %arg2: f32) -> f32 {
  %0 = llvm.intr.minimum(%arg0, %arg2) : (f32, f32) -> f32
  %1 = llvm.intr.maximum(%0, %arg1) : (f32, f32) -> f32
  return %1 : f32
}

// -----
// pattern: math-fpowi-to-llvm
// pass: --convert-math-to-llvm
//
// The intrinsic has one exponent for all lanes, so the op on vectors stays.

func.func @powers(%x: f32, %n: i32, %xs: vector<2xf32>, %ns: vector<2xi32>)
    -> (f32, vector<2xf32>) {
  %power = math.fpowi %x, %n : f32, i32
  %stays = math.fpowi %xs, %ns : vector<2xf32>, vector<2xi32>
  return %power, %stays : f32, vector<2xf32>
}

// OUTPUT:
func.func @powers(%arg0: f32, %arg1: i32, %arg2: vector<2xf32>, %arg3: vector<2xi32>) -> (f32, vector<2xf32>) {
  %0 = llvm.intr.powi(%arg0, %arg1) : (f32, i32) -> f32
  %1 = math.fpowi %arg2, %arg3 : vector<2xf32>, vector<2xi32>
  return %0, %1 : f32, vector<2xf32>
}

// -----
// pattern: math-log1p-to-llvm
// pass: --convert-math-to-llvm
//
// LLVM can't compute with floats of 8 bits, so that op stays.

func.func @near_zero(%x: f64, %tiny: f8E5M2) -> (f64, f8E5M2) {
  %log = math.log1p %x : f64
  %stays = math.log1p %tiny : f8E5M2
  return %log, %stays : f64, f8E5M2
}

// OUTPUT:
func.func @near_zero(%arg0: f64, %arg1: f8E5M2) -> (f64, f8E5M2) {
  %0 = llvm.mlir.constant(1.000000e+00 : f64) : f64
  %1 = llvm.fadd %0, %arg0 : f64
  %2 = llvm.intr.log(%1) : (f64) -> f64
  %3 = llvm.fsub %1, %0 : f64
  %4 = llvm.fdiv %arg0, %3 : f64
  %5 = llvm.fmul %2, %4 : f64
  %6 = llvm.fcmp "oeq" %1, %2 : f64
  %7 = llvm.fcmp "oeq" %1, %0 : f64
  %8 = llvm.or %7, %6 : i1
  %9 = llvm.select %8, %arg0, %5 : i1, f64
  %10 = math.log1p %arg1 : f8E5M2
  return %9, %10 : f64, f8E5M2
}

// -----
// pattern: math-sincos-to-llvm
// pass: --convert-math-to-llvm
//
// The intrinsic gives both in a struct. The rows of a matrix take a sine and a cosine each.

func.func @scalar(%x: f32) -> (f32, f32) {
  %sin, %cos = math.sincos %x : f32
  return %sin, %cos : f32, f32
}

func.func @matrix(%m: vector<1x4xf32>) -> (vector<1x4xf32>, vector<1x4xf32>) {
  %sin, %cos = math.sincos %m : vector<1x4xf32>
  return %sin, %cos : vector<1x4xf32>, vector<1x4xf32>
}

// OUTPUT:
func.func @scalar(%arg0: f32) -> (f32, f32) {
  %0 = llvm.intr.sincos(%arg0) : (f32) -> !llvm.struct<(f32, f32)>
  %1 = llvm.extractvalue %0[0] : !llvm.struct<(f32, f32)> 
  %2 = llvm.extractvalue %0[1] : !llvm.struct<(f32, f32)> 
  return %1, %2 : f32, f32
}
func.func @matrix(%arg0: vector<1x4xf32>) -> (vector<1x4xf32>, vector<1x4xf32>) {
  %0 = builtin.unrealized_conversion_cast %arg0 : vector<1x4xf32> to !llvm.array<1 x vector<4xf32>>
  %1 = llvm.mlir.poison : !llvm.array<1 x vector<4xf32>>
  %2 = llvm.extractvalue %0[0] : !llvm.array<1 x vector<4xf32>> 
  %3 = llvm.intr.sin(%2) : (vector<4xf32>) -> vector<4xf32>
  %4 = llvm.insertvalue %3, %1[0] : !llvm.array<1 x vector<4xf32>> 
  %5 = builtin.unrealized_conversion_cast %4 : !llvm.array<1 x vector<4xf32>> to vector<1x4xf32>
  %6 = llvm.mlir.poison : !llvm.array<1 x vector<4xf32>>
  %7 = llvm.extractvalue %0[0] : !llvm.array<1 x vector<4xf32>> 
  %8 = llvm.intr.cos(%7) : (vector<4xf32>) -> vector<4xf32>
  %9 = llvm.insertvalue %8, %6[0] : !llvm.array<1 x vector<4xf32>> 
  %10 = builtin.unrealized_conversion_cast %9 : !llvm.array<1 x vector<4xf32>> to vector<1x4xf32>
  return %5, %10 : vector<1x4xf32>, vector<1x4xf32>
}
