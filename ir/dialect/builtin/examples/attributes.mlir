// attribute: builtin.integer_attr
//
// Write a decimal or hexadecimal number, a colon and its type, which is `i64` if left out. `true` and `false` are the
// two of type `i1`. A signless integer is printed as signed, so `255 : i8` comes back as `-1 : i8`, which is the same
// bits.

func.func @integers() -> (index, i32, i8, i1) {
  %count = arith.constant 42 : index
  %mask = arith.constant 0xFF : i32
  %all_ones = arith.constant 255 : i8
  %yes = arith.constant true
  return %count, %mask, %all_ones, %yes : index, i32, i8, i1
}

// -----
// attribute: builtin.float_attr
//
// Write a number with a decimal point, a colon and its type, which is `f64` if left out. `1 : f32` is an error: write
// `1.0`. The number is rounded to the type. A hexadecimal integer gives the exact bits, which is how infinities and NaN
// are written.

func.func @floats() -> (f32, f64, f32) {
  %tenth = arith.constant 0.1 : f32
  %large = arith.constant 6.02e23 : f64
  %infinity = arith.constant 0x7F800000 : f32
  return %tenth, %large, %infinity : f32, f64, f32
}

// -----
// attribute: builtin.string
//
// Write it in double quotes. The escapes are `\n`, `\t`, `\"`, `\\`, and a backslash with two hexadecimal digits for
// any byte.

func.func @check(%ok: i1) {
  cf.assert %ok, "the \"size\" is wrong\0A"
  return
}

// -----
// attribute: builtin.unit
//
// In a dictionary, write just the name: `{no_inline}` is short for `{no_inline = unit}`. To turn the flag off, leave it
// out.

func.func @kept_apart() attributes {no_inline} {
  return
}

// -----
// attribute: builtin.type
//
// Write the type itself. A function keeps its signature in such an attribute, `function_type`, as its generic form
// shows.

func.func private @dot() attributes {demo.accumulator = f64}

// -----
// attribute: builtin.array
//
// Write attributes in square brackets. They may be of different kinds, and may be arrays themselves.

func.func private @kernel() attributes {demo.schedule = ["tile", [8, 16], true]}

// -----
// attribute: builtin.dense_array
//
// Write `array<`, the element type, a colon and the numbers; `array<i64>` is empty. It has no shape, and is stored more
// compactly than an array of attributes. Ops keep their constant sizes, offsets and permutations in it.

func.func private @kernel() attributes {demo.tile_sizes = array<i64: 8, 16>}

// -----
// attribute: builtin.dictionary
//
// Write `name = value` pairs in braces, with quotes around a name that is no identifier. Each name stands once, and
// they are printed in sorted order. The braces on an op are such a dictionary.

func.func private @kernel() attributes {demo.target = {lanes = 8, "cpu name" = "x86"}}

// -----
// attribute: builtin.symbol_ref
//
// Write `@` and the name, in quotes if it is no identifier. `@outer::@inner` names a symbol within a nested module. The
// name is looked up in the nearest module around the op, so unlike a `%` value, it may be defined further down.

func.func @caller() {
  call @"defined later"() : () -> ()
  return
}

func.func private @"defined later"() attributes {demo.fallback = @library::@slow}

// -----
// attribute: builtin.dense
//
// Write the elements in nested square brackets, one level for each dimension, and then the type, whose sizes must be
// constants. A single element without brackets is a splat, which fills the whole shape and is stored once. A string of
// hexadecimal digits gives the raw bytes, lowest first.

func.func @tables() -> (tensor<2x3xi32>, vector<8xf32>, tensor<2xi16>) {
  %matrix = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %ones = arith.constant dense<1.0> : vector<8xf32>
  %raw = arith.constant dense<"0x01000200"> : tensor<2xi16>
  return %matrix, %ones, %raw : tensor<2x3xi32>, vector<8xf32>, tensor<2xi16>
}

// -----
// attribute: builtin.dense_resource
//
// Large constants, such as a model's weights, would bury the code. This attribute holds only a name. The bytes stand
// under that name in the `{-# ... #-}` section of the file, in hexadecimal: four bytes that give the alignment, and
// then the elements, each with its lowest byte first.

