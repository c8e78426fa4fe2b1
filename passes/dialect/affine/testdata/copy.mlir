// RUN: opt --affine-data-copy-generate=generate-dma=false --canonicalize --mlir-print-local-scope
func.func @window(%a: memref<100xf32>) {
  affine.for %i = 10 to 20 {
    %x = affine.load %a[%i + 5] : memref<100xf32>
    %y = arith.negf %x : f32
    affine.store %y, %a[%i + 5] : memref<100xf32>
  }
  return
}
// OUTPUT:
module {
  func.func @window(%arg0: memref<100xf32>) {
    %alloc = memref.alloc() : memref<10xf32, 1>
    affine.for %arg1 = 15 to 25 {
      %0 = affine.load %arg0[%arg1] : memref<100xf32>
      affine.store %0, %alloc[%arg1 - 15] : memref<10xf32, 1>
    }
    affine.for %arg1 = 10 to 20 {
      %0 = affine.load %alloc[%arg1 - 10] : memref<10xf32, 1>
      %1 = arith.negf %0 : f32
      affine.store %1, %alloc[%arg1 - 10] : memref<10xf32, 1>
    }
    affine.for %arg1 = 15 to 25 {
      %0 = affine.load %alloc[%arg1 - 15] : memref<10xf32, 1>
      affine.store %0, %arg0[%arg1] : memref<100xf32>
    }
    memref.dealloc %alloc : memref<10xf32, 1>
    return
  }
}
