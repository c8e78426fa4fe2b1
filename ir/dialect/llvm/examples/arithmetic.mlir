// op: llvm.add llvm.sub llvm.mul
//
// Results wrap around, so one op serves signed and unsigned numbers. `overflow<nsw>` promises that the signed result
// fits, and `nuw` the unsigned one. A broken promise gives poison.

llvm.func @difference_of_squares(%x: i32, %y: i32) -> i32 {
  %sum = llvm.add %x, %y : i32
  %gap = llvm.sub %x, %y : i32
  %product = llvm.mul %sum, %gap : i32
  llvm.return %product : i32
}

// -----
// op: llvm.sdiv llvm.udiv llvm.srem llvm.urem
//
// Dividing by zero is undefined behaviour, and so is the signed division of the smallest integer by -1. So these ops
// can't be moved out from under a test. `exact` promises that there is no remainder.

func.func @by_ten(%x: i32) -> (i32, i32, i32, i32) {
  %ten = llvm.mlir.constant(10 : i32) : i32
  %signed_tens = llvm.sdiv %x, %ten : i32
  %signed_digit = llvm.srem %x, %ten : i32
  %tens = llvm.udiv %x, %ten : i32
  %digit = llvm.urem %x, %ten : i32
  return %signed_tens, %signed_digit, %tens, %digit : i32, i32, i32, i32
}

// -----
// op: llvm.and llvm.or llvm.xor
//
// On `i1` they are the logical operators, and an `xor` with all ones is a negation. `or disjoint` promises that no bit
// is set in both operands, so that it is also an addition.

llvm.func @majority(%x: i32, %y: i32, %z: i32) -> i32 {
  %both = llvm.and %x, %y : i32
  %one = llvm.xor %x, %y : i32
  %decided = llvm.and %one, %z : i32
  %majority = llvm.or disjoint %both, %decided : i32
  llvm.return %majority : i32
}

// -----
// op: llvm.shl llvm.lshr llvm.ashr
//
// Shifting by the width of the type or more gives poison, not zero. `lshr` divides an unsigned number by a power of
// two, and `ashr` a signed one, rounding down. `exact` promises that only zeros are shifted out.

func.func @bytes(%x: i32) -> (i32, i32) {
  %eight = llvm.mlir.constant(8 : i32) : i32
  %up = llvm.shl %x, %eight : i32
  %unsigned = llvm.lshr exact %up, %eight : i32
  %signed = llvm.ashr %up, %eight : i32
  return %unsigned, %signed : i32, i32
}

// -----
// op: llvm.fadd llvm.fsub llvm.fmul llvm.fdiv
// attribute: llvm.fastmath
//
// Each rounds to nearest, as IEEE 754 says, and a division by zero gives an infinity or NaN. `fastmathFlags` loosens
// that: `nnan` and `ninf` promise that there are no NaNs or infinities, `nsz` ignores the sign of zero, `arcp` allows
// reciprocals, `contract` fusing, `afn` approximations, and `reassoc` another order. `fast` is all of them.

