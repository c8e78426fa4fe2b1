// RUN: check
func.func @views(%m: memref<4x12xi32>, %x: i32) -> (i32, i32, vector<2xi32>, index) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %any = memref.cast %m : memref<4x12xi32> to memref<?x?xi32>
  %cube = memref.expand_shape %any [[0], [1, 2]] output_shape [%c4, %c3, %c4] : memref<?x?xi32> into memref<?x?x?xi32>
  %plane = memref.subview %cube[1, 0, 1] [2, 1, 2] [2, 1, 1] : memref<?x?x?xi32> to memref<2x2xi32, strided<[?, 1], offset: ?>>
  %row = memref.subview %plane[1, 0] [1, 2] [1, 1] : memref<2x2xi32, strided<[?, 1], offset: ?>> to memref<2xi32, strided<[1], offset: ?>>
  %flat = memref.collapse_shape %cube [[0, 1, 2]] : memref<?x?x?xi32> into memref<?xi32>
  memref.store %x, %row[%c1] : memref<2xi32, strided<[1], offset: ?>>
  %0 = memref.load %flat[%c3] : memref<?xi32>
  %1 = memref.atomic_rmw muli %x, %cube[%c2, %c1, %c3] : (i32, memref<?x?x?xi32>) -> i32
  %c0 = arith.constant 0 : index
  %2 = vector.transfer_read %plane[%c0, %c1], %x {permutation_map = affine_map<(i, j) -> (i)>, in_bounds = [true]}
      : memref<2x2xi32, strided<[?, 1], offset: ?>>, vector<2xi32>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %row
      : memref<2xi32, strided<[1], offset: ?>> -> memref<i32>, index, index, index
  return %0, %1, %2, %offset : i32, i32, vector<2xi32>, index
}
func.func @grow(%x: i32) -> i32 {
  %c1 = arith.constant 1 : index
  %small = memref.alloc() : memref<2xi32>
  memref.store %x, %small[%c1] : memref<2xi32>
  %large = memref.realloc %small : memref<2xi32> to memref<8xi32>
  %shrunk = memref.realloc %large : memref<8xi32> to memref<3xi32>
  %kept = memref.load %shrunk[%c1] : memref<3xi32>
  memref.dealloc %shrunk : memref<3xi32>
  return %kept : i32
}
// OUTPUT:
input: runs on 170 inputs
expand-realloc: agrees on 170 inputs
expand-strided-metadata: agrees on 170 inputs
memref-expand: agrees on 170 inputs
lower-vectors: agrees on 170 inputs
lower-affine: agrees on 170 inputs
convert-scf-to-cf: agrees on 170 inputs
convert-to-llvm: agrees on 170 inputs
