// A stencil that blurs down the columns, then along the rows, forty times.
func.func @kernel(%image: memref<600x700xf32>, %scratch: memref<600x700xf32>) {
  %half = arith.constant 0.5 : f32
  affine.for %time = 0 to 40 {
    affine.for %i = 1 to 599 {
      affine.for %j = 0 to 700 {
        %above = affine.load %image[%i - 1, %j] : memref<600x700xf32>
        %below = affine.load %image[%i + 1, %j] : memref<600x700xf32>
        %sum = arith.addf %above, %below : f32
        %mean = arith.mulf %sum, %half : f32
        affine.store %mean, %scratch[%i, %j] : memref<600x700xf32>
      }
    }
    affine.for %i = 0 to 600 {
      affine.for %j = 1 to 699 {
        %left = affine.load %scratch[%i, %j - 1] : memref<600x700xf32>
        %right = affine.load %scratch[%i, %j + 1] : memref<600x700xf32>
        %sum = arith.addf %left, %right : f32
        %mean = arith.mulf %sum, %half : f32
        affine.store %mean, %image[%i, %j] : memref<600x700xf32>
      }
    }
  }
  return
}
