// pattern: group-reduced-dims
// pass: --lower-vector-multi-reduction
//
// By default the reduced dimensions go first, so that whole rows are combined.

func.func @row_sums(%m: vector<2x4xf32>, %acc: vector<2xf32>) -> vector<2xf32> {
  %sums = vector.multi_reduction <add>, %m, %acc [1] : vector<2x4xf32> to vector<2xf32>
  return %sums : vector<2xf32>
}

// OUTPUT:
func.func @row_sums(%arg0: vector<2x4xf32>, %arg1: vector<2xf32>) -> vector<2xf32> {
  %0 = vector.transpose %arg0, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
  %1 = vector.multi_reduction <add>, %0, %arg1 [0] : vector<4x2xf32> to vector<2xf32>
  return %1 : vector<2xf32>
}

// -----
// pattern: flatten-multi-reduction
// pass: --lower-vector-multi-reduction
//
// Neighbouring dimensions of one sort act as one.

func.func @some(%v: vector<2x2x3x4xf32>, %acc: vector<3x4xf32>) -> vector<3x4xf32> {
  %sums = vector.multi_reduction <add>, %v, %acc [0, 1]
      : vector<2x2x3x4xf32> to vector<3x4xf32>
  return %sums : vector<3x4xf32>
}

func.func @all(%v: vector<2x4xf32>, %acc: f32) -> f32 {
  %sum = vector.multi_reduction <add>, %v, %acc [0, 1] : vector<2x4xf32> to f32
  return %sum : f32
}

// OUTPUT:
func.func @some(%arg0: vector<2x2x3x4xf32>, %arg1: vector<3x4xf32>) -> vector<3x4xf32> {
  %0 = vector.shape_cast %arg0 : vector<2x2x3x4xf32> to vector<4x12xf32>
  %1 = vector.shape_cast %arg1 : vector<3x4xf32> to vector<12xf32>
  %2 = vector.multi_reduction <add>, %0, %1 [0] : vector<4x12xf32> to vector<12xf32>
  %3 = vector.shape_cast %2 : vector<12xf32> to vector<3x4xf32>
  return %3 : vector<3x4xf32>
}
func.func @all(%arg0: vector<2x4xf32>, %arg1: f32) -> f32 {
  %0 = vector.shape_cast %arg0 : vector<2x4xf32> to vector<8xf32>
  %1 = vector.multi_reduction <add>, %0, %arg1 [0] : vector<8xf32> to f32
  return %1 : f32
}

// -----
// pattern: widen-multi-reduction
// pass: --lower-vector-multi-reduction
//
// The other patterns can then treat every reduction as that of a matrix.

func.func @sum(%v: vector<4xf32>, %acc: f32, %mask: vector<4xi1>) -> f32 {
  %sum = vector.mask %mask {
    vector.multi_reduction <add>, %v, %acc [0] : vector<4xf32> to f32
  } : vector<4xi1> -> f32
  return %sum : f32
}

// OUTPUT:
func.func @sum(%arg0: vector<4xf32>, %arg1: f32, %arg2: vector<4xi1>) -> f32 {
  %0 = vector.shape_cast %arg0 : vector<4xf32> to vector<1x4xf32>
  %1 = vector.broadcast %arg1 : f32 to vector<1xf32>
  %2 = vector.broadcast %arg2 : vector<4xi1> to vector<1x4xi1>
  %3 = vector.mask %2 { vector.multi_reduction <add>, %0, %1 [1] : vector<1x4xf32> to vector<1xf32> } : vector<1x4xi1> -> vector<1xf32>
  %4 = vector.extract %3[0] : f32 from vector<1xf32>
  return %4 : f32
}

// -----
// pattern: unroll-multi-reduction
// pass: --lower-vector-multi-reduction
//
// Reducing the first dimension combines the rows with each other. Reducing none only takes in the accumulator.

func.func @column_sums(%m: vector<2x4xf32>, %acc: vector<4xf32>) -> vector<4xf32> {
  %sums = vector.multi_reduction <add>, %m, %acc [0] : vector<2x4xf32> to vector<4xf32>
  return %sums : vector<4xf32>
}

func.func @nothing(%v: vector<4xf32>, %acc: vector<4xf32>) -> vector<4xf32> {
  %products = vector.multi_reduction <mul>, %v, %acc [] : vector<4xf32> to vector<4xf32>
  return %products : vector<4xf32>
}

