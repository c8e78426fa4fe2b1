// fold: vector.broadcast
//
// A broadcast to the same type does nothing, and one of a splat or of poison is a constant. A cast before it can go if
// it only adds or drops leading unit dimensions, but not if it turns a row into a column.

func.func @broadcasts(%v: vector<2xf32>)
    -> (vector<2xf32>, vector<2x2xf32>, vector<2xf32>, vector<2x2xf32>, vector<2x2xf32>) {
  %same = vector.broadcast %v : vector<2xf32> to vector<2xf32>
  %one = arith.constant 1.0 : f32
  %ones = vector.broadcast %one : f32 to vector<2x2xf32>
  %poison = ub.poison : f32
  %poisons = vector.broadcast %poison : f32 to vector<2xf32>
  %row = vector.shape_cast %v : vector<2xf32> to vector<1x2xf32>
  %rows = vector.broadcast %row : vector<1x2xf32> to vector<2x2xf32>
  %column = vector.shape_cast %v : vector<2xf32> to vector<2x1xf32>
  %columns = vector.broadcast %column : vector<2x1xf32> to vector<2x2xf32>
  return %same, %ones, %poisons, %rows, %columns
      : vector<2xf32>, vector<2x2xf32>, vector<2xf32>, vector<2x2xf32>, vector<2x2xf32>
}

// OUTPUT:
func.func @broadcasts(%arg0: vector<2xf32>) -> (vector<2xf32>, vector<2x2xf32>, vector<2xf32>, vector<2x2xf32>, vector<2x2xf32>) {
  %cst = arith.constant dense<1.000000e+00> : vector<2x2xf32>
  %0 = ub.poison : vector<2xf32>
  %1 = vector.broadcast %arg0 : vector<2xf32> to vector<2x2xf32>
  %2 = vector.shape_cast %arg0 : vector<2xf32> to vector<2x1xf32>
  %3 = vector.broadcast %2 : vector<2x1xf32> to vector<2x2xf32>
  return %arg0, %cst, %0, %1, %3 : vector<2xf32>, vector<2x2xf32>, vector<2xf32>, vector<2x2xf32>, vector<2x2xf32>
}

// -----
// fold: vector.shape_cast
//
// A cast looks through other casts, and through a transpose that moves no element. One that does move them stays.

func.func @casts(%v: vector<6xf32>, %row: vector<1x6xf32>, %matrix: vector<2x3xf32>)
    -> (vector<6xf32>, vector<3x2xf32>, vector<6xf32>, vector<6xf32>, vector<6xf32>) {
  %same = vector.shape_cast %v : vector<6xf32> to vector<6xf32>
  %wide = vector.shape_cast %v : vector<6xf32> to vector<2x3xf32>
  %tall = vector.shape_cast %wide : vector<2x3xf32> to vector<3x2xf32>
  %column = vector.transpose %row, [1, 0] : vector<1x6xf32> to vector<6x1xf32>
  %of_column = vector.shape_cast %column : vector<6x1xf32> to vector<6xf32>
  %moved = vector.transpose %matrix, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  %of_moved = vector.shape_cast %moved : vector<3x2xf32> to vector<6xf32>
  %raised = vector.broadcast %v : vector<6xf32> to vector<1x6xf32>
  %lowered = vector.shape_cast %raised : vector<1x6xf32> to vector<6xf32>
  return %same, %tall, %of_column, %of_moved, %lowered
      : vector<6xf32>, vector<3x2xf32>, vector<6xf32>, vector<6xf32>, vector<6xf32>
}

func.func @constants() -> (vector<2x2xi32>, vector<2x2xf32>) {
  %numbers = arith.constant dense<[1, 2, 3, 4]> : vector<4xi32>
  %square = vector.shape_cast %numbers : vector<4xi32> to vector<2x2xi32>
  %poison = ub.poison : vector<4xf32>
  %poisons = vector.shape_cast %poison : vector<4xf32> to vector<2x2xf32>
  return %square, %poisons : vector<2x2xi32>, vector<2x2xf32>
}

// OUTPUT:
func.func @casts(%arg0: vector<6xf32>, %arg1: vector<1x6xf32>, %arg2: vector<2x3xf32>) -> (vector<6xf32>, vector<3x2xf32>, vector<6xf32>, vector<6xf32>, vector<6xf32>) {
  %0 = vector.shape_cast %arg0 : vector<6xf32> to vector<3x2xf32>
  %1 = vector.shape_cast %arg1 : vector<1x6xf32> to vector<6xf32>
  %2 = vector.transpose %arg2, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  %3 = vector.shape_cast %2 : vector<3x2xf32> to vector<6xf32>
  return %arg0, %0, %1, %3, %arg0 : vector<6xf32>, vector<3x2xf32>, vector<6xf32>, vector<6xf32>, vector<6xf32>
}
func.func @constants() -> (vector<2x2xi32>, vector<2x2xf32>) {
  %cst = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi32>
  %0 = ub.poison : vector<2x2xf32>
  return %cst, %0 : vector<2x2xi32>, vector<2x2xf32>
}

// -----
// fold: vector.transpose
//
// A transpose goes if it keeps the type and moves no element, or if all elements are alike. Keeping the type is not
// enough.

