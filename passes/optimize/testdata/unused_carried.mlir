// RUN: opt --promote-scalars

// A value that is only passed on to the next trip is no longer carried.
func.func @addf(%x: f32) -> f32 {
  %0, %1 = affine.for %i = 0 to 4 iter_args(%idle = %x, %sum = %x) -> (f32, f32) {
    %next = arith.addf %sum, %x : f32
    affine.yield %next, %next : f32, f32
  }
  return %1 : f32
}

// OUTPUT:
module {
  func.func @addf(%arg0: f32) -> f32 {
    %0 = affine.for %arg1 = 0 to 4 iter_args(%arg2 = %arg0) -> (f32) {
      %1 = arith.addf %arg2, %arg0 : f32
      affine.yield %1 : f32
    }
    return %0 : f32
  }
}
