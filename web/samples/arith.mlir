// pass: --arith-expand

func.func @pages(%bytes: i32, %page: i32) -> i32 {
  %r = arith.ceildivui %bytes, %page : i32
  return %r : i32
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

// -----
// pass: --math-uplift-to-fma

func.func @axpy(%a: f32, %x: f32, %y: f32) -> f32 {
  %ax = arith.mulf %a, %x fastmath<contract> : f32
  %r = arith.addf %ax, %y fastmath<contract> : f32
  return %r : f32
}

// -----
// pass: --test-math-algebraic-simplification

func.func @square(%x: f32) -> f32 {
  %two = arith.constant 2.0 : f32
  %r = math.powf %x, %two : f32
  return %r : f32
}

// -----
// pass: --test-math-polynomial-approximation
// pass: --convert-math-to-libm
// pass: --convert-math-to-llvm

func.func @grow(%x: f32) -> f32 {
  %r = math.exp %x : f32
  return %r : f32
}

// -----
// pass: --convert-math-to-funcs

func.func @power(%x: i32, %n: i32) -> i32 {
  %r = math.ipowi %x, %n : i32
  return %r : i32
}

// -----
// pass: --convert-complex-to-standard
// pass: --convert-complex-to-llvm

func.func @square(%z: complex<f32>) -> complex<f32> {
  %r = complex.mul %z, %z : complex<f32>
  return %r : complex<f32>
}

// -----
// pass: --convert-complex-to-libm

func.func @root(%z: complex<f32>) -> complex<f32> {
  %r = complex.sqrt %z : complex<f32>
  return %r : complex<f32>
}
