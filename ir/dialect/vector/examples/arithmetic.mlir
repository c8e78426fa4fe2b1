// op: vector.fma
//
// A fused multiply-add rounds once, so its result may differ in the last bit from that of `arith.mulf` and `arith.addf`.
// It takes only floats. Contractions are lowered to chains of it, and it becomes `llvm.intr.fmuladd`.

func.func @axpy(%a: f32, %x: vector<8xf32>, %y: vector<8xf32>) -> vector<8xf32> {
  %scale = vector.broadcast %a : f32 to vector<8xf32>
  %sum = vector.fma %scale, %x, %y : vector<8xf32>
  return %sum : vector<8xf32>
}

// -----
// op: vector.reduction
// attribute: vector.kind
//
// The kind says how to combine: `add` and `mul` suit all numbers; `and`, `or`, `xor`, `minsi`, `minui`, `maxsi` and `maxui`
// integers; and the rest floats. `minimumf` and `maximumf` pass a NaN on, whereas `minnumf` and `maxnumf` ignore it.
// Floats are added in order, which is slow, unless `fastmath<reassoc>` allows another.

func.func @sum_and_peak(%v: vector<8xf32>, %so_far: f32) -> (f32, f32) {
  %sum = vector.reduction <add>, %v, %so_far : vector<8xf32> into f32
  %peak = vector.reduction <maximumf>, %v : vector<8xf32> into f32
  return %sum, %peak : f32, f32
}

// -----
// op: vector.multi_reduction
//
// The listed dimensions disappear, and the accumulator has the shape that is left: a scalar, if none is. Vectorizing a
// linalg reduction gives this op. It is lowered to elementwise ops on rows, or to a `vector.reduction` for each result.

func.func @row_sums(%matrix: vector<2x4xf32>) -> vector<2xf32> {
  %zero = arith.constant dense<0.0> : vector<2xf32>
  %sums = vector.multi_reduction <add>, %matrix, %zero [1]
      : vector<2x4xf32> to vector<2xf32>
  return %sums : vector<2xf32>
}

// -----
// op: vector.scan
//
// An inclusive sum of `[1, 2, 3]` is `[1, 3, 6]`, and ignores the initial value. An exclusive one starts with that value
// and leaves out the last element: from 0, it is `[0, 1, 3]`. The initial value has the source's shape without the
// scanned dimension.

func.func @offsets(%lengths: vector<4xi32>) -> vector<4xi32> {
  %zero = arith.constant dense<0> : vector<i32>
  %offsets, %last = vector.scan <add>, %lengths, %zero
      {inclusive = false, reduction_dim = 0 : i64} : vector<4xi32>, vector<i32>
  return %offsets : vector<4xi32>
}

// -----
// op: vector.contract
// attribute: vector.iterator_type
//
// Think of a loop nest, as in `linalg.generic`, whose body is `acc += lhs * rhs`. The maps say which loops index each
// operand. A `parallel` loop indexes the result, and a `reduction` loop is summed over. So one op covers dot, matrix-vector
// and matrix products, transposed or batched. Factors narrower than the accumulator are widened first.

func.func @matmul(%a: vector<2x3xf32>, %b: vector<3x4xf32>, %c: vector<2x4xf32>)
    -> vector<2x4xf32> {
  %sum = vector.contract {
    indexing_maps = [affine_map<(m, n, k) -> (m, k)>,
                     affine_map<(m, n, k) -> (k, n)>,
                     affine_map<(m, n, k) -> (m, n)>],
    iterator_types = ["parallel", "parallel", "reduction"]
  } %a, %b, %c : vector<2x3xf32>, vector<3x4xf32> into vector<2x4xf32>
  return %sum : vector<2x4xf32>
}

// -----
// op: vector.outerproduct
//
// Element `[i, j]` is `lhs[i] * rhs[j] + acc[i, j]`. A matrix product is a sum of these, one for each column of the first
// factor and row of the second. Each is lowered to a broadcast and a `vector.fma` for each row: the heart of a fast kernel.

func.func @rank_one_update(%column: vector<2xf32>, %row: vector<4xf32>,
                           %c: vector<2x4xf32>) -> vector<2x4xf32> {
  %sum = vector.outerproduct %column, %row, %c : vector<2xf32>, vector<4xf32>
  return %sum : vector<2x4xf32>
}
