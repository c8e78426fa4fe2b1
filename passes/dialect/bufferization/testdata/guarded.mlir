// RUN: opt --buffer-hoisting --buffer-loop-hoisting --promote-buffers-to-stack
// Only an allocation that can't fail moves to where the program might not have made it.
func.func @loops(%n: index, %like: memref<?xf64>, %v: f64) {
  %c0 = arith.constant 0 : index
  %size = memref.dim %like, %c0 : memref<?xf64>
  affine.for %i = 0 to %n {
    %stays = memref.alloc(%n) : memref<?xf64>
    %too_large = memref.alloca() : memref<1000000xf64>
    %moves = memref.alloc(%size) : memref<?xf64>
  }
  affine.for %i = 0 to 2 {
    %runs_anyway = memref.alloc(%n) : memref<?xf32>
  }
  return
}
func.func @branch(%n: index, %positive: i1, %other: memref<?xf64>) -> memref<?xf64> {
  %r = scf.if %positive -> memref<?xf64> {
    %stays = memref.alloc(%n) : memref<?xf64>
    scf.yield %stays : memref<?xf64>
  } else {
    scf.yield %other : memref<?xf64>
  }
  return %r : memref<?xf64>
}
func.func private @release(%m: memref<2xi8>) {
  memref.dealloc %m : memref<2xi8>
  return
}
func.func @freed_by_a_callee() {
  %stays = memref.alloc() : memref<2xi8>
  call @release(%stays) : (memref<2xi8>) -> ()
  return
}
// OUTPUT:
module {
  func.func @loops(%arg0: index, %arg1: memref<?xf64>, %arg2: f64) {
    %c0 = arith.constant 0 : index
    %dim = memref.dim %arg1, %c0 : memref<?xf64>
    %alloc = memref.alloc(%dim) : memref<?xf64>
    affine.for %arg3 = 0 to %arg0 {
      %alloc_1 = memref.alloc(%arg0) : memref<?xf64>
      %alloca = memref.alloca() : memref<1000000xf64>
    }
    %alloc_0 = memref.alloc(%arg0) : memref<?xf32>
    affine.for %arg3 = 0 to 2 {
    }
    return
  }
  func.func @branch(%arg0: index, %arg1: i1, %arg2: memref<?xf64>) -> memref<?xf64> {
    %0 = scf.if %arg1 -> (memref<?xf64>) {
      %alloc = memref.alloc(%arg0) : memref<?xf64>
      scf.yield %alloc : memref<?xf64>
    } else {
      scf.yield %arg2 : memref<?xf64>
    }
    return %0 : memref<?xf64>
  }
  func.func private @release(%arg0: memref<2xi8>) {
    memref.dealloc %arg0 : memref<2xi8>
    return
  }
  func.func @freed_by_a_callee() {
    %alloc = memref.alloc() : memref<2xi8>
    call @release(%alloc) : (memref<2xi8>) -> ()
    return
  }
}
