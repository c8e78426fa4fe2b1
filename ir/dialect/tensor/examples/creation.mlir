// op: tensor.empty
//
// It takes a size for each `?` of its type. Its elements must not be relied on, so it serves as the output of an op
// that overwrites them all. A sum such as `linalg.matmul` reads its output, and needs a `linalg.fill` first.
// Bufferization allocates a buffer for it, unless `--eliminate-empty-tensors` finds one to reuse.

func.func @zeros(%rows: index) -> tensor<?x4xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty(%rows) : tensor<?x4xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<?x4xf32>) -> tensor<?x4xf32>
  return %zeros : tensor<?x4xf32>
}

// -----
// op: tensor.splat
//
// The value need not be a constant, as it must be in `arith.constant dense<...>`. A size for each `?` goes in brackets.

func.func @repeat(%x: f32, %rows: index) -> tensor<?x4xf32> {
  %repeated = tensor.splat %x[%rows] : tensor<?x4xf32>
  return %repeated : tensor<?x4xf32>
}

// -----
// op: tensor.from_elements
//
// The shape is static, and there is an operand for each element: the last index varies fastest. It suits small tensors,
// such as the shape that a `tensor.reshape` takes.

func.func @diagonal(%x: f32, %y: f32) -> tensor<2x2xf32> {
  %zero = arith.constant 0.0 : f32
  %matrix = tensor.from_elements %x, %zero, %zero, %y : tensor<2x2xf32>
  return %matrix : tensor<2x2xf32>
}

// -----
// op: tensor.generate tensor.yield
//
// The operands of `tensor.generate` are a size for each `?`, and its region has an index argument for each dimension.
// `tensor.yield` gives the element at those indices. The order in which the elements are computed is not defined.

func.func @times_table(%rows: index) -> tensor<?x10xindex> {
  %table = tensor.generate %rows {
  ^bb0(%row: index, %column: index):
    %product = arith.muli %row, %column : index
    tensor.yield %product : index
  } : tensor<?x10xindex>
  return %table : tensor<?x10xindex>
}

// -----
// op: tensor.concat
//
// The inputs have one rank, and equal sizes in all dimensions but `dim`. In that one, the size of the result is the sum
// of theirs. Bufferization copies each input into its part of a new buffer.

func.func @stack_rows(%top: tensor<2x4xf32>, %bottom: tensor<3x4xf32>) -> tensor<5x4xf32> {
  %stacked = tensor.concat dim(0) %top, %bottom : (tensor<2x4xf32>, tensor<3x4xf32>)
    -> tensor<5x4xf32>
  return %stacked : tensor<5x4xf32>
}

// -----
// op: tensor.pad
//
// `low` and `high` say how many elements to add before and after the source, in each dimension. The region gets the
// position of a new element in the result, and most often yields a constant. With `nofold` the op stays even if it adds
// nothing, which forces a copy into a new buffer.

func.func @frame(%image: tensor<4x4xf32>) -> tensor<6x6xf32> {
  %zero = arith.constant 0.0 : f32
  %framed = tensor.pad %image low[1, 1] high[1, 1] {
  ^bb0(%row: index, %column: index):
    tensor.yield %zero : f32
  } : tensor<4x4xf32> to tensor<6x6xf32>
  return %framed : tensor<6x6xf32>
}
