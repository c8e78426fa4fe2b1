// RUN: opt --affine-loop-unroll=unroll-factor=-1 --affine-loop-fusion --remarks-filter=. --verify-diagnostics

// Unrolling makes the producer long.
func.func @long(%a: memref<8xf32>, %b: memref<8xf32>, %x: f32) {
  // expected-remark @+1 {{can't fuse into its consumer: the two nests hold more than 256 ops}}
  affine.for %i = 0 to 8 {
    %power = affine.for %j = 0 to 300 iter_args(%y = %x) -> f32 {
      %product = arith.mulf %y, %x : f32
      affine.yield %product : f32
    }
    affine.store %power, %a[%i] : memref<8xf32>
  }
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 1 {
      %y = affine.load %a[%i] : memref<8xf32>
      affine.store %y, %b[%i] : memref<8xf32>
    }
  }
  return
}
