// pattern: extract-of-broadcast
//
// Every row of a splat is a shorter splat.

func.func @row(%x: f32, %i: index) -> vector<4xf32> {
  %splat = vector.broadcast %x : f32 to vector<2x4xf32>
  %row = vector.extract %splat[%i] : vector<4xf32> from vector<2x4xf32>
  return %row : vector<4xf32>
}

// OUTPUT:
func.func @row(%arg0: f32, %arg1: index) -> vector<4xf32> {
  %0 = vector.broadcast %arg0 : f32 to vector<4xf32>
  return %0 : vector<4xf32>
}

// -----
// pattern: extract-of-create-mask
//
// The first bound must be known, to tell whether the row is on.

func.func @rows(%n: index, %i: index) -> (vector<8xi1>, vector<8xi1>, vector<8xi1>, i1) {
  %c2 = arith.constant 2 : index
  %mask = vector.create_mask %c2, %n : vector<4x8xi1>
  %inside = vector.extract %mask[1] : vector<8xi1> from vector<4x8xi1>
  %outside = vector.extract %mask[2] : vector<8xi1> from vector<4x8xi1>
  %unknown = vector.extract %mask[%i] : vector<8xi1> from vector<4x8xi1>
  %lane = vector.extract %mask[1, 3] : i1 from vector<4x8xi1>
  return %inside, %outside, %unknown, %lane : vector<8xi1>, vector<8xi1>, vector<8xi1>, i1
}

// OUTPUT:
func.func @rows(%arg0: index, %arg1: index) -> (vector<8xi1>, vector<8xi1>, vector<8xi1>, i1) {
  %cst = arith.constant dense<false> : vector<8xi1>
  %c2 = arith.constant 2 : index
  %0 = vector.create_mask %c2, %arg0 : vector<4x8xi1>
  %1 = vector.create_mask %arg0 : vector<8xi1>
  %2 = vector.extract %0[%arg1] : vector<8xi1> from vector<4x8xi1>
  %3 = vector.extract %0[1, 3] : i1 from vector<4x8xi1>
  return %1, %cst, %2, %3 : vector<8xi1>, vector<8xi1>, vector<8xi1>, i1
}

// -----
// pattern: extract-all-of-shape-cast
//
// The only row of a vector has all of its elements.

func.func @only_row(%v: vector<2x3xf32>) -> vector<6xf32> {
  %cast = vector.shape_cast %v : vector<2x3xf32> to vector<1x6xf32>
  %row = vector.extract %cast[0] : vector<6xf32> from vector<1x6xf32>
  return %row : vector<6xf32>
}

// OUTPUT:
func.func @only_row(%arg0: vector<2x3xf32>) -> vector<6xf32> {
  %0 = vector.shape_cast %arg0 : vector<2x3xf32> to vector<6xf32>
  return %0 : vector<6xf32>
}

// -----
// pattern: extract-of-elements
//
// The row's position must be a constant.

func.func @rows(%a: f32, %b: f32, %c: f32, %d: f32, %i: index)
    -> (vector<2xf32>, vector<2xf32>) {
  %matrix = vector.from_elements %a, %b, %c, %d : vector<2x2xf32>
  %second = vector.extract %matrix[1] : vector<2xf32> from vector<2x2xf32>
  %unknown = vector.extract %matrix[%i] : vector<2xf32> from vector<2x2xf32>
  return %second, %unknown : vector<2xf32>, vector<2xf32>
}

// OUTPUT:
func.func @rows(%arg0: f32, %arg1: f32, %arg2: f32, %arg3: f32, %arg4: index) -> (vector<2xf32>, vector<2xf32>) {
  %0 = vector.from_elements %arg0, %arg1, %arg2, %arg3 : vector<2x2xf32>
  %1 = vector.from_elements %arg2, %arg3 : vector<2xf32>
  %2 = vector.extract %0[%arg4] : vector<2xf32> from vector<2x2xf32>
  return %1, %2 : vector<2xf32>, vector<2xf32>
}

// -----
// pattern: insert-to-broadcast
//
// Nothing is left of a destination that has only one row.

