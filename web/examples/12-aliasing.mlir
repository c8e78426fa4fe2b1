// title: What may alias
// look: The notes say which buffers may share memory. Arguments may; a fresh allocation does not.
// overlay: aliasing

!half = memref<4xf32, strided<[1], offset: 4>>

func.func @upper(%a: memref<8xf32>,
                 %b: memref<4xf32>) {
  %own = memref.alloca() : memref<4xf32>
  %top = memref.subview %a[4] [4] [1]
    : memref<8xf32> to !half
  memref.copy %top, %own : !half to memref<4xf32>
  memref.copy %own, %b
    : memref<4xf32> to memref<4xf32>
  return
}
