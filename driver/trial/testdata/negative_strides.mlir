// RUN: check
// A negative stride leads down from the offset, and may lead to before the aligned address.
!reversed = memref<4xi32, affine_map<(i) -> (3 - i)>>
!below = memref<2x4xi32, strided<[?, -1]>>
func.func @f(%from: !reversed, %to: !below) {
  affine.for %i = 0 to 4 {
    %x = affine.load %from[%i] : !reversed
    affine.store %x, %to[0, %i] : !below
    affine.store %x, %to[1, 3 - %i] : !below
  }
  return
}
// OUTPUT:
input: runs on 27 inputs
lower-affine: agrees on 27 inputs
convert-scf-to-cf: agrees on 27 inputs
convert-to-llvm: agrees on 27 inputs