func.func @rows(%row: vector<4xf32>, %one: vector<1x4xf32>, %two: vector<2x4xf32>)
    -> (vector<1x4xf32>, vector<2x4xf32>) {
  %all = vector.insert %row, %one[0] : vector<4xf32> into vector<1x4xf32>
  %half = vector.insert %row, %two[0] : vector<4xf32> into vector<2x4xf32>
  return %all, %half : vector<1x4xf32>, vector<2x4xf32>
}

// OUTPUT:
func.func @rows(%arg0: vector<4xf32>, %arg1: vector<1x4xf32>, %arg2: vector<2x4xf32>) -> (vector<1x4xf32>, vector<2x4xf32>) {
  %0 = vector.broadcast %arg0 : vector<4xf32> to vector<1x4xf32>
  %1 = vector.insert %arg0, %arg2 [0] : vector<4xf32> into vector<2x4xf32>
  return %0, %1 : vector<1x4xf32>, vector<2x4xf32>
}

// -----
// pattern: insert-splat-into-splat
//
// Both vectors must repeat the same scalar.

func.func @splats(%x: f32, %y: f32) -> (vector<2x4xf32>, vector<2x4xf32>, vector<2x4xf32>) {
  %xs = vector.broadcast %x : f32 to vector<2x4xf32>
  %row = vector.broadcast %x : f32 to vector<4xf32>
  %same = vector.insert %row, %xs[1] : vector<4xf32> into vector<2x4xf32>
  %also = vector.insert_strided_slice %row, %xs {offsets = [0, 0], strides = [1]}
      : vector<4xf32> into vector<2x4xf32>
  %ys = vector.broadcast %y : f32 to vector<4xf32>
  %mixed = vector.insert %ys, %xs[1] : vector<4xf32> into vector<2x4xf32>
  return %same, %also, %mixed : vector<2x4xf32>, vector<2x4xf32>, vector<2x4xf32>
}

// OUTPUT:
func.func @splats(%arg0: f32, %arg1: f32) -> (vector<2x4xf32>, vector<2x4xf32>, vector<2x4xf32>) {
  %0 = vector.broadcast %arg0 : f32 to vector<2x4xf32>
  %1 = vector.broadcast %arg0 : f32 to vector<2x4xf32>
  %2 = vector.broadcast %arg0 : f32 to vector<2x4xf32>
  %3 = vector.broadcast %arg1 : f32 to vector<4xf32>
  %4 = vector.insert %3, %0 [1] : vector<4xf32> into vector<2x4xf32>
  return %1, %2, %4 : vector<2x4xf32>, vector<2x4xf32>, vector<2x4xf32>
}

// -----
// pattern: inserts-to-elements
//
// Once every element is set, the first destination does not matter. Setting one element twice does not make up for
// another.

func.func @all(%v: vector<2x2xf32>, %row: vector<2xf32>, %x: f32, %y: f32)
    -> vector<2x2xf32> {
  %top = vector.insert %row, %v[0] : vector<2xf32> into vector<2x2xf32>
  %left = vector.insert %x, %top[1, 0] : f32 into vector<2x2xf32>
  %full = vector.insert %y, %left[1, 1] : f32 into vector<2x2xf32>
  return %full : vector<2x2xf32>
}

func.func @one_missing(%v: vector<3xf32>, %x: f32, %y: f32) -> vector<3xf32> {
  %first = vector.insert %x, %v[0] : f32 into vector<3xf32>
  %second = vector.insert %x, %first[1] : f32 into vector<3xf32>
  %again = vector.insert %y, %second[0] : f32 into vector<3xf32>
  return %again : vector<3xf32>
}

func.func @unknown(%v: vector<2xf32>, %x: f32, %y: f32, %i: index) -> vector<2xf32> {
  %first = vector.insert %x, %v[0] : f32 into vector<2xf32>
  %somewhere = vector.insert %y, %first[%i] : f32 into vector<2xf32>
  return %somewhere : vector<2xf32>
}

