// RUN: opt --affine-fold-memref-alias-ops --mlir-print-local-scope
func.func @views(%m: memref<12x32xf32>, %o: index, %s: index, %e: memref<4x8xf32>) {
  %v = memref.subview %m[%o, 2][4, 4][%s, 2] : memref<12x32xf32> to memref<4x4xf32, strided<[?, 2], offset: ?>>
  %c = memref.collapse_shape %e [[0,1]] : memref<4x8xf32> into memref<32xf32>
  %x = memref.expand_shape %m [[0,1],[2]] output_shape [3,4,32] : memref<12x32xf32> into memref<3x4x32xf32>
  affine.for %i = 0 to 3 {
    %a = affine.load %v[%i, %i + 1] : memref<4x4xf32, strided<[?, 2], offset: ?>>
    affine.store %a, %c[%i * 9] : memref<32xf32>
    affine.store %a, %x[%i, 2, %i] : memref<3x4x32xf32>
  }
  return
}
func.func @loaded_offset(%m: memref<32xf32>, %offsets: memref<4xindex>, %x: f32) {
  affine.for %i = 0 to 4 {
    %offset = affine.load %offsets[%i] : memref<4xindex>
    %v = memref.subview %m[%offset][4][1] : memref<32xf32> to memref<4xf32, strided<[1], offset: ?>>
    affine.store %x, %v[%i] : memref<4xf32, strided<[1], offset: ?>>
  }
  return
}
// OUTPUT:
module {
  func.func @views(%arg0: memref<12x32xf32>, %arg1: index, %arg2: index, %arg3: memref<4x8xf32>) {
    %c2 = arith.constant 2 : index
    affine.for %arg4 = 0 to 3 {
      %0 = affine.apply affine_map<(d0)[s0, s1] -> (d0 * s1 + s0)>(%arg4)[%arg1, %arg2]
      %1 = affine.apply affine_map<(d0) -> (d0 * 2 + 4)>(%arg4)
      %2 = affine.load %arg0[%0, %1] : memref<12x32xf32>
      %3 = affine.apply affine_map<(d0) -> (d0 * 9)>(%arg4)
      %4:2 = affine.delinearize_index %3 into (4, 8) : index, index
      affine.store %2, %arg3[%4#0, %4#1] : memref<4x8xf32>
      %5 = affine.linearize_index disjoint [%arg4, %c2] by (3, 4) : index
      affine.store %2, %arg0[%5, %arg4] : memref<12x32xf32>
    }
    return
  }
  func.func @loaded_offset(%arg0: memref<32xf32>, %arg1: memref<4xindex>, %arg2: f32) {
    affine.for %arg3 = 0 to 4 {
      %0 = affine.load %arg1[%arg3] : memref<4xindex>
      %subview = memref.subview %arg0[%0] [4] [1] : memref<32xf32> to memref<4xf32, strided<[1], offset: ?>>
      affine.store %arg2, %subview[%arg3] : memref<4xf32, strided<[1], offset: ?>>
    }
    return
  }
}
