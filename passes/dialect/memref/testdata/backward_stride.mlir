// RUN: run --engine=interp --convert-to-llvm

// A stride that the type leaves open may be negative, so its products may wrap as unsigned numbers.
func.func @main() {
  %backward = arith.constant -1 : index
  %zero = arith.constant 0 : index
  %two = arith.constant 2 : index
  %seven = arith.constant 7 : i32
  %m = memref.alloca() : memref<3xi32>
  memref.store %seven, %m[%zero] : memref<3xi32>
  %reversed = memref.reinterpret_cast %m to offset: [2], sizes: [3], strides: [%backward]
    : memref<3xi32> to memref<3xi32, strided<[?], offset: 2>>
  %last = memref.load %reversed[%two] : memref<3xi32, strided<[?], offset: 2>>
  vector.print %last : i32
  return
}

// OUTPUT:
7
