// RUN: opt --transform-interpreter --split-input-file
// Convolutions and poolings of one dimension, tap by tap.

// Without channels, a tap is one scalar.
func.func @conv_1d(%image: tensor<4xf32>, %filter: tensor<2xf32>, %out: tensor<3xf32>) -> tensor<3xf32> {
  %0 = linalg.conv_1d ins(%image, %filter : tensor<4xf32>, tensor<2xf32>) outs(%out : tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["linalg.conv_1d"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %f : !transform.any_op
    transform.yield
  }
}

// -----

// Channels that come first are moved last, and a stride takes the columns one by one.
func.func @conv_1d_ncw_fcw(%image: tensor<1x2x6xf32>, %filter: tensor<3x2x2xf32>, %out: tensor<1x3x2xf32>)
    -> tensor<1x3x2xf32> {
  %0 = linalg.conv_1d_ncw_fcw {strides = dense<2> : tensor<1xi64>, dilations = dense<3> : tensor<1xi64>} ins(%image, %filter
      : tensor<1x2x6xf32>, tensor<3x2x2xf32>) outs(%out : tensor<1x3x2xf32>) -> tensor<1x3x2xf32>
  return %0 : tensor<1x3x2xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["linalg.conv_1d_ncw_fcw"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %f : !transform.any_op
    transform.yield
  }
}

// -----

// A pooling never reads its window.
func.func @pooling_nwc_max(%image: tensor<1x4x2xf32>, %window: tensor<2xf32>, %out: tensor<1x3x2xf32>) -> tensor<1x3x2xf32> {
  %0 = linalg.pooling_nwc_max ins(%image, %window : tensor<1x4x2xf32>, tensor<2xf32>) outs(%out
      : tensor<1x3x2xf32>) -> tensor<1x3x2xf32>
  return %0 : tensor<1x3x2xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["linalg.pooling_nwc_max"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %f : !transform.any_op
    transform.yield
  }
}

// -----

// Each channel has its own weights.
func.func @depthwise_conv_1d_nwc_wc(%image: tensor<1x4x2xi32>, %filter: tensor<2x2xi32>, %out: tensor<1x3x2xi32>)
    -> tensor<1x3x2xi32> {
  %0 = linalg.depthwise_conv_1d_nwc_wc ins(%image, %filter : tensor<1x4x2xi32>, tensor<2x2xi32>) outs(%out
      : tensor<1x3x2xi32>) -> tensor<1x3x2xi32>
  return %0 : tensor<1x3x2xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["linalg.depthwise_conv_1d_nwc_wc"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %f : !transform.any_op
    transform.yield
  }
}

// -----

// An unknown number of channels is masked.
func.func @depthwise_conv_1d_nwc_wc_2(%image: tensor<1x3x?xf32>, %filter: tensor<1x?xf32>, %out: tensor<1x3x?xf32>)
    -> tensor<1x3x?xf32> {
  %0 = linalg.depthwise_conv_1d_nwc_wc ins(%image, %filter : tensor<1x3x?xf32>, tensor<1x?xf32>) outs(%out
      : tensor<1x3x?xf32>) -> tensor<1x3x?xf32>
  return %0 : tensor<1x3x?xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["linalg.depthwise_conv_1d_nwc_wc"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %f vector_sizes [1, 3, 4, 1] : !transform.any_op
    transform.yield
  }
}

// -----

// Columns and channels may share one dimension.
func.func @depthwise_conv_1d_nwc_wc_3(%image: tensor<1x3x2xf32>, %filter: tensor<1x2xf32>, %out: tensor<1x3x2xf32>)
    -> tensor<1x3x2xf32> {
  %0 = linalg.depthwise_conv_1d_nwc_wc ins(%image, %filter : tensor<1x3x2xf32>, tensor<1x2xf32>) outs(%out
      : tensor<1x3x2xf32>) -> tensor<1x3x2xf32>
  return %0 : tensor<1x3x2xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %g = transform.structured.vectorize_children_and_apply_patterns %f {flatten_1d_depthwise_conv} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// OUTPUT:
module {
  func.func @conv_1d(%arg0: tensor<4xf32>, %arg1: tensor<2xf32>, %arg2: tensor<3xf32>) -> tensor<3xf32> {
    %cst = arith.constant 0.000000e+00 : f32
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_read %arg0[%c0], %cst : tensor<4xf32>, vector<4xf32>
    %cst_0 = arith.constant 0.000000e+00 : f32
    %c0_1 = arith.constant 0 : index
    %1 = vector.transfer_read %arg1[%c0_1], %cst_0 : tensor<2xf32>, vector<2xf32>
    %cst_2 = arith.constant 0.000000e+00 : f32
    %c0_3 = arith.constant 0 : index
    %2 = vector.transfer_read %arg2[%c0_3], %cst_2 : tensor<3xf32>, vector<3xf32>
    %3 = vector.extract_strided_slice %2 {offsets = [0], sizes = [3], strides = [1]} : vector<3xf32> to vector<3xf32>
    %4 = vector.extract %1[0] : f32 from vector<2xf32>
    %5 = vector.extract_strided_slice %0 {offsets = [0], sizes = [3], strides = [1]} : vector<4xf32> to vector<3xf32>
    %6 = vector.outerproduct %5, %4, %3 {kind = #vector.kind<add>} : vector<3xf32>, f32
    %7 = vector.extract %1[1] : f32 from vector<2xf32>
    %8 = vector.extract_strided_slice %0 {offsets = [1], sizes = [3], strides = [1]} : vector<4xf32> to vector<3xf32>
    %9 = vector.outerproduct %8, %7, %6 {kind = #vector.kind<add>} : vector<3xf32>, f32
    %10 = vector.insert_strided_slice %9, %2 {offsets = [0], strides = [1]} : vector<3xf32> into vector<3xf32>
    %c0_4 = arith.constant 0 : index
    %11 = vector.transfer_write %10, %arg2[%c0_4] : vector<3xf32>, tensor<3xf32>
    return %11 : tensor<3xf32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["linalg.conv_1d"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.structured.vectorize %0 : !transform.any_op
      transform.yield 
    }
  }
}

// -----
#map = affine_map<(d0, d1, d2, d3) -> (d0, d1, d3)>
#map1 = affine_map<(d0, d1, d2, d3) -> (d3, d2)>
#map2 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>
module {
  func.func @conv_1d_ncw_fcw(%arg0: tensor<1x2x6xf32>, %arg1: tensor<3x2x2xf32>, %arg2: tensor<1x3x2xf32>) -> tensor<1x3x2xf32> {
    %cst = arith.constant 0.000000e+00 : f32
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_read %arg0[%c0, %c0, %c0], %cst : tensor<1x2x6xf32>, vector<1x2x6xf32>
    %1 = vector.transpose %0, [0, 2, 1] : vector<1x2x6xf32> to vector<1x6x2xf32>
    %cst_0 = arith.constant 0.000000e+00 : f32
    %c0_1 = arith.constant 0 : index
    %2 = vector.transfer_read %arg1[%c0_1, %c0_1, %c0_1], %cst_0 : tensor<3x2x2xf32>, vector<3x2x2xf32>
    %3 = vector.transpose %2, [2, 1, 0] : vector<3x2x2xf32> to vector<2x2x3xf32>
    %cst_2 = arith.constant 0.000000e+00 : f32
    %c0_3 = arith.constant 0 : index
    %4 = vector.transfer_read %arg2[%c0_3, %c0_3, %c0_3], %cst_2 : tensor<1x3x2xf32>, vector<1x3x2xf32>
    %5 = vector.transpose %4, [0, 2, 1] : vector<1x3x2xf32> to vector<1x2x3xf32>
    %6 = vector.extract_strided_slice %5 {offsets = [0, 0, 0], sizes = [1, 1, 3], strides = [1, 1, 1]} : vector<1x2x3xf32> to vector<1x1x3xf32>
    %7 = vector.extract_strided_slice %5 {offsets = [0, 1, 0], sizes = [1, 1, 3], strides = [1, 1, 1]} : vector<1x2x3xf32> to vector<1x1x3xf32>
    %8 = vector.extract %3[0] : vector<2x3xf32> from vector<2x2x3xf32>
    %9 = vector.extract_strided_slice %1 {offsets = [0, 0, 0], sizes = [1, 1, 2], strides = [1, 1, 1]} : vector<1x6x2xf32> to vector<1x1x2xf32>
    %10 = vector.contract {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "parallel", "reduction"], kind = #vector.kind<add>} %9, %8, %6 : vector<1x1x2xf32>, vector<2x3xf32> into vector<1x1x3xf32>
    %11 = vector.extract_strided_slice %1 {offsets = [0, 2, 0], sizes = [1, 1, 2], strides = [1, 1, 1]} : vector<1x6x2xf32> to vector<1x1x2xf32>
    %12 = vector.contract {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "parallel", "reduction"], kind = #vector.kind<add>} %11, %8, %7 : vector<1x1x2xf32>, vector<2x3xf32> into vector<1x1x3xf32>
    %13 = vector.extract %3[1] : vector<2x3xf32> from vector<2x2x3xf32>
    %14 = vector.extract_strided_slice %1 {offsets = [0, 3, 0], sizes = [1, 1, 2], strides = [1, 1, 1]} : vector<1x6x2xf32> to vector<1x1x2xf32>
    %15 = vector.contract {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "parallel", "reduction"], kind = #vector.kind<add>} %14, %13, %10 : vector<1x1x2xf32>, vector<2x3xf32> into vector<1x1x3xf32>
    %16 = vector.extract_strided_slice %1 {offsets = [0, 5, 0], sizes = [1, 1, 2], strides = [1, 1, 1]} : vector<1x6x2xf32> to vector<1x1x2xf32>
    %17 = vector.contract {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "parallel", "reduction"], kind = #vector.kind<add>} %16, %13, %12 : vector<1x1x2xf32>, vector<2x3xf32> into vector<1x1x3xf32>
    %18 = vector.insert_strided_slice %15, %5 {offsets = [0, 0, 0], strides = [1, 1, 1]} : vector<1x1x3xf32> into vector<1x2x3xf32>
    %19 = vector.insert_strided_slice %17, %18 {offsets = [0, 1, 0], strides = [1, 1, 1]} : vector<1x1x3xf32> into vector<1x2x3xf32>
    %20 = vector.transpose %19, [0, 2, 1] : vector<1x2x3xf32> to vector<1x3x2xf32>
    %c0_4 = arith.constant 0 : index
    %21 = vector.transfer_write %20, %arg2[%c0_4, %c0_4, %c0_4] : vector<1x3x2xf32>, tensor<1x3x2xf32>
    return %21 : tensor<1x3x2xf32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["linalg.conv_1d_ncw_fcw"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.structured.vectorize %0 : !transform.any_op
      transform.yield 
    }
  }
}

// -----
module {
  func.func @pooling_nwc_max(%arg0: tensor<1x4x2xf32>, %arg1: tensor<2xf32>, %arg2: tensor<1x3x2xf32>) -> tensor<1x3x2xf32> {
    %cst = arith.constant 0.000000e+00 : f32
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_read %arg0[%c0, %c0, %c0], %cst : tensor<1x4x2xf32>, vector<1x4x2xf32>
    %cst_0 = arith.constant 0.000000e+00 : f32
    %c0_1 = arith.constant 0 : index
    %1 = vector.transfer_read %arg2[%c0_1, %c0_1, %c0_1], %cst_0 : tensor<1x3x2xf32>, vector<1x3x2xf32>
    %2 = vector.extract_strided_slice %1 {offsets = [0, 0, 0], sizes = [1, 3, 2], strides = [1, 1, 1]} : vector<1x3x2xf32> to vector<1x3x2xf32>
    %3 = vector.extract_strided_slice %0 {offsets = [0, 0, 0], sizes = [1, 3, 2], strides = [1, 1, 1]} : vector<1x4x2xf32> to vector<1x3x2xf32>
    %4 = arith.maximumf %3, %2 : vector<1x3x2xf32>
    %5 = vector.extract_strided_slice %0 {offsets = [0, 1, 0], sizes = [1, 3, 2], strides = [1, 1, 1]} : vector<1x4x2xf32> to vector<1x3x2xf32>
    %6 = arith.maximumf %5, %4 : vector<1x3x2xf32>
    %7 = vector.insert_strided_slice %6, %1 {offsets = [0, 0, 0], strides = [1, 1, 1]} : vector<1x3x2xf32> into vector<1x3x2xf32>
    %c0_2 = arith.constant 0 : index
    %8 = vector.transfer_write %7, %arg2[%c0_2, %c0_2, %c0_2] : vector<1x3x2xf32>, tensor<1x3x2xf32>
    return %8 : tensor<1x3x2xf32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["linalg.pooling_nwc_max"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.structured.vectorize %0 : !transform.any_op
      transform.yield 
    }
  }
}

// -----
module {
  func.func @depthwise_conv_1d_nwc_wc(%arg0: tensor<1x4x2xi32>, %arg1: tensor<2x2xi32>, %arg2: tensor<1x3x2xi32>) -> tensor<1x3x2xi32> {
    %c0_i32 = arith.constant 0 : i32
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_read %arg0[%c0, %c0, %c0], %c0_i32 : tensor<1x4x2xi32>, vector<1x4x2xi32>
    %c0_i32_0 = arith.constant 0 : i32
    %c0_1 = arith.constant 0 : index
    %1 = vector.transfer_read %arg1[%c0_1, %c0_1], %c0_i32_0 : tensor<2x2xi32>, vector<2x2xi32>
    %c0_i32_2 = arith.constant 0 : i32
    %c0_3 = arith.constant 0 : index
    %2 = vector.transfer_read %arg2[%c0_3, %c0_3, %c0_3], %c0_i32_2 : tensor<1x3x2xi32>, vector<1x3x2xi32>
    %3 = vector.extract_strided_slice %2 {offsets = [0, 0, 0], sizes = [1, 3, 2], strides = [1, 1, 1]} : vector<1x3x2xi32> to vector<1x3x2xi32>
    %4 = vector.extract %1[0] : vector<2xi32> from vector<2x2xi32>
    %5 = vector.extract_strided_slice %0 {offsets = [0, 0, 0], sizes = [1, 3, 2], strides = [1, 1, 1]} : vector<1x4x2xi32> to vector<1x3x2xi32>
    %6 = vector.broadcast %4 : vector<2xi32> to vector<1x3x2xi32>
    %7 = arith.muli %5, %6 : vector<1x3x2xi32>
    %8 = arith.addi %7, %3 : vector<1x3x2xi32>
    %9 = vector.extract %1[1] : vector<2xi32> from vector<2x2xi32>
    %10 = vector.extract_strided_slice %0 {offsets = [0, 1, 0], sizes = [1, 3, 2], strides = [1, 1, 1]} : vector<1x4x2xi32> to vector<1x3x2xi32>
    %11 = vector.broadcast %9 : vector<2xi32> to vector<1x3x2xi32>
    %12 = arith.muli %10, %11 : vector<1x3x2xi32>
    %13 = arith.addi %12, %8 : vector<1x3x2xi32>
    %14 = vector.insert_strided_slice %13, %2 {offsets = [0, 0, 0], strides = [1, 1, 1]} : vector<1x3x2xi32> into vector<1x3x2xi32>
    %c0_4 = arith.constant 0 : index
    %15 = vector.transfer_write %14, %arg2[%c0_4, %c0_4, %c0_4] : vector<1x3x2xi32>, tensor<1x3x2xi32>
    return %15 : tensor<1x3x2xi32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["linalg.depthwise_conv_1d_nwc_wc"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.structured.vectorize %0 : !transform.any_op
      transform.yield 
    }
  }
}

// -----
module {
  func.func @depthwise_conv_1d_nwc_wc_2(%arg0: tensor<1x3x?xf32>, %arg1: tensor<1x?xf32>, %arg2: tensor<1x3x?xf32>) -> tensor<1x3x?xf32> {
    %cst = arith.constant 0.000000e+00 : f32
    %c0 = arith.constant 0 : index
    %c2 = arith.constant 2 : index
    %dim = tensor.dim %arg0, %c2 : tensor<1x3x?xf32>
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    %0 = vector.create_mask %c1, %c3, %dim : vector<1x3x4xi1>
    %1 = vector.mask %0 { vector.transfer_read %arg0[%c0, %c0, %c0], %cst {in_bounds = [true, true, true]} : tensor<1x3x?xf32>, vector<1x3x4xf32> } : vector<1x3x4xi1> -> vector<1x3x4xf32>
    %cst_0 = arith.constant 0.000000e+00 : f32
    %c0_1 = arith.constant 0 : index
    %c1_2 = arith.constant 1 : index
    %dim_3 = tensor.dim %arg1, %c1_2 : tensor<1x?xf32>
    %c1_4 = arith.constant 1 : index
    %2 = vector.create_mask %c1_4, %dim_3 : vector<1x4xi1>
    %3 = vector.mask %2 { vector.transfer_read %arg1[%c0_1, %c0_1], %cst_0 {in_bounds = [true, true]} : tensor<1x?xf32>, vector<1x4xf32> } : vector<1x4xi1> -> vector<1x4xf32>
    %cst_5 = arith.constant 0.000000e+00 : f32
    %c0_6 = arith.constant 0 : index
    %c2_7 = arith.constant 2 : index
    %dim_8 = tensor.dim %arg2, %c2_7 : tensor<1x3x?xf32>
    %c1_9 = arith.constant 1 : index
    %c3_10 = arith.constant 3 : index
    %4 = vector.create_mask %c1_9, %c3_10, %dim_8 : vector<1x3x4xi1>
    %5 = vector.mask %4 { vector.transfer_read %arg2[%c0_6, %c0_6, %c0_6], %cst_5 {in_bounds = [true, true, true]} : tensor<1x3x?xf32>, vector<1x3x4xf32> } : vector<1x3x4xi1> -> vector<1x3x4xf32>
    %6 = vector.extract_strided_slice %5 {offsets = [0, 0, 0], sizes = [1, 3, 4], strides = [1, 1, 1]} : vector<1x3x4xf32> to vector<1x3x4xf32>
    %7 = vector.extract %3[0] : vector<4xf32> from vector<1x4xf32>
    %8 = vector.extract_strided_slice %1 {offsets = [0, 0, 0], sizes = [1, 3, 4], strides = [1, 1, 1]} : vector<1x3x4xf32> to vector<1x3x4xf32>
    %9 = vector.broadcast %7 : vector<4xf32> to vector<1x3x4xf32>
    %10 = vector.fma %8, %9, %6 : vector<1x3x4xf32>
    %11 = vector.insert_strided_slice %10, %5 {offsets = [0, 0, 0], strides = [1, 1, 1]} : vector<1x3x4xf32> into vector<1x3x4xf32>
    %c0_11 = arith.constant 0 : index
    %c2_12 = arith.constant 2 : index
    %dim_13 = tensor.dim %arg2, %c2_12 : tensor<1x3x?xf32>
    %c1_14 = arith.constant 1 : index
    %c3_15 = arith.constant 3 : index
    %12 = vector.create_mask %c1_14, %c3_15, %dim_13 : vector<1x3x4xi1>
    %13 = vector.mask %12 { vector.transfer_write %11, %arg2[%c0_11, %c0_11, %c0_11] {in_bounds = [true, true, true]} : vector<1x3x4xf32>, tensor<1x3x?xf32> } : vector<1x3x4xi1> -> tensor<1x3x?xf32>
    return %13 : tensor<1x3x?xf32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["linalg.depthwise_conv_1d_nwc_wc"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.structured.vectorize %0 vector_sizes [1, 3, 4, 1] : !transform.any_op
      transform.yield 
    }
  }
}

// -----
module {
  func.func @depthwise_conv_1d_nwc_wc_3(%arg0: tensor<1x3x2xf32>, %arg1: tensor<1x2xf32>, %arg2: tensor<1x3x2xf32>) -> tensor<1x3x2xf32> {
    %cst = arith.constant 0.000000e+00 : f32
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_read %arg0[%c0, %c0, %c0], %cst {in_bounds = [true, true, true]} : tensor<1x3x2xf32>, vector<1x3x2xf32>
    %1 = vector.transfer_read %arg1[%c0, %c0], %cst {in_bounds = [true, true]} : tensor<1x2xf32>, vector<1x2xf32>
    %2 = vector.transfer_read %arg2[%c0, %c0, %c0], %cst {in_bounds = [true, true, true]} : tensor<1x3x2xf32>, vector<1x3x2xf32>
    %3 = vector.extract %1[0] : vector<2xf32> from vector<1x2xf32>
    %4 = vector.shape_cast %0 : vector<1x3x2xf32> to vector<1x6xf32>
    %5 = vector.shape_cast %2 : vector<1x3x2xf32> to vector<1x6xf32>
    %6 = vector.shuffle %3, %3 [0, 1, 0, 1, 0, 1] : vector<2xf32>, vector<2xf32>
    %7 = vector.broadcast %6 : vector<6xf32> to vector<1x6xf32>
    %8 = vector.fma %4, %7, %5 : vector<1x6xf32>
    %9 = vector.shape_cast %8 : vector<1x6xf32> to vector<1x3x2xf32>
    %10 = vector.transfer_write %9, %arg2[%c0, %c0, %c0] {in_bounds = [true, true, true]} : vector<1x3x2xf32>, tensor<1x3x2xf32>
    return %10 : tensor<1x3x2xf32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      %1 = transform.structured.vectorize_children_and_apply_patterns %0 {flatten_1d_depthwise_conv} : (!transform.any_op) -> !transform.any_op
      transform.yield 
    }
  }
}