func.func @weights() -> tensor<2xi32> {
  %weights = arith.constant dense_resource<one_and_two> : tensor<2xi32>
  return %weights : tensor<2xi32>
}

{-#
  dialect_resources: {
    builtin: {
      one_and_two: "0x040000000100000002000000"
    }
  }
#-}

// -----
// attribute: builtin.sparse
//
// Write the list of positions, then the list of values at those positions, and then the type. This one is `[[7, 0, 0],
// [0, 0, 9]]`. It is only a shorter way to write a constant: the tensor is an ordinary one.

func.func @mostly_zeros() -> tensor<2x3xi32> {
  %matrix = arith.constant sparse<[[0, 0], [1, 2]], [7, 9]> : tensor<2x3xi32>
  return %matrix : tensor<2x3xi32>
}

// -----
// attribute: builtin.affine_map
//
// Write the dimensions in parentheses, any symbols in square brackets, an arrow and the results. Dimensions are what
// varies, such as loop counters; symbols stay fixed, such as sizes. A result may use `+`, `-`, `*`, `floordiv`,
// `ceildiv` and `mod`, but may not multiply two dimensions or divide by one. The names are printed as `d0`, `d1` and
// `s0`. A line `#name = ...` gives a map, or any attribute, an alias.

#row_major = affine_map<(row, column)[start] -> (start + row * 8 + column)>

func.func @offset(%row: index, %column: index, %start: index) -> index {
  %offset = affine.apply #row_major(%row, %column)[%start]
  return %offset : index
}

// -----
// attribute: builtin.affine_set
//
// Write dimensions and symbols as for an affine map, a colon, and constraints with `>=`, `<=` or `==`, all of which
// must hold. There is no `<`: for integers, `i < n` is `n - i - 1 >= 0`. It is the condition of `affine.if`.

#within = affine_set<(i)[n] : (i >= 0, n - i - 1 >= 0)>

func.func @guarded_store(%values: memref<?xf32>, %i: index, %n: index, %x: f32) {
  affine.if #within(%i)[%n] {
    affine.store %x, %values[%i] : memref<?xf32>
  }
  return
}

// -----
// attribute: builtin.strided
//
// Element `[i, j]` of a memref with `strided<[s, t], offset: o>` lies `o + i * s + j * t` elements, not bytes, from the
// start of the buffer. A `?` is known only at run time, and an offset that is left out is 0. A part of a matrix keeps
// the strides of the whole.

func.func @centre(%matrix: memref<4x4xf32>)
    -> memref<2x2xf32, strided<[4, 1], offset: 5>> {
  %centre = memref.subview %matrix[1, 1] [2, 2] [1, 1]
      : memref<4x4xf32> to memref<2x2xf32, strided<[4, 1], offset: 5>>
  return %centre : memref<2x2xf32, strided<[4, 1], offset: 5>>
}

// -----
// attribute: builtin.distinct
//
// Two attributes that are written alike are otherwise one and the same. `distinct[0]<...>` has an identity: it equals
// only what has the same number in the same file. Alias scopes and debug information use it to tell apart things that
// look alike.

func.func private @first() attributes {demo.group = distinct[0]<"loop">}
func.func private @same_group() attributes {demo.group = distinct[0]<"loop">}
func.func private @other_group() attributes {demo.group = distinct[1]<"loop">}

// -----
// attribute: builtin.loc
//
// Every op has a location, which errors point to. It is the op's place in the file, unless `loc(...)` follows it: a
// file with line and column, a name, a `callsite` for inlined code, `fused` for an op made of several, or `unknown`.
// Locations are printed only with `--mlir-print-debuginfo`.

func.func @located(%x: i32) -> i32 {
  %a = arith.addi %x, %x : i32 loc("sum.c":3:10)
  %b = arith.muli %a, %x : i32 loc(callsite("scale"("sum.c":1:5) at "sum.c":4:3))
  %c = arith.subi %b, %a : i32 loc(fused["sum.c":5:3, "sum.c":6:3])
  return %c : i32
}
