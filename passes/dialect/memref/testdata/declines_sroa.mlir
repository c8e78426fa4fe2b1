// RUN: opt --sroa

// The buffer is dynamic, has one element, or has a layout.
func.func @store(%n: index, %x: f32) {
  %c0 = arith.constant 0 : index
  %0 = memref.alloca(%n) : memref<?xf32>
  memref.store %x, %0[%c0] : memref<?xf32>
  %1 = memref.alloca() : memref<1xf32>
  memref.store %x, %1[%c0] : memref<1xf32>
  %2 = memref.alloca() : memref<2xf32, strided<[0]>>
  memref.store %x, %2[%c0] : memref<2xf32, strided<[0]>>
  return
}

// It is copied as a whole.
func.func @copy(%m: memref<2xf32>) {
  %0 = memref.alloca() : memref<2xf32>
  memref.copy %0, %m : memref<2xf32> to memref<2xf32>
  return
}

// An index is unknown or out of bounds.
func.func @store_2(%x: f32, %i: index) {
  %c2 = arith.constant 2 : index
  %cm1 = arith.constant -1 : index
  %0 = memref.alloca() : memref<2xf32>
  memref.store %x, %0[%i] : memref<2xf32>
  %1 = memref.alloca() : memref<2xf32>
  memref.store %x, %1[%c2] : memref<2xf32>
  %2 = memref.alloca() : memref<2xf32>
  memref.store %x, %2[%cm1] : memref<2xf32>
  return
}

// OUTPUT:
module {
  func.func @store(%arg0: index, %arg1: f32) {
    %c0 = arith.constant 0 : index
    %alloca = memref.alloca(%arg0) : memref<?xf32>
    memref.store %arg1, %alloca[%c0] : memref<?xf32>
    %alloca_0 = memref.alloca() : memref<1xf32>
    memref.store %arg1, %alloca_0[%c0] : memref<1xf32>
    %alloca_1 = memref.alloca() : memref<2xf32, strided<[0]>>
    memref.store %arg1, %alloca_1[%c0] : memref<2xf32, strided<[0]>>
    return
  }
  func.func @copy(%arg0: memref<2xf32>) {
    %alloca = memref.alloca() : memref<2xf32>
    memref.copy %alloca, %arg0 : memref<2xf32> to memref<2xf32>
    return
  }
  func.func @store_2(%arg0: f32, %arg1: index) {
    %c2 = arith.constant 2 : index
    %c-1 = arith.constant -1 : index
    %alloca = memref.alloca() : memref<2xf32>
    memref.store %arg0, %alloca[%arg1] : memref<2xf32>
    %alloca_0 = memref.alloca() : memref<2xf32>
    memref.store %arg0, %alloca_0[%c2] : memref<2xf32>
    %alloca_1 = memref.alloca() : memref<2xf32>
    memref.store %arg0, %alloca_1[%c-1] : memref<2xf32>
    return
  }
}
