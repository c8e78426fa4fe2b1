// op: linalg.pooling_nhwc_max linalg.pooling_nhwc_min linalg.pooling_nchw_max
//
// The window moves by `strides`; the elements of the second input are never read. The output takes part in the
// comparison, so fill it first with the least value for a maximum, or the greatest for a minimum. Integers are taken as
// signed, and a NaN in a window gives NaN.

func.func @nhwc_max(%image: tensor<1x8x8x5xf32>, %window: tensor<2x2xf32>,
                    %start: tensor<1x4x4x5xf32>) -> tensor<1x4x4x5xf32> {
  %result = linalg.pooling_nhwc_max
    {dilations = dense<1> : tensor<2xi64>, strides = dense<2> : tensor<2xi64>}
    ins(%image, %window : tensor<1x8x8x5xf32>, tensor<2x2xf32>)
    outs(%start : tensor<1x4x4x5xf32>) -> tensor<1x4x4x5xf32>
  return %result : tensor<1x4x4x5xf32>
}

func.func @nhwc_min(%image: tensor<1x8x8x5xf32>, %window: tensor<2x2xf32>,
                    %start: tensor<1x4x4x5xf32>) -> tensor<1x4x4x5xf32> {
  %result = linalg.pooling_nhwc_min
    {dilations = dense<1> : tensor<2xi64>, strides = dense<2> : tensor<2xi64>}
    ins(%image, %window : tensor<1x8x8x5xf32>, tensor<2x2xf32>)
    outs(%start : tensor<1x4x4x5xf32>) -> tensor<1x4x4x5xf32>
  return %result : tensor<1x4x4x5xf32>
}

func.func @nchw_max(%image: tensor<1x5x8x8xf32>, %window: tensor<2x2xf32>,
                    %start: tensor<1x5x4x4xf32>) -> tensor<1x5x4x4xf32> {
  %result = linalg.pooling_nchw_max
    {dilations = dense<1> : tensor<2xi64>, strides = dense<2> : tensor<2xi64>}
    ins(%image, %window : tensor<1x5x8x8xf32>, tensor<2x2xf32>)
    outs(%start : tensor<1x5x4x4xf32>) -> tensor<1x5x4x4xf32>
  return %result : tensor<1x5x4x4xf32>
}

// -----
// op: linalg.pooling_nhwc_sum linalg.pooling_nchw_sum
//
// The window moves by `strides`; the elements of the second input are never read. The sums start from the output, so
// fill that with zeros first. Dividing them by the size of the window gives average pooling.

func.func @nhwc_sum(%image: tensor<1x8x8x5xf32>, %window: tensor<2x2xf32>,
                    %start: tensor<1x4x4x5xf32>) -> tensor<1x4x4x5xf32> {
  %result = linalg.pooling_nhwc_sum
    {dilations = dense<1> : tensor<2xi64>, strides = dense<2> : tensor<2xi64>}
    ins(%image, %window : tensor<1x8x8x5xf32>, tensor<2x2xf32>)
    outs(%start : tensor<1x4x4x5xf32>) -> tensor<1x4x4x5xf32>
  return %result : tensor<1x4x4x5xf32>
}

func.func @nchw_sum(%image: tensor<1x5x8x8xf32>, %window: tensor<2x2xf32>,
                    %start: tensor<1x5x4x4xf32>) -> tensor<1x5x4x4xf32> {
  %result = linalg.pooling_nchw_sum
    {dilations = dense<1> : tensor<2xi64>, strides = dense<2> : tensor<2xi64>}
    ins(%image, %window : tensor<1x5x8x8xf32>, tensor<2x2xf32>)
    outs(%start : tensor<1x5x4x4xf32>) -> tensor<1x5x4x4xf32>
  return %result : tensor<1x5x4x4xf32>
}

// -----
// op: linalg.pooling_nwc_max linalg.pooling_nwc_min linalg.pooling_ncw_max
//
// The window moves by `strides`; the elements of the second input are never read. The output takes part in the
// comparison, so fill it first with the least value for a maximum, or the greatest for a minimum. These slide along one
// dimension, `w`.

