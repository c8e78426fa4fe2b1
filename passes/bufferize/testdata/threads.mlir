// RUN: opt --one-shot-bufferize --remarks-filter=. --verify-diagnostics
func.func @scratch(%values: memref<4xf32>) {
  %scratch = tensor.empty() : tensor<f32>
  affine.parallel (%i) = (0) to (4) {
    %v = affine.load %values[%i] : memref<4xf32>
    // expected-remark @+1 {{would write to the same buffer from every thread}}
    %filled = tensor.insert %v into %scratch[] : tensor<f32>
    %x = tensor.extract %filled[] : tensor<f32>
    affine.store %x, %values[%i] : memref<4xf32>
  }
  return
}
