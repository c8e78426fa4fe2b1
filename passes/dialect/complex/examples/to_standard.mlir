// pattern: complex-add-to-parts complex-sub-to-parts complex-mul-to-parts
// pass: --convert-complex-to-standard
//
// The results are put together again by `complex.create`, which `--canonicalize` cancels against a later `complex.re`
// or `complex.im`.

func.func @ring(%x: complex<f32>, %y: complex<f32>)
    -> (complex<f32>, complex<f32>, complex<f32>) {
  %sum = complex.add %x, %y : complex<f32>
  %difference = complex.sub %x, %y : complex<f32>
  %product = complex.mul %x, %y : complex<f32>
  return %sum, %difference, %product : complex<f32>, complex<f32>, complex<f32>
}

// OUTPUT:
func.func @ring(%arg0: complex<f32>, %arg1: complex<f32>) -> (complex<f32>, complex<f32>, complex<f32>) {
  %0 = complex.re %arg0 : complex<f32>
  %1 = complex.im %arg0 : complex<f32>
  %2 = complex.re %arg1 : complex<f32>
  %3 = complex.im %arg1 : complex<f32>
  %4 = arith.addf %0, %2 : f32
  %5 = arith.addf %1, %3 : f32
  %6 = complex.create %4, %5 : complex<f32>
  %7 = complex.re %arg0 : complex<f32>
  %8 = complex.im %arg0 : complex<f32>
  %9 = complex.re %arg1 : complex<f32>
  %10 = complex.im %arg1 : complex<f32>
  %11 = arith.subf %7, %9 : f32
  %12 = arith.subf %8, %10 : f32
  %13 = complex.create %11, %12 : complex<f32>
  %14 = complex.re %arg0 : complex<f32>
  %15 = complex.im %arg0 : complex<f32>
  %16 = complex.re %arg1 : complex<f32>
  %17 = complex.im %arg1 : complex<f32>
  %18 = arith.mulf %14, %16 : f32
  %19 = arith.mulf %15, %17 : f32
  %20 = arith.subf %18, %19 : f32
  %21 = arith.mulf %15, %16 : f32
  %22 = arith.mulf %14, %17 : f32
  %23 = arith.addf %21, %22 : f32
  %24 = complex.create %20, %23 : complex<f32>
  return %6, %13, %24 : complex<f32>, complex<f32>, complex<f32>
}

// -----
// pattern: complex-eq-to-parts complex-neq-to-parts
// pass: --convert-complex-to-standard
//
// A NaN part makes the numbers unequal.

func.func @compare(%x: complex<f32>, %y: complex<f32>) -> (i1, i1) {
  %eq = complex.eq %x, %y : complex<f32>
  %neq = complex.neq %x, %y : complex<f32>
  return %eq, %neq : i1, i1
}

// OUTPUT:
func.func @compare(%arg0: complex<f32>, %arg1: complex<f32>) -> (i1, i1) {
  %0 = complex.re %arg0 : complex<f32>
  %1 = complex.im %arg0 : complex<f32>
  %2 = complex.re %arg1 : complex<f32>
  %3 = complex.im %arg1 : complex<f32>
  %4 = arith.cmpf oeq, %0, %2 : f32
  %5 = arith.cmpf oeq, %1, %3 : f32
  %6 = arith.andi %4, %5 : i1
  %7 = complex.re %arg0 : complex<f32>
  %8 = complex.im %arg0 : complex<f32>
  %9 = complex.re %arg1 : complex<f32>
  %10 = complex.im %arg1 : complex<f32>
  %11 = arith.cmpf une, %7, %9 : f32
  %12 = arith.cmpf une, %8, %10 : f32
  %13 = arith.ori %11, %12 : i1
  return %6, %13 : i1, i1
}

// -----
// pattern: complex-conj-to-parts complex-neg-to-parts complex-angle-to-parts
// pass: --convert-complex-to-standard
//
// Each needs one op for each part at most.

func.func @simple(%x: complex<f32>) -> (complex<f32>, complex<f32>, f32) {
  %conj = complex.conj %x : complex<f32>
  %neg = complex.neg %x : complex<f32>
  %angle = complex.angle %x : complex<f32>
  return %conj, %neg, %angle : complex<f32>, complex<f32>, f32
}

// OUTPUT:
func.func @simple(%arg0: complex<f32>) -> (complex<f32>, complex<f32>, f32) {
  %0 = complex.re %arg0 : complex<f32>
  %1 = complex.im %arg0 : complex<f32>
  %2 = arith.negf %1 : f32
  %3 = complex.create %0, %2 : complex<f32>
  %4 = complex.re %arg0 : complex<f32>
  %5 = complex.im %arg0 : complex<f32>
  %6 = arith.negf %4 : f32
  %7 = arith.negf %5 : f32
  %8 = complex.create %6, %7 : complex<f32>
  %9 = complex.re %arg0 : complex<f32>
  %10 = complex.im %arg0 : complex<f32>
  %11 = math.atan2 %10, %9 : f32
  return %3, %8, %11 : complex<f32>, complex<f32>, f32
}

// -----
// pattern: complex-abs-to-parts
// pass: --convert-complex-to-standard
//
// The ratio is NaN if both parts are zero or both infinite, and then either part is the answer.

func.func @size(%x: complex<f32>) -> f32 {
  %abs = complex.abs %x : complex<f32>
  return %abs : f32
}

// OUTPUT:
func.func @size(%arg0: complex<f32>) -> f32 {
  %0 = complex.re %arg0 : complex<f32>
  %1 = complex.im %arg0 : complex<f32>
  %2 = math.absf %0 : f32
  %3 = math.absf %1 : f32
  %4 = arith.maximumf %2, %3 : f32
  %5 = arith.minimumf %2, %3 : f32
  %6 = arith.divf %5, %4 : f32
  %7 = arith.mulf %6, %6 : f32
  %cst = arith.constant 1.000000e+00 : f32
  %8 = arith.addf %7, %cst : f32
  %9 = math.sqrt %8 : f32
  %10 = arith.mulf %4, %9 : f32
  %11 = arith.cmpf uno, %10, %10 : f32
  %12 = arith.select %11, %5, %10 : f32
  return %12 : f32
}

// -----
// pattern: complex-div-to-parts
// pass: --convert-complex-to-standard
//
// Smith's method divides through by the divisor's larger part. A result that is all NaN is repaired where C gives zero
// or infinity.

func.func @divide(%x: complex<f32>, %y: complex<f32>) -> complex<f32> {
  %quotient = complex.div %x, %y : complex<f32>
  return %quotient : complex<f32>
}