// OUTPUT:
func.func @all(%arg0: vector<2x2xf32>, %arg1: vector<2xf32>, %arg2: f32, %arg3: f32) -> vector<2x2xf32> {
  %0:2 = vector.to_elements %arg1 : vector<2xf32>
  %1 = vector.from_elements %0#0, %0#1, %arg2, %arg3 : vector<2x2xf32>
  return %1 : vector<2x2xf32>
}
func.func @one_missing(%arg0: vector<3xf32>, %arg1: f32, %arg2: f32) -> vector<3xf32> {
  %0 = vector.insert %arg1, %arg0 [0] : f32 into vector<3xf32>
  %1 = vector.insert %arg1, %0 [1] : f32 into vector<3xf32>
  %2 = vector.insert %arg2, %1 [0] : f32 into vector<3xf32>
  return %2 : vector<3xf32>
}
func.func @unknown(%arg0: vector<2xf32>, %arg1: f32, %arg2: f32, %arg3: index) -> vector<2xf32> {
  %0 = vector.insert %arg1, %arg0 [0] : f32 into vector<2xf32>
  %1 = vector.insert %arg2, %0 [%arg3] : f32 into vector<2xf32>
  return %1 : vector<2xf32>
}

// -----
// pattern: equal-elements-to-broadcast
//
// All of the elements must be one value.

func.func @elements(%x: f32, %y: f32) -> (vector<3xf32>, vector<3xf32>) {
  %alike = vector.from_elements %x, %x, %x : vector<3xf32>
  %mixed = vector.from_elements %x, %x, %y : vector<3xf32>
  return %alike, %mixed : vector<3xf32>, vector<3xf32>
}

// OUTPUT:
func.func @elements(%arg0: f32, %arg1: f32) -> (vector<3xf32>, vector<3xf32>) {
  %0 = vector.broadcast %arg0 : f32 to vector<3xf32>
  %1 = vector.from_elements %arg0, %arg0, %arg1 : vector<3xf32>
  return %0, %1 : vector<3xf32>, vector<3xf32>
}

// -----
// pattern: elements-to-shape-cast
//
// The scalars must be all of one inner vector, in order.

func.func @elements(%m: vector<2x2xf32>, %x: f32)
    -> (vector<2x1xf32>, vector<2x1xf32>, vector<2x1xf32>, vector<2x1xf32>) {
  %b = vector.extract %m[0, 1] : f32 from vector<2x2xf32>
  %c = vector.extract %m[1, 0] : f32 from vector<2x2xf32>
  %d = vector.extract %m[1, 1] : f32 from vector<2x2xf32>
  %row = vector.from_elements %c, %d : vector<2x1xf32>
  %swapped = vector.from_elements %d, %c : vector<2x1xf32>
  %across = vector.from_elements %b, %c : vector<2x1xf32>
  %foreign = vector.from_elements %c, %x : vector<2x1xf32>
  return %row, %swapped, %across, %foreign
      : vector<2x1xf32>, vector<2x1xf32>, vector<2x1xf32>, vector<2x1xf32>
}

// OUTPUT:
func.func @elements(%arg0: vector<2x2xf32>, %arg1: f32) -> (vector<2x1xf32>, vector<2x1xf32>, vector<2x1xf32>, vector<2x1xf32>) {
  %0 = vector.extract %arg0[0, 1] : f32 from vector<2x2xf32>
  %1 = vector.extract %arg0[1, 0] : f32 from vector<2x2xf32>
  %2 = vector.extract %arg0[1, 1] : f32 from vector<2x2xf32>
  %3 = vector.extract %arg0[1] : vector<2xf32> from vector<2x2xf32>
  %4 = vector.shape_cast %3 : vector<2xf32> to vector<2x1xf32>
  %5 = vector.from_elements %2, %1 : vector<2x1xf32>
  %6 = vector.from_elements %0, %1 : vector<2x1xf32>
  %7 = vector.from_elements %1, %arg1 : vector<2x1xf32>
  return %4, %5, %6, %7 : vector<2x1xf32>, vector<2x1xf32>, vector<2x1xf32>, vector<2x1xf32>
}

// -----
// pattern: elements-of-broadcast
//
// Each scalar of the source is used as often as it was repeated.

