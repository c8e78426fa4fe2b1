// pattern: approximate-exp
// pass: --test-math-polynomial-approximation
//
// With k the nearest integer to x / ln 2, the result is 2 to the k times the exponential of a small rest.

func.func @exp(%x: f32) -> f32 {
  %y = math.exp %x : f32
  return %y : f32
}

// OUTPUT:
func.func @exp(%arg0: f32) -> f32 {
  %c23_i32 = arith.constant 23 : i32
  %c127_i32 = arith.constant 127 : i32
  %c1_i32 = arith.constant 1 : i32
  %cst = arith.constant 1.07374182E+9 : f32
  %cst_0 = arith.constant 0.000000e+00 : f32
  %cst_1 = arith.constant 1.000000e+00 : f32
  %cst_2 = arith.constant 0.166666672 : f32
  %cst_3 = arith.constant 0.0416666679 : f32
  %cst_4 = arith.constant 0.00833333377 : f32
  %cst_5 = arith.constant 0.00138888892 : f32
  %cst_6 = arith.constant 1.98412701E-4 : f32
  %cst_7 = arith.constant 1.90465421E-9 : f32
  %cst_8 = arith.constant -0.693147182 : f32
  %cst_9 = arith.constant 5.000000e-01 : f32
  %cst_10 = arith.constant 1.44269502 : f32
  %cst_11 = arith.constant -1.040000e+02 : f32
  %cst_12 = arith.constant 8.900000e+01 : f32
  %0 = arith.cmpf ogt, %arg0, %cst_12 : f32
  %1 = arith.select %0, %cst_12, %arg0 : f32
  %2 = arith.cmpf olt, %arg0, %cst_11 : f32
  %3 = arith.select %2, %cst_11, %1 : f32
  %4 = arith.mulf %3, %cst_10 : f32
  %5 = arith.addf %4, %cst_9 : f32
  %6 = math.floor %5 : f32
  %7 = math.fma %6, %cst_8, %3 : f32
  %8 = math.fma %6, %cst_7, %7 : f32
  %9 = math.fma %cst_6, %8, %cst_5 : f32
  %10 = math.fma %9, %8, %cst_4 : f32
  %11 = math.fma %10, %8, %cst_3 : f32
  %12 = math.fma %11, %8, %cst_2 : f32
  %13 = math.fma %12, %8, %cst_9 : f32
  %14 = math.fma %13, %8, %cst_1 : f32
  %15 = math.fma %14, %8, %cst_1 : f32
  %16 = math.absf %6 : f32
  %17 = arith.cmpf olt, %16, %cst : f32
  %18 = arith.select %17, %6, %cst_0 : f32
  %19 = arith.fptosi %18 : f32 to i32
  %20 = arith.shrsi %19, %c1_i32 : i32
  %21 = arith.subi %19, %20 : i32
  %22 = arith.addi %20, %c127_i32 : i32
  %23 = arith.shli %22, %c23_i32 : i32
  %24 = arith.bitcast %23 : i32 to f32
  %25 = arith.mulf %15, %24 : f32
  %26 = arith.addi %21, %c127_i32 : i32
  %27 = arith.shli %26, %c23_i32 : i32
  %28 = arith.bitcast %27 : i32 to f32
  %29 = arith.mulf %25, %28 : f32
  return %29 : f32
}

// -----
// pattern: approximate-expm1
// pass: --test-math-polynomial-approximation
//
// The series has no constant term, so nothing cancels near 0.

func.func @expm1(%x: f32) -> f32 {
  %y = math.expm1 %x : f32
  return %y : f32
}

