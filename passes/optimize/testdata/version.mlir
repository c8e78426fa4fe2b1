// RUN: opt --version-for-overlap --canonicalize --cse --mlir-print-local-scope
func.func @copy(%a: memref<64xf32>, %b: memref<64xf32>) {
  affine.for %i = 0 to 64 {
    %x = affine.load %a[%i] : memref<64xf32>
    affine.store %x, %b[%i] : memref<64xf32>
  }
  return
}
// OUTPUT:
module {
  func.func private @copy_distinct(%arg0: memref<64xf32>, %arg1: memref<64xf32>) {
    %0:2 = memref.distinct_objects %arg0, %arg1 : memref<64xf32>, memref<64xf32>
    affine.for %arg2 = 0 to 64 {
      %1 = affine.load %0#0[%arg2] : memref<64xf32>
      affine.store %1, %0#1[%arg2] : memref<64xf32>
    }
    return
  }
  func.func private @copy_overlapping(%arg0: memref<64xf32>, %arg1: memref<64xf32>) attributes {overlapping} {
    affine.for %arg2 = 0 to 64 {
      %0 = affine.load %arg0[%arg2] : memref<64xf32>
      affine.store %0, %arg1[%arg2] : memref<64xf32>
    }
    return
  }
  func.func @copy(%arg0: memref<64xf32>, %arg1: memref<64xf32>) {
    %c256 = arith.constant 256 : index
    %intptr = memref.extract_aligned_pointer_as_index %arg0 : memref<64xf32> -> index
    %0 = arith.addi %intptr, %c256 : index
    %intptr_0 = memref.extract_aligned_pointer_as_index %arg1 : memref<64xf32> -> index
    %1 = arith.addi %intptr_0, %c256 : index
    %2 = arith.cmpi ule, %1, %intptr : index
    %3 = arith.cmpi ule, %0, %intptr_0 : index
    %4 = arith.ori %2, %3 : i1
    scf.if %4 {
      func.call @copy_distinct(%arg0, %arg1) : (memref<64xf32>, memref<64xf32>) -> ()
    } else {
      func.call @copy_overlapping(%arg0, %arg1) : (memref<64xf32>, memref<64xf32>) -> ()
    }
    return
  }
}
