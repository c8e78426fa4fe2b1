// RUN: opt --canonicalize
func.func @constants(%x: i8) -> (i8, i8, i8, i8) {
  %c100 = arith.constant 100 : i8
  %c0 = arith.constant 0 : i8
  %0 = arith.subi %c100, %x : i8
  %1 = arith.subi %c100, %0 : i8
  // 100 + 100 wraps, so the merged sum may not keep nsw.
  %2 = arith.addi %x, %c100 overflow<nsw> : i8
  %3 = arith.addi %2, %c100 overflow<nsw> : i8
  %4 = arith.divsi %c100, %c0 : i8
  %5 = arith.shli %c100, %c100 : i8
  return %1, %3, %4, %5 : i8, i8, i8, i8
}
// Going through a narrow type loses bits, so only the second pair of casts cancels.
func.func @casts(%i: index, %x: i32) -> (index, i32) {
  %0 = arith.index_cast %i : index to i32
  %1 = arith.index_cast %0 : i32 to index
  %2 = arith.index_cast %x : i32 to index
  %3 = arith.index_cast %2 : index to i32
  return %1, %3 : index, i32
}
// x + 0.0 is not x when x is -0.0.
func.func @floats(%x: f32, %n: i16) -> (f32, f32, i1, f32) {
  %zero = arith.constant 0.0 : f32
  %half = arith.constant 2.5 : f32
  %0 = arith.addf %x, %zero : f32
  %1 = arith.subf %x, %zero : f32
  %2 = arith.sitofp %n : i16 to f32
  %3 = arith.cmpf olt, %2, %half : f32
  %4 = math.floor %half : f32
  return %0, %1, %3, %4 : f32, f32, i1, f32
}
func.func @others(%re: f32, %i: index) -> (f32, index, index) {
  %z = complex.create %re, %re : complex<f32>
  %negated = complex.neg %z : complex<f32>
  %0 = complex.im %negated : complex<f32>
  %two = index.constant 2
  %large = index.constant 0x100000000
  %1 = index.add %i, %two
  %2 = index.add %1, %two
  %differs_at_32_bits = index.maxu %two, %large
  return %0, %2, %differs_at_32_bits : f32, index, index
}
// OUTPUT:
module {
  func.func @constants(%arg0: i8) -> (i8, i8, i8, i8) {
    %c100_i8 = arith.constant 100 : i8
    %c0_i8 = arith.constant 0 : i8
    %c-56_i8 = arith.constant -56 : i8
    %0 = arith.addi %arg0, %c-56_i8 : i8
    %1 = arith.divsi %c100_i8, %c0_i8 : i8
    %2 = arith.shli %c100_i8, %c100_i8 : i8
    return %arg0, %0, %1, %2 : i8, i8, i8, i8
  }
  func.func @casts(%arg0: index, %arg1: i32) -> (index, i32) {
    %0 = arith.index_cast %arg0 : index to i32
    %1 = arith.index_cast %0 : i32 to index
    return %1, %arg1 : index, i32
  }
  func.func @floats(%arg0: f32, %arg1: i16) -> (f32, f32, i1, f32) {
    %cst = arith.constant 2.000000e+00 : f32
    %c2_i16 = arith.constant 2 : i16
    %cst_0 = arith.constant 0.000000e+00 : f32
    %0 = arith.addf %arg0, %cst_0 : f32
    %1 = arith.cmpi sle, %arg1, %c2_i16 : i16
    return %0, %arg0, %1, %cst : f32, f32, i1, f32
  }
  func.func @others(%arg0: f32, %arg1: index) -> (f32, index, index) {
    %idx4 = index.constant 4
    %idx4294967296 = index.constant 4294967296
    %idx2 = index.constant 2
    %0 = arith.negf %arg0 : f32
    %1 = index.add %arg1, %idx4
    %2 = index.maxu %idx2, %idx4294967296
    return %0, %1, %2 : f32, index, index
  }
}