// OUTPUT:
func.func @expm1(%arg0: f32) -> f32 {
  %cst = arith.constant 0.699999988 : f32
  %cst_0 = arith.constant -1.000000e+00 : f32
  %cst_1 = arith.constant 1.000000e+00 : f32
  %cst_2 = arith.constant 5.000000e-01 : f32
  %cst_3 = arith.constant 0.166666672 : f32
  %cst_4 = arith.constant 0.0416666679 : f32
  %cst_5 = arith.constant 0.00833333377 : f32
  %cst_6 = arith.constant 0.00138888892 : f32
  %cst_7 = arith.constant 1.98412701E-4 : f32
  %cst_8 = arith.constant 2.75573188E-6 : f32
  %cst_9 = arith.constant 2.48015876E-5 : f32
  %0 = math.fma %cst_8, %arg0, %cst_9 : f32
  %1 = math.fma %0, %arg0, %cst_7 : f32
  %2 = math.fma %1, %arg0, %cst_6 : f32
  %3 = math.fma %2, %arg0, %cst_5 : f32
  %4 = math.fma %3, %arg0, %cst_4 : f32
  %5 = math.fma %4, %arg0, %cst_3 : f32
  %6 = math.fma %5, %arg0, %cst_2 : f32
  %7 = math.fma %6, %arg0, %cst_1 : f32
  %8 = arith.mulf %arg0, %7 : f32
  %9 = math.absf %arg0 : f32
  %10 = math.exp %arg0 : f32
  %11 = arith.addf %10, %cst_0 : f32
  %12 = arith.cmpf olt, %9, %cst : f32
  %13 = arith.select %12, %8, %11 : f32
  return %13 : f32
}

// -----
// pattern: approximate-log
// pass: --test-math-polynomial-approximation
//
// The logarithm of a float is its exponent times ln 2, plus the logarithm of a number near 1.

func.func @log(%x: f32) -> f32 {
  %y = math.log %x : f32
  return %y : f32
}

// OUTPUT:
func.func @log(%arg0: f32) -> f32 {
  %cst = arith.constant 0x7FC00000 : f32
  %cst_0 = arith.constant 0.000000e+00 : f32
  %cst_1 = arith.constant 0x7F800000 : f32
  %cst_2 = arith.constant 0xFF800000 : f32
  %cst_3 = arith.constant 2.000000e+00 : f32
  %cst_4 = arith.constant 0.666666686 : f32
  %cst_5 = arith.constant 4.000000e-01 : f32
  %cst_6 = arith.constant 0.285714298 : f32
  %cst_7 = arith.constant 0.222222224 : f32
  %cst_8 = arith.constant 0.693147182 : f32
  %cst_9 = arith.constant 1.000000e+00 : f32
  %cst_10 = arith.constant -1.000000e+00 : f32
  %cst_11 = arith.constant -2.300000e+01 : f32
  %c23_i32 = arith.constant 23 : i32
  %c1060439283_i32 = arith.constant 1060439283 : i32
  %cst_12 = arith.constant 1.17549435E-38 : f32
  %cst_13 = arith.constant 0x4B000000 : f32
  %0 = arith.mulf %arg0, %cst_13 : f32
  %1 = arith.cmpf olt, %arg0, %cst_12 : f32
  %2 = arith.select %1, %0, %arg0 : f32
  %3 = arith.bitcast %2 : f32 to i32
  %4 = arith.subi %3, %c1060439283_i32 : i32
  %5 = arith.shrsi %4, %c23_i32 : i32
  %6 = arith.shli %5, %c23_i32 : i32
  %7 = arith.subi %3, %6 : i32
  %8 = arith.bitcast %7 : i32 to f32
  %9 = arith.sitofp %5 : i32 to f32
  %10 = arith.addf %9, %cst_11 : f32
  %11 = arith.cmpf olt, %arg0, %cst_12 : f32
  %12 = arith.select %11, %10, %9 : f32
  %13 = arith.addf %8, %cst_10 : f32
  %14 = arith.addf %8, %cst_9 : f32
  %15 = arith.divf %13, %14 : f32
  %16 = arith.mulf %15, %15 : f32
  %17 = math.fma %cst_7, %16, %cst_6 : f32
  %18 = math.fma %17, %16, %cst_5 : f32
  %19 = math.fma %18, %16, %cst_4 : f32
  %20 = math.fma %19, %16, %cst_3 : f32
  %21 = arith.mulf %15, %20 : f32
  %22 = math.fma %12, %cst_8, %21 : f32
  %23 = arith.cmpf oeq, %arg0, %cst_1 : f32
  %24 = arith.select %23, %arg0, %22 : f32
  %25 = arith.cmpf oeq, %arg0, %cst_0 : f32
  %26 = arith.select %25, %cst_2, %24 : f32
  %27 = arith.cmpf ult, %arg0, %cst_0 : f32
  %28 = arith.select %27, %cst, %26 : f32
  return %28 : f32
}

