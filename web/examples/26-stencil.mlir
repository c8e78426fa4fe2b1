// title: A stencil, vectorized
// look: Three overlapping vector loads feed each store. The last, partial vector is split off.
// pass: --affine-super-vectorize=virtual-vector-size=8

func.func @blur(%in: memref<102xf32>,
                %out: memref<100xf32>) {
  %third = arith.constant 0.333333 : f32
  affine.for %i = 0 to 100 {
    %l = affine.load %in[%i] : memref<102xf32>
    %m = affine.load %in[%i + 1] : memref<102xf32>
    %r = affine.load %in[%i + 2] : memref<102xf32>
    %lm = arith.addf %l, %m : f32
    %sum = arith.addf %lm, %r : f32
    %mean = arith.mulf %sum, %third : f32
    affine.store %mean, %out[%i] : memref<100xf32>
  }
  return
}