// OUTPUT:
func.func @divide(%arg0: complex<f32>, %arg1: complex<f32>) -> complex<f32> {
  %0 = complex.re %arg0 : complex<f32>
  %1 = complex.im %arg0 : complex<f32>
  %2 = complex.re %arg1 : complex<f32>
  %3 = complex.im %arg1 : complex<f32>
  %4 = arith.divf %2, %3 : f32
  %5 = arith.mulf %4, %2 : f32
  %6 = arith.addf %3, %5 : f32
  %7 = arith.mulf %0, %4 : f32
  %8 = arith.addf %7, %1 : f32
  %9 = arith.mulf %1, %4 : f32
  %10 = arith.subf %9, %0 : f32
  %11 = arith.divf %8, %6 : f32
  %12 = arith.divf %10, %6 : f32
  %13 = arith.divf %3, %2 : f32
  %14 = arith.mulf %13, %3 : f32
  %15 = arith.addf %2, %14 : f32
  %16 = arith.mulf %1, %13 : f32
  %17 = arith.addf %0, %16 : f32
  %18 = arith.mulf %0, %13 : f32
  %19 = arith.subf %1, %18 : f32
  %20 = arith.divf %17, %15 : f32
  %21 = arith.divf %19, %15 : f32
  %22 = math.absf %2 : f32
  %23 = math.absf %3 : f32
  %24 = arith.cmpf olt, %22, %23 : f32
  %25 = arith.select %24, %11, %20 : f32
  %26 = arith.select %24, %12, %21 : f32
  %cst = arith.constant 0.000000e+00 : f32
  %cst_0 = arith.constant 1.000000e+00 : f32
  %cst_1 = arith.constant 0x7F800000 : f32
  %27 = math.absf %0 : f32
  %28 = math.absf %1 : f32
  %29 = arith.cmpf oeq, %27, %cst_1 : f32
  %30 = arith.cmpf oeq, %28, %cst_1 : f32
  %31 = arith.cmpf oeq, %22, %cst_1 : f32
  %32 = arith.cmpf oeq, %23, %cst_1 : f32
  %33 = arith.cmpf one, %27, %cst_1 : f32
  %34 = arith.cmpf one, %28, %cst_1 : f32
  %35 = arith.andi %33, %34 : i1
  %36 = arith.ori %31, %32 : i1
  %37 = arith.andi %35, %36 : i1
  %38 = arith.select %31, %cst_0, %cst : f32
  %39 = math.copysign %38, %2 : f32
  %40 = arith.select %32, %cst_0, %cst : f32
  %41 = math.copysign %40, %3 : f32
  %42 = arith.mulf %0, %39 : f32
  %43 = arith.mulf %1, %41 : f32
  %44 = arith.addf %42, %43 : f32
  %45 = arith.mulf %1, %39 : f32
  %46 = arith.mulf %0, %41 : f32
  %47 = arith.subf %45, %46 : f32
  %48 = arith.mulf %cst, %44 : f32
  %49 = arith.mulf %cst, %47 : f32
  %50 = arith.select %37, %48, %25 : f32
  %51 = arith.select %37, %49, %26 : f32
  %52 = arith.ori %29, %30 : i1
  %53 = arith.cmpf one, %22, %cst_1 : f32
  %54 = arith.cmpf one, %23, %cst_1 : f32
  %55 = arith.andi %53, %54 : i1
  %56 = arith.andi %52, %55 : i1
  %57 = arith.select %29, %cst_0, %cst : f32
  %58 = math.copysign %57, %0 : f32
  %59 = arith.select %30, %cst_0, %cst : f32
  %60 = math.copysign %59, %1 : f32
  %61 = arith.mulf %58, %2 : f32
  %62 = arith.mulf %60, %3 : f32
  %63 = arith.addf %61, %62 : f32
  %64 = arith.mulf %60, %2 : f32
  %65 = arith.mulf %58, %3 : f32
  %66 = arith.subf %64, %65 : f32
  %67 = arith.mulf %cst_1, %63 : f32
  %68 = arith.mulf %cst_1, %66 : f32
  %69 = arith.select %56, %67, %50 : f32
  %70 = arith.select %56, %68, %51 : f32
  %71 = arith.cmpf ord, %0, %cst : f32
  %72 = arith.cmpf ord, %1, %cst : f32
  %73 = arith.ori %71, %72 : i1
  %74 = arith.cmpf oeq, %22, %cst : f32
  %75 = arith.cmpf oeq, %23, %cst : f32
  %76 = arith.andi %74, %75 : i1
  %77 = arith.andi %73, %76 : i1
  %78 = math.copysign %cst_1, %2 : f32
  %79 = arith.mulf %78, %0 : f32
  %80 = arith.mulf %78, %1 : f32
  %81 = arith.select %77, %79, %69 : f32
  %82 = arith.select %77, %80, %70 : f32
  %83 = arith.cmpf uno, %25, %cst : f32
  %84 = arith.cmpf uno, %26, %cst : f32
  %85 = arith.andi %83, %84 : i1
  %86 = arith.select %85, %81, %25 : f32
  %87 = arith.select %85, %82, %26 : f32
  %88 = complex.create %86, %87 : complex<f32>
  return %88 : complex<f32>
}

// -----
// pattern: complex-div-to-parts
// pass: --convert-complex-to-standard=complex-range=basic
//
// The textbook formula is much shorter, but its squares may overflow.

func.func @divide(%x: complex<f32>, %y: complex<f32>) -> complex<f32> {
  %quotient = complex.div %x, %y : complex<f32>
  return %quotient : complex<f32>
}

// OUTPUT:
func.func @divide(%arg0: complex<f32>, %arg1: complex<f32>) -> complex<f32> {
  %0 = complex.re %arg0 : complex<f32>
  %1 = complex.im %arg0 : complex<f32>
  %2 = complex.re %arg1 : complex<f32>
  %3 = complex.im %arg1 : complex<f32>
  %4 = arith.mulf %2, %2 : f32
  %5 = arith.mulf %3, %3 : f32
  %6 = arith.addf %4, %5 : f32
  %7 = arith.mulf %0, %2 : f32
  %8 = arith.mulf %1, %3 : f32
  %9 = arith.addf %7, %8 : f32
  %10 = arith.mulf %1, %2 : f32
  %11 = arith.mulf %0, %3 : f32
  %12 = arith.subf %10, %11 : f32
  %13 = arith.divf %9, %6 : f32
  %14 = arith.divf %12, %6 : f32
  %15 = complex.create %13, %14 : complex<f32>
  return %15 : complex<f32>
}

// -----
// pattern: complex-exp-to-parts
// pass: --convert-complex-to-standard
//
// Where `e^re` alone would overflow, it is applied in two halves. A real argument gives a real result.

func.func @grow(%x: complex<f32>) -> complex<f32> {
  %exp = complex.exp %x : complex<f32>
  return %exp : complex<f32>
}

// OUTPUT:
func.func @grow(%arg0: complex<f32>) -> complex<f32> {
  %0 = complex.re %arg0 : complex<f32>
  %1 = complex.im %arg0 : complex<f32>
  %cst = arith.constant 0.000000e+00 : f32
  %2 = math.exp %0 : f32
  %cst_0 = arith.constant 5.000000e-01 : f32
  %3 = arith.mulf %0, %cst_0 : f32
  %4 = math.exp %3 : f32
  %cst_1 = arith.constant 0x7F800000 : f32
  %5 = arith.cmpf oeq, %2, %cst_1 : f32
  %6 = math.cos %1 : f32
  %7 = arith.mulf %4, %6 : f32
  %8 = arith.mulf %7, %4 : f32
  %9 = arith.mulf %2, %6 : f32
  %10 = arith.select %5, %8, %9 : f32
  %11 = arith.cmpf oeq, %1, %cst : f32
  %12 = math.sin %1 : f32
  %13 = arith.mulf %4, %12 : f32
  %14 = arith.mulf %13, %4 : f32
  %15 = arith.mulf %2, %12 : f32
  %16 = arith.select %5, %14, %15 : f32
  %17 = arith.select %11, %cst, %16 : f32
  %18 = complex.create %10, %17 : complex<f32>
  return %18 : complex<f32>
}

// -----
// pattern: complex-expm1-to-parts
// pass: --convert-complex-to-standard
//
// Near zero, `cos(im) - 1` comes from a polynomial, since the subtraction would cancel.

