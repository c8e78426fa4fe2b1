// op: arith.constant
//
// Ops take values, not literals, so each number needs an op of its own. Its attribute gives both the value and the
// type. An integer must be signless, and a float needs a decimal point. Folding makes these ops, and `--canonicalize`
// merges equal ones and moves them to the start of the function.

func.func @constants() -> (i32, f32, vector<4xi32>) {
  %answer = arith.constant 42 : i32
  %half = arith.constant 0.5 : f32
  %lanes = arith.constant dense<[0, 1, 2, 3]> : vector<4xi32>
  return %answer, %half, %lanes : i32, f32, vector<4xi32>
}

// -----
// op: arith.addi arith.subi arith.muli
//
// Both operands and the result have one type: an integer, an index, or a vector or tensor of them. The result is the
// low bits of the true one, which are the same for signed and unsigned numbers, so one op serves both. With an
// `overflow` flag, a result that wraps is poison instead.

func.func @interpolate(%from: i32, %to: i32, %steps: i32) -> i32 {
  %distance = arith.subi %to, %from : i32
  %scaled = arith.muli %distance, %steps : i32
  %result = arith.addi %from, %scaled overflow<nsw> : i32
  return %result : i32
}

// -----
// attribute: arith.overflow
//
// `nsw` (no signed wrap) promises that the true result fits as a signed number, and `nuw` as an unsigned one. If it
// does not, the result is poison. Nothing checks the promise: it lets passes reason as in mathematics, for instance
// that `(a * b) / b` is `a`.

func.func @bytes(%count: i32, %size: i32) -> i32 {
  %bytes = arith.muli %count, %size overflow<nsw, nuw> : i32
  return %bytes : i32
}

// -----
// op: arith.divsi arith.remsi
//
// They divide as C does: -7 by 2 is -3, with the remainder -1. Dividing by zero is undefined behaviour, and so is the
// quotient of the least integer by -1, which does not fit. So passes move a division out of a loop or an `scf.if` only
// if its divisor is known to be safe. On `arith.divsi`, the keyword `exact` promises that nothing remains, and else the
// result is poison.

func.func @hours_and_minutes(%total: i32) -> (i32, i32) {
  %c60 = arith.constant 60 : i32
  %hours = arith.divsi %total, %c60 : i32
  %minutes = arith.remsi %total, %c60 : i32
  return %hours, %minutes : i32, i32
}

// -----
// op: arith.divui arith.remui
//
// They read both operands as unsigned, so the `i8` that is printed as -2 counts as 254. Dividing by zero is undefined
// behaviour. On `arith.divui`, the keyword `exact` promises that nothing remains, and else the result is poison.

func.func @split_last_digit(%number: i32) -> (i32, i32) {
  %c10 = arith.constant 10 : i32
  %rest = arith.divui %number, %c10 : i32
  %digit = arith.remui %number, %c10 : i32
  return %rest, %digit : i32, i32
}

// -----
// op: arith.ceildivsi arith.ceildivui arith.floordivsi
//
// Rounding up, 7 by 2 is 4 and -7 by 2 is -3; rounding down, they are 3 and -4. Rounding up counts the tiles that cover
// a range. A divisor of zero is undefined behaviour, as is a signed quotient that does not fit. Processors round toward
// zero, so `--arith-expand` spells these ops out as a division and a correction.

func.func @tiles(%size: index, %offset: index) -> (index, index, index) {
  %c8 = arith.constant 8 : index
  %count = arith.ceildivui %size, %c8 : index
  %tile_before = arith.floordivsi %offset, %c8 : index
  %tile_after = arith.ceildivsi %offset, %c8 : index
  return %count, %tile_before, %tile_after : index, index, index
}

// -----
// op: arith.andi arith.ori arith.xori
//
// Each bit of the result depends on the same bit of the two operands. On `i1` they are the logical operators, though
// both operands are always computed. There is no op for "not": use `arith.xori` with -1, or with `true`.

