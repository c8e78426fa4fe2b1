// RUN: check
func.func @double(%m: memref<?xvector<2x3xf32>>, %i: index) -> vector<2x3xf32> {
  %v = memref.load %m[%i] : memref<?xvector<2x3xf32>>
  %w = arith.addf %v, %v : vector<2x3xf32>
  memref.store %w, %m[%i] : memref<?xvector<2x3xf32>>
  return %v : vector<2x3xf32>
}
func.func @flip(%m: memref<2xvector<4xi1>>) {
  %v = affine.load %m[0] : memref<2xvector<4xi1>>
  %on = arith.constant dense<true> : vector<4xi1>
  %w = arith.xori %v, %on : vector<4xi1>
  affine.store %w, %m[1] : memref<2xvector<4xi1>>
  return
}
// OUTPUT:
input: runs on 26 inputs
lower-affine: agrees on 26 inputs
convert-to-llvm: agrees on 26 inputs
