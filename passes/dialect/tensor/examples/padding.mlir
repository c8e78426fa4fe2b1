// pattern: pad-by-nothing
//
// No amount adds anything, whatever the size is. `nofold` keeps the second op.

func.func @no_border(%samples: tensor<?xf32>, %x: f32) -> (tensor<?xf32>, tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %same = tensor.pad %samples low[0] high[%c0] {
  ^bb0(%at: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  %stays = tensor.pad %samples nofold low[0] high[%c0] {
  ^bb0(%at: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %same, %stays : tensor<?xf32>, tensor<?xf32>
}

// OUTPUT:
func.func @no_border(%arg0: tensor<?xf32>, %arg1: f32) -> (tensor<?xf32>, tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %padded = tensor.pad %arg0 nofold low[0] high[%c0] {
  ^bb0(%arg2: index):
    tensor.yield %arg1 : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %arg0, %padded : tensor<?xf32>, tensor<?xf32>
}

// -----
// pattern: pad-of-cast
//
// Without the cast, the padded size is known.

func.func @pad_static(%samples: tensor<4xf32>, %x: f32) -> tensor<?xf32> {
  %dynamic = tensor.cast %samples : tensor<4xf32> to tensor<?xf32>
  %padded = tensor.pad %dynamic low[1] high[1] {
  ^bb0(%at: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %padded : tensor<?xf32>
}

// OUTPUT:
func.func @pad_static(%arg0: tensor<4xf32>, %arg1: f32) -> tensor<?xf32> {
  %padded = tensor.pad %arg0 low[1] high[1] {
  ^bb0(%arg2: index):
    tensor.yield %arg1 : f32
  } : tensor<4xf32> to tensor<6xf32>
  %cast = tensor.cast %padded : tensor<6xf32> to tensor<?xf32>
  return %cast : tensor<?xf32>
}

// -----
// pattern: cast-of-pad
//
// The only user says that the padded size is 8.

func.func @pad_to_eight(%samples: tensor<?xf32>, %n: index, %x: f32) -> tensor<8xf32> {
  %padded = tensor.pad %samples low[0] high[%n] {
  ^bb0(%at: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  %static = tensor.cast %padded : tensor<?xf32> to tensor<8xf32>
  return %static : tensor<8xf32>
}

// OUTPUT:
func.func @pad_to_eight(%arg0: tensor<?xf32>, %arg1: index, %arg2: f32) -> tensor<8xf32> {
  %padded = tensor.pad %arg0 low[0] high[%arg1] {
  ^bb0(%arg3: index):
    tensor.yield %arg2 : f32
  } : tensor<?xf32> to tensor<8xf32>
  %cast = tensor.cast %padded : tensor<8xf32> to tensor<?xf32>
  %cast_0 = tensor.cast %cast : tensor<?xf32> to tensor<8xf32>
  return %cast_0 : tensor<8xf32>
}

// -----
// pattern: pad-constants
//
// With constant amounts, the padded size is known.

func.func @constant_border(%samples: tensor<4xf32>, %x: f32) -> tensor<?xf32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %padded = tensor.pad %samples low[%c1] high[%c2] {
  ^bb0(%at: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<?xf32>
  return %padded : tensor<?xf32>
}

// OUTPUT:
func.func @constant_border(%arg0: tensor<4xf32>, %arg1: f32) -> tensor<?xf32> {
  %padded = tensor.pad %arg0 low[1] high[2] {
  ^bb0(%arg2: index):
    tensor.yield %arg1 : f32
  } : tensor<4xf32> to tensor<7xf32>
  %cast = tensor.cast %padded : tensor<7xf32> to tensor<?xf32>
  return %cast : tensor<?xf32>
}

// -----
// pattern: pad-of-pad
//
// The amounts add up, if both borders have one value.

func.func @two_borders(%samples: tensor<4xf32>, %x: f32, %y: f32)
    -> (tensor<10xf32>, tensor<10xf32>) {
  %inner = tensor.pad %samples low[1] high[0] {
  ^bb0(%at: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<5xf32>
  %merged = tensor.pad %inner low[2] high[3] {
  ^bb0(%at: index):
    tensor.yield %x : f32
  } : tensor<5xf32> to tensor<10xf32>
  %stays = tensor.pad %inner low[2] high[3] {
  ^bb0(%at: index):
    tensor.yield %y : f32
  } : tensor<5xf32> to tensor<10xf32>
  return %merged, %stays : tensor<10xf32>, tensor<10xf32>
}

// OUTPUT:
func.func @two_borders(%arg0: tensor<4xf32>, %arg1: f32, %arg2: f32) -> (tensor<10xf32>, tensor<10xf32>) {
  %padded = tensor.pad %arg0 low[1] high[0] {
  ^bb0(%arg3: index):
    tensor.yield %arg1 : f32
  } : tensor<4xf32> to tensor<5xf32>
  %padded_0 = tensor.pad %arg0 low[3] high[3] {
  ^bb0(%arg3: index):
    tensor.yield %arg1 : f32
  } : tensor<4xf32> to tensor<10xf32>
  %padded_1 = tensor.pad %padded low[2] high[3] {
  ^bb0(%arg3: index):
    tensor.yield %arg2 : f32
  } : tensor<5xf32> to tensor<10xf32>
  return %padded_0, %padded_1 : tensor<10xf32>, tensor<10xf32>
}

// -----
// pattern: pad-other-dimensions
//
// Tiling twice first cuts and pads the rows, and then the columns. One slice and one padding do both.

func.func @partial_tile(%matrix: tensor<64x64xf32>, %i: index, %rows: index, %n: index,
                        %x: f32, %j: index, %columns: index, %k: index) -> tensor<8x4xf32> {
  %band = tensor.extract_slice %matrix[%i, 0] [%rows, 64] [1, 1]
    : tensor<64x64xf32> to tensor<?x64xf32>
  %full_band = tensor.pad %band low[0, 0] high[%n, 0] {
  ^bb0(%row: index, %column: index):
    tensor.yield %x : f32
  } : tensor<?x64xf32> to tensor<8x64xf32>
  %tile = tensor.extract_slice %full_band[0, %j] [8, %columns] [1, 1]
    : tensor<8x64xf32> to tensor<8x?xf32>
  %full_tile = tensor.pad %tile low[0, 0] high[0, %k] {
  ^bb0(%row: index, %column: index):
    tensor.yield %x : f32
  } : tensor<8x?xf32> to tensor<8x4xf32>
  return %full_tile : tensor<8x4xf32>
}

// OUTPUT:
func.func @partial_tile(%arg0: tensor<64x64xf32>, %arg1: index, %arg2: index, %arg3: index, %arg4: f32, %arg5: index, %arg6: index, %arg7: index) -> tensor<8x4xf32> {
  %extracted_slice = tensor.extract_slice %arg0[%arg1, %arg5] [%arg2, %arg6] [1, 1] : tensor<64x64xf32> to tensor<?x?xf32>
  %padded = tensor.pad %extracted_slice low[0, 0] high[%arg3, %arg7] {
  ^bb0(%arg8: index, %arg9: index):
    tensor.yield %arg4 : f32
  } : tensor<?x?xf32> to tensor<8x4xf32>
  return %padded : tensor<8x4xf32>
}

// -----
// pattern: decompose-pad
// pass: --convert-tensor-to-linalg
//
// A border of one value becomes a fill, and one that depends on the position a `tensor.generate`.

func.func @borders(%samples: tensor<?xindex>, %n: index, %four: tensor<4xindex>)
    -> (tensor<?xindex>, tensor<7xindex>) {
  %plain = tensor.pad %samples low[1] high[2] {
  ^bb0(%at: index):
    tensor.yield %n : index
  } : tensor<?xindex> to tensor<?xindex>
  %numbered = tensor.pad %four low[1] high[2] {
  ^bb0(%at: index):
    tensor.yield %at : index
  } : tensor<4xindex> to tensor<7xindex>
  return %plain, %numbered : tensor<?xindex>, tensor<7xindex>
}

// OUTPUT:
func.func @borders(%arg0: tensor<?xindex>, %arg1: index, %arg2: tensor<4xindex>) -> (tensor<?xindex>, tensor<7xindex>) {
  %c0 = arith.constant 0 : index
  %dim = tensor.dim %arg0, %c0 : tensor<?xindex>
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0 = arith.addi %dim, %c1 : index
  %1 = arith.addi %0, %c2 : index
  %2 = tensor.empty(%1) : tensor<?xindex>
  %3 = linalg.fill ins(%arg1 : index) outs(%2 : tensor<?xindex>) -> tensor<?xindex>
  %c0_0 = arith.constant 0 : index
  %dim_1 = tensor.dim %arg0, %c0_0 : tensor<?xindex>
  %inserted_slice = tensor.insert_slice %arg0 into %3[1] [%dim_1] [1] : tensor<?xindex> into tensor<?xindex>
  %generated = tensor.generate  {
  ^bb0(%arg3: index):
    tensor.yield %arg3 : index
  } : tensor<7xindex>
  %inserted_slice_2 = tensor.insert_slice %arg2 into %generated[1] [4] [1] : tensor<4xindex> into tensor<7xindex>
  return %inserted_slice, %inserted_slice_2 : tensor<?xindex>, tensor<7xindex>
}

// -----
// pattern: drop-unit-padding
// pass: --linalg-fold-unit-extent-dims
//
// The dimension of size 1 gets no border in the first op, but does in the second.

func.func @pad_row(%line: tensor<1x4xf32>, %x: f32) -> (tensor<1x6xf32>, tensor<2x4xf32>) {
  %longer = tensor.pad %line low[0, 1] high[0, 1] {
  ^bb0(%row: index, %column: index):
    tensor.yield %x : f32
  } : tensor<1x4xf32> to tensor<1x6xf32>
  %stays = tensor.pad %line low[1, 0] high[0, 0] {
  ^bb0(%row: index, %column: index):
    tensor.yield %x : f32
  } : tensor<1x4xf32> to tensor<2x4xf32>
  return %longer, %stays : tensor<1x6xf32>, tensor<2x4xf32>
}

// OUTPUT:
func.func @pad_row(%arg0: tensor<1x4xf32>, %arg1: f32) -> (tensor<1x6xf32>, tensor<2x4xf32>) {
  %collapsed = tensor.collapse_shape %arg0 [[0, 1]] : tensor<1x4xf32> into tensor<4xf32>
  %padded = tensor.pad %collapsed low[1] high[1] {
  ^bb0(%arg2: index):
    tensor.yield %arg1 : f32
  } : tensor<4xf32> to tensor<6xf32>
  %expanded = tensor.expand_shape %padded [[0, 1]] output_shape [1, 6] : tensor<6xf32> into tensor<1x6xf32>
  %padded_0 = tensor.pad %arg0 low[1, 0] high[0, 0] {
  ^bb0(%arg2: index, %arg3: index):
    tensor.yield %arg1 : f32
  } : tensor<1x4xf32> to tensor<2x4xf32>
  return %expanded, %padded_0 : tensor<1x6xf32>, tensor<2x4xf32>
}

// -----
// pattern: pad-other-dimensions
//
// In the second function both pairs of ops cut the rows, so the second slice may hold some of the first border.

func.func @apart(%matrix: tensor<8x8xf32>, %x: f32) -> tensor<4x4xf32> {
  %band = tensor.extract_slice %matrix[0, 0] [3, 8] [1, 1]
    : tensor<8x8xf32> to tensor<3x8xf32>
  %full_band = tensor.pad %band low[0, 0] high[1, 0] {
  ^bb0(%row: index, %column: index):
    tensor.yield %x : f32
  } : tensor<3x8xf32> to tensor<4x8xf32>
  %tile = tensor.extract_slice %full_band[0, 2] [4, 3] [1, 1]
    : tensor<4x8xf32> to tensor<4x3xf32>
  %full_tile = tensor.pad %tile low[0, 0] high[0, 1] {
  ^bb0(%row: index, %column: index):
    tensor.yield %x : f32
  } : tensor<4x3xf32> to tensor<4x4xf32>
  return %full_tile : tensor<4x4xf32>
}

func.func @same_dimension(%matrix: tensor<8x8xf32>, %x: f32) -> tensor<2x4xf32> {
  %band = tensor.extract_slice %matrix[0, 0] [3, 8] [1, 1]
    : tensor<8x8xf32> to tensor<3x8xf32>
  %full_band = tensor.pad %band low[0, 0] high[1, 0] {
  ^bb0(%row: index, %column: index):
    tensor.yield %x : f32
  } : tensor<3x8xf32> to tensor<4x8xf32>
  %tile = tensor.extract_slice %full_band[2, 2] [2, 3] [1, 1]
    : tensor<4x8xf32> to tensor<2x3xf32>
  %full_tile = tensor.pad %tile low[0, 0] high[0, 1] {
  ^bb0(%row: index, %column: index):
    tensor.yield %x : f32
  } : tensor<2x3xf32> to tensor<2x4xf32>
  return %full_tile : tensor<2x4xf32>
}

// OUTPUT:
func.func @apart(%arg0: tensor<8x8xf32>, %arg1: f32) -> tensor<4x4xf32> {
  %extracted_slice = tensor.extract_slice %arg0[0, 2] [3, 3] [1, 1] : tensor<8x8xf32> to tensor<3x3xf32>
  %padded = tensor.pad %extracted_slice low[0, 0] high[1, 1] {
  ^bb0(%arg2: index, %arg3: index):
    tensor.yield %arg1 : f32
  } : tensor<3x3xf32> to tensor<4x4xf32>
  return %padded : tensor<4x4xf32>
}
func.func @same_dimension(%arg0: tensor<8x8xf32>, %arg1: f32) -> tensor<2x4xf32> {
  %extracted_slice = tensor.extract_slice %arg0[0, 0] [3, 8] [1, 1] : tensor<8x8xf32> to tensor<3x8xf32>
  %padded = tensor.pad %extracted_slice low[0, 0] high[1, 0] {
  ^bb0(%arg2: index, %arg3: index):
    tensor.yield %arg1 : f32
  } : tensor<3x8xf32> to tensor<4x8xf32>
  %extracted_slice_0 = tensor.extract_slice %padded[2, 2] [2, 3] [1, 1] : tensor<4x8xf32> to tensor<2x3xf32>
  %padded_1 = tensor.pad %extracted_slice_0 low[0, 0] high[0, 1] {
  ^bb0(%arg2: index, %arg3: index):
    tensor.yield %arg1 : f32
  } : tensor<2x3xf32> to tensor<2x4xf32>
  return %padded_1 : tensor<2x4xf32>
}
