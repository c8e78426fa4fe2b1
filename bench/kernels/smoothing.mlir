// A recurrence along each row: each element waits for the one before.
func.func @kernel(%signal: memref<1200x1500xf64>, %smooth: memref<1200x1500xf64>) {
  %decay = arith.constant 0.75 : f64
  affine.for %i = 0 to 1200 {
    affine.for %j = 1 to 1500 {
      %before = affine.load %smooth[%i, %j - 1] : memref<1200x1500xf64>
      %x = affine.load %signal[%i, %j] : memref<1200x1500xf64>
      %kept = arith.mulf %before, %decay : f64
      %new = arith.addf %kept, %x : f64
      affine.store %new, %smooth[%i, %j] : memref<1200x1500xf64>
    }
  }
  return
}