// -----
// pattern: approximate-log2
// pass: --test-math-polynomial-approximation
//
// A narrower float is computed as `f32`. An `f64` stays, since the approximations are not precise enough for it.

func.func @log2(%half: f16, %double: f64) -> (f16, f64) {
  %y = math.log2 %half : f16
  %stays = math.log2 %double : f64
  return %y, %stays : f16, f64
}

// OUTPUT:
func.func @log2(%arg0: f16, %arg1: f64) -> (f16, f64) {
  %cst = arith.constant 1.44269502 : f32
  %0 = arith.extf %arg0 : f16 to f32
  %1 = math.log %0 : f32
  %2 = arith.mulf %1, %cst : f32
  %3 = arith.truncf %2 : f32 to f16
  %4 = math.log2 %arg1 : f64
  return %3, %4 : f16, f64
}

// -----
// pattern: approximate-log1p
// pass: --test-math-polynomial-approximation
//
// Subtracting 1 again shows how much of x the sum has kept.

func.func @log1p(%x: f32) -> f32 {
  %y = math.log1p %x : f32
  return %y : f32
}

// OUTPUT:
func.func @log1p(%arg0: f32) -> f32 {
  %cst = arith.constant 0x7F800000 : f32
  %cst_0 = arith.constant -1.000000e+00 : f32
  %cst_1 = arith.constant 1.000000e+00 : f32
  %0 = arith.addf %arg0, %cst_1 : f32
  %1 = math.log %0 : f32
  %2 = arith.addf %0, %cst_0 : f32
  %3 = arith.divf %arg0, %2 : f32
  %4 = arith.mulf %1, %3 : f32
  %5 = arith.cmpf oeq, %arg0, %cst : f32
  %6 = arith.select %5, %arg0, %4 : f32
  %7 = arith.cmpf oeq, %0, %cst_1 : f32
  %8 = arith.select %7, %arg0, %6 : f32
  return %8 : f32
}

// -----
// pattern: approximate-tanh
// pass: --test-math-polynomial-approximation
//
// The exponent is never positive, so nothing overflows. The sign is put back at the end.

func.func @tanh(%x: f32) -> f32 {
  %y = math.tanh %x : f32
  return %y : f32
}

// OUTPUT:
func.func @tanh(%arg0: f32) -> f32 {
  %cst = arith.constant 2.000000e+00 : f32
  %cst_0 = arith.constant -2.000000e+00 : f32
  %0 = math.absf %arg0 : f32
  %1 = arith.mulf %0, %cst_0 : f32
  %2 = math.expm1 %1 : f32
  %3 = arith.addf %2, %cst : f32
  %4 = arith.divf %2, %3 : f32
  %5 = math.copysign %4, %arg0 : f32
  return %5 : f32
}

// -----
// pattern: approximate-erf
// pass: --test-math-polynomial-approximation
//
// Both forms are computed and one is selected, so there is no branch.

func.func @erf(%x: f32) -> f32 {
  %y = math.erf %x : f32
  return %y : f32
}

