// RUN: opt --vector-find-contractions --lower-vectors --mlir-print-local-scope
// What vectorizing a matrix product leaves becomes plain loads and FMAs.
func.func @tile(%a: memref<2x1xf32>, %b: memref<1x8xf32>, %c: memref<2x8xf32>) {
  %c0 = arith.constant 0 : index
  %pad = ub.poison : f32
  %x = vector.transfer_read %a[%c0, %c0], %pad {permutation_map = affine_map<(i, k) -> (i, 0, k)>} : memref<2x1xf32>, vector<2x8x1xf32>
  %y = vector.transfer_read %b[%c0, %c0], %pad {permutation_map = affine_map<(k, j) -> (0, j, k)>} : memref<1x8xf32>, vector<2x8x1xf32>
  %acc = vector.transfer_read %c[%c0, %c0], %pad : memref<2x8xf32>, vector<2x8xf32>
  %products = arith.mulf %x, %y : vector<2x8x1xf32>
  %sums = vector.multi_reduction <add>, %products, %acc [2] : vector<2x8x1xf32> to vector<2x8xf32>
  vector.transfer_write %sums, %c[%c0, %c0] : vector<2x8xf32>, memref<2x8xf32>
  return
}
// OUTPUT:
module {
  func.func @tile(%arg0: memref<2x1xf32>, %arg1: memref<1x8xf32>, %arg2: memref<2x8xf32>) {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %0 = vector.load %arg0[%c0, %c0] : memref<2x1xf32>, vector<1xf32>
    %1 = vector.load %arg0[%c1, %c0] : memref<2x1xf32>, vector<1xf32>
    %2 = vector.load %arg1[%c0, %c0] : memref<1x8xf32>, vector<8xf32>
    %3 = vector.load %arg2[%c0, %c0] : memref<2x8xf32>, vector<8xf32>
    %4 = vector.load %arg2[%c1, %c0] : memref<2x8xf32>, vector<8xf32>
    %5 = vector.extract %0[0] : f32 from vector<1xf32>
    %6 = vector.broadcast %5 : f32 to vector<8xf32>
    %7 = vector.fma %6, %2, %3 : vector<8xf32>
    %8 = vector.extract %1[0] : f32 from vector<1xf32>
    %9 = vector.broadcast %8 : f32 to vector<8xf32>
    %10 = vector.fma %9, %2, %4 : vector<8xf32>
    vector.store %7, %arg2[%c0, %c0] : memref<2x8xf32>, vector<8xf32>
    vector.store %10, %arg2[%c1, %c0] : memref<2x8xf32>, vector<8xf32>
    return
  }
}
