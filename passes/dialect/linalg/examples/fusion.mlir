// pattern: fuse-elementwise
// pass: --linalg-fuse-elementwise-ops
//
// The squares are computed where they are summed. The sum is complete only after its whole loop, so the root stays
// apart.

func.func @length(%vector: tensor<8xf32>, %scratch: tensor<8xf32>, %start: tensor<f32>)
    -> tensor<f32> {
  %squares = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>,
                       affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%vector : tensor<8xf32>) outs(%scratch : tensor<8xf32>) {
  ^bb0(%element: f32, %unused: f32):
    %square = arith.mulf %element, %element : f32
    linalg.yield %square : f32
  } -> tensor<8xf32>
  %total = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>,
                       affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      ins(%squares : tensor<8xf32>) outs(%start : tensor<f32>) {
  ^bb0(%term: f32, %sum: f32):
    %next = arith.addf %sum, %term : f32
    linalg.yield %next : f32
  } -> tensor<f32>
  %length = linalg.generic {
      indexing_maps = [affine_map<() -> ()>,
                       affine_map<() -> ()>],
      iterator_types = []}
      ins(%total : tensor<f32>) outs(%start : tensor<f32>) {
  ^bb0(%sum: f32, %unused: f32):
    %root = math.sqrt %sum : f32
    linalg.yield %root : f32
  } -> tensor<f32>
  return %length : tensor<f32>
}

// OUTPUT:
#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> ()>
#map2 = affine_map<() -> ()>
func.func @length(%arg0: tensor<8xf32>, %arg1: tensor<8xf32>, %arg2: tensor<f32>) -> tensor<f32> {
  %0 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["reduction"]} ins(%arg0 : tensor<8xf32>) outs(%arg2 : tensor<f32>) {
  ^bb0(%in: f32, %out: f32):
    %2 = arith.mulf %in, %in : f32
    %3 = arith.addf %out, %2 : f32
    linalg.yield %3 : f32
  } -> tensor<f32>
  %1 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = []} ins(%0 : tensor<f32>) outs(%arg2 : tensor<f32>) {
  ^bb0(%in: f32, %out: f32):
    %2 = math.sqrt %in : f32
    linalg.yield %2 : f32
  } -> tensor<f32>
  return %1 : tensor<f32>
}

// -----
// pattern: fuse-elementwise
// pass: --linalg-fuse-elementwise-ops
//
// The consumer reads the transpose, so the producer's row is the fused op's column.

func.func @transposed_positions(%scratch: tensor<2x4xindex>, %out: tensor<4x2xindex>)
    -> tensor<4x2xindex> {
  %numbers = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      outs(%scratch : tensor<2x4xindex>) {
  ^bb0(%unused: index):
    %row = linalg.index 0 : index
    linalg.yield %row : index
  } -> tensor<2x4xindex>
  %result = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (j, i)>,
                       affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%numbers : tensor<2x4xindex>) outs(%out : tensor<4x2xindex>) {
  ^bb0(%number: index, %old: index):
    %sum = arith.addi %number, %old : index
    linalg.yield %sum : index
  } -> tensor<4x2xindex>
  return %result : tensor<4x2xindex>
}

// OUTPUT:
#map = affine_map<(d0, d1) -> (d0, d1)>
func.func @transposed_positions(%arg0: tensor<2x4xindex>, %arg1: tensor<4x2xindex>) -> tensor<4x2xindex> {
  %0 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel", "parallel"]} outs(%arg1 : tensor<4x2xindex>) {
  ^bb0(%out: index):
    %1 = linalg.index 1 : index
    %2 = arith.addi %1, %out : index
    linalg.yield %2 : index
  } -> tensor<4x2xindex>
  return %0 : tensor<4x2xindex>
}

// -----
// pattern: fuse-fill
// pass: --linalg-fuse-elementwise-ops
//
// The region uses %x itself. Another pattern then drops the input.

