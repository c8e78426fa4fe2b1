// RUN: check -O --linalg-tile-and-fuse=tile-sizes=3,2 --linalg-tile=tile-sizes=2,3
// The offsets of the inner tiles start as symbols, and turn out to vary with the outer loops.
func.func @transpose(%a: tensor<6x6xi32>, %b: tensor<6x6xi32>) -> tensor<6x6xi32> {
  %0 = linalg.transpose ins(%a : tensor<6x6xi32>) outs(%b : tensor<6x6xi32>) permutation = [1, 0]
  return %0 : tensor<6x6xi32>
}
// OUTPUT:
input: runs on 12 inputs
linalg-tile-and-fuse: agrees on 12 inputs
linalg-tile: agrees on 12 inputs
one-shot-bufferize: agrees on 12 inputs
canonicalize: agrees on 12 inputs
buffer-deallocation-pipeline: agrees on 12 inputs
raise-to-affine: agrees on 12 inputs
cse: agrees on 12 inputs
version-for-overlap: agrees on 12 inputs
flatten-conditionals: agrees on 12 inputs
finish-loops: agrees on 12 inputs
canonicalize: agrees on 12 inputs
