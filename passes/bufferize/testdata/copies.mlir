// RUN: opt --one-shot-bufferize=bufferize-function-boundaries --remarks-filter=. --split-input-file --verify-diagnostics
func.func @read_later(%t: tensor<4xf32>, %v: f32, %i: index) -> (tensor<4xf32>, f32) {
  // expected-remark @+1 {{gets a copy: otherwise 'tensor.insert' on line 4 would overwrite what 'tensor.extract' on line 5 still has to read}}
  %0 = tensor.insert %v into %t[%i] : tensor<4xf32>
  %1 = tensor.extract %t[%i] : tensor<4xf32>
  return %0, %1 : tensor<4xf32>, f32
}

// -----

func.func @slice_in_place(%t: tensor<8xf32>, %v: f32) -> tensor<8xf32> {
  %0 = tensor.extract_slice %t[2] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %1 = linalg.fill ins(%v : f32) outs(%0 : tensor<4xf32>) -> tensor<4xf32>
  %2 = tensor.insert_slice %1 into %t[2] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %2 : tensor<8xf32>
}

// -----

func.func @constant(%v: f32) -> tensor<2xf32> {
  %t = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  // expected-remark @+1 {{gets a new buffer: otherwise 'linalg.fill'}}
  %0 = linalg.fill ins(%v : f32) outs(%t : tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

func.func @elementwise(%t: tensor<2xf32>) -> tensor<2xf32> {
  // expected-error @+1 {{run --convert-elementwise-to-linalg first}}
  %0 = arith.negf %t : tensor<2xf32>
  return %0 : tensor<2xf32>
}
