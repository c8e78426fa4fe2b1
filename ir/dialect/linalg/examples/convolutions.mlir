// op: linalg.conv_1d linalg.conv_2d linalg.conv_3d
//
// In one dimension, `sums[i] += signal[i + j] * filter[j]`. As is usual in machine learning, the filter is not flipped.
// Nothing is padded, so a filter of 3 makes the output smaller by 2. There are no channels, strides or dilations.

func.func @line(%signal: tensor<8xf32>, %filter: tensor<3xf32>, %sums: tensor<6xf32>)
    -> tensor<6xf32> {
  %result = linalg.conv_1d ins(%signal, %filter : tensor<8xf32>, tensor<3xf32>)
    outs(%sums : tensor<6xf32>) -> tensor<6xf32>
  return %result : tensor<6xf32>
}

func.func @plane(%image: tensor<8x8xf32>, %filter: tensor<3x3xf32>, %sums: tensor<6x6xf32>)
    -> tensor<6x6xf32> {
  %result = linalg.conv_2d ins(%image, %filter : tensor<8x8xf32>, tensor<3x3xf32>)
    outs(%sums : tensor<6x6xf32>) -> tensor<6x6xf32>
  return %result : tensor<6x6xf32>
}

func.func @volume(%volume: tensor<8x8x8xf32>, %filter: tensor<3x3x3xf32>,
                  %sums: tensor<6x6x6xf32>) -> tensor<6x6x6xf32> {
  %result = linalg.conv_3d ins(%volume, %filter : tensor<8x8x8xf32>, tensor<3x3x3xf32>)
    outs(%sums : tensor<6x6x6xf32>) -> tensor<6x6x6xf32>
  return %result : tensor<6x6x6xf32>
}

// -----
// op: linalg.conv_1d_nwc_wcf linalg.conv_1d_ncw_fcw
//
// In the name, `n` is the batch, `c` the input channel, `f` the output channel, and `w` the position. The window moves
// by `strides`, and its taps are `dilations` apart. Nothing is padded, so the output is smaller than the image. The
// sums start from the output, which is usually filled with zeros first.

func.func @nwc_wcf(%image: tensor<1x8x5xf32>, %filter: tensor<3x5x4xf32>,
                   %sums: tensor<1x6x4xf32>) -> tensor<1x6x4xf32> {
  %result = linalg.conv_1d_nwc_wcf
    {dilations = dense<1> : tensor<1xi64>, strides = dense<1> : tensor<1xi64>}
    ins(%image, %filter : tensor<1x8x5xf32>, tensor<3x5x4xf32>)
    outs(%sums : tensor<1x6x4xf32>) -> tensor<1x6x4xf32>
  return %result : tensor<1x6x4xf32>
}

func.func @ncw_fcw(%image: tensor<1x5x8xf32>, %filter: tensor<4x5x3xf32>,
                   %sums: tensor<1x4x6xf32>) -> tensor<1x4x6xf32> {
  %result = linalg.conv_1d_ncw_fcw
    {dilations = dense<1> : tensor<1xi64>, strides = dense<1> : tensor<1xi64>}
    ins(%image, %filter : tensor<1x5x8xf32>, tensor<4x5x3xf32>)
    outs(%sums : tensor<1x4x6xf32>) -> tensor<1x4x6xf32>
  return %result : tensor<1x4x6xf32>
}

// -----
// op: linalg.conv_2d_nhwc_hwcf
//
// In the name, `n` is the batch, `c` the input channel, `f` the output channel, and `h` and `w` the position. This is
// TensorFlow's layout. Each output is the sum of `image[n, h + i, w + j, c] * filter[i, j, c, f]` over `i`, `j` and
// `c`. The window moves by `strides`, and its taps are `dilations` apart. Nothing is padded, so the output is smaller
// than the image. The sums start from the output, which is usually filled with zeros first.

