// title: Forward a store to a load
// look: The load takes its value straight from the store, and the buffer is no longer needed.
// pass: --affine-scalrep

func.func @double(%m: memref<16xf32>) {
  %scratch = memref.alloc() : memref<1xf32>
  affine.for %i = 0 to 16 {
    %x = affine.load %m[%i] : memref<16xf32>
    affine.store %x, %scratch[0] : memref<1xf32>
    %y = affine.load %scratch[0] : memref<1xf32>
    %z = arith.addf %x, %y : f32
    affine.store %z, %m[%i] : memref<16xf32>
  }
  return
}
