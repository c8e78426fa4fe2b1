// RUN: opt --test-math-algebraic-simplification --math-uplift-to-fma
func.func @f(%x: f32, %y: f32) -> (f32, f32, f32) {
  %half = arith.constant -0.5 : f32
  %minus_two = arith.constant -2 : i32
  %0 = math.powf %x, %half : f32
  %1 = math.fpowi %x, %minus_two : f32, i32
  %product = arith.mulf %x, %y fastmath<fast> : f32
  %2 = arith.addf %0, %product fastmath<contract,nnan> : f32
  %strict = arith.addf %1, %product : f32
  return %1, %2, %strict : f32, f32, f32
}
// OUTPUT:
module {
  func.func @f(%arg0: f32, %arg1: f32) -> (f32, f32, f32) {
    %cst = arith.constant 1.000000e+00 : f32
    %0 = math.rsqrt %arg0 : f32
    %1 = arith.mulf %arg0, %arg0 : f32
    %2 = arith.divf %cst, %1 : f32
    %3 = arith.mulf %arg0, %arg1 fastmath<fast> : f32
    %4 = math.fma %arg0, %arg1, %0 fastmath<nnan,contract> : f32
    %5 = arith.addf %2, %3 : f32
    return %2, %4, %5 : f32, f32, f32
  }
}
