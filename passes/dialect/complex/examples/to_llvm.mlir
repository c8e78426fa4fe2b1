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
// The squares overflow for large parts. `--convert-complex-to-standard` avoids that.

func.func @size(%x: complex<f32>) -> f32 {
  %abs = complex.abs %x : complex<f32>
  return %abs : f32
}

// OUTPUT:
func.func @size(%arg0: complex<f32>) -> f32 {
  %0 = builtin.unrealized_conversion_cast %arg0 : complex<f32> to !llvm.struct<(f32, f32)>
  %1 = llvm.extractvalue %0[0] : !llvm.struct<(f32, f32)> 
  %2 = llvm.extractvalue %0[1] : !llvm.struct<(f32, f32)> 
  %3 = llvm.fmul %1, %1 : f32
  %4 = llvm.fmul %2, %2 : f32
  %5 = llvm.fadd %3, %4 : f32
  %6 = llvm.intr.sqrt(%5) : (f32) -> f32
  return %6 : f32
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
// By default this pass uses the textbook formula, whose squares may overflow. `complex-range=improved` avoids that.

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
  %6 = llvm.fmul %4, %4 : f32
  %7 = llvm.fmul %5, %5 : f32
  %8 = llvm.fadd %6, %7 : f32
  %9 = llvm.fmul %2, %4 : f32
  %10 = llvm.fmul %3, %5 : f32
  %11 = llvm.fadd %9, %10 : f32
  %12 = llvm.fmul %3, %4 : f32
  %13 = llvm.fmul %2, %5 : f32
  %14 = llvm.fsub %12, %13 : f32
  %15 = llvm.fdiv %11, %8 : f32
  %16 = llvm.fdiv %14, %8 : f32
  %17 = llvm.mlir.poison : !llvm.struct<(f32, f32)>
  %18 = llvm.insertvalue %15, %17[0] : !llvm.struct<(f32, f32)> 
  %19 = llvm.insertvalue %16, %18[1] : !llvm.struct<(f32, f32)> 
  %20 = builtin.unrealized_conversion_cast %19 : !llvm.struct<(f32, f32)> to complex<f32>
  return %20 : complex<f32>
}