func.func @transposes(%v: vector<1x1x4xf32>, %square: vector<2x2xf32>)
    -> (vector<1x1x4xf32>, vector<3x2xf32>, vector<2x2xf32>) {
  %same = vector.transpose %v, [1, 0, 2] : vector<1x1x4xf32> to vector<1x1x4xf32>
  %ones = arith.constant dense<1.0> : vector<2x3xf32>
  %still_ones = vector.transpose %ones, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  %moved = vector.transpose %square, [1, 0] : vector<2x2xf32> to vector<2x2xf32>
  return %same, %still_ones, %moved : vector<1x1x4xf32>, vector<3x2xf32>, vector<2x2xf32>
}

// OUTPUT:
func.func @transposes(%arg0: vector<1x1x4xf32>, %arg1: vector<2x2xf32>) -> (vector<1x1x4xf32>, vector<3x2xf32>, vector<2x2xf32>) {
  %cst = arith.constant dense<1.000000e+00> : vector<3x2xf32>
  %0 = vector.transpose %arg1, [1, 0] : vector<2x2xf32> to vector<2x2xf32>
  return %arg0, %cst, %0 : vector<1x1x4xf32>, vector<3x2xf32>, vector<2x2xf32>
}

// -----
// fold: vector.bitcast
//
// Bitcasts in a row merge. A splat of narrow elements is a splat of wide ones, but the halves of a wide one may differ.

func.func @chains(%v: vector<2xi32>) -> (vector<2xi32>, vector<2xi32>, vector<4xi16>) {
  %same = vector.bitcast %v : vector<2xi32> to vector<2xi32>
  %bytes = vector.bitcast %v : vector<2xi32> to vector<8xi8>
  %back = vector.bitcast %bytes : vector<8xi8> to vector<2xi32>
  %halves = vector.bitcast %bytes : vector<8xi8> to vector<4xi16>
  return %same, %back, %halves : vector<2xi32>, vector<2xi32>, vector<4xi16>
}

func.func @splats() -> (vector<2xi16>, vector<2xf32>, vector<4xi16>) {
  %bytes = arith.constant dense<-2> : vector<4xi8>
  %halves = vector.bitcast %bytes : vector<4xi8> to vector<2xi16>
  %ones = arith.constant dense<1.0> : vector<4xf16>
  %floats = vector.bitcast %ones : vector<4xf16> to vector<2xf32>
  %words = arith.constant dense<1> : vector<2xi32>
  %split = vector.bitcast %words : vector<2xi32> to vector<4xi16>
  return %halves, %floats, %split : vector<2xi16>, vector<2xf32>, vector<4xi16>
}

// OUTPUT:
func.func @chains(%arg0: vector<2xi32>) -> (vector<2xi32>, vector<2xi32>, vector<4xi16>) {
  %0 = vector.bitcast %arg0 : vector<2xi32> to vector<4xi16>
  return %arg0, %arg0, %0 : vector<2xi32>, vector<2xi32>, vector<4xi16>
}
func.func @splats() -> (vector<2xi16>, vector<2xf32>, vector<4xi16>) {
  %cst = arith.constant dense<1> : vector<2xi32>
  %cst_0 = arith.constant dense<-258> : vector<2xi16>
  %cst_1 = arith.constant dense<0.00782680511> : vector<2xf32>
  %0 = vector.bitcast %cst : vector<2xi32> to vector<4xi16>
  return %cst_0, %cst_1, %0 : vector<2xi16>, vector<2xf32>, vector<4xi16>
}

// -----
// fold: vector.shuffle
//
// A shuffle that lists one whole operand in order is that operand, and one of constants is a constant. Where it would
// pick poison, any element will do.

func.func @operands(%a: vector<2xf32>, %b: vector<2xf32>, %point: vector<f32>)
    -> (vector<2xf32>, vector<2xf32>, vector<2xf32>, vector<1xf32>) {
  %first = vector.shuffle %a, %b [0, 1] : vector<2xf32>, vector<2xf32>
  %second = vector.shuffle %a, %b [2, 3] : vector<2xf32>, vector<2xf32>
  %middle = vector.shuffle %a, %b [1, 2] : vector<2xf32>, vector<2xf32>
  %raised = vector.shuffle %point, %point [0] : vector<f32>, vector<f32>
  return %first, %second, %middle, %raised
      : vector<2xf32>, vector<2xf32>, vector<2xf32>, vector<1xf32>
}

func.func @constants() -> (vector<3xi32>, vector<3xi32>, vector<3xi32>) {
  %low = arith.constant dense<[1, 2]> : vector<2xi32>
  %high = arith.constant dense<[3, 4]> : vector<2xi32>
  %poison = ub.poison : vector<2xi32>
  %mixed = vector.shuffle %low, %high [3, 0, 2] : vector<2xi32>, vector<2xi32>
  %partly = vector.shuffle %poison, %high [0, 3, -1] : vector<2xi32>, vector<2xi32>
  %wholly = vector.shuffle %poison, %poison [3, 0, 1] : vector<2xi32>, vector<2xi32>
  return %mixed, %partly, %wholly : vector<3xi32>, vector<3xi32>, vector<3xi32>
}

