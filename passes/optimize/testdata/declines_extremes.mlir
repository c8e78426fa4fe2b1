// RUN: opt --flatten-conditionals

// A choice by equality is no minimum or maximum.
func.func @store(%n: index, %m: memref<?xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %0 = memref.load %m[%i] : memref<?xi32>
    %1 = arith.cmpi eq, %0, %x : i32
    %2 = arith.select %1, %0, %x : i32
    memref.store %2, %m[%i] : memref<?xi32>
  }
  return
}

// OUTPUT:
module {
  func.func @store(%arg0: index, %arg1: memref<?xi32>, %arg2: i32) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    scf.for %arg3 = %c0 to %arg0 step %c1 {
      %0 = memref.load %arg1[%arg3] : memref<?xi32>
      %1 = arith.cmpi eq, %0, %arg2 : i32
      %2 = arith.select %1, %0, %arg2 : i32
      memref.store %2, %arg1[%arg3] : memref<?xi32>
    }
    return
  }
}