func.func @grow(%x: complex<f32>) -> complex<f32> {
  %expm1 = complex.expm1 %x : complex<f32>
  return %expm1 : complex<f32>
}

// OUTPUT:
func.func @grow(%arg0: complex<f32>) -> complex<f32> {
  %0 = complex.re %arg0 : complex<f32>
  %1 = complex.im %arg0 : complex<f32>
  %cst = arith.constant 0.000000e+00 : f32
  %cst_0 = arith.constant 1.000000e+00 : f32
  %2 = math.expm1 %0 : f32
  %3 = arith.mulf %1, %1 : f32
  %cst_1 = arith.constant 4.73775072E-14 : f32
  %cst_2 = arith.constant -1.14702848E-11 : f32
  %4 = math.fma %cst_1, %3, %cst_2 : f32
  %cst_3 = arith.constant 2.08767537E-9 : f32
  %5 = math.fma %4, %3, %cst_3 : f32
  %cst_4 = arith.constant -2.755732E-7 : f32
  %6 = math.fma %5, %3, %cst_4 : f32
  %cst_5 = arith.constant 2.48015876E-5 : f32
  %7 = math.fma %6, %3, %cst_5 : f32
  %cst_6 = arith.constant -0.00138888892 : f32
  %8 = math.fma %7, %3, %cst_6 : f32
  %cst_7 = arith.constant 0.0416666679 : f32
  %9 = math.fma %8, %3, %cst_7 : f32
  %10 = arith.mulf %3, %3 : f32
  %11 = arith.mulf %10, %9 : f32
  %cst_8 = arith.constant -5.000000e-01 : f32
  %12 = arith.mulf %cst_8, %3 : f32
  %13 = arith.addf %11, %12 : f32
  %cst_9 = arith.constant 6.168500e-01 : f32
  %14 = arith.cmpf oge, %3, %cst_9 : f32
  %15 = math.cos %1 : f32
  %cst_10 = arith.constant -1.000000e+00 : f32
  %16 = arith.addf %15, %cst_10 : f32
  %17 = arith.select %14, %16, %13 : f32
  %18 = arith.addf %17, %cst_0 : f32
  %19 = arith.mulf %2, %18 : f32
  %20 = arith.addf %19, %17 : f32
  %21 = arith.cmpf oeq, %1, %cst : f32
  %22 = arith.addf %2, %cst_0 : f32
  %23 = math.sin %1 : f32
  %24 = arith.mulf %22, %23 : f32
  %25 = arith.select %21, %cst, %24 : f32
  %26 = complex.create %20, %25 : complex<f32>
  return %26 : complex<f32>
}

// -----
// pattern: complex-log1p-to-parts
// pass: --convert-complex-to-standard
//
// The real part is `log |1 + z|`, computed without forming a square that is close to 1.

func.func @shrink(%x: complex<f32>) -> complex<f32> {
  %log1p = complex.log1p %x : complex<f32>
  return %log1p : complex<f32>
}

// OUTPUT:
func.func @shrink(%arg0: complex<f32>) -> complex<f32> {
  %0 = complex.re %arg0 : complex<f32>
  %1 = complex.im %arg0 : complex<f32>
  %cst = arith.constant 1.000000e+00 : f32
  %2 = arith.addf %0, %cst : f32
  %3 = math.absf %2 : f32
  %4 = math.absf %1 : f32
  %5 = arith.maximumf %3, %4 : f32
  %6 = arith.minimumf %3, %4 : f32
  %7 = arith.cmpf ogt, %2, %4 : f32
  %8 = arith.subf %5, %cst : f32
  %9 = arith.select %7, %0, %8 : f32
  %10 = math.log1p %9 : f32
  %11 = arith.divf %6, %5 : f32
  %cst_0 = arith.constant 5.000000e-01 : f32
  %12 = arith.mulf %11, %11 : f32
  %13 = math.log1p %12 : f32
  %14 = arith.mulf %cst_0, %13 : f32
  %15 = arith.addf %14, %10 : f32
  %16 = arith.cmpf uno, %15, %15 : f32
  %17 = arith.select %16, %6, %15 : f32
  %18 = math.atan2 %1, %2 : f32
  %19 = complex.create %17, %18 : complex<f32>
  return %19 : complex<f32>
}

// -----
// pattern: complex-sin-to-parts complex-cos-to-parts
// pass: --convert-complex-to-standard
//
// `math.sinh` keeps a small imaginary part, which a difference of powers would lose.

func.func @circular(%x: complex<f32>) -> (complex<f32>, complex<f32>) {
  %sin = complex.sin %x : complex<f32>
  %cos = complex.cos %x : complex<f32>
  return %sin, %cos : complex<f32>, complex<f32>
}

// OUTPUT:
func.func @circular(%arg0: complex<f32>) -> (complex<f32>, complex<f32>) {
  %0 = complex.re %arg0 : complex<f32>
  %1 = complex.im %arg0 : complex<f32>
  %2 = math.cosh %1 : f32
  %3 = math.sinh %1 : f32
  %4 = math.sin %0 : f32
  %5 = arith.mulf %2, %4 : f32
  %6 = math.cos %0 : f32
  %7 = arith.mulf %3, %6 : f32
  %8 = complex.create %5, %7 : complex<f32>
  %9 = complex.re %arg0 : complex<f32>
  %10 = complex.im %arg0 : complex<f32>
  %11 = math.cosh %10 : f32
  %12 = math.sinh %10 : f32
  %13 = math.cos %9 : f32
  %14 = arith.mulf %11, %13 : f32
  %15 = arith.negf %12 : f32
  %16 = math.sin %9 : f32
  %17 = arith.mulf %15, %16 : f32
  %18 = complex.create %14, %17 : complex<f32>
  return %8, %18 : complex<f32>, complex<f32>
}

// -----
// pattern: complex-tanh-to-parts
// pass: --convert-complex-to-standard
//
// The selections at the end give the limits for infinite parts.

func.func @squash(%x: complex<f32>) -> complex<f32> {
  %tanh = complex.tanh %x : complex<f32>
  return %tanh : complex<f32>
}

// OUTPUT:
func.func @squash(%arg0: complex<f32>) -> complex<f32> {
  %0 = complex.re %arg0 : complex<f32>
  %1 = complex.im %arg0 : complex<f32>
  %cst = arith.constant -1.000000e+00 : f32
  %cst_0 = arith.constant 4.000000e+00 : f32
  %cst_1 = arith.constant 0x7F800000 : f32
  %2 = arith.addf %0, %0 : f32
  %3 = math.expm1 %2 : f32
  %4 = arith.mulf %cst, %2 : f32
  %5 = math.expm1 %4 : f32
  %6 = math.cos %1 : f32
  %7 = arith.addf %3, %5 : f32
  %8 = math.sin %1 : f32
  %9 = arith.mulf %6, %8 : f32
  %10 = arith.mulf %cst_0, %9 : f32
  %11 = arith.subf %3, %5 : f32
  %12 = arith.mulf %6, %6 : f32
  %13 = arith.mulf %12, %cst_0 : f32
  %14 = arith.addf %7, %13 : f32
  %15 = arith.divf %11, %14 : f32
  %16 = arith.divf %10, %14 : f32
  %17 = arith.cmpf oeq, %7, %cst_1 : f32
  %18 = math.copysign %cst, %0 : f32
  %19 = arith.select %17, %18, %15 : f32
  %cst_2 = arith.constant 0.000000e+00 : f32
  %20 = math.absf %0 : f32
  %21 = arith.cmpf oeq, %20, %cst_1 : f32
  %22 = arith.cmpf uno, %10, %10 : f32
  %true = arith.constant true
  %23 = arith.xori %21, %true : i1
  %24 = arith.andi %22, %23 : i1
  %cst_3 = arith.constant 0x7FC00000 : f32
  %25 = arith.select %24, %cst_3, %19 : f32
  %26 = arith.cmpf oeq, %1, %cst_2 : f32
  %27 = arith.andi %21, %22 : i1
  %28 = arith.ori %26, %27 : i1
  %29 = arith.select %28, %cst_2, %16 : f32
  %30 = complex.create %25, %29 : complex<f32>
  return %30 : complex<f32>
}

