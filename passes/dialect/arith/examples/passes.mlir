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
