// RUN: check --linalg-tile-and-fuse=tile-sizes=2,3,2 --linalg-pad --lower
// The fill must stay outside the loop over the reduction, or it would clear the sum on every trip.
func.func @f(%a: tensor<5x7xi32>, %b: tensor<7x4xi32>, %start: i32) -> tensor<5x4xi32> {
  %empty = tensor.empty() : tensor<5x4xi32>
  %c = linalg.fill ins(%start : i32) outs(%empty : tensor<5x4xi32>) -> tensor<5x4xi32>
  %0 = linalg.matmul ins(%a, %b : tensor<5x7xi32>, tensor<7x4xi32>) outs(%c : tensor<5x4xi32>) -> tensor<5x4xi32>
  return %0 : tensor<5x4xi32>
}
// OUTPUT:
input: runs on 95 inputs
linalg-tile-and-fuse: agrees on 95 inputs
linalg-pad: agrees on 95 inputs
one-shot-bufferize: agrees on 95 inputs
buffer-deallocation-pipeline: agrees on 95 inputs
convert-linalg-to-loops: agrees on 95 inputs
expand-strided-metadata: agrees on 95 inputs
lower-affine: agrees on 95 inputs
convert-scf-to-cf: agrees on 95 inputs
convert-to-llvm: agrees on 95 inputs