llvm.func @interpolate(%from: f32, %to: f32, %step: f32, %steps: f32) -> f32 {
  %span = llvm.fsub %to, %from : f32
  %share = llvm.fdiv %step, %steps : f32
  %moved = llvm.fmul %span, %share {fastmathFlags = #llvm.fastmath<contract>} : f32
  %point = llvm.fadd %from, %moved {fastmathFlags = #llvm.fastmath<contract>} : f32
  llvm.return %point : f32
}

// -----
// op: llvm.frem
//
// This is C's `fmod`, not the `remainder` of IEEE 754: the quotient is rounded toward zero. The result is exact, and
// usually takes a call of a library.

llvm.func @fraction(%x: f32) -> f32 {
  %one = llvm.mlir.constant(1.0 : f32) : f32
  %fraction = llvm.frem %x, %one : f32
  llvm.return %fraction : f32
}

// -----
// op: llvm.fneg
//
// It is not the same as subtracting from zero: `0.0 - 0.0` is 0.0, but the negation of 0.0 is -0.0.

llvm.func @negate(%x: f32) -> f32 {
  %negated = llvm.fneg %x : f32
  llvm.return %negated : f32
}

// -----
// op: llvm.icmp
//
// The predicates are `eq` and `ne`, and `lt`, `le`, `gt` and `ge` after an `s` for signed or a `u` for unsigned. A
// negative number is huge when read as unsigned, so one `ult` checks both ends of a range.

llvm.func @in_range(%i: i32, %length: i32) -> i1 {
  %inside = llvm.icmp "ult" %i, %length : i32
  llvm.return %inside : i1
}

// -----
// op: llvm.fcmp
//
// If an operand is NaN, the predicates that start with `o` (ordered) are false, and those with `u` (unordered) are
// true. So the opposite of `olt` is `uge`, and `uno` tests for NaN.

func.func @compare(%x: f32, %y: f32) -> (i1, i1) {
  %less = llvm.fcmp "olt" %x, %y : f32
  %is_nan = llvm.fcmp "uno" %x, %x : f32
  return %less, %is_nan : i1, i1
}

// -----
// op: llvm.select
//
// Both values are computed before the choice, so it can't guard a division or a load. Poison in the one that is not
// chosen does no harm. A vector of conditions chooses lane by lane.

llvm.func @larger(%x: i32, %y: i32) -> i32 {
  %greater = llvm.icmp "sgt" %x, %y : i32
  %larger = llvm.select %greater, %x, %y : i1, i32
  llvm.return %larger : i32
}

// -----
// op: llvm.freeze
//
// Branching on poison is undefined behaviour, but branching on its frozen copy is not. Every use of one `llvm.freeze`
// sees the same value.

llvm.func @doubled(%x: i32) -> i32 {
  %maybe_poison = llvm.add %x, %x overflow<nsw> : i32
  %some_number = llvm.freeze %maybe_poison : i32
  llvm.return %some_number : i32
}

// -----
// op: llvm.trunc llvm.zext llvm.sext
//
// The width must really change. The byte 0xFF is 255 after `zext`, and -1 after `sext`. `zext nneg` promises that the
// sign is clear, and `overflow` on a `trunc` that the value fits.

func.func @low_byte(%x: i32) -> (i32, i32) {
  %byte = llvm.trunc %x : i32 to i8
  %unsigned = llvm.zext %byte : i8 to i32
  %signed = llvm.sext %byte : i8 to i32
  return %unsigned, %signed : i32, i32
}

// -----
// op: llvm.fptrunc llvm.fpext
//
// Widening is exact. Narrowing rounds to nearest, and gives an infinity for what is too large.

llvm.func @single_precision(%x: f64) -> f64 {
  %narrow = llvm.fptrunc %x : f64 to f32
  %wide = llvm.fpext %narrow : f32 to f64
  llvm.return %wide : f64
}

// -----
// op: llvm.sitofp llvm.uitofp
//
// The op says whether the top bit is a sign. An `f32` has 24 bits of precision, so larger integers may be rounded.

func.func @as_float(%n: i32) -> (f32, f32) {
  %signed = llvm.sitofp %n : i32 to f32
  %unsigned = llvm.uitofp %n : i32 to f32
  return %signed, %unsigned : f32, f32
}

// -----
// op: llvm.fptosi llvm.fptoui
//
// The result is poison if the rounded number does not fit, or the operand is NaN. It does not saturate.

func.func @whole_parts() -> (i32, i8) {
  %x = llvm.mlir.constant(2.75 : f32) : f32
  %signed = llvm.fptosi %x : f32 to i32
  %unsigned = llvm.fptoui %x : f32 to i8
  return %signed, %unsigned : i32, i8
}

// -----
// op: llvm.bitcast
//
// Both types must have the same number of bits, and no number is converted: 1.0 becomes 0x3F800000. A pointer needs
// `llvm.ptrtoint` instead.

func.func @bits(%x: f32) -> (i32, vector<4xi8>) {
  %word = llvm.bitcast %x : f32 to i32
  %bytes = llvm.bitcast %x : f32 to vector<4xi8>
  return %word, %bytes : i32, vector<4xi8>
}
