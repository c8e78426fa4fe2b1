// op: complex.constant
//
// The real part comes first. Both are floats of the complex type's element type, which must be written on each unless
// it is `f64`.

func.func @imaginary_unit() -> complex<f32> {
  %i = complex.constant [0.0 : f32, 1.0 : f32] : complex<f32>
  return %i : complex<f32>
}

// -----
// attribute: complex.number
//
// Write a colon and the type of the parts, and then the real and the imaginary part. It is for the attributes of other
// ops: `complex.constant` takes an array of two floats instead.

func.func private @rotate() attributes {demo.factor = #complex.number<:f32 0.0, 1.0>}

// -----
// op: complex.create complex.re complex.im
//
// They put a complex number together and take it apart; the type that is written is always the complex one.
// `--convert-complex-to-standard` reduces the other ops to these three and float arithmetic, and in LLVM the pair is a
// struct.

func.func @swap_parts(%z: complex<f32>) -> complex<f32> {
  %re = complex.re %z : complex<f32>
  %im = complex.im %z : complex<f32>
  %swapped = complex.create %im, %re : complex<f32>
  return %swapped : complex<f32>
}

// -----
// op: complex.add complex.sub complex.mul complex.div
//
// Sums and differences work part by part. The product of a + bi and c + di is (ac - bd) + (ad + bc)i. A quotient costs
// much more, since its lowering guards against overflow in the steps between.

func.func @cayley_transform(%z: complex<f32>, %w: complex<f32>) -> complex<f32> {
  %scaled = complex.mul %z, %w : complex<f32>
  %above = complex.sub %scaled, %w : complex<f32>
  %below = complex.add %scaled, %w : complex<f32>
  %ratio = complex.div %above, %below : complex<f32>
  return %ratio : complex<f32>
}

// -----
// op: complex.neg complex.conj
//
// Both only flip signs, and so are exact. In the plane, `neg` is half a turn about zero, and `conj` a reflection in the
// real axis.

func.func @reflect_in_imaginary_axis(%z: complex<f32>) -> complex<f32> {
  %conjugate = complex.conj %z : complex<f32>
  %reflected = complex.neg %conjugate : complex<f32>
  return %reflected : complex<f32>
}

// -----
// op: complex.abs complex.angle complex.sign
//
// They give the polar form. `abs` and `angle` are floats, the angle in radians from -π to π. `sign` is complex: the
// number divided by its `abs`. For 3 + 4i they are 5, about 0.927, and 0.6 + 0.8i.

func.func @polar(%z: complex<f32>) -> (f32, f32, complex<f32>) {
  %radius = complex.abs %z : complex<f32>
  %angle = complex.angle %z : complex<f32>
  %direction = complex.sign %z : complex<f32>
  return %radius, %angle, %direction : f32, f32, complex<f32>
}

// -----
// op: complex.eq complex.neq
//
// The parts are compared as floats, so a number with a NaN in it equals nothing, not even itself. Complex numbers have
// no order, so there is no other comparison.

func.func @compare(%z: complex<f32>, %w: complex<f32>) -> (i1, i1) {
  %same = complex.eq %z, %w : complex<f32>
  %different = complex.neq %z, %w : complex<f32>
  return %same, %different : i1, i1
}

// -----
// op: complex.exp complex.expm1 complex.log complex.log1p
//
// The exponential of a + bi has the length exp(a) and the angle b. The logarithm gives an angle from -π to π, so it
// undoes the exponential only within that range. `expm1` and `log1p` keep the digits that adding or subtracting 1 would
// lose near zero.

func.func @there_and_back(%z: complex<f32>) -> (complex<f32>, complex<f32>) {
  %power = complex.exp %z : complex<f32>
  %logarithm = complex.log %power : complex<f32>
  %gain = complex.expm1 %z : complex<f32>
  %rate = complex.log1p %gain : complex<f32>
  return %logarithm, %rate : complex<f32>, complex<f32>
}

// -----
// op: complex.sqrt complex.rsqrt
//
// Of a number's two square roots, they use the one whose real part is not negative. On the negative real axis the sign
// of the zero decides: the root of -4 + 0i is 2i, and that of -4 - 0i is -2i.

func.func @roots(%z: complex<f32>) -> (complex<f32>, complex<f32>) {
  %root = complex.sqrt %z : complex<f32>
  %reciprocal = complex.rsqrt %z : complex<f32>
  return %root, %reciprocal : complex<f32>, complex<f32>
}

// -----
// op: complex.pow complex.powi
//
// The power of z to w is exp(w · log z), with the angle of z taken from -π to π. `complex.powi` takes an integer as its
// exponent, whose type is written second.

func.func @powers(%z: complex<f32>, %w: complex<f32>, %n: i32)
    -> (complex<f32>, complex<f32>) {
  %general = complex.pow %z, %w : complex<f32>
  %whole = complex.powi %z, %n : complex<f32>, i32
  return %general, %whole : complex<f32>, complex<f32>
}

// -----
// op: complex.sin complex.cos complex.tan complex.tanh complex.atan2
//
// They extend the real functions to the plane, and are lowered to real functions of the parts. Unlike the real ones,
// the sine and cosine are not bounded: they grow exponentially with the imaginary part. For the angle of one complex
// number, use `complex.angle`, not `atan2`.

func.func @trigonometry(%z: complex<f32>) -> (complex<f32>, complex<f32>, complex<f32>) {
  %sin = complex.sin %z : complex<f32>
  %cos = complex.cos %z : complex<f32>
  %tan = complex.tan %z : complex<f32>
  %tanh = complex.tanh %z : complex<f32>
  %angle = complex.atan2 %sin, %cos : complex<f32>
  return %tan, %tanh, %angle : complex<f32>, complex<f32>, complex<f32>
}

// -----
// op: complex.bitcast
//
// One side is a complex number, and the other an integer or float as wide as both parts together. No bit changes.

func.func @as_one_word(%z: complex<f32>) -> i64 {
  %word = complex.bitcast %z : complex<f32> to i64
  return %word : i64
}
