// RUN: opt --linalg-fuse-elementwise-ops
// Patterns on either side of their conditions.

// A table is no scalar, an output that is read is not made empty, and an integer splat moves into the body.
func.func @addi(%u: tensor<2xi32>) -> tensor<2xi32> {
  %table = arith.constant dense<[1, 2]> : tensor<2xi32>
  %splat = arith.constant dense<3> : tensor<2xi32>
  %0 = linalg.generic {indexing_maps = [
      affine_map<(i) -> (i)>,
      affine_map<(i) -> (i)>,
      affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%table, %splat : tensor<2xi32>, tensor<2xi32>) outs(%u : tensor<2xi32>) {
  ^bb0(%a: i32, %b: i32, %c: i32):
    %p = arith.muli %a, %b : i32
    %s = arith.addi %p, %c : i32
    linalg.yield %s : i32
  } -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// A constant is not transposed if it is computed with, or spread.
func.func @generic() -> (tensor<2x2xf32>, tensor<2x2xf32>) {
  %table = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %e = tensor.empty() : tensor<2x2xf32>
  %0 = linalg.generic {indexing_maps = [
      affine_map<(i, j) -> (j, i)>,
      affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%table : tensor<2x2xf32>) outs(%e : tensor<2x2xf32>) {
  ^bb0(%a: f32, %b: f32):
    %n = arith.negf %a : f32
    linalg.yield %n : f32
  } -> tensor<2x2xf32>
  %row = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %1 = linalg.generic {indexing_maps = [
      affine_map<(i, j) -> (j)>,
      affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%row : tensor<2xf32>) outs(%e : tensor<2x2xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  } -> tensor<2x2xf32>
  return %0, %1 : tensor<2x2xf32>, tensor<2x2xf32>
}

// Nor if it has another use.
func.func @generic_2() -> (tensor<2x2xf32>, tensor<2x2xf32>) {
  %table = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %e = tensor.empty() : tensor<2x2xf32>
  %0 = linalg.generic {indexing_maps = [
      affine_map<(i, j) -> (j, i)>,
      affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%table : tensor<2x2xf32>) outs(%e : tensor<2x2xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  } -> tensor<2x2xf32>
  return %0, %table : tensor<2x2xf32>, tensor<2x2xf32>
}

// A window's loops can't be split.
func.func @expand_shape(%t: tensor<2x3xf32>, %f: tensor<3xf32>, %u: tensor<4xf32>) -> tensor<2x2xf32> {
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %1 = linalg.generic {indexing_maps = [
      affine_map<(i, j) -> (i + j)>,
      affine_map<(i, j) -> (j)>,
      affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%0, %f : tensor<6xf32>, tensor<3xf32>) outs(%u : tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %p = arith.mulf %a, %b : f32
    %s = arith.addf %p, %c : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  %2 = tensor.expand_shape %1 [[0, 1]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>
  return %2 : tensor<2x2xf32>
}

// A nest on buffers keeps its output, and its constant input.
func.func @generic_3(%m: memref<4xf32>) {
  %f1 = arith.constant 1.0 : f32
  linalg.generic {indexing_maps = [
      affine_map<(i) -> ()>,
      affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%f1 : f32) outs(%m : memref<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  }
  return
}

// A constant is not transposed onto a diagonal.
func.func @generic_4(%t: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %row = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %0 = linalg.generic {indexing_maps = [
      affine_map<(i) -> (i)>,
      affine_map<(i) -> (i, i)>],
      iterator_types = ["parallel"]}
      ins(%row : tensor<2xf32>) outs(%t : tensor<2x2xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  } -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// A constant of a static shape is cast afterwards, and a body that yields its output moves nothing.
func.func @generic_5(%n: index, %t: tensor<2x2xf32>) -> (tensor<?x2xf32>, tensor<2x2xf32>) {
  %table = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %e = tensor.empty(%n) : tensor<?x2xf32>
  %0 = linalg.generic {indexing_maps = [
      affine_map<(i, j) -> (j, i)>,
      affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%table : tensor<2x2xf32>) outs(%e : tensor<?x2xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  } -> tensor<?x2xf32>
  %other = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>
  %1 = linalg.generic {indexing_maps = [
      affine_map<(i, j) -> (j, i)>,
      affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%other : tensor<2x2xf32>) outs(%t : tensor<2x2xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %b : f32
  } -> tensor<2x2xf32>
  return %0, %1 : tensor<?x2xf32>, tensor<2x2xf32>
}

// A reshape does not move across a nest if what lies between them has another use.
func.func @expand_shape_2(%t: tensor<2x2xf32>, %u: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>, tensor<2x2xf32>) {
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<2x2xf32> into tensor<4xf32>
  %1 = linalg.generic {indexing_maps = [
      affine_map<(i) -> (i)>,
      affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%0 : tensor<4xf32>) outs(%u : tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    %s = arith.addf %a, %b : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  %2 = tensor.expand_shape %1 [[0, 1]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>
  return %0, %1, %2 : tensor<4xf32>, tensor<4xf32>, tensor<2x2xf32>
}

// OUTPUT:
#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0, d1) -> (d1, d0)>
#map2 = affine_map<(d0, d1) -> (d0, d1)>
#map3 = affine_map<(d0, d1) -> (d1)>
#map4 = affine_map<(d0, d1) -> (d0 + d1)>
#map5 = affine_map<(d0, d1) -> (d0)>
#map6 = affine_map<(d0) -> ()>
#map7 = affine_map<(d0) -> (d0, d0)>
module {
  func.func @addi(%arg0: tensor<2xi32>) -> tensor<2xi32> {
    %cst = arith.constant dense<[1, 2]> : tensor<2xi32>
    %c3_i32 = arith.constant 3 : i32
    %0 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst : tensor<2xi32>) outs(%arg0 : tensor<2xi32>) {
    ^bb0(%in: i32, %out: i32):
      %1 = arith.muli %in, %c3_i32 : i32
      %2 = arith.addi %1, %out : i32
      linalg.yield %2 : i32
    } -> tensor<2xi32>
    return %0 : tensor<2xi32>
  }
  func.func @generic() -> (tensor<2x2xf32>, tensor<2x2xf32>) {
    %cst = arith.constant dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>
    %cst_0 = arith.constant dense<[[1.000000e+00, 2.000000e+00], [3.000000e+00, 4.000000e+00]]> : tensor<2x2xf32>
    %0 = tensor.empty() : tensor<2x2xf32>
    %1 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel"]} ins(%cst_0 : tensor<2x2xf32>) outs(%0 : tensor<2x2xf32>) {
    ^bb0(%in: f32, %out: f32):
      %3 = arith.negf %in : f32
      linalg.yield %3 : f32
    } -> tensor<2x2xf32>
    %2 = linalg.generic {indexing_maps = [#map3, #map2], iterator_types = ["parallel", "parallel"]} ins(%cst : tensor<2xf32>) outs(%0 : tensor<2x2xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<2x2xf32>
    return %1, %2 : tensor<2x2xf32>, tensor<2x2xf32>
  }
  func.func @generic_2() -> (tensor<2x2xf32>, tensor<2x2xf32>) {
    %cst = arith.constant dense<[[1.000000e+00, 2.000000e+00], [3.000000e+00, 4.000000e+00]]> : tensor<2x2xf32>
    %0 = tensor.empty() : tensor<2x2xf32>
    %1 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel"]} ins(%cst : tensor<2x2xf32>) outs(%0 : tensor<2x2xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<2x2xf32>
    return %1, %cst : tensor<2x2xf32>, tensor<2x2xf32>
  }
  func.func @expand_shape(%arg0: tensor<2x3xf32>, %arg1: tensor<3xf32>, %arg2: tensor<4xf32>) -> tensor<2x2xf32> {
    %collapsed = tensor.collapse_shape %arg0 [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
    %0 = linalg.generic {indexing_maps = [#map4, #map3, #map5], iterator_types = ["parallel", "reduction"]} ins(%collapsed, %arg1 : tensor<6xf32>, tensor<3xf32>) outs(%arg2 : tensor<4xf32>) {
    ^bb0(%in: f32, %in_0: f32, %out: f32):
      %1 = arith.mulf %in, %in_0 : f32
      %2 = arith.addf %1, %out : f32
      linalg.yield %2 : f32
    } -> tensor<4xf32>
    %expanded = tensor.expand_shape %0 [[0, 1]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>
    return %expanded : tensor<2x2xf32>
  }
  func.func @generic_3(%arg0: memref<4xf32>) {
    %cst = arith.constant 1.000000e+00 : f32
    linalg.generic {indexing_maps = [#map6, #map], iterator_types = ["parallel"]} ins(%cst : f32) outs(%arg0 : memref<4xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    }
    return
  }
  func.func @generic_4(%arg0: tensor<2x2xf32>) -> tensor<2x2xf32> {
    %cst = arith.constant dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>
    %0 = linalg.generic {indexing_maps = [#map, #map7], iterator_types = ["parallel"]} ins(%cst : tensor<2xf32>) outs(%arg0 : tensor<2x2xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<2x2xf32>
    return %0 : tensor<2x2xf32>
  }
  func.func @generic_5(%arg0: index, %arg1: tensor<2x2xf32>) -> (tensor<?x2xf32>, tensor<2x2xf32>) {
    %cst = arith.constant dense<[[1.000000e+00, 3.000000e+00], [2.000000e+00, 4.000000e+00]]> : tensor<2x2xf32>
    %cast = tensor.cast %cst : tensor<2x2xf32> to tensor<?x2xf32>
    return %cast, %arg1 : tensor<?x2xf32>, tensor<2x2xf32>
  }
  func.func @expand_shape_2(%arg0: tensor<2x2xf32>, %arg1: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>, tensor<2x2xf32>) {
    %collapsed = tensor.collapse_shape %arg0 [[0, 1]] : tensor<2x2xf32> into tensor<4xf32>
    %0 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%collapsed : tensor<4xf32>) outs(%arg1 : tensor<4xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1 = arith.addf %in, %out : f32
      linalg.yield %1 : f32
    } -> tensor<4xf32>
    %expanded = tensor.expand_shape %0 [[0, 1]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>
    return %collapsed, %0, %expanded : tensor<4xf32>, tensor<4xf32>, tensor<2x2xf32>
  }
}
