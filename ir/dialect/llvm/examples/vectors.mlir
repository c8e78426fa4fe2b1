// op: llvm.extractelement llvm.insertelement
//
// The lane is a value, whose type is written in the brackets. One that is out of range gives poison.

llvm.func @first_to_last(%v: vector<4xf32>) -> vector<4xf32> {
  %first = llvm.mlir.constant(0 : i32) : i32
  %last = llvm.mlir.constant(3 : i32) : i32
  %x = llvm.extractelement %v[%first : i32] : vector<4xf32>
  %new = llvm.insertelement %x, %v[%last : i32] : vector<4xf32>
  llvm.return %new : vector<4xf32>
}

// -----
// op: llvm.shufflevector
//
// The lanes are numbered through the first operand and then the second, which have one type. The result is as long as
// the mask. A mask of zeros repeats the first lane, which is how a scalar is broadcast.

llvm.func @zip_low_halves(%a: vector<4xf32>, %b: vector<4xf32>) -> vector<4xf32> {
  %pairs = llvm.shufflevector %a, %b [0, 4, 1, 5] : vector<4xf32>
  llvm.return %pairs : vector<4xf32>
}

// -----
// op: llvm.intr.vector.reduce.add llvm.intr.vector.reduce.mul llvm.intr.vector.reduce.and llvm.intr.vector.reduce.or
// op: llvm.intr.vector.reduce.xor
//
// The result has the type of a lane, and wraps on overflow. The order makes no difference, so the back end can halve
// the vector step by step. `vector.reduction` is lowered to these.

func.func @combine(%v: vector<4xi32>) -> (i32, i32, i32, i32, i32) {
  %add = "llvm.intr.vector.reduce.add"(%v) : (vector<4xi32>) -> i32
  %mul = "llvm.intr.vector.reduce.mul"(%v) : (vector<4xi32>) -> i32
  %and = "llvm.intr.vector.reduce.and"(%v) : (vector<4xi32>) -> i32
  %or = "llvm.intr.vector.reduce.or"(%v) : (vector<4xi32>) -> i32
  %xor = "llvm.intr.vector.reduce.xor"(%v) : (vector<4xi32>) -> i32
  return %add, %mul, %and, %or, %xor : i32, i32, i32, i32, i32
}

// -----
// op: llvm.intr.vector.reduce.smax llvm.intr.vector.reduce.smin llvm.intr.vector.reduce.umax
// op: llvm.intr.vector.reduce.umin
//
// The op says whether the lanes are read as signed. There is no starting value, so an accumulator is compared with the
// result afterwards.

func.func @extremes(%v: vector<4xi32>) -> (i32, i32, i32, i32) {
  %smax = "llvm.intr.vector.reduce.smax"(%v) : (vector<4xi32>) -> i32
  %smin = "llvm.intr.vector.reduce.smin"(%v) : (vector<4xi32>) -> i32
  %umax = "llvm.intr.vector.reduce.umax"(%v) : (vector<4xi32>) -> i32
  %umin = "llvm.intr.vector.reduce.umin"(%v) : (vector<4xi32>) -> i32
  return %smax, %smin, %umax, %umin : i32, i32, i32, i32
}

// -----
// op: llvm.intr.vector.reduce.fmax llvm.intr.vector.reduce.fmin llvm.intr.vector.reduce.fmaximum
// op: llvm.intr.vector.reduce.fminimum
//
// `fmax` and `fmin` give NaN only if every lane is one. `fmaximum` and `fminimum` give it if any lane is.

func.func @extremes(%v: vector<4xf32>) -> (f32, f32, f32, f32) {
  %fmax = llvm.intr.vector.reduce.fmax(%v) : (vector<4xf32>) -> f32
  %fmin = llvm.intr.vector.reduce.fmin(%v) : (vector<4xf32>) -> f32
  %fmaximum = llvm.intr.vector.reduce.fmaximum(%v) : (vector<4xf32>) -> f32
  %fminimum = llvm.intr.vector.reduce.fminimum(%v) : (vector<4xf32>) -> f32
  return %fmax, %fmin, %fmaximum, %fminimum : f32, f32, f32, f32
}

// -----
// op: llvm.intr.vector.reduce.fadd llvm.intr.vector.reduce.fmul
//
// Rounding makes the order matter, so the lanes are taken in one by one, after the starting value. The `reassoc` flag
// allows any order, which is much faster.

