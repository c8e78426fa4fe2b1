// RUN: check --vector-scalarize-gathers --lower
// An offset may lead into another row.
func.func @f(%m: memref<3x4xi32>, %v: vector<4xi32>) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %offsets = arith.constant dense<[6, 0, 3, 1]> : vector<4xi32>
  %mask = vector.constant_mask [3] : vector<4xi1>
  vector.scatter %m[%c0, %c1][%offsets], %mask, %v : memref<3x4xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32>
  %read = vector.gather %m[%c1, %c1][%offsets], %mask, %v : memref<3x4xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  return %read : vector<4xi32>
}
// OUTPUT:
input: runs on 34 inputs
vector-scalarize-gathers: agrees on 34 inputs
lower-vectors: agrees on 34 inputs
convert-scf-to-cf: agrees on 34 inputs
convert-to-llvm: agrees on 34 inputs
