// title: A convolution, spelled out
// topic: Lowering
// look: One named op stands for four loops. The input's index is the sum of two of them.
// pass: --convert-linalg-to-affine-loops

func.func @edges(%image: memref<18x18xf32>,
                 %kernel: memref<3x3xf32>,
                 %out: memref<16x16xf32>) {
  linalg.conv_2d
    ins(%image, %kernel
      : memref<18x18xf32>, memref<3x3xf32>)
    outs(%out : memref<16x16xf32>)
  return
}