func.func @nwc_max(%image: tensor<1x8x5xf32>, %window: tensor<2xf32>,
                   %start: tensor<1x4x5xf32>) -> tensor<1x4x5xf32> {
  %result = linalg.pooling_nwc_max
    {dilations = dense<1> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>}
    ins(%image, %window : tensor<1x8x5xf32>, tensor<2xf32>) outs(%start : tensor<1x4x5xf32>)
    -> tensor<1x4x5xf32>
  return %result : tensor<1x4x5xf32>
}

func.func @nwc_min(%image: tensor<1x8x5xf32>, %window: tensor<2xf32>,
                   %start: tensor<1x4x5xf32>) -> tensor<1x4x5xf32> {
  %result = linalg.pooling_nwc_min
    {dilations = dense<1> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>}
    ins(%image, %window : tensor<1x8x5xf32>, tensor<2xf32>) outs(%start : tensor<1x4x5xf32>)
    -> tensor<1x4x5xf32>
  return %result : tensor<1x4x5xf32>
}

func.func @ncw_max(%image: tensor<1x5x8xf32>, %window: tensor<2xf32>,
                   %start: tensor<1x5x4xf32>) -> tensor<1x5x4xf32> {
  %result = linalg.pooling_ncw_max
    {dilations = dense<1> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>}
    ins(%image, %window : tensor<1x5x8xf32>, tensor<2xf32>) outs(%start : tensor<1x5x4xf32>)
    -> tensor<1x5x4xf32>
  return %result : tensor<1x5x4xf32>
}

// -----
// op: linalg.pooling_nwc_sum linalg.pooling_ncw_sum linalg.pooling_ndhwc_sum
//
// The window moves by `strides`; the elements of the second input are never read. The sums start from the output, so
// fill that with zeros first. Dividing them by the size of the window gives average pooling.

func.func @nwc_sum(%image: tensor<1x8x5xf32>, %window: tensor<2xf32>,
                   %start: tensor<1x4x5xf32>) -> tensor<1x4x5xf32> {
  %result = linalg.pooling_nwc_sum
    {dilations = dense<1> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>}
    ins(%image, %window : tensor<1x8x5xf32>, tensor<2xf32>) outs(%start : tensor<1x4x5xf32>)
    -> tensor<1x4x5xf32>
  return %result : tensor<1x4x5xf32>
}

func.func @ncw_sum(%image: tensor<1x5x8xf32>, %window: tensor<2xf32>,
                   %start: tensor<1x5x4xf32>) -> tensor<1x5x4xf32> {
  %result = linalg.pooling_ncw_sum
    {dilations = dense<1> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>}
    ins(%image, %window : tensor<1x5x8xf32>, tensor<2xf32>) outs(%start : tensor<1x5x4xf32>)
    -> tensor<1x5x4xf32>
  return %result : tensor<1x5x4xf32>
}

func.func @ndhwc_sum(%image: tensor<1x8x8x8x5xf32>, %window: tensor<2x2x2xf32>,
                     %start: tensor<1x4x4x4x5xf32>) -> tensor<1x4x4x4x5xf32> {
  %result = linalg.pooling_ndhwc_sum
    {dilations = dense<1> : tensor<3xi64>, strides = dense<2> : tensor<3xi64>}
    ins(%image, %window : tensor<1x8x8x8x5xf32>, tensor<2x2x2xf32>)
    outs(%start : tensor<1x4x4x4x5xf32>) -> tensor<1x4x4x4x5xf32>
  return %result : tensor<1x4x4x4x5xf32>
}

// -----
// op: linalg.pooling_ndhwc_max linalg.pooling_ndhwc_min
//
// The window moves by `strides`; the elements of the second input are never read. The output takes part in the
// comparison, so fill it first with the least value for a maximum, or the greatest for a minimum. These slide through a
// volume.