// OUTPUT:
func.func @operands(%arg0: vector<2xf32>, %arg1: vector<2xf32>, %arg2: vector<f32>) -> (vector<2xf32>, vector<2xf32>, vector<2xf32>, vector<1xf32>) {
  %0 = vector.shuffle %arg0, %arg1 [1, 2] : vector<2xf32>, vector<2xf32>
  %1 = vector.shuffle %arg2, %arg2 [0] : vector<f32>, vector<f32>
  return %arg0, %arg1, %0, %1 : vector<2xf32>, vector<2xf32>, vector<2xf32>, vector<1xf32>
}
func.func @constants() -> (vector<3xi32>, vector<3xi32>, vector<3xi32>) {
  %cst = arith.constant dense<[4, 1, 3]> : vector<3xi32>
  %cst_0 = arith.constant dense<[3, 4, 3]> : vector<3xi32>
  %0 = ub.poison : vector<3xi32>
  return %cst, %cst_0, %0 : vector<3xi32>, vector<3xi32>, vector<3xi32>
}

// -----
// fold: vector.to_elements
//
// The elements of a vector that was made of scalars are those scalars.

func.func @elements(%x: f32, %y: f32) -> (f32, f32, f32, f32) {
  %splat = vector.broadcast %x : f32 to vector<2xf32>
  %a, %b = vector.to_elements %splat : vector<2xf32>
  %pair = vector.from_elements %y, %x : vector<2xf32>
  %c, %d = vector.to_elements %pair : vector<2xf32>
  return %a, %b, %c, %d : f32, f32, f32, f32
}

// OUTPUT:
func.func @elements(%arg0: f32, %arg1: f32) -> (f32, f32, f32, f32) {
  return %arg0, %arg0, %arg1, %arg0 : f32, f32, f32, f32
}

// -----
// fold: vector.from_elements
//
// Putting all of a vector's elements back in order gives that vector, and constants give a constant.

func.func @rebuilt(%v: vector<2xf32>) -> (vector<2xf32>, vector<2xf32>, vector<2xindex>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %a, %b = vector.to_elements %v : vector<2xf32>
  %same = vector.from_elements %a, %b : vector<2xf32>
  %swapped = vector.from_elements %b, %a : vector<2xf32>
  %numbers = vector.from_elements %c1, %c2 : vector<2xindex>
  return %same, %swapped, %numbers : vector<2xf32>, vector<2xf32>, vector<2xindex>
}

// OUTPUT:
func.func @rebuilt(%arg0: vector<2xf32>) -> (vector<2xf32>, vector<2xf32>, vector<2xindex>) {
  %cst = arith.constant dense<[1, 2]> : vector<2xindex>
  %0:2 = vector.to_elements %arg0 : vector<2xf32>
  %1 = vector.from_elements %0#1, %0#0 : vector<2xf32>
  return %arg0, %1, %cst : vector<2xf32>, vector<2xf32>, vector<2xindex>
}

// -----
// fold: vector.constant_mask
//
// A mask that is all true or all false is a plain constant.

func.func @masks() -> (vector<2x3xi1>, vector<2x3xi1>, vector<2x3xi1>) {
  %all = vector.constant_mask [2, 3] : vector<2x3xi1>
  %none = vector.constant_mask [0, 0] : vector<2x3xi1>
  %some = vector.constant_mask [2, 2] : vector<2x3xi1>
  return %all, %none, %some : vector<2x3xi1>, vector<2x3xi1>, vector<2x3xi1>
}

// OUTPUT:
func.func @masks() -> (vector<2x3xi1>, vector<2x3xi1>, vector<2x3xi1>) {
  %cst = arith.constant dense<true> : vector<2x3xi1>
  %cst_0 = arith.constant dense<false> : vector<2x3xi1>
  %0 = vector.constant_mask [2, 2] : vector<2x3xi1>
  return %cst, %cst_0, %0 : vector<2x3xi1>, vector<2x3xi1>, vector<2x3xi1>
}

// -----
// fold: vector.mask
//
// A mask around no op gives what it yields. With a passthru value it still chooses between two vectors.

func.func @empty(%mask: vector<4xi1>, %v: vector<4xf32>, %other: vector<4xf32>)
    -> (vector<4xf32>, vector<4xf32>) {
  %same = vector.mask %mask { vector.yield %v : vector<4xf32> }
      : vector<4xi1> -> vector<4xf32>
  %chosen = vector.mask %mask, %other { vector.yield %v : vector<4xf32> }
      : vector<4xi1> -> vector<4xf32>
  return %same, %chosen : vector<4xf32>, vector<4xf32>
}

