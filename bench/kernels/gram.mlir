// The dot products of all pairs of columns, walked down the columns.
func.func @kernel(%data: memref<500x410xf64>, %gram: memref<410x410xf64>) {
  affine.for %i = 0 to 410 {
    affine.for %j = affine_map<(i) -> (i)>(%i) to 410 {
      affine.for %k = 0 to 500 {
        %x = affine.load %data[%k, %i] : memref<500x410xf64>
        %y = affine.load %data[%k, %j] : memref<500x410xf64>
        %old = affine.load %gram[%i, %j] : memref<410x410xf64>
        %product = arith.mulf %x, %y : f64
        %new = arith.addf %old, %product : f64
        affine.store %new, %gram[%i, %j] : memref<410x410xf64>
      }
    }
  }
  return
}
