// RUN: opt --affine-loop-invariant-code-motion --mlir-print-local-scope --remarks-filter=.
func.func @invariant(%a: memref<8xf32>, %b: memref<8xf32>) {
  affine.for %i = 0 to 8 {
    %x = affine.load %a[0] : memref<8xf32>
    affine.store %x, %b[%i] : memref<8xf32>
  }
  return
}
func.func @written_through_a_cast(%a: memref<8xf32>, %y: f32) {
  %same = memref.cast %a : memref<8xf32> to memref<?xf32>
  affine.for %i = 0 to 8 {
    %x = affine.load %a[0] : memref<8xf32>
    %sum = arith.addf %x, %y : f32
    affine.store %sum, %same[%i] : memref<?xf32>
  }
  return
}
func.func @perhaps_no_trip(%a: memref<?xf32>, %n: index, %x: f32) {
  affine.for %i = 0 to %n {
    affine.store %x, %a[0] : memref<?xf32>
  }
  return
}
// OUTPUT:
<stdin>:12:10: remark: this stays in its loop: the affine.load on line 12 and the affine.store on line 14 may use the same buffer
    %x = affine.load %a[0] : memref<8xf32>
         ^
<stdin>:20:5: remark: this stays in its loop: the loop may make no trip, or an op before it may end the program
    affine.store %x, %a[0] : memref<?xf32>
    ^
module {
  func.func @invariant(%arg0: memref<8xf32>, %arg1: memref<8xf32>) {
    %0 = affine.load %arg0[0] : memref<8xf32>
    affine.for %arg2 = 0 to 8 {
      affine.store %0, %arg1[%arg2] : memref<8xf32>
    }
    return
  }
  func.func @written_through_a_cast(%arg0: memref<8xf32>, %arg1: f32) {
    %cast = memref.cast %arg0 : memref<8xf32> to memref<?xf32>
    affine.for %arg2 = 0 to 8 {
      %0 = affine.load %arg0[0] : memref<8xf32>
      %1 = arith.addf %0, %arg1 : f32
      affine.store %1, %cast[%arg2] : memref<?xf32>
    }
    return
  }
  func.func @perhaps_no_trip(%arg0: memref<?xf32>, %arg1: index, %arg2: f32) {
    affine.for %arg3 = 0 to %arg1 {
      affine.store %arg2, %arg0[0] : memref<?xf32>
    }
    return
  }
}