// OUTPUT:
func.func @empty(%arg0: vector<4xi1>, %arg1: vector<4xf32>, %arg2: vector<4xf32>) -> (vector<4xf32>, vector<4xf32>) {
  %0 = vector.mask %arg0, %arg2 { vector.yield %arg1 : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return %arg1, %0 : vector<4xf32>, vector<4xf32>
}

// -----
// fold: vector.insert_strided_slice
//
// A slice as large as its destination replaces it.

func.func @whole(%new: vector<4xf32>, %old: vector<4xf32>) -> vector<4xf32> {
  %all = vector.insert_strided_slice %new, %old {offsets = [0], strides = [1]}
      : vector<4xf32> into vector<4xf32>
  return %all : vector<4xf32>
}

// OUTPUT:
func.func @whole(%arg0: vector<4xf32>, %arg1: vector<4xf32>) -> vector<4xf32> {
  return %arg0 : vector<4xf32>
}

// -----
// fold: vector.extract_strided_slice
//
// The whole of a vector is that vector, and a slice of a constant is a constant.

func.func @slices(%v: vector<4xf32>) -> (vector<4xf32>, vector<2xf32>, vector<2x2xi32>) {
  %all = vector.extract_strided_slice %v {offsets = [0], sizes = [4], strides = [1]}
      : vector<4xf32> to vector<4xf32>
  %ones = arith.constant dense<1.0> : vector<4xf32>
  %two_ones = vector.extract_strided_slice %ones {offsets = [1], sizes = [2], strides = [1]}
      : vector<4xf32> to vector<2xf32>
  %numbers = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %right = vector.extract_strided_slice %numbers
      {offsets = [0, 1], sizes = [2, 2], strides = [1, 1]}
      : vector<2x3xi32> to vector<2x2xi32>
  return %all, %two_ones, %right : vector<4xf32>, vector<2xf32>, vector<2x2xi32>
}

// OUTPUT:
func.func @slices(%arg0: vector<4xf32>) -> (vector<4xf32>, vector<2xf32>, vector<2x2xi32>) {
  %cst = arith.constant dense<1.000000e+00> : vector<2xf32>
  %cst_0 = arith.constant dense<[[2, 3], [5, 6]]> : vector<2x2xi32>
  return %arg0, %cst, %cst_0 : vector<4xf32>, vector<2xf32>, vector<2x2xi32>
}

// -----
// fold: vector.extract_strided_slice
//
// A slice within an inserted vector is read from that one, past any insertions elsewhere. One that straddles two stays.

func.func @inserted(%a: vector<4xf32>, %b: vector<4xf32>, %v: vector<8xf32>)
    -> (vector<2xf32>, vector<2xf32>, vector<2xf32>) {
  %low = vector.insert_strided_slice %a, %v {offsets = [0], strides = [1]}
      : vector<4xf32> into vector<8xf32>
  %both = vector.insert_strided_slice %b, %low {offsets = [4], strides = [1]}
      : vector<4xf32> into vector<8xf32>
  %in_a = vector.extract_strided_slice %both {offsets = [1], sizes = [2], strides = [1]}
      : vector<8xf32> to vector<2xf32>
  %in_b = vector.extract_strided_slice %both {offsets = [5], sizes = [2], strides = [1]}
      : vector<8xf32> to vector<2xf32>
  %across = vector.extract_strided_slice %both {offsets = [3], sizes = [2], strides = [1]}
      : vector<8xf32> to vector<2xf32>
  return %in_a, %in_b, %across : vector<2xf32>, vector<2xf32>, vector<2xf32>
}

// OUTPUT:
func.func @inserted(%arg0: vector<4xf32>, %arg1: vector<4xf32>, %arg2: vector<8xf32>) -> (vector<2xf32>, vector<2xf32>, vector<2xf32>) {
  %0 = vector.insert_strided_slice %arg0, %arg2 {offsets = [0], strides = [1]} : vector<4xf32> into vector<8xf32>
  %1 = vector.insert_strided_slice %arg1, %0 {offsets = [4], strides = [1]} : vector<4xf32> into vector<8xf32>
  %2 = vector.extract_strided_slice %arg0 {offsets = [1], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  %3 = vector.extract_strided_slice %arg1 {offsets = [1], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  %4 = vector.extract_strided_slice %1 {offsets = [3], sizes = [2], strides = [1]} : vector<8xf32> to vector<2xf32>
  return %2, %3, %4 : vector<2xf32>, vector<2xf32>, vector<2xf32>
}

// -----
// fold: vector.extract
//
// A constant index becomes part of the op, unless it is out of range. The index -1 gives poison, and a part of a
// constant is a constant.

func.func @positions(%v: vector<4xf32>) -> (vector<4xf32>, f32, f32, f32) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %same = vector.extract %v[] : vector<4xf32> from vector<4xf32>
  %second = vector.extract %v[%c1] : f32 from vector<4xf32>
  %beyond = vector.extract %v[%c4] : f32 from vector<4xf32>
  %poison = vector.extract %v[-1] : f32 from vector<4xf32>
  return %same, %second, %beyond, %poison : vector<4xf32>, f32, f32, f32
}

func.func @constants(%i: index) -> (f32, vector<2xi32>, i32) {
  %ones = arith.constant dense<1.0> : vector<4xf32>
  %one = vector.extract %ones[%i] : f32 from vector<4xf32>
  %numbers = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi32>
  %row = vector.extract %numbers[1] : vector<2xi32> from vector<2x2xi32>
  %three = vector.extract %numbers[1, 0] : i32 from vector<2x2xi32>
  return %one, %row, %three : f32, vector<2xi32>, i32
}

// OUTPUT:
func.func @positions(%arg0: vector<4xf32>) -> (vector<4xf32>, f32, f32, f32) {
  %0 = ub.poison : f32
  %c4 = arith.constant 4 : index
  %1 = vector.extract %arg0[1] : f32 from vector<4xf32>
  %2 = vector.extract %arg0[%c4] : f32 from vector<4xf32>
  return %arg0, %1, %2, %0 : vector<4xf32>, f32, f32, f32
}
func.func @constants(%arg0: index) -> (f32, vector<2xi32>, i32) {
  %cst = arith.constant 1.000000e+00 : f32
  %cst_0 = arith.constant dense<[3, 4]> : vector<2xi32>
  %c3_i32 = arith.constant 3 : i32
  return %cst, %cst_0, %c3_i32 : f32, vector<2xi32>, i32
}

// -----
// fold: vector.extract
//
// A part of a broadcast is read from its source, if that part repeats nothing.

func.func @repeated(%x: f32, %column: vector<2x1xf32>, %i: index)
    -> (f32, vector<4xf32>, f32, vector<4xf32>) {
  %splat = vector.broadcast %x : f32 to vector<2x4xf32>
  %any = vector.extract %splat[%i, 3] : f32 from vector<2x4xf32>
  %splat_row = vector.extract %splat[1] : vector<4xf32> from vector<2x4xf32>
  %cube = vector.broadcast %column : vector<2x1xf32> to vector<3x2x4xf32>
  %element = vector.extract %cube[2, 1, %i] : f32 from vector<3x2x4xf32>
  %row = vector.extract %cube[2, 1] : vector<4xf32> from vector<3x2x4xf32>
  return %any, %splat_row, %element, %row : f32, vector<4xf32>, f32, vector<4xf32>
}

// OUTPUT:
func.func @repeated(%arg0: f32, %arg1: vector<2x1xf32>, %arg2: index) -> (f32, vector<4xf32>, f32, vector<4xf32>) {
  %0 = vector.broadcast %arg0 : f32 to vector<2x4xf32>
  %1 = vector.extract %0[1] : vector<4xf32> from vector<2x4xf32>
  %2 = vector.broadcast %arg1 : vector<2x1xf32> to vector<3x2x4xf32>
  %3 = vector.extract %arg1[1, 0] : f32 from vector<2x1xf32>
  %4 = vector.extract %2[2, 1] : vector<4xf32> from vector<3x2x4xf32>
  return %arg0, %1, %3, %4 : f32, vector<4xf32>, f32, vector<4xf32>
}

// -----
// fold: vector.extract
//
// An extraction reads through the ops that only move elements, as long as its part lies together in their source.

func.func @nested(%m: vector<2x3xf32>, %x: f32, %y: f32) -> (f32, f32) {
  %row = vector.extract %m[1] : vector<3xf32> from vector<2x3xf32>
  %of_row = vector.extract %row[2] : f32 from vector<3xf32>
  %pair = vector.from_elements %x, %y : vector<2xf32>
  %of_pair = vector.extract %pair[1] : f32 from vector<2xf32>
  return %of_row, %of_pair : f32, f32
}

func.func @shuffled(%a: vector<2xf32>, %b: vector<2xf32>) -> (f32, f32, f32) {
  %mixed = vector.shuffle %a, %b [3, 1, -1] : vector<2xf32>, vector<2xf32>
  %of_b = vector.extract %mixed[0] : f32 from vector<3xf32>
  %of_a = vector.extract %mixed[1] : f32 from vector<3xf32>
  %of_neither = vector.extract %mixed[2] : f32 from vector<3xf32>
  return %of_b, %of_a, %of_neither : f32, f32, f32
}

func.func @reshaped(%m: vector<2x3xf32>) -> (f32, vector<2xf32>) {
  %cast = vector.shape_cast %m : vector<2x3xf32> to vector<3x2xf32>
  %element = vector.extract %cast[2, 0] : f32 from vector<3x2xf32>
  %across_rows = vector.extract %cast[1] : vector<2xf32> from vector<3x2xf32>
  return %element, %across_rows : f32, vector<2xf32>
}

func.func @sliced(%m: vector<4x4xf32>) -> (f32, vector<2xf32>) {
  %inner = vector.extract_strided_slice %m
      {offsets = [1, 2], sizes = [2, 2], strides = [1, 1]}
      : vector<4x4xf32> to vector<2x2xf32>
  %element = vector.extract %inner[1, 1] : f32 from vector<2x2xf32>
  %short_row = vector.extract %inner[1] : vector<2xf32> from vector<2x2xf32>
  return %element, %short_row : f32, vector<2xf32>
}

func.func @patched(%patch: vector<2xf32>, %m: vector<4x4xf32>)
    -> (f32, f32, vector<4xf32>) {
  %new = vector.insert_strided_slice %patch, %m {offsets = [1, 2], strides = [1]}
      : vector<2xf32> into vector<4x4xf32>
  %inside = vector.extract %new[1, 3] : f32 from vector<4x4xf32>
  %outside = vector.extract %new[0, 3] : f32 from vector<4x4xf32>
  %partly = vector.extract %new[1] : vector<4xf32> from vector<4x4xf32>
  return %inside, %outside, %partly : f32, f32, vector<4xf32>
}

// OUTPUT:
func.func @nested(%arg0: vector<2x3xf32>, %arg1: f32, %arg2: f32) -> (f32, f32) {
  %0 = vector.extract %arg0[1, 2] : f32 from vector<2x3xf32>
  return %0, %arg2 : f32, f32
}
func.func @shuffled(%arg0: vector<2xf32>, %arg1: vector<2xf32>) -> (f32, f32, f32) {
  %0 = ub.poison : f32
  %1 = vector.extract %arg1[1] : f32 from vector<2xf32>
  %2 = vector.extract %arg0[1] : f32 from vector<2xf32>
  return %1, %2, %0 : f32, f32, f32
}
func.func @reshaped(%arg0: vector<2x3xf32>) -> (f32, vector<2xf32>) {
  %0 = vector.shape_cast %arg0 : vector<2x3xf32> to vector<3x2xf32>
  %1 = vector.extract %arg0[1, 1] : f32 from vector<2x3xf32>
  %2 = vector.extract %0[1] : vector<2xf32> from vector<3x2xf32>
  return %1, %2 : f32, vector<2xf32>
}
func.func @sliced(%arg0: vector<4x4xf32>) -> (f32, vector<2xf32>) {
  %0 = vector.extract_strided_slice %arg0 {offsets = [1, 2], sizes = [2, 2], strides = [1, 1]} : vector<4x4xf32> to vector<2x2xf32>
  %1 = vector.extract %arg0[2, 3] : f32 from vector<4x4xf32>
  %2 = vector.extract %0[1] : vector<2xf32> from vector<2x2xf32>
  return %1, %2 : f32, vector<2xf32>
}
func.func @patched(%arg0: vector<2xf32>, %arg1: vector<4x4xf32>) -> (f32, f32, vector<4xf32>) {
  %0 = vector.insert_strided_slice %arg0, %arg1 {offsets = [1, 2], strides = [1]} : vector<2xf32> into vector<4x4xf32>
  %1 = vector.extract %arg0[1] : f32 from vector<2xf32>
  %2 = vector.extract %0[0, 3] : f32 from vector<4x4xf32>
  %3 = vector.extract %0[1] : vector<4xf32> from vector<4x4xf32>
  return %1, %2, %3 : f32, f32, vector<4xf32>
}

// -----
// fold: vector.extract
//
// An extraction follows its part back through insertions and transposes. It stops at an insertion that may have changed
// some of the part, and a row of a transpose is no row of its source.

func.func @inserted(%m: vector<2x3xf32>, %row: vector<3xf32>, %x: f32, %i: index)
    -> (f32, f32, f32, vector<3xf32>, f32) {
  %with_row = vector.insert %row, %m[0] : vector<3xf32> into vector<2x3xf32>
  %with_x = vector.insert %x, %with_row[1, 2] : f32 into vector<2x3xf32>
  %is_x = vector.extract %with_x[1, 2] : f32 from vector<2x3xf32>
  %of_row = vector.extract %with_x[0, 1] : f32 from vector<2x3xf32>
  %of_m = vector.extract %with_x[1, 0] : f32 from vector<2x3xf32>
  %mixed = vector.extract %with_x[1] : vector<3xf32> from vector<2x3xf32>
  %anywhere = vector.insert %x, %row[%i] : f32 into vector<3xf32>
  %unknown = vector.extract %anywhere[0] : f32 from vector<3xf32>
  return %is_x, %of_row, %of_m, %mixed, %unknown : f32, f32, f32, vector<3xf32>, f32
}

func.func @transposed(%m: vector<2x3xf32>) -> (f32, vector<2xf32>) {
  %turned = vector.transpose %m, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  %element = vector.extract %turned[2, 1] : f32 from vector<3x2xf32>
  %column = vector.extract %turned[2] : vector<2xf32> from vector<3x2xf32>
  return %element, %column : f32, vector<2xf32>
}

// OUTPUT:
func.func @inserted(%arg0: vector<2x3xf32>, %arg1: vector<3xf32>, %arg2: f32, %arg3: index) -> (f32, f32, f32, vector<3xf32>, f32) {
  %0 = vector.insert %arg1, %arg0 [0] : vector<3xf32> into vector<2x3xf32>
  %1 = vector.insert %arg2, %0 [1, 2] : f32 into vector<2x3xf32>
  %2 = vector.extract %arg1[1] : f32 from vector<3xf32>
  %3 = vector.extract %arg0[1, 0] : f32 from vector<2x3xf32>
  %4 = vector.extract %1[1] : vector<3xf32> from vector<2x3xf32>
  %5 = vector.insert %arg2, %arg1 [%arg3] : f32 into vector<3xf32>
  %6 = vector.extract %5[0] : f32 from vector<3xf32>
  return %arg2, %2, %3, %4, %6 : f32, f32, f32, vector<3xf32>, f32
}
func.func @transposed(%arg0: vector<2x3xf32>) -> (f32, vector<2xf32>) {
  %0 = vector.transpose %arg0, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  %1 = vector.extract %arg0[1, 2] : f32 from vector<2x3xf32>
  %2 = vector.extract %0[2] : vector<2xf32> from vector<3x2xf32>
  return %1, %2 : f32, vector<2xf32>
}

// -----
// fold: vector.insert
//
// An insertion hides an earlier one at the same position. Constant indices become part of the op, and a constant
// inserted into a constant is one too.

func.func @positions(%v: vector<4xf32>, %w: vector<4xf32>, %x: f32, %y: f32, %i: index)
    -> (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>) {
  %c1 = arith.constant 1 : index
  %whole = vector.insert %w, %v[] : vector<4xf32> into vector<4xf32>
  %second = vector.insert %x, %v[%c1] : f32 into vector<4xf32>
  %poison = vector.insert %x, %v[-1] : f32 into vector<4xf32>
  %hidden = vector.insert %x, %v[%i] : f32 into vector<4xf32>
  %again = vector.insert %y, %hidden[%i] : f32 into vector<4xf32>
  return %whole, %second, %poison, %again
      : vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>
}

func.func @constants(%v: vector<2xi32>) -> (vector<2x2xi32>, vector<2xi32>) {
  %zeros = arith.constant dense<0> : vector<2x2xi32>
  %row = arith.constant dense<[1, 2]> : vector<2xi32>
  %seven = arith.constant 7 : i32
  %with_row = vector.insert %row, %zeros[1] : vector<2xi32> into vector<2x2xi32>
  %with_both = vector.insert %seven, %with_row[0, 1] : i32 into vector<2x2xi32>
  %unknown = vector.insert %seven, %v[0] : i32 into vector<2xi32>
  return %with_both, %unknown : vector<2x2xi32>, vector<2xi32>
}

// OUTPUT:
func.func @positions(%arg0: vector<4xf32>, %arg1: vector<4xf32>, %arg2: f32, %arg3: f32, %arg4: index) -> (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>) {
  %0 = ub.poison : vector<4xf32>
  %1 = vector.insert %arg2, %arg0 [1] : f32 into vector<4xf32>
  %2 = vector.insert %arg3, %arg0 [%arg4] : f32 into vector<4xf32>
  return %arg1, %1, %0, %2 : vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>
}
func.func @constants(%arg0: vector<2xi32>) -> (vector<2x2xi32>, vector<2xi32>) {
  %c7_i32 = arith.constant 7 : i32
  %cst = arith.constant dense<[[0, 7], [1, 2]]> : vector<2x2xi32>
  %0 = vector.insert %c7_i32, %arg0 [0] : i32 into vector<2xi32>
  return %cst, %0 : vector<2x2xi32>, vector<2xi32>
}

// -----
// fold: vector.load vector.store vector.maskedload vector.maskedstore
//
// An access does not need the cast that hides its buffer's size.

func.func @uncast(%buffer: memref<8xf32>, %mask: vector<4xi1>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %any = memref.cast %buffer : memref<8xf32> to memref<?xf32>
  %v = vector.load %any[%c0] : memref<?xf32>, vector<4xf32>
  %w = vector.maskedload %any[%c4], %mask, %v
      : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.store %w, %any[%c0] : memref<?xf32>, vector<4xf32>
  vector.maskedstore %any[%c4], %mask, %v : memref<?xf32>, vector<4xi1>, vector<4xf32>
  return
}

// OUTPUT:
func.func @uncast(%arg0: memref<8xf32>, %arg1: vector<4xi1>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %0 = vector.load %arg0[%c0] : memref<8xf32>, vector<4xf32>
  %1 = vector.maskedload %arg0[%c4], %arg1, %0 : memref<8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.store %1, %arg0[%c0] : memref<8xf32>, vector<4xf32>
  vector.maskedstore %arg0[%c4], %arg1, %0 : memref<8xf32>, vector<4xi1>, vector<4xf32>
  return
}

// -----
// fold: vector.transfer_read
//
// Constants may prove a transfer to be in bounds, once the casts of its base are gone. A mask that is all true is
// dropped.

func.func @bounds(%buffer: memref<8xf32>, %tensor: tensor<8xf32>, %pad: f32)
    -> (vector<4xf32>, vector<4xf32>, vector<2x4xf32>, vector<4xf32>) {
  %c4 = arith.constant 4 : index
  %c5 = arith.constant 5 : index
  %any = memref.cast %buffer : memref<8xf32> to memref<?xf32>
  %fits = vector.transfer_read %any[%c4], %pad : memref<?xf32>, vector<4xf32>
  %overruns = vector.transfer_read %any[%c5], %pad : memref<?xf32>, vector<4xf32>
  %rows = vector.transfer_read %buffer[%c4], %pad
      {permutation_map = affine_map<(i) -> (0, i)>} : memref<8xf32>, vector<2x4xf32>
  %all = arith.constant dense<true> : vector<4xi1>
  %unsized = tensor.cast %tensor : tensor<8xf32> to tensor<?xf32>
  %unmasked = vector.transfer_read %unsized[%c4], %pad, %all : tensor<?xf32>, vector<4xf32>
  return %fits, %overruns, %rows, %unmasked
      : vector<4xf32>, vector<4xf32>, vector<2x4xf32>, vector<4xf32>
}

// OUTPUT:
#map = affine_map<(d0) -> (0, d0)>
func.func @bounds(%arg0: memref<8xf32>, %arg1: tensor<8xf32>, %arg2: f32) -> (vector<4xf32>, vector<4xf32>, vector<2x4xf32>, vector<4xf32>) {
  %c4 = arith.constant 4 : index
  %c5 = arith.constant 5 : index
  %0 = vector.transfer_read %arg0[%c4], %arg2 {in_bounds = [true]} : memref<8xf32>, vector<4xf32>
  %1 = vector.transfer_read %arg0[%c5], %arg2 : memref<8xf32>, vector<4xf32>
  %2 = vector.transfer_read %arg0[%c4], %arg2 {in_bounds = [true, true], permutation_map = #map} : memref<8xf32>, vector<2x4xf32>
  %3 = vector.transfer_read %arg1[%c4], %arg2 {in_bounds = [true]} : tensor<8xf32>, vector<4xf32>
  return %0, %1, %2, %3 : vector<4xf32>, vector<4xf32>, vector<2x4xf32>, vector<4xf32>
}

// -----
// fold: vector.transfer_read
//
// A read of a tensor gives the vector that was written there, past any writes elsewhere. An overlapping write, or lanes
// that were out of bounds, prevent that.

func.func @written(%t: tensor<8xf32>, %a: vector<4xf32>, %b: vector<4xf32>, %pad: f32)
    -> (vector<4xf32>, vector<4xf32>, vector<4xf32>) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c6 = arith.constant 6 : index
  %low = vector.transfer_write %a, %t[%c0] {in_bounds = [true]}
      : vector<4xf32>, tensor<8xf32>
  %apart = vector.transfer_write %b, %low[%c4] {in_bounds = [true]}
      : vector<4xf32>, tensor<8xf32>
  %is_a = vector.transfer_read %apart[%c0], %pad {in_bounds = [true]}
      : tensor<8xf32>, vector<4xf32>
  %overlap = vector.transfer_write %b, %low[%c3] {in_bounds = [true]}
      : vector<4xf32>, tensor<8xf32>
  %mixed = vector.transfer_read %overlap[%c0], %pad {in_bounds = [true]}
      : tensor<8xf32>, vector<4xf32>
  %edge = vector.transfer_write %a, %t[%c6] : vector<4xf32>, tensor<8xf32>
  %padded = vector.transfer_read %edge[%c6], %pad : tensor<8xf32>, vector<4xf32>
  return %is_a, %mixed, %padded : vector<4xf32>, vector<4xf32>, vector<4xf32>
}

// OUTPUT:
func.func @written(%arg0: tensor<8xf32>, %arg1: vector<4xf32>, %arg2: vector<4xf32>, %arg3: f32) -> (vector<4xf32>, vector<4xf32>, vector<4xf32>) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c6 = arith.constant 6 : index
  %0 = vector.transfer_write %arg1, %arg0[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<8xf32>
  %1 = vector.transfer_write %arg2, %0[%c3] {in_bounds = [true]} : vector<4xf32>, tensor<8xf32>
  %2 = vector.transfer_read %1[%c0], %arg3 {in_bounds = [true]} : tensor<8xf32>, vector<4xf32>
  %3 = vector.transfer_write %arg1, %arg0[%c6] : vector<4xf32>, tensor<8xf32>
  %4 = vector.transfer_read %3[%c6], %arg3 : tensor<8xf32>, vector<4xf32>
  return %arg1, %2, %4 : vector<4xf32>, vector<4xf32>, vector<4xf32>
}

// -----
// fold: vector.transfer_write
//
// Writing back what was just read changes nothing, and a copy of a whole tensor is that tensor.

func.func @rewritten(%t: tensor<4xf32>, %other: tensor<4xf32>, %i: index, %j: index,
    %pad: f32) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %c0 = arith.constant 0 : index
  %part = vector.transfer_read %t[%i], %pad : tensor<4xf32>, vector<2xf32>
  %same = vector.transfer_write %part, %t[%i] : vector<2xf32>, tensor<4xf32>
  %moved = vector.transfer_write %part, %t[%j] : vector<2xf32>, tensor<4xf32>
  %all = vector.transfer_read %t[%c0], %pad {in_bounds = [true]}
      : tensor<4xf32>, vector<4xf32>
  %copy = vector.transfer_write %all, %other[%c0] {in_bounds = [true]}
      : vector<4xf32>, tensor<4xf32>
  return %same, %moved, %copy : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}

// OUTPUT:
func.func @rewritten(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>, %arg2: index, %arg3: index, %arg4: f32) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %0 = vector.transfer_read %arg0[%arg2], %arg4 : tensor<4xf32>, vector<2xf32>
  %1 = vector.transfer_write %0, %arg0[%arg3] : vector<2xf32>, tensor<4xf32>
  return %arg0, %1, %arg0 : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}

