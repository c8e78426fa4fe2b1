// title: Affine indices become arithmetic
// look: floordiv and mod round down, unlike C's, so each takes several ops.
// pass: --lower-affine

func.func @flatten(%grid: memref<8x12xf32>,
                   %flat: memref<96xf32>) {
  affine.for %i = 0 to 96 {
    %x = affine.load %grid[%i floordiv 12, %i mod 12]
      : memref<8x12xf32>
    affine.store %x, %flat[%i] : memref<96xf32>
  }
  return
}