// OUTPUT:
func.func @column_sums(%arg0: vector<2x4xf32>, %arg1: vector<4xf32>) -> vector<4xf32> {
  %0 = vector.extract %arg0[0] : vector<4xf32> from vector<2x4xf32>
  %1 = arith.addf %0, %arg1 : vector<4xf32>
  %2 = vector.extract %arg0[1] : vector<4xf32> from vector<2x4xf32>
  %3 = arith.addf %2, %1 : vector<4xf32>
  return %3 : vector<4xf32>
}
func.func @nothing(%arg0: vector<4xf32>, %arg1: vector<4xf32>) -> vector<4xf32> {
  %0 = arith.mulf %arg0, %arg1 : vector<4xf32>
  return %0 : vector<4xf32>
}

// -----
// pattern: unroll-multi-reduction
// pass: --lower-vector-multi-reduction=lowering-strategy=inner-reduction
//
// With this strategy, each row is reduced by itself.

func.func @row_sums(%m: vector<2x4xf32>, %acc: vector<2xf32>) -> vector<2xf32> {
  %sums = vector.multi_reduction <add>, %m, %acc [1] : vector<2x4xf32> to vector<2xf32>
  return %sums : vector<2xf32>
}

// OUTPUT:
func.func @row_sums(%arg0: vector<2x4xf32>, %arg1: vector<2xf32>) -> vector<2xf32> {
  %cst = arith.constant dense<0.000000e+00> : vector<2xf32>
  %0 = vector.extract %arg0[0] : vector<4xf32> from vector<2x4xf32>
  %1 = vector.extract %arg1[0] : f32 from vector<2xf32>
  %2 = vector.reduction <add>, %0, %1 : vector<4xf32> into f32
  %3 = vector.insert %2, %cst [0] : f32 into vector<2xf32>
  %4 = vector.extract %arg0[1] : vector<4xf32> from vector<2x4xf32>
  %5 = vector.extract %arg1[1] : f32 from vector<2xf32>
  %6 = vector.reduction <add>, %4, %5 : vector<4xf32> into f32
  %7 = vector.insert %6, %3 [1] : f32 into vector<2xf32>
  return %7 : vector<2xf32>
}

// -----
// pattern: unroll-scan
// pass: --lower-vectors
//
// An inclusive scan starts from the first slice, and an exclusive one from the initial value.

func.func @inclusive(%v: vector<2xi32>, %initial: vector<i32>)
    -> (vector<2xi32>, vector<i32>) {
  %sums, %last = vector.scan <add>, %v, %initial {inclusive = true, reduction_dim = 0}
      : vector<2xi32>, vector<i32>
  return %sums, %last : vector<2xi32>, vector<i32>
}

func.func @exclusive(%m: vector<2x4xi32>, %initial: vector<4xi32>)
    -> (vector<2x4xi32>, vector<4xi32>) {
  %sums, %last = vector.scan <add>, %m, %initial {inclusive = false, reduction_dim = 0}
      : vector<2x4xi32>, vector<4xi32>
  return %sums, %last : vector<2x4xi32>, vector<4xi32>
}

// OUTPUT:
func.func @inclusive(%arg0: vector<2xi32>, %arg1: vector<i32>) -> (vector<2xi32>, vector<i32>) {
  %cst = arith.constant dense<0> : vector<2xi32>
  %0 = vector.extract_strided_slice %arg0 {offsets = [0], sizes = [1], strides = [1]} : vector<2xi32> to vector<1xi32>
  %1 = vector.insert_strided_slice %0, %cst {offsets = [0], strides = [1]} : vector<1xi32> into vector<2xi32>
  %2 = vector.extract_strided_slice %arg0 {offsets = [1], sizes = [1], strides = [1]} : vector<2xi32> to vector<1xi32>
  %3 = arith.addi %0, %2 : vector<1xi32>
  %4 = vector.insert_strided_slice %3, %1 {offsets = [1], strides = [1]} : vector<1xi32> into vector<2xi32>
  %5 = vector.extract %3[0] : i32 from vector<1xi32>
  %6 = vector.broadcast %5 : i32 to vector<i32>
  return %4, %6 : vector<2xi32>, vector<i32>
}
func.func @exclusive(%arg0: vector<2x4xi32>, %arg1: vector<4xi32>) -> (vector<2x4xi32>, vector<4xi32>) {
  %cst = arith.constant dense<0> : vector<2x4xi32>
  %0 = vector.extract_strided_slice %arg0 {offsets = [0, 0], sizes = [1, 4], strides = [1, 1]} : vector<2x4xi32> to vector<1x4xi32>
  %1 = vector.shape_cast %arg1 : vector<4xi32> to vector<1x4xi32>
  %2 = vector.insert_strided_slice %1, %cst {offsets = [0, 0], strides = [1, 1]} : vector<1x4xi32> into vector<2x4xi32>
  %3 = arith.addi %1, %0 : vector<1x4xi32>
  %4 = vector.insert_strided_slice %3, %2 {offsets = [1, 0], strides = [1, 1]} : vector<1x4xi32> into vector<2x4xi32>
  %5 = vector.shape_cast %3 : vector<1x4xi32> to vector<4xi32>
  return %4, %5 : vector<2x4xi32>, vector<4xi32>
}

