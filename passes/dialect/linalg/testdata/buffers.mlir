// RUN: check --linalg-tile=tile-sizes=3,2,4 --linalg-promote --linalg-generalize-named-ops --convert-linalg-to-parallel-loops --lower
func.func @product(%a: memref<5x7xi32>, %b: memref<7x4xi32>, %c: memref<5x4xi32>) {
  linalg.matmul ins(%a, %b : memref<5x7xi32>, memref<7x4xi32>) outs(%c : memref<5x4xi32>)
  return
}
func.func @pool(%image: memref<1x9x2xi32>, %window: memref<3xi32>, %out: memref<1x4x2xi32>) {
  linalg.pooling_nwc_max {strides = dense<2> : tensor<1xi64>} ins(%image, %window : memref<1x9x2xi32>, memref<3xi32>) outs(%out : memref<1x4x2xi32>)
  return
}
func.func @positions(%out: memref<5x5xindex>) {
  linalg.map outs(%out : memref<5x5xindex>) (%unused: index) {
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %0 = arith.subi %i, %j : index
    linalg.yield %0 : index
  }
  return
}
// OUTPUT:
input: runs on 60 inputs
linalg-tile: agrees on 60 inputs
linalg-promote: agrees on 60 inputs
linalg-generalize-named-ops: agrees on 60 inputs
convert-linalg-to-parallel-loops: agrees on 60 inputs
expand-strided-metadata: agrees on 60 inputs
lower-affine: agrees on 60 inputs
convert-scf-to-cf: agrees on 60 inputs
convert-to-llvm: agrees on 60 inputs