func.func @add_everywhere(%scratch: tensor<8xf32>, %x: f32, %sums: tensor<8xf32>)
    -> tensor<8xf32> {
  %filled = linalg.fill ins(%x : f32) outs(%scratch : tensor<8xf32>) -> tensor<8xf32>
  %result = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>,
                       affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%filled : tensor<8xf32>) outs(%sums : tensor<8xf32>) {
  ^bb0(%term: f32, %sum: f32):
    %next = arith.addf %sum, %term : f32
    linalg.yield %next : f32
  } -> tensor<8xf32>
  return %result : tensor<8xf32>
}

// OUTPUT:
#map = affine_map<(d0) -> (d0)>
func.func @add_everywhere(%arg0: tensor<8xf32>, %arg1: f32, %arg2: tensor<8xf32>) -> tensor<8xf32> {
  %0 = linalg.fill ins(%arg1 : f32) outs(%arg0 : tensor<8xf32>) -> tensor<8xf32>
  %1 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%0 : tensor<8xf32>) outs(%arg2 : tensor<8xf32>) {
  ^bb0(%in: f32, %out: f32):
    %2 = arith.addf %out, %arg1 : f32
    linalg.yield %2 : f32
  } -> tensor<8xf32>
  return %1 : tensor<8xf32>
}

// -----
// pattern: fuse-constant
// pass: --linalg-fuse-elementwise-ops
//
// The first op needs only the scalar. In the second, the constant's size is the number of terms, so it stays.

func.func @halves(%sums: tensor<8xf32>, %total: tensor<f32>)
    -> (tensor<8xf32>, tensor<f32>) {
  %halves = arith.constant dense<0.5> : tensor<8xf32>
  %each = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>,
                       affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%halves : tensor<8xf32>) outs(%sums : tensor<8xf32>) {
  ^bb0(%term: f32, %sum: f32):
    %next = arith.addf %sum, %term : f32
    linalg.yield %next : f32
  } -> tensor<8xf32>
  %all = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>,
                       affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      ins(%halves : tensor<8xf32>) outs(%total : tensor<f32>) {
  ^bb0(%term: f32, %sum: f32):
    %next = arith.addf %sum, %term : f32
    linalg.yield %next : f32
  } -> tensor<f32>
  return %each, %all : tensor<8xf32>, tensor<f32>
}

// OUTPUT:
#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> ()>
func.func @halves(%arg0: tensor<8xf32>, %arg1: tensor<f32>) -> (tensor<8xf32>, tensor<f32>) {
  %cst = arith.constant dense<5.000000e-01> : tensor<8xf32>
  %cst_0 = arith.constant 5.000000e-01 : f32
  %0 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel"]} outs(%arg0 : tensor<8xf32>) {
  ^bb0(%out: f32):
    %2 = arith.addf %out, %cst_0 : f32
    linalg.yield %2 : f32
  } -> tensor<8xf32>
  %1 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["reduction"]} ins(%cst : tensor<8xf32>) outs(%arg1 : tensor<f32>) {
  ^bb0(%in: f32, %out: f32):
    %2 = arith.addf %out, %in : f32
    linalg.yield %2 : f32
  } -> tensor<f32>
  return %0, %1 : tensor<8xf32>, tensor<f32>
}

// -----
// pattern: overwrite-empty
// pass: --linalg-fuse-elementwise-ops
//
// The first output is overwritten, so the op need not wait for it. Of the second, only the diagonal is.

func.func @outputs(%out: tensor<4xf32>, %matrix: tensor<4x4xf32>, %x: f32)
    -> (tensor<4xf32>, tensor<4x4xf32>) {
  %line, %square = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>,
                       affine_map<(i) -> (i, i)>],
      iterator_types = ["parallel"]}
      outs(%out, %matrix : tensor<4xf32>, tensor<4x4xf32>) {
  ^bb0(%unused: f32, %diagonal: f32):
    linalg.yield %x, %x : f32, f32
  } -> (tensor<4xf32>, tensor<4x4xf32>)
  return %line, %square : tensor<4xf32>, tensor<4x4xf32>
}

