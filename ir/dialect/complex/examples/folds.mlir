// fold: complex.re complex.im complex.create
//
// Taking a number apart and putting it together undo each other, unless the parts change places.

func.func @parts(%x: f32, %y: f32) -> (f32, f32, f32) {
  %z = complex.create %x, %y : complex<f32>
  %known = complex.constant [3.0 : f32, 4.0 : f32] : complex<f32>
  %is_x = complex.re %z : complex<f32>
  %is_y = complex.im %z : complex<f32>
  %four = complex.im %known : complex<f32>
  return %is_x, %is_y, %four : f32, f32, f32
}

func.func @whole(%z: complex<f32>) -> (complex<f32>, complex<f32>) {
  %re = complex.re %z : complex<f32>
  %im = complex.im %z : complex<f32>
  %is_z = complex.create %re, %im : complex<f32>
  %stays = complex.create %im, %re : complex<f32>
  return %is_z, %stays : complex<f32>, complex<f32>
}

// OUTPUT:
func.func @parts(%arg0: f32, %arg1: f32) -> (f32, f32, f32) {
  %cst = arith.constant 4.000000e+00 : f32
  return %arg0, %arg1, %cst : f32, f32, f32
}
func.func @whole(%arg0: complex<f32>) -> (complex<f32>, complex<f32>) {
  %0 = complex.re %arg0 : complex<f32>
  %1 = complex.im %arg0 : complex<f32>
  %2 = complex.create %1, %0 : complex<f32>
  return %arg0, %2 : complex<f32>, complex<f32>
}

// -----
// fold: complex.add complex.sub
//
// Constants are computed. A zero is dropped if that cannot change the sign of a zero, or if `nsz` allows it. A sum and
// a difference cancel only with `reassoc` and `nsz`.

func.func @constants(%z: complex<f32>)
    -> (complex<f32>, complex<f32>, complex<f32>, complex<f32>) {
  %zero = complex.constant [0.0 : f32, 0.0 : f32] : complex<f32>
  %known = complex.constant [3.0 : f32, 4.0 : f32] : complex<f32>
  %twice = complex.add %known, %known : complex<f32>
  %is_z = complex.sub %z, %zero : complex<f32>
  %also_z = complex.add %z, %zero fastmath<nsz> : complex<f32>
  %stays = complex.add %z, %zero : complex<f32>
  return %twice, %is_z, %also_z, %stays
      : complex<f32>, complex<f32>, complex<f32>, complex<f32>
}

func.func @cancel(%z: complex<f32>, %w: complex<f32>) -> (complex<f32>, complex<f32>) {
  %sum = complex.add %z, %w : complex<f32>
  %is_z = complex.sub %sum, %w fastmath<reassoc,nsz> : complex<f32>
  %stays = complex.sub %sum, %w : complex<f32>
  return %is_z, %stays : complex<f32>, complex<f32>
}

// OUTPUT:
func.func @constants(%arg0: complex<f32>) -> (complex<f32>, complex<f32>, complex<f32>, complex<f32>) {
  %cst = complex.constant [0.000000e+00 : f32, 0.000000e+00 : f32] : complex<f32>
  %cst_0 = complex.constant [6.000000e+00 : f32, 8.000000e+00 : f32] : complex<f32>
  %0 = complex.add %arg0, %cst : complex<f32>
  return %cst_0, %arg0, %arg0, %0 : complex<f32>, complex<f32>, complex<f32>, complex<f32>
}
func.func @cancel(%arg0: complex<f32>, %arg1: complex<f32>) -> (complex<f32>, complex<f32>) {
  %0 = complex.add %arg0, %arg1 : complex<f32>
  %1 = complex.sub %0, %arg1 : complex<f32>
  return %arg0, %1 : complex<f32>, complex<f32>
}

// -----
// fold: complex.mul complex.div
//
// A factor or divisor of 1 is dropped.

func.func @by_one(%z: complex<f32>) -> (complex<f32>, complex<f32>, complex<f32>) {
  %one = complex.constant [1.0 : f32, 0.0 : f32] : complex<f32>
  %i = complex.constant [0.0 : f32, 1.0 : f32] : complex<f32>
  %is_z = complex.mul %z, %one fastmath<fast> : complex<f32>
  %also_z = complex.div %z, %one fastmath<fast> : complex<f32>
  %stays = complex.mul %z, %i fastmath<fast> : complex<f32>
  return %is_z, %also_z, %stays : complex<f32>, complex<f32>, complex<f32>
}

// OUTPUT:
func.func @by_one(%arg0: complex<f32>) -> (complex<f32>, complex<f32>, complex<f32>) {
  %cst = complex.constant [0.000000e+00 : f32, 1.000000e+00 : f32] : complex<f32>
  %0 = complex.mul %arg0, %cst fastmath<fast> : complex<f32>
  return %arg0, %arg0, %0 : complex<f32>, complex<f32>, complex<f32>
}

// -----
// fold: complex.exp complex.log
//
// They undo each other only roughly, so they cancel only with `afn` and `reassoc`.

func.func @inverses(%z: complex<f32>) -> (complex<f32>, complex<f32>, complex<f32>) {
  %power = complex.exp %z : complex<f32>
  %logarithm = complex.log %z : complex<f32>
  %is_z = complex.log %power fastmath<reassoc,afn> : complex<f32>
  %also_z = complex.exp %logarithm fastmath<reassoc,afn> : complex<f32>
  %stays = complex.log %power : complex<f32>
  return %is_z, %also_z, %stays : complex<f32>, complex<f32>, complex<f32>
}

// OUTPUT:
func.func @inverses(%arg0: complex<f32>) -> (complex<f32>, complex<f32>, complex<f32>) {
  %0 = complex.exp %arg0 : complex<f32>
  %1 = complex.log %0 : complex<f32>
  return %arg0, %arg0, %1 : complex<f32>, complex<f32>, complex<f32>
}

// -----
// fold: complex.neg complex.conj complex.bitcast
//
// Flipping the same signs twice does nothing, and neither does a cast to the same type.

func.func @no_change(%z: complex<f32>)
    -> (complex<f32>, complex<f32>, complex<f32>, i64) {
  %negated = complex.neg %z : complex<f32>
  %conjugate = complex.conj %z : complex<f32>
  %is_z = complex.neg %negated : complex<f32>
  %also_z = complex.conj %conjugate : complex<f32>
  %same = complex.bitcast %z : complex<f32> to complex<f32>
  %stays = complex.bitcast %z : complex<f32> to i64
  return %is_z, %also_z, %same, %stays : complex<f32>, complex<f32>, complex<f32>, i64
}

// OUTPUT:
func.func @no_change(%arg0: complex<f32>) -> (complex<f32>, complex<f32>, complex<f32>, i64) {
  %0 = complex.bitcast %arg0 : complex<f32> to i64
  return %arg0, %arg0, %arg0, %0 : complex<f32>, complex<f32>, complex<f32>, i64
}