func.func @elements(%column: vector<2x1xf32>) -> (f32, f32, f32, f32) {
  %square = vector.broadcast %column : vector<2x1xf32> to vector<2x2xf32>
  %a, %b, %c, %d = vector.to_elements %square : vector<2x2xf32>
  return %a, %b, %c, %d : f32, f32, f32, f32
}

// OUTPUT:
func.func @elements(%arg0: vector<2x1xf32>) -> (f32, f32, f32, f32) {
  %0:2 = vector.to_elements %arg0 : vector<2x1xf32>
  return %0#0, %0#0, %0#1, %0#1 : f32, f32, f32, f32
}

// -----
// pattern: reinsert-vector-slice
//
// The offsets must be the same.

func.func @back(%v: vector<4xf32>) -> (vector<4xf32>, vector<4xf32>) {
  %part = vector.extract_strided_slice %v {offsets = [1], sizes = [2], strides = [1]}
      : vector<4xf32> to vector<2xf32>
  %same = vector.insert_strided_slice %part, %v {offsets = [1], strides = [1]}
      : vector<2xf32> into vector<4xf32>
  %moved = vector.insert_strided_slice %part, %v {offsets = [2], strides = [1]}
      : vector<2xf32> into vector<4xf32>
  return %same, %moved : vector<4xf32>, vector<4xf32>
}

