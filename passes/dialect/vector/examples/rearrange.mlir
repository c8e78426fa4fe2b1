// pattern: transpose-to-shape-cast
// pass: --lower-vectors
//
// No element of a single row or column moves.

func.func @turn(%row: vector<1x4xf32>, %m: vector<2x4xf32>)
    -> (vector<4x1xf32>, vector<4x2xf32>) {
  %column = vector.transpose %row, [1, 0] : vector<1x4xf32> to vector<4x1xf32>
  %stays = vector.transpose %m, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
  return %column, %stays : vector<4x1xf32>, vector<4x2xf32>
}

// OUTPUT:
func.func @turn(%arg0: vector<1x4xf32>, %arg1: vector<2x4xf32>) -> (vector<4x1xf32>, vector<4x2xf32>) {
  %0 = vector.shape_cast %arg0 : vector<1x4xf32> to vector<4x1xf32>
  %1 = vector.transpose %arg1, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
  return %0, %1 : vector<4x1xf32>, vector<4x2xf32>
}

// -----
// pattern: transpose-to-shuffle
// pass: --lower-vectors
//
// The mask lists the source's elements column by column.

func.func @turn(%m: vector<2x3xf32>) -> vector<3x2xf32> {
  %turned = vector.transpose %m, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  return %turned : vector<3x2xf32>
}

// OUTPUT:
func.func @turn(%arg0: vector<2x3xf32>) -> vector<3x2xf32> {
  %0 = vector.shape_cast %arg0 : vector<2x3xf32> to vector<6xf32>
  %1 = vector.shuffle %0, %0 [0, 3, 1, 4, 2, 5] : vector<6xf32>, vector<6xf32>
  %2 = vector.shape_cast %1 : vector<6xf32> to vector<3x2xf32>
  return %2 : vector<3x2xf32>
}

// -----
// pattern: unroll-transpose
// pass: --lower-vectors
//
// The last dimension stays last here, so whole rows move.

func.func @turn(%v: vector<2x2x4xf32>) -> vector<2x2x4xf32> {
  %turned = vector.transpose %v, [1, 0, 2] : vector<2x2x4xf32> to vector<2x2x4xf32>
  return %turned : vector<2x2x4xf32>
}

// OUTPUT:
func.func @turn(%arg0: vector<2x2x4xf32>) -> vector<2x2x4xf32> {
  %0 = ub.poison : vector<2x2x4xf32>
  %1 = vector.extract %arg0[0, 0] : vector<4xf32> from vector<2x2x4xf32>
  %2 = vector.insert %1, %0 [0, 0] : vector<4xf32> into vector<2x2x4xf32>
  %3 = vector.extract %arg0[0, 1] : vector<4xf32> from vector<2x2x4xf32>
  %4 = vector.insert %3, %2 [1, 0] : vector<4xf32> into vector<2x2x4xf32>
  %5 = vector.extract %arg0[1, 0] : vector<4xf32> from vector<2x2x4xf32>
  %6 = vector.insert %5, %4 [0, 1] : vector<4xf32> into vector<2x2x4xf32>
  %7 = vector.extract %arg0[1, 1] : vector<4xf32> from vector<2x2x4xf32>
  %8 = vector.insert %7, %6 [1, 1] : vector<4xf32> into vector<2x2x4xf32>
  return %8 : vector<2x2x4xf32>
}

// -----
// pattern: unroll-shape-cast
// pass: --lower-vectors
//
// Rows of 4 and of 2 share runs of 2. Rows of 1 leave only single elements, and rows that both shapes have move whole.

func.func @runs(%v: vector<4xf32>) -> vector<2x2xf32> {
  %square = vector.shape_cast %v : vector<4xf32> to vector<2x2xf32>
  return %square : vector<2x2xf32>
}

func.func @elements(%v: vector<2xf32>) -> vector<2x1xf32> {
  %column = vector.shape_cast %v : vector<2xf32> to vector<2x1xf32>
  return %column : vector<2x1xf32>
}

func.func @rows(%v: vector<2x4xf32>) -> vector<1x2x4xf32> {
  %raised = vector.shape_cast %v : vector<2x4xf32> to vector<1x2x4xf32>
  return %raised : vector<1x2x4xf32>
}