// OUTPUT:
func.func @erf(%arg0: f32) -> f32 {
  %cst = arith.constant 1.7724539 : f32
  %cst_0 = arith.constant 5.000000e-01 : f32
  %cst_1 = arith.constant 1.000000e+00 : f32
  %cst_2 = arith.constant 1.500000e+00 : f32
  %cst_3 = arith.constant 2.000000e+00 : f32
  %cst_4 = arith.constant 2.500000e+00 : f32
  %cst_5 = arith.constant 3.000000e+00 : f32
  %cst_6 = arith.constant 3.500000e+00 : f32
  %cst_7 = arith.constant 4.500000e+00 : f32
  %cst_8 = arith.constant 5.000000e+00 : f32
  %cst_9 = arith.constant 5.500000e+00 : f32
  %cst_10 = arith.constant 6.000000e+00 : f32
  %cst_11 = arith.constant 6.500000e+00 : f32
  %cst_12 = arith.constant 7.000000e+00 : f32
  %cst_13 = arith.constant 7.500000e+00 : f32
  %cst_14 = arith.constant 8.000000e+00 : f32
  %cst_15 = arith.constant 4.000000e+00 : f32
  %cst_16 = arith.constant 1.12837923 : f32
  %cst_17 = arith.constant -0.376126379 : f32
  %cst_18 = arith.constant 0.112837918 : f32
  %cst_19 = arith.constant -0.0268661715 : f32
  %cst_20 = arith.constant 0.00522397785 : f32
  %cst_21 = arith.constant -8.54832702E-4 : f32
  %cst_22 = arith.constant 1.20553326E-4 : f32
  %cst_23 = arith.constant -1.49256502E-5 : f32
  %cst_24 = arith.constant 1.64621144E-6 : f32
  %cst_25 = arith.constant -1.63658441E-7 : f32
  %cst_26 = arith.constant 1.48071928E-8 : f32
  %cst_27 = arith.constant -1.22905552E-9 : f32
  %cst_28 = arith.constant 9.4227591E-11 : f32
  %cst_29 = arith.constant -6.7113667E-12 : f32
  %0 = math.absf %arg0 : f32
  %1 = arith.mulf %arg0, %arg0 : f32
  %2 = math.fma %cst_29, %1, %cst_28 : f32
  %3 = math.fma %2, %1, %cst_27 : f32
  %4 = math.fma %3, %1, %cst_26 : f32
  %5 = math.fma %4, %1, %cst_25 : f32
  %6 = math.fma %5, %1, %cst_24 : f32
  %7 = math.fma %6, %1, %cst_23 : f32
  %8 = math.fma %7, %1, %cst_22 : f32
  %9 = math.fma %8, %1, %cst_21 : f32
  %10 = math.fma %9, %1, %cst_20 : f32
  %11 = math.fma %10, %1, %cst_19 : f32
  %12 = math.fma %11, %1, %cst_18 : f32
  %13 = math.fma %12, %1, %cst_17 : f32
  %14 = math.fma %13, %1, %cst_16 : f32
  %15 = arith.mulf %arg0, %14 : f32
  %16 = arith.cmpf ogt, %0, %cst_15 : f32
  %17 = arith.select %16, %cst_15, %0 : f32
  %18 = arith.divf %cst_14, %17 : f32
  %19 = arith.addf %17, %18 : f32
  %20 = arith.divf %cst_13, %19 : f32
  %21 = arith.addf %17, %20 : f32
  %22 = arith.divf %cst_12, %21 : f32
  %23 = arith.addf %17, %22 : f32
  %24 = arith.divf %cst_11, %23 : f32
  %25 = arith.addf %17, %24 : f32
  %26 = arith.divf %cst_10, %25 : f32
  %27 = arith.addf %17, %26 : f32
  %28 = arith.divf %cst_9, %27 : f32
  %29 = arith.addf %17, %28 : f32
  %30 = arith.divf %cst_8, %29 : f32
  %31 = arith.addf %17, %30 : f32
  %32 = arith.divf %cst_7, %31 : f32
  %33 = arith.addf %17, %32 : f32
  %34 = arith.divf %cst_15, %33 : f32
  %35 = arith.addf %17, %34 : f32
  %36 = arith.divf %cst_6, %35 : f32
  %37 = arith.addf %17, %36 : f32
  %38 = arith.divf %cst_5, %37 : f32
  %39 = arith.addf %17, %38 : f32
  %40 = arith.divf %cst_4, %39 : f32
  %41 = arith.addf %17, %40 : f32
  %42 = arith.divf %cst_3, %41 : f32
  %43 = arith.addf %17, %42 : f32
  %44 = arith.divf %cst_2, %43 : f32
  %45 = arith.addf %17, %44 : f32
  %46 = arith.divf %cst_1, %45 : f32
  %47 = arith.addf %17, %46 : f32
  %48 = arith.divf %cst_0, %47 : f32
  %49 = arith.addf %17, %48 : f32
  %50 = arith.mulf %17, %17 : f32
  %51 = arith.negf %50 : f32
  %52 = math.exp %51 : f32
  %53 = arith.mulf %49, %cst : f32
  %54 = arith.divf %52, %53 : f32
  %55 = arith.subf %cst_1, %54 : f32
  %56 = math.copysign %55, %arg0 : f32
  %57 = arith.cmpf olt, %0, %cst_2 : f32
  %58 = arith.select %57, %15, %56 : f32
  return %58 : f32
}

