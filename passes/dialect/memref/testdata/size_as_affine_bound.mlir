// RUN: check
// The size of a view stays a valid symbol when the view is expanded.
func.func @clear(%m: memref<?x?xi8>, %n: index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : i8
  affine.for %i = 0 to 3 {
    %rows = memref.subview %m[0, 0] [%n, %i] [1, 1] : memref<?x?xi8> to memref<?x?xi8, strided<[?, 1]>>
    %count = memref.dim %rows, %zero : memref<?x?xi8, strided<[?, 1]>>
    affine.for %j = 0 to %count {
      affine.store %one, %m[%j, %i] : memref<?x?xi8>
    }
  }
  return
}
// OUTPUT:
input: runs on 73 inputs
expand-strided-metadata: agrees on 73 inputs
lower-affine: agrees on 73 inputs
convert-scf-to-cf: agrees on 73 inputs
convert-to-llvm: agrees on 73 inputs