// OUTPUT:
#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> (d0, d0)>
func.func @outputs(%arg0: tensor<4xf32>, %arg1: tensor<4x4xf32>, %arg2: f32) -> (tensor<4xf32>, tensor<4x4xf32>) {
  %0 = tensor.empty() : tensor<4xf32>
  %1:2 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel"]} outs(%0, %arg1 : tensor<4xf32>, tensor<4x4xf32>) {
  ^bb0(%out: f32, %out_0: f32):
    linalg.yield %arg2, %arg2 : f32, f32
  } -> (tensor<4xf32>, tensor<4x4xf32>)
  return %1#0, %1#1 : tensor<4xf32>, tensor<4x4xf32>
}

// -----
// pattern: transpose-constant
// pass: --linalg-fuse-elementwise-ops
//
// The elements are moved once, by the compiler.

func.func @weights(%out: tensor<3x2xi32>) -> tensor<3x2xi32> {
  %weights = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %flipped = linalg.transpose ins(%weights : tensor<2x3xi32>) outs(%out : tensor<3x2xi32>)
    permutation = [1, 0]
  return %flipped : tensor<3x2xi32>
}

// OUTPUT:
func.func @weights(%arg0: tensor<3x2xi32>) -> tensor<3x2xi32> {
  %cst = arith.constant dense<[[1, 4], [2, 5], [3, 6]]> : tensor<3x2xi32>
  return %cst : tensor<3x2xi32>
}

// -----
// pattern: drop-needless-operands
// pass: --linalg-fuse-elementwise-ops
//
// One input repeats another, one is never read, and the second result is not used.

func.func @square(%a: tensor<8xf32>, %b: tensor<8xf32>, %out: tensor<8xf32>,
                  %other: tensor<8xf32>) -> tensor<8xf32> {
  %squares, %ignored = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>,
                       affine_map<(i) -> (i)>,
                       affine_map<(i) -> (i)>,
                       affine_map<(i) -> (i)>,
                       affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a, %a, %b : tensor<8xf32>, tensor<8xf32>, tensor<8xf32>)
      outs(%out, %other : tensor<8xf32>, tensor<8xf32>) {
  ^bb0(%left: f32, %right: f32, %unread: f32, %first: f32, %second: f32):
    %square = arith.mulf %left, %right : f32
    linalg.yield %square, %left : f32, f32
  } -> (tensor<8xf32>, tensor<8xf32>)
  return %squares : tensor<8xf32>
}

// OUTPUT:
#map = affine_map<(d0) -> (d0)>
func.func @square(%arg0: tensor<8xf32>, %arg1: tensor<8xf32>, %arg2: tensor<8xf32>, %arg3: tensor<8xf32>) -> tensor<8xf32> {
  %0 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%arg0 : tensor<8xf32>) outs(%arg2 : tensor<8xf32>) {
  ^bb0(%in: f32, %out: f32):
    %1 = arith.mulf %in, %in : f32
    linalg.yield %1 : f32
  } -> tensor<8xf32>
  return %0 : tensor<8xf32>
}

// -----
// pattern: drop-dead-accumulation
// pass: --linalg-fuse-elementwise-ops
//
// Only the next trip uses the product, so it need not be computed.

func.func @sum_only(%samples: tensor<8xf32>, %zeros: tensor<f32>, %ones: tensor<f32>)
    -> tensor<f32> {
  %total, %ignored = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>,
                       affine_map<(i) -> ()>,
                       affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      ins(%samples : tensor<8xf32>) outs(%zeros, %ones : tensor<f32>, tensor<f32>) {
  ^bb0(%sample: f32, %sum: f32, %product: f32):
    %next_sum = arith.addf %sum, %sample : f32
    %next_product = arith.mulf %product, %sample : f32
    linalg.yield %next_sum, %next_product : f32, f32
  } -> (tensor<f32>, tensor<f32>)
  return %total : tensor<f32>
}

