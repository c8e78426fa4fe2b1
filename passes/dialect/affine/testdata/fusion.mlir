// RUN: opt --affine-loop-fusion --mlir-print-local-scope --remarks-filter=.
func.func @buffer_shrinks(%a: memref<8xf32>, %b: memref<8xf32>) {
  %between = memref.alloc() : memref<8xf32>
  affine.for %i = 0 to 8 {
    %x = affine.load %a[%i] : memref<8xf32>
    %square = arith.mulf %x, %x : f32
    affine.store %square, %between[%i] : memref<8xf32>
  }
  affine.for %i = 0 to 8 {
    %x = affine.load %between[%i] : memref<8xf32>
    affine.store %x, %b[%i] : memref<8xf32>
  }
  return
}
// The second loop overwrites what later trips of the first read.
func.func @input_overwritten(%a: memref<9xf32>) {
  %between = memref.alloc() : memref<8xf32>
  affine.for %i = 0 to 8 {
    %x = affine.load %a[%i] : memref<9xf32>
    affine.store %x, %between[%i] : memref<8xf32>
  }
  affine.for %i = 0 to 8 {
    %x = affine.load %between[%i] : memref<8xf32>
    affine.store %x, %a[%i + 1] : memref<9xf32>
  }
  return
}
// OUTPUT:
<stdin>:18:3: remark: can't fuse into its consumer: the affine.store on line 24 must follow the affine.load on line 19, but would run in an earlier trip
  affine.for %i = 0 to 8 {
  ^
module {
  func.func @buffer_shrinks(%arg0: memref<8xf32>, %arg1: memref<8xf32>) {
    %alloc = memref.alloc() : memref<1xf32>
    affine.for %arg2 = 0 to 8 {
      %0 = affine.load %arg0[%arg2] : memref<8xf32>
      %1 = arith.mulf %0, %0 : f32
      affine.store %1, %alloc[0] : memref<1xf32>
      %2 = affine.load %alloc[0] : memref<1xf32>
      affine.store %2, %arg1[%arg2] : memref<8xf32>
    }
    return
  }
  func.func @input_overwritten(%arg0: memref<9xf32>) {
    %alloc = memref.alloc() : memref<8xf32>
    affine.for %arg1 = 0 to 8 {
      %0 = affine.load %arg0[%arg1] : memref<9xf32>
      affine.store %0, %alloc[%arg1] : memref<8xf32>
    }
    affine.for %arg1 = 0 to 8 {
      %0 = affine.load %alloc[%arg1] : memref<8xf32>
      affine.store %0, %arg0[%arg1 + 1] : memref<9xf32>
    }
    return
  }
}
