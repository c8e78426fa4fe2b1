// pattern: nest-over-nothing
//
// The sum has no terms, so the output stays as it is.

func.func @empty_sum(%a: memref<0xf32>, %sum: memref<f32>) {
  linalg.dot ins(%a, %a : memref<0xf32>, memref<0xf32>) outs(%sum : memref<f32>)
  return
}

// OUTPUT:
func.func @empty_sum(%arg0: memref<0xf32>, %arg1: memref<f32>) {
  return
}

// -----
// pattern: nest-that-forwards
//
// On tensors, a nest that yields its input is that input. On buffers it is a copy, and stays.

func.func @forward(%samples: tensor<4xf32>, %out: tensor<4xf32>, %from: memref<4xf32>,
                   %to: memref<4xf32>) -> tensor<4xf32> {
  %same = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>,
                       affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%samples : tensor<4xf32>) outs(%out : tensor<4xf32>) {
  ^bb0(%sample: f32, %unused: f32):
    linalg.yield %sample : f32
  } -> tensor<4xf32>
  linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>,
                       affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%from : memref<4xf32>) outs(%to : memref<4xf32>) {
  ^bb0(%sample: f32, %unused: f32):
    linalg.yield %sample : f32
  }
  return %same : tensor<4xf32>
}

// OUTPUT:
#map = affine_map<(d0) -> (d0)>
func.func @forward(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>, %arg2: memref<4xf32>, %arg3: memref<4xf32>) -> tensor<4xf32> {
  linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%arg2 : memref<4xf32>) outs(%arg3 : memref<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  }
  return %arg0 : tensor<4xf32>
}

// -----
// pattern: copy-to-itself
//
// Neither copy changes anything.

func.func @onto_itself(%buffer: memref<4xf32>, %tensor: tensor<4xf32>) -> tensor<4xf32> {
  linalg.copy ins(%buffer : memref<4xf32>) outs(%buffer : memref<4xf32>)
  %same = linalg.copy ins(%tensor : tensor<4xf32>) outs(%tensor : tensor<4xf32>)
    -> tensor<4xf32>
  return %same : tensor<4xf32>
}

// OUTPUT:
func.func @onto_itself(%arg0: memref<4xf32>, %arg1: tensor<4xf32>) -> tensor<4xf32> {
  return %arg1 : tensor<4xf32>
}

// -----
// pattern: cast-of-nest
//
// The cast moves to the output, so that the op itself has the static size.

func.func @sized_fill(%out: tensor<?xf32>, %x: f32) -> tensor<4xf32> {
  %filled = linalg.fill ins(%x : f32) outs(%out : tensor<?xf32>) -> tensor<?xf32>
  %sized = tensor.cast %filled : tensor<?xf32> to tensor<4xf32>
  return %sized : tensor<4xf32>
}

// OUTPUT:
func.func @sized_fill(%arg0: tensor<?xf32>, %arg1: f32) -> tensor<4xf32> {
  %cast = tensor.cast %arg0 : tensor<?xf32> to tensor<4xf32>
  %0 = linalg.fill ins(%arg1 : f32) outs(%cast : tensor<4xf32>) -> tensor<4xf32>
  %cast_0 = tensor.cast %0 : tensor<4xf32> to tensor<?xf32>
  %cast_1 = tensor.cast %cast_0 : tensor<?xf32> to tensor<4xf32>
  return %cast_1 : tensor<4xf32>
}

// -----
// pattern: nest-sizes
//
// The first factor fixes the height of the second, and that of the output.

