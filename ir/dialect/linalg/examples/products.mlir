// op: linalg.matmul
//
// It computes `sums[m, n] += a[m, k] * b[k, n]`, so a plain product starts from a `linalg.fill` of zeros. The factors
// are first converted to the element type of the output. With `indexing_maps`, an input may be transposed or broadcast.

func.func @product(%a: tensor<4x8xf32>, %b: tensor<8x2xf32>) -> tensor<4x2xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<4x2xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<4x2xf32>) -> tensor<4x2xf32>
  %result = linalg.matmul ins(%a, %b : tensor<4x8xf32>, tensor<8x2xf32>)
    outs(%zeros : tensor<4x2xf32>) -> tensor<4x2xf32>
  return %result : tensor<4x2xf32>
}

// -----
// op: linalg.batch_matmul linalg.batch_reduce_matmul
//
// The first dimension of both inputs counts pairs of matrices. `linalg.batch_matmul` keeps their products apart, and
// `linalg.batch_reduce_matmul` adds them all to one matrix.

func.func @products(%a: tensor<3x4x8xf32>, %b: tensor<3x8x2xf32>, %sums: tensor<3x4x2xf32>,
                    %total: tensor<4x2xf32>) -> (tensor<3x4x2xf32>, tensor<4x2xf32>) {
  %apart = linalg.batch_matmul ins(%a, %b : tensor<3x4x8xf32>, tensor<3x8x2xf32>)
    outs(%sums : tensor<3x4x2xf32>) -> tensor<3x4x2xf32>
  %together = linalg.batch_reduce_matmul ins(%a, %b : tensor<3x4x8xf32>, tensor<3x8x2xf32>)
    outs(%total : tensor<4x2xf32>) -> tensor<4x2xf32>
  return %apart, %together : tensor<3x4x2xf32>, tensor<4x2xf32>
}

// -----
// op: linalg.dot
//
// The output has rank 0, and `tensor.extract` without indices gives its one element.

func.func @squared_length(%vector: tensor<8xf32>) -> f32 {
  %zero = arith.constant 0.0 : f32
  %zeros = tensor.from_elements %zero : tensor<f32>
  %sum = linalg.dot ins(%vector, %vector : tensor<8xf32>, tensor<8xf32>)
    outs(%zeros : tensor<f32>) -> tensor<f32>
  %result = tensor.extract %sum[] : tensor<f32>
  return %result : f32
}

// -----
// op: linalg.matvec linalg.vecmat
//
// `linalg.matvec` computes `sums[m] += matrix[m, k] * vector[k]`, along the rows. `linalg.vecmat` computes `sums[n] +=
// vector[k] * matrix[k, n]`, down the columns.

func.func @both_sides(%matrix: tensor<4x8xf32>, %long: tensor<8xf32>, %short: tensor<4xf32>)
    -> (tensor<4xf32>, tensor<8xf32>) {
  %right = linalg.matvec ins(%matrix, %long : tensor<4x8xf32>, tensor<8xf32>)
    outs(%short : tensor<4xf32>) -> tensor<4xf32>
  %left = linalg.vecmat ins(%short, %matrix : tensor<4xf32>, tensor<4x8xf32>)
    outs(%long : tensor<8xf32>) -> tensor<8xf32>
  return %right, %left : tensor<4xf32>, tensor<8xf32>
}

// -----
// op: linalg.batch_matvec linalg.batch_vecmat
//
// The first dimension of each operand is the batch. Each vector has a matrix of its own; to apply one matrix to many
// vectors, use `linalg.matmul`.

func.func @both_sides(%matrices: tensor<3x4x8xf32>, %long: tensor<3x8xf32>,
                      %short: tensor<3x4xf32>) -> (tensor<3x4xf32>, tensor<3x8xf32>) {
  %right = linalg.batch_matvec ins(%matrices, %long : tensor<3x4x8xf32>, tensor<3x8xf32>)
    outs(%short : tensor<3x4xf32>) -> tensor<3x4xf32>
  %left = linalg.batch_vecmat ins(%short, %matrices : tensor<3x4xf32>, tensor<3x4x8xf32>)
    outs(%long : tensor<3x8xf32>) -> tensor<3x8xf32>
  return %right, %left : tensor<3x4xf32>, tensor<3x8xf32>
}

// -----
// op: linalg.mmt4d linalg.batch_mmt4d
//
// The operands are matrices of tiles, as `linalg.pack` makes them: two dimensions pick a tile, and two an element.
// `sums[m, n, i, j] += a[m, k, i, l] * b[n, k, j, l]`, so both inputs are read in the order in which they lie. The
// batched op has one more dimension in front.

func.func @tiled(%a: tensor<2x5x4x1xf32>, %b: tensor<3x5x8x1xf32>,
                 %sums: tensor<2x3x4x8xf32>) -> tensor<2x3x4x8xf32> {
  %result = linalg.mmt4d ins(%a, %b : tensor<2x5x4x1xf32>, tensor<3x5x8x1xf32>)
    outs(%sums : tensor<2x3x4x8xf32>) -> tensor<2x3x4x8xf32>
  return %result : tensor<2x3x4x8xf32>
}

