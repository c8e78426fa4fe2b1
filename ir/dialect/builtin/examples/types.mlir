// type: builtin.integer
//
// Write `i` and the number of bits: `i1` is a boolean, `i8` a byte. Such an integer is signless: it is only bits, and
// each op says how it reads them, as `arith.divsi` and `arith.divui` do. The types `si32` and `ui32` carry a sign for
// front ends that want one, but the ops of arith do not take them.

func.func private @with_signs(si32, ui8) -> ui64

func.func @two_readings(%byte: i8) -> (i32, i32) {
  %signed = arith.extsi %byte : i8 to i32
  %unsigned = arith.extui %byte : i8 to i32
  return %signed, %unsigned : i32, i32
}

// -----
// type: builtin.index
//
// Sizes, subscripts and most loop counters have the type `index`. The target chooses its width, which is 64 bits on all
// of irscope's. It does not mix with `i64`: convert with `arith.index_cast`.

func.func @element(%values: memref<?xf32>, %position: i32) -> f32 {
  %i = arith.index_cast %position : i32 to index
  %value = memref.load %values[%i] : memref<?xf32>
  return %value : f32
}

// -----
// type: builtin.float
//
// `f16`, `f32` and `f64` are the IEEE 754 formats, and `bf16` is the high half of an `f32`: the same range with less
// precision. The small formats of machine learning spell out their bits: `f8E4M3FN` has 4 of exponent and 3 of
// mantissa, and `FN` says that it has NaN but no infinity. Nothing converts by itself.

func.func @widen(%half: f16, %brain: bf16, %tiny: f8E4M3FN) -> (f64, f32, f32) {
  %a = arith.extf %half : f16 to f64
  %b = arith.extf %brain : bf16 to f32
  %c = arith.extf %tiny : f8E4M3FN to f32
  return %a, %b, %c : f64, f32, f32
}

// -----
// type: builtin.complex
//
// Write the type of the two parts in angle brackets. It may be an integer, but the ops of the complex dialect take only
// floats.

func.func @square(%z: complex<f32>) -> complex<f32> {
  %square = complex.mul %z, %z : complex<f32>
  return %square : complex<f32>
}

// -----
// type: builtin.vector
//
// Write the sizes and then the element type, joined by `x`: `vector<2x4xf32>` has 2 rows of 4. Every size is a
// constant. One in square brackets is scalable: `vector<[4]xf32>` has some multiple of 4 lanes, which the processor
// fixes. `vector<f32>` has no dimension and one element. The ops of arith and math work on each lane.

func.func private @scalable(vector<[4]xf32>) -> vector<f32>

func.func @add(%a: vector<2x4xf32>, %b: vector<2x4xf32>) -> vector<2x4xf32> {
  %sum = arith.addf %a, %b : vector<2x4xf32>
  return %sum : vector<2x4xf32>
}

// -----
// type: builtin.tensor
//
// Write the sizes and then the element type, joined by `x`. A `?` is a size that is known only at run time,
// `tensor<f32>` has no dimension and one element, and `tensor<*xf32>` has an unknown number of dimensions. An op that
// seems to change a tensor gives a new one, and the old one can still be read. Bufferization later finds memory for
// them.

func.func private @total(tensor<*xf32>) -> tensor<f32>

func.func @replace(%old: tensor<?x4xf32>, %i: index, %x: f32) -> (tensor<?x4xf32>, f32) {
  %new = tensor.insert %x into %old[%i, %i] : tensor<?x4xf32>
  %before = tensor.extract %old[%i, %i] : tensor<?x4xf32>
  return %new, %before : tensor<?x4xf32>, f32
}

// -----
// type: builtin.memref
//
// The shape is written as for a tensor, with `?` for a size that is known only at run time and `*` for an unknown rank.
// A layout may follow; without one, the rows lie one after another. A last attribute names a memory space. A memref is
// a pointer with sizes and strides: copying it copies no element, and two memrefs may refer to the same memory.

func.func private @any_rank(memref<*xf32>)
func.func private @every_other(memref<4xf32, strided<[2], offset: ?>>)
func.func private @in_memory_space_3(memref<16xf32, 3>)

func.func @set_diagonal(%matrix: memref<?x4xf32>, %i: index, %x: f32) {
  memref.store %x, %matrix[%i, %i] : memref<?x4xf32>
  return
}

// -----
// type: builtin.function
//
// Write the inputs in parentheses, an arrow, and the results. One result needs no parentheses, and `()` is none. A
// value of this type comes from `func.constant`. The generic form of every op ends in such a type, which lists its
// operands and results.

func.func private @register(() -> (), (i32, i32) -> (i32, i1))

func.func @apply(%f: (f32) -> f32, %x: f32) -> f32 {
  %y = call_indirect %f(%x) : (f32) -> f32
  return %y : f32
}

// -----
// type: builtin.tuple
//
// Write any types in angle brackets. The type is there for front ends: no op here builds a tuple or takes one apart. To
// return several values, give the function several results.

func.func private @swap(tuple<i32, f32>) -> tuple<f32, i32>

// -----
// type: builtin.none
//
// Front ends use `none` where a value must stand but there is nothing to say, as for an optional operand that is left
// out. A function that returns nothing does not need it: it has no results.

func.func private @convolve_without_bias(tensor<8xf32>, none) -> tensor<8xf32>
