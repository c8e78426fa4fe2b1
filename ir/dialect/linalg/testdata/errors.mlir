// RUN: opt --split-input-file --verify-diagnostics
func.func @f(%a: memref<2x3xf32>, %b: memref<4x5xf32>, %c: memref<2x5xf32>) {
  // expected-error @+1 {{indexes dimension 0 of operand #1 from 0 to 2, but its size is 4}}
  linalg.matmul ins(%a, %b : memref<2x3xf32>, memref<4x5xf32>) outs(%c : memref<2x5xf32>)
  return
}

// -----

func.func @f(%a: memref<2xi32>) {
  // expected-error @+1 {{can't compute 'exp'}}
  linalg.exp ins(%a : memref<2xi32>) outs(%a : memref<2xi32>)
  return
}

// -----

func.func @f(%a: tensor<5xf32>, %tiles: tensor<3x2xf32>) {
  // expected-error @+1 {{needs a 'padding_value'}}
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [2] into %tiles : tensor<5xf32> -> tensor<3x2xf32>
  return
}
