// RUN: opt --split-input-file --verify-diagnostics
func.func @f(%t: tensor<8xf32>, %o: tensor<2x0xf32>) {
  // expected-error @+1 {{needs tile sizes above 0}}
  %0 = linalg.pack %t inner_dims_pos = [0] inner_tiles = [0] into %o : tensor<8xf32> -> tensor<2x0xf32>
  return
}

// -----

func.func @f(%t: tensor<8xf32>, %o: tensor<2x4xf32>) {
  // expected-error @+1 {{needs 'inner_dims_pos' to name a distinct dimension}}
  %0 = linalg.pack %t inner_dims_pos = [1] inner_tiles = [4] into %o : tensor<8xf32> -> tensor<2x4xf32>
  return
}

// -----

func.func @f(%o: tensor<2x4xf32>, %t: tensor<8xf32>) {
  // expected-error @+1 {{needs 'outer_dims_perm' to be a permutation}}
  %0 = linalg.unpack %o outer_dims_perm = [1] inner_dims_pos = [0] inner_tiles = [4] into %t : tensor<2x4xf32> -> tensor<8xf32>
  return
}

// -----

func.func @f(%t: tensor<8xf32>, %o: tensor<2x4xi32>) {
  // expected-error @+1 {{can't change the element type}}
  %0 = linalg.pack %t inner_dims_pos = [0] inner_tiles = [4] into %o : tensor<8xf32> -> tensor<2x4xi32>
  return
}

// -----

func.func @f(%t: tensor<8xf32>, %o: tensor<4x2xf32>) {
  // expected-error @+1 {{tiles tensor<8xf32> to the sizes [2, 4]}}
  %0 = linalg.pack %t inner_dims_pos = [0] inner_tiles = [4] into %o : tensor<8xf32> -> tensor<4x2xf32>
  return
}

// -----

func.func @f(%o: tensor<?x?xf32>, %t: tensor<8xf32>) {
  // expected-error @+1 {{needs 1 value for its dynamic tile sizes, but has 0}}
  %0 = "linalg.unpack"(%o, %t) <{inner_dims_pos = array<i64: 0>, static_inner_tiles = array<i64: -9223372036854775808>}>
    : (tensor<?x?xf32>, tensor<8xf32>) -> tensor<8xf32>
  return
}
