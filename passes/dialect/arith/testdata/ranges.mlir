// RUN: opt --int-range-optimizations --arith-unsigned-when-equivalent
func.func @loop(%n: index, %m: memref<?xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c0 to %c8 step %c1 {
    %same = arith.remsi %i, %c8 : index
    %third = arith.floordivsi %same, %c3 : index
    %unknown = arith.divsi %n, %c3 : index
    %always = arith.cmpi slt, %third, %c3 : index
    %chosen = arith.select %always, %unknown, %n : index
    memref.store %chosen, %m[%third] : memref<?xindex>
  }
  return
}
// OUTPUT:
module {
  func.func @loop(%arg0: index, %arg1: memref<?xindex>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    %c8 = arith.constant 8 : index
    scf.for %arg2 = %c0 to %c8 step %c1 {
      %0 = arith.divui %arg2, %c3 : index
      %1 = arith.divsi %arg0, %c3 : index
      memref.store %1, %arg1[%0] : memref<?xindex>
    }
    return
  }
}
