// RUN: opt --drop-unit-rows --choose-vector-loops --keep-in-registers --canonicalize --cse --mlir-print-local-scope
// The rows of a grey image run along x, and a strided window is spelled out in the loop that walks them.
!wide = memref<1x131x1xf32>
!narrow = memref<1x64x1xf32>
func.func @pool(%p: !wide, %q: !narrow) {
  %in, %out = memref.distinct_objects %p, %q : !wide, !narrow
  affine.for %x = 0 to 64 {
    affine.for %c = 0 to 1 {
      affine.for %k = 0 to 5 {
        %term = affine.load %in[0, %x * 2 + %k, %c] : !wide
        %old = affine.load %out[0, %x, %c] : !narrow
        %new = arith.addf %old, %term : f32
        affine.store %new, %out[0, %x, %c] : !narrow
      }
    }
  }
  return
}
// OUTPUT:
module {
  func.func @pool(%arg0: memref<1x131x1xf32>, %arg1: memref<1x64x1xf32>) {
    %0:2 = memref.distinct_objects %arg0, %arg1 : memref<1x131x1xf32>, memref<1x64x1xf32>
    %collapse_shape = memref.collapse_shape %0#1 [[0], [1, 2]] : memref<1x64x1xf32> into memref<1x64xf32>
    %collapse_shape_0 = memref.collapse_shape %0#0 [[0], [1, 2]] : memref<1x131x1xf32> into memref<1x131xf32>
    affine.for %arg2 = 0 to 64 {
      %1 = affine.load %collapse_shape_0[0, %arg2 * 2] : memref<1x131xf32>
      %2 = affine.load %collapse_shape[0, %arg2] : memref<1x64xf32>
      %3 = arith.addf %2, %1 : f32
      %4 = affine.load %collapse_shape_0[0, %arg2 * 2 + 1] : memref<1x131xf32>
      %5 = arith.addf %3, %4 : f32
      %6 = affine.load %collapse_shape_0[0, %arg2 * 2 + 2] : memref<1x131xf32>
      %7 = arith.addf %5, %6 : f32
      %8 = affine.load %collapse_shape_0[0, %arg2 * 2 + 3] : memref<1x131xf32>
      %9 = arith.addf %7, %8 : f32
      %10 = affine.load %collapse_shape_0[0, %arg2 * 2 + 4] : memref<1x131xf32>
      %11 = arith.addf %9, %10 : f32
      affine.store %11, %collapse_shape[0, %arg2] : memref<1x64xf32>
    }
    return
  }
}
