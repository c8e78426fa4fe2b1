// RUN: opt --loop-invariant-code-motion --remarks-filter=loop --verify-diagnostics
func.func @f(%a: i32, %b: i32, %cell: memref<i32>, %n: index) {
  affine.for %i = 0 to %n {
    %three = arith.constant 3 : i32
    %safe = arith.divsi %a, %three : i32
    %trapping = arith.divsi %a, %b : i32 // expected-remark {{could trap}}
    %loaded = memref.load %cell[] : memref<i32> // expected-remark {{may read or write memory}}
    %varying = arith.addi %loaded, %safe : i32 // expected-remark {{defined in the loop}}
  }
  return
}
// OUTPUT:
module {
  func.func @f(%arg0: i32, %arg1: i32, %arg2: memref<i32>, %arg3: index) {
    %c3_i32 = arith.constant 3 : i32
    %0 = arith.divsi %arg0, %c3_i32 : i32
    affine.for %arg4 = 0 to %arg3 {
      %1 = arith.divsi %arg0, %arg1 : i32
      %2 = memref.load %arg2[] : memref<i32>
      %3 = arith.addi %2, %0 : i32
    }
    return
  }
}
