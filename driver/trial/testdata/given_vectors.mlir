// RUN: check --args="dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi32>" --lower-affine
// The lanes of a buffer's vectors are the last dimension of its constant, so this one has an element 2.
func.func @f(%m: memref<?xvector<2xi32>>) -> vector<2xi32> {
  %v = affine.load %m[2] : memref<?xvector<2xi32>>
  return %v : vector<2xi32>
}
// OUTPUT:
input: runs on 1 input
lower-affine: agrees on 1 input