func.func @nhwc_hwcf(%image: tensor<1x8x8x5xf32>, %filter: tensor<3x3x5x4xf32>,
                     %sums: tensor<1x6x6x4xf32>) -> tensor<1x6x6x4xf32> {
  %result = linalg.conv_2d_nhwc_hwcf
    {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>}
    ins(%image, %filter : tensor<1x8x8x5xf32>, tensor<3x3x5x4xf32>)
    outs(%sums : tensor<1x6x6x4xf32>) -> tensor<1x6x6x4xf32>
  return %result : tensor<1x6x6x4xf32>
}

// -----
// op: linalg.conv_2d_nchw_fchw
//
// In the name, `n` is the batch, `c` the input channel, `f` the output channel, and `h` and `w` the position. This is
// PyTorch's layout, with a whole plane for each channel. The window moves by `strides`, and its taps are `dilations`
// apart. Nothing is padded, so the output is smaller than the image. The sums start from the output, which is usually
// filled with zeros first.

func.func @nchw_fchw(%image: tensor<1x5x8x8xf32>, %filter: tensor<4x5x3x3xf32>,
                     %sums: tensor<1x4x6x6xf32>) -> tensor<1x4x6x6xf32> {
  %result = linalg.conv_2d_nchw_fchw
    {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>}
    ins(%image, %filter : tensor<1x5x8x8xf32>, tensor<4x5x3x3xf32>)
    outs(%sums : tensor<1x4x6x6xf32>) -> tensor<1x4x6x6xf32>
  return %result : tensor<1x4x6x6xf32>
}

// -----
// op: linalg.conv_2d_nhwc_fhwc
//
// In the name, `n` is the batch, `c` the input channel, `f` the output channel, and `h` and `w` the position. The
// weights of each output channel lie together. The window moves by `strides`, and its taps are `dilations` apart.
// Nothing is padded, so the output is smaller than the image. The sums start from the output, which is usually filled
// with zeros first.

func.func @nhwc_fhwc(%image: tensor<1x8x8x5xf32>, %filter: tensor<4x3x3x5xf32>,
                     %sums: tensor<1x6x6x4xf32>) -> tensor<1x6x6x4xf32> {
  %result = linalg.conv_2d_nhwc_fhwc
    {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>}
    ins(%image, %filter : tensor<1x8x8x5xf32>, tensor<4x3x3x5xf32>)
    outs(%sums : tensor<1x6x6x4xf32>) -> tensor<1x6x6x4xf32>
  return %result : tensor<1x6x6x4xf32>
}

// -----
// op: linalg.conv_2d_nhwc_hwcf_q linalg.conv_2d_nhwc_fhwc_q linalg.conv_2d_nchw_fchw_q
//
// These are the quantized forms of the ops without `_q`. Two more inputs are the zero points of image and filter, which
// are subtracted from their elements after those are widened to the type of the output.

func.func @nhwc_hwcf_q(%image: tensor<1x8x8x5xi8>, %filter: tensor<3x3x5x4xi8>,
                       %image_zero: i32, %filter_zero: i32, %sums: tensor<1x6x6x4xi32>)
    -> tensor<1x6x6x4xi32> {
  %result = linalg.conv_2d_nhwc_hwcf_q
    {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>}
    ins(%image, %filter, %image_zero, %filter_zero : tensor<1x8x8x5xi8>, tensor<3x3x5x4xi8>,
        i32, i32) outs(%sums : tensor<1x6x6x4xi32>) -> tensor<1x6x6x4xi32>
  return %result : tensor<1x6x6x4xi32>
}

func.func @nhwc_fhwc_q(%image: tensor<1x8x8x5xi8>, %filter: tensor<4x3x3x5xi8>,
                       %image_zero: i32, %filter_zero: i32, %sums: tensor<1x6x6x4xi32>)
    -> tensor<1x6x6x4xi32> {
  %result = linalg.conv_2d_nhwc_fhwc_q
    {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>}
    ins(%image, %filter, %image_zero, %filter_zero : tensor<1x8x8x5xi8>, tensor<4x3x3x5xi8>,
        i32, i32) outs(%sums : tensor<1x6x6x4xi32>) -> tensor<1x6x6x4xi32>
  return %result : tensor<1x6x6x4xi32>
}

