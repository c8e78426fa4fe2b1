// RUN: check --transform-interpreter --test-transform-dialect-erase-schedule --canonicalize --one-shot-bufferize=bufferize-function-boundaries --buffer-deallocation-pipeline --lower
// Each row of the output meets each row of the filter in a 1-D convolution, which can be vectorized.
func.func @three_by_three(%image: tensor<1x6x10x3xf32>, %filter: tensor<3x3x3x8xf32>, %out: tensor<1x4x8x8xf32>) -> tensor<1x4x8x8xf32> {
  %0 = linalg.conv_2d_nhwc_hwcf ins(%image, %filter : tensor<1x6x10x3xf32>, tensor<3x3x3x8xf32>) outs(%out : tensor<1x4x8x8xf32>) -> tensor<1x4x8x8xf32>
  return %0 : tensor<1x4x8x8xf32>
}
func.func @pointwise(%image: tensor<1x4x8x3xf32>, %filter: tensor<1x1x3x8xf32>, %out: tensor<1x4x8x8xf32>) -> tensor<1x4x8x8xf32> {
  %0 = linalg.conv_2d_nhwc_hwcf ins(%image, %filter : tensor<1x4x8x3xf32>, tensor<1x1x3x8xf32>) outs(%out : tensor<1x4x8x8xf32>) -> tensor<1x4x8x8xf32>
  return %0 : tensor<1x4x8x8xf32>
}
func.func @strided(%image: tensor<1x5x9x2xf32>, %filter: tensor<2x2x2x8xf32>, %out: tensor<1x2x4x8xf32>) -> tensor<1x2x4x8xf32> {
  %0 = linalg.conv_2d_nhwc_hwcf {strides = dense<2> : tensor<2xi64>, dilations = dense<2> : tensor<2xi64>}
      ins(%image, %filter : tensor<1x5x9x2xf32>, tensor<2x2x2x8xf32>) outs(%out : tensor<1x2x4x8xf32>) -> tensor<1x2x4x8xf32>
  return %0 : tensor<1x2x4x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %conv = transform.structured.match ops{["linalg.conv_2d_nhwc_hwcf"]} in %root : (!transform.any_op) -> !transform.any_op
    %row, %loops:3 = transform.structured.tile_using_for %conv tile_sizes [0, 1, 4, 0, 1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    %flat = transform.structured.decompose %row : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %flat : !transform.any_op
    transform.yield
  }
}
// OUTPUT:
input: runs on 102 inputs
transform-interpreter: agrees on 102 inputs
test-transform-dialect-erase-schedule: agrees on 102 inputs
canonicalize: agrees on 102 inputs
one-shot-bufferize: agrees on 102 inputs
buffer-deallocation-pipeline: agrees on 102 inputs
convert-bufferization-to-memref: agrees on 102 inputs
expand-strided-metadata: agrees on 102 inputs
lower-vectors: agrees on 100 inputs, floats within a tolerance; leaves out 2 on which it differs, since no tolerance holds at edge values
lower-affine: agrees on 102 inputs
convert-scf-to-cf: agrees on 102 inputs
convert-to-llvm: agrees on 102 inputs
