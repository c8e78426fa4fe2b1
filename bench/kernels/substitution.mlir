// Forward substitution: one chain of sums in a fixed order, which leaves little to gain.
func.func @kernel(%lower: memref<2000x2000xf64>, %x: memref<2000xf64>) {
  %scale = arith.constant 0.0005 : f64
  affine.for %i = 0 to 2000 {
    affine.for %j = 0 to affine_map<(i) -> (i)>(%i) {
      %factor = affine.load %lower[%i, %j] : memref<2000x2000xf64>
      %known = affine.load %x[%j] : memref<2000xf64>
      %rest = affine.load %x[%i] : memref<2000xf64>
      %product = arith.mulf %factor, %known : f64
      %small = arith.mulf %product, %scale : f64
      %new = arith.subf %rest, %small : f64
      affine.store %new, %x[%i] : memref<2000xf64>
    }
  }
  return
}