// OUTPUT:
#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> ()>
func.func @sum_only(%arg0: tensor<8xf32>, %arg1: tensor<f32>, %arg2: tensor<f32>) -> tensor<f32> {
  %0:2 = linalg.generic {indexing_maps = [#map, #map1, #map1], iterator_types = ["reduction"]} ins(%arg0 : tensor<8xf32>) outs(%arg1, %arg2 : tensor<f32>, tensor<f32>) {
  ^bb0(%in: f32, %out: f32, %out_0: f32):
    %1 = arith.addf %out, %in : f32
    linalg.yield %1, %out_0 : f32, f32
  } -> (tensor<f32>, tensor<f32>)
  return %0#0 : tensor<f32>
}

// -----
// pattern: expand-producer
// pass: --linalg-fuse-elementwise-ops
//
// The nest gets two loops, and its old position is computed from both.

func.func @numbered(%out: tensor<8xindex>) -> tensor<2x4xindex> {
  %numbers = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      outs(%out : tensor<8xindex>) {
  ^bb0(%unused: index):
    %position = linalg.index 0 : index
    linalg.yield %position : index
  } -> tensor<8xindex>
  %matrix = tensor.expand_shape %numbers [[0, 1]] output_shape [2, 4]
    : tensor<8xindex> into tensor<2x4xindex>
  return %matrix : tensor<2x4xindex>
}

// OUTPUT:
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<()[s0, s1] -> (s0 + s1 * 4)>
func.func @numbered(%arg0: tensor<8xindex>) -> tensor<2x4xindex> {
  %expanded = tensor.expand_shape %arg0 [[0, 1]] output_shape [2, 4] : tensor<8xindex> into tensor<2x4xindex>
  %0 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel", "parallel"]} outs(%expanded : tensor<2x4xindex>) {
  ^bb0(%out: index):
    %1 = linalg.index 0 : index
    %2 = linalg.index 1 : index
    %3 = affine.apply #map1()[%2, %1]
    linalg.yield %3 : index
  } -> tensor<2x4xindex>
  return %0 : tensor<2x4xindex>
}

// -----
// pattern: expand-consumer
// pass: --linalg-fuse-elementwise-ops
//
// The collapse moves after the op, which then stands next to whatever made its input.

func.func @flat_exponentials(%matrix: tensor<2x4xf32>, %out: tensor<8xf32>)
    -> tensor<8xf32> {
  %flat = tensor.collapse_shape %matrix [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
  %result = linalg.exp ins(%flat : tensor<8xf32>) outs(%out : tensor<8xf32>)
    -> tensor<8xf32>
  return %result : tensor<8xf32>
}

// OUTPUT:
#map = affine_map<(d0, d1) -> (d0, d1)>
func.func @flat_exponentials(%arg0: tensor<2x4xf32>, %arg1: tensor<8xf32>) -> tensor<8xf32> {
  %expanded = tensor.expand_shape %arg1 [[0, 1]] output_shape [2, 4] : tensor<8xf32> into tensor<2x4xf32>
  %0 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<2x4xf32>) outs(%expanded : tensor<2x4xf32>) {
  ^bb0(%in: f32, %out: f32):
    %1 = math.exp %in : f32
    linalg.yield %1 : f32
  } -> tensor<2x4xf32>
  %collapsed = tensor.collapse_shape %0 [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
  return %collapsed : tensor<8xf32>
}

// -----
// pattern: inline-scalar-operands
// pass: --linalg-inline-scalar-operands
//
// Every point reads the same element of the factor.

func.func @scale(%factor: tensor<f32>, %samples: tensor<8xf32>) -> tensor<8xf32> {
  %result = linalg.generic {
      indexing_maps = [affine_map<(i) -> ()>,
                       affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%factor : tensor<f32>) outs(%samples : tensor<8xf32>) {
  ^bb0(%by: f32, %sample: f32):
    %scaled = arith.mulf %sample, %by : f32
    linalg.yield %scaled : f32
  } -> tensor<8xf32>
  return %result : tensor<8xf32>
}

// OUTPUT:
#map = affine_map<(d0) -> (d0)>
func.func @scale(%arg0: tensor<f32>, %arg1: tensor<8xf32>) -> tensor<8xf32> {
  %0 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel"]} outs(%arg1 : tensor<8xf32>) {
  ^bb0(%out: f32):
    %extracted = tensor.extract %arg0[] : tensor<f32>
    %1 = arith.mulf %out, %extracted : f32
    linalg.yield %1 : f32
  } -> tensor<8xf32>
  return %0 : tensor<8xf32>
}

// -----
// pattern: drop-unit-loops
// pass: --linalg-fold-unit-extent-dims
//
// The loop over the single row goes, and reshapes drop and restore its dimension.

func.func @negate_row(%row: tensor<1x8xf32>, %out: tensor<1x8xf32>) -> tensor<1x8xf32> {
  %result = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>,
                       affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%row : tensor<1x8xf32>) outs(%out : tensor<1x8xf32>) {
  ^bb0(%element: f32, %unused: f32):
    %negated = arith.negf %element : f32
    linalg.yield %negated : f32
  } -> tensor<1x8xf32>
  return %result : tensor<1x8xf32>
}