func.func @batched(%a: tensor<6x2x5x4x1xf32>, %b: tensor<6x3x5x8x1xf32>,
                   %sums: tensor<6x2x3x4x8xf32>) -> tensor<6x2x3x4x8xf32> {
  %result = linalg.batch_mmt4d ins(%a, %b : tensor<6x2x5x4x1xf32>, tensor<6x3x5x8x1xf32>)
    outs(%sums : tensor<6x2x3x4x8xf32>) -> tensor<6x2x3x4x8xf32>
  return %result : tensor<6x2x3x4x8xf32>
}

// -----
// op: linalg.quantized_matmul linalg.quantized_batch_matmul
//
// A zero point is the integer that stands for the real number 0. The ops compute `sums += (a - a_zero) * (b - b_zero)`
// in the wider type of the output. Scaling the result is left to other ops.

func.func @single(%a: tensor<4x8xi8>, %b: tensor<8x2xi8>, %a_zero: i32, %b_zero: i32,
                  %sums: tensor<4x2xi32>) -> tensor<4x2xi32> {
  %result = linalg.quantized_matmul ins(%a, %b, %a_zero, %b_zero
    : tensor<4x8xi8>, tensor<8x2xi8>, i32, i32) outs(%sums
    : tensor<4x2xi32>) -> tensor<4x2xi32>
  return %result : tensor<4x2xi32>
}

func.func @batched(%a: tensor<3x4x8xi8>, %b: tensor<3x8x2xi8>, %a_zero: i32, %b_zero: i32,
                   %sums: tensor<3x4x2xi32>) -> tensor<3x4x2xi32> {
  %result = linalg.quantized_batch_matmul ins(%a, %b, %a_zero, %b_zero
    : tensor<3x4x8xi8>, tensor<3x8x2xi8>, i32, i32) outs(%sums
    : tensor<3x4x2xi32>) -> tensor<3x4x2xi32>
  return %result : tensor<3x4x2xi32>
}

// -----
// op: linalg.contract
//
// It is like NumPy's `einsum` with two inputs, and adds to its output. Each map lists distinct loops. This one,
// `qd,kd->qk`, multiplies a matrix by the transpose of another.

func.func @attention_scores(%queries: tensor<4x8xf32>, %keys: tensor<6x8xf32>,
                            %sums: tensor<4x6xf32>) -> tensor<4x6xf32> {
  %result = linalg.contract
    indexing_maps = [affine_map<(q, k, d) -> (q, d)>,
                     affine_map<(q, k, d) -> (k, d)>,
                     affine_map<(q, k, d) -> (q, k)>]
    ins(%queries, %keys : tensor<4x8xf32>, tensor<6x8xf32>) outs(%sums : tensor<4x6xf32>)
    -> tensor<4x6xf32>
  return %result : tensor<4x6xf32>
}

// -----
// op: linalg.winograd_filter_transform linalg.winograd_input_transform linalg.winograd_output_transform
//
// Winograd's method trades multiplications for additions. `F_2_3` computes 2x2 outputs of a 3x3 filter from a 4x4 tile,
// with 16 products in place of 36. Filter (`fhwc`) and image (`nhwc`) are transformed, a matrix product at each of the
// 4x4 positions sums over the channels, and the last op turns those sums into the output.

func.func @convolve(%filter: tensor<2x3x3x5xf32>, %image: tensor<1x4x4x5xf32>)
    -> tensor<1x2x2x2xf32> {
  %no_weights = tensor.empty() : tensor<4x4x5x2xf32>
  %weights = linalg.winograd_filter_transform fmr(F_2_3) ins(%filter : tensor<2x3x3x5xf32>)
    outs(%no_weights : tensor<4x4x5x2xf32>) -> tensor<4x4x5x2xf32>
  %no_tiles = tensor.empty() : tensor<4x4x1x1x1x5xf32>
  %tiles = linalg.winograd_input_transform fmr(F_2_3) ins(%image : tensor<1x4x4x5xf32>)
    outs(%no_tiles : tensor<4x4x1x1x1x5xf32>) -> tensor<4x4x1x1x1x5xf32>
  %zeros = arith.constant dense<0.0> : tensor<4x4x1x1x1x2xf32>
  %sums = linalg.contract
    indexing_maps = [affine_map<(i, j, h, w, n, f, c) -> (i, j, h, w, n, c)>,
                     affine_map<(i, j, h, w, n, f, c) -> (i, j, c, f)>,
                     affine_map<(i, j, h, w, n, f, c) -> (i, j, h, w, n, f)>]
    ins(%tiles, %weights : tensor<4x4x1x1x1x5xf32>, tensor<4x4x5x2xf32>)
    outs(%zeros : tensor<4x4x1x1x1x2xf32>) -> tensor<4x4x1x1x1x2xf32>
  %start = arith.constant dense<0.0> : tensor<1x2x2x2xf32>
  %result = linalg.winograd_output_transform fmr(F_2_3) ins(%sums : tensor<4x4x1x1x1x2xf32>)
    outs(%start : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  return %result : tensor<1x2x2x2xf32>
}
