// RUN: opt --linalg-fold-unit-extent-dims

// A counter of a loop that runs once is 0, and the others are renumbered.
func.func @subi(%m: memref<1x4xindex>) {
  linalg.generic {indexing_maps = [
      affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      outs(%m : memref<1x4xindex>) {
  ^bb0(%b: index):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %s = arith.subi %j, %i : index
    linalg.yield %s : index
  }
  return
}

// A strided buffer keeps its dimensions, and so does a larger one that is read at 0.
func.func @generic(%x: memref<2x4xf32>, %m: memref<1x4xf32, strided<[8, 2]>>) {
  linalg.generic {indexing_maps = [
      affine_map<(i, j) -> (0, j)>,
      affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : memref<2x4xf32>) outs(%m : memref<1x4xf32, strided<[8, 2]>>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  }
  return
}

// A dimension of size 1 that is padded is no longer one.
func.func @pad(%t: tensor<1x1x4xf32>, %x: f32) -> tensor<2x2x5xf32> {
  %0 = tensor.pad %t low[1, 0, 0] high[0, 1, 1] {
  ^bb0(%i: index, %j: index, %k: index):
    tensor.yield %x : f32
  } : tensor<1x1x4xf32> to tensor<2x2x5xf32>
  return %0 : tensor<2x2x5xf32>
}

// The padding depends on the position.
func.func @pad_2(%t: tensor<1x4xindex>) -> tensor<1x6xindex> {
  %0 = tensor.pad %t low[0, 1] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %j : index
  } : tensor<1x4xindex> to tensor<1x6xindex>
  return %0 : tensor<1x6xindex>
}

// An output that is reduced into stays an output.
func.func @addf(%x: tensor<4x4xf32>, %u: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.generic {indexing_maps = [
      affine_map<(i, j) -> (i, j)>,
      affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<4x4xf32>) outs(%u : tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    %s = arith.addf %a, %b : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// OUTPUT:
#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> (0, d0)>
#map2 = affine_map<(d0, d1) -> (d0, d1)>
#map3 = affine_map<(d0, d1) -> (d0)>
module {
  func.func @subi(%arg0: memref<1x4xindex>) {
    %collapse_shape = memref.collapse_shape %arg0 [[0, 1]] : memref<1x4xindex> into memref<4xindex>
    linalg.generic {indexing_maps = [#map], iterator_types = ["parallel"]} outs(%collapse_shape : memref<4xindex>) {
    ^bb0(%out: index):
      %0 = linalg.index 0 : index
      linalg.yield %0 : index
    }
    return
  }
  func.func @generic(%arg0: memref<2x4xf32>, %arg1: memref<1x4xf32, strided<[8, 2]>>) {
    linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg0 : memref<2x4xf32>) outs(%arg1 : memref<1x4xf32, strided<[8, 2]>>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    }
    return
  }
  func.func @pad(%arg0: tensor<1x1x4xf32>, %arg1: f32) -> tensor<2x2x5xf32> {
    %padded = tensor.pad %arg0 low[1, 0, 0] high[0, 1, 1] {
    ^bb0(%arg2: index, %arg3: index, %arg4: index):
      tensor.yield %arg1 : f32
    } : tensor<1x1x4xf32> to tensor<2x2x5xf32>
    return %padded : tensor<2x2x5xf32>
  }
  func.func @pad_2(%arg0: tensor<1x4xindex>) -> tensor<1x6xindex> {
    %padded = tensor.pad %arg0 low[0, 1] high[0, 1] {
    ^bb0(%arg1: index, %arg2: index):
      tensor.yield %arg2 : index
    } : tensor<1x4xindex> to tensor<1x6xindex>
    return %padded : tensor<1x6xindex>
  }
  func.func @addf(%arg0: tensor<4x4xf32>, %arg1: tensor<4xf32>) -> tensor<4xf32> {
    %0 = linalg.generic {indexing_maps = [#map2, #map3], iterator_types = ["parallel", "reduction"]} ins(%arg0 : tensor<4x4xf32>) outs(%arg1 : tensor<4xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1 = arith.addf %in, %out : f32
      linalg.yield %1 : f32
    } -> tensor<4xf32>
    return %0 : tensor<4xf32>
  }
}