// -----
// pattern: flatten-multi-reduction
// pass: --lower-vector-multi-reduction=lowering-strategy=inner-reduction
//
// With this strategy, the reduced dimensions are merged at the end.

func.func @totals(%v: vector<2x3x4xf32>, %acc: vector<2xf32>) -> vector<2xf32> {
  %sums = vector.multi_reduction <add>, %v, %acc [1, 2] : vector<2x3x4xf32> to vector<2xf32>
  return %sums : vector<2xf32>
}

// OUTPUT:
func.func @totals(%arg0: vector<2x3x4xf32>, %arg1: vector<2xf32>) -> vector<2xf32> {
  %0 = vector.shape_cast %arg0 : vector<2x3x4xf32> to vector<2x12xf32>
  %1 = vector.multi_reduction <add>, %0, %arg1 [1] : vector<2x12xf32> to vector<2xf32>
  return %1 : vector<2xf32>
}

// -----
// pattern: unroll-multi-reduction unroll-scan
// pass: --lower-vectors
//
// A scalable dimension can be carried along, but not unrolled.

func.func @along_rows(%m: vector<1x[4]xf32>, %acc: vector<[4]xf32>)
    -> (vector<[4]xf32>, vector<1x[4]xf32>, vector<[4]xf32>) {
  %sums = vector.multi_reduction <add>, %m, %acc [0] : vector<1x[4]xf32> to vector<[4]xf32>
  %running, %last = vector.scan <add>, %m, %acc {inclusive = true, reduction_dim = 0}
      : vector<1x[4]xf32>, vector<[4]xf32>
  return %sums, %running, %last : vector<[4]xf32>, vector<1x[4]xf32>, vector<[4]xf32>
}

func.func @scalable(%m: vector<[4]x2xf32>, %acc: vector<2xf32>)
    -> (vector<2xf32>, vector<[4]x2xf32>, vector<2xf32>) {
  %sums = vector.multi_reduction <add>, %m, %acc [0] : vector<[4]x2xf32> to vector<2xf32>
  %running, %last = vector.scan <add>, %m, %acc {inclusive = true, reduction_dim = 0}
      : vector<[4]x2xf32>, vector<2xf32>
  return %sums, %running, %last : vector<2xf32>, vector<[4]x2xf32>, vector<2xf32>
}

// OUTPUT:
func.func @along_rows(%arg0: vector<1x[4]xf32>, %arg1: vector<[4]xf32>) -> (vector<[4]xf32>, vector<1x[4]xf32>, vector<[4]xf32>) {
  %0 = vector.extract %arg0[0] : vector<[4]xf32> from vector<1x[4]xf32>
  %1 = arith.addf %0, %arg1 : vector<[4]xf32>
  %2 = vector.shape_cast %arg0 : vector<1x[4]xf32> to vector<[4]xf32>
  return %1, %arg0, %2 : vector<[4]xf32>, vector<1x[4]xf32>, vector<[4]xf32>
}
func.func @scalable(%arg0: vector<[4]x2xf32>, %arg1: vector<2xf32>) -> (vector<2xf32>, vector<[4]x2xf32>, vector<2xf32>) {
  %0 = vector.multi_reduction <add>, %arg0, %arg1 [0] : vector<[4]x2xf32> to vector<2xf32>
  %dest, %accumulated_value = vector.scan <add>, %arg0, %arg1 {inclusive = true, reduction_dim = 0 : i64} : vector<[4]x2xf32>, vector<2xf32>
  return %0, %dest, %accumulated_value : vector<2xf32>, vector<[4]x2xf32>, vector<2xf32>
}
