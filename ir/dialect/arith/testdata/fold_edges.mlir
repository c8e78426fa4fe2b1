// RUN: opt --canonicalize=enable-patterns=none
// Folds on either side of their conditions.

// A table of floats narrows only if every element stays exact.
func.func @truncf() -> (vector<2xf32>, vector<2xf32>) {
  %exact = arith.constant dense<[1.0, 2.0]> : vector<2xf64>
  %inexact = arith.constant dense<[1.0, 0.1]> : vector<2xf64>
  %0 = arith.truncf %exact : vector<2xf64> to vector<2xf32>
  %1 = arith.truncf %inexact : vector<2xf64> to vector<2xf32>
  return %0, %1 : vector<2xf32>, vector<2xf32>
}

// Only a truncation undoes a widening, and only of the same kind.
func.func @fptosi(%x: f16, %n: i32, %y: f32) -> (i8, index, i16) {
  %0 = arith.fptosi %x : f16 to i64
  %1 = arith.trunci %0 : i64 to i8
  %2 = arith.extsi %n : i32 to i64
  %3 = arith.index_cast %2 : i64 to index
  %4 = arith.extf %y : f32 to f64
  %5 = arith.fptosi %4 : f64 to i16
  return %1, %3, %5 : i8, index, i16
}

// Floats of one width may differ in format.
func.func @truncf_2(%x: bf16) -> f16 {
  %0 = arith.extf %x : bf16 to f32
  %1 = arith.truncf %0 : f32 to f16
  return %1 : f16
}

// Both casts must allow the rounding between them to be skipped.
func.func @extf(%x: f32) -> f32 {
  %0 = arith.truncf %x : f32 to f16
  %1 = arith.extf %0 fastmath<contract> : f16 to f32
  return %1 : f32
}

// A truncated integer may be zero though the original is not.
func.func @cmpi(%x: i8, %b: i1) -> (i1, i1) {
  %false = arith.constant false
  %c1_i8 = arith.constant 1 : i8
  %0 = arith.trunci %x : i8 to i1
  %1 = arith.cmpi eq, %0, %false : i1
  %2 = arith.extsi %b : i1 to i8
  %3 = arith.cmpi eq, %2, %c1_i8 : i8
  return %1, %3 : i1, i1
}

// Only zero absorbs a product, and only the far infinity leaves an extreme alone.
func.func @maximumf(%x: f32) -> (f32, f32) {
  %f2 = arith.constant 2.0 : f32
  %inf = arith.constant 0x7F800000 : f32
  %0 = arith.mulf %x, %f2 fastmath<nnan,nsz> : f32
  %1 = arith.maximumf %x, %inf : f32
  return %0, %1 : f32, f32
}

// Flipping some bits is no complement.
func.func @andi(%x: i8) -> i8 {
  %c1_i8 = arith.constant 1 : i8
  %0 = arith.xori %x, %c1_i8 : i8
  %1 = arith.andi %x, %0 : i8
  return %1 : i8
}

// A value and its complement cancel in either order.
func.func @ori(%x: i8) -> (i8, i8, i8, i8) {
  %cm1_i8 = arith.constant -1 : i8
  %not = arith.xori %x, %cm1_i8 : i8
  %0 = arith.andi %not, %x : i8
  %1 = arith.andi %x, %not : i8
  %2 = arith.ori %not, %x : i8
  %3 = arith.ori %x, %not : i8
  return %0, %1, %2, %3 : i8, i8, i8, i8
}

// Nothing remains after a division by 1, and masking twice is masking once.
func.func @andi_2(%x: i8, %y: i8) -> (i8, i8) {
  %c1_i8 = arith.constant 1 : i8
  %0 = arith.remsi %x, %c1_i8 : i8
  %1 = arith.andi %x, %y : i8
  %2 = arith.andi %1, %x : i8
  return %0, %2 : i8, i8
}

// A choice between bits is its condition only if they are true and false.
func.func @select(%p: i1, %q: i1) -> (i1, i1) {
  %true = arith.constant true
  %false = arith.constant false
  %0 = arith.select %p, %true, %q : i1
  %1 = arith.select %p, %q, %false : i1
  return %0, %1 : i1, i1
}

// Poison is no table to choose elements from.
func.func @select_2() -> vector<2xi8> {
  %poison = ub.poison : vector<2xi8>
  %which = arith.constant dense<[true, false]> : vector<2xi1>
  %table = arith.constant dense<[1, 2]> : vector<2xi8>
  %0 = arith.select %which, %table, %poison : vector<2xi1>, vector<2xi8>
  return %0 : vector<2xi8>
}

// A product with an unknown factor has no known halves.
func.func @mului_extended(%x: i8) -> (i8, i8) {
  %c3_i8 = arith.constant 3 : i8
  %0, %1 = arith.mului_extended %x, %c3_i8 : i8
  return %0, %1 : i8, i8
}

