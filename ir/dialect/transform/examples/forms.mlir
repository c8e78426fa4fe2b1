// op: transform.structured.generalize
// pass: --transform-interpreter
//
// The result shows the maps, iterators and region that the name implies. Steps such as
// `transform.structured.interchange` need that form.

func.func @inner_product(%a: memref<8xf32>, %b: memref<8xf32>, %sum: memref<f32>) {
  linalg.dot ins(%a, %b : memref<8xf32>, memref<8xf32>) outs(%sum : memref<f32>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %dot = transform.structured.match ops{["linalg.dot"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %generic = transform.structured.generalize %dot
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// OUTPUT:
#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> ()>
func.func @inner_product(%arg0: memref<8xf32>, %arg1: memref<8xf32>, %arg2: memref<f32>) {
  linalg.generic {indexing_maps = [#map, #map, #map1], iterator_types = ["reduction"]} ins(%arg0, %arg1 : memref<8xf32>, memref<8xf32>) outs(%arg2 : memref<f32>) {
  ^bb0(%in: f32, %in_0: f32, %out: f32):
    %0 = arith.mulf %in, %in_0 : f32
    %1 = arith.addf %out, %0 : f32
    linalg.yield %1 : f32
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.dot"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.generalize %0 : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.structured.specialize
// pass: --transform-interpreter
//
// It undoes `transform.structured.generalize` for copies, fills, elementwise ops, matrix products and convolutions. It
// fails if no named op does the same.

func.func @exponentials(%samples: memref<8xf32>, %out: memref<8xf32>) {
  linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>,
                       affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%samples : memref<8xf32>) outs(%out : memref<8xf32>) {
  ^bb0(%sample: f32, %unused: f32):
    %power = math.exp %sample : f32
    linalg.yield %power : f32
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %generic = transform.structured.match ops{["linalg.generic"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %named = transform.structured.specialize %generic
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @exponentials(%arg0: memref<8xf32>, %arg1: memref<8xf32>) {
  linalg.exp ins(%arg0 : memref<8xf32>) outs(%arg1 : memref<8xf32>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.generic"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.specialize %0 : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.structured.interchange
// pass: --transform-interpreter
//
// The list gives the old position of each new loop, outermost first. Only the maps and iterators change. Here the
// innermost loop comes to run along the rows, whose elements are adjacent.

func.func @fill(%matrix: memref<4x8xf32>, %x: f32) {
  linalg.generic {
      indexing_maps = [affine_map<(j, i) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      outs(%matrix : memref<4x8xf32>) {
  ^bb0(%unused: f32):
    linalg.yield %x : f32
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %generic = transform.structured.match ops{["linalg.generic"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %swapped = transform.structured.interchange %generic iterator_interchange = [1, 0]
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// OUTPUT:
#map = affine_map<(d0, d1) -> (d0, d1)>
func.func @fill(%arg0: memref<4x8xf32>, %arg1: f32) {
  linalg.generic {indexing_maps = [#map], iterator_types = ["parallel", "parallel"]} outs(%arg0 : memref<4x8xf32>) {
  ^bb0(%out: f32):
    linalg.yield %arg1 : f32
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.generic"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.interchange %0 iterator_interchange = [1, 0] : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.structured.decompose
// pass: --transform-interpreter
//
// Both the output and the window must have the size 1 in that dimension, which tiling by 1 brings about. It prepares
// for vectorization, which takes only windows that slide along one dimension.

func.func @convolve_row(%image: tensor<1x8xf32>, %filter: tensor<1x3xf32>,
                        %sums: tensor<1x6xf32>) -> tensor<1x6xf32> {
  %result = linalg.conv_2d ins(%image, %filter : tensor<1x8xf32>, tensor<1x3xf32>)
    outs(%sums : tensor<1x6xf32>) -> tensor<1x6xf32>
  return %result : tensor<1x6xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %plane = transform.structured.match ops{["linalg.conv_2d"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %line = transform.structured.decompose %plane : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @convolve_row(%arg0: tensor<1x8xf32>, %arg1: tensor<1x3xf32>, %arg2: tensor<1x6xf32>) -> tensor<1x6xf32> {
  %extracted_slice = tensor.extract_slice %arg0[0, 0] [1, 8] [1, 1] : tensor<1x8xf32> to tensor<8xf32>
  %extracted_slice_0 = tensor.extract_slice %arg1[0, 0] [1, 3] [1, 1] : tensor<1x3xf32> to tensor<3xf32>
  %extracted_slice_1 = tensor.extract_slice %arg2[0, 0] [1, 6] [1, 1] : tensor<1x6xf32> to tensor<6xf32>
  %0 = linalg.conv_1d ins(%extracted_slice, %extracted_slice_0 : tensor<8xf32>, tensor<3xf32>) outs(%extracted_slice_1 : tensor<6xf32>) -> tensor<6xf32>
  %inserted_slice = tensor.insert_slice %0 into %arg2[0, 0] [1, 6] [1, 1] : tensor<6xf32> into tensor<1x6xf32>
  return %inserted_slice : tensor<1x6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.conv_2d"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.decompose %0 : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.structured.decompose_interface
// pass: --transform-interpreter
//
// The nests find the maximum, take exponentials, sum them and divide. Each can then be tiled, fused and vectorized like
// any other.

func.func @probabilities(%scores: tensor<8xf32>, %out: tensor<8xf32>) -> tensor<8xf32> {
  %result = linalg.softmax dimension(0) ins(%scores : tensor<8xf32>)
    outs(%out : tensor<8xf32>) -> tensor<8xf32>
  return %result : tensor<8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %softmax = transform.structured.match ops{["linalg.softmax"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %nests = transform.structured.decompose_interface %softmax
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// OUTPUT:
#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> ()>
func.func @probabilities(%arg0: tensor<8xf32>, %arg1: tensor<8xf32>) -> tensor<8xf32> {
  %0 = tensor.empty() : tensor<f32>
  %cst = arith.constant 0x7FC00000 : f32
  %1 = linalg.fill ins(%cst : f32) outs(%0 : tensor<f32>) -> tensor<f32>
  %2 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["reduction"]} ins(%arg0 : tensor<8xf32>) outs(%1 : tensor<f32>) {
  ^bb0(%in: f32, %out: f32):
    %7 = arith.maxnumf %in, %out : f32
    linalg.yield %7 : f32
  } -> tensor<f32>
  %3 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel"]} ins(%arg0, %2 : tensor<8xf32>, tensor<f32>) outs(%arg1 : tensor<8xf32>) {
  ^bb0(%in: f32, %in_1: f32, %out: f32):
    %7 = arith.subf %in, %in_1 : f32
    %8 = math.exp %7 : f32
    linalg.yield %8 : f32
  } -> tensor<8xf32>
  %cst_0 = arith.constant 0.000000e+00 : f32
  %4 = linalg.fill ins(%cst_0 : f32) outs(%0 : tensor<f32>) -> tensor<f32>
  %5 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["reduction"]} ins(%3 : tensor<8xf32>) outs(%4 : tensor<f32>) {
  ^bb0(%in: f32, %out: f32):
    %7 = arith.addf %in, %out : f32
    linalg.yield %7 : f32
  } -> tensor<f32>
  %6 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel"]} ins(%3, %5 : tensor<8xf32>, tensor<f32>) outs(%arg1 : tensor<8xf32>) {
  ^bb0(%in: f32, %in_1: f32, %out: f32):
    %7 = arith.divf %in, %in_1 : f32
    linalg.yield %7 : f32
  } -> tensor<8xf32>
  return %6 : tensor<8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.softmax"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.decompose_interface %0 : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.structured.convert_to_loops
// pass: --transform-interpreter
//
// The target must be on buffers. The result points at all the new loops, outermost first.

func.func @inner_product(%a: memref<8xf32>, %b: memref<8xf32>, %sum: memref<f32>) {
  linalg.dot ins(%a, %b : memref<8xf32>, memref<8xf32>) outs(%sum : memref<f32>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %dot = transform.structured.match ops{["linalg.dot"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %loops = transform.structured.convert_to_loops %dot
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @inner_product(%arg0: memref<8xf32>, %arg1: memref<8xf32>, %arg2: memref<f32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  scf.for %arg3 = %c0 to %c8 step %c1 {
    %0 = memref.load %arg0[%arg3] : memref<8xf32>
    %1 = memref.load %arg1[%arg3] : memref<8xf32>
    %2 = memref.load %arg2[] : memref<f32>
    %3 = arith.mulf %0, %1 : f32
    %4 = arith.addf %2, %3 : f32
    memref.store %4, %arg2[] : memref<f32>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.dot"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.convert_to_loops %0 : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
}