// -----
// pattern: approximate-sin
// pass: --test-math-polynomial-approximation
//
// The number of quarter turns chooses the series and the sign.

func.func @sin(%x: f32) -> f32 {
  %y = math.sin %x : f32
  return %y : f32
}

// OUTPUT:
func.func @sin(%arg0: f32) -> f32 {
  %c2_i32 = arith.constant 2 : i32
  %c0_i32 = arith.constant 0 : i32
  %c1_i32 = arith.constant 1 : i32
  %cst = arith.constant -5.000000e-01 : f32
  %cst_0 = arith.constant 0.0416666679 : f32
  %cst_1 = arith.constant -0.00138888892 : f32
  %cst_2 = arith.constant 2.48015876E-5 : f32
  %cst_3 = arith.constant -2.755732E-7 : f32
  %cst_4 = arith.constant 1.000000e+00 : f32
  %cst_5 = arith.constant -0.166666672 : f32
  %cst_6 = arith.constant 0.00833333377 : f32
  %cst_7 = arith.constant -1.98412701E-4 : f32
  %cst_8 = arith.constant 2.75573188E-6 : f32
  %cst_9 = arith.constant 1.07374182E+9 : f32
  %cst_10 = arith.constant 0.000000e+00 : f32
  %cst_11 = arith.constant 4.37113883E-8 : f32
  %cst_12 = arith.constant -1.57079637 : f32
  %cst_13 = arith.constant 5.000000e-01 : f32
  %cst_14 = arith.constant 0.636619746 : f32
  %0 = arith.mulf %arg0, %cst_14 : f32
  %1 = arith.addf %0, %cst_13 : f32
  %2 = math.floor %1 : f32
  %3 = math.fma %2, %cst_12, %arg0 : f32
  %4 = math.fma %2, %cst_11, %3 : f32
  %5 = arith.mulf %4, %4 : f32
  %6 = math.absf %2 : f32
  %7 = arith.cmpf olt, %6, %cst_9 : f32
  %8 = arith.select %7, %2, %cst_10 : f32
  %9 = arith.fptosi %8 : f32 to i32
  %10 = math.fma %cst_8, %5, %cst_7 : f32
  %11 = math.fma %10, %5, %cst_6 : f32
  %12 = math.fma %11, %5, %cst_5 : f32
  %13 = math.fma %12, %5, %cst_4 : f32
  %14 = arith.mulf %4, %13 : f32
  %15 = math.fma %cst_3, %5, %cst_2 : f32
  %16 = math.fma %15, %5, %cst_1 : f32
  %17 = math.fma %16, %5, %cst_0 : f32
  %18 = math.fma %17, %5, %cst : f32
  %19 = math.fma %18, %5, %cst_4 : f32
  %20 = arith.andi %9, %c1_i32 : i32
  %21 = arith.cmpi ne, %20, %c0_i32 : i32
  %22 = arith.select %21, %19, %14 : f32
  %23 = arith.andi %9, %c2_i32 : i32
  %24 = arith.cmpi ne, %23, %c0_i32 : i32
  %25 = arith.negf %22 : f32
  %26 = arith.select %24, %25, %22 : f32
  return %26 : f32
}