// A narrower conversion is no truncation of bits.
func.func @uitofp(%x: i8, %y: i32) -> (f32, f16) {
  %0 = arith.extsi %x : i8 to i64
  %1 = arith.sitofp %0 : i64 to f32
  %2 = arith.extsi %y : i32 to i64
  %3 = arith.uitofp %2 : i64 to f16
  return %1, %3 : f32, f16
}

// OUTPUT:
module {
  func.func @truncf() -> (vector<2xf32>, vector<2xf32>) {
    %cst = arith.constant dense<[1.000000e+00, 1.000000e-01]> : vector<2xf64>
    %cst_0 = arith.constant dense<[1.000000e+00, 2.000000e+00]> : vector<2xf32>
    %0 = arith.truncf %cst : vector<2xf64> to vector<2xf32>
    return %cst_0, %0 : vector<2xf32>, vector<2xf32>
  }
  func.func @fptosi(%arg0: f16, %arg1: i32, %arg2: f32) -> (i8, index, i16) {
    %0 = arith.fptosi %arg0 : f16 to i64
    %1 = arith.trunci %0 : i64 to i8
    %2 = arith.extsi %arg1 : i32 to i64
    %3 = arith.index_cast %2 : i64 to index
    %4 = arith.extf %arg2 : f32 to f64
    %5 = arith.fptosi %4 : f64 to i16
    return %1, %3, %5 : i8, index, i16
  }
  func.func @truncf_2(%arg0: bf16) -> f16 {
    %0 = arith.extf %arg0 : bf16 to f32
    %1 = arith.truncf %0 : f32 to f16
    return %1 : f16
  }
  func.func @extf(%arg0: f32) -> f32 {
    %0 = arith.truncf %arg0 : f32 to f16
    %1 = arith.extf %0 fastmath<contract> : f16 to f32
    return %1 : f32
  }
  func.func @cmpi(%arg0: i8, %arg1: i1) -> (i1, i1) {
    %false = arith.constant false
    %c1_i8 = arith.constant 1 : i8
    %0 = arith.trunci %arg0 : i8 to i1
    %1 = arith.cmpi eq, %0, %false : i1
    %2 = arith.extsi %arg1 : i1 to i8
    %3 = arith.cmpi eq, %2, %c1_i8 : i8
    return %1, %3 : i1, i1
  }
  func.func @maximumf(%arg0: f32) -> (f32, f32) {
    %cst = arith.constant 2.000000e+00 : f32
    %cst_0 = arith.constant 0x7F800000 : f32
    %0 = arith.mulf %arg0, %cst fastmath<nnan,nsz> : f32
    %1 = arith.maximumf %arg0, %cst_0 : f32
    return %0, %1 : f32, f32
  }
  func.func @andi(%arg0: i8) -> i8 {
    %c1_i8 = arith.constant 1 : i8
    %0 = arith.xori %arg0, %c1_i8 : i8
    %1 = arith.andi %arg0, %0 : i8
    return %1 : i8
  }
  func.func @ori(%arg0: i8) -> (i8, i8, i8, i8) {
    %c0_i8 = arith.constant 0 : i8
    %c-1_i8 = arith.constant -1 : i8
    return %c0_i8, %c0_i8, %c-1_i8, %c-1_i8 : i8, i8, i8, i8
  }
  func.func @andi_2(%arg0: i8, %arg1: i8) -> (i8, i8) {
    %c0_i8 = arith.constant 0 : i8
    %0 = arith.andi %arg0, %arg1 : i8
    return %c0_i8, %0 : i8, i8
  }
  func.func @select(%arg0: i1, %arg1: i1) -> (i1, i1) {
    %true = arith.constant true
    %false = arith.constant false
    %0 = arith.select %arg0, %true, %arg1 : i1
    %1 = arith.select %arg0, %arg1, %false : i1
    return %0, %1 : i1, i1
  }
  func.func @select_2() -> vector<2xi8> {
    %0 = ub.poison : vector<2xi8>
    %cst = arith.constant dense<[true, false]> : vector<2xi1>
    %cst_0 = arith.constant dense<[1, 2]> : vector<2xi8>
    %1 = arith.select %cst, %cst_0, %0 : vector<2xi1>, vector<2xi8>
    return %1 : vector<2xi8>
  }
  func.func @mului_extended(%arg0: i8) -> (i8, i8) {
    %c3_i8 = arith.constant 3 : i8
    %low, %high = arith.mului_extended %arg0, %c3_i8 : i8
    return %low, %high : i8, i8
  }
  func.func @uitofp(%arg0: i8, %arg1: i32) -> (f32, f16) {
    %0 = arith.extsi %arg0 : i8 to i64
    %1 = arith.sitofp %0 : i64 to f32
    %2 = arith.extsi %arg1 : i32 to i64
    %3 = arith.uitofp %2 : i64 to f16
    return %1, %3 : f32, f16
  }
}