// -----
// pattern: complex-tan-to-parts
// pass: --convert-complex-to-standard
//
// The flags promise finite values, so most special cases are left out.

func.func @slope(%z: complex<f32>) -> complex<f32> {
  %tan = complex.tan %z fastmath<nnan,ninf> : complex<f32>
  return %tan : complex<f32>
}

// OUTPUT:
func.func @slope(%arg0: complex<f32>) -> complex<f32> {
  %0 = complex.re %arg0 : complex<f32>
  %1 = complex.im %arg0 : complex<f32>
  %cst = arith.constant -1.000000e+00 : f32
  %2 = arith.mulf %1, %cst fastmath<nnan,ninf> : f32
  %cst_0 = arith.constant -1.000000e+00 : f32
  %cst_1 = arith.constant 4.000000e+00 : f32
  %cst_2 = arith.constant 0x7F800000 : f32
  %3 = arith.addf %2, %2 fastmath<nnan,ninf> : f32
  %4 = math.expm1 %3 fastmath<nnan,ninf> : f32
  %5 = arith.mulf %cst_0, %3 fastmath<nnan,ninf> : f32
  %6 = math.expm1 %5 fastmath<nnan,ninf> : f32
  %7 = math.cos %0 fastmath<nnan,ninf> : f32
  %8 = arith.addf %4, %6 fastmath<nnan,ninf> : f32
  %9 = math.sin %0 fastmath<nnan,ninf> : f32
  %10 = arith.mulf %7, %9 fastmath<nnan,ninf> : f32
  %11 = arith.mulf %cst_1, %10 fastmath<nnan,ninf> : f32
  %12 = arith.subf %4, %6 fastmath<nnan,ninf> : f32
  %13 = arith.mulf %7, %7 fastmath<nnan,ninf> : f32
  %14 = arith.mulf %13, %cst_1 fastmath<nnan,ninf> : f32
  %15 = arith.addf %8, %14 fastmath<nnan,ninf> : f32
  %16 = arith.divf %12, %15 fastmath<nnan,ninf> : f32
  %17 = arith.divf %11, %15 fastmath<nnan,ninf> : f32
  %18 = arith.cmpf oeq, %8, %cst_2 fastmath<nnan,ninf> : f32
  %19 = math.copysign %cst_0, %2 fastmath<nnan,ninf> : f32
  %20 = arith.select %18, %19, %16 : f32
  %21 = arith.mulf %20, %cst fastmath<nnan,ninf> : f32
  %22 = complex.create %17, %21 : complex<f32>
  return %22 : complex<f32>
}

// -----
// pattern: complex-sqrt-to-parts
// pass: --convert-complex-to-standard
//
// The selections at the end give the results that C asks for at zero and infinity.

func.func @root(%x: complex<f32>) -> complex<f32> {
  %sqrt = complex.sqrt %x : complex<f32>
  return %sqrt : complex<f32>
}

// OUTPUT:
func.func @root(%arg0: complex<f32>) -> complex<f32> {
  %0 = complex.re %arg0 : complex<f32>
  %1 = complex.im %arg0 : complex<f32>
  %cst = arith.constant 0.000000e+00 : f32
  %2 = math.absf %0 : f32
  %3 = math.absf %1 : f32
  %4 = arith.maximumf %2, %3 : f32
  %5 = arith.minimumf %2, %3 : f32
  %6 = arith.divf %5, %4 : f32
  %7 = arith.mulf %6, %6 : f32
  %cst_0 = arith.constant 1.000000e+00 : f32
  %8 = arith.addf %7, %cst_0 : f32
  %9 = math.sqrt %4 : f32
  %cst_1 = arith.constant 2.500000e-01 : f32
  %10 = math.powf %8, %cst_1 : f32
  %11 = arith.mulf %9, %10 : f32
  %12 = arith.cmpf uno, %11, %11 : f32
  %13 = arith.select %12, %5, %11 : f32
  %14 = math.atan2 %1, %0 : f32
  %cst_2 = arith.constant 5.000000e-01 : f32
  %15 = arith.mulf %14, %cst_2 : f32
  %16 = math.sin %15 : f32
  %17 = math.cos %15 : f32
  %18 = arith.mulf %13, %17 : f32
  %19 = arith.cmpf oeq, %16, %cst : f32
  %20 = arith.mulf %13, %16 : f32
  %21 = arith.select %19, %cst, %20 : f32
  %cst_3 = arith.constant 0x7F800000 : f32
  %22 = math.absf %1 : f32
  %23 = arith.cmpf oeq, %22, %cst_3 : f32
  %cst_4 = arith.constant 0xFF800000 : f32
  %24 = arith.cmpf oeq, %0, %cst_4 : f32
  %25 = arith.cmpf oeq, %0, %cst_3 : f32
  %26 = arith.ori %23, %25 : i1
  %27 = arith.cmpf one, %22, %cst_3 : f32
  %28 = arith.andi %24, %27 : i1
  %29 = arith.select %28, %cst, %18 : f32
  %30 = arith.select %26, %cst_3, %29 : f32
  %31 = arith.ori %23, %24 : i1
  %32 = math.copysign %cst_3, %1 : f32
  %33 = arith.cmpf uno, %13, %13 : f32
  %cst_5 = arith.constant 0x7FC00000 : f32
  %34 = arith.select %33, %cst_5, %21 : f32
  %35 = arith.select %31, %32, %34 : f32
  %36 = arith.cmpf oeq, %13, %cst : f32
  %37 = arith.select %36, %cst, %30 : f32
  %38 = arith.select %36, %cst, %35 : f32
  %39 = complex.create %37, %38 : complex<f32>
  return %39 : complex<f32>
}

// -----
// pattern: complex-rsqrt-to-parts
// pass: --convert-complex-to-standard
//
// An infinite argument gives zero, and zero an infinite result.

func.func @inverse_root(%x: complex<f32>) -> complex<f32> {
  %rsqrt = complex.rsqrt %x : complex<f32>
  return %rsqrt : complex<f32>
}

