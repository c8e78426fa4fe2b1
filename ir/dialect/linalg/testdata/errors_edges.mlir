// RUN: opt --split-input-file --verify-diagnostics -o /dev/null

// A dimension is not negative.
func.func @f(%x: tensor<4xf32>, %y: tensor<4xf32>) {
  // expected-error @below {{works along dimension -1, but the rank is 1}}
  %0 = linalg.softmax dimension(-1) ins(%x : tensor<4xf32>) outs(%y : tensor<4xf32>) -> tensor<4xf32>
  return
}
// -----
// The block of a map takes an element of each operand.
func.func @f(%x: tensor<4xf32>, %y: tensor<4xf32>) {
  // expected-error @below {{needs a region that takes an element of each operand, [f32 f32], but has}}
  %0 = linalg.map ins(%x : tensor<4xf32>) outs(%y : tensor<4xf32>) (%a: f64, %b: f32) {
    linalg.yield %b : f32
  }
  return
}
// -----
// A permutation names every dimension.
func.func @f(%x: tensor<4x4xf32>, %y: tensor<4x4xf32>) {
  // expected-error @below {{needs a permutation of the 2 dimensions of its input, but has [0]}}
  %0 = linalg.transpose ins(%x : tensor<4x4xf32>) outs(%y : tensor<4x4xf32>) permutation = [0]
  return
}
// -----
// Each tiled dimension has one size.
func.func @f(%x: tensor<4x4xf32>, %d: tensor<2x4x2xf32>) {
  // expected-error @below {{needs 'inner_dims_pos' to name a distinct dimension of tensor<4x4xf32> for}}
  %0 = linalg.pack %x inner_dims_pos = [0, 1] inner_tiles = [2] into %d : tensor<4x4xf32> -> tensor<2x4x2xf32>
  return
}
// -----
// The outer order names every dimension.
func.func @f(%x: tensor<4x4xf32>, %d: tensor<2x4x2xf32>) {
  // expected-error @below {{needs 'outer_dims_perm' to be a permutation of the 2 dimensions of}}
  %0 = linalg.pack %x outer_dims_perm = [0] inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<4x4xf32> -> tensor<2x4x2xf32>
  return
}
// -----
// The number of tiles follows from the sizes.
func.func @f(%x: tensor<4xf32>, %d: tensor<3x2xf32>) {
  // expected-error @below {{tiles tensor<4xf32> to the sizes [2, 2], but has tensor<3x2xf32>}}
  %0 = linalg.pack %x inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<4xf32> -> tensor<3x2xf32>
  return
}
// -----
// A static tile is static in the type.
func.func @f(%x: tensor<4xf32>, %d: tensor<2x?xf32>) {
  // expected-error @below {{tiles tensor<4xf32> to the sizes [2, 2], but has tensor<2x?xf32>}}
  %0 = linalg.pack %x inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<4xf32> -> tensor<2x?xf32>
  return
}
// -----
// The number of tiles is unknown if either size is.
func.func @f(%x: tensor<?xf32>, %d: tensor<3x2xf32>, %y: tensor<4xf32>, %n: index, %e: tensor<2x?xf32>) {
  %0 = linalg.pack %x inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<?xf32> -> tensor<3x2xf32>
  %1 = linalg.pack %y inner_dims_pos = [0] inner_tiles = [%n] into %e : tensor<4xf32> -> tensor<2x?xf32>
  return
}
// -----
// A map has no symbols.
func.func @f(%y: memref<4xf32>) {
  // expected-error @below {{has 1 loop, so indexing map #0 needs as many dimensions and no symbol, but}}
  linalg.generic {indexing_maps = [affine_map<(i)[s] -> (i)>], iterator_types = ["parallel"]} outs(%y : memref<4xf32>) {
  ^bb0(%b: f32):
    linalg.yield %b : f32
  }
  return
}
// -----
// A subscript is not negative.
func.func @f(%x: memref<4xf32>, %y: memref<4xf32>) {
  // expected-error @below {{indexes dimension 0 of operand #0 from -1 to 2, but its size is 4}}
  linalg.generic {indexing_maps = [
      affine_map<(i) -> (i - 1)>,
      affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : memref<4xf32>) outs(%y : memref<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  }
  return
}
// -----
// A nest that never runs reads nothing out of bounds.
func.func @f(%x: memref<4xf32>, %y: memref<0xf32>) {
  linalg.generic {indexing_maps = [
      affine_map<(i) -> (i + 9)>,
      affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : memref<4xf32>) outs(%y : memref<0xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  }
  return
}
// -----
// The first loop has no range.
func.func @f(%y: memref<4xf32>) {
  // expected-error @below {{has no range for loop d0: some operand must be indexed by it alone}}
  linalg.generic {indexing_maps = [
      affine_map<(i, j) -> (j)>],
      iterator_types = ["parallel", "parallel"]}
      outs(%y : memref<4xf32>) {
  ^bb0(%b: f32):
    linalg.yield %b : f32
  }
  return
}
// -----
// A sum of a contraction runs over both factors.
func.func @f(%x: memref<4xf32>, %y: memref<4xf32>, %z: memref<4xf32>) {
  // expected-error @below {{leaves loop d1 out of its output, so both inputs must use it}}
  linalg.contract indexing_maps = [affine_map<(i, k) -> (i)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>] ins(%x, %y
      : memref<4xf32>, memref<4xf32>) outs(%z : memref<4xf32>)
  return
}
// -----
// A broadcast factor keeps the summed loop.
func.func @f(%x: memref<4xf32>, %y: memref<4x4xf32>, %z: memref<4x4xf32>) {
  // expected-error @below {{indexes input #0 with (d0, d1, d2) -> (d0), which neither transposes nor}}
  linalg.matmul indexing_maps = [affine_map<(i, j, k) -> (i)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>] ins(%x, %y : memref<4xf32>, memref<4x4xf32>) outs(%z : memref<4x4xf32>)
  return
}
// -----
// The batch stays first in a factor.
func.func @f(%x: memref<4x4x4xf32>, %z: memref<4x4x4xf32>) {
  // expected-error @below {{indexes input #0 with (d0, d1, d2, d3) -> (d1, d0, d3), which neither}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, i, j, k) -> (i, b, k)>, affine_map<(b, i, j, k) -> (b, k, j)>, affine_map<(b, i, j, k) -> (b, i, j)>] ins(%x, %x : memref<4x4x4xf32>, memref<4x4x4xf32>) outs(%z : memref<4x4x4xf32>)
  return
}
// -----
// The output of a batch is not transposed.
func.func @f(%x: memref<4x4x4xf32>, %z: memref<4x4x4xf32>) {
  // expected-error @below {{can't index its output with (d0, d1, d2, d3) -> (d0, d2, d1)}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, i, j, k) -> (b, i, k)>, affine_map<(b, i, j, k) -> (b, k, j)>, affine_map<(b, i, j, k) -> (b, j, i)>] ins(%x, %x : memref<4x4x4xf32>, memref<4x4x4xf32>) outs(%z : memref<4x4x4xf32>)
  return
}
// -----
// A factor of a batch may be transposed, and the output of a single product.
func.func @f(%x: memref<4x4x4xf32>, %z: memref<4x4x4xf32>, %y: memref<4x4xf32>, %w: memref<4x4xf32>) {
  linalg.batch_matmul indexing_maps = [affine_map<(b, i, j, k) -> (b, k, i)>, affine_map<(b, i, j, k) -> (b, k, j)>, affine_map<(b, i, j, k) -> (b, i, j)>] ins(%x, %x : memref<4x4x4xf32>, memref<4x4x4xf32>) outs(%z : memref<4x4x4xf32>)
  linalg.matmul indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (j, i)>] ins(%y, %y : memref<4x4xf32>, memref<4x4xf32>) outs(%w : memref<4x4xf32>)
  return
}
// -----
// A filter may have one row or one column.
func.func @f(%x: tensor<2x3x1x5xf32>, %y: tensor<6x1x5x2xf32>, %z: tensor<2x1x3x5xf32>, %w: tensor<1x6x5x2xf32>) {
  %0 = linalg.winograd_filter_transform fmr(F_4_3) ins(%x : tensor<2x3x1x5xf32>) outs(%y
      : tensor<6x1x5x2xf32>) -> tensor<6x1x5x2xf32>
  %1 = linalg.winograd_filter_transform fmr(F_4_3) ins(%z : tensor<2x1x3x5xf32>) outs(%w
      : tensor<1x6x5x2xf32>) -> tensor<1x6x5x2xf32>
  return
}
// -----
// But not just one element.
func.func @f(%x: tensor<2x1x1x5xf32>, %y: tensor<1x1x5x2xf32>) {
  // expected-error @below {{can't take tensor<2x1x1x5xf32> with the tile and filter sizes F_4_3}}
  %0 = linalg.winograd_filter_transform fmr(F_4_3) ins(%x : tensor<2x1x1x5xf32>) outs(%y
      : tensor<1x1x5x2xf32>) -> tensor<1x1x5x2xf32>
  return
}
// -----
// An image may have one column.
func.func @f(%x: tensor<2x6x1x5xf32>, %y: tensor<6x1x1x1x2x5xf32>, %z: tensor<2x4x1x5xf32>) {
  %0 = linalg.winograd_input_transform fmr(F_4_3) ins(%x : tensor<2x6x1x5xf32>) outs(%y
      : tensor<6x1x1x1x2x5xf32>) -> tensor<6x1x1x1x2x5xf32>
  %1 = linalg.winograd_output_transform fmr(F_4_3) ins(%y : tensor<6x1x1x1x2x5xf32>) outs(%z
      : tensor<2x4x1x5xf32>) -> tensor<2x4x1x5xf32>
  return
}
// -----
// A loop has no negative number.
func.func @f(%y: memref<4xindex>) {
  linalg.generic {indexing_maps = [
      affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      outs(%y : memref<4xindex>) {
  ^bb0(%b: index):
    // expected-error @below {{asks for loop -1, but 'linalg.generic' has 1 loop}}
    %0 = "linalg.index"() <{dim = -1 : i64}> : () -> index
    linalg.yield %0 : index
  }
  return
}
// -----
// Every input of a map has the shape of its output.
func.func @f(%x: tensor<4xf32>, %y: tensor<5xf32>, %z: tensor<4xf32>) {
  // expected-error @below {{needs an input of the sizes [4], but has tensor<5xf32>}}
  %0 = linalg.map {arith.addf} ins(%x, %y : tensor<4xf32>, tensor<5xf32>) outs(%z : tensor<4xf32>)
  return
}
// -----
// The maps of a contraction take the same loops.
func.func @f(%x: memref<4x4xf32>, %y: memref<4xf32>, %z: memref<4xf32>) {
  // expected-error @below {{needs maps over the same loops whose results are distinct loops, but has}}
  linalg.contract indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k, j) -> (k)>, affine_map<(i, k) -> (i)>] ins(%x, %y : memref<4x4xf32>, memref<4xf32>) outs(%z : memref<4xf32>)
  return
}
