// RUN: opt --canonicalize
// Patterns on either side of their conditions.

// Merged constants keep nuw only if their sum does not wrap.
func.func @addi(%x: i8) -> i8 {
  %c200_i8 = arith.constant 200 : i8
  %c100_i8 = arith.constant 100 : i8
  %0 = arith.addi %x, %c200_i8 overflow<nuw> : i8
  %1 = arith.addi %0, %c100_i8 overflow<nuw> : i8
  return %1 : i8
}

// A constant that is subtracted and a smaller one that is added.
func.func @addi_2(%x: i8) -> i8 {
  %c5_i8 = arith.constant 5 : i8
  %c2_i8 = arith.constant 2 : i8
  %0 = arith.subi %x, %c5_i8 : i8
  %1 = arith.addi %0, %c2_i8 : i8
  return %1 : i8
}

// The outer factor is no constant.
func.func @muli(%x: i8, %y: i8) -> i8 {
  %c3_i8 = arith.constant 3 : i8
  %0 = arith.muli %x, %c3_i8 : i8
  %1 = arith.muli %0, %y : i8
  return %1 : i8
}

// The factor is not 1, or the width is unknown.
func.func @mulsi_extended(%x: i8, %i: index) -> (i8, i8, index, index) {
  %c2_i8 = arith.constant 2 : i8
  %c1 = arith.constant 1 : index
  %0, %1 = arith.mulsi_extended %x, %c2_i8 : i8
  %2, %3 = arith.mulsi_extended %i, %c1 : index
  return %0, %1, %2, %3 : i8, i8, index, index
}

// The operands are extended from different widths.
func.func @andi(%x: i8, %y: i16) -> i32 {
  %0 = arith.extui %x : i8 to i32
  %1 = arith.extui %y : i16 to i32
  %2 = arith.andi %0, %1 : i32
  return %2 : i32
}

// Inequality does not care how its operands are extended.
func.func @cmpi(%x: i8, %y: i8) -> i1 {
  %0 = arith.extsi %x : i8 to i32
  %1 = arith.extsi %y : i8 to i32
  %2 = arith.cmpi ne, %0, %1 : i32
  return %2 : i1
}

// Index casts cancel if they are of one kind, lose no bits, and end where they began.
func.func @index_cast(%x: i32, %y: i64) -> (i32, i32, i64, i64) {
  %0 = arith.index_castui %x : i32 to index
  %1 = arith.index_castui %0 : index to i32
  %2 = arith.index_cast %0 : index to i32
  %3 = arith.index_castui %0 : index to i64
  %4 = arith.index_cast %y : i64 to index
  %5 = arith.index_cast %4 : index to i64
  return %1, %2, %3, %5 : i32, i32, i64, i64
}

// An index cast takes in only an extension of its own kind.
func.func @index_cast_2(%x: i8) -> (index, index, index) {
  %zero = arith.extui %x : i8 to i32
  %sign = arith.extsi %x : i8 to i32
  %0 = arith.index_castui %zero : i32 to index
  %1 = arith.index_castui %sign : i32 to index
  %2 = arith.index_cast %zero : i32 to index
  return %0, %1, %2 : index, index, index
}

// A bitcast merges only with a bitcast, and an extension with no truncation.
func.func @extsi(%x: f32, %y: i32) -> (i32, i64) {
  %0 = arith.bitcast %x : f32 to i32
  %1 = arith.sitofp %0 : i32 to f32
  %2 = arith.bitcast %1 : f32 to i32
  %3 = arith.trunci %y : i32 to i8
  %4 = arith.extsi %3 : i8 to i64
  return %2, %4 : i32, i64
}

// A truncation of an extension is a shorter one of the same kind.
func.func @trunci(%x: i8, %h: f16) -> (i32, i32, i32) {
  %0 = arith.extsi %x : i8 to i64
  %1 = arith.trunci %0 : i64 to i32
  %2 = arith.extui %x : i8 to i64
  %3 = arith.trunci %2 : i64 to i32
  %4 = arith.fptosi %h : f16 to i64
  %5 = arith.trunci %4 : i64 to i32
  return %1, %3, %5 : i32, i32, i32
}

// A conversion does not take in a truncation with its own rounding.
func.func @truncf(%x: i16) -> f16 {
  %0 = arith.sitofp %x : i16 to f32
  %1 = arith.truncf %0 downward : f32 to f16
  return %1 : f16
}

// A converted integer is compared as an integer, even with a bound outside its range.
func.func @cmpf(%x: i8) -> (i1, i1, i1, i1, i1, i1) {
  %f3 = arith.constant 3.0 : f32
  %far = arith.constant 300.0 : f32
  %below = arith.constant -300.0 : f32
  %least = arith.constant -128.0 : f32
  %most = arith.constant 127.0 : f32
  %0 = arith.sitofp %x : i8 to f32
  %1 = arith.cmpf olt, %0, %far : f32
  %2 = arith.cmpf olt, %0, %below : f32
  %3 = arith.cmpf ogt, %0, %least : f32
  %4 = arith.cmpf olt, %0, %most : f32
  %5 = arith.cmpf one, %0, %f3 : f32
  %6 = arith.uitofp %x : i8 to f32
  %7 = arith.cmpf oge, %6, %f3 : f32
  return %1, %2, %3, %4, %5, %7 : i1, i1, i1, i1, i1, i1
}

