// RUN: opt --canonicalize=enable-patterns=none

// Packing moves the elements of a table.
func.func @pack(%d: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %table = arith.constant dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf32>
  %0 = linalg.pack %table inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<4xf32> -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// Unpacking moves them too, though the shapes hold as many.
func.func @unpack(%d: tensor<4xf32>) -> tensor<4xf32> {
  %table = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %0 = linalg.unpack %table inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<2x2xf32> -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// OUTPUT:
module {
  func.func @pack(%arg0: tensor<2x2xf32>) -> tensor<2x2xf32> {
    %cst = arith.constant dense<[1.000000e+00, 2.000000e+00, 3.000000e+00, 4.000000e+00]> : tensor<4xf32>
    %pack = linalg.pack %cst inner_dims_pos = [0] inner_tiles = [2] into %arg0 : tensor<4xf32> -> tensor<2x2xf32>
    return %pack : tensor<2x2xf32>
  }
  func.func @unpack(%arg0: tensor<4xf32>) -> tensor<4xf32> {
    %cst = arith.constant dense<[[1.000000e+00, 2.000000e+00], [3.000000e+00, 4.000000e+00]]> : tensor<2x2xf32>
    %unpack = linalg.unpack %cst inner_dims_pos = [0] inner_tiles = [2] into %arg0 : tensor<2x2xf32> -> tensor<4xf32>
    return %unpack : tensor<4xf32>
  }
}
