// RUN: opt --transform-interpreter --split-input-file --verify-diagnostics
func.func @f(%m: memref<0xf32>, %x: f32) {
  // expected-note @+1 {{the payload op is here}}
  linalg.fill ins(%x : f32) outs(%m : memref<0xf32>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{it has no elements}}
    transform.structured.vectorize %op : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%t: tensor<?xf32>, %x: f32) -> tensor<?xf32> {
  // expected-note @+1 {{the payload op is here}}
  %0 = linalg.fill ins(%x : f32) outs(%t : tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{its sizes [?] are not all static}}
    transform.structured.vectorize %op : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%m: memref<8xf32>, %x: f32) {
  // expected-note @+1 {{the payload op is here}}
  linalg.fill ins(%x : f32) outs(%m : memref<8xf32>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{it needs a vector size of at least each of its sizes [8]}}
    transform.structured.vectorize %op vector_sizes [4] : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%t: tensor<8xcomplex<f32>>) -> tensor<8xcomplex<f32>> {
  // expected-note @+1 {{the payload op is here}}
  %0 = linalg.copy ins(%t : tensor<8xcomplex<f32>>) outs(%t : tensor<8xcomplex<f32>>) -> tensor<8xcomplex<f32>>
  return %0 : tensor<8xcomplex<f32>>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.copy"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{has elements that vectors can't hold}}
    transform.structured.vectorize %op : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%t: tensor<8xf32>, %last: tensor<1xf32>) -> tensor<1xf32> {
  // expected-note @+1 {{the payload op is here}}
  %0 = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>,
                       affine_map<(i) -> (0)>],
      iterator_types = ["reduction"]}
      ins(%t : tensor<8xf32>) outs(%last : tensor<1xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<1xf32>
  return %0 : tensor<1xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{output #0 is not indexed by distinct loops}}
    transform.structured.vectorize %op : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%t: tensor<7xf32>, %start: tensor<f32>) -> tensor<f32> {
  // expected-note @+1 {{the payload op is here}}
  %0 = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>,
                       affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      ins(%t : tensor<7xf32>) outs(%start : tensor<f32>) {
  ^bb0(%in: f32, %out: f32):
    %1 = arith.subf %in, %out : f32
    linalg.yield %1 : f32
  } -> tensor<f32>
  return %0 : tensor<f32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{output #0 is not updated by one op that vectors can reduce with}}
    transform.structured.vectorize %op : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%m: memref<8xf32>, %other: memref<f32>) {
  // expected-note @+1 {{the payload op is here}}
  linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      outs(%m : memref<8xf32>) {
  ^bb0(%out: f32):
    %0 = memref.load %other[] : memref<f32>
    linalg.yield %0 : f32
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{its region has 'memref.load', which does not work lane by lane}}
    transform.structured.vectorize %op : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%t: tensor<7xi32>) -> tensor<7xi32> {
  // expected-note @+1 {{the payload op is here}}
  %0 = linalg.div ins(%t, %t : tensor<7xi32>, tensor<7xi32>) outs(%t : tensor<7xi32>) -> tensor<7xi32>
  return %0 : tensor<7xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.div"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{its region has 'arith.divsi', which might trap in the lanes that are masked off}}
    transform.structured.vectorize %op vector_sizes [8] : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%image: tensor<8x8xf32>, %filter: tensor<3x3xf32>, %sums: tensor<6x6xf32>) -> tensor<6x6xf32> {
  // expected-note @+1 {{the payload op is here}}
  %0 = linalg.conv_2d ins(%image, %filter : tensor<8x8xf32>, tensor<3x3xf32>) outs(%sums : tensor<6x6xf32>) -> tensor<6x6xf32>
  return %0 : tensor<6x6xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.conv_2d"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{only windows along one dimension can be vectorized}}
    transform.structured.vectorize %op : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%x: f32) -> f32 {
  // expected-note @+1 {{the payload op is here}}
  %0 = arith.negf %x : f32
  return %0 : f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["arith.negf"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{it does not work on a ranked array of numbers}}
    transform.structured.vectorize %op : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%t: tensor<8xf32>) -> tensor<8xf32> {
  // expected-note @+1 {{the payload op is here}}
  %0 = linalg.softmax dimension(0) ins(%t : tensor<8xf32>) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.softmax"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{'linalg.softmax' is not an op that can be vectorized}}
    transform.structured.vectorize %op : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%t: tensor<4xindex>) -> tensor<6xindex> {
  // expected-note @+1 {{the payload op is here}}
  %0 = tensor.pad %t low[1] high[1] {
  ^bb0(%at: index):
    tensor.yield %at : index
  } : tensor<4xindex> to tensor<6xindex>
  return %0 : tensor<6xindex>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["tensor.pad"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{it must pad only at the end, and with one value}}
    transform.structured.vectorize %op : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%part: tensor<4xf32>, %t: tensor<8xf32>) -> tensor<8xf32> {
  // expected-note @+1 {{the payload op is here}}
  %0 = tensor.insert_slice %part into %t[0] [4] [2] : tensor<4xf32> into tensor<8xf32>
  return %0 : tensor<8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["tensor.insert_slice"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{its slice must be contiguous}}
    transform.structured.vectorize %op : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%t: tensor<8xf32>, %tiles: tensor<?x?xf32>, %n: index) -> tensor<?x?xf32> {
  // expected-note @+1 {{the payload op is here}}
  %0 = linalg.pack %t inner_dims_pos = [0] inner_tiles = [%n] into %tiles : tensor<8xf32> -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.pack"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{its tiles must be static}}
    transform.structured.vectorize %op : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%m: memref<8xf32>, %x: f32) {
  // expected-note @+1 {{the payload op is here}}
  linalg.fill ins(%x : f32) outs(%m : memref<8xf32>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{it is not isolated from above}}
    %0 = transform.structured.vectorize_children_and_apply_patterns %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