// OUTPUT:
func.func @inverse_root(%arg0: complex<f32>) -> complex<f32> {
  %0 = complex.re %arg0 : complex<f32>
  %1 = complex.im %arg0 : complex<f32>
  %cst = arith.constant 0.000000e+00 : f32
  %cst_0 = arith.constant 0x7F800000 : f32
  %2 = math.atan2 %1, %0 : f32
  %cst_1 = arith.constant -5.000000e-01 : f32
  %3 = arith.mulf %2, %cst_1 : f32
  %4 = math.absf %0 : f32
  %5 = math.absf %1 : f32
  %6 = arith.maximumf %4, %5 : f32
  %7 = arith.minimumf %4, %5 : f32
  %8 = arith.divf %7, %6 : f32
  %9 = arith.mulf %8, %8 : f32
  %cst_2 = arith.constant 1.000000e+00 : f32
  %10 = arith.addf %9, %cst_2 : f32
  %11 = math.rsqrt %6 : f32
  %12 = math.rsqrt %10 : f32
  %13 = math.sqrt %12 : f32
  %14 = arith.mulf %11, %13 : f32
  %15 = math.rsqrt %7 : f32
  %16 = arith.cmpf uno, %14, %14 : f32
  %17 = arith.select %16, %15, %14 : f32
  %18 = math.cos %3 : f32
  %19 = math.sin %3 : f32
  %20 = arith.mulf %17, %18 : f32
  %21 = arith.mulf %17, %19 : f32
  %22 = math.absf %1 : f32
  %23 = arith.cmpf oeq, %22, %cst_0 : f32
  %24 = arith.cmpf uno, %0, %0 : f32
  %25 = arith.andi %23, %24 : i1
  %26 = math.absf %0 : f32
  %27 = arith.cmpf oeq, %26, %cst_0 : f32
  %28 = arith.ori %25, %27 : i1
  %29 = math.copysign %cst, %0 : f32
  %cst_3 = arith.constant -1.000000e+00 : f32
  %30 = math.copysign %cst, %1 : f32
  %31 = arith.mulf %cst_3, %30 : f32
  %32 = arith.select %28, %29, %20 : f32
  %33 = arith.select %28, %31, %21 : f32
  %34 = arith.cmpf oeq, %0, %cst : f32
  %35 = arith.cmpf oeq, %1, %cst : f32
  %36 = arith.andi %34, %35 : i1
  %cst_4 = arith.constant 0x7FC00000 : f32
  %37 = arith.select %36, %cst_0, %32 : f32
  %38 = arith.select %36, %cst_4, %33 : f32
  %39 = complex.create %37, %38 : complex<f32>
  return %39 : complex<f32>
}

// -----
// pattern: complex-log-to-parts complex-sign-to-parts complex-abs-to-parts
// pass: --convert-complex-to-standard
//
// Both are written with `complex.abs`, so they need its pattern too. The sign has the modulus 1, except that zero stays
// zero.

func.func @logarithm(%z: complex<f32>) -> complex<f32> {
  %log = complex.log %z : complex<f32>
  return %log : complex<f32>
}

func.func @polar(%z: complex<f32>) -> (complex<f32>, f32) {
  %direction = complex.sign %z : complex<f32>
  %size = complex.abs %z : complex<f32>
  return %direction, %size : complex<f32>, f32
}

// OUTPUT:
func.func @logarithm(%arg0: complex<f32>) -> complex<f32> {
  %0 = complex.re %arg0 : complex<f32>
  %1 = complex.im %arg0 : complex<f32>
  %2 = math.absf %0 : f32
  %3 = math.absf %1 : f32
  %4 = arith.maximumf %2, %3 : f32
  %5 = arith.minimumf %2, %3 : f32
  %6 = arith.divf %5, %4 : f32
  %7 = arith.mulf %6, %6 : f32
  %cst = arith.constant 1.000000e+00 : f32
  %8 = arith.addf %7, %cst : f32
  %9 = math.sqrt %8 : f32
  %10 = arith.mulf %4, %9 : f32
  %11 = arith.cmpf uno, %10, %10 : f32
  %12 = arith.select %11, %5, %10 : f32
  %13 = math.log %12 : f32
  %14 = complex.re %arg0 : complex<f32>
  %15 = complex.im %arg0 : complex<f32>
  %16 = math.atan2 %15, %14 : f32
  %17 = complex.create %13, %16 : complex<f32>
  return %17 : complex<f32>
}
func.func @polar(%arg0: complex<f32>) -> (complex<f32>, f32) {
  %0 = complex.re %arg0 : complex<f32>
  %1 = complex.im %arg0 : complex<f32>
  %cst = arith.constant 0.000000e+00 : f32
  %2 = arith.cmpf oeq, %0, %cst : f32
  %3 = arith.cmpf oeq, %1, %cst : f32
  %4 = arith.andi %2, %3 : i1
  %5 = complex.re %arg0 : complex<f32>
  %6 = complex.im %arg0 : complex<f32>
  %7 = math.absf %5 : f32
  %8 = math.absf %6 : f32
  %9 = arith.maximumf %7, %8 : f32
  %10 = arith.minimumf %7, %8 : f32
  %11 = arith.divf %10, %9 : f32
  %12 = arith.mulf %11, %11 : f32
  %cst_0 = arith.constant 1.000000e+00 : f32
  %13 = arith.addf %12, %cst_0 : f32
  %14 = math.sqrt %13 : f32
  %15 = arith.mulf %9, %14 : f32
  %16 = arith.cmpf uno, %15, %15 : f32
  %17 = arith.select %16, %10, %15 : f32
  %18 = arith.divf %0, %17 : f32
  %19 = arith.divf %1, %17 : f32
  %20 = complex.create %18, %19 : complex<f32>
  %21 = arith.select %4, %arg0, %20 : complex<f32>
  %22 = complex.re %arg0 : complex<f32>
  %23 = complex.im %arg0 : complex<f32>
  %24 = math.absf %22 : f32
  %25 = math.absf %23 : f32
  %26 = arith.maximumf %24, %25 : f32
  %27 = arith.minimumf %24, %25 : f32
  %28 = arith.divf %27, %26 : f32
  %29 = arith.mulf %28, %28 : f32
  %cst_1 = arith.constant 1.000000e+00 : f32
  %30 = arith.addf %29, %cst_1 : f32
  %31 = math.sqrt %30 : f32
  %32 = arith.mulf %26, %31 : f32
  %33 = arith.cmpf uno, %32, %32 : f32
  %34 = arith.select %33, %27, %32 : f32
  return %21, %34 : complex<f32>, f32
}

// -----
// pattern: complex-powi-to-parts complex-pow-to-parts complex-abs-to-parts
// pass: --convert-complex-to-standard
//
// `complex.powi` is written with `complex.pow`, and that with `complex.abs`. The selections at the end of a power
// handle the bases 0, 1 and infinity, and the exponent 0.

func.func @by_integer(%z: complex<f32>, %n: i32) -> complex<f32> {
  %power = complex.powi %z, %n : complex<f32>, i32
  return %power : complex<f32>
}

func.func @size_of_power(%z: complex<f32>, %w: complex<f32>) -> f32 {
  %power = complex.pow %z, %w : complex<f32>
  %size = complex.abs %power : complex<f32>
  return %size : f32
}

