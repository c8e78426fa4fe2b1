// pattern: simplify-powf
// pass: --test-math-algebraic-simplification
//
// Each of these exponents has a cheaper form, which may differ in the last place, and at zero or infinity.

func.func @whole(%x: f32, %y: f32) -> (f32, f32, f32, f32, f32) {
  %one = arith.constant 1.0 : f32
  %two = arith.constant 2.0 : f32
  %three = arith.constant 3.0 : f32
  %minus_one = arith.constant -1.0 : f32
  %same = math.powf %x, %one : f32
  %square = math.powf %x, %two : f32
  %cube = math.powf %x, %three : f32
  %reciprocal = math.powf %x, %minus_one : f32
  %stays = math.powf %x, %y : f32
  return %same, %square, %cube, %reciprocal, %stays : f32, f32, f32, f32, f32
}

func.func @roots(%x: f32) -> (f32, f32, f32, f32) {
  %half = arith.constant 0.5 : f32
  %minus_half = arith.constant -0.5 : f32
  %three_quarters = arith.constant 0.75 : f32
  %tenth = arith.constant 0.1 : f32
  %root = math.powf %x, %half : f32
  %per_root = math.powf %x, %minus_half : f32
  %two_roots = math.powf %x, %three_quarters : f32
  %stays = math.powf %x, %tenth : f32
  return %root, %per_root, %two_roots, %stays : f32, f32, f32, f32
}

// OUTPUT:
func.func @whole(%arg0: f32, %arg1: f32) -> (f32, f32, f32, f32, f32) {
  %cst = arith.constant 1.000000e+00 : f32
  %0 = arith.mulf %arg0, %arg0 : f32
  %1 = arith.mulf %arg0, %arg0 : f32
  %2 = arith.mulf %arg0, %1 : f32
  %3 = arith.divf %cst, %arg0 : f32
  %4 = math.powf %arg0, %arg1 : f32
  return %arg0, %0, %2, %3, %4 : f32, f32, f32, f32, f32
}
func.func @roots(%arg0: f32) -> (f32, f32, f32, f32) {
  %cst = arith.constant 1.000000e-01 : f32
  %0 = math.sqrt %arg0 : f32
  %1 = math.rsqrt %arg0 : f32
  %2 = math.sqrt %arg0 : f32
  %3 = math.sqrt %2 : f32
  %4 = arith.mulf %2, %3 : f32
  %5 = math.powf %arg0, %cst : f32
  return %0, %1, %4, %5 : f32, f32, f32, f32
}

// -----
// pattern: simplify-powi
// pass: --test-math-algebraic-simplification
//
// The exponent must be a constant from -3 to 3.

func.func @powers(%n: i32, %x: f32) -> (i32, i32, f32, i32) {
  %c0 = arith.constant 0 : i32
  %c3 = arith.constant 3 : i32
  %c4 = arith.constant 4 : i32
  %minus2 = arith.constant -2 : i32
  %one = math.ipowi %n, %c0 : i32
  %cube = math.ipowi %n, %c3 : i32
  %per_square = math.fpowi %x, %minus2 : f32, i32
  %stays = math.ipowi %n, %c4 : i32
  return %one, %cube, %per_square, %stays : i32, i32, f32, i32
}

// OUTPUT:
func.func @powers(%arg0: i32, %arg1: f32) -> (i32, i32, f32, i32) {
  %cst = arith.constant 1.000000e+00 : f32
  %c4_i32 = arith.constant 4 : i32
  %c1_i32 = arith.constant 1 : i32
  %0 = arith.muli %arg0, %arg0 : i32
  %1 = arith.muli %0, %arg0 : i32
  %2 = arith.mulf %arg1, %arg1 : f32
  %3 = arith.divf %cst, %2 : f32
  %4 = math.ipowi %arg0, %c4_i32 : i32
  return %c1_i32, %1, %3, %4 : i32, i32, f32, i32
}
