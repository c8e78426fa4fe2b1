// op: tensor.dim
//
// Dimensions count from 0, and asking for one beyond the rank is undefined behaviour. It is how a new tensor gets the
// dynamic sizes of another. A static size folds to a constant.

func.func @zeros_like(%model: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %length = tensor.dim %model, %c0 : tensor<?xf32>
  %zeros = tensor.splat %zero[%length] : tensor<?xf32>
  return %zeros : tensor<?xf32>
}

// -----
// op: tensor.rank
//
// It is of use on an unranked tensor, `tensor<*xf32>`, which carries its rank at run time. On any other it folds to a
// constant.

func.func @count_dimensions(%any: tensor<*xf32>) -> index {
  %rank = tensor.rank %any : tensor<*xf32>
  return %rank : index
}

// -----
// op: tensor.cast
//
// It changes neither the elements nor the real shape, and checks nothing: stating a size that the tensor does not have
// is undefined behaviour. Patterns that learn a size insert one, so that the users still see the old type.

func.func @forget_height(%matrix: tensor<4x8xf32>) -> tensor<?x8xf32> {
  %general = tensor.cast %matrix : tensor<4x8xf32> to tensor<?x8xf32>
  return %general : tensor<?x8xf32>
}

// -----
// op: tensor.bitcast
//
// No value is converted: the float 1.0 becomes the integer 0x3f800000. Unlike `arith.bitcast`, it takes signed and
// unsigned integer types too.

func.func @bits(%floats: tensor<4xf32>) -> tensor<4xi32> {
  %bits = tensor.bitcast %floats : tensor<4xf32> to tensor<4xi32>
  return %bits : tensor<4xi32>
}

// -----
// op: tensor.expand_shape
//
// There is one group for each dimension of the source, which lists the dimensions that it becomes. `output_shape` gives
// all the sizes of the result, and those of a group must multiply to the size that it splits. The elements keep their
// row-major order.

func.func @as_image(%flat: tensor<12xf32>) -> tensor<3x4xf32> {
  %image = tensor.expand_shape %flat [[0, 1]] output_shape [3, 4]
    : tensor<12xf32> into tensor<3x4xf32>
  return %image : tensor<3x4xf32>
}

// -----
// op: tensor.collapse_shape
//
// Each group lists neighbouring dimensions of the source, and their sizes multiply. The elements keep their row-major
// order. Bufferization makes a view of it, and copies only if those dimensions may not be contiguous.

func.func @flatten_each_image(%batch: tensor<2x3x4xf32>) -> tensor<2x12xf32> {
  %flat = tensor.collapse_shape %batch [[0], [1, 2]]
    : tensor<2x3x4xf32> into tensor<2x12xf32>
  return %flat : tensor<2x12xf32>
}

// -----
// op: tensor.reshape
//
// The length of the shape tensor is the rank of the result, which is unranked if that length is `?`. The number of
// elements must stay the same. Where the groups are known, `tensor.expand_shape` and `tensor.collapse_shape` tell
// passes more.

func.func @as_matrix(%pairs: tensor<6x2xf32>) -> tensor<?x?xf32> {
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %shape = tensor.from_elements %c3, %c4 : tensor<2xindex>
  %matrix = tensor.reshape %pairs(%shape) : (tensor<6x2xf32>, tensor<2xindex>)
    -> tensor<?x?xf32>
  return %matrix : tensor<?x?xf32>
}
