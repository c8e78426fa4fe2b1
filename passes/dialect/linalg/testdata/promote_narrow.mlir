// RUN: opt --linalg-promote

// Three numbers of 24 bits take 12 bytes.
func.func @f(%m: memref<8xi24>, %x: i24) {
  %part = memref.subview %m[0] [3] [1] : memref<8xi24> to memref<3xi24, strided<[1]>>
  linalg.fill ins(%x : i24) outs(%part : memref<3xi24, strided<[1]>>)
  return
}

// OUTPUT:
module {
  func.func @f(%arg0: memref<8xi24>, %arg1: i24) {
    %subview = memref.subview %arg0[0] [3] [1] : memref<8xi24> to memref<3xi24, strided<[1]>>
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    %c3_0 = arith.constant 3 : index
    %c4 = arith.constant 4 : index
    %c12 = arith.constant 12 : index
    %alloc = memref.alloc() : memref<12xi8>
    %c0 = arith.constant 0 : index
    %view = memref.view %alloc[%c0][%c3] : memref<12xi8> to memref<?xi24>
    %c3_1 = arith.constant 3 : index
    %subview_2 = memref.subview %view[0] [%c3_1] [1] : memref<?xi24> to memref<?xi24, strided<[1]>>
    linalg.copy ins(%subview : memref<3xi24, strided<[1]>>) outs(%subview_2 : memref<?xi24, strided<[1]>>)
    linalg.fill ins(%arg1 : i24) outs(%subview_2 : memref<?xi24, strided<[1]>>)
    linalg.copy ins(%subview_2 : memref<?xi24, strided<[1]>>) outs(%subview : memref<3xi24, strided<[1]>>)
    memref.dealloc %alloc : memref<12xi8>
    return
  }
}
