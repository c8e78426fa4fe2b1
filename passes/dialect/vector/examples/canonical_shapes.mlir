// pattern: merge-vector-broadcasts
//
// A broadcast of a broadcast repeats the first source.

func.func @twice(%x: f32) -> vector<2x4xf32> {
  %row = vector.broadcast %x : f32 to vector<4xf32>
  %rows = vector.broadcast %row : vector<4xf32> to vector<2x4xf32>
  return %rows : vector<2x4xf32>
}

// OUTPUT:
func.func @twice(%arg0: f32) -> vector<2x4xf32> {
  %0 = vector.broadcast %arg0 : f32 to vector<2x4xf32>
  return %0 : vector<2x4xf32>
}

// -----
// pattern: shuffle-of-splats
//
// If both operands repeat one scalar, the mask does not matter. With two scalars it does.

func.func @splats(%x: f32, %y: f32) -> (vector<3xf32>, vector<3xf32>) {
  %xs = vector.broadcast %x : f32 to vector<2xf32>
  %ys = vector.broadcast %y : f32 to vector<2xf32>
  %alike = vector.shuffle %xs, %xs [3, 0, 1] : vector<2xf32>, vector<2xf32>
  %mixed = vector.shuffle %xs, %ys [3, 0, 1] : vector<2xf32>, vector<2xf32>
  return %alike, %mixed : vector<3xf32>, vector<3xf32>
}

// OUTPUT:
func.func @splats(%arg0: f32, %arg1: f32) -> (vector<3xf32>, vector<3xf32>) {
  %0 = vector.broadcast %arg0 : f32 to vector<2xf32>
  %1 = vector.broadcast %arg1 : f32 to vector<2xf32>
  %2 = vector.broadcast %arg0 : f32 to vector<3xf32>
  %3 = vector.shuffle %0, %1 [3, 0, 1] : vector<2xf32>, vector<2xf32>
  return %2, %3 : vector<3xf32>, vector<3xf32>
}

// -----
// pattern: shuffle-to-interleave
//
// The mask must take lanes from the two operands in turn, starting with the first.

func.func @alternate(%a: vector<2xf32>, %b: vector<2xf32>)
    -> (vector<4xf32>, vector<4xf32>) {
  %a_first = vector.shuffle %a, %b [0, 2, 1, 3] : vector<2xf32>, vector<2xf32>
  %b_first = vector.shuffle %a, %b [2, 0, 3, 1] : vector<2xf32>, vector<2xf32>
  return %a_first, %b_first : vector<4xf32>, vector<4xf32>
}

// OUTPUT:
func.func @alternate(%arg0: vector<2xf32>, %arg1: vector<2xf32>) -> (vector<4xf32>, vector<4xf32>) {
  %0 = vector.interleave %arg0, %arg1 : vector<2xf32> -> vector<4xf32>
  %1 = vector.shuffle %arg0, %arg1 [2, 0, 3, 1] : vector<2xf32>, vector<2xf32>
  return %0, %1 : vector<4xf32>, vector<4xf32>
}

// -----
// pattern: shuffle-of-rank-0
//
// Picking one of two vectors of rank 0 only adds a dimension to it.

func.func @pick(%a: vector<f32>, %b: vector<f32>) -> (vector<1xf32>, vector<2xf32>) {
  %second = vector.shuffle %a, %b [1] : vector<f32>, vector<f32>
  %both = vector.shuffle %a, %b [1, 0] : vector<f32>, vector<f32>
  return %second, %both : vector<1xf32>, vector<2xf32>
}

// OUTPUT:
func.func @pick(%arg0: vector<f32>, %arg1: vector<f32>) -> (vector<1xf32>, vector<2xf32>) {
  %0 = vector.broadcast %arg1 : vector<f32> to vector<1xf32>
  %1 = vector.shuffle %arg0, %arg1 [1, 0] : vector<f32>, vector<f32>
  return %0, %1 : vector<1xf32>, vector<2xf32>
}

// -----
// pattern: shape-cast-of-mask
//
// A trailing unit dimension can go if its bound is 1. An unknown bound might be 0, which switches every lane off.

