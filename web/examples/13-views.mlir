// title: Load through a view
// look: The first load goes straight to the buffer. Click the second, and ask Why not.
// pass: --fold-memref-alias-ops

!tile = memref<4xf32, strided<[1], offset: ?>>

func.func @corner(%m: memref<64xf32>, %at: index,
                  %i: index, %other: !tile) -> f32 {
  %tile = memref.subview %m[%at] [4] [1]
    : memref<64xf32> to !tile
  %seen = memref.load %tile[%i] : !tile
  %hidden = memref.load %other[%i] : !tile
  %sum = arith.addf %seen, %hidden : f32
  return %sum : f32
}
