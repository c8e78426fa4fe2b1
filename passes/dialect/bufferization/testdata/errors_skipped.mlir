// RUN: opt --one-shot-bufferize=disable-patterns=bufferize --split-input-file --verify-diagnostics
func.func @f(%t: tensor<4xf32>, %i: index) -> f32 {
  // expected-error @+1 {{can't be left out of the step}}
  %element = tensor.extract %t[%i] : tensor<4xf32>
  return %element : f32
}
