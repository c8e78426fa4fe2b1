// RUN: opt --affine-pipeline-data-transfer --canonicalize --mlir-print-local-scope
func.func @double_buffer(%a: memref<32xf32>, %b: memref<4xf32>) {
  %c8 = arith.constant 8 : index
  %fast = memref.alloc() : memref<8xf32, 1>
  %tag = memref.alloc() : memref<1xi32>
  affine.for %i = 0 to 4 {
    affine.dma_start %a[%i * 8], %fast[0], %tag[0], %c8 : memref<32xf32>, memref<8xf32, 1>, memref<1xi32>
    affine.dma_wait %tag[0], %c8 : memref<1xi32>
    %x = affine.load %fast[3] : memref<8xf32, 1>
    affine.store %x, %b[%i] : memref<4xf32>
  }
  return
}
// OUTPUT:
module {
  func.func @double_buffer(%arg0: memref<32xf32>, %arg1: memref<4xf32>) {
    %c3 = arith.constant 3 : index
    %c0 = arith.constant 0 : index
    %c8 = arith.constant 8 : index
    %alloc = memref.alloc() : memref<2x8xf32, 1>
    %alloc_0 = memref.alloc() : memref<2x1xi32>
    affine.dma_start %arg0[%c0 * 8], %alloc[%c0 mod 2, 0], %alloc_0[%c0 mod 2, 0], %c8 : memref<32xf32>, memref<2x8xf32, 1>, memref<2x1xi32>
    affine.for %arg2 = 1 to 4 {
      affine.dma_start %arg0[%arg2 * 8], %alloc[%arg2 mod 2, 0], %alloc_0[%arg2 mod 2, 0], %c8 : memref<32xf32>, memref<2x8xf32, 1>, memref<2x1xi32>
      %1 = affine.apply affine_map<(d0) -> (d0 - 1)>(%arg2)
      affine.dma_wait %alloc_0[%1 mod 2, 0], %c8 : memref<2x1xi32>
      %2 = affine.load %alloc[%arg2 - ((%arg2 - 1) floordiv 2) * 2 - 1, 3] : memref<2x8xf32, 1>
      affine.store %2, %arg1[%arg2 - 1] : memref<4xf32>
    }
    affine.dma_wait %alloc_0[%c3 mod 2, 0], %c8 : memref<2x1xi32>
    %0 = affine.load %alloc[1, 3] : memref<2x8xf32, 1>
    affine.store %0, %arg1[3] : memref<4xf32>
    memref.dealloc %alloc_0 : memref<2x1xi32>
    memref.dealloc %alloc : memref<2x8xf32, 1>
    return
  }
}
