// RUN: check --convert-elementwise-to-linalg --linalg-fuse-elementwise-ops --linalg-tile-and-fuse=tile-sizes=4,8 --linalg-tile=tile-sizes=0,0,4 --canonicalize --linalg-vectorize --linalg-hoist-transfers --one-shot-bufferize=bufferize-function-boundaries --buffer-deallocation-pipeline --lower
// Two layers go from tensors to vectors without a schedule.
func.func @perceptron(%x: tensor<6x12xf32>, %w1: tensor<12x16xf32>, %b1: tensor<6x16xf32>, %w2: tensor<16x10xf32>, %b2: tensor<6x10xf32>) -> tensor<6x10xf32> {
  %zeros = arith.constant dense<0.0> : tensor<6x16xf32>
  %0 = linalg.matmul ins(%x, %w1 : tensor<6x12xf32>, tensor<12x16xf32>) outs(%zeros : tensor<6x16xf32>) -> tensor<6x16xf32>
  %1 = arith.addf %0, %b1 : tensor<6x16xf32>
  %2 = arith.maximumf %1, %zeros : tensor<6x16xf32>
  %3 = linalg.matmul ins(%2, %w2 : tensor<6x16xf32>, tensor<16x10xf32>) outs(%b2 : tensor<6x10xf32>) -> tensor<6x10xf32>
  return %3 : tensor<6x10xf32>
}
// OUTPUT:
input: runs on 21 inputs
convert-elementwise-to-linalg: agrees on 21 inputs
linalg-fuse-elementwise-ops: agrees on 21 inputs
linalg-tile-and-fuse: agrees on 21 inputs
linalg-tile: agrees on 21 inputs
canonicalize: agrees on 21 inputs
linalg-vectorize: agrees on 21 inputs
linalg-hoist-transfers: agrees on 21 inputs
one-shot-bufferize: agrees on 21 inputs
buffer-deallocation-pipeline: agrees on 21 inputs
convert-bufferization-to-memref: agrees on 21 inputs
expand-strided-metadata: agrees on 21 inputs
lower-vectors: agrees on 21 inputs, floats within a tolerance
lower-affine: agrees on 21 inputs
convert-scf-to-cf: agrees on 21 inputs
convert-to-llvm: agrees on 21 inputs