// -----
// pattern: approximate-cos
// pass: --test-math-polynomial-approximation
//
// The quarter turn is added to the count, not to the angle, so it costs no precision.

func.func @cos(%x: f32) -> f32 {
  %y = math.cos %x : f32
  return %y : f32
}

// OUTPUT:
func.func @cos(%arg0: f32) -> f32 {
  %c2_i32 = arith.constant 2 : i32
  %c0_i32 = arith.constant 0 : i32
  %cst = arith.constant -5.000000e-01 : f32
  %cst_0 = arith.constant 0.0416666679 : f32
  %cst_1 = arith.constant -0.00138888892 : f32
  %cst_2 = arith.constant 2.48015876E-5 : f32
  %cst_3 = arith.constant -2.755732E-7 : f32
  %cst_4 = arith.constant 1.000000e+00 : f32
  %cst_5 = arith.constant -0.166666672 : f32
  %cst_6 = arith.constant 0.00833333377 : f32
  %cst_7 = arith.constant -1.98412701E-4 : f32
  %cst_8 = arith.constant 2.75573188E-6 : f32
  %c1_i32 = arith.constant 1 : i32
  %cst_9 = arith.constant 1.07374182E+9 : f32
  %cst_10 = arith.constant 0.000000e+00 : f32
  %cst_11 = arith.constant 4.37113883E-8 : f32
  %cst_12 = arith.constant -1.57079637 : f32
  %cst_13 = arith.constant 5.000000e-01 : f32
  %cst_14 = arith.constant 0.636619746 : f32
  %0 = arith.mulf %arg0, %cst_14 : f32
  %1 = arith.addf %0, %cst_13 : f32
  %2 = math.floor %1 : f32
  %3 = math.fma %2, %cst_12, %arg0 : f32
  %4 = math.fma %2, %cst_11, %3 : f32
  %5 = arith.mulf %4, %4 : f32
  %6 = math.absf %2 : f32
  %7 = arith.cmpf olt, %6, %cst_9 : f32
  %8 = arith.select %7, %2, %cst_10 : f32
  %9 = arith.fptosi %8 : f32 to i32
  %10 = arith.addi %9, %c1_i32 : i32
  %11 = math.fma %cst_8, %5, %cst_7 : f32
  %12 = math.fma %11, %5, %cst_6 : f32
  %13 = math.fma %12, %5, %cst_5 : f32
  %14 = math.fma %13, %5, %cst_4 : f32
  %15 = arith.mulf %4, %14 : f32
  %16 = math.fma %cst_3, %5, %cst_2 : f32
  %17 = math.fma %16, %5, %cst_1 : f32
  %18 = math.fma %17, %5, %cst_0 : f32
  %19 = math.fma %18, %5, %cst : f32
  %20 = math.fma %19, %5, %cst_4 : f32
  %21 = arith.andi %10, %c1_i32 : i32
  %22 = arith.cmpi ne, %21, %c0_i32 : i32
  %23 = arith.select %22, %20, %15 : f32
  %24 = arith.andi %10, %c2_i32 : i32
  %25 = arith.cmpi ne, %24, %c0_i32 : i32
  %26 = arith.negf %23 : f32
  %27 = arith.select %25, %26, %23 : f32
  return %27 : f32
}

// -----
// pattern: approximate-atan
// pass: --test-math-polynomial-approximation
//
// The series converges quickly only for a small argument.

