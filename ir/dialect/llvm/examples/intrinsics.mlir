// op: llvm.intr.fabs
//
// It only clears the sign bit, so it is exact, and works on NaN and -0.0 too. `math.absf` is lowered to it.

llvm.func @size(%x: f32) -> f32 {
  %size = llvm.intr.fabs(%x) : (f32) -> f32
  llvm.return %size : f32
}

// -----
// op: llvm.intr.copysign
//
// Only the sign bit of the second operand counts, so -0.0 is negative. `math.copysign` is lowered to it.

llvm.func @with_sign(%x: f32, %y: f32) -> f32 {
  %signed = llvm.intr.copysign(%x, %y) : (f32, f32) -> f32
  llvm.return %signed : f32
}

// -----
// op: llvm.intr.sqrt
//
// The result is correctly rounded, and is NaN for a negative operand. Unlike the C function it never sets `errno`, so
// it is one instruction.

llvm.func @root(%x: f32) -> f32 {
  %root = llvm.intr.sqrt(%x) : (f32) -> f32
  llvm.return %root : f32
}

// -----
// op: llvm.intr.ceil llvm.intr.floor llvm.intr.trunc llvm.intr.round llvm.intr.roundeven
//
// The result is still a float. For -2.5, `ceil`, `trunc` and `roundeven` give -2, and `floor` and `round` give -3.

func.func @whole_numbers(%x: f32) -> (f32, f32, f32, f32, f32) {
  %ceil = llvm.intr.ceil(%x) : (f32) -> f32
  %floor = llvm.intr.floor(%x) : (f32) -> f32
  %trunc = llvm.intr.trunc(%x) : (f32) -> f32
  %round = llvm.intr.round(%x) : (f32) -> f32
  %roundeven = llvm.intr.roundeven(%x) : (f32) -> f32
  return %ceil, %floor, %trunc, %round, %roundeven : f32, f32, f32, f32, f32
}

// -----
// op: llvm.intr.rint llvm.intr.nearbyint
//
// In the default mode both round to nearest, with ties to even. They differ only in that `rint` may raise the inexact
// exception.

func.func @nearest(%x: f32) -> (f32, f32) {
  %rint = llvm.intr.rint(%x) : (f32) -> f32
  %nearbyint = llvm.intr.nearbyint(%x) : (f32) -> f32
  return %rint, %nearbyint : f32, f32
}

// -----
// op: llvm.intr.exp llvm.intr.exp2 llvm.intr.exp10
//
// A result that is too large is infinity. Processors have no instruction for these, so they end as calls of a library,
// whose last bits may vary.

func.func @powers(%x: f32) -> (f32, f32, f32) {
  %exp = llvm.intr.exp(%x) : (f32) -> f32
  %exp2 = llvm.intr.exp2(%x) : (f32) -> f32
  %exp10 = llvm.intr.exp10(%x) : (f32) -> f32
  return %exp, %exp2, %exp10 : f32, f32, f32
}

// -----
// op: llvm.intr.log llvm.intr.log2 llvm.intr.log10
//
// Zero gives minus infinity, and a negative operand NaN. They end as calls of a library, whose last bits may vary.

func.func @logarithms(%x: f32) -> (f32, f32, f32) {
  %log = llvm.intr.log(%x) : (f32) -> f32
  %log2 = llvm.intr.log2(%x) : (f32) -> f32
  %log10 = llvm.intr.log10(%x) : (f32) -> f32
  return %log, %log2, %log10 : f32, f32, f32
}

// -----
// op: llvm.intr.sin llvm.intr.cos llvm.intr.tan
//
// Angles are in radians, and an infinite one gives NaN. They end as calls of a library, whose last bits may vary.

func.func @circular(%x: f32) -> (f32, f32, f32) {
  %sin = llvm.intr.sin(%x) : (f32) -> f32
  %cos = llvm.intr.cos(%x) : (f32) -> f32
  %tan = llvm.intr.tan(%x) : (f32) -> f32
  return %sin, %cos, %tan : f32, f32, f32
}

// -----
// op: llvm.intr.asin llvm.intr.acos llvm.intr.atan
//
// The result is in radians. Outside [-1, 1], `asin` and `acos` give NaN.

