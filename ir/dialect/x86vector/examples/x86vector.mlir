// op: x86vector.avx.rsqrt
//
// This is `vrsqrtps`, which is much faster than a square root and a division. Its last bits differ between processors.
// One step of Newton's method, `y * (1.5 - 0.5 * a * y * y)`, about doubles the number of good bits.

func.func @rough_root(%a: vector<8xf32>) -> vector<8xf32> {
  %estimate = x86vector.avx.rsqrt %a : vector<8xf32>
  %root = arith.mulf %a, %estimate : vector<8xf32>
  return %root : vector<8xf32>
}

// -----
// op: x86vector.avx.intr.dot
//
// This is `vdpps`. Like many AVX instructions, it treats the register as two halves of 128 bits that never meet.
// For the whole dot product, add a lane of each half.

func.func @dot(%a: vector<8xf32>, %b: vector<8xf32>) -> f32 {
  %halves = x86vector.avx.intr.dot %a, %b : vector<8xf32>
  %low = vector.extract %halves[0] : f32 from vector<8xf32>
  %high = vector.extract %halves[4] : f32 from vector<8xf32>
  %dot = arith.addf %low, %high : f32
  return %dot : f32
}

// -----
// op: x86vector.avx512.mask.compress
//
// The lanes keep their order. It filters within a register, as `vector.compressstore` does on the way to memory.

func.func @positives_first(%v: vector<16xf32>) -> vector<16xf32> {
  %zero = arith.constant dense<0.0> : vector<16xf32>
  %positive = arith.cmpf ogt, %v, %zero : vector<16xf32>
  %packed = x86vector.avx512.mask.compress %positive, %v : vector<16xf32>
  return %packed : vector<16xf32>
}

// -----
// op: x86vector.avx512.mask.rndscale
//
// This is `vrndscaleps` or `vrndscalepd`. Bits 4 to 7 of the second operand count the binary places to keep, and its two low
// bits give the direction: to nearest, down, up or toward zero. The mask is an integer with a bit for each lane.
// The last operand is 4 for the processor's usual handling of exceptions.

func.func @floor_to_quarters(%v: vector<16xf32>) -> vector<16xf32> {
  %two_places_down = arith.constant 0x21 : i32
  %all = arith.constant -1 : i16
  %usual = arith.constant 4 : i32
  %rounded = x86vector.avx512.mask.rndscale %v, %two_places_down, %v, %all, %usual
      : vector<16xf32>
  return %rounded : vector<16xf32>
}

// -----
// op: x86vector.avx512.mask.scalef
//
// This is `vscalefps` or `vscalefpd`, the last step of a fast `exp`. The mask is an integer with a bit for each lane.
// The last operand is 4 for the processor's current rounding mode.

func.func @ldexp(%v: vector<16xf32>, %exponents: vector<16xf32>) -> vector<16xf32> {
  %all = arith.constant -1 : i16
  %current = arith.constant 4 : i32
  %scaled = x86vector.avx512.mask.scalef %v, %exponents, %v, %all, %current
      : vector<16xf32>
  return %scaled : vector<16xf32>
}
