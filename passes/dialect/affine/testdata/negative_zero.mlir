// RUN: run --affine-super-vectorize="virtual-vector-size=4 vectorize-reductions" --affine-parallelize=parallel-reductions

// A sum of nothing but -0 is -0, however it is split.

memref.global "private" constant @zeros : memref<6xf32> = dense<-0.0>

func.func @main() {
  %zeros = memref.get_global @zeros : memref<6xf32>
  %start = arith.constant -0.0 : f32
  %sum = affine.for %i = 0 to 6 iter_args(%so_far = %start) -> f32 {
    %x = affine.load %zeros[%i] : memref<6xf32>
    %next = arith.addf %so_far, %x : f32
    affine.yield %next : f32
  }
  vector.print %sum : f32
  %parallel = affine.parallel (%i) = (0) to (6) reduce ("addf") -> f32 {
    %x = affine.load %zeros[%i] : memref<6xf32>
    affine.yield %x : f32
  }
  vector.print %parallel : f32
  return
}

// OUTPUT:
-0
-0