// Near this bound several integers become one float.
func.func @cmpf_2(%x: i32) -> (i1, i1) {
  %bound = arith.constant 16777216.0 : f32
  %negative = arith.constant -16777216.0 : f32
  %0 = arith.sitofp %x : i32 to f32
  %1 = arith.cmpf oeq, %0, %bound : f32
  %2 = arith.cmpf oeq, %0, %negative : f32
  return %1, %2 : i1, i1
}

// A choice of 0 or 1 is a bit only among signless integers.
func.func @select(%p: i1) -> (i1, f32, index) {
  %false = arith.constant false
  %true = arith.constant true
  %f1 = arith.constant 1.0 : f32
  %f0 = arith.constant 0.0 : f32
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %0 = arith.select %p, %false, %true : i1
  %1 = arith.select %p, %f1, %f0 : f32
  %2 = arith.select %p, %c1, %c0 : index
  return %0, %1, %2 : i1, f32, index
}

// Two conversions of one kind are not two index casts.
func.func @fptosi(%x: f16, %y: f32, %n: i8) -> (i32, i64, i16) {
  %0 = arith.extf %x : f16 to f32
  %1 = arith.bitcast %0 : f32 to i32
  %2 = arith.bitcast %y : f32 to i32
  %3 = arith.extsi %2 : i32 to i64
  %4 = arith.sitofp %n : i8 to f32
  %5 = arith.fptosi %4 : f32 to i16
  return %1, %3, %5 : i32, i64, i16
}

// Only a conversion from an integer is compared as one.
func.func @cmpf_3(%x: f32) -> i1 {
  %f3 = arith.constant 3.0 : f32
  %0 = arith.negf %x : f32
  %1 = arith.cmpf olt, %0, %f3 : f32
  return %1 : i1
}

// A bound outside the range of an unsigned integer decides the comparison.
func.func @cmpf_4(%x: i8) -> (i1, i1, i1, i1) {
  %f300 = arith.constant 300.0 : f32
  %f255 = arith.constant 255.0 : f32
  %f0 = arith.constant 0.0 : f32
  %below = arith.constant -3.0 : f32
  %0 = arith.uitofp %x : i8 to f32
  %1 = arith.cmpf ogt, %0, %below : f32
  %2 = arith.cmpf oeq, %0, %f300 : f32
  %3 = arith.cmpf ole, %0, %f255 : f32
  %4 = arith.cmpf oge, %0, %f0 : f32
  return %1, %2, %3, %4 : i1, i1, i1, i1
}

// A dynamic tensor has no zero to subtract from.
func.func @subi(%x: tensor<?xi8>, %y: tensor<?xi8>) -> tensor<?xi8> {
  %0 = arith.subi %x, %y : tensor<?xi8>
  %1 = arith.subi %0, %x : tensor<?xi8>
  return %1 : tensor<?xi8>
}

