// op: linalg.depthwise_conv_1d_nwc_wc linalg.depthwise_conv_1d_ncw_cw
//
// Each channel `c` has a filter of its own, and channels are not summed. That takes far fewer multiplications than a
// full convolution. The window moves by `strides`, and its taps are `dilations` apart. Nothing is padded, so the output
// is smaller than the image.

func.func @nwc_wc(%image: tensor<1x8x5xf32>, %filter: tensor<3x5xf32>,
                  %sums: tensor<1x6x5xf32>) -> tensor<1x6x5xf32> {
  %result = linalg.depthwise_conv_1d_nwc_wc
    {dilations = dense<1> : tensor<1xi64>, strides = dense<1> : tensor<1xi64>}
    ins(%image, %filter : tensor<1x8x5xf32>, tensor<3x5xf32>)
    outs(%sums : tensor<1x6x5xf32>) -> tensor<1x6x5xf32>
  return %result : tensor<1x6x5xf32>
}

func.func @ncw_cw(%image: tensor<1x5x8xf32>, %filter: tensor<5x3xf32>,
                  %sums: tensor<1x5x6xf32>) -> tensor<1x5x6xf32> {
  %result = linalg.depthwise_conv_1d_ncw_cw
    {dilations = dense<1> : tensor<1xi64>, strides = dense<1> : tensor<1xi64>}
    ins(%image, %filter : tensor<1x5x8xf32>, tensor<5x3xf32>)
    outs(%sums : tensor<1x5x6xf32>) -> tensor<1x5x6xf32>
  return %result : tensor<1x5x6xf32>
}

// -----
// op: linalg.depthwise_conv_2d_nhwc_hwc linalg.depthwise_conv_2d_nchw_chw
//
// Each channel `c` has a filter of its own, and channels are not summed. That takes far fewer multiplications than a
// full convolution. The window moves by `strides`, and its taps are `dilations` apart. Nothing is padded, so the output
// is smaller than the image.

func.func @nhwc_hwc(%image: tensor<1x8x8x5xf32>, %filter: tensor<3x3x5xf32>,
                    %sums: tensor<1x6x6x5xf32>) -> tensor<1x6x6x5xf32> {
  %result = linalg.depthwise_conv_2d_nhwc_hwc
    {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>}
    ins(%image, %filter : tensor<1x8x8x5xf32>, tensor<3x3x5xf32>)
    outs(%sums : tensor<1x6x6x5xf32>) -> tensor<1x6x6x5xf32>
  return %result : tensor<1x6x6x5xf32>
}

func.func @nchw_chw(%image: tensor<1x5x8x8xf32>, %filter: tensor<5x3x3xf32>,
                    %sums: tensor<1x5x6x6xf32>) -> tensor<1x5x6x6xf32> {
  %result = linalg.depthwise_conv_2d_nchw_chw
    {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>}
    ins(%image, %filter : tensor<1x5x8x8xf32>, tensor<5x3x3xf32>)
    outs(%sums : tensor<1x5x6x6xf32>) -> tensor<1x5x6x6xf32>
  return %result : tensor<1x5x6x6xf32>
}

// -----
// op: linalg.depthwise_conv_3d_ndhwc_dhwc linalg.depthwise_conv_3d_ncdhw_cdhw
//
// Each channel `c` has a filter of its own, and channels are not summed. That takes far fewer multiplications than a
// full convolution. The window moves by `strides`, and its taps are `dilations` apart. Nothing is padded, so the output
// is smaller than the image.

func.func @ndhwc_dhwc(%image: tensor<1x8x8x8x5xf32>, %filter: tensor<3x3x3x5xf32>,
                      %sums: tensor<1x6x6x6x5xf32>) -> tensor<1x6x6x6x5xf32> {
  %result = linalg.depthwise_conv_3d_ndhwc_dhwc
    {dilations = dense<1> : tensor<3xi64>, strides = dense<1> : tensor<3xi64>}
    ins(%image, %filter : tensor<1x8x8x8x5xf32>, tensor<3x3x3x5xf32>)
    outs(%sums : tensor<1x6x6x6x5xf32>) -> tensor<1x6x6x6x5xf32>
  return %result : tensor<1x6x6x6x5xf32>
}

