// RUN: opt --split-input-file --verify-diagnostics
func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{expected a dictionary with 'indexing_maps' and 'iterator_types'}}
  linalg.generic {indexing_maps = []} outs(%m : memref<4xf32>)
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{an iterator type is "parallel" or "reduction"}}
  linalg.generic {indexing_maps = [], iterator_types = ["window"]} outs(%m : memref<4xf32>)
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{must end the region of a structured op}}
  linalg.yield
}

// -----

func.func @f(%m: memref<4xf32>, %n: index) {
  linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      outs(%m : memref<4xf32>) {
  ^bb0(%out: f32):
    // expected-error @+1 {{gives [index], but the outputs of 'linalg.generic' have the elements [f32]}}
    linalg.yield %n : index
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{must stand directly in a structured op}}
  %0 = linalg.index 0 : index
  return
}

// -----

func.func @f(%m: memref<4xindex>) {
  linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      outs(%m : memref<4xindex>) {
  ^bb0(%out: index):
    // expected-error @+1 {{asks for loop 1, but 'linalg.generic' has 1 loop}}
    %0 = linalg.index 1 : index
    linalg.yield %0 : index
  }
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{needs a region that ends with linalg.yield}}
  linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      outs(%m : memref<4xf32>) {
  ^bb0(%out: f32):
    ub.unreachable
  }
  return
}

// -----

func.func @f(%a: memref<4xf32>, %m: memref<4xf32>) {
  // expected-error @+1 {{needs a region that takes an element of each operand}}
  linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>,
                       affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : memref<4xf32>) outs(%m : memref<4xf32>) {
  ^bb0(%out: f32):
    linalg.yield %out : f32
  }
  return
}

// -----

func.func @f(%a: memref<*xf32>, %m: memref<4xf32>) {
  // expected-error @+1 {{needs operands of known rank}}
  linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>,
                       affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : memref<*xf32>) outs(%m : memref<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %out : f32
  }
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{needs outputs that are tensors or buffers}}
  linalg.softmax dimension(0) ins(%v : vector<4xf32>) outs(%v : vector<4xf32>)
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %m: memref<4xf32>) {
  // expected-error @+1 {{can't mix tensors and buffers}}
  linalg.copy ins(%t : tensor<4xf32>) outs(%m : memref<4xf32>)
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error @+1 {{needs a result of the type of each output}}
  linalg.copy ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>)
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{has no tensor among its outputs, so it can't have results}}
  %0 = linalg.copy ins(%m : memref<4xf32>) outs(%m : memref<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{has 2 indexing maps for 1 operand}}
  linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>,
                       affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      outs(%m : memref<4xf32>) {
  ^bb0(%out: f32):
    linalg.yield %out : f32
  }
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{has 2 loops, so indexing map #0 needs as many dimensions and no symbol}}
  linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>],
      iterator_types = ["parallel", "parallel"]}
      outs(%m : memref<4xf32>) {
  ^bb0(%out: f32):
    linalg.yield %out : f32
  }
  return
}

// -----

func.func @f(%m: memref<4x4xf32>) {
  // expected-error @+1 {{but memref<4x4xf32> has rank 2}}
  linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      outs(%m : memref<4x4xf32>) {
  ^bb0(%out: f32):
    linalg.yield %out : f32
  }
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{has no range for loop d1}}
  linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      outs(%m : memref<4xf32>) {
  ^bb0(%out: f32):
    linalg.yield %out : f32
  }
  return
}

// -----

func.func @f(%a: memref<4xf32>, %m: memref<4xf32>) {
  // expected-error @+1 {{indexes dimension 0 of operand #0 from 1 to 4, but its size is 4}}
  linalg.generic {
      indexing_maps = [affine_map<(i) -> (i + 1)>,
                       affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : memref<4xf32>) outs(%m : memref<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  }
  return
}
