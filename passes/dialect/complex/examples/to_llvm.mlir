// pattern: complex-re-to-llvm complex-im-to-llvm complex-create-to-llvm complex-constant-to-llvm
// pass: --convert-complex-to-llvm
//
// A complex number is a struct of its real and its imaginary part.

func.func @swap(%z: complex<f32>) -> (complex<f32>, complex<f32>) {
  %re = complex.re %z : complex<f32>
  %im = complex.im %z : complex<f32>
  %swapped = complex.create %im, %re : complex<f32>
  %i = complex.constant [0.0 : f32, 1.0 : f32] : complex<f32>
  return %swapped, %i : complex<f32>, complex<f32>
}

// OUTPUT:
func.func @swap(%arg0: complex<f32>) -> (complex<f32>, complex<f32>) {
  %0 = builtin.unrealized_conversion_cast %arg0 : complex<f32> to !llvm.struct<(f32, f32)>
  %1 = llvm.extractvalue %0[0] : !llvm.struct<(f32, f32)> 
  %2 = llvm.extractvalue %0[1] : !llvm.struct<(f32, f32)> 
  %3 = llvm.mlir.poison : !llvm.struct<(f32, f32)>
  %4 = llvm.insertvalue %2, %3[0] : !llvm.struct<(f32, f32)> 
  %5 = llvm.insertvalue %1, %4[1] : !llvm.struct<(f32, f32)> 
  %6 = builtin.unrealized_conversion_cast %5 : !llvm.struct<(f32, f32)> to complex<f32>
  %7 = llvm.mlir.constant([0.000000e+00 : f32, 1.000000e+00 : f32]) : !llvm.struct<(f32, f32)>
  %8 = builtin.unrealized_conversion_cast %7 : !llvm.struct<(f32, f32)> to complex<f32>
  return %6, %8 : complex<f32>, complex<f32>
}

// -----
// pattern: complex-abs-to-llvm
// pass: --convert-complex-to-llvm
//
// Only the ratio of the parts is squared, so large ones do not overflow.

func.func @size(%x: complex<f32>) -> f32 {
  %abs = complex.abs %x : complex<f32>
  return %abs : f32
}

// OUTPUT:
func.func @size(%arg0: complex<f32>) -> f32 {
  %0 = builtin.unrealized_conversion_cast %arg0 : complex<f32> to !llvm.struct<(f32, f32)>
  %1 = llvm.extractvalue %0[0] : !llvm.struct<(f32, f32)> 
  %2 = llvm.extractvalue %0[1] : !llvm.struct<(f32, f32)> 
  %3 = llvm.intr.fabs(%1) : (f32) -> f32
  %4 = llvm.intr.fabs(%2) : (f32) -> f32
  %5 = llvm.intr.maximum(%3, %4) : (f32, f32) -> f32
  %6 = llvm.intr.minimum(%3, %4) : (f32, f32) -> f32
  %7 = llvm.fdiv %6, %5 : f32
  %8 = llvm.fmul %7, %7 : f32
  %9 = llvm.mlir.constant(1.000000e+00 : f32) : f32
  %10 = llvm.fadd %8, %9 : f32
  %11 = llvm.intr.sqrt(%10) : (f32) -> f32
  %12 = llvm.fmul %5, %11 : f32
  %13 = llvm.fcmp "uno" %12, %12 : f32
  %14 = llvm.select %13, %6, %12 : i1, f32
  return %14 : f32
}

// -----
// pattern: complex-add-to-llvm complex-sub-to-llvm
// pass: --convert-complex-to-llvm
//
// Each part is done by itself.

func.func @linear(%x: complex<f32>, %y: complex<f32>) -> (complex<f32>, complex<f32>) {
  %sum = complex.add %x, %y : complex<f32>
  %difference = complex.sub %x, %y : complex<f32>
  return %sum, %difference : complex<f32>, complex<f32>
}

