// RUN: opt --split-input-file --verify-diagnostics
func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{expected a #linalg.elementwise_kind}}
  linalg.elementwise kind=#linalg.unary_fn<exp> ins(%m : memref<4xf32>) outs(%m : memref<4xf32>)
  return
}

// -----

func.func @f(%m: memref<4x4xf32>) {
  // expected-error @+1 {{expected 'indexing_maps', which come before the operands}}
  linalg.contract ins(%m, %m : memref<4x4xf32>, memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{takes 2 inputs and one tensor or buffer as its output}}
  linalg.add ins(%m : memref<4xf32>) outs(%m : memref<4xf32>)
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{takes 2 inputs and one output}}
  "linalg.add"(%m) <{operandSegmentSizes = array<i32: 0, 1>}> ({
  ^bb0(%out: f32):
    linalg.yield %out : f32
  }) : (memref<4xf32>) -> ()
  return
}

// -----

func.func @f(%a: memref<4xindex>, %m: memref<4xf32>) {
  // expected-error @+1 {{can't convert index to f32}}
  linalg.copy ins(%a : memref<4xindex>) outs(%m : memref<4xf32>)
  return
}

// -----

func.func @f(%a: memref<f32>, %m: memref<4xf32>) {
  // expected-error @+1 {{needs a scalar to fill with}}
  linalg.fill ins(%a : memref<f32>) outs(%m : memref<4xf32>)
  return
}

// -----

func.func @f(%a: memref<1x4x1xf32>, %w: memref<1xf32>) {
  // expected-error @+1 {{needs 'strides' to be a tensor<1xi64>}}
  linalg.pooling_nwc_sum {strides = dense<1> : tensor<2xi64>} ins(%a, %w : memref<1x4x1xf32>, memref<1xf32>) outs(%a : memref<1x4x1xf32>)
  return
}

// -----

