// pattern: outline-power
// pass: --convert-math-to-funcs
//
// The loop takes one bit of the exponent on each trip. A negative exponent gives the reciprocal.

func.func @power(%x: f32, %n: i32) -> f32 {
  %power = math.fpowi %x, %n : f32, i32
  return %power : f32
}

// OUTPUT:
func.func private @__mlir_math_fpowi_f32_i32(%arg0: f32, %arg1: i32) -> f32 {
  %cst = arith.constant 1.000000e+00 : f32
  %c0_i32 = arith.constant 0 : i32
  %c1_i32 = arith.constant 1 : i32
  %0 = arith.cmpi slt, %arg1, %c0_i32 : i32
  %1 = arith.subi %c0_i32, %arg1 : i32
  %2 = arith.select %0, %1, %arg1 : i32
  %3:3 = scf.while (%arg2 = %cst, %arg3 = %arg0, %arg4 = %2) : (f32, f32, i32) -> (f32, f32, i32) {
    %6 = arith.cmpi ne, %arg4, %c0_i32 : i32
    scf.condition(%6) %arg2, %arg3, %arg4 : f32, f32, i32
  } do {
  ^bb0(%arg2: f32, %arg3: f32, %arg4: i32):
    %6 = arith.andi %arg4, %c1_i32 : i32
    %7 = arith.cmpi ne, %6, %c0_i32 : i32
    %8 = arith.mulf %arg2, %arg3 : f32
    %9 = arith.select %7, %8, %arg2 : f32
    %10 = arith.mulf %arg3, %arg3 : f32
    %11 = arith.shrui %arg4, %c1_i32 : i32
    scf.yield %9, %10, %11 : f32, f32, i32
  }
  %4 = arith.divf %cst, %3#0 : f32
  %5 = arith.select %0, %4, %3#0 : f32
  return %5 : f32
}
func.func @power(%arg0: f32, %arg1: i32) -> f32 {
  %0 = call @__mlir_math_fpowi_f32_i32(%arg0, %arg1) : (f32, i32) -> f32
  return %0 : f32
}

// -----
// pattern: scalarize-power outline-power
// pass: --convert-math-to-funcs
//
// All lanes share one function. With a negative exponent, only 1 and -1 give a result other than 0.

func.func @powers(%xs: vector<2xi32>, %ns: vector<2xi32>, %x: i32) -> (vector<2xi32>, i32) {
  %powers = math.ipowi %xs, %ns : vector<2xi32>
  %power = math.ipowi %x, %x : i32
  return %powers, %power : vector<2xi32>, i32
}

// OUTPUT:
func.func private @__mlir_math_ipowi_i32(%arg0: i32, %arg1: i32) -> i32 {
  %c1_i32 = arith.constant 1 : i32
  %c0_i32 = arith.constant 0 : i32
  %c1_i32_0 = arith.constant 1 : i32
  %0 = arith.cmpi slt, %arg1, %c0_i32 : i32
  %1 = arith.subi %c0_i32, %arg1 : i32
  %2 = arith.select %0, %1, %arg1 : i32
  %3:3 = scf.while (%arg2 = %c1_i32, %arg3 = %arg0, %arg4 = %2) : (i32, i32, i32) -> (i32, i32, i32) {
    %9 = arith.cmpi ne, %arg4, %c0_i32 : i32
    scf.condition(%9) %arg2, %arg3, %arg4 : i32, i32, i32
  } do {
  ^bb0(%arg2: i32, %arg3: i32, %arg4: i32):
    %9 = arith.andi %arg4, %c1_i32_0 : i32
    %10 = arith.cmpi ne, %9, %c0_i32 : i32
    %11 = arith.muli %arg2, %arg3 : i32
    %12 = arith.select %10, %11, %arg2 : i32
    %13 = arith.muli %arg3, %arg3 : i32
    %14 = arith.shrui %arg4, %c1_i32_0 : i32
    scf.yield %12, %13, %14 : i32, i32, i32
  }
  %4 = arith.cmpi eq, %arg0, %c1_i32 : i32
  %c-1_i32 = arith.constant -1 : i32
  %5 = arith.cmpi eq, %arg0, %c-1_i32 : i32
  %6 = arith.ori %4, %5 : i1
  %c0_i32_1 = arith.constant 0 : i32
  %7 = arith.select %6, %3#0, %c0_i32_1 : i32
  %8 = arith.select %0, %7, %3#0 : i32
  return %8 : i32
}
func.func @powers(%arg0: vector<2xi32>, %arg1: vector<2xi32>, %arg2: i32) -> (vector<2xi32>, i32) {
  %cst = arith.constant dense<0> : vector<2xi32>
  %0 = vector.extract %arg0[0] : i32 from vector<2xi32>
  %1 = vector.extract %arg1[0] : i32 from vector<2xi32>
  %2 = call @__mlir_math_ipowi_i32(%0, %1) : (i32, i32) -> i32
  %3 = vector.insert %2, %cst [0] : i32 into vector<2xi32>
  %4 = vector.extract %arg0[1] : i32 from vector<2xi32>
  %5 = vector.extract %arg1[1] : i32 from vector<2xi32>
  %6 = call @__mlir_math_ipowi_i32(%4, %5) : (i32, i32) -> i32
  %7 = vector.insert %6, %3 [1] : i32 into vector<2xi32>
  %8 = call @__mlir_math_ipowi_i32(%arg2, %arg2) : (i32, i32) -> i32
  return %7, %8 : vector<2xi32>, i32
}
