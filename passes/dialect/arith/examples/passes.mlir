// pass: --arith-expand

func.func @pages(%bytes: i32, %page: i32) -> i32 {
  %r = arith.ceildivui %bytes, %page : i32
  return %r : i32
}

// OUTPUT:
func.func @pages(%arg0: i32, %arg1: i32) -> i32 {
  %c0_i32 = arith.constant 0 : i32
  %c1_i32 = arith.constant 1 : i32
  %0 = arith.subi %arg0, %c1_i32 : i32
  %1 = arith.divui %0, %arg1 : i32
  %2 = arith.addi %1, %c1_i32 : i32
  %3 = arith.cmpi eq, %arg0, %c0_i32 : i32
  %4 = arith.select %3, %c0_i32, %2 : i32
  return %4 : i32
}

// -----
// pass: --arith-unsigned-when-equivalent
// pass: --int-range-optimizations

func.func @digit(%byte: i8) -> (i32, i1) {
  %c10 = arith.constant 10 : i32
  %wide = arith.extui %byte : i8 to i32
  %digit = arith.remsi %wide, %c10 : i32
  %small = arith.cmpi slt, %digit, %c10 : i32
  return %digit, %small : i32, i1
}

// OUTPUT:
func.func @digit(%arg0: i8) -> (i32, i1) {
  %c10_i32 = arith.constant 10 : i32
  %0 = arith.extui %arg0 : i8 to i32
  %1 = arith.remui %0, %c10_i32 : i32
  %2 = arith.cmpi ult, %1, %c10_i32 : i32
  return %1, %2 : i32, i1
}

// OUTPUT:
func.func @digit(%arg0: i8) -> (i32, i1) {
  %true = arith.constant true
  %c10_i32 = arith.constant 10 : i32
  %0 = arith.extui %arg0 : i8 to i32
  %1 = arith.remsi %0, %c10_i32 : i32
  return %1, %true : i32, i1
}

// -----
// pass: --math-uplift-to-fma

func.func @axpy(%a: f32, %x: f32, %y: f32) -> f32 {
  %ax = arith.mulf %a, %x fastmath<contract> : f32
  %r = arith.addf %ax, %y fastmath<contract> : f32
  return %r : f32
}

// OUTPUT:
func.func @axpy(%arg0: f32, %arg1: f32, %arg2: f32) -> f32 {
  %0 = math.fma %arg0, %arg1, %arg2 fastmath<contract> : f32
  return %0 : f32
}

// -----
// pass: --test-math-algebraic-simplification

func.func @square(%x: f32) -> f32 {
  %two = arith.constant 2.0 : f32
  %r = math.powf %x, %two : f32
  return %r : f32
}

// OUTPUT:
func.func @square(%arg0: f32) -> f32 {
  %0 = arith.mulf %arg0, %arg0 : f32
  return %0 : f32
}

// -----
// pass: --test-math-polynomial-approximation
// pass: --convert-math-to-libm
// pass: --convert-math-to-llvm

func.func @grow(%x: f32) -> f32 {
  %r = math.exp %x : f32
  return %r : f32
}

// OUTPUT:
func.func @grow(%arg0: f32) -> f32 {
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

// OUTPUT:
func.func private @expf(f32) -> f32 attributes {llvm.readnone}
func.func @grow(%arg0: f32) -> f32 {
  %0 = call @expf(%arg0) : (f32) -> f32
  return %0 : f32
}

// OUTPUT:
func.func @grow(%arg0: f32) -> f32 {
  %0 = llvm.intr.exp(%arg0) : (f32) -> f32
  return %0 : f32
}

// -----
// pass: --convert-math-to-funcs

func.func @power(%x: i32, %n: i32) -> i32 {
  %r = math.ipowi %x, %n : i32
  return %r : i32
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
func.func @power(%arg0: i32, %arg1: i32) -> i32 {
  %0 = call @__mlir_math_ipowi_i32(%arg0, %arg1) : (i32, i32) -> i32
  return %0 : i32
}

// -----
// pass: --convert-complex-to-standard
// pass: --convert-complex-to-llvm

func.func @square(%z: complex<f32>) -> complex<f32> {
  %r = complex.mul %z, %z : complex<f32>
  return %r : complex<f32>
}

// OUTPUT:
func.func @square(%arg0: complex<f32>) -> complex<f32> {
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
  return %10 : complex<f32>
}

// OUTPUT:
func.func @square(%arg0: complex<f32>) -> complex<f32> {
  %0 = builtin.unrealized_conversion_cast %arg0 : complex<f32> to !llvm.struct<(f32, f32)>
  %1 = llvm.extractvalue %0[0] : !llvm.struct<(f32, f32)> 
  %2 = llvm.extractvalue %0[1] : !llvm.struct<(f32, f32)> 
  %3 = llvm.extractvalue %0[0] : !llvm.struct<(f32, f32)> 
  %4 = llvm.extractvalue %0[1] : !llvm.struct<(f32, f32)> 
  %5 = llvm.fmul %3, %1 : f32
  %6 = llvm.fmul %4, %2 : f32
  %7 = llvm.fsub %5, %6 : f32
  %8 = llvm.fmul %2, %3 : f32
  %9 = llvm.fmul %1, %4 : f32
  %10 = llvm.fadd %8, %9 : f32
  %11 = llvm.mlir.poison : !llvm.struct<(f32, f32)>
  %12 = llvm.insertvalue %7, %11[0] : !llvm.struct<(f32, f32)> 
  %13 = llvm.insertvalue %10, %12[1] : !llvm.struct<(f32, f32)> 
  %14 = builtin.unrealized_conversion_cast %13 : !llvm.struct<(f32, f32)> to complex<f32>
  return %14 : complex<f32>
}

// -----
// pass: --convert-complex-to-libm

func.func @root(%z: complex<f32>) -> complex<f32> {
  %r = complex.sqrt %z : complex<f32>
  return %r : complex<f32>
}

// OUTPUT:
func.func private @csqrtf(complex<f32>) -> complex<f32>
func.func @root(%arg0: complex<f32>) -> complex<f32> {
  %0 = call @csqrtf(%arg0) : (complex<f32>) -> complex<f32>
  return %0 : complex<f32>
}
