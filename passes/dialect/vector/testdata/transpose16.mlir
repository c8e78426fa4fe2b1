// RUN: check --lower-vectors=vector-transpose-lowering=shuffle16x16
func.func @f(%m: memref<16x16xi32>) -> vector<16x16xi32> {
  %c0 = arith.constant 0 : index
  %v = vector.load %m[%c0, %c0] : memref<16x16xi32>, vector<16x16xi32>
  %turned = vector.transpose %v, [1, 0] : vector<16x16xi32> to vector<16x16xi32>
  return %turned : vector<16x16xi32>
}
// OUTPUT:
input: runs on 21 inputs
lower-vectors: agrees on 21 inputs