// OUTPUT:
#map = affine_map<(d0) -> (d0)>
func.func @negate_row(%arg0: tensor<1x8xf32>, %arg1: tensor<1x8xf32>) -> tensor<1x8xf32> {
  %collapsed = tensor.collapse_shape %arg0 [[0, 1]] : tensor<1x8xf32> into tensor<8xf32>
  %collapsed_0 = tensor.collapse_shape %arg1 [[0, 1]] : tensor<1x8xf32> into tensor<8xf32>
  %0 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%collapsed : tensor<8xf32>) outs(%collapsed_0 : tensor<8xf32>) {
  ^bb0(%in: f32, %out: f32):
    %1 = arith.negf %in : f32
    linalg.yield %1 : f32
  } -> tensor<8xf32>
  %expanded = tensor.expand_shape %0 [[0, 1]] output_shape [1, 8] : tensor<8xf32> into tensor<1x8xf32>
  return %expanded : tensor<1x8xf32>
}

// -----
// pattern: drop-unit-loops
// pass: --linalg-fold-unit-extent-dims=use-rank-reducing-slices
//
// Slices can do the same.

func.func @negate_row(%row: tensor<1x8xf32>, %out: tensor<1x8xf32>) -> tensor<1x8xf32> {
  %result = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>,
                       affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%row : tensor<1x8xf32>) outs(%out : tensor<1x8xf32>) {
  ^bb0(%element: f32, %unused: f32):
    %negated = arith.negf %element : f32
    linalg.yield %negated : f32
  } -> tensor<1x8xf32>
  return %result : tensor<1x8xf32>
}

// OUTPUT:
#map = affine_map<(d0) -> (d0)>
func.func @negate_row(%arg0: tensor<1x8xf32>, %arg1: tensor<1x8xf32>) -> tensor<1x8xf32> {
  %extracted_slice = tensor.extract_slice %arg0[0, 0] [1, 8] [1, 1] : tensor<1x8xf32> to tensor<8xf32>
  %extracted_slice_0 = tensor.extract_slice %arg1[0, 0] [1, 8] [1, 1] : tensor<1x8xf32> to tensor<8xf32>
  %0 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%extracted_slice : tensor<8xf32>) outs(%extracted_slice_0 : tensor<8xf32>) {
  ^bb0(%in: f32, %out: f32):
    %1 = arith.negf %in : f32
    linalg.yield %1 : f32
  } -> tensor<8xf32>
  %inserted_slice = tensor.insert_slice %0 into %arg1[0, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<1x8xf32>
  return %inserted_slice : tensor<1x8xf32>
}

// -----
// pattern: output-to-input
// pass: --linalg-fold-unit-extent-dims
//
// Each element is read once, before it is written, so it is really an input. Fusion looks only at those.

func.func @negate(%samples: tensor<8xf32>) -> tensor<8xf32> {
  %result = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      outs(%samples : tensor<8xf32>) {
  ^bb0(%sample: f32):
    %negated = arith.negf %sample : f32
    linalg.yield %negated : f32
  } -> tensor<8xf32>
  return %result : tensor<8xf32>
}

// OUTPUT:
#map = affine_map<(d0) -> (d0)>
func.func @negate(%arg0: tensor<8xf32>) -> tensor<8xf32> {
  %0 = tensor.empty() : tensor<8xf32>
  %1 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%arg0 : tensor<8xf32>) outs(%0 : tensor<8xf32>) {
  ^bb0(%in: f32, %out: f32):
    %2 = arith.negf %in : f32
    linalg.yield %2 : f32
  } -> tensor<8xf32>
  return %1 : tensor<8xf32>
}
