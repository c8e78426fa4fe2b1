// RUN: opt --scf-forall-to-parallel --test-scf-parallel-loop-collapsing=collapsed-indices-0=0,1 --scf-parallel-for-to-nested-fors --canonicalize
func.func @fill(%a: memref<3x5xf32>, %x: f32) {
  scf.forall (%i, %j) in (3, 5) {
    memref.store %x, %a[%i, %j] : memref<3x5xf32>
  }
  return
}
// OUTPUT:
module {
  func.func @fill(%arg0: memref<3x5xf32>, %arg1: f32) {
    %c0 = arith.constant 0 : index
    %c5 = arith.constant 5 : index
    %c1 = arith.constant 1 : index
    %c15 = arith.constant 15 : index
    scf.for %arg2 = %c0 to %c15 step %c1 {
      %0 = arith.remsi %arg2, %c5 : index
      %1 = arith.divsi %arg2, %c5 : index
      memref.store %arg1, %arg0[%1, %0] : memref<3x5xf32>
    }
    return
  }
}
