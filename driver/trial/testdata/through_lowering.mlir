// RUN: check
// The arguments are followed through bufferization and into the llvm calling convention.
func.func @product(%a: tensor<?x?xf32>, %x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %0 = linalg.matvec ins(%a, %x : tensor<?x?xf32>, tensor<?xf32>) outs(%y : tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
// OUTPUT:
input: runs on 48 inputs
one-shot-bufferize: agrees on 48 inputs
buffer-deallocation-pipeline: agrees on 48 inputs
convert-bufferization-to-memref: agrees on 48 inputs
convert-linalg-to-loops: agrees on 48 inputs
convert-scf-to-cf: agrees on 48 inputs
convert-to-llvm: agrees on 48 inputs