// OUTPUT:
func.func @linear(%arg0: complex<f32>, %arg1: complex<f32>) -> (complex<f32>, complex<f32>) {
  %0 = builtin.unrealized_conversion_cast %arg1 : complex<f32> to !llvm.struct<(f32, f32)>
  %1 = builtin.unrealized_conversion_cast %arg0 : complex<f32> to !llvm.struct<(f32, f32)>
  %2 = llvm.extractvalue %1[0] : !llvm.struct<(f32, f32)> 
  %3 = llvm.extractvalue %1[1] : !llvm.struct<(f32, f32)> 
  %4 = llvm.extractvalue %0[0] : !llvm.struct<(f32, f32)> 
  %5 = llvm.extractvalue %0[1] : !llvm.struct<(f32, f32)> 
  %6 = llvm.fadd %2, %4 : f32
  %7 = llvm.fadd %3, %5 : f32
  %8 = llvm.mlir.poison : !llvm.struct<(f32, f32)>
  %9 = llvm.insertvalue %6, %8[0] : !llvm.struct<(f32, f32)> 
  %10 = llvm.insertvalue %7, %9[1] : !llvm.struct<(f32, f32)> 
  %11 = builtin.unrealized_conversion_cast %10 : !llvm.struct<(f32, f32)> to complex<f32>
  %12 = llvm.extractvalue %1[0] : !llvm.struct<(f32, f32)> 
  %13 = llvm.extractvalue %1[1] : !llvm.struct<(f32, f32)> 
  %14 = llvm.extractvalue %0[0] : !llvm.struct<(f32, f32)> 
  %15 = llvm.extractvalue %0[1] : !llvm.struct<(f32, f32)> 
  %16 = llvm.fsub %12, %14 : f32
  %17 = llvm.fsub %13, %15 : f32
  %18 = llvm.mlir.poison : !llvm.struct<(f32, f32)>
  %19 = llvm.insertvalue %16, %18[0] : !llvm.struct<(f32, f32)> 
  %20 = llvm.insertvalue %17, %19[1] : !llvm.struct<(f32, f32)> 
  %21 = builtin.unrealized_conversion_cast %20 : !llvm.struct<(f32, f32)> to complex<f32>
  return %11, %21 : complex<f32>, complex<f32>
}

// -----
// pattern: complex-mul-to-llvm
// pass: --convert-complex-to-llvm
//
// This is `(ac - bd) + (bc + ad)i`.

func.func @multiply(%x: complex<f32>, %y: complex<f32>) -> complex<f32> {
  %product = complex.mul %x, %y : complex<f32>
  return %product : complex<f32>
}

// OUTPUT:
func.func @multiply(%arg0: complex<f32>, %arg1: complex<f32>) -> complex<f32> {
  %0 = builtin.unrealized_conversion_cast %arg1 : complex<f32> to !llvm.struct<(f32, f32)>
  %1 = builtin.unrealized_conversion_cast %arg0 : complex<f32> to !llvm.struct<(f32, f32)>
  %2 = llvm.extractvalue %1[0] : !llvm.struct<(f32, f32)> 
  %3 = llvm.extractvalue %1[1] : !llvm.struct<(f32, f32)> 
  %4 = llvm.extractvalue %0[0] : !llvm.struct<(f32, f32)> 
  %5 = llvm.extractvalue %0[1] : !llvm.struct<(f32, f32)> 
  %6 = llvm.fmul %4, %2 : f32
  %7 = llvm.fmul %5, %3 : f32
  %8 = llvm.fsub %6, %7 : f32
  %9 = llvm.fmul %3, %4 : f32
  %10 = llvm.fmul %2, %5 : f32
  %11 = llvm.fadd %9, %10 : f32
  %12 = llvm.mlir.poison : !llvm.struct<(f32, f32)>
  %13 = llvm.insertvalue %8, %12[0] : !llvm.struct<(f32, f32)> 
  %14 = llvm.insertvalue %11, %13[1] : !llvm.struct<(f32, f32)> 
  %15 = builtin.unrealized_conversion_cast %14 : !llvm.struct<(f32, f32)> to complex<f32>
  return %15 : complex<f32>
}

// -----
// pattern: complex-div-to-llvm
// pass: --convert-complex-to-llvm
//
// It divides through by the larger part, so nothing is squared. `complex-range=basic` gives the short textbook formula.

func.func @divide(%x: complex<f32>, %y: complex<f32>) -> complex<f32> {
  %quotient = complex.div %x, %y : complex<f32>
  return %quotient : complex<f32>
}

