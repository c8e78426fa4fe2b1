// RUN: opt --fold-memref-alias-ops --mlir-print-local-scope
func.func @through_all(%m: memref<4x12xf32>, %i: index) -> f32 {
  %flat = memref.collapse_shape %m [[0, 1]] : memref<4x12xf32> into memref<48xf32>
  %square = memref.expand_shape %flat [[0, 1]] output_shape [6, 8] : memref<48xf32> into memref<6x8xf32>
  %half = memref.subview %square[0, 1] [3, 4] [2, 1] : memref<6x8xf32> to memref<3x4xf32, strided<[16, 1], offset: 1>>
  %row = memref.subview %half[%i, 0] [1, 2] [1, 2] : memref<3x4xf32, strided<[16, 1], offset: 1>> to memref<2xf32, strided<[2], offset: ?>>
  %x = memref.load %row[%i] : memref<2xf32, strided<[2], offset: ?>>
  return %x : f32
}
// The view skips rows, which a load of the source could not.
func.func @strided_rows(%m: memref<8x8xf32>, %i: index) -> vector<2x4xf32> {
  %even = memref.subview %m[0, 0] [4, 8] [2, 1] : memref<8x8xf32> to memref<4x8xf32, strided<[16, 1]>>
  %v = vector.load %even[%i, %i] : memref<4x8xf32, strided<[16, 1]>>, vector<2x4xf32>
  return %v : vector<2x4xf32>
}
// OUTPUT:
module {
  func.func @through_all(%arg0: memref<4x12xf32>, %arg1: index) -> f32 {
    %0 = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%arg1]
    %1 = affine.apply affine_map<()[s0] -> (s0 * 2 + 1)>()[%arg1]
    %2 = affine.linearize_index disjoint [%0, %1] by (6, 8) : index
    %3:2 = affine.delinearize_index %2 into (4, 12) : index, index
    %4 = memref.load %arg0[%3#0, %3#1] : memref<4x12xf32>
    return %4 : f32
  }
  func.func @strided_rows(%arg0: memref<8x8xf32>, %arg1: index) -> vector<2x4xf32> {
    %subview = memref.subview %arg0[0, 0] [4, 8] [2, 1] : memref<8x8xf32> to memref<4x8xf32, strided<[16, 1]>>
    %0 = vector.load %subview[%arg1, %arg1] : memref<4x8xf32, strided<[16, 1]>>, vector<2x4xf32>
    return %0 : vector<2x4xf32>
  }
}
