// title: Find the parallel loop
// look: Each row needs the one above, so only the inner loop is parallel. The remark says why.
// pass: --affine-parallelize

!grid = memref<64x64xf32>

func.func @sweep(%m: !grid) {
  affine.for %i = 1 to 64 {
    affine.for %j = 0 to 64 {
      %above = affine.load %m[%i - 1, %j] : !grid
      %own = affine.load %m[%i, %j] : !grid
      %sum = arith.addf %above, %own : f32
      affine.store %sum, %m[%i, %j] : !grid
    }
  }
  return
}
