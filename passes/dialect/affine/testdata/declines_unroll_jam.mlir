// RUN: opt --affine-loop-unroll-jam --remarks-filter=. --verify-diagnostics

func.func @float_sum(%m: memref<8xf32>, %start: f32) -> f32 {
  // expected-remark @+1 {{can't unroll and jam: it would change the order of a float reduction, which needs fastmath<reassoc>}}
  %total = affine.for %i = 0 to 8 iter_args(%sum = %start) -> f32 {
    %x = affine.load %m[%i] : memref<8xf32>
    %next = arith.addf %sum, %x : f32
    affine.yield %next : f32
  }
  return %total : f32
}
