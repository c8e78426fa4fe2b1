// RUN: run --engine=interp
func.func @main() {
  %buffer = memref.alloca() : memref<4x2xindex>
  affine.for %i = 0 to 3 {
    affine.store %i, %buffer[0, %i] : memref<4x2xindex>
  }
  return
}
// OUTPUT:
<stdin>:5:5: error: 'affine.store' op accesses [0 2], which is out of bounds for the sizes [4 2]
    affine.store %i, %buffer[0, %i] : memref<4x2xindex>
    ^
exit status 1
