// fold: linalg.copy linalg.generic
//
// A structured op works on the buffers that were cast.

func.func @without_casts(%static: memref<4xf32>, %other: memref<?xf32>) {
  %dynamic = memref.cast %static : memref<4xf32> to memref<?xf32>
  linalg.copy ins(%dynamic : memref<?xf32>) outs(%other : memref<?xf32>)
  linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      outs(%dynamic : memref<?xf32>) {
  ^bb0(%element: f32):
    %negated = arith.negf %element : f32
    linalg.yield %negated : f32
  }
  return
}

// OUTPUT:
#map = affine_map<(d0) -> (d0)>
func.func @without_casts(%arg0: memref<4xf32>, %arg1: memref<?xf32>) {
  linalg.copy ins(%arg0 : memref<4xf32>) outs(%arg1 : memref<?xf32>)
  linalg.generic {indexing_maps = [#map], iterator_types = ["parallel"]} outs(%arg0 : memref<4xf32>) {
  ^bb0(%out: f32):
    %0 = arith.negf %out : f32
    linalg.yield %0 : f32
  }
  return
}

// -----
// fold: linalg.index
//
// The position in a loop that runs once is 0.

func.func @positions(%out: tensor<1x4xindex>) -> tensor<1x4xindex> {
  %result = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      outs(%out : tensor<1x4xindex>) {
  ^bb0(%unused: index):
    %row = linalg.index 0 : index
    %column = linalg.index 1 : index
    %sum = arith.addi %row, %column : index
    linalg.yield %sum : index
  } -> tensor<1x4xindex>
  return %result : tensor<1x4xindex>
}

// OUTPUT:
#map = affine_map<(d0, d1) -> (d0, d1)>
func.func @positions(%arg0: tensor<1x4xindex>) -> tensor<1x4xindex> {
  %0 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel", "parallel"]} outs(%arg0 : tensor<1x4xindex>) {
  ^bb0(%out: index):
    %1 = linalg.index 1 : index
    linalg.yield %1 : index
  } -> tensor<1x4xindex>
  return %0 : tensor<1x4xindex>
}

// -----
// fold: linalg.transpose
//
// A transposition that keeps the order gives its input. On buffers it is still a copy.

func.func @same_order(%matrix: tensor<2x2xf32>, %out: tensor<2x2xf32>,
                      %from: memref<2x2xf32>, %to: memref<2x2xf32>)
    -> (tensor<2x2xf32>, tensor<2x2xf32>) {
  %same = linalg.transpose ins(%matrix : tensor<2x2xf32>) outs(%out : tensor<2x2xf32>)
    permutation = [0, 1]
  %flipped = linalg.transpose ins(%matrix : tensor<2x2xf32>) outs(%out : tensor<2x2xf32>)
    permutation = [1, 0]
  linalg.transpose ins(%from : memref<2x2xf32>) outs(%to : memref<2x2xf32>)
    permutation = [0, 1]
  return %same, %flipped : tensor<2x2xf32>, tensor<2x2xf32>
}

// OUTPUT:
func.func @same_order(%arg0: tensor<2x2xf32>, %arg1: tensor<2x2xf32>, %arg2: memref<2x2xf32>, %arg3: memref<2x2xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>) {
  %transposed = linalg.transpose ins(%arg0 : tensor<2x2xf32>) outs(%arg1 : tensor<2x2xf32>) permutation = [1, 0] 
  linalg.transpose ins(%arg2 : memref<2x2xf32>) outs(%arg3 : memref<2x2xf32>) permutation = [0, 1] 
  return %arg0, %transposed : tensor<2x2xf32>, tensor<2x2xf32>
}

// -----
// fold: linalg.pack linalg.unpack
//
// A splat is a splat in any layout, unless it is padded with another value.

func.func @splats(%tiles: tensor<2x4xf32>, %line: tensor<7xf32>)
    -> (tensor<2x4xf32>, tensor<2x4xf32>, tensor<7xf32>) {
  %one = arith.constant 1.0 : f32
  %zero = arith.constant 0.0 : f32
  %ones = arith.constant dense<1.0> : tensor<7xf32>
  %packed = linalg.pack %ones padding_value(%one : f32) inner_dims_pos = [0]
    inner_tiles = [4] into %tiles : tensor<7xf32> -> tensor<2x4xf32>
  %stays = linalg.pack %ones padding_value(%zero : f32) inner_dims_pos = [0]
    inner_tiles = [4] into %tiles : tensor<7xf32> -> tensor<2x4xf32>
  %unpacked = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [4] into %line
    : tensor<2x4xf32> -> tensor<7xf32>
  return %packed, %stays, %unpacked : tensor<2x4xf32>, tensor<2x4xf32>, tensor<7xf32>
}

// OUTPUT:
func.func @splats(%arg0: tensor<2x4xf32>, %arg1: tensor<7xf32>) -> (tensor<2x4xf32>, tensor<2x4xf32>, tensor<7xf32>) {
  %cst = arith.constant 0.000000e+00 : f32
  %cst_0 = arith.constant dense<1.000000e+00> : tensor<7xf32>
  %cst_1 = arith.constant dense<1.000000e+00> : tensor<2x4xf32>
  %pack = linalg.pack %cst_0 padding_value(%cst : f32) inner_dims_pos = [0] inner_tiles = [4] into %arg0 : tensor<7xf32> -> tensor<2x4xf32>
  return %cst_1, %pack, %cst_0 : tensor<2x4xf32>, tensor<2x4xf32>, tensor<7xf32>
}
