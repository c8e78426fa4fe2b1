// RUN: opt --cse
func.func @f(%a: i32, %b: i32, %cell: memref<i32>, %c: i1) -> (i32, i32, i32, i32, i32) {
  %sum = arith.addi %a, %b : i32
  %swapped = arith.addi %b, %a : i32
  %first = memref.load %cell[] : memref<i32>
  %again = memref.load %cell[] : memref<i32>
  memref.store %swapped, %cell[] : memref<i32>
  %after = memref.load %cell[] : memref<i32>
  %inner = scf.if %c -> i32 {
    %product = arith.muli %a, %b : i32
    scf.yield %product : i32
  } else {
    %dominated = arith.addi %a, %b : i32
    scf.yield %dominated : i32
  }
  %undominated = arith.muli %a, %b : i32
  return %first, %again, %after, %inner, %undominated : i32, i32, i32, i32, i32
}
// OUTPUT:
module {
  func.func @f(%arg0: i32, %arg1: i32, %arg2: memref<i32>, %arg3: i1) -> (i32, i32, i32, i32, i32) {
    %0 = arith.addi %arg1, %arg0 : i32
    %1 = memref.load %arg2[] : memref<i32>
    memref.store %0, %arg2[] : memref<i32>
    %2 = memref.load %arg2[] : memref<i32>
    %3 = scf.if %arg3 -> (i32) {
      %5 = arith.muli %arg0, %arg1 : i32
      scf.yield %5 : i32
    } else {
      scf.yield %0 : i32
    }
    %4 = arith.muli %arg0, %arg1 : i32
    return %1, %1, %2, %3, %4 : i32, i32, i32, i32, i32
  }
}
