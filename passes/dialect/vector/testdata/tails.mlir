// RUN: opt --lower-vectors
// A bound is limited to the vector's length before it is narrowed, so buffers of any size work.
func.func @tail(%m: memref<?xf32>, %i: index, %pad: f32) -> vector<4xf32> {
  %v = vector.transfer_read %m[%i], %pad : memref<?xf32>, vector<4xf32>
  return %v : vector<4xf32>
}
func.func @repeated(%m: memref<?x?xf32>, %i: index, %pad: f32) -> vector<4xf32> {
  %v = vector.transfer_read %m[%i, %i], %pad {permutation_map = affine_map<(i, j) -> (0)>} : memref<?x?xf32>, vector<4xf32>
  return %v : vector<4xf32>
}
// OUTPUT:
module {
  func.func @tail(%arg0: memref<?xf32>, %arg1: index, %arg2: f32) -> vector<4xf32> {
    %cst = arith.constant dense<[0, 1, 2, 3]> : vector<4xi32>
    %c4 = arith.constant 4 : index
    %c0 = arith.constant 0 : index
    %dim = memref.dim %arg0, %c0 : memref<?xf32>
    %0 = arith.subi %dim, %arg1 : index
    %1 = arith.minsi %0, %c4 : index
    %2 = arith.maxsi %1, %c0 : index
    %3 = arith.index_cast %2 : index to i32
    %4 = vector.broadcast %3 : i32 to vector<4xi32>
    %5 = arith.cmpi sgt, %4, %cst : vector<4xi32>
    %6 = vector.broadcast %arg2 : f32 to vector<4xf32>
    %7 = vector.maskedload %arg0[%arg1], %5, %6 : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    return %7 : vector<4xf32>
  }
  func.func @repeated(%arg0: memref<?x?xf32>, %arg1: index, %arg2: f32) -> vector<4xf32> {
    %0 = memref.load %arg0[%arg1, %arg1] : memref<?x?xf32>
    %1 = vector.broadcast %0 : f32 to vector<4xf32>
    return %1 : vector<4xf32>
  }
}