func.func @masks(%n: index) -> (vector<4xi1>, vector<4xi1>, vector<4xi1>) {
  %c1 = arith.constant 1 : index
  %column = vector.create_mask %n, %c1 : vector<4x1xi1>
  %row = vector.shape_cast %column : vector<4x1xi1> to vector<4xi1>
  %fixed = vector.constant_mask [3, 1] : vector<4x1xi1>
  %fixed_row = vector.shape_cast %fixed : vector<4x1xi1> to vector<4xi1>
  %unknown = vector.create_mask %n, %n : vector<4x1xi1>
  %stays = vector.shape_cast %unknown : vector<4x1xi1> to vector<4xi1>
  return %row, %fixed_row, %stays : vector<4xi1>, vector<4xi1>, vector<4xi1>
}

// OUTPUT:
func.func @masks(%arg0: index) -> (vector<4xi1>, vector<4xi1>, vector<4xi1>) {
  %0 = vector.create_mask %arg0 : vector<4xi1>
  %1 = vector.constant_mask [3] : vector<4xi1>
  %2 = vector.create_mask %arg0, %arg0 : vector<4x1xi1>
  %3 = vector.shape_cast %2 : vector<4x1xi1> to vector<4xi1>
  return %0, %1, %3 : vector<4xi1>, vector<4xi1>, vector<4xi1>
}

// -----
// pattern: shape-cast-of-broadcast
//
// One op does for both if the broadcast repeats nothing, or if broadcasting to the last shape gives the same order of
// elements.

func.func @merged(%row: vector<4xf32>)
    -> (vector<2x2xf32>, vector<2x3x4xf32>, vector<24xf32>) {
  %raised = vector.broadcast %row : vector<4xf32> to vector<1x4xf32>
  %square = vector.shape_cast %raised : vector<1x4xf32> to vector<2x2xf32>
  %rows = vector.broadcast %row : vector<4xf32> to vector<6x4xf32>
  %cube = vector.shape_cast %rows : vector<6x4xf32> to vector<2x3x4xf32>
  %flat = vector.shape_cast %rows : vector<6x4xf32> to vector<24xf32>
  return %square, %cube, %flat : vector<2x2xf32>, vector<2x3x4xf32>, vector<24xf32>
}

func.func @other_order(%column: vector<2x1xf32>) -> vector<2x2x3xf32> {
  %cube = vector.broadcast %column : vector<2x1xf32> to vector<3x2x2xf32>
  %cast = vector.shape_cast %cube : vector<3x2x2xf32> to vector<2x2x3xf32>
  return %cast : vector<2x2x3xf32>
}

// OUTPUT:
func.func @merged(%arg0: vector<4xf32>) -> (vector<2x2xf32>, vector<2x3x4xf32>, vector<24xf32>) {
  %0 = vector.shape_cast %arg0 : vector<4xf32> to vector<2x2xf32>
  %1 = vector.broadcast %arg0 : vector<4xf32> to vector<6x4xf32>
  %2 = vector.broadcast %arg0 : vector<4xf32> to vector<2x3x4xf32>
  %3 = vector.shape_cast %1 : vector<6x4xf32> to vector<24xf32>
  return %0, %2, %3 : vector<2x2xf32>, vector<2x3x4xf32>, vector<24xf32>
}
func.func @other_order(%arg0: vector<2x1xf32>) -> vector<2x2x3xf32> {
  %0 = vector.broadcast %arg0 : vector<2x1xf32> to vector<3x2x2xf32>
  %1 = vector.shape_cast %0 : vector<3x2x2xf32> to vector<2x2x3xf32>
  return %1 : vector<2x2x3xf32>
}

// -----
// pattern: transpose-of-mask
//
// A transposed box is a box with its bounds in the new order.

func.func @masks(%rows: index, %columns: index) -> (vector<4x2xi1>, vector<4x2xi1>) {
  %mask = vector.create_mask %rows, %columns : vector<2x4xi1>
  %turned = vector.transpose %mask, [1, 0] : vector<2x4xi1> to vector<4x2xi1>
  %fixed = vector.constant_mask [1, 3] : vector<2x4xi1>
  %fixed_turned = vector.transpose %fixed, [1, 0] : vector<2x4xi1> to vector<4x2xi1>
  return %turned, %fixed_turned : vector<4x2xi1>, vector<4x2xi1>
}

// OUTPUT:
func.func @masks(%arg0: index, %arg1: index) -> (vector<4x2xi1>, vector<4x2xi1>) {
  %0 = vector.create_mask %arg1, %arg0 : vector<4x2xi1>
  %1 = vector.constant_mask [3, 1] : vector<4x2xi1>
  return %0, %1 : vector<4x2xi1>, vector<4x2xi1>
}