// OUTPUT:
func.func @divide(%arg0: complex<f32>, %arg1: complex<f32>) -> complex<f32> {
  %0 = builtin.unrealized_conversion_cast %arg1 : complex<f32> to !llvm.struct<(f32, f32)>
  %1 = builtin.unrealized_conversion_cast %arg0 : complex<f32> to !llvm.struct<(f32, f32)>
  %2 = llvm.extractvalue %1[0] : !llvm.struct<(f32, f32)> 
  %3 = llvm.extractvalue %1[1] : !llvm.struct<(f32, f32)> 
  %4 = llvm.extractvalue %0[0] : !llvm.struct<(f32, f32)> 
  %5 = llvm.extractvalue %0[1] : !llvm.struct<(f32, f32)> 
  %6 = llvm.fdiv %4, %5 : f32
  %7 = llvm.fmul %6, %4 : f32
  %8 = llvm.fadd %5, %7 : f32
  %9 = llvm.fmul %2, %6 : f32
  %10 = llvm.fadd %9, %3 : f32
  %11 = llvm.fmul %3, %6 : f32
  %12 = llvm.fsub %11, %2 : f32
  %13 = llvm.fdiv %10, %8 : f32
  %14 = llvm.fdiv %12, %8 : f32
  %15 = llvm.fdiv %5, %4 : f32
  %16 = llvm.fmul %15, %5 : f32
  %17 = llvm.fadd %4, %16 : f32
  %18 = llvm.fmul %3, %15 : f32
  %19 = llvm.fadd %2, %18 : f32
  %20 = llvm.fmul %2, %15 : f32
  %21 = llvm.fsub %3, %20 : f32
  %22 = llvm.fdiv %19, %17 : f32
  %23 = llvm.fdiv %21, %17 : f32
  %24 = llvm.intr.fabs(%4) : (f32) -> f32
  %25 = llvm.intr.fabs(%5) : (f32) -> f32
  %26 = llvm.fcmp "olt" %24, %25 : f32
  %27 = llvm.select %26, %13, %22 : i1, f32
  %28 = llvm.select %26, %14, %23 : i1, f32
  %29 = llvm.mlir.constant(0.000000e+00 : f32) : f32
  %30 = llvm.mlir.constant(1.000000e+00 : f32) : f32
  %31 = llvm.mlir.constant(0x7F800000 : f32) : f32
  %32 = llvm.intr.fabs(%2) : (f32) -> f32
  %33 = llvm.intr.fabs(%3) : (f32) -> f32
  %34 = llvm.fcmp "oeq" %32, %31 : f32
  %35 = llvm.fcmp "oeq" %33, %31 : f32
  %36 = llvm.fcmp "oeq" %24, %31 : f32
  %37 = llvm.fcmp "oeq" %25, %31 : f32
  %38 = llvm.fcmp "one" %32, %31 : f32
  %39 = llvm.fcmp "one" %33, %31 : f32
  %40 = llvm.and %38, %39 : i1
  %41 = llvm.or %36, %37 : i1
  %42 = llvm.and %40, %41 : i1
  %43 = llvm.select %36, %30, %29 : i1, f32
  %44 = llvm.intr.copysign(%43, %4) : (f32, f32) -> f32
  %45 = llvm.select %37, %30, %29 : i1, f32
  %46 = llvm.intr.copysign(%45, %5) : (f32, f32) -> f32
  %47 = llvm.fmul %2, %44 : f32
  %48 = llvm.fmul %3, %46 : f32
  %49 = llvm.fadd %47, %48 : f32
  %50 = llvm.fmul %3, %44 : f32
  %51 = llvm.fmul %2, %46 : f32
  %52 = llvm.fsub %50, %51 : f32
  %53 = llvm.fmul %29, %49 : f32
  %54 = llvm.fmul %29, %52 : f32
  %55 = llvm.select %42, %53, %27 : i1, f32
  %56 = llvm.select %42, %54, %28 : i1, f32
  %57 = llvm.or %34, %35 : i1
  %58 = llvm.fcmp "one" %24, %31 : f32
  %59 = llvm.fcmp "one" %25, %31 : f32
  %60 = llvm.and %58, %59 : i1
  %61 = llvm.and %57, %60 : i1
  %62 = llvm.select %34, %30, %29 : i1, f32
  %63 = llvm.intr.copysign(%62, %2) : (f32, f32) -> f32
  %64 = llvm.select %35, %30, %29 : i1, f32
  %65 = llvm.intr.copysign(%64, %3) : (f32, f32) -> f32
  %66 = llvm.fmul %63, %4 : f32
  %67 = llvm.fmul %65, %5 : f32
  %68 = llvm.fadd %66, %67 : f32
  %69 = llvm.fmul %65, %4 : f32
  %70 = llvm.fmul %63, %5 : f32
  %71 = llvm.fsub %69, %70 : f32
  %72 = llvm.fmul %31, %68 : f32
  %73 = llvm.fmul %31, %71 : f32
  %74 = llvm.select %61, %72, %55 : i1, f32
  %75 = llvm.select %61, %73, %56 : i1, f32
  %76 = llvm.fcmp "ord" %2, %29 : f32
  %77 = llvm.fcmp "ord" %3, %29 : f32
  %78 = llvm.or %76, %77 : i1
  %79 = llvm.fcmp "oeq" %24, %29 : f32
  %80 = llvm.fcmp "oeq" %25, %29 : f32
  %81 = llvm.and %79, %80 : i1
  %82 = llvm.and %78, %81 : i1
  %83 = llvm.intr.copysign(%31, %4) : (f32, f32) -> f32
  %84 = llvm.fmul %83, %2 : f32
  %85 = llvm.fmul %83, %3 : f32
  %86 = llvm.select %82, %84, %74 : i1, f32
  %87 = llvm.select %82, %85, %75 : i1, f32
  %88 = llvm.fcmp "uno" %27, %29 : f32
  %89 = llvm.fcmp "uno" %28, %29 : f32
  %90 = llvm.and %88, %89 : i1
  %91 = llvm.select %90, %86, %27 : i1, f32
  %92 = llvm.select %90, %87, %28 : i1, f32
  %93 = llvm.mlir.poison : !llvm.struct<(f32, f32)>
  %94 = llvm.insertvalue %91, %93[0] : !llvm.struct<(f32, f32)> 
  %95 = llvm.insertvalue %92, %94[1] : !llvm.struct<(f32, f32)> 
  %96 = builtin.unrealized_conversion_cast %95 : !llvm.struct<(f32, f32)> to complex<f32>
  return %96 : complex<f32>
}

