// RUN: opt --arith-unsigned-when-equivalent

// Equality has no unsigned twin.
func.func @cmpi(%x: i2) -> i1 {
  %c1_i8 = arith.constant 1 : i8
  %0 = arith.extui %x : i2 to i8
  %1 = arith.cmpi eq, %0, %c1_i8 : i8
  return %1 : i1
}

// OUTPUT:
module {
  func.func @cmpi(%arg0: i2) -> i1 {
    %c1_i8 = arith.constant 1 : i8
    %0 = arith.extui %arg0 : i2 to i8
    %1 = arith.cmpi eq, %0, %c1_i8 : i8
    return %1 : i1
  }
}