// -----
// pattern: merge-vector-transposes
//
// The two permutations are composed.

func.func @twice(%v: vector<2x3x4xf32>) -> vector<3x4x2xf32> {
  %first = vector.transpose %v, [1, 0, 2] : vector<2x3x4xf32> to vector<3x2x4xf32>
  %second = vector.transpose %first, [0, 2, 1] : vector<3x2x4xf32> to vector<3x4x2xf32>
  return %second : vector<3x4x2xf32>
}

// OUTPUT:
func.func @twice(%arg0: vector<2x3x4xf32>) -> vector<3x4x2xf32> {
  %0 = vector.transpose %arg0, [1, 2, 0] : vector<2x3x4xf32> to vector<3x4x2xf32>
  return %0 : vector<3x4x2xf32>
}

// -----
// pattern: transpose-of-shape-cast
//
// Moving only a unit dimension is a cast. Swapping two longer ones is not.

func.func @casts(%v: vector<6xf32>) -> (vector<2x1x3xf32>, vector<1x3x2xf32>) {
  %cast = vector.shape_cast %v : vector<6xf32> to vector<1x2x3xf32>
  %in_order = vector.transpose %cast, [1, 0, 2] : vector<1x2x3xf32> to vector<2x1x3xf32>
  %moved = vector.transpose %cast, [0, 2, 1] : vector<1x2x3xf32> to vector<1x3x2xf32>
  return %in_order, %moved : vector<2x1x3xf32>, vector<1x3x2xf32>
}

// OUTPUT:
func.func @casts(%arg0: vector<6xf32>) -> (vector<2x1x3xf32>, vector<1x3x2xf32>) {
  %0 = vector.shape_cast %arg0 : vector<6xf32> to vector<1x2x3xf32>
  %1 = vector.shape_cast %arg0 : vector<6xf32> to vector<2x1x3xf32>
  %2 = vector.transpose %0, [0, 2, 1] : vector<1x2x3xf32> to vector<1x3x2xf32>
  return %1, %2 : vector<2x1x3xf32>, vector<1x3x2xf32>
}

// -----
// pattern: transpose-of-elements
//
// Listing the scalars in another order costs nothing.

func.func @turn(%a: f32, %b: f32, %c: f32, %d: f32, %e: f32, %f: f32) -> vector<3x2xf32> {
  %wide = vector.from_elements %a, %b, %c, %d, %e, %f : vector<2x3xf32>
  %tall = vector.transpose %wide, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  return %tall : vector<3x2xf32>
}

// OUTPUT:
func.func @turn(%arg0: f32, %arg1: f32, %arg2: f32, %arg3: f32, %arg4: f32, %arg5: f32) -> vector<3x2xf32> {
  %0 = vector.from_elements %arg0, %arg3, %arg1, %arg4, %arg2, %arg5 : vector<3x2xf32>
  return %0 : vector<3x2xf32>
}

// -----
// pattern: transpose-of-repetition
//
// The dimensions that a broadcast adds can change places. The source's own dimension must stay where it is.

func.func @repeated(%row: vector<4xf32>) -> (vector<3x2x4xf32>, vector<2x4x3xf32>) {
  %cube = vector.broadcast %row : vector<4xf32> to vector<2x3x4xf32>
  %outer = vector.transpose %cube, [1, 0, 2] : vector<2x3x4xf32> to vector<3x2x4xf32>
  %inner = vector.transpose %cube, [0, 2, 1] : vector<2x3x4xf32> to vector<2x4x3xf32>
  return %outer, %inner : vector<3x2x4xf32>, vector<2x4x3xf32>
}

// OUTPUT:
func.func @repeated(%arg0: vector<4xf32>) -> (vector<3x2x4xf32>, vector<2x4x3xf32>) {
  %0 = vector.broadcast %arg0 : vector<4xf32> to vector<2x3x4xf32>
  %1 = vector.broadcast %arg0 : vector<4xf32> to vector<3x2x4xf32>
  %2 = vector.transpose %0, [0, 2, 1] : vector<2x3x4xf32> to vector<2x4x3xf32>
  return %1, %2 : vector<3x2x4xf32>, vector<2x4x3xf32>
}