// -----
// pattern: complex-div-to-llvm
// pass: --convert-complex-to-llvm=complex-range=improved
//
// This is the division of `--convert-complex-to-standard`, in ops of the llvm dialect.

func.func @divide(%x: complex<f32>, %y: complex<f32>) -> complex<f32> {
  %quotient = complex.div %x, %y : complex<f32>
  return %quotient : complex<f32>
}

// OUTPUT:
func.func @divide(%arg0: complex<f32>, %arg1: complex<f32>) -> complex<f32> {
  %0 = builtin.unrealized_conversion_cast %arg1 : complex<f32> to !llvm.struct<(f32, f32)>
  %1 = builtin.unrealized_conversion_cast %arg0 : complex<f32> to !llvm.struct<(f32, f32)>
  %2 = llvm.extractvalue %1[0] : !llvm.struct<(f32, f32)> 
  %3 = llvm.extractvalue %1[1] : !llvm.struct<(f32, f32)> 
  %4 = llvm.extractvalue %0[0] : !llvm.struct<(f32, f32)> 
  %5 = llvm.extractvalue %0[1] : !llvm.struct<(f32, f32)> 
  %6 = llvm.fdiv %4, %5 : f32
  %7 = llvm.fmul %6, %4 : f32
  %8 = llvm.fadd %5, %7 : f32
  %9 = llvm.fmul %2, %6 : f32
  %10 = llvm.fadd %9, %3 : f32
  %11 = llvm.fmul %3, %6 : f32
  %12 = llvm.fsub %11, %2 : f32
  %13 = llvm.fdiv %10, %8 : f32
  %14 = llvm.fdiv %12, %8 : f32
  %15 = llvm.fdiv %5, %4 : f32
  %16 = llvm.fmul %15, %5 : f32
  %17 = llvm.fadd %4, %16 : f32
  %18 = llvm.fmul %3, %15 : f32
  %19 = llvm.fadd %2, %18 : f32
  %20 = llvm.fmul %2, %15 : f32
  %21 = llvm.fsub %3, %20 : f32
  %22 = llvm.fdiv %19, %17 : f32
  %23 = llvm.fdiv %21, %17 : f32
  %24 = llvm.intr.fabs(%4) : (f32) -> f32
  %25 = llvm.intr.fabs(%5) : (f32) -> f32
  %26 = llvm.fcmp "olt" %24, %25 : f32
  %27 = llvm.select %26, %13, %22 : i1, f32
  %28 = llvm.select %26, %14, %23 : i1, f32
  %29 = llvm.mlir.constant(0.000000e+00 : f32) : f32
  %30 = llvm.mlir.constant(1.000000e+00 : f32) : f32
  %31 = llvm.mlir.constant(0x7F800000 : f32) : f32
  %32 = llvm.intr.fabs(%2) : (f32) -> f32
  %33 = llvm.intr.fabs(%3) : (f32) -> f32
  %34 = llvm.fcmp "oeq" %32, %31 : f32
  %35 = llvm.fcmp "oeq" %33, %31 : f32
  %36 = llvm.fcmp "oeq" %24, %31 : f32
  %37 = llvm.fcmp "oeq" %25, %31 : f32
  %38 = llvm.fcmp "one" %32, %31 : f32
  %39 = llvm.fcmp "one" %33, %31 : f32
  %40 = llvm.and %38, %39 : i1
  %41 = llvm.or %36, %37 : i1
  %42 = llvm.and %40, %41 : i1
  %43 = llvm.select %36, %30, %29 : i1, f32
  %44 = llvm.intr.copysign(%43, %4) : (f32, f32) -> f32
  %45 = llvm.select %37, %30, %29 : i1, f32
  %46 = llvm.intr.copysign(%45, %5) : (f32, f32) -> f32
  %47 = llvm.fmul %2, %44 : f32
  %48 = llvm.fmul %3, %46 : f32
  %49 = llvm.fadd %47, %48 : f32
  %50 = llvm.fmul %3, %44 : f32
  %51 = llvm.fmul %2, %46 : f32
  %52 = llvm.fsub %50, %51 : f32
  %53 = llvm.fmul %29, %49 : f32
  %54 = llvm.fmul %29, %52 : f32
  %55 = llvm.select %42, %53, %27 : i1, f32
  %56 = llvm.select %42, %54, %28 : i1, f32
  %57 = llvm.or %34, %35 : i1
  %58 = llvm.fcmp "one" %24, %31 : f32
  %59 = llvm.fcmp "one" %25, %31 : f32
  %60 = llvm.and %58, %59 : i1
  %61 = llvm.and %57, %60 : i1
  %62 = llvm.select %34, %30, %29 : i1, f32
  %63 = llvm.intr.copysign(%62, %2) : (f32, f32) -> f32
  %64 = llvm.select %35, %30, %29 : i1, f32
  %65 = llvm.intr.copysign(%64, %3) : (f32, f32) -> f32
  %66 = llvm.fmul %63, %4 : f32
  %67 = llvm.fmul %65, %5 : f32
  %68 = llvm.fadd %66, %67 : f32
  %69 = llvm.fmul %65, %4 : f32
  %70 = llvm.fmul %63, %5 : f32
  %71 = llvm.fsub %69, %70 : f32
  %72 = llvm.fmul %31, %68 : f32
  %73 = llvm.fmul %31, %71 : f32
  %74 = llvm.select %61, %72, %55 : i1, f32
  %75 = llvm.select %61, %73, %56 : i1, f32
  %76 = llvm.fcmp "ord" %2, %29 : f32
  %77 = llvm.fcmp "ord" %3, %29 : f32
  %78 = llvm.or %76, %77 : i1
  %79 = llvm.fcmp "oeq" %24, %29 : f32
  %80 = llvm.fcmp "oeq" %25, %29 : f32
  %81 = llvm.and %79, %80 : i1
  %82 = llvm.and %78, %81 : i1
  %83 = llvm.intr.copysign(%31, %4) : (f32, f32) -> f32
  %84 = llvm.fmul %83, %2 : f32
  %85 = llvm.fmul %83, %3 : f32
  %86 = llvm.select %82, %84, %74 : i1, f32
  %87 = llvm.select %82, %85, %75 : i1, f32
  %88 = llvm.fcmp "uno" %27, %29 : f32
  %89 = llvm.fcmp "uno" %28, %29 : f32
  %90 = llvm.and %88, %89 : i1
  %91 = llvm.select %90, %86, %27 : i1, f32
  %92 = llvm.select %90, %87, %28 : i1, f32
  %93 = llvm.mlir.poison : !llvm.struct<(f32, f32)>
  %94 = llvm.insertvalue %91, %93[0] : !llvm.struct<(f32, f32)> 
  %95 = llvm.insertvalue %92, %94[1] : !llvm.struct<(f32, f32)> 
  %96 = builtin.unrealized_conversion_cast %95 : !llvm.struct<(f32, f32)> to complex<f32>
  return %96 : complex<f32>
}
