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
// pattern: uplift-to-fma
// pass: --math-uplift-to-fma
//
// Fusing skips a rounding, so both ops must allow it with `contract`.

func.func @multiply_add(%a: f32, %b: f32, %c: f32) -> (f32, f32) {
  %product = arith.mulf %a, %b fastmath<contract> : f32
  %fused = arith.addf %c, %product fastmath<contract> : f32
  %stays = arith.addf %c, %product : f32
  return %fused, %stays : f32, f32
}

// OUTPUT:
func.func @multiply_add(%arg0: f32, %arg1: f32, %arg2: f32) -> (f32, f32) {
  %0 = arith.mulf %arg0, %arg1 fastmath<contract> : f32
  %1 = math.fma %arg0, %arg1, %arg2 fastmath<contract> : f32
  %2 = arith.addf %arg2, %0 : f32
  return %1, %2 : f32, f32
}
