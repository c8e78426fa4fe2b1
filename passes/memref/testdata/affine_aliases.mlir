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