func.func @ndhwc_max(%image: tensor<1x8x8x8x5xf32>, %window: tensor<2x2x2xf32>,
                     %start: tensor<1x4x4x4x5xf32>) -> tensor<1x4x4x4x5xf32> {
  %result = linalg.pooling_ndhwc_max
    {dilations = dense<1> : tensor<3xi64>, strides = dense<2> : tensor<3xi64>}
    ins(%image, %window : tensor<1x8x8x8x5xf32>, tensor<2x2x2xf32>)
    outs(%start : tensor<1x4x4x4x5xf32>) -> tensor<1x4x4x4x5xf32>
  return %result : tensor<1x4x4x4x5xf32>
}

func.func @ndhwc_min(%image: tensor<1x8x8x8x5xf32>, %window: tensor<2x2x2xf32>,
                     %start: tensor<1x4x4x4x5xf32>) -> tensor<1x4x4x4x5xf32> {
  %result = linalg.pooling_ndhwc_min
    {dilations = dense<1> : tensor<3xi64>, strides = dense<2> : tensor<3xi64>}
    ins(%image, %window : tensor<1x8x8x8x5xf32>, tensor<2x2x2xf32>)
    outs(%start : tensor<1x4x4x4x5xf32>) -> tensor<1x4x4x4x5xf32>
  return %result : tensor<1x4x4x4x5xf32>
}

// -----
// op: linalg.pooling_nwc_max_unsigned linalg.pooling_nwc_min_unsigned linalg.pooling_nhwc_max_unsigned
// op: linalg.pooling_nhwc_min_unsigned
//
// The window moves by `strides`; the elements of the second input are never read. The output takes part in the
// comparison, so fill it first with the least value for a maximum, or the greatest for a minimum. Integers are widened
// and compared as unsigned.

func.func @nwc_max_unsigned(%image: tensor<1x8x5xi8>, %window: tensor<2xi8>,
                            %start: tensor<1x4x5xi8>) -> tensor<1x4x5xi8> {
  %result = linalg.pooling_nwc_max_unsigned
    {dilations = dense<1> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>}
    ins(%image, %window : tensor<1x8x5xi8>, tensor<2xi8>) outs(%start : tensor<1x4x5xi8>)
    -> tensor<1x4x5xi8>
  return %result : tensor<1x4x5xi8>
}

func.func @nwc_min_unsigned(%image: tensor<1x8x5xi8>, %window: tensor<2xi8>,
                            %start: tensor<1x4x5xi8>) -> tensor<1x4x5xi8> {
  %result = linalg.pooling_nwc_min_unsigned
    {dilations = dense<1> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>}
    ins(%image, %window : tensor<1x8x5xi8>, tensor<2xi8>) outs(%start : tensor<1x4x5xi8>)
    -> tensor<1x4x5xi8>
  return %result : tensor<1x4x5xi8>
}

func.func @nhwc_max_unsigned(%image: tensor<1x8x8x5xi8>, %window: tensor<2x2xi8>,
                             %start: tensor<1x4x4x5xi8>) -> tensor<1x4x4x5xi8> {
  %result = linalg.pooling_nhwc_max_unsigned
    {dilations = dense<1> : tensor<2xi64>, strides = dense<2> : tensor<2xi64>}
    ins(%image, %window : tensor<1x8x8x5xi8>, tensor<2x2xi8>)
    outs(%start : tensor<1x4x4x5xi8>) -> tensor<1x4x4x5xi8>
  return %result : tensor<1x4x4x5xi8>
}

func.func @nhwc_min_unsigned(%image: tensor<1x8x8x5xi8>, %window: tensor<2x2xi8>,
                             %start: tensor<1x4x4x5xi8>) -> tensor<1x4x4x5xi8> {
  %result = linalg.pooling_nhwc_min_unsigned
    {dilations = dense<1> : tensor<2xi64>, strides = dense<2> : tensor<2xi64>}
    ins(%image, %window : tensor<1x8x8x5xi8>, tensor<2x2xi8>)
    outs(%start : tensor<1x4x4x5xi8>) -> tensor<1x4x4x5xi8>
  return %result : tensor<1x4x4x5xi8>
}
