// RUN: opt --interleave-trips --remarks-filter=. --verify-diagnostics

func.func @leaps(%a: memref<64x64xf32>, %start: f32) -> memref<64xf32> {
  %sums = memref.alloc() : memref<64xf32>
  // expected-remark @+1 {{can't interleave: the bounds of a loop in it follow it, and not by steps of 1}}
  affine.for %i = 0 to 64 {
    %total = affine.for %j = 0 to affine_map<(i) -> (i)>(%i) step 2 iter_args(%sum = %start) -> f32 {
      %x = affine.load %a[%i, %j] : memref<64x64xf32>
      %next = arith.addf %sum, %x : f32
      affine.yield %next : f32
    }
    affine.store %total, %sums[%i] : memref<64xf32>
  }
  return %sums : memref<64xf32>
}

func.func @halves(%a: memref<64x64xf32>, %start: f32) -> memref<64xf32> {
  %sums = memref.alloc() : memref<64xf32>
  // expected-remark @+1 {{can't interleave: the bounds of a loop in it follow it, and not linearly}}
  affine.for %i = 0 to 64 {
    %total = affine.for %j = 0 to affine_map<(i) -> (i floordiv 2)>(%i) iter_args(%sum = %start) -> f32 {
      %x = affine.load %a[%i, %j] : memref<64x64xf32>
      %next = arith.addf %sum, %x : f32
      affine.yield %next : f32
    }
    affine.store %total, %sums[%i] : memref<64xf32>
  }
  return %sums : memref<64xf32>
}