// OUTPUT:
func.func @by_integer(%arg0: complex<f32>, %arg1: i32) -> complex<f32> {
  %0 = arith.sitofp %arg1 : i32 to f32
  %cst = arith.constant 0.000000e+00 : f32
  %1 = complex.create %0, %cst : complex<f32>
  %2 = complex.re %1 : complex<f32>
  %3 = complex.im %1 : complex<f32>
  %4 = complex.re %arg0 : complex<f32>
  %5 = complex.im %arg0 : complex<f32>
  %6 = complex.re %arg0 : complex<f32>
  %7 = complex.im %arg0 : complex<f32>
  %8 = math.absf %6 : f32
  %9 = math.absf %7 : f32
  %10 = arith.maximumf %8, %9 : f32
  %11 = arith.minimumf %8, %9 : f32
  %12 = arith.divf %11, %10 : f32
  %13 = arith.mulf %12, %12 : f32
  %cst_0 = arith.constant 1.000000e+00 : f32
  %14 = arith.addf %13, %cst_0 : f32
  %15 = math.sqrt %14 : f32
  %16 = arith.mulf %10, %15 : f32
  %17 = arith.cmpf uno, %16, %16 : f32
  %18 = arith.select %17, %11, %16 : f32
  %19 = math.atan2 %5, %4 : f32
  %20 = math.powf %18, %2 : f32
  %21 = arith.negf %3 : f32
  %22 = arith.mulf %21, %19 : f32
  %23 = math.exp %22 : f32
  %24 = arith.mulf %20, %23 : f32
  %25 = arith.mulf %2, %19 : f32
  %26 = math.log %18 : f32
  %27 = arith.mulf %3, %26 : f32
  %28 = arith.addf %25, %27 : f32
  %29 = math.cos %28 : f32
  %30 = math.sin %28 : f32
  %31 = arith.mulf %24, %29 : f32
  %32 = arith.mulf %24, %30 : f32
  %33 = complex.create %31, %32 : complex<f32>
  %cst_1 = arith.constant 0.000000e+00 : f32
  %cst_2 = arith.constant 1.000000e+00 : f32
  %cst_3 = arith.constant 0x7F800000 : f32
  %34 = complex.create %cst_1, %cst_1 : complex<f32>
  %35 = complex.create %cst_2, %cst_1 : complex<f32>
  %36 = arith.cmpf oeq, %3, %cst_1 : f32
  %37 = arith.cmpf oeq, %5, %cst_1 : f32
  %38 = arith.cmpf oeq, %2, %cst_1 : f32
  %39 = arith.cmpf oeq, %18, %cst_1 : f32
  %40 = arith.andi %39, %36 : i1
  %41 = arith.cmpf ole, %cst_1, %2 : f32
  %42 = arith.andi %40, %41 : i1
  %43 = arith.select %38, %35, %34 : complex<f32>
  %44 = arith.select %42, %43, %33 : complex<f32>
  %45 = arith.andi %38, %36 : i1
  %46 = arith.select %45, %35, %44 : complex<f32>
  %47 = arith.cmpf oeq, %4, %cst_2 : f32
  %48 = arith.andi %47, %37 : i1
  %49 = arith.select %48, %35, %46 : complex<f32>
  %50 = arith.cmpf oeq, %4, %cst_3 : f32
  %51 = arith.andi %50, %37 : i1
  %52 = arith.cmpf ogt, %2, %cst_1 : f32
  %53 = arith.andi %36, %52 : i1
  %54 = arith.andi %51, %53 : i1
  %55 = complex.create %cst_3, %cst_1 : complex<f32>
  %56 = arith.select %54, %55, %49 : complex<f32>
  %57 = arith.cmpf olt, %2, %cst_1 : f32
  %58 = arith.andi %36, %57 : i1
  %59 = arith.andi %51, %58 : i1
  %60 = arith.select %59, %34, %56 : complex<f32>
  return %60 : complex<f32>
}
func.func @size_of_power(%arg0: complex<f32>, %arg1: complex<f32>) -> f32 {
  %0 = complex.re %arg1 : complex<f32>
  %1 = complex.im %arg1 : complex<f32>
  %2 = complex.re %arg0 : complex<f32>
  %3 = complex.im %arg0 : complex<f32>
  %4 = complex.re %arg0 : complex<f32>
  %5 = complex.im %arg0 : complex<f32>
  %6 = math.absf %4 : f32
  %7 = math.absf %5 : f32
  %8 = arith.maximumf %6, %7 : f32
  %9 = arith.minimumf %6, %7 : f32
  %10 = arith.divf %9, %8 : f32
  %11 = arith.mulf %10, %10 : f32
  %cst = arith.constant 1.000000e+00 : f32
  %12 = arith.addf %11, %cst : f32
  %13 = math.sqrt %12 : f32
  %14 = arith.mulf %8, %13 : f32
  %15 = arith.cmpf uno, %14, %14 : f32
  %16 = arith.select %15, %9, %14 : f32
  %17 = math.atan2 %3, %2 : f32
  %18 = math.powf %16, %0 : f32
  %19 = arith.negf %1 : f32
  %20 = arith.mulf %19, %17 : f32
  %21 = math.exp %20 : f32
  %22 = arith.mulf %18, %21 : f32
  %23 = arith.mulf %0, %17 : f32
  %24 = math.log %16 : f32
  %25 = arith.mulf %1, %24 : f32
  %26 = arith.addf %23, %25 : f32
  %27 = math.cos %26 : f32
  %28 = math.sin %26 : f32
  %29 = arith.mulf %22, %27 : f32
  %30 = arith.mulf %22, %28 : f32
  %31 = complex.create %29, %30 : complex<f32>
  %cst_0 = arith.constant 0.000000e+00 : f32
  %cst_1 = arith.constant 1.000000e+00 : f32
  %cst_2 = arith.constant 0x7F800000 : f32
  %32 = complex.create %cst_0, %cst_0 : complex<f32>
  %33 = complex.create %cst_1, %cst_0 : complex<f32>
  %34 = arith.cmpf oeq, %1, %cst_0 : f32
  %35 = arith.cmpf oeq, %3, %cst_0 : f32
  %36 = arith.cmpf oeq, %0, %cst_0 : f32
  %37 = arith.cmpf oeq, %16, %cst_0 : f32
  %38 = arith.andi %37, %34 : i1
  %39 = arith.cmpf ole, %cst_0, %0 : f32
  %40 = arith.andi %38, %39 : i1
  %41 = arith.select %36, %33, %32 : complex<f32>
  %42 = arith.select %40, %41, %31 : complex<f32>
  %43 = arith.andi %36, %34 : i1
  %44 = arith.select %43, %33, %42 : complex<f32>
  %45 = arith.cmpf oeq, %2, %cst_1 : f32
  %46 = arith.andi %45, %35 : i1
  %47 = arith.select %46, %33, %44 : complex<f32>
  %48 = arith.cmpf oeq, %2, %cst_2 : f32
  %49 = arith.andi %48, %35 : i1
  %50 = arith.cmpf ogt, %0, %cst_0 : f32
  %51 = arith.andi %34, %50 : i1
  %52 = arith.andi %49, %51 : i1
  %53 = complex.create %cst_2, %cst_0 : complex<f32>
  %54 = arith.select %52, %53, %47 : complex<f32>
  %55 = arith.cmpf olt, %0, %cst_0 : f32
  %56 = arith.andi %34, %55 : i1
  %57 = arith.andi %49, %56 : i1
  %58 = arith.select %57, %32, %54 : complex<f32>
  %59 = complex.re %58 : complex<f32>
  %60 = complex.im %58 : complex<f32>
  %61 = math.absf %59 : f32
  %62 = math.absf %60 : f32
  %63 = arith.maximumf %61, %62 : f32
  %64 = arith.minimumf %61, %62 : f32
  %65 = arith.divf %64, %63 : f32
  %66 = arith.mulf %65, %65 : f32
  %cst_3 = arith.constant 1.000000e+00 : f32
  %67 = arith.addf %66, %cst_3 : f32
  %68 = math.sqrt %67 : f32
  %69 = arith.mulf %63, %68 : f32
  %70 = arith.cmpf uno, %69, %69 : f32
  %71 = arith.select %70, %64, %69 : f32
  return %71 : f32
}

// -----
// pattern: complex-atan2-to-parts complex-add-to-parts complex-mul-to-parts complex-sqrt-to-parts complex-div-to-parts
// pattern: complex-log-to-parts complex-abs-to-parts
// pass: --convert-complex-to-standard=complex-range=basic
//
// `complex.atan2` is written with the ops of the second function, so it needs all of their patterns.