func.func @ncdhw_cdhw(%image: tensor<1x5x8x8x8xf32>, %filter: tensor<5x3x3x3xf32>,
                      %sums: tensor<1x5x6x6x6xf32>) -> tensor<1x5x6x6x6xf32> {
  %result = linalg.depthwise_conv_3d_ncdhw_cdhw
    {dilations = dense<1> : tensor<3xi64>, strides = dense<1> : tensor<3xi64>}
    ins(%image, %filter : tensor<1x5x8x8x8xf32>, tensor<5x3x3x3xf32>)
    outs(%sums : tensor<1x5x6x6x6xf32>) -> tensor<1x5x6x6x6xf32>
  return %result : tensor<1x5x6x6x6xf32>
}

// -----
// op: linalg.depthwise_conv_1d_nwc_wcm linalg.depthwise_conv_2d_nhwc_hwcm linalg.depthwise_conv_3d_ndhwc_dhwcm
//
// Each input channel `c` has `m` filters, and so gives `m` output channels; channels are not summed. The window moves
// by `strides`, and its taps are `dilations` apart. Nothing is padded, so the output is smaller than the image.

func.func @nwc_wcm(%image: tensor<1x8x5xf32>, %filter: tensor<3x5x2xf32>,
                   %sums: tensor<1x6x5x2xf32>) -> tensor<1x6x5x2xf32> {
  %result = linalg.depthwise_conv_1d_nwc_wcm
    {dilations = dense<1> : tensor<1xi64>, strides = dense<1> : tensor<1xi64>}
    ins(%image, %filter : tensor<1x8x5xf32>, tensor<3x5x2xf32>)
    outs(%sums : tensor<1x6x5x2xf32>) -> tensor<1x6x5x2xf32>
  return %result : tensor<1x6x5x2xf32>
}

func.func @nhwc_hwcm(%image: tensor<1x8x8x5xf32>, %filter: tensor<3x3x5x2xf32>,
                     %sums: tensor<1x6x6x5x2xf32>) -> tensor<1x6x6x5x2xf32> {
  %result = linalg.depthwise_conv_2d_nhwc_hwcm
    {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>}
    ins(%image, %filter : tensor<1x8x8x5xf32>, tensor<3x3x5x2xf32>)
    outs(%sums : tensor<1x6x6x5x2xf32>) -> tensor<1x6x6x5x2xf32>
  return %result : tensor<1x6x6x5x2xf32>
}

func.func @ndhwc_dhwcm(%image: tensor<1x8x8x8x5xf32>, %filter: tensor<3x3x3x5x2xf32>,
                       %sums: tensor<1x6x6x6x5x2xf32>) -> tensor<1x6x6x6x5x2xf32> {
  %result = linalg.depthwise_conv_3d_ndhwc_dhwcm
    {dilations = dense<1> : tensor<3xi64>, strides = dense<1> : tensor<3xi64>}
    ins(%image, %filter : tensor<1x8x8x8x5xf32>, tensor<3x3x3x5x2xf32>)
    outs(%sums : tensor<1x6x6x6x5x2xf32>) -> tensor<1x6x6x6x5x2xf32>
  return %result : tensor<1x6x6x6x5x2xf32>
}

// -----
// op: linalg.depthwise_conv_2d_nhwc_hwc_q linalg.depthwise_conv_2d_nhwc_hwcm_q
//
// These are the quantized forms of the ops without `_q`. Two more inputs are the zero points of image and filter, which
// are subtracted from their elements after those are widened to the type of the output.

func.func @nhwc_hwc_q(%image: tensor<1x8x8x5xi8>, %filter: tensor<3x3x5xi8>,
                      %image_zero: i32, %filter_zero: i32, %sums: tensor<1x6x6x5xi32>)
    -> tensor<1x6x6x5xi32> {
  %result = linalg.depthwise_conv_2d_nhwc_hwc_q
    {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>}
    ins(%image, %filter, %image_zero, %filter_zero : tensor<1x8x8x5xi8>, tensor<3x3x5xi8>,
        i32, i32) outs(%sums : tensor<1x6x6x5xi32>) -> tensor<1x6x6x5xi32>
  return %result : tensor<1x6x6x5xi32>
}

func.func @nhwc_hwcm_q(%image: tensor<1x8x8x5xi8>, %filter: tensor<3x3x5x2xi8>,
                       %image_zero: i32, %filter_zero: i32, %sums: tensor<1x6x6x5x2xi32>)
    -> tensor<1x6x6x5x2xi32> {
  %result = linalg.depthwise_conv_2d_nhwc_hwcm_q
    {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>}
    ins(%image, %filter, %image_zero, %filter_zero : tensor<1x8x8x5xi8>, tensor<3x3x5x2xi8>,
        i32, i32) outs(%sums : tensor<1x6x6x5x2xi32>) -> tensor<1x6x6x5x2xi32>
  return %result : tensor<1x6x6x5x2xi32>
}