func.func @nchw_fchw_q(%image: tensor<1x5x8x8xi8>, %filter: tensor<4x5x3x3xi8>,
                       %image_zero: i32, %filter_zero: i32, %sums: tensor<1x4x6x6xi32>)
    -> tensor<1x4x6x6xi32> {
  %result = linalg.conv_2d_nchw_fchw_q
    {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>}
    ins(%image, %filter, %image_zero, %filter_zero : tensor<1x5x8x8xi8>, tensor<4x5x3x3xi8>,
        i32, i32) outs(%sums : tensor<1x4x6x6xi32>) -> tensor<1x4x6x6xi32>
  return %result : tensor<1x4x6x6xi32>
}

// -----
// op: linalg.conv_2d_ngchw_fgchw linalg.conv_2d_ngchw_gfchw linalg.conv_2d_nhwgc_gfhwc
//
// The channels are parted into groups, `g`, and an output channel `f` sums only over the input channels `c` of its
// group. The window moves by `strides`, and its taps are `dilations` apart. Nothing is padded, so the output is smaller
// than the image.

func.func @ngchw_fgchw(%image: tensor<1x2x5x8x8xf32>, %filter: tensor<4x2x5x3x3xf32>,
                       %sums: tensor<1x2x4x6x6xf32>) -> tensor<1x2x4x6x6xf32> {
  %result = linalg.conv_2d_ngchw_fgchw
    {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>}
    ins(%image, %filter : tensor<1x2x5x8x8xf32>, tensor<4x2x5x3x3xf32>)
    outs(%sums : tensor<1x2x4x6x6xf32>) -> tensor<1x2x4x6x6xf32>
  return %result : tensor<1x2x4x6x6xf32>
}

func.func @ngchw_gfchw(%image: tensor<1x2x5x8x8xf32>, %filter: tensor<2x4x5x3x3xf32>,
                       %sums: tensor<1x2x4x6x6xf32>) -> tensor<1x2x4x6x6xf32> {
  %result = linalg.conv_2d_ngchw_gfchw
    {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>}
    ins(%image, %filter : tensor<1x2x5x8x8xf32>, tensor<2x4x5x3x3xf32>)
    outs(%sums : tensor<1x2x4x6x6xf32>) -> tensor<1x2x4x6x6xf32>
  return %result : tensor<1x2x4x6x6xf32>
}

func.func @nhwgc_gfhwc(%image: tensor<1x8x8x2x5xf32>, %filter: tensor<2x4x3x3x5xf32>,
                       %sums: tensor<1x6x6x2x4xf32>) -> tensor<1x6x6x2x4xf32> {
  %result = linalg.conv_2d_nhwgc_gfhwc
    {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>}
    ins(%image, %filter : tensor<1x8x8x2x5xf32>, tensor<2x4x3x3x5xf32>)
    outs(%sums : tensor<1x6x6x2x4xf32>) -> tensor<1x6x6x2x4xf32>
  return %result : tensor<1x6x6x2x4xf32>
}

// -----
// op: linalg.conv_2d_ngchw_gfchw_q linalg.conv_2d_nhwgc_gfhwc_q
//
// These are quantized convolutions whose channels are parted into groups, `g`. Two more inputs are the zero points of
// image and filter, which are subtracted from their elements after those are widened to the type of the output.

func.func @ngchw_gfchw_q(%image: tensor<1x2x5x8x8xi8>, %filter: tensor<2x4x5x3x3xi8>,
                         %image_zero: i32, %filter_zero: i32, %sums: tensor<1x2x4x6x6xi32>)
    -> tensor<1x2x4x6x6xi32> {
  %result = linalg.conv_2d_ngchw_gfchw_q
    {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>}
    ins(%image, %filter, %image_zero, %filter_zero
        : tensor<1x2x5x8x8xi8>, tensor<2x4x5x3x3xi8>, i32, i32) outs(%sums
        : tensor<1x2x4x6x6xi32>) -> tensor<1x2x4x6x6xi32>
  return %result : tensor<1x2x4x6x6xi32>
}

