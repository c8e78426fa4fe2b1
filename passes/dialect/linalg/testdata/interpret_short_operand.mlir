// RUN: run --engine=interp
func.func @main() {
  %one = arith.constant 1 : i32
  %c3 = arith.constant 3 : index
  %whole = memref.alloca() : memref<4xi32>
  linalg.fill ins(%one : i32) outs(%whole : memref<4xi32>)
  %part = memref.subview %whole[0] [%c3] [1] : memref<4xi32> to memref<?xi32, strided<[1]>>
  linalg.copy ins(%whole : memref<4xi32>) outs(%part : memref<?xi32, strided<[1]>>)
  return
}
// OUTPUT:
<stdin>:8:3: error: 'linalg.copy' op loops over [4], which does not fit the sizes [3] of operand #1
  linalg.copy ins(%whole : memref<4xi32>) outs(%part : memref<?xi32, strided<[1]>>)
  ^
exit status 1