func.func @atan(%x: f32) -> f32 {
  %y = math.atan %x : f32
  return %y : f32
}

// OUTPUT:
func.func @atan(%arg0: f32) -> f32 {
  %cst = arith.constant 1.57079637 : f32
  %cst_0 = arith.constant 0.785398185 : f32
  %cst_1 = arith.constant 0.000000e+00 : f32
  %cst_2 = arith.constant -0.333333343 : f32
  %cst_3 = arith.constant 2.000000e-01 : f32
  %cst_4 = arith.constant -0.142857149 : f32
  %cst_5 = arith.constant 0.111111112 : f32
  %cst_6 = arith.constant -0.0909090936 : f32
  %cst_7 = arith.constant 0.0769230798 : f32
  %cst_8 = arith.constant -0.0666666701 : f32
  %cst_9 = arith.constant 0.0588235296 : f32
  %cst_10 = arith.constant 2.41421366 : f32
  %cst_11 = arith.constant 0.414213568 : f32
  %cst_12 = arith.constant 1.000000e+00 : f32
  %cst_13 = arith.constant -1.000000e+00 : f32
  %0 = math.absf %arg0 : f32
  %1 = arith.addf %0, %cst_13 : f32
  %2 = arith.addf %0, %cst_12 : f32
  %3 = arith.divf %1, %2 : f32
  %4 = arith.divf %cst_13, %0 : f32
  %5 = arith.cmpf ogt, %0, %cst_11 : f32
  %6 = arith.select %5, %3, %0 : f32
  %7 = arith.cmpf ogt, %0, %cst_10 : f32
  %8 = arith.select %7, %4, %6 : f32
  %9 = arith.mulf %8, %8 : f32
  %10 = math.fma %cst_9, %9, %cst_8 : f32
  %11 = math.fma %10, %9, %cst_7 : f32
  %12 = math.fma %11, %9, %cst_6 : f32
  %13 = math.fma %12, %9, %cst_5 : f32
  %14 = math.fma %13, %9, %cst_4 : f32
  %15 = math.fma %14, %9, %cst_3 : f32
  %16 = math.fma %15, %9, %cst_2 : f32
  %17 = math.fma %16, %9, %cst_12 : f32
  %18 = arith.cmpf ogt, %0, %cst_11 : f32
  %19 = arith.select %18, %cst_0, %cst_1 : f32
  %20 = arith.cmpf ogt, %0, %cst_10 : f32
  %21 = arith.select %20, %cst, %19 : f32
  %22 = math.fma %8, %17, %21 : f32
  %23 = math.copysign %22, %arg0 : f32
  return %23 : f32
}

// -----
// pattern: approximate-asin approximate-acos
// pass: --test-math-polynomial-approximation
//
// Both become an inverse tangent, which has an approximation of its own.

func.func @angles(%x: f32) -> (f32, f32) {
  %from_sine = math.asin %x : f32
  %from_cosine = math.acos %x : f32
  return %from_sine, %from_cosine : f32, f32
}

// OUTPUT:
func.func @angles(%arg0: f32) -> (f32, f32) {
  %cst = arith.constant 2.000000e+00 : f32
  %cst_0 = arith.constant 1.000000e+00 : f32
  %0 = arith.subf %cst_0, %arg0 : f32
  %1 = arith.addf %arg0, %cst_0 : f32
  %2 = arith.mulf %0, %1 : f32
  %3 = math.sqrt %2 : f32
  %4 = arith.divf %arg0, %3 : f32
  %5 = math.atan %4 : f32
  %6 = arith.subf %cst_0, %arg0 : f32
  %7 = arith.addf %arg0, %cst_0 : f32
  %8 = arith.divf %6, %7 : f32
  %9 = math.sqrt %8 : f32
  %10 = math.atan %9 : f32
  %11 = arith.mulf %10, %cst : f32
  return %5, %11 : f32, f32
}
