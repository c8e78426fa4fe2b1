// RUN: check
// Each element has four bytes of padding that nothing writes. A copy moves them, and they spoil no lane.
!every_other = memref<2xvector<3xf32>, strided<[2]>>
func.func @f(%v: vector<3xf32>) -> vector<3xf32> {
  %wide = memref.alloca() : memref<4xvector<3xf32>>
  %dense = memref.alloca() : memref<2xvector<3xf32>>
  affine.store %v, %wide[2] : memref<4xvector<3xf32>>
  %view = memref.subview %wide[0] [2] [2] : memref<4xvector<3xf32>> to !every_other
  memref.copy %view, %dense : !every_other to memref<2xvector<3xf32>>
  %copied = affine.load %dense[1] : memref<2xvector<3xf32>>
  return %copied : vector<3xf32>
}
// OUTPUT:
input: runs on 49 inputs
expand-strided-metadata: agrees on 49 inputs
lower-affine: agrees on 49 inputs
convert-to-llvm: agrees on 49 inputs
