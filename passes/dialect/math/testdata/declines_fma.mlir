// RUN: opt --math-uplift-to-fma

// The product must allow contraction too.
func.func @addf(%x: f32, %y: f32) -> f32 {
  %0 = arith.mulf %x, %y : f32
  %1 = arith.addf %0, %x fastmath<contract> : f32
  return %1 : f32
}

// OUTPUT:
module {
  func.func @addf(%arg0: f32, %arg1: f32) -> f32 {
    %0 = arith.mulf %arg0, %arg1 : f32
    %1 = arith.addf %0, %arg0 fastmath<contract> : f32
    return %1 : f32
  }
}
