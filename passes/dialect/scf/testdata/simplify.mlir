// RUN: opt --scf-for-loop-canonicalization --scf-for-loop-range-folding --scf-for-loop-specialization --canonicalize --mlir-print-local-scope
func.func @whole_tiles(%m: memref<?xindex>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c16 = arith.constant 16 : index
  scf.for %i = %c0 to %c16 step %c4 {
    %size = affine.min affine_map<(d0) -> (4, 16 - d0)>(%i)
    %shifted = arith.addi %i, %c16 : index
    memref.store %size, %m[%shifted] : memref<?xindex>
  }
  return
}
func.func @usually_four(%m: memref<?xindex>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size = affine.min affine_map<()[s0] -> (4, s0)>()[%n]
  scf.for %i = %c0 to %size step %c1 {
    memref.store %i, %m[%i] : memref<?xindex>
  }
  return
}
// OUTPUT:
module {
  func.func @whole_tiles(%arg0: memref<?xindex>) {
    %c4 = arith.constant 4 : index
    %c16 = arith.constant 16 : index
    %c32 = arith.constant 32 : index
    scf.for %arg1 = %c16 to %c32 step %c4 {
      memref.store %c4, %arg0[%arg1] : memref<?xindex>
    }
    return
  }
  func.func @usually_four(%arg0: memref<?xindex>, %arg1: index) {
    %c4 = arith.constant 4 : index
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %0 = affine.min affine_map<()[s0] -> (4, s0)>()[%arg1]
    %1 = arith.cmpi eq, %0, %c4 : index
    scf.if %1 {
      scf.for %arg2 = %c0 to %c4 step %c1 {
        memref.store %arg2, %arg0[%arg2] : memref<?xindex>
      }
    } else {
      scf.for %arg2 = %c0 to %0 step %c1 {
        memref.store %arg2, %arg0[%arg2] : memref<?xindex>
      }
    }
    return
  }
}