func.func @f(%m: memref<4x4xf32>) {
  // expected-error @+1 {{needs 3 indexing maps, one for each operand}}
  linalg.contract
    indexing_maps = [affine_map<(m, n, k) -> (m, k)>,
                     affine_map<(m, n, k) -> (k, n)>]
    ins(%m, %m : memref<4x4xf32>, memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  return
}

// -----

func.func @f(%m: memref<4x4xf32>) {
  // expected-error @+1 {{needs maps over the same loops whose results are distinct loops}}
  linalg.contract
    indexing_maps = [affine_map<(m, n, k) -> (k, k)>,
                     affine_map<(m, n, k) -> (k, n)>,
                     affine_map<(m, n, k) -> (m, n)>]
    ins(%m, %m : memref<4x4xf32>, memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  return
}

// -----

func.func @f(%m: memref<4x4xf32>) {
  // expected-error @+1 {{leaves loop d2 out of its output, so both inputs must use it}}
  linalg.contract
    indexing_maps = [affine_map<(m, n, k) -> (m, k)>,
                     affine_map<(m, n, k) -> (m, n)>,
                     affine_map<(m, n, k) -> (m, n)>]
    ins(%m, %m : memref<4x4xf32>, memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  return
}

// -----

func.func @f(%m: memref<4x4xf32>) {
  // expected-error @+1 {{needs a loop to sum over}}
  linalg.contract
    indexing_maps = [affine_map<(m, n) -> (m, n)>,
                     affine_map<(m, n) -> (m, n)>,
                     affine_map<(m, n) -> (m, n)>]
    ins(%m, %m : memref<4x4xf32>, memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  return
}

// -----

func.func @f(%m: memref<4x4xf32>) {
  // expected-error @+1 {{which neither transposes nor broadcasts}}
  linalg.matmul
    indexing_maps = [affine_map<(m, n, k) -> (m, n)>,
                     affine_map<(m, n, k) -> (k, n)>,
                     affine_map<(m, n, k) -> (m, n)>]
    ins(%m, %m : memref<4x4xf32>, memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  return
}

// -----

func.func @f(%m: memref<4x4xf32>) {
  // expected-error @+1 {{can't index its output with}}
  linalg.matmul
    indexing_maps = [affine_map<(m, n, k) -> (m, k)>,
                     affine_map<(m, n, k) -> (k, n)>,
                     affine_map<(m, n, k) -> (m, k)>]
    ins(%m, %m : memref<4x4xf32>, memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  return
}

// -----

func.func @f(%a: memref<8xf32>, %m: memref<4xf32>) {
  // expected-error @+1 {{needs an input of the sizes [4]}}
  linalg.map { math.exp } ins(%a : memref<8xf32>) outs(%m : memref<4xf32>)
  return
}

// -----

func.func @f(%a: memref<4xf32>, %m: memref<4xf32>) {
  // expected-error @+1 {{needs a region that takes an element of each operand}}
  linalg.map ins(%a : memref<4xf32>) outs(%m : memref<4xf32>) (%in: f32) {
    linalg.yield %in : f32
  }
  return
}

// -----

func.func @f(%a: memref<4xf32>) {
  // expected-error @+1 {{needs an output}}
  linalg.transpose ins(%a : memref<4xf32>) permutation = [0]
  return
}

// -----

func.func @f(%a: memref<4x4xf32>, %m: memref<f32>) {
  // expected-error @+1 {{its dimensions in increasing order}}
  linalg.reduce { arith.addf } ins(%a : memref<4x4xf32>) outs(%m : memref<f32>) dimensions = [1, 0]
  return
}

// -----

func.func @f(%a: memref<4xf32>, %m: memref<f32>) {
  // expected-error @+1 {{needs as many outputs as inputs}}
  linalg.reduce { arith.addf } ins(%a, %a : memref<4xf32>, memref<4xf32>) outs(%m : memref<f32>) dimensions = [0]
  return
}

// -----

func.func @f(%a: memref<4x8xf32>, %m: memref<8xf32>) {
  // expected-error @+1 {{needs an output of the sizes [4]}}
  linalg.reduce { arith.addf } ins(%a : memref<4x8xf32>) outs(%m : memref<8xf32>) dimensions = [1]
  return
}

// -----

func.func @f(%a: memref<4xf32>, %b: memref<8xf32>, %m: memref<f32>) {
  // expected-error @+1 {{needs an input of the sizes [4]}}
  linalg.reduce ins(%a, %b : memref<4xf32>, memref<8xf32>) outs(%m, %m : memref<f32>, memref<f32>) dimensions = [0] (%0: f32, %1: f32,
      %2: f32, %3: f32) {
    linalg.yield %0, %1 : f32, f32
  }
  return
}

// -----

func.func @f(%a: memref<4x4xf32>) {
  // expected-error @+1 {{needs a permutation of the 2 dimensions of its input}}
  linalg.transpose ins(%a : memref<4x4xf32>) outs(%a : memref<4x4xf32>) permutation = [0, 0]
  return
}

// -----

func.func @f(%a: memref<4x8xf32>) {
  // expected-error @+1 {{needs an output of the sizes [8, 4]}}
  linalg.transpose ins(%a : memref<4x8xf32>) outs(%a : memref<4x8xf32>) permutation = [1, 0]
  return
}

// -----

func.func @f(%a: memref<4xf32>, %m: memref<4x8xf32>) {
  // expected-error @+1 {{needs distinct dimensions of memref<4x8xf32>}}
  linalg.broadcast ins(%a : memref<4xf32>) outs(%m : memref<4x8xf32>) dimensions = [2]
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{works along dimension 1, but the rank is 1}}
  linalg.softmax dimension(1) ins(%m : memref<4xf32>) outs(%m : memref<4xf32>)
  return
}

// -----

func.func @f(%f: tensor<2x3x5x5xf32>, %o: tensor<4x4x5x2xf32>) {
  // expected-error @+1 {{with the tile and filter sizes F_2_3}}
  %0 = linalg.winograd_filter_transform fmr(F_2_3) ins(%f : tensor<2x3x5x5xf32>) outs(%o : tensor<4x4x5x2xf32>) -> tensor<4x4x5x2xf32>
  return
}

// -----

func.func @f(%f: tensor<6x6x1x1x1x2xf32>, %o: tensor<1x2x2x2xf32>) {
  // expected-error @+1 {{with the tile and filter sizes F_2_3}}
  %0 = linalg.winograd_output_transform fmr(F_2_3) ins(%f : tensor<6x6x1x1x1x2xf32>) outs(%o : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  return
}

// -----

func.func @f(%f: tensor<2x3x3x5xf32>, %o: tensor<6x6x5x2xf32>) {
  // expected-error @+1 {{needs an output of the sizes [4, 4, 5, 2]}}
  %0 = linalg.winograd_filter_transform fmr(F_2_3) ins(%f : tensor<2x3x3x5xf32>) outs(%o : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
  return
}