// OUTPUT:
module {
  func.func @addi(%arg0: i8) -> i8 {
    %c44_i8 = arith.constant 44 : i8
    %0 = arith.addi %arg0, %c44_i8 : i8
    return %0 : i8
  }
  func.func @addi_2(%arg0: i8) -> i8 {
    %c-3_i8 = arith.constant -3 : i8
    %0 = arith.addi %arg0, %c-3_i8 : i8
    return %0 : i8
  }
  func.func @muli(%arg0: i8, %arg1: i8) -> i8 {
    %c3_i8 = arith.constant 3 : i8
    %0 = arith.muli %arg0, %c3_i8 : i8
    %1 = arith.muli %0, %arg1 : i8
    return %1 : i8
  }
  func.func @mulsi_extended(%arg0: i8, %arg1: index) -> (i8, i8, index, index) {
    %c2_i8 = arith.constant 2 : i8
    %c1 = arith.constant 1 : index
    %low, %high = arith.mulsi_extended %arg0, %c2_i8 : i8
    %low_0, %high_1 = arith.mulsi_extended %arg1, %c1 : index
    return %low, %high, %low_0, %high_1 : i8, i8, index, index
  }
  func.func @andi(%arg0: i8, %arg1: i16) -> i32 {
    %0 = arith.extui %arg0 : i8 to i32
    %1 = arith.extui %arg1 : i16 to i32
    %2 = arith.andi %0, %1 : i32
    return %2 : i32
  }
  func.func @cmpi(%arg0: i8, %arg1: i8) -> i1 {
    %0 = arith.cmpi ne, %arg0, %arg1 : i8
    return %0 : i1
  }
  func.func @index_cast(%arg0: i32, %arg1: i64) -> (i32, i32, i64, i64) {
    %0 = arith.index_castui %arg0 : i32 to index
    %1 = arith.index_cast %0 : index to i32
    %2 = arith.index_castui %0 : index to i64
    return %arg0, %1, %2, %arg1 : i32, i32, i64, i64
  }
  func.func @index_cast_2(%arg0: i8) -> (index, index, index) {
    %0 = arith.extui %arg0 : i8 to i32
    %1 = arith.extsi %arg0 : i8 to i32
    %2 = arith.index_castui %arg0 : i8 to index
    %3 = arith.index_castui %1 : i32 to index
    %4 = arith.index_cast %0 : i32 to index
    return %2, %3, %4 : index, index, index
  }
  func.func @extsi(%arg0: f32, %arg1: i32) -> (i32, i64) {
    %0 = arith.bitcast %arg0 : f32 to i32
    %1 = arith.sitofp %0 : i32 to f32
    %2 = arith.bitcast %1 : f32 to i32
    %3 = arith.trunci %arg1 : i32 to i8
    %4 = arith.extsi %3 : i8 to i64
    return %2, %4 : i32, i64
  }
  func.func @trunci(%arg0: i8, %arg1: f16) -> (i32, i32, i32) {
    %0 = arith.extsi %arg0 : i8 to i32
    %1 = arith.extui %arg0 : i8 to i32
    %2 = arith.fptosi %arg1 : f16 to i64
    %3 = arith.trunci %2 : i64 to i32
    return %0, %1, %3 : i32, i32, i32
  }
  func.func @truncf(%arg0: i16) -> f16 {
    %0 = arith.sitofp %arg0 : i16 to f32
    %1 = arith.truncf %0 downward : f32 to f16
    return %1 : f16
  }
  func.func @cmpf(%arg0: i8) -> (i1, i1, i1, i1, i1, i1) {
    %c3_i8 = arith.constant 3 : i8
    %c127_i8 = arith.constant 127 : i8
    %true = arith.constant true
    %false = arith.constant false
    %c-128_i8 = arith.constant -128 : i8
    %0 = arith.cmpi sgt, %arg0, %c-128_i8 : i8
    %1 = arith.cmpi slt, %arg0, %c127_i8 : i8
    %2 = arith.cmpi ne, %arg0, %c3_i8 : i8
    %3 = arith.cmpi uge, %arg0, %c3_i8 : i8
    return %true, %false, %0, %1, %2, %3 : i1, i1, i1, i1, i1, i1
  }
  func.func @cmpf_2(%arg0: i32) -> (i1, i1) {
    %cst = arith.constant 0x4B800000 : f32
    %cst_0 = arith.constant 0xCB800000 : f32
    %0 = arith.sitofp %arg0 : i32 to f32
    %1 = arith.cmpf oeq, %0, %cst : f32
    %2 = arith.cmpf oeq, %0, %cst_0 : f32
    return %1, %2 : i1, i1
  }
  func.func @select(%arg0: i1) -> (i1, f32, index) {
    %cst = arith.constant 1.000000e+00 : f32
    %cst_0 = arith.constant 0.000000e+00 : f32
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %true = arith.constant true
    %0 = arith.xori %arg0, %true : i1
    %1 = arith.select %arg0, %cst, %cst_0 : f32
    %2 = arith.select %arg0, %c1, %c0 : index
    return %0, %1, %2 : i1, f32, index
  }
  func.func @fptosi(%arg0: f16, %arg1: f32, %arg2: i8) -> (i32, i64, i16) {
    %0 = arith.extf %arg0 : f16 to f32
    %1 = arith.bitcast %0 : f32 to i32
    %2 = arith.bitcast %arg1 : f32 to i32
    %3 = arith.extsi %2 : i32 to i64
    %4 = arith.sitofp %arg2 : i8 to f32
    %5 = arith.fptosi %4 : f32 to i16
    return %1, %3, %5 : i32, i64, i16
  }
  func.func @cmpf_3(%arg0: f32) -> i1 {
    %cst = arith.constant 3.000000e+00 : f32
    %0 = arith.negf %arg0 : f32
    %1 = arith.cmpf olt, %0, %cst : f32
    return %1 : i1
  }
  func.func @cmpf_4(%arg0: i8) -> (i1, i1, i1, i1) {
    %true = arith.constant true
    %false = arith.constant false
    return %true, %false, %true, %true : i1, i1, i1, i1
  }
  func.func @subi(%arg0: tensor<?xi8>, %arg1: tensor<?xi8>) -> tensor<?xi8> {
    %0 = arith.subi %arg0, %arg1 : tensor<?xi8>
    %1 = arith.subi %0, %arg0 : tensor<?xi8>
    return %1 : tensor<?xi8>
  }
}
