// RUN: opt --sccp

// A cast is known if it shows no more than the low 32 bits, or the value fits them.
func.func @castu(%x: index) -> (i32, i64, i64, index, i32) {
  %c7 = arith.constant 7 : index
  %big = index.constant 4294967297
  %0 = index.casts %big : index to i32
  %1 = arith.addi %0, %0 : i32
  %2 = index.casts %big : index to i64
  %3 = arith.addi %2, %2 : i64
  %4 = index.casts %c7 : index to i64
  %5 = arith.addi %4, %4 : i64
  %wide = arith.constant 4294967297 : i64
  %6 = index.casts %wide : i64 to index
  %7 = index.castu %x : index to i32
  return %1, %3, %5, %6, %7 : i32, i64, i64, index, i32
}

// OUTPUT:
module {
  func.func @castu(%arg0: index) -> (i32, i64, i64, index, i32) {
    %c14_i64 = arith.constant 14 : i64
    %c2_i32 = arith.constant 2 : i32
    %idx4294967297 = index.constant 4294967297
    %0 = index.casts %idx4294967297 : index to i64
    %1 = arith.addi %0, %0 : i64
    %2 = index.castu %arg0 : index to i32
    return %c2_i32, %1, %c14_i64, %idx4294967297, %2 : i32, i64, i64, index, i32
  }
}