func.func @in_order(%start: f32, %v: vector<4xf32>) -> (f32, f32) {
  %fadd = "llvm.intr.vector.reduce.fadd"(%start, %v) : (f32, vector<4xf32>) -> f32
  %fmul = "llvm.intr.vector.reduce.fmul"(%start, %v) : (f32, vector<4xf32>) -> f32
  return %fadd, %fmul : f32, f32
}

// -----
// op: llvm.intr.vp.reduce.add llvm.intr.vp.reduce.mul llvm.intr.vp.reduce.and llvm.intr.vp.reduce.or
// op: llvm.intr.vp.reduce.xor
//
// With no lane enabled, the result is the starting value. A lane counts if its mask is true and its number is below the
// last operand.

func.func @combine(%start: i32, %v: vector<4xi32>, %mask: vector<4xi1>)
    -> (i32, i32, i32, i32, i32) {
  %length = llvm.mlir.constant(4 : i32) : i32
  %add = "llvm.intr.vp.reduce.add"(%start, %v, %mask, %length)
      : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %mul = "llvm.intr.vp.reduce.mul"(%start, %v, %mask, %length)
      : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %and = "llvm.intr.vp.reduce.and"(%start, %v, %mask, %length)
      : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %or = "llvm.intr.vp.reduce.or"(%start, %v, %mask, %length)
      : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %xor = "llvm.intr.vp.reduce.xor"(%start, %v, %mask, %length)
      : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  return %add, %mul, %and, %or, %xor : i32, i32, i32, i32, i32
}

// -----
// op: llvm.intr.vp.reduce.smax llvm.intr.vp.reduce.smin llvm.intr.vp.reduce.umax llvm.intr.vp.reduce.umin
//
// A `vector.reduction` within a `vector.mask` is lowered to these. A lane counts if its mask is true and its number is
// below the last operand.

func.func @extremes(%start: i32, %v: vector<4xi32>, %mask: vector<4xi1>)
    -> (i32, i32, i32, i32) {
  %length = llvm.mlir.constant(4 : i32) : i32
  %smax = "llvm.intr.vp.reduce.smax"(%start, %v, %mask, %length)
      : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %smin = "llvm.intr.vp.reduce.smin"(%start, %v, %mask, %length)
      : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %umax = "llvm.intr.vp.reduce.umax"(%start, %v, %mask, %length)
      : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %umin = "llvm.intr.vp.reduce.umin"(%start, %v, %mask, %length)
      : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  return %smax, %smin, %umax, %umin : i32, i32, i32, i32
}

// -----
// op: llvm.intr.vp.reduce.fadd llvm.intr.vp.reduce.fmul llvm.intr.vp.reduce.fmax llvm.intr.vp.reduce.fmin
//
// Sums and products go in order, and `fmax` and `fmin` ignore NaNs. A lane counts if its mask is true and its number is
// below the last operand.

func.func @combine(%start: f32, %v: vector<4xf32>, %mask: vector<4xi1>)
    -> (f32, f32, f32, f32) {
  %length = llvm.mlir.constant(4 : i32) : i32
  %fadd = "llvm.intr.vp.reduce.fadd"(%start, %v, %mask, %length)
      : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
  %fmul = "llvm.intr.vp.reduce.fmul"(%start, %v, %mask, %length)
      : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
  %fmax = "llvm.intr.vp.reduce.fmax"(%start, %v, %mask, %length)
      : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
  %fmin = "llvm.intr.vp.reduce.fmin"(%start, %v, %mask, %length)
      : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
  return %fadd, %fmul, %fmax, %fmin : f32, f32, f32, f32
}

// -----
// op: llvm.intr.masked.load llvm.intr.masked.store
//
// A lane that is off touches no memory, so its address need not be valid. A load takes it from the last operand, or
// makes it poison if there is none. `vector.maskedload` and `vector.maskedstore` are lowered to these.

llvm.func @keep_enabled(%v: vector<4xf32>, %mask: vector<4xi1>) -> vector<4xf32> {
  %four = llvm.mlir.constant(4 : i64) : i64
  %slot = llvm.alloca %four x f32 : (i64) -> !llvm.ptr
  llvm.intr.masked.store %v, %slot, %mask {alignment = 4 : i32}
      : vector<4xf32>, vector<4xi1> into !llvm.ptr
  %zeros = llvm.mlir.zero : vector<4xf32>
  %kept = llvm.intr.masked.load %slot, %mask, %zeros {alignment = 4 : i32}
      : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
  llvm.return %kept : vector<4xf32>
}

// -----
// op: llvm.intr.masked.gather llvm.intr.masked.scatter
//
// The addresses are a vector of pointers, which an `llvm.getelementptr` with a vector of indices gives. A lane that is
// off touches no memory. If lanes of a scatter share an address, the last one wins.

