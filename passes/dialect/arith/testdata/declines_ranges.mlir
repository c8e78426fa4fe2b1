// RUN: opt --int-range-optimizations

// The divisor is unknown, or the dividend may be negative.
func.func @remsi(%x: i2, %y: i8) -> (i8, i8) {
  %c8_i8 = arith.constant 8 : i8
  %0 = arith.extui %x : i2 to i8
  %1 = arith.remsi %0, %y : i8
  %2 = arith.extsi %x : i2 to i8
  %3 = arith.remsi %2, %c8_i8 : i8
  return %1, %3 : i8, i8
}

// OUTPUT:
module {
  func.func @remsi(%arg0: i2, %arg1: i8) -> (i8, i8) {
    %c8_i8 = arith.constant 8 : i8
    %0 = arith.extui %arg0 : i2 to i8
    %1 = arith.remsi %0, %arg1 : i8
    %2 = arith.extsi %arg0 : i2 to i8
    %3 = arith.remsi %2, %c8_i8 : i8
    return %1, %3 : i8, i8
  }
}