func.func @blend_bits(%mask: i8, %a: i8, %b: i8) -> i8 {
  %all_ones = arith.constant -1 : i8
  %inverse = arith.xori %mask, %all_ones : i8
  %from_a = arith.andi %a, %mask : i8
  %from_b = arith.andi %b, %inverse : i8
  %blend = arith.ori %from_a, %from_b : i8
  return %blend : i8
}

// -----
// op: arith.shli arith.shrui arith.shrsi
//
// The second operand is the number of places. It has the type of the first and is read as unsigned; if it is the width
// or more, the result is poison, not 0. Shifting left by n multiplies by 2 to the n. Shifting right divides and rounds
// down, so `arith.shrsi` of -7 by 1 is -4, where `arith.divsi` by 2 gives -3.

func.func @low_byte(%word: i32) -> (i32, i32) {
  %c24 = arith.constant 24 : i32
  %at_top = arith.shli %word, %c24 : i32
  %unsigned = arith.shrui %at_top, %c24 : i32
  %signed = arith.shrsi %at_top, %c24 : i32
  return %unsigned, %signed : i32, i32
}

// -----
// op: arith.maxsi arith.minsi arith.maxui arith.minui
//
// The type has no sign, so the op's name gives one. As signed numbers -1 is less than 1; as unsigned ones it is the
// greatest of all.

func.func @clamp(%x: i32, %low: i32, %high: i32) -> (i32, i32) {
  %raised = arith.maxsi %x, %low : i32
  %signed = arith.minsi %raised, %high : i32
  %raised_unsigned = arith.maxui %x, %low : i32
  %unsigned = arith.minui %raised_unsigned, %high : i32
  return %signed, %unsigned : i32, i32
}

// -----
// op: arith.addui_extended
//
// The first result is the sum as `arith.addi` gives it. The second is an `i1` that is true if the sum wrapped. With it,
// integers wider than a register are added word by word.

func.func @add_two_words(%a_low: i64, %a_high: i64, %b_low: i64, %b_high: i64)
    -> (i64, i64) {
  %low, %carry = arith.addui_extended %a_low, %b_low : i64, i1
  %carried = arith.extui %carry : i1 to i64
  %partial = arith.addi %a_high, %b_high : i64
  %high = arith.addi %partial, %carried : i64
  return %low, %high : i64, i64
}

// -----
// op: arith.mulsi_extended arith.mului_extended
//
// The product of two n-bit integers needs 2n bits. The first result is its low half, which `arith.muli` gives too. The
// second is its high half, which depends on the sign: for the bytes -1 and 2 it is -1 as signed, and 1 as unsigned.

func.func @high_halves(%a: i8, %b: i8) -> (i8, i8) {
  %low, %signed = arith.mulsi_extended %a, %b : i8
  %same_low, %unsigned = arith.mului_extended %a, %b : i8
  return %signed, %unsigned : i8, i8
}

// -----
// op: arith.cmpi
//
// The predicate is `eq`, `ne`, or one of `lt`, `le`, `gt` and `ge` after an `s` for signed or a `u` for unsigned. The
// type that is written is that of the operands; the result is an `i1`, or one for each element. As unsigned, a negative
// number is huge, so a single `ult` checks both ends of a range.

func.func @in_bounds(%i: i32, %size: i32) -> i1 {
  %within = arith.cmpi ult, %i, %size : i32
  return %within : i1
}

// -----
// op: arith.select
//
// It is a choice without a branch: both values are computed beforehand, so it cannot guard a division or a load as
// `scf.if` can. An `i1` chooses between whole values of any type. A vector or tensor of `i1` chooses element by
// element, and its type is then written first.

func.func @choose(%all: i1, %each: vector<4xi1>, %a: vector<4xf32>, %b: vector<4xf32>)
    -> (vector<4xf32>, vector<4xf32>) {
  %whole = arith.select %all, %a, %b : vector<4xf32>
  %by_lane = arith.select %each, %a, %b : vector<4xi1>, vector<4xf32>
  return %whole, %by_lane : vector<4xf32>, vector<4xf32>
}
