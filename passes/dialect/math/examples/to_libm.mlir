// pattern: call-libm
// pass: --convert-math-to-libm
//
// The name ends in `f` for `f32`. Each function is declared once, as one that touches no memory. The library has none
// for `f128`.

func.func @calls(%x: f32, %y: f64, %wide: f128) -> (f32, f64, f64, f128) {
  %erf = math.erf %x : f32
  %again = math.erf %erf : f32
  %size = math.absf %y : f64
  %power = math.powf %y, %y : f64
  %stays = math.erf %wide : f128
  return %again, %size, %power, %stays : f32, f64, f64, f128
}

// OUTPUT:
func.func private @pow(f64, f64) -> f64 attributes {llvm.readnone}
func.func private @fabs(f64) -> f64 attributes {llvm.readnone}
func.func private @erff(f32) -> f32 attributes {llvm.readnone}
func.func @calls(%arg0: f32, %arg1: f64, %arg2: f128) -> (f32, f64, f64, f128) {
  %0 = call @erff(%arg0) : (f32) -> f32
  %1 = call @erff(%0) : (f32) -> f32
  %2 = call @fabs(%arg1) : (f64) -> f64
  %3 = call @pow(%arg1, %arg1) : (f64, f64) -> f64
  %4 = math.erf %arg2 : f128
  return %1, %2, %3, %4 : f32, f64, f64, f128
}

// -----
// pattern: call-libm
// pass: --convert-math-to-libm
//
// A program's own function of the same name is not the library's, so that op stays.

func.func @cbrt(%x: f64) -> (f64, f64) {
  %stays = math.cbrt %x : f64
  %erf = math.erf %x : f64
  return %stays, %erf : f64, f64
}

// OUTPUT:
func.func private @erf(f64) -> f64 attributes {llvm.readnone}
func.func @cbrt(%arg0: f64) -> (f64, f64) {
  %0 = math.cbrt %arg0 : f64
  %1 = call @erf(%arg0) : (f64) -> f64
  return %0, %1 : f64, f64
}

// -----
// pattern: promote-math-to-f32 call-libm
// pass: --convert-math-to-libm
//
// The library has no functions for floats of 16 bits.

func.func @half(%x: f16, %y: f32) -> (f16, f32) {
  %erf = math.erf %x : f16
  %direct = math.erf %y : f32
  return %erf, %direct : f16, f32
}

// OUTPUT:
func.func private @erff(f32) -> f32 attributes {llvm.readnone}
func.func @half(%arg0: f16, %arg1: f32) -> (f16, f32) {
  %0 = arith.extf %arg0 : f16 to f32
  %1 = call @erff(%0) : (f32) -> f32
  %2 = arith.truncf %1 : f32 to f16
  %3 = call @erff(%arg1) : (f32) -> f32
  return %2, %3 : f16, f32
}

// -----
// pattern: scalarize-math call-libm
// pass: --convert-math-to-libm
//
// The library takes only scalars.

func.func @lanes(%v: vector<2xf32>, %x: f32) -> (vector<2xf32>, f32) {
  %erf = math.erf %v : vector<2xf32>
  %direct = math.erf %x : f32
  return %erf, %direct : vector<2xf32>, f32
}

// OUTPUT:
func.func private @erff(f32) -> f32 attributes {llvm.readnone}
func.func @lanes(%arg0: vector<2xf32>, %arg1: f32) -> (vector<2xf32>, f32) {
  %cst = arith.constant dense<0.000000e+00> : vector<2xf32>
  %0 = vector.extract %arg0[0] : f32 from vector<2xf32>
  %1 = call @erff(%0) : (f32) -> f32
  %2 = vector.insert %1, %cst [0] : f32 into vector<2xf32>
  %3 = vector.extract %arg0[1] : f32 from vector<2xf32>
  %4 = call @erff(%3) : (f32) -> f32
  %5 = vector.insert %4, %2 [1] : f32 into vector<2xf32>
  %6 = call @erff(%arg1) : (f32) -> f32
  return %5, %6 : vector<2xf32>, f32
}

// -----
// pattern: call-libm
// pass: --convert-math-to-libm=only-without-intrinsic
//
// An intrinsic can be folded and vectorized, so this option leaves the ops that have one.

func.func @mixed(%x: f32) -> (f32, f32) {
  %erf = math.erf %x : f32
  %stays = math.sqrt %x : f32
  return %erf, %stays : f32, f32
}

// OUTPUT:
func.func private @erff(f32) -> f32 attributes {llvm.readnone}
func.func @mixed(%arg0: f32) -> (f32, f32) {
  %0 = call @erff(%arg0) : (f32) -> f32
  %1 = math.sqrt %arg0 : f32
  return %0, %1 : f32, f32
}
