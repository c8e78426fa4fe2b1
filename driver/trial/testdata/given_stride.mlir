// RUN: check --args '2, dense<[4, 6]> : tensor<2xi8> stride 3' --canonicalize --lower
// Given arguments may have strides too.
func.func @second(%i: index, %m: memref<?xi8, strided<[?], offset: ?>>) -> index {
  %base, %offset, %size, %stride = memref.extract_strided_metadata %m
    : memref<?xi8, strided<[?], offset: ?>> -> memref<i8>, index, index, index
  %three = arith.constant 3 : index
  %isThree = arith.cmpi eq, %stride, %three : index
  cf.assert %isThree, "the stride is not 3"
  return %offset : index
}
// OUTPUT:
input: runs on 1 input
canonicalize: agrees on 1 input
convert-to-llvm: agrees on 1 input