func.func @angles(%x: f32) -> (f32, f32, f32) {
  %asin = llvm.intr.asin(%x) : (f32) -> f32
  %acos = llvm.intr.acos(%x) : (f32) -> f32
  %atan = llvm.intr.atan(%x) : (f32) -> f32
  return %asin, %acos, %atan : f32, f32, f32
}

// -----
// op: llvm.intr.sinh llvm.intr.cosh llvm.intr.tanh
//
// `sinh` and `cosh` grow like `exp`, and `tanh` stays between -1 and 1. LLVM has no intrinsics for their inverses.

func.func @hyperbolic(%x: f32) -> (f32, f32, f32) {
  %sinh = llvm.intr.sinh(%x) : (f32) -> f32
  %cosh = llvm.intr.cosh(%x) : (f32) -> f32
  %tanh = llvm.intr.tanh(%x) : (f32) -> f32
  return %sinh, %cosh, %tanh : f32, f32, f32
}

// -----
// op: llvm.intr.atan2
//
// The y coordinate comes first. Both signs count, so the result covers the whole circle, from -pi to pi.

llvm.func @angle(%x: f32, %y: f32) -> f32 {
  %angle = llvm.intr.atan2(%y, %x) : (f32, f32) -> f32
  llvm.return %angle : f32
}

// -----
// op: llvm.intr.pow llvm.intr.powi
//
// `pow` is the C function: a negative base gives NaN unless the exponent is whole. `powi` takes a signed integer, and
// multiplies in an unspecified order, so it is faster but less exact.

func.func @powers(%x: f32, %y: f32, %n: i32) -> (f32, f32) {
  %real = llvm.intr.pow(%x, %y) : (f32, f32) -> f32
  %whole = llvm.intr.powi(%x, %n) : (f32, i32) -> f32
  return %real, %whole : f32, f32
}

// -----
// op: llvm.intr.sincos
//
// An op of this dialect has at most one result, so the two come in a struct, the sine first.

llvm.func @tangent(%angle: f32) -> f32 {
  %both = llvm.intr.sincos(%angle) : (f32) -> !llvm.struct<(f32, f32)>
  %sin = llvm.extractvalue %both[0] : !llvm.struct<(f32, f32)>
  %cos = llvm.extractvalue %both[1] : !llvm.struct<(f32, f32)>
  %tan = llvm.fdiv %sin, %cos : f32
  llvm.return %tan : f32
}

// -----
// op: llvm.intr.maxnum llvm.intr.minnum llvm.intr.maximum llvm.intr.minimum
//
// If one operand is a quiet NaN, `maxnum` and `minnum` give the other, and `maximum` and `minimum` give NaN. The last
// two also order -0.0 below 0.0.

func.func @extremes(%x: f32, %y: f32) -> (f32, f32, f32, f32) {
  %maxnum = llvm.intr.maxnum(%x, %y) : (f32, f32) -> f32
  %minnum = llvm.intr.minnum(%x, %y) : (f32, f32) -> f32
  %maximum = llvm.intr.maximum(%x, %y) : (f32, f32) -> f32
  %minimum = llvm.intr.minimum(%x, %y) : (f32, f32) -> f32
  return %maxnum, %minnum, %maximum, %minimum : f32, f32, f32, f32
}

// -----
// op: llvm.intr.fma llvm.intr.fmuladd
//
// `fma` must round once, even where that takes a slow call of a library. `fmuladd` leaves the choice to the target, so
// its last bit may differ between processors. `math.fma` is lowered to the first, and `vector.fma` to the second.

func.func @multiply_add(%x: f32, %y: f32, %z: f32) -> (f32, f32) {
  %exact = llvm.intr.fma(%x, %y, %z) : (f32, f32, f32) -> f32
  %fast = llvm.intr.fmuladd(%x, %y, %z) : (f32, f32, f32) -> f32
  return %exact, %fast : f32, f32
}

// -----
// op: llvm.intr.is.fpclass
//
// From the lowest bit up, the classes are: signalling and quiet NaN; negative infinity, normal, subnormal and zero;
// then positive zero, subnormal, normal and infinity. So 3 tests for NaN, and 516 for either infinity.

llvm.func @is_infinite(%x: f32) -> i1 {
  %infinite = "llvm.intr.is.fpclass"(%x) <{bit = 516 : i32}> : (f32) -> i1
  llvm.return %infinite : i1
}

