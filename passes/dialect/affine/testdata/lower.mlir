// RUN: opt --lower-affine --cse
func.func @loop(%m: memref<?xf32>, %n: index, %zero: f32) -> f32 {
  %sum = affine.for %i = 0 to min affine_map<()[s0] -> (s0, 100)>()[%n] step 2 iter_args(%s = %zero) -> f32 {
    %x = affine.if affine_set<(d0) : (d0 - 4 >= 0)>(%i) -> f32 {
      %y = affine.load %m[%i - 4] : memref<?xf32>
      affine.yield %y : f32
    } else {
      affine.yield %zero : f32
    }
    %t = arith.addf %s, %x : f32
    affine.yield %t : f32
  }
  return %sum : f32
}
// The remainder of a negative number is not negative.
func.func @mod(%i: index) -> index {
  %r = affine.apply affine_map<(d0) -> (d0 mod 3)>(%i)
  return %r : index
}
// OUTPUT:
module {
  func.func @loop(%arg0: memref<?xf32>, %arg1: index, %arg2: f32) -> f32 {
    %c0 = arith.constant 0 : index
    %c100 = arith.constant 100 : index
    %0 = arith.minsi %arg1, %c100 : index
    %c2 = arith.constant 2 : index
    %1 = scf.for %arg3 = %c0 to %0 step %c2 iter_args(%arg4 = %arg2) -> (f32) {
      %c-4 = arith.constant -4 : index
      %2 = arith.addi %arg3, %c-4 : index
      %3 = arith.cmpi sge, %2, %c0 : index
      %4 = scf.if %3 -> (f32) {
        %6 = memref.load %arg0[%2] : memref<?xf32>
        scf.yield %6 : f32
      } else {
        scf.yield %arg2 : f32
      }
      %5 = arith.addf %arg4, %4 : f32
      scf.yield %5 : f32
    }
    return %1 : f32
  }
  func.func @mod(%arg0: index) -> index {
    %c3 = arith.constant 3 : index
    %0 = arith.remsi %arg0, %c3 : index
    %c0 = arith.constant 0 : index
    %1 = arith.cmpi slt, %0, %c0 : index
    %2 = arith.addi %0, %c3 : index
    %3 = arith.select %1, %2, %0 : index
    return %3 : index
  }
}
