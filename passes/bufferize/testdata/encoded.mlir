// RUN: opt --one-shot-bufferize

func.func @f(%t: tensor<4xf32, "compressed">, %i: index) -> f32 {
  %x = tensor.extract %t[%i] : tensor<4xf32, "compressed">
  return %x : f32
}

// OUTPUT:
<stdin>:4:8: error: 'tensor.extract' op has a tensor<4xf32, "compressed">, whose encoding a buffer can't keep
  %x = tensor.extract %t[%i] : tensor<4xf32, "compressed">
       ^
exit status 1
