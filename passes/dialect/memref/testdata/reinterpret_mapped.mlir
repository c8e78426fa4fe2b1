// RUN: run --engine=interp
// A reinterpretation finds its elements by its own strides, whatever map its source has.

func.func @main() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %seven = arith.constant 7 : i32
  %tiled = memref.alloca() : memref<4xi32, affine_map<(i) -> (i mod 2, i floordiv 2)>>
  memref.store %seven, %tiled[%c1] : memref<4xi32, affine_map<(i) -> (i mod 2, i floordiv 2)>>
  %flat = memref.reinterpret_cast %tiled to offset: [0], sizes: [4], strides: [1]
      : memref<4xi32, affine_map<(i) -> (i mod 2, i floordiv 2)>> to memref<4xi32>
  %0 = memref.load %flat[%c2] : memref<4xi32>
  vector.print %0 : i32
  return
}

// OUTPUT:
7