func.func @nhwgc_gfhwc_q(%image: tensor<1x8x8x2x5xi8>, %filter: tensor<2x4x3x3x5xi8>,
                         %image_zero: i32, %filter_zero: i32, %sums: tensor<1x6x6x2x4xi32>)
    -> tensor<1x6x6x2x4xi32> {
  %result = linalg.conv_2d_nhwgc_gfhwc_q
    {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>}
    ins(%image, %filter, %image_zero, %filter_zero
        : tensor<1x8x8x2x5xi8>, tensor<2x4x3x3x5xi8>, i32, i32) outs(%sums
        : tensor<1x6x6x2x4xi32>) -> tensor<1x6x6x2x4xi32>
  return %result : tensor<1x6x6x2x4xi32>
}

// -----
// op: linalg.conv_3d_ndhwc_dhwcf linalg.conv_3d_ncdhw_fcdhw
//
// In the name, `n` is the batch, `c` the input channel, `f` the output channel, and `d`, `h` and `w` the position. They
// suit volumes and videos. The window moves by `strides`, and its taps are `dilations` apart. Nothing is padded, so the
// output is smaller than the image.

func.func @ndhwc_dhwcf(%image: tensor<1x8x8x8x5xf32>, %filter: tensor<3x3x3x5x4xf32>,
                       %sums: tensor<1x6x6x6x4xf32>) -> tensor<1x6x6x6x4xf32> {
  %result = linalg.conv_3d_ndhwc_dhwcf
    {dilations = dense<1> : tensor<3xi64>, strides = dense<1> : tensor<3xi64>}
    ins(%image, %filter : tensor<1x8x8x8x5xf32>, tensor<3x3x3x5x4xf32>)
    outs(%sums : tensor<1x6x6x6x4xf32>) -> tensor<1x6x6x6x4xf32>
  return %result : tensor<1x6x6x6x4xf32>
}

func.func @ncdhw_fcdhw(%image: tensor<1x5x8x8x8xf32>, %filter: tensor<4x5x3x3x3xf32>,
                       %sums: tensor<1x4x6x6x6xf32>) -> tensor<1x4x6x6x6xf32> {
  %result = linalg.conv_3d_ncdhw_fcdhw
    {dilations = dense<1> : tensor<3xi64>, strides = dense<1> : tensor<3xi64>}
    ins(%image, %filter : tensor<1x5x8x8x8xf32>, tensor<4x5x3x3x3xf32>)
    outs(%sums : tensor<1x4x6x6x6xf32>) -> tensor<1x4x6x6x6xf32>
  return %result : tensor<1x4x6x6x6xf32>
}

// -----
// op: linalg.conv_3d_ndhwc_dhwcf_q
//
// This is the quantized form of `linalg.conv_3d_ndhwc_dhwcf`. Two more inputs are the zero points of image and filter,
// which are subtracted from their elements after those are widened to the type of the output.

func.func @ndhwc_dhwcf_q(%image: tensor<1x8x8x8x5xi8>, %filter: tensor<3x3x3x5x4xi8>,
                         %image_zero: i32, %filter_zero: i32, %sums: tensor<1x6x6x6x4xi32>)
    -> tensor<1x6x6x6x4xi32> {
  %result = linalg.conv_3d_ndhwc_dhwcf_q
    {dilations = dense<1> : tensor<3xi64>, strides = dense<1> : tensor<3xi64>}
    ins(%image, %filter, %image_zero, %filter_zero
        : tensor<1x8x8x8x5xi8>, tensor<3x3x3x5x4xi8>, i32, i32) outs(%sums
        : tensor<1x6x6x6x4xi32>) -> tensor<1x6x6x6x4xi32>
  return %result : tensor<1x6x6x6x4xi32>
}
