// pattern: part-of-negated-complex
//
// No complex number is left to build. The negation of one that comes from elsewhere stays.

func.func @parts(%x: f32, %y: f32, %w: complex<f32>) -> (f32, f32, f32) {
  %z = complex.create %x, %y : complex<f32>
  %minus_z = complex.neg %z : complex<f32>
  %minus_x = complex.re %minus_z : complex<f32>
  %minus_y = complex.im %minus_z : complex<f32>
  %minus_w = complex.neg %w : complex<f32>
  %stays = complex.re %minus_w : complex<f32>
  return %minus_x, %minus_y, %stays : f32, f32, f32
}

// OUTPUT:
func.func @parts(%arg0: f32, %arg1: f32, %arg2: complex<f32>) -> (f32, f32, f32) {
  %0 = arith.negf %arg0 : f32
  %1 = arith.negf %arg1 : f32
  %2 = complex.neg %arg2 : complex<f32>
  %3 = complex.re %2 : complex<f32>
  return %0, %1, %3 : f32, f32, f32
}

// -----
// pattern: merge-complex-bitcasts
//
// The two ends decide which kind of bitcast is left, if any. None goes from one complex type to another.

func.func @through_complex(%bits: i64) -> (i64, f64) {
  %z = complex.bitcast %bits : i64 to complex<f32>
  %same = complex.bitcast %z : complex<f32> to i64
  %double = complex.bitcast %z : complex<f32> to f64
  return %same, %double : i64, f64
}

func.func @through_integer(%z: complex<f16>) -> (f32, complex<bf16>) {
  %bits = complex.bitcast %z : complex<f16> to i32
  %float = arith.bitcast %bits : i32 to f32
  %stays = complex.bitcast %bits : i32 to complex<bf16>
  return %float, %stays : f32, complex<bf16>
}

// OUTPUT:
func.func @through_complex(%arg0: i64) -> (i64, f64) {
  %0 = arith.bitcast %arg0 : i64 to f64
  return %arg0, %0 : i64, f64
}
func.func @through_integer(%arg0: complex<f16>) -> (f32, complex<bf16>) {
  %0 = complex.bitcast %arg0 : complex<f16> to i32
  %1 = complex.bitcast %arg0 : complex<f16> to f32
  %2 = complex.bitcast %0 : i32 to complex<bf16>
  return %1, %2 : f32, complex<bf16>
}
