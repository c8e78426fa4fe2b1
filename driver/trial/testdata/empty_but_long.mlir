// RUN: check --steps 100000
// Billions of rows of no columns cost nothing here, and hours as loops, so no such input is made up.
func.func @fill(%x: i8, %rows: index, %columns: index) -> tensor<?x?xi8> {
  %0 = tensor.splat %x[%rows, %columns] : tensor<?x?xi8>
  return %0 : tensor<?x?xi8>
}
// OUTPUT:
input: runs on 22 inputs
one-shot-bufferize: agrees on 22 inputs
buffer-deallocation-pipeline: agrees on 22 inputs
convert-linalg-to-loops: agrees on 22 inputs
convert-scf-to-cf: agrees on 22 inputs
convert-to-llvm: agrees on 22 inputs
