// RUN: opt --lower-affine

// Each reduction starts from the value that never changes its result.
func.func @neutral(%x: i8, %n: index) -> (i8, i8, i8) {
  %all:3 = affine.parallel (%i) = (0) to (%n) reduce ("andi", "maxs", "mins") -> (i8, i8, i8) {
    affine.yield %x, %x, %x : i8, i8, i8
  }
  return %all#0, %all#1, %all#2 : i8, i8, i8
}
// OUTPUT:
module {
  func.func @neutral(%arg0: i8, %arg1: index) -> (i8, i8, i8) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c-1_i8 = arith.constant -1 : i8
    %c-128_i8 = arith.constant -128 : i8
    %c127_i8 = arith.constant 127 : i8
    %0:3 = scf.parallel (%arg2) = (%c0) to (%arg1) step (%c1) init (%c-1_i8, %c-128_i8, %c127_i8) -> (i8, i8, i8) {
      scf.reduce(%arg0, %arg0, %arg0 : i8, i8, i8) {
      ^bb0(%arg3: i8, %arg4: i8):
        %1 = arith.andi %arg3, %arg4 : i8
        scf.reduce.return %1 : i8
      }, {
      ^bb0(%arg3: i8, %arg4: i8):
        %1 = arith.maxsi %arg3, %arg4 : i8
        scf.reduce.return %1 : i8
      }, {
      ^bb0(%arg3: i8, %arg4: i8):
        %1 = arith.minsi %arg3, %arg4 : i8
        scf.reduce.return %1 : i8
      }
    }
    return %0#0, %0#1, %0#2 : i8, i8, i8
  }
}
