// op: linalg.fill
//
// It is the usual start of a sum, since ops such as `linalg.matmul` add to their output. On a tensor the output gives
// only the shape, and is most often a `tensor.empty`.

func.func @zeros() -> tensor<4x8xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<4x8xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<4x8xf32>) -> tensor<4x8xf32>
  return %zeros : tensor<4x8xf32>
}

// -----
// op: linalg.fill_rng_2d
//
// The inputs are the lower bound, the upper bound and the seed. Each element is computed from the seed and its own
// position, so the result is the same in any order of the loops. It is meant for test data, and is not very random.

func.func @noise(%seed: i32, %out: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %low = arith.constant -1.0 : f64
  %high = arith.constant 1.0 : f64
  %result = linalg.fill_rng_2d ins(%low, %high, %seed : f64, f64, i32)
    outs(%out : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %result : tensor<4x4xf32>
}

// -----
// op: linalg.copy
// attribute: linalg.type_fn
//
// Unlike `memref.copy`, `linalg.copy` is a structured op, which can be tiled, fused and vectorized. Where it or a
// product converts integers, they are taken as signed, unless `cast` is `#linalg.type_fn<cast_unsigned>`.

func.func @pixels_to_floats(%pixels: tensor<4x4xi8>, %out: tensor<4x4xf32>)
    -> tensor<4x4xf32> {
  %result = linalg.copy {cast = #linalg.type_fn<cast_unsigned>}
    ins(%pixels : tensor<4x4xi8>) outs(%out : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %result : tensor<4x4xf32>
}

// -----
// op: linalg.transpose
//
// Unlike `memref.transpose`, it moves the elements. Here an image with its channels last gets them first.

func.func @channels_first(%image: tensor<4x8x3xf32>, %out: tensor<3x4x8xf32>)
    -> tensor<3x4x8xf32> {
  %result = linalg.transpose ins(%image : tensor<4x8x3xf32>) outs(%out : tensor<3x4x8xf32>)
    permutation = [2, 0, 1]
  return %result : tensor<3x4x8xf32>
}

// -----
// op: linalg.broadcast
//
// The listed dimensions are the new ones, and the others must be exactly those of the input. Unlike in NumPy, a
// dimension of size 1 is not stretched.

func.func @bias_for_each_row(%bias: tensor<8xf32>, %out: tensor<4x8xf32>)
    -> tensor<4x8xf32> {
  %result = linalg.broadcast ins(%bias : tensor<8xf32>) outs(%out : tensor<4x8xf32>)
    dimensions = [0]
  return %result : tensor<4x8xf32>
}

// -----
// op: linalg.pack
//
// `inner_dims_pos` names the dimensions to cut, and `inner_tiles` the size of a tile in each. The result first counts
// the tiles, in the order of `outer_dims_perm` if there is one, and then has the dimensions within a tile. So each tile
// is contiguous, which suits caches and vectors. Without a `padding_value`, the tiles must divide the sizes.

func.func @into_tiles(%matrix: tensor<7x8xf32>, %out: tensor<2x4x4x2xf32>)
    -> tensor<2x4x4x2xf32> {
  %zero = arith.constant 0.0 : f32
  %tiles = linalg.pack %matrix padding_value(%zero : f32) inner_dims_pos = [0, 1]
    inner_tiles = [4, 2] into %out : tensor<7x8xf32> -> tensor<2x4x4x2xf32>
  return %tiles : tensor<2x4x4x2xf32>
}

// -----
// op: linalg.unpack
//
// Its attributes are those of the `linalg.pack` that made the layout. The destination gives the sizes of the result,
// and so says how much of the last tiles is padding.

func.func @out_of_tiles(%tiles: tensor<2x4x4x2xf32>, %out: tensor<7x8xf32>)
    -> tensor<7x8xf32> {
  %matrix = linalg.unpack %tiles inner_dims_pos = [0, 1] inner_tiles = [4, 2] into %out
    : tensor<2x4x4x2xf32> -> tensor<7x8xf32>
  return %matrix : tensor<7x8xf32>
}
