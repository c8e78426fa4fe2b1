// title: Fuse a producer and a consumer
// look: Two loops become one, and the buffer between them shrinks to a single element.
// pass: --affine-loop-fusion

!row = memref<256xf32>

func.func @relu_of_square(%in: !row, %out: !row) {
  %zero = arith.constant 0.0 : f32
  %squares = memref.alloc() : !row
  affine.for %i = 0 to 256 {
    %x = affine.load %in[%i] : !row
    %y = arith.mulf %x, %x : f32
    affine.store %y, %squares[%i] : !row
  }
  affine.for %i = 0 to 256 {
    %y = affine.load %squares[%i] : !row
    %z = arith.maximumf %y, %zero : f32
    affine.store %z, %out[%i] : !row
  }
  return
}