func.func @product(%a: tensor<4x8xf32>, %b: tensor<?x?xf32>, %sums: tensor<?x?xf32>)
    -> tensor<?x?xf32> {
  %result = linalg.matmul ins(%a, %b : tensor<4x8xf32>, tensor<?x?xf32>)
    outs(%sums : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %result : tensor<?x?xf32>
}

// OUTPUT:
func.func @product(%arg0: tensor<4x8xf32>, %arg1: tensor<?x?xf32>, %arg2: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %cast = tensor.cast %arg1 : tensor<?x?xf32> to tensor<8x?xf32>
  %cast_0 = tensor.cast %arg2 : tensor<?x?xf32> to tensor<4x?xf32>
  %0 = linalg.matmul ins(%arg0, %cast : tensor<4x8xf32>, tensor<8x?xf32>) outs(%cast_0 : tensor<4x?xf32>) -> tensor<4x?xf32>
  %cast_1 = tensor.cast %0 : tensor<4x?xf32> to tensor<?x?xf32>
  return %cast_1 : tensor<?x?xf32>
}

// -----
// pattern: transpose-of-transpose
//
// The permutations are composed.

func.func @twice(%cube: tensor<2x3x4xf32>, %middle: tensor<3x2x4xf32>,
                 %out: tensor<3x4x2xf32>) -> tensor<3x4x2xf32> {
  %once = linalg.transpose ins(%cube : tensor<2x3x4xf32>) outs(%middle : tensor<3x2x4xf32>)
    permutation = [1, 0, 2]
  %twice = linalg.transpose ins(%once : tensor<3x2x4xf32>) outs(%out : tensor<3x4x2xf32>)
    permutation = [0, 2, 1]
  return %twice : tensor<3x4x2xf32>
}

// OUTPUT:
func.func @twice(%arg0: tensor<2x3x4xf32>, %arg1: tensor<3x2x4xf32>, %arg2: tensor<3x4x2xf32>) -> tensor<3x4x2xf32> {
  %transposed = linalg.transpose ins(%arg0 : tensor<2x3x4xf32>) outs(%arg2 : tensor<3x4x2xf32>) permutation = [1, 2, 0] 
  return %transposed : tensor<3x4x2xf32>
}

// -----
// pattern: transpose-of-broadcast
//
// The transposition moves 6 elements, in place of 48.

func.func @reorder(%matrix: tensor<2x3xf32>, %middle: tensor<8x2x3xf32>,
                   %out: tensor<3x2x8xf32>) -> tensor<3x2x8xf32> {
  %repeated = linalg.broadcast ins(%matrix : tensor<2x3xf32>)
    outs(%middle : tensor<8x2x3xf32>) dimensions = [0]
  %reversed = linalg.transpose ins(%repeated : tensor<8x2x3xf32>)
    outs(%out : tensor<3x2x8xf32>) permutation = [2, 1, 0]
  return %reversed : tensor<3x2x8xf32>
}

// OUTPUT:
func.func @reorder(%arg0: tensor<2x3xf32>, %arg1: tensor<8x2x3xf32>, %arg2: tensor<3x2x8xf32>) -> tensor<3x2x8xf32> {
  %0 = tensor.empty() : tensor<3x2xf32>
  %transposed = linalg.transpose ins(%arg0 : tensor<2x3xf32>) outs(%0 : tensor<3x2xf32>) permutation = [1, 0] 
  %broadcasted = linalg.broadcast ins(%transposed : tensor<3x2xf32>) outs(%arg2 : tensor<3x2x8xf32>) dimensions = [2] 
  return %broadcasted : tensor<3x2x8xf32>
}

// -----
// pattern: broadcast-of-broadcast
//
// The dimension that the first op adds is counted anew, among those of the last output.

func.func @twice(%line: tensor<2xf32>, %middle: tensor<2x3xf32>, %out: tensor<4x2x3xf32>)
    -> tensor<4x2x3xf32> {
  %once = linalg.broadcast ins(%line : tensor<2xf32>) outs(%middle : tensor<2x3xf32>)
    dimensions = [1]
  %twice = linalg.broadcast ins(%once : tensor<2x3xf32>) outs(%out : tensor<4x2x3xf32>)
    dimensions = [0]
  return %twice : tensor<4x2x3xf32>
}

// OUTPUT:
func.func @twice(%arg0: tensor<2xf32>, %arg1: tensor<2x3xf32>, %arg2: tensor<4x2x3xf32>) -> tensor<4x2x3xf32> {
  %broadcasted = linalg.broadcast ins(%arg0 : tensor<2xf32>) outs(%arg2 : tensor<4x2x3xf32>) dimensions = [0, 2] 
  return %broadcasted : tensor<4x2x3xf32>
}

// -----
// pattern: relayout-undone
//
// Unpacking undoes packing. Packing with a padding value overwrites what the last tile held, and stays.

func.func @round_trips(%line: tensor<8xf32>, %tiles: tensor<2x4xf32>, %short: tensor<7xf32>,
                       %x: f32) -> (tensor<8xf32>, tensor<2x4xf32>) {
  %packed = linalg.pack %line inner_dims_pos = [0] inner_tiles = [4] into %tiles
    : tensor<8xf32> -> tensor<2x4xf32>
  %same = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [4] into %line
    : tensor<2x4xf32> -> tensor<8xf32>
  %trimmed = linalg.unpack %tiles inner_dims_pos = [0] inner_tiles = [4] into %short
    : tensor<2x4xf32> -> tensor<7xf32>
  %stays = linalg.pack %trimmed padding_value(%x : f32) inner_dims_pos = [0]
    inner_tiles = [4] into %tiles : tensor<7xf32> -> tensor<2x4xf32>
  return %same, %stays : tensor<8xf32>, tensor<2x4xf32>
}

// OUTPUT:
func.func @round_trips(%arg0: tensor<8xf32>, %arg1: tensor<2x4xf32>, %arg2: tensor<7xf32>, %arg3: f32) -> (tensor<8xf32>, tensor<2x4xf32>) {
  %unpack = linalg.unpack %arg1 inner_dims_pos = [0] inner_tiles = [4] into %arg2 : tensor<2x4xf32> -> tensor<7xf32>
  %pack = linalg.pack %unpack padding_value(%arg3 : f32) inner_dims_pos = [0] inner_tiles = [4] into %arg1 : tensor<7xf32> -> tensor<2x4xf32>
  return %arg0, %pack : tensor<8xf32>, tensor<2x4xf32>
}

// -----
// pattern: pack-needs-no-padding
//
// Tiles of 4 divide 8, but not 7.

func.func @padded(%even: tensor<8xf32>, %tiles: tensor<2x4xf32>, %x: f32,
                  %odd: tensor<7xf32>) -> (tensor<2x4xf32>, tensor<2x4xf32>) {
  %full = linalg.pack %even padding_value(%x : f32) inner_dims_pos = [0] inner_tiles = [4]
    into %tiles : tensor<8xf32> -> tensor<2x4xf32>
  %stays = linalg.pack %odd padding_value(%x : f32) inner_dims_pos = [0] inner_tiles = [4]
    into %tiles : tensor<7xf32> -> tensor<2x4xf32>
  return %full, %stays : tensor<2x4xf32>, tensor<2x4xf32>
}

// OUTPUT:
func.func @padded(%arg0: tensor<8xf32>, %arg1: tensor<2x4xf32>, %arg2: f32, %arg3: tensor<7xf32>) -> (tensor<2x4xf32>, tensor<2x4xf32>) {
  %pack = linalg.pack %arg0 inner_dims_pos = [0] inner_tiles = [4] into %arg1 : tensor<8xf32> -> tensor<2x4xf32>
  %pack_0 = linalg.pack %arg3 padding_value(%arg2 : f32) inner_dims_pos = [0] inner_tiles = [4] into %arg1 : tensor<7xf32> -> tensor<2x4xf32>
  return %pack, %pack_0 : tensor<2x4xf32>, tensor<2x4xf32>
}

// -----
// pattern: unpack-into-destination
//
// Every filled element is overwritten.

func.func @overwritten(%out: tensor<8xf32>, %x: f32, %tiles: tensor<2x4xf32>)
    -> tensor<8xf32> {
  %filled = linalg.fill ins(%x : f32) outs(%out : tensor<8xf32>) -> tensor<8xf32>
  %line = linalg.unpack %tiles inner_dims_pos = [0] inner_tiles = [4] into %filled
    : tensor<2x4xf32> -> tensor<8xf32>
  return %line : tensor<8xf32>
}

// OUTPUT:
func.func @overwritten(%arg0: tensor<8xf32>, %arg1: f32, %arg2: tensor<2x4xf32>) -> tensor<8xf32> {
  %unpack = linalg.unpack %arg2 inner_dims_pos = [0] inner_tiles = [4] into %arg0 : tensor<2x4xf32> -> tensor<8xf32>
  return %unpack : tensor<8xf32>
}

// -----
// pattern: unpack-into-slice
//
// 7 elements still need both tiles. A slice of 3 drops a whole tile, which an unpack can't.

func.func @trim(%tiles: tensor<2x4xf32>, %out: tensor<8xf32>)
    -> (tensor<7xf32>, tensor<3xf32>) {
  %line = linalg.unpack %tiles inner_dims_pos = [0] inner_tiles = [4] into %out
    : tensor<2x4xf32> -> tensor<8xf32>
  %seven = tensor.extract_slice %line[0] [7] [1] : tensor<8xf32> to tensor<7xf32>
  %again = linalg.unpack %tiles inner_dims_pos = [0] inner_tiles = [4] into %out
    : tensor<2x4xf32> -> tensor<8xf32>
  %three = tensor.extract_slice %again[0] [3] [1] : tensor<8xf32> to tensor<3xf32>
  return %seven, %three : tensor<7xf32>, tensor<3xf32>
}

// OUTPUT:
func.func @trim(%arg0: tensor<2x4xf32>, %arg1: tensor<8xf32>) -> (tensor<7xf32>, tensor<3xf32>) {
  %extracted_slice = tensor.extract_slice %arg1[0] [7] [1] : tensor<8xf32> to tensor<7xf32>
  %unpack = linalg.unpack %arg0 inner_dims_pos = [0] inner_tiles = [4] into %extracted_slice : tensor<2x4xf32> -> tensor<7xf32>
  %unpack_0 = linalg.unpack %arg0 inner_dims_pos = [0] inner_tiles = [4] into %arg1 : tensor<2x4xf32> -> tensor<8xf32>
  %extracted_slice_1 = tensor.extract_slice %unpack_0[0] [3] [1] : tensor<8xf32> to tensor<3xf32>
  return %unpack, %extracted_slice_1 : tensor<7xf32>, tensor<3xf32>
}

// -----
// pattern: relayout-sizes
//
// The first dimension is not tiled, so it is 3 on both sides.

func.func @untiled_size(%matrix: tensor<3x8xf32>, %tiles: tensor<?x2x4xf32>)
    -> (tensor<?x2x4xf32>, tensor<3x8xf32>) {
  %packed = linalg.pack %matrix inner_dims_pos = [1] inner_tiles = [4] into %tiles
    : tensor<3x8xf32> -> tensor<?x2x4xf32>
  %plain = linalg.unpack %tiles inner_dims_pos = [1] inner_tiles = [4] into %matrix
    : tensor<?x2x4xf32> -> tensor<3x8xf32>
  return %packed, %plain : tensor<?x2x4xf32>, tensor<3x8xf32>
}

// OUTPUT:
func.func @untiled_size(%arg0: tensor<3x8xf32>, %arg1: tensor<?x2x4xf32>) -> (tensor<?x2x4xf32>, tensor<3x8xf32>) {
  %cast = tensor.cast %arg1 : tensor<?x2x4xf32> to tensor<3x2x4xf32>
  %pack = linalg.pack %arg0 inner_dims_pos = [1] inner_tiles = [4] into %cast : tensor<3x8xf32> -> tensor<3x2x4xf32>
  %cast_0 = tensor.cast %pack : tensor<3x2x4xf32> to tensor<?x2x4xf32>
  %cast_1 = tensor.cast %arg1 : tensor<?x2x4xf32> to tensor<3x2x4xf32>
  %unpack = linalg.unpack %cast_1 inner_dims_pos = [1] inner_tiles = [4] into %arg0 : tensor<3x2x4xf32> -> tensor<3x8xf32>
  return %cast_0, %unpack : tensor<?x2x4xf32>, tensor<3x8xf32>
}

// -----
// pattern: relayout-of-casts
//
// The type of the tiles shows that %n is 4.

func.func @static_tiles(%tiles: tensor<2x4xf32>, %line: tensor<8xf32>, %n: index)
    -> (tensor<?x?xf32>, tensor<8xf32>) {
  %dynamic = tensor.cast %tiles : tensor<2x4xf32> to tensor<?x?xf32>
  %packed = linalg.pack %line inner_dims_pos = [0] inner_tiles = [%n] into %dynamic
    : tensor<8xf32> -> tensor<?x?xf32>
  %plain = linalg.unpack %dynamic inner_dims_pos = [0] inner_tiles = [%n] into %line
    : tensor<?x?xf32> -> tensor<8xf32>
  return %packed, %plain : tensor<?x?xf32>, tensor<8xf32>
}

// OUTPUT:
func.func @static_tiles(%arg0: tensor<2x4xf32>, %arg1: tensor<8xf32>, %arg2: index) -> (tensor<?x?xf32>, tensor<8xf32>) {
  %pack = linalg.pack %arg1 inner_dims_pos = [0] inner_tiles = [4] into %arg0 : tensor<8xf32> -> tensor<2x4xf32>
  %cast = tensor.cast %pack : tensor<2x4xf32> to tensor<?x?xf32>
  %unpack = linalg.unpack %arg0 inner_dims_pos = [0] inner_tiles = [4] into %arg1 : tensor<2x4xf32> -> tensor<8xf32>
  return %cast, %unpack : tensor<?x?xf32>, tensor<8xf32>
}

// -----
// pattern: nest-that-forwards
//
// A nest that writes back what its output holds does nothing, even on buffers.

func.func @keep(%buffer: memref<4xf32>) {
  linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      outs(%buffer : memref<4xf32>) {
  ^bb0(%element: f32):
    linalg.yield %element : f32
  }
  return
}

// OUTPUT:
func.func @keep(%arg0: memref<4xf32>) {
  return
}
