// One 3x3 layer of a convolutional network.
func.func @kernel(%image: memref<1x58x58x32xf32>, %filter: memref<3x3x32x64xf32>, %out: memref<1x56x56x64xf32>) {
  linalg.conv_2d_nhwc_hwcf ins(%image, %filter : memref<1x58x58x32xf32>, memref<3x3x32x64xf32>)
                           outs(%out : memref<1x56x56x64xf32>)
  return
}