// -----
// op: llvm.intr.experimental.constrained.fptrunc
//
// The first keyword is the rounding mode, and the second says whether floating-point exceptions matter. An
// `arith.truncf` with a rounding mode is lowered to it.

llvm.func @round_down(%x: f64) -> f32 {
  %below = llvm.intr.experimental.constrained.fptrunc %x downward ignore : f64 to f32
  llvm.return %below : f32
}

// -----
// op: llvm.intr.ctpop
//
// The count has the type of the operand. `math.ctpop` is lowered to it.

llvm.func @ones(%x: i32) -> i32 {
  %count = llvm.intr.ctpop(%x) : (i32) -> i32
  llvm.return %count : i32
}

// -----
// op: llvm.intr.bswap llvm.intr.bitreverse
//
// `bswap` converts between little-endian and big-endian, and needs an even number of bytes. `bitreverse` takes any
// width.

func.func @reversed(%x: i32) -> (i32, i32) {
  %bytes = llvm.intr.bswap(%x) : (i32) -> i32
  %bits = llvm.intr.bitreverse(%x) : (i32) -> i32
  return %bytes, %bits : i32, i32
}

// -----
// op: llvm.intr.smax llvm.intr.smin llvm.intr.umax llvm.intr.umin
//
// The type has no sign, so the op says how to read the bits: -1 is below 0 when signed, and the largest of all when
// unsigned.

func.func @extremes(%x: i32, %y: i32) -> (i32, i32, i32, i32) {
  %smax = llvm.intr.smax(%x, %y) : (i32, i32) -> i32
  %smin = llvm.intr.smin(%x, %y) : (i32, i32) -> i32
  %umax = llvm.intr.umax(%x, %y) : (i32, i32) -> i32
  %umin = llvm.intr.umin(%x, %y) : (i32, i32) -> i32
  return %smax, %smin, %umax, %umin : i32, i32, i32, i32
}

// -----
// op: llvm.intr.sadd.sat llvm.intr.uadd.sat llvm.intr.ssub.sat llvm.intr.usub.sat
//
// A result that does not fit becomes the nearest one that does. In `i8`, the signed sum of 100 and 100 is 127. Pixels
// and sound samples are added this way.

func.func @saturated(%x: i8, %y: i8) -> (i8, i8, i8, i8) {
  %signed_sum = llvm.intr.sadd.sat(%x, %y) : (i8, i8) -> i8
  %unsigned_sum = llvm.intr.uadd.sat(%x, %y) : (i8, i8) -> i8
  %signed_gap = llvm.intr.ssub.sat(%x, %y) : (i8, i8) -> i8
  %unsigned_gap = llvm.intr.usub.sat(%x, %y) : (i8, i8) -> i8
  return %signed_sum, %unsigned_sum, %signed_gap, %unsigned_gap : i8, i8, i8, i8
}

// -----
// op: llvm.intr.fshl llvm.intr.fshr
//
// The first two operands are joined into one number twice as wide, the first on top, and shifted by the third, modulo
// the width. `fshl` keeps the high half and `fshr` the low. With the same value twice, they rotate it.

func.func @rotate(%x: i32, %n: i32) -> (i32, i32) {
  %left = llvm.intr.fshl(%x, %x, %n) : (i32, i32, i32) -> i32
  %right = llvm.intr.fshr(%x, %x, %n) : (i32, i32, i32) -> i32
  return %left, %right : i32, i32
}

// -----
// op: llvm.intr.abs
//
// The smallest integer has no positive twin. It gives itself, or poison if `is_int_min_poison` is set.

llvm.func @size(%x: i32) -> i32 {
  %size = "llvm.intr.abs"(%x) <{is_int_min_poison = false}> : (i32) -> i32
  llvm.return %size : i32
}

// -----
// op: llvm.intr.ctlz llvm.intr.cttz
//
// Zero gives the width of the type, or poison if `is_zero_poison` is set. That saves a test on processors whose
// instruction is undefined for zero.

func.func @zeros(%x: i32) -> (i32, i32) {
  %leading = "llvm.intr.ctlz"(%x) <{is_zero_poison = false}> : (i32) -> i32
  %trailing = "llvm.intr.cttz"(%x) <{is_zero_poison = false}> : (i32) -> i32
  return %leading, %trailing : i32, i32
}