// OUTPUT:
func.func @back(%arg0: vector<4xf32>) -> (vector<4xf32>, vector<4xf32>) {
  %0 = vector.extract_strided_slice %arg0 {offsets = [1], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  %1 = vector.insert_strided_slice %0, %arg0 {offsets = [2], strides = [1]} : vector<2xf32> into vector<4xf32>
  return %arg0, %1 : vector<4xf32>, vector<4xf32>
}

// -----
// pattern: insert-constant-slice
//
// Both the slice and its destination must be constants.

func.func @patch(%v: vector<2x3xi32>) -> (vector<2x3xi32>, vector<2x3xi32>) {
  %patch = arith.constant dense<[1, 2]> : vector<2xi32>
  %zeros = arith.constant dense<0> : vector<2x3xi32>
  %known = vector.insert_strided_slice %patch, %zeros {offsets = [1, 1], strides = [1]}
      : vector<2xi32> into vector<2x3xi32>
  %unknown = vector.insert_strided_slice %patch, %v {offsets = [1, 1], strides = [1]}
      : vector<2xi32> into vector<2x3xi32>
  return %known, %unknown : vector<2x3xi32>, vector<2x3xi32>
}

// OUTPUT:
func.func @patch(%arg0: vector<2x3xi32>) -> (vector<2x3xi32>, vector<2x3xi32>) {
  %cst = arith.constant dense<[1, 2]> : vector<2xi32>
  %cst_0 = arith.constant dense<[[0, 0, 0], [0, 1, 2]]> : vector<2x3xi32>
  %0 = vector.insert_strided_slice %cst, %arg0 {offsets = [1, 1], strides = [1]} : vector<2xi32> into vector<2x3xi32>
  return %cst_0, %0 : vector<2x3xi32>, vector<2x3xi32>
}

// -----
// pattern: slice-of-create-mask
//
// A bound that becomes negative switches every lane off, as it should.

func.func @upper_half(%n: index) -> vector<4xi1> {
  %mask = vector.create_mask %n : vector<8xi1>
  %half = vector.extract_strided_slice %mask {offsets = [4], sizes = [4], strides = [1]}
      : vector<8xi1> to vector<4xi1>
  return %half : vector<4xi1>
}

// OUTPUT:
func.func @upper_half(%arg0: index) -> vector<4xi1> {
  %c4 = arith.constant 4 : index
  %0 = arith.subi %arg0, %c4 : index
  %1 = vector.create_mask %0 : vector<4xi1>
  return %1 : vector<4xi1>
}

// -----
// pattern: slice-of-constant-mask
//
// Five lanes are on, so three of those from 2 on are, and none from 6 on.

func.func @parts() -> (vector<4xi1>, vector<2xi1>) {
  %mask = vector.constant_mask [5] : vector<8xi1>
  %middle = vector.extract_strided_slice %mask {offsets = [2], sizes = [4], strides = [1]}
      : vector<8xi1> to vector<4xi1>
  %end = vector.extract_strided_slice %mask {offsets = [6], sizes = [2], strides = [1]}
      : vector<8xi1> to vector<2xi1>
  return %middle, %end : vector<4xi1>, vector<2xi1>
}

// OUTPUT:
func.func @parts() -> (vector<4xi1>, vector<2xi1>) {
  %cst = arith.constant dense<false> : vector<2xi1>
  %0 = vector.constant_mask [3] : vector<4xi1>
  return %0, %cst : vector<4xi1>, vector<2xi1>
}

// -----
// pattern: slice-of-broadcast
//
// The source is sliced only in the dimensions that are not repetitions.

func.func @parts(%row: vector<1x4xf32>) -> (vector<2x4xf32>, vector<2x2xf32>) {
  %rows = vector.broadcast %row : vector<1x4xf32> to vector<4x4xf32>
  %fewer = vector.extract_strided_slice %rows {offsets = [1], sizes = [2], strides = [1]}
      : vector<4x4xf32> to vector<2x4xf32>
  %shorter = vector.extract_strided_slice %rows
      {offsets = [1, 2], sizes = [2, 2], strides = [1, 1]}
      : vector<4x4xf32> to vector<2x2xf32>
  return %fewer, %shorter : vector<2x4xf32>, vector<2x2xf32>
}

// OUTPUT:
func.func @parts(%arg0: vector<1x4xf32>) -> (vector<2x4xf32>, vector<2x2xf32>) {
  %0 = vector.broadcast %arg0 : vector<1x4xf32> to vector<2x4xf32>
  %1 = vector.extract_strided_slice %arg0 {offsets = [0, 2], sizes = [1, 2], strides = [1, 1]} : vector<1x4xf32> to vector<1x2xf32>
  %2 = vector.broadcast %1 : vector<1x2xf32> to vector<2x2xf32>
  return %0, %2 : vector<2x4xf32>, vector<2x2xf32>
}

// -----
// pattern: slice-to-extract
//
// One whole row is extracted. A part of a row stays a slice.

func.func @parts(%m: vector<3x4xf32>, %cube: vector<3x1x4xf32>)
    -> (vector<1x4xf32>, vector<1x2xf32>, vector<1x1x4xf32>) {
  %row = vector.extract_strided_slice %m
      {offsets = [1, 0], sizes = [1, 4], strides = [1, 1]}
      : vector<3x4xf32> to vector<1x4xf32>
  %half = vector.extract_strided_slice %m
      {offsets = [1, 0], sizes = [1, 2], strides = [1, 1]}
      : vector<3x4xf32> to vector<1x2xf32>
  %deep = vector.extract_strided_slice %cube
      {offsets = [2, 0, 0], sizes = [1, 1, 4], strides = [1, 1, 1]}
      : vector<3x1x4xf32> to vector<1x1x4xf32>
  return %row, %half, %deep : vector<1x4xf32>, vector<1x2xf32>, vector<1x1x4xf32>
}

// OUTPUT:
func.func @parts(%arg0: vector<3x4xf32>, %arg1: vector<3x1x4xf32>) -> (vector<1x4xf32>, vector<1x2xf32>, vector<1x1x4xf32>) {
  %0 = vector.extract %arg0[1] : vector<4xf32> from vector<3x4xf32>
  %1 = vector.shape_cast %0 : vector<4xf32> to vector<1x4xf32>
  %2 = vector.extract_strided_slice %arg0 {offsets = [1, 0], sizes = [1, 2], strides = [1, 1]} : vector<3x4xf32> to vector<1x2xf32>
  %3 = vector.extract %arg1[2, 0] : vector<4xf32> from vector<3x1x4xf32>
  %4 = vector.shape_cast %3 : vector<4xf32> to vector<1x1x4xf32>
  return %1, %2, %4 : vector<1x4xf32>, vector<1x2xf32>, vector<1x1x4xf32>
}
