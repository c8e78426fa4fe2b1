// RUN: opt --affine-parallelize='parallel-reductions max-nested=1' --remarks-filter=. --verify-diagnostics

func.func @subtracts(%x: f32) -> f32 {
  // expected-remark @+1 {{can't parallelize: its carried value #0 is combined by arith.subf, whose order matters}}
  %rest = affine.for %i = 0 to 8 iter_args(%left = %x) -> f32 {
    %less = arith.subf %left, %x : f32
    affine.yield %less : f32
  }
  return %rest : f32
}

func.func @nested(%m: memref<8x8xf32>, %x: f32) {
  affine.for %i = 0 to 8 {
    // expected-remark @+1 {{can't parallelize: max-nested is 1}}
    affine.for %j = 0 to 8 {
      affine.store %x, %m[%i, %j] : memref<8x8xf32>
    }
  }
  return
}