func.func @angle(%y: complex<f32>, %x: complex<f32>) -> complex<f32> {
  %angle = complex.atan2 %y, %x fastmath<nnan,ninf> : complex<f32>
  return %angle : complex<f32>
}

func.func @ingredients(%z: complex<f32>) -> f32 {
  %square = complex.mul %z, %z : complex<f32>
  %sum = complex.add %square, %z : complex<f32>
  %root = complex.sqrt %sum fastmath<nnan,ninf> : complex<f32>
  %ratio = complex.div %z, %root : complex<f32>
  %log = complex.log %ratio : complex<f32>
  %size = complex.abs %log : complex<f32>
  return %size : f32
}

// OUTPUT:
func.func @angle(%arg0: complex<f32>, %arg1: complex<f32>) -> complex<f32> {
  %cst = arith.constant 0.000000e+00 : f32
  %0 = complex.re %arg1 : complex<f32>
  %1 = complex.im %arg1 : complex<f32>
  %2 = complex.re %arg1 : complex<f32>
  %3 = complex.im %arg1 : complex<f32>
  %4 = arith.mulf %0, %2 fastmath<nnan,ninf> : f32
  %5 = arith.mulf %1, %3 fastmath<nnan,ninf> : f32
  %6 = arith.subf %4, %5 fastmath<nnan,ninf> : f32
  %7 = arith.mulf %1, %2 fastmath<nnan,ninf> : f32
  %8 = arith.mulf %0, %3 fastmath<nnan,ninf> : f32
  %9 = arith.addf %7, %8 fastmath<nnan,ninf> : f32
  %10 = complex.create %6, %9 : complex<f32>
  %11 = complex.re %arg0 : complex<f32>
  %12 = complex.im %arg0 : complex<f32>
  %13 = complex.re %arg0 : complex<f32>
  %14 = complex.im %arg0 : complex<f32>
  %15 = arith.mulf %11, %13 fastmath<nnan,ninf> : f32
  %16 = arith.mulf %12, %14 fastmath<nnan,ninf> : f32
  %17 = arith.subf %15, %16 fastmath<nnan,ninf> : f32
  %18 = arith.mulf %12, %13 fastmath<nnan,ninf> : f32
  %19 = arith.mulf %11, %14 fastmath<nnan,ninf> : f32
  %20 = arith.addf %18, %19 fastmath<nnan,ninf> : f32
  %21 = complex.create %17, %20 : complex<f32>
  %22 = complex.re %10 : complex<f32>
  %23 = complex.im %10 : complex<f32>
  %24 = complex.re %21 : complex<f32>
  %25 = complex.im %21 : complex<f32>
  %26 = arith.addf %22, %24 fastmath<nnan,ninf> : f32
  %27 = arith.addf %23, %25 fastmath<nnan,ninf> : f32
  %28 = complex.create %26, %27 : complex<f32>
  %29 = complex.re %28 : complex<f32>
  %30 = complex.im %28 : complex<f32>
  %cst_0 = arith.constant 0.000000e+00 : f32
  %31 = math.absf %29 fastmath<nnan,ninf> : f32
  %32 = math.absf %30 fastmath<nnan,ninf> : f32
  %33 = arith.maximumf %31, %32 fastmath<nnan,ninf> : f32
  %34 = arith.minimumf %31, %32 fastmath<nnan,ninf> : f32
  %35 = arith.divf %34, %33 : f32
  %36 = arith.mulf %35, %35 : f32
  %cst_1 = arith.constant 1.000000e+00 : f32
  %37 = arith.addf %36, %cst_1 : f32
  %38 = math.sqrt %33 : f32
  %cst_2 = arith.constant 2.500000e-01 : f32
  %39 = math.powf %37, %cst_2 : f32
  %40 = arith.mulf %38, %39 : f32
  %41 = arith.cmpf uno, %40, %40 : f32
  %42 = arith.select %41, %34, %40 : f32
  %43 = math.atan2 %30, %29 fastmath<nnan,ninf> : f32
  %cst_3 = arith.constant 5.000000e-01 : f32
  %44 = arith.mulf %43, %cst_3 fastmath<nnan,ninf> : f32
  %45 = math.sin %44 fastmath<nnan,ninf> : f32
  %46 = math.cos %44 fastmath<nnan,ninf> : f32
  %47 = arith.mulf %42, %46 fastmath<nnan,ninf> : f32
  %48 = arith.cmpf oeq, %45, %cst_0 fastmath<nnan,ninf> : f32
  %49 = arith.mulf %42, %45 fastmath<nnan,ninf> : f32
  %50 = arith.select %48, %cst_0, %49 : f32
  %51 = arith.cmpf oeq, %42, %cst_0 fastmath<nnan,ninf> : f32
  %52 = arith.select %51, %cst_0, %47 : f32
  %53 = arith.select %51, %cst_0, %50 : f32
  %54 = complex.create %52, %53 : complex<f32>
  %cst_4 = arith.constant 1.000000e+00 : f32
  %55 = complex.create %cst, %cst_4 : complex<f32>
  %56 = complex.re %55 : complex<f32>
  %57 = complex.im %55 : complex<f32>
  %58 = complex.re %arg0 : complex<f32>
  %59 = complex.im %arg0 : complex<f32>
  %60 = arith.mulf %56, %58 fastmath<nnan,ninf> : f32
  %61 = arith.mulf %57, %59 fastmath<nnan,ninf> : f32
  %62 = arith.subf %60, %61 fastmath<nnan,ninf> : f32
  %63 = arith.mulf %57, %58 fastmath<nnan,ninf> : f32
  %64 = arith.mulf %56, %59 fastmath<nnan,ninf> : f32
  %65 = arith.addf %63, %64 fastmath<nnan,ninf> : f32
  %66 = complex.create %62, %65 : complex<f32>
  %67 = complex.re %arg1 : complex<f32>
  %68 = complex.im %arg1 : complex<f32>
  %69 = complex.re %66 : complex<f32>
  %70 = complex.im %66 : complex<f32>
  %71 = arith.addf %67, %69 fastmath<nnan,ninf> : f32
  %72 = arith.addf %68, %70 fastmath<nnan,ninf> : f32
  %73 = complex.create %71, %72 : complex<f32>
  %74 = complex.re %73 : complex<f32>
  %75 = complex.im %73 : complex<f32>
  %76 = complex.re %54 : complex<f32>
  %77 = complex.im %54 : complex<f32>
  %78 = arith.mulf %76, %76 fastmath<nnan,ninf> : f32
  %79 = arith.mulf %77, %77 fastmath<nnan,ninf> : f32
  %80 = arith.addf %78, %79 fastmath<nnan,ninf> : f32
  %81 = arith.mulf %74, %76 fastmath<nnan,ninf> : f32
  %82 = arith.mulf %75, %77 fastmath<nnan,ninf> : f32
  %83 = arith.addf %81, %82 fastmath<nnan,ninf> : f32
  %84 = arith.mulf %75, %76 fastmath<nnan,ninf> : f32
  %85 = arith.mulf %74, %77 fastmath<nnan,ninf> : f32
  %86 = arith.subf %84, %85 fastmath<nnan,ninf> : f32
  %87 = arith.divf %83, %80 fastmath<nnan,ninf> : f32
  %88 = arith.divf %86, %80 fastmath<nnan,ninf> : f32
  %89 = complex.create %87, %88 : complex<f32>
  %90 = complex.re %89 : complex<f32>
  %91 = complex.im %89 : complex<f32>
  %92 = math.absf %90 fastmath<nnan,ninf> : f32
  %93 = math.absf %91 fastmath<nnan,ninf> : f32
  %94 = arith.maximumf %92, %93 fastmath<nnan,ninf> : f32
  %95 = arith.minimumf %92, %93 fastmath<nnan,ninf> : f32
  %96 = arith.divf %95, %94 : f32
  %97 = arith.mulf %96, %96 : f32
  %cst_5 = arith.constant 1.000000e+00 : f32
  %98 = arith.addf %97, %cst_5 : f32
  %99 = math.sqrt %98 : f32
  %100 = arith.mulf %94, %99 : f32
  %101 = arith.cmpf uno, %100, %100 : f32
  %102 = arith.select %101, %95, %100 : f32
  %103 = math.log %102 fastmath<nnan,ninf> : f32
  %104 = complex.re %89 : complex<f32>
  %105 = complex.im %89 : complex<f32>
  %106 = math.atan2 %105, %104 fastmath<nnan,ninf> : f32
  %107 = complex.create %103, %106 : complex<f32>
  %cst_6 = arith.constant -1.000000e+00 : f32
  %108 = complex.create %cst, %cst_6 : complex<f32>
  %109 = complex.re %108 : complex<f32>
  %110 = complex.im %108 : complex<f32>
  %111 = complex.re %107 : complex<f32>
  %112 = complex.im %107 : complex<f32>
  %113 = arith.mulf %109, %111 fastmath<nnan,ninf> : f32
  %114 = arith.mulf %110, %112 fastmath<nnan,ninf> : f32
  %115 = arith.subf %113, %114 fastmath<nnan,ninf> : f32
  %116 = arith.mulf %110, %111 fastmath<nnan,ninf> : f32
  %117 = arith.mulf %109, %112 fastmath<nnan,ninf> : f32
  %118 = arith.addf %116, %117 fastmath<nnan,ninf> : f32
  %119 = complex.create %115, %118 : complex<f32>
  return %119 : complex<f32>
}
func.func @ingredients(%arg0: complex<f32>) -> f32 {
  %0 = complex.re %arg0 : complex<f32>
  %1 = complex.im %arg0 : complex<f32>
  %2 = complex.re %arg0 : complex<f32>
  %3 = complex.im %arg0 : complex<f32>
  %4 = arith.mulf %0, %2 : f32
  %5 = arith.mulf %1, %3 : f32
  %6 = arith.subf %4, %5 : f32
  %7 = arith.mulf %1, %2 : f32
  %8 = arith.mulf %0, %3 : f32
  %9 = arith.addf %7, %8 : f32
  %10 = complex.create %6, %9 : complex<f32>
  %11 = complex.re %10 : complex<f32>
  %12 = complex.im %10 : complex<f32>
  %13 = complex.re %arg0 : complex<f32>
  %14 = complex.im %arg0 : complex<f32>
  %15 = arith.addf %11, %13 : f32
  %16 = arith.addf %12, %14 : f32
  %17 = complex.create %15, %16 : complex<f32>
  %18 = complex.re %17 : complex<f32>
  %19 = complex.im %17 : complex<f32>
  %cst = arith.constant 0.000000e+00 : f32
  %20 = math.absf %18 fastmath<nnan,ninf> : f32
  %21 = math.absf %19 fastmath<nnan,ninf> : f32
  %22 = arith.maximumf %20, %21 fastmath<nnan,ninf> : f32
  %23 = arith.minimumf %20, %21 fastmath<nnan,ninf> : f32
  %24 = arith.divf %23, %22 : f32
  %25 = arith.mulf %24, %24 : f32
  %cst_0 = arith.constant 1.000000e+00 : f32
  %26 = arith.addf %25, %cst_0 : f32
  %27 = math.sqrt %22 : f32
  %cst_1 = arith.constant 2.500000e-01 : f32
  %28 = math.powf %26, %cst_1 : f32
  %29 = arith.mulf %27, %28 : f32
  %30 = arith.cmpf uno, %29, %29 : f32
  %31 = arith.select %30, %23, %29 : f32
  %32 = math.atan2 %19, %18 fastmath<nnan,ninf> : f32
  %cst_2 = arith.constant 5.000000e-01 : f32
  %33 = arith.mulf %32, %cst_2 fastmath<nnan,ninf> : f32
  %34 = math.sin %33 fastmath<nnan,ninf> : f32
  %35 = math.cos %33 fastmath<nnan,ninf> : f32
  %36 = arith.mulf %31, %35 fastmath<nnan,ninf> : f32
  %37 = arith.cmpf oeq, %34, %cst fastmath<nnan,ninf> : f32
  %38 = arith.mulf %31, %34 fastmath<nnan,ninf> : f32
  %39 = arith.select %37, %cst, %38 : f32
  %40 = arith.cmpf oeq, %31, %cst fastmath<nnan,ninf> : f32
  %41 = arith.select %40, %cst, %36 : f32
  %42 = arith.select %40, %cst, %39 : f32
  %43 = complex.create %41, %42 : complex<f32>
  %44 = complex.re %arg0 : complex<f32>
  %45 = complex.im %arg0 : complex<f32>
  %46 = complex.re %43 : complex<f32>
  %47 = complex.im %43 : complex<f32>
  %48 = arith.mulf %46, %46 : f32
  %49 = arith.mulf %47, %47 : f32
  %50 = arith.addf %48, %49 : f32
  %51 = arith.mulf %44, %46 : f32
  %52 = arith.mulf %45, %47 : f32
  %53 = arith.addf %51, %52 : f32
  %54 = arith.mulf %45, %46 : f32
  %55 = arith.mulf %44, %47 : f32
  %56 = arith.subf %54, %55 : f32
  %57 = arith.divf %53, %50 : f32
  %58 = arith.divf %56, %50 : f32
  %59 = complex.create %57, %58 : complex<f32>
  %60 = complex.re %59 : complex<f32>
  %61 = complex.im %59 : complex<f32>
  %62 = math.absf %60 : f32
  %63 = math.absf %61 : f32
  %64 = arith.maximumf %62, %63 : f32
  %65 = arith.minimumf %62, %63 : f32
  %66 = arith.divf %65, %64 : f32
  %67 = arith.mulf %66, %66 : f32
  %cst_3 = arith.constant 1.000000e+00 : f32
  %68 = arith.addf %67, %cst_3 : f32
  %69 = math.sqrt %68 : f32
  %70 = arith.mulf %64, %69 : f32
  %71 = arith.cmpf uno, %70, %70 : f32
  %72 = arith.select %71, %65, %70 : f32
  %73 = math.log %72 : f32
  %74 = complex.re %59 : complex<f32>
  %75 = complex.im %59 : complex<f32>
  %76 = math.atan2 %75, %74 : f32
  %77 = complex.create %73, %76 : complex<f32>
  %78 = complex.re %77 : complex<f32>
  %79 = complex.im %77 : complex<f32>
  %80 = math.absf %78 : f32
  %81 = math.absf %79 : f32
  %82 = arith.maximumf %80, %81 : f32
  %83 = arith.minimumf %80, %81 : f32
  %84 = arith.divf %83, %82 : f32
  %85 = arith.mulf %84, %84 : f32
  %cst_4 = arith.constant 1.000000e+00 : f32
  %86 = arith.addf %85, %cst_4 : f32
  %87 = math.sqrt %86 : f32
  %88 = arith.mulf %82, %87 : f32
  %89 = arith.cmpf uno, %88, %88 : f32
  %90 = arith.select %89, %83, %88 : f32
  return %90 : f32
}
