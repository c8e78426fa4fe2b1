// RUN: opt --affine-loop-unroll-jam="unroll-jam-factor=2 every-nest" --mlir-print-local-scope
func.func @after_a_constant(%m: memref<4x8xf32>) {
  %zero = arith.constant 0.0 : f32
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 8 {
      affine.store %zero, %m[%i, %j] : memref<4x8xf32>
    }
  }
  return
}
// OUTPUT:
module {
  func.func @after_a_constant(%arg0: memref<4x8xf32>) {
    %cst = arith.constant 0.000000e+00 : f32
    affine.for %arg1 = 0 to 4 step 2 {
      affine.for %arg2 = 0 to 8 {
        affine.store %cst, %arg0[%arg1, %arg2] : memref<4x8xf32>
        %0 = affine.apply affine_map<(d0) -> (d0 + 1)>(%arg1)
        affine.store %cst, %arg0[%0, %arg2] : memref<4x8xf32>
      }
    }
    return
  }
}