// -----
// fold: vector.load vector.transfer_read
//
// A cast stays if it is all that says that the buffer's elements are adjacent.

func.func @strides(%unknown: memref<8xf32, strided<[?]>>, %known: memref<8xf32>, %i: index,
    %pad: f32) -> (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>) {
  %adjacent = memref.cast %unknown : memref<8xf32, strided<[?]>> to memref<8xf32>
  %loaded = vector.load %adjacent[%i] : memref<8xf32>, vector<4xf32>
  %read = vector.transfer_read %adjacent[%i], %pad : memref<8xf32>, vector<4xf32>
  %any = memref.cast %known : memref<8xf32> to memref<?xf32>
  %direct_load = vector.load %any[%i] : memref<?xf32>, vector<4xf32>
  %direct_read = vector.transfer_read %any[%i], %pad : memref<?xf32>, vector<4xf32>
  return %loaded, %read, %direct_load, %direct_read
      : vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>
}

// OUTPUT:
func.func @strides(%arg0: memref<8xf32, strided<[?]>>, %arg1: memref<8xf32>, %arg2: index, %arg3: f32) -> (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>) {
  %cast = memref.cast %arg0 : memref<8xf32, strided<[?]>> to memref<8xf32>
  %0 = vector.load %cast[%arg2] : memref<8xf32>, vector<4xf32>
  %1 = vector.transfer_read %cast[%arg2], %arg3 : memref<8xf32>, vector<4xf32>
  %2 = vector.load %arg1[%arg2] : memref<8xf32>, vector<4xf32>
  %3 = vector.transfer_read %arg1[%arg2], %arg3 : memref<8xf32>, vector<4xf32>
  return %0, %1, %2, %3 : vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>
}
