// RUN: check --linalg-promote

// These ops need operands whose types state the same sizes, so a copy must not forget those of its subview.
func.func @transpose(%m: memref<8x8xf32>, %out: memref<3x2xf32>) {
  %part = memref.subview %m[0, 0] [2, 3] [1, 1] : memref<8x8xf32> to memref<2x3xf32, strided<[8, 1]>>
  linalg.transpose ins(%part : memref<2x3xf32, strided<[8, 1]>>) outs(%out : memref<3x2xf32>) permutation = [1, 0]
  return
}

func.func @broadcast(%row: memref<3xf32>, %m: memref<8x8xf32>) {
  %part = memref.subview %m[0, 0] [2, 3] [1, 1] : memref<8x8xf32> to memref<2x3xf32, strided<[8, 1]>>
  linalg.broadcast ins(%row : memref<3xf32>) outs(%part : memref<2x3xf32, strided<[8, 1]>>) dimensions = [0]
  return
}

func.func @map(%m: memref<8xf32>, %out: memref<3xf32>) {
  %part = memref.subview %m[0] [3] [2] : memref<8xf32> to memref<3xf32, strided<[2]>>
  linalg.map { arith.negf } ins(%part : memref<3xf32, strided<[2]>>) outs(%out : memref<3xf32>)
  return
}

func.func @reduce(%m: memref<8x8xi32>, %out: memref<2xi32>) {
  %part = memref.subview %m[0, 0] [2, 3] [1, 1] : memref<8x8xi32> to memref<2x3xi32, strided<[8, 1]>>
  linalg.reduce { arith.addi } ins(%part : memref<2x3xi32, strided<[8, 1]>>) outs(%out : memref<2xi32>) dimensions = [1]
  return
}

// OUTPUT:
input: runs on 174 inputs
linalg-promote: agrees on 174 inputs
