// op: arith.extsi arith.extui
//
// The result must be wider than the operand. The byte with all bits set becomes -1 by `arith.extsi`, and 255 by
// `arith.extui`. Likewise `true` becomes -1 or 1, so count booleans with `arith.extui`.

func.func @widen(%byte: i8) -> (i32, i32) {
  %signed = arith.extsi %byte : i8 to i32
  %unsigned = arith.extui %byte : i8 to i32
  return %signed, %unsigned : i32, i32
}

// -----
// op: arith.trunci
//
// The result must be narrower than the operand. It wraps and does not saturate: 300 becomes the byte 44. A cast to `i1`
// keeps the lowest bit, and is no test for zero. With an `overflow` flag, a value that does not fit gives poison.

func.func @low_byte(%word: i32) -> i8 {
  %byte = arith.trunci %word : i32 to i8
  return %byte : i8
}

// -----
// op: arith.extf arith.truncf
//
// Widening is exact. Narrowing rounds to the nearest float, with ties to even, unless a mode follows the operand:
// `downward`, `upward`, `toward_zero` or `to_nearest_away`. The widths must differ, so `f16` becomes `bf16` by way of
// `f32`.

func.func @half_to_brain(%half: f16) -> bf16 {
  %wide = arith.extf %half : f16 to f32
  %nearest = arith.truncf %wide : f32 to bf16
  return %nearest : bf16
}

// -----
// op: arith.sitofp arith.uitofp
//
// An integer with more significant bits than the float has is rounded to the nearest: an `f32` holds every integer up
// to 16777216, but not 16777217.

func.func @to_float(%byte: i8) -> (f32, f32) {
  %from_minus_128 = arith.sitofp %byte : i8 to f32
  %up_to_255 = arith.uitofp %byte : i8 to f32
  return %from_minus_128, %up_to_255 : f32, f32
}

// -----
// op: arith.fptosi arith.fptoui
//
// The fraction is dropped: 2.9 becomes 2, and as signed -2.9 becomes -2. NaN, and a number that does not fit the
// integer type, give poison, so clamp first if that may happen.

func.func @whole_part(%x: f32) -> (i32, i32) {
  %magnitude = math.absf %x : f32
  %signed = arith.fptosi %x : f32 to i32
  %unsigned = arith.fptoui %magnitude : f32 to i32
  return %signed, %unsigned : i32, i32
}

// -----
// op: arith.index_cast arith.index_castui
//
// Exactly one side is `index`. A narrower result drops the high bits. A wider one is filled with the sign by
// `arith.index_cast`, and with zeros by `arith.index_castui`, which is what a byte needs to index a table of 256.

func.func @look_up(%table: memref<256xindex>, %byte: i8) -> i32 {
  %i = arith.index_castui %byte : i8 to index
  %entry = memref.load %table[%i] : memref<256xindex>
  %word = arith.index_cast %entry : index to i32
  return %word : i32
}

// -----
// op: arith.bitcast
//
// Both element types have the same width, and no bit changes: the `f32` 1.0 becomes the `i32` 0x3F800000. To keep the
// number instead, use `arith.fptosi` or `arith.sitofp`.

func.func @sign_and_exponent(%x: f32) -> i32 {
  %c23 = arith.constant 23 : i32
  %bits = arith.bitcast %x : f32 to i32
  %top = arith.shrui %bits, %c23 : i32
  return %top : i32
}

// -----
// op: arith.scaling_extf arith.scaling_truncf
//
// A block-scaled format stores tiny floats, with a scale that a block of them shares. The scale is an `f8E8M0FNU`,
// which is only an exponent. Here it has the shape of the values, so broadcast it first. `--arith-expand` spells both
// ops out as casts and a product or quotient.

func.func @quantize_and_restore(%x: f32, %scale: f8E8M0FNU) -> f32 {
  %tiny = arith.scaling_truncf %x, %scale : f32, f8E8M0FNU to f4E2M1FN
  %restored = arith.scaling_extf %tiny, %scale : f4E2M1FN, f8E8M0FNU to f32
  return %restored : f32
}
