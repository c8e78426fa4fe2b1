// RUN: opt --transform-interpreter --split-input-file --verify-diagnostics
func.func @f(%m: memref<8xf32>, %x: f32) {
  // expected-note @+1 {{the payload op is here}}
  linalg.fill ins(%x : f32) outs(%m : memref<8xf32>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{it must be on tensors, use no linalg.index, and get a size for each of its 1 loops}}
    %0 = transform.structured.pack %op packed_sizes = [4] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%signal: tensor<8xf32>, %filter: tensor<3xf32>, %sums: tensor<6xf32>) -> tensor<6xf32> {
  // expected-note @+1 {{the payload op is here}}
  %0 = linalg.conv_1d ins(%signal, %filter : tensor<8xf32>, tensor<3xf32>) outs(%sums : tensor<6xf32>) -> tensor<6xf32>
  return %0 : tensor<6xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.conv_1d"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{operand #0 is not an array of numbers that loop d0 indexes once and by itself}}
    %0 = transform.structured.pack %op packed_sizes = [2, 0] : (!transform.any_op) -> !transform.any_op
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
    // expected-error @+1 {{would change a reduction that is not a sum of products}}
    %0 = transform.structured.pack %op packed_sizes = [4] : (!transform.any_op) -> !transform.any_op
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
    %0:3 = transform.structured.lower_pack %op : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%t: tensor<7xf32>, %sum: tensor<f32>) -> tensor<f32> {
  // expected-note @+1 {{the payload op is here}}
  %0 = linalg.dot ins(%t, %t : tensor<7xf32>, tensor<7xf32>) outs(%sum : tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.dot"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{get a padding value for each operand}}
    %0:3 = transform.structured.pad %op {padding_dimensions = [0]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op,
      !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%t: tensor<7xf32>, %sum: tensor<f32>) -> tensor<f32> {
  // expected-note @+1 {{the payload op is here}}
  %0 = linalg.dot ins(%t, %t : tensor<7xf32>, tensor<7xf32>) outs(%sum : tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.dot"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{operand #0 needs a padding value of type f32}}
    %0:3 = transform.structured.pad %op pad_to_multiple_of [4] {padding_dimensions = [0], padding_values = [0, 0, 0]}
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%t: tensor<7xf32>, %sum: tensor<f32>) -> tensor<f32> {
  // expected-note @+1 {{the payload op is here}}
  %0 = linalg.dot ins(%t, %t : tensor<7xf32>, tensor<7xf32>) outs(%sum : tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.dot"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{'memref.copy' is not an op to copy back with}}
    %0:3 = transform.structured.pad %op {copy_back_op = "memref.copy"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op,
      !transform.any_op)
    transform.yield
  }
}

// -----

func.func @f(%signal: tensor<8xf32>, %filter: tensor<3xf32>, %sums: tensor<6xf32>) -> tensor<6xf32> {
  // expected-note @+1 {{the payload op is here}}
  %0 = linalg.conv_1d ins(%signal, %filter : tensor<8xf32>, tensor<3xf32>) outs(%sums : tensor<6xf32>) -> tensor<6xf32>
  return %0 : tensor<6xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.conv_1d"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{its padded operands would not fit each other}}
    %0:3 = transform.structured.pad %op pad_to_multiple_of [4]
      {padding_dimensions = [0], padding_values = [0.0 : f32, 0.0 : f32, 0.0 : f32]}
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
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
    // expected-error @+1 {{it must stand in an scf.for and have a static shape}}
    %0 = transform.structured.hoist_pad %op by 2 loops : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%n: index, %m: memref<8xf32>, %t: tensor<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %loaded = memref.load %m[%i] : memref<8xf32>
    // expected-note @+1 {{the payload op is here}}
    %0 = tensor.pad %t low[0] high[1] {
    ^bb0(%at: index):
      tensor.yield %loaded : f32
    } : tensor<4xf32> to tensor<5xf32>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["tensor.pad"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{it depends on a value that the loops carry, or on an op with effects}}
    %0 = transform.structured.hoist_pad %op by 2 loops : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%n: index, %t: tensor<4xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %i step %c1 {
      // expected-note @+1 {{the payload op is here}}
      %0 = tensor.pad %t low[0] high[1] {
      ^bb0(%at: index):
        tensor.yield %j : index
      } : tensor<4xindex> to tensor<5xindex>
    }
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["tensor.pad"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{are not known ahead of the outermost}}
    %0 = transform.structured.hoist_pad %op by 2 loops : (!transform.any_op) -> !transform.any_op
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
    // expected-error @+1 {{none of the operands to promote is a memref.subview}}
    %0 = transform.structured.promote %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%n: index, %t: tensor<?xf32>, %k: index, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %part = tensor.extract_slice %t[%k] [4] [1] : tensor<?xf32> to tensor<4xf32>
    // expected-note @+1 {{the payload op is here}}
    %0 = tensor.pad %part low[0] high[1] {
    ^bb0(%at: index):
      tensor.yield %x : f32
    } : tensor<4xf32> to tensor<5xf32>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["tensor.pad"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{it may be out of bounds, and a loop that}}
    %0 = transform.structured.hoist_pad %op by 1 loops : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%t: tensor<4x4xf32>, %x: f32) -> tensor<4x4xf32> {
  // expected-note @+1 {{the payload op is here}}
  %0 = linalg.fill ins(%x : f32) outs(%t : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %0 : tensor<4x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{its paddings can't be transposed here}}
    %0:3 = transform.structured.pad %op {transpose_paddings = [[], [1, 0]]}
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