llvm.func @through_evens(%v: vector<4xf32>, %mask: vector<4xi1>) -> vector<4xf32> {
  %eight = llvm.mlir.constant(8 : i64) : i64
  %slot = llvm.alloca %eight x f32 : (i64) -> !llvm.ptr
  %evens = llvm.mlir.constant(dense<[0, 2, 4, 6]> : vector<4xi32>) : vector<4xi32>
  %places = llvm.getelementptr %slot[%evens]
      : (!llvm.ptr, vector<4xi32>) -> vector<4x!llvm.ptr>, f32
  llvm.intr.masked.scatter %v, %places, %mask {alignment = 4 : i32}
      : vector<4xf32>, vector<4xi1> into vector<4x!llvm.ptr>
  %zeros = llvm.mlir.zero : vector<4xf32>
  %kept = llvm.intr.masked.gather %places, %mask, %zeros {alignment = 4 : i32}
      : (vector<4x!llvm.ptr>, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
  llvm.return %kept : vector<4xf32>
}

// -----
// op: llvm.intr.masked.expandload llvm.intr.masked.compressstore
//
// The address advances only for the lanes that are on, so as many elements are touched as the mask has true lanes. A
// load takes the other lanes from its last operand.

llvm.func @pack_and_unpack(%v: vector<4xf32>, %mask: vector<4xi1>) -> vector<4xf32> {
  %four = llvm.mlir.constant(4 : i64) : i64
  %slot = llvm.alloca %four x f32 : (i64) -> !llvm.ptr
  "llvm.intr.masked.compressstore"(%v, %slot, %mask)
  : (vector<4xf32>, !llvm.ptr, vector<4xi1>) -> ()
  %zeros = llvm.mlir.zero : vector<4xf32>
  %kept = "llvm.intr.masked.expandload"(%slot, %mask, %zeros)
      : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
  llvm.return %kept : vector<4xf32>
}

// -----
// op: llvm.intr.vscale llvm.intr.stepvector
//
// A `vector<[4]xi64>` has 4 * vscale lanes, a number that is fixed only when the program runs. No constant can list
// those lanes, so an intrinsic numbers them. `vector.vscale` and `vector.step` are lowered to these.

func.func @lanes() -> (i64, vector<[4]xi64>) {
  %vscale = "llvm.intr.vscale"() : () -> i64
  %numbers = llvm.intr.stepvector : vector<[4]xi64>
  return %vscale, %numbers : i64, vector<[4]xi64>
}

// -----
// op: llvm.intr.get.active.lane.mask
//
// Given a loop's counter and its bound, it enables the lanes that still have work. The comparison is unsigned, and the
// sum does not wrap.

llvm.func @remaining(%done: i64, %length: i64) -> vector<4xi1> {
  %mask = llvm.intr.get.active.lane.mask %done, %length : i64, i64 to vector<4xi1>
  llvm.return %mask : vector<4xi1>
}

// -----
// op: llvm.intr.vector.insert llvm.intr.vector.extract
//
// The position is a constant, and a multiple of the shorter vector's length. Unlike a shuffle, they can move a fixed
// run into or out of a scalable vector.

llvm.func @repeat_low_half(%v: vector<4xf32>) -> vector<4xf32> {
  %low = llvm.intr.vector.extract %v[0] : vector<2xf32> from vector<4xf32>
  %repeated = llvm.intr.vector.insert %low, %v[2] : vector<2xf32> into vector<4xf32>
  llvm.return %repeated : vector<4xf32>
}

// -----
// op: llvm.intr.vector.interleave2 llvm.intr.vector.deinterleave2
//
// They undo each other, and the two halves come in a struct. They exist for scalable vectors, whose lanes no shuffle
// can list.

llvm.func @swap_neighbours(%v: vector<4xf32>) -> vector<4xf32> {
  %halves = "llvm.intr.vector.deinterleave2"(%v)
      : (vector<4xf32>) -> !llvm.struct<(vector<2xf32>, vector<2xf32>)>
  %evens = llvm.extractvalue %halves[0] : !llvm.struct<(vector<2xf32>, vector<2xf32>)>
  %odds = llvm.extractvalue %halves[1] : !llvm.struct<(vector<2xf32>, vector<2xf32>)>
  %swapped = "llvm.intr.vector.interleave2"(%odds, %evens)
      : (vector<2xf32>, vector<2xf32>) -> vector<4xf32>
  llvm.return %swapped : vector<4xf32>
}