// -----
// op: llvm.intr.sadd.with.overflow llvm.intr.uadd.with.overflow
//
// The struct holds the wrapped sum, which is the same for both, and a flag that says whether the true one does not fit.
// The flag depends on whether the bits are read as signed.

func.func @overflows(%x: i32, %y: i32) -> (i1, i1) {
  %signed = "llvm.intr.sadd.with.overflow"(%x, %y) : (i32, i32) -> !llvm.struct<(i32, i1)>
  %unsigned = "llvm.intr.uadd.with.overflow"(%x, %y) : (i32, i32) -> !llvm.struct<(i32, i1)>
  %as_signed = llvm.extractvalue %signed[1] : !llvm.struct<(i32, i1)>
  %as_unsigned = llvm.extractvalue %unsigned[1] : !llvm.struct<(i32, i1)>
  return %as_signed, %as_unsigned : i1, i1
}

// -----
// op: llvm.intr.ssub.with.overflow llvm.intr.usub.with.overflow
//
// The struct holds the wrapped difference, which is the same for both, and a flag that says whether the true one does
// not fit. The flag depends on whether the bits are read as signed.

func.func @overflows(%x: i32, %y: i32) -> (i1, i1) {
  %signed = "llvm.intr.ssub.with.overflow"(%x, %y) : (i32, i32) -> !llvm.struct<(i32, i1)>
  %unsigned = "llvm.intr.usub.with.overflow"(%x, %y) : (i32, i32) -> !llvm.struct<(i32, i1)>
  %as_signed = llvm.extractvalue %signed[1] : !llvm.struct<(i32, i1)>
  %as_unsigned = llvm.extractvalue %unsigned[1] : !llvm.struct<(i32, i1)>
  return %as_signed, %as_unsigned : i1, i1
}

// -----
// op: llvm.intr.smul.with.overflow llvm.intr.umul.with.overflow
//
// The struct holds the wrapped product, which is the same for both, and a flag that says whether the true one does not
// fit. The flag depends on whether the bits are read as signed.

func.func @overflows(%x: i32, %y: i32) -> (i1, i1) {
  %signed = "llvm.intr.smul.with.overflow"(%x, %y) : (i32, i32) -> !llvm.struct<(i32, i1)>
  %unsigned = "llvm.intr.umul.with.overflow"(%x, %y) : (i32, i32) -> !llvm.struct<(i32, i1)>
  %as_signed = llvm.extractvalue %signed[1] : !llvm.struct<(i32, i1)>
  %as_unsigned = llvm.extractvalue %unsigned[1] : !llvm.struct<(i32, i1)>
  return %as_signed, %as_unsigned : i1, i1
}

// -----
// op: llvm.intr.expect
//
// It is only a hint for laying out branches, as C's `__builtin_expect` is. A wrong guess costs time, but changes no
// result.

llvm.func @rarely(%failed: i1) -> i1 {
  %no = llvm.mlir.constant(false) : i1
  %hinted = llvm.intr.expect %failed, %no : i1
  llvm.return %hinted : i1
}

// -----
// op: llvm.intr.assume
//
// Nothing is checked: a false promise is undefined behaviour. Facts that are no condition go in brackets, as in
// `["align"(%p, %n : !llvm.ptr, i64)]`, to which `memref.assume_alignment` is lowered.

llvm.func @read_aligned(%n: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i64) : i64
  %slot = llvm.alloca %one x i32 {alignment = 16} : (i64) -> !llvm.ptr
  %true = llvm.mlir.constant(true) : i1
  %bytes = llvm.mlir.constant(16 : i64) : i64
  llvm.intr.assume %true ["align"(%slot, %bytes : !llvm.ptr, i64)] : i1
  llvm.store %n, %slot : i32, !llvm.ptr
  %same = llvm.load %slot : !llvm.ptr -> i32
  llvm.return %same : i32
}

// -----
// op: llvm.intr.trap
//
// Reaching it is defined: the program stops at once, without cleaning up. It is no terminator, so an `llvm.unreachable`
// follows it.

llvm.func @require(%holds: i1) {
  llvm.cond_br %holds, ^fine, ^fail
^fine:
  llvm.return
^fail:
  llvm.intr.trap
  llvm.unreachable
}