// OUTPUT:
func.func @runs(%arg0: vector<4xf32>) -> vector<2x2xf32> {
  %0 = ub.poison : vector<2x2xf32>
  %1 = vector.extract_strided_slice %arg0 {offsets = [0], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  %2 = vector.insert %1, %0 [0] : vector<2xf32> into vector<2x2xf32>
  %3 = vector.extract_strided_slice %arg0 {offsets = [2], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  %4 = vector.insert %3, %2 [1] : vector<2xf32> into vector<2x2xf32>
  return %4 : vector<2x2xf32>
}
func.func @elements(%arg0: vector<2xf32>) -> vector<2x1xf32> {
  %0 = ub.poison : vector<2x1xf32>
  %1 = vector.extract %arg0[0] : f32 from vector<2xf32>
  %2 = vector.insert %1, %0 [0, 0] : f32 into vector<2x1xf32>
  %3 = vector.extract %arg0[1] : f32 from vector<2xf32>
  %4 = vector.insert %3, %2 [1, 0] : f32 into vector<2x1xf32>
  return %4 : vector<2x1xf32>
}
func.func @rows(%arg0: vector<2x4xf32>) -> vector<1x2x4xf32> {
  %0 = ub.poison : vector<1x2x4xf32>
  %1 = vector.insert %arg0, %0 [0] : vector<2x4xf32> into vector<1x2x4xf32>
  return %1 : vector<1x2x4xf32>
}

// -----
// pattern: unroll-scalable-shape-cast
// pass: --lower-vectors
//
// A scalable row is split or joined at positions that scale with it.

func.func @split(%v: vector<[8]xf32>) -> vector<2x[4]xf32> {
  %halves = vector.shape_cast %v : vector<[8]xf32> to vector<2x[4]xf32>
  return %halves : vector<2x[4]xf32>
}

func.func @join(%halves: vector<2x[4]xf32>) -> vector<[8]xf32> {
  %v = vector.shape_cast %halves : vector<2x[4]xf32> to vector<[8]xf32>
  return %v : vector<[8]xf32>
}

// OUTPUT:
func.func @split(%arg0: vector<[8]xf32>) -> vector<2x[4]xf32> {
  %0 = ub.poison : vector<2x[4]xf32>
  %1 = vector.scalable.extract %arg0[0] : vector<[4]xf32> from vector<[8]xf32>
  %2 = vector.insert %1, %0 [0] : vector<[4]xf32> into vector<2x[4]xf32>
  %3 = vector.scalable.extract %arg0[4] : vector<[4]xf32> from vector<[8]xf32>
  %4 = vector.insert %3, %2 [1] : vector<[4]xf32> into vector<2x[4]xf32>
  return %4 : vector<2x[4]xf32>
}
func.func @join(%arg0: vector<2x[4]xf32>) -> vector<[8]xf32> {
  %0 = ub.poison : vector<[8]xf32>
  %1 = vector.extract %arg0[0] : vector<[4]xf32> from vector<2x[4]xf32>
  %2 = vector.scalable.insert %1, %0[0] : vector<[4]xf32> into vector<[8]xf32>
  %3 = vector.extract %arg0[1] : vector<[4]xf32> from vector<2x[4]xf32>
  %4 = vector.scalable.insert %3, %2[4] : vector<[4]xf32> into vector<[8]xf32>
  return %4 : vector<[8]xf32>
}

// -----
// pattern: unroll-insert-slice
// pass: --lower-vectors
//
// The slice is first padded to the length of the row, and then blended with it.

func.func @row(%part: vector<2xf32>, %m: vector<2x4xf32>) -> vector<2x4xf32> {
  %new = vector.insert_strided_slice %part, %m {offsets = [1, 1], strides = [1]}
      : vector<2xf32> into vector<2x4xf32>
  return %new : vector<2x4xf32>
}

func.func @rows(%part: vector<2x4xf32>, %m: vector<3x4xf32>) -> vector<3x4xf32> {
  %new = vector.insert_strided_slice %part, %m {offsets = [1, 0], strides = [1, 1]}
      : vector<2x4xf32> into vector<3x4xf32>
  return %new : vector<3x4xf32>
}

// OUTPUT:
func.func @row(%arg0: vector<2xf32>, %arg1: vector<2x4xf32>) -> vector<2x4xf32> {
  %0 = vector.extract %arg1[1] : vector<4xf32> from vector<2x4xf32>
  %1 = vector.shuffle %arg0, %arg0 [0, 1, 0, 0] : vector<2xf32>, vector<2xf32>
  %2 = vector.shuffle %1, %0 [4, 0, 1, 7] : vector<4xf32>, vector<4xf32>
  %3 = vector.insert %2, %arg1 [1] : vector<4xf32> into vector<2x4xf32>
  return %3 : vector<2x4xf32>
}
func.func @rows(%arg0: vector<2x4xf32>, %arg1: vector<3x4xf32>) -> vector<3x4xf32> {
  %0 = vector.extract %arg0[0] : vector<4xf32> from vector<2x4xf32>
  %1 = vector.insert %0, %arg1 [1] : vector<4xf32> into vector<3x4xf32>
  %2 = vector.extract %arg0[1] : vector<4xf32> from vector<2x4xf32>
  %3 = vector.insert %2, %1 [2] : vector<4xf32> into vector<3x4xf32>
  return %3 : vector<3x4xf32>
}

// -----
// pattern: unroll-extract-slice
// pass: --lower-vectors
//
// Each wanted row is extracted, and a shuffle takes its part.

func.func @corner(%m: vector<4x4xf32>) -> vector<2x2xf32> {
  %corner = vector.extract_strided_slice %m
      {offsets = [1, 2], sizes = [2, 2], strides = [1, 1]}
      : vector<4x4xf32> to vector<2x2xf32>
  return %corner : vector<2x2xf32>
}

// OUTPUT:
func.func @corner(%arg0: vector<4x4xf32>) -> vector<2x2xf32> {
  %cst = arith.constant dense<0.000000e+00> : vector<2x2xf32>
  %0 = vector.extract %arg0[1] : vector<4xf32> from vector<4x4xf32>
  %1 = vector.shuffle %0, %0 [2, 3] : vector<4xf32>, vector<4xf32>
  %2 = vector.insert %1, %cst [0] : vector<2xf32> into vector<2x2xf32>
  %3 = vector.extract %arg0[2] : vector<4xf32> from vector<4x4xf32>
  %4 = vector.shuffle %3, %3 [2, 3] : vector<4xf32>, vector<4xf32>
  %5 = vector.insert %4, %2 [1] : vector<2xf32> into vector<2x2xf32>
  return %5 : vector<2x2xf32>
}

// -----
// pattern: unroll-transpose unroll-shape-cast unroll-scalable-shape-cast
// pass: --lower-vectors
//
// The elements of a scalable vector can't be listed. Its rows can be split only if the last dimension is the scalable
// one, and one length divides the other.

func.func @fixed(%v: vector<1x2xf32>, %row: vector<[2]xf32>)
    -> (vector<2x1xf32>, vector<2xf32>, vector<1x[2]xf32>) {
  %turned = vector.transpose %v, [1, 0] : vector<1x2xf32> to vector<2x1xf32>
  %flat = vector.shape_cast %v : vector<1x2xf32> to vector<2xf32>
  %raised = vector.shape_cast %row : vector<[2]xf32> to vector<1x[2]xf32>
  return %turned, %flat, %raised : vector<2x1xf32>, vector<2xf32>, vector<1x[2]xf32>
}

func.func @scalable(%rows: vector<2x[3]xf32>, %columns: vector<[2]x3xf32>)
    -> (vector<[3]x2xf32>, vector<3x[2]xf32>, vector<[6]xf32>) {
  %turned = vector.transpose %rows, [1, 0] : vector<2x[3]xf32> to vector<[3]x2xf32>
  %uneven = vector.shape_cast %rows : vector<2x[3]xf32> to vector<3x[2]xf32>
  %flat = vector.shape_cast %columns : vector<[2]x3xf32> to vector<[6]xf32>
  return %turned, %uneven, %flat : vector<[3]x2xf32>, vector<3x[2]xf32>, vector<[6]xf32>
}

// OUTPUT:
func.func @fixed(%arg0: vector<1x2xf32>, %arg1: vector<[2]xf32>) -> (vector<2x1xf32>, vector<2xf32>, vector<1x[2]xf32>) {
  %0 = ub.poison : vector<1x[2]xf32>
  %1 = ub.poison : vector<2x1xf32>
  %2 = vector.extract %arg0[0, 0] : f32 from vector<1x2xf32>
  %3 = vector.insert %2, %1 [0, 0] : f32 into vector<2x1xf32>
  %4 = vector.extract %arg0[0, 1] : f32 from vector<1x2xf32>
  %5 = vector.insert %4, %3 [1, 0] : f32 into vector<2x1xf32>
  %6 = vector.extract %arg0[0] : vector<2xf32> from vector<1x2xf32>
  %7 = vector.insert %arg1, %0 [0] : vector<[2]xf32> into vector<1x[2]xf32>
  return %5, %6, %7 : vector<2x1xf32>, vector<2xf32>, vector<1x[2]xf32>
}
func.func @scalable(%arg0: vector<2x[3]xf32>, %arg1: vector<[2]x3xf32>) -> (vector<[3]x2xf32>, vector<3x[2]xf32>, vector<[6]xf32>) {
  %0 = vector.transpose %arg0, [1, 0] : vector<2x[3]xf32> to vector<[3]x2xf32>
  %1 = vector.shape_cast %arg0 : vector<2x[3]xf32> to vector<3x[2]xf32>
  %2 = vector.shape_cast %arg1 : vector<[2]x3xf32> to vector<[6]xf32>
  return %0, %1, %2 : vector<[3]x2xf32>, vector<3x[2]xf32>, vector<[6]xf32>
}
