// RUN: opt --expand-realloc=emit-deallocs=false

// The old size is static, and the old buffer is kept.
func.func @realloc(%m: memref<2xf32>) -> memref<4xf32> {
  %0 = memref.realloc %m : memref<2xf32> to memref<4xf32>
  return %0 : memref<4xf32>
}

// OUTPUT:
module {
  func.func @realloc(%arg0: memref<2xf32>) -> memref<4xf32> {
    %c2 = arith.constant 2 : index
    %c4 = arith.constant 4 : index
    %0 = arith.cmpi ult, %c2, %c4 : index
    %1 = scf.if %0 -> (memref<4xf32>) {
      %alloc = memref.alloc() : memref<4xf32>
      %subview = memref.subview %alloc[0] [2] [1] : memref<4xf32> to memref<2xf32, strided<[1]>>
      memref.copy %arg0, %subview : memref<2xf32> to memref<2xf32, strided<[1]>>
      scf.yield %alloc : memref<4xf32>
    } else {
      %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [0], sizes: [4], strides: [1] : memref<2xf32> to memref<4xf32>
      scf.yield %reinterpret_cast : memref<4xf32>
    }
    return %1 : memref<4xf32>
  }
}
