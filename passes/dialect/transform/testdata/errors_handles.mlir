// RUN: opt --transform-interpreter --split-input-file --verify-diagnostics
func.func @f(%x: f32) -> f32 {
  // expected-note @+1 {{the payload op is here}}
  %0 = arith.negf %x : f32
  return %0 : f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["arith.negf"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{no op around it meets the conditions}}
    %0 = transform.get_parent_op %op {op_name = "scf.for"} : (!transform.any_op) -> !transform.any_op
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
    // expected-error @+1 {{it has no operand #0 that an op defines}}
    %0 = transform.get_producer_of_operand %op[0] : (!transform.any_op) -> !transform.any_op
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
    // expected-error @+1 {{it has no result #1}}
    %0 = transform.get_consumers_of_result %op[1] : (!transform.any_op) -> !transform.any_op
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
    // expected-error @+1 {{it has 1 result}}
    %0 = transform.get_result %op[-2] : (!transform.any_op) -> !transform.any_value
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
    // expected-error @+1 {{the type of the handle allows only 'arith.addf'}}
    %0 = transform.cast %op : !transform.any_op to !transform.op<"arith.addf">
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
    %size = transform.param.constant 4 : i64 -> !transform.param<i64>
    %both = transform.merge_handles %size, %size : !transform.param<i64>
    // expected-error @+1 {{the parameter must hold one attribute}}
    transform.annotate %op "sizes" = %both : !transform.any_op, !transform.param<i64>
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
    %twice = transform.merge_handles %op, %op : !transform.any_op
    // expected-error @+1 {{the handle points at it twice}}
    %0 = transform.structured.generalize %twice : (!transform.any_op) -> !transform.any_op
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
    %size = transform.param.constant "four" -> !transform.any_param
    // expected-error @+1 {{is not an integer}}
    %0:2 = transform.structured.tile_using_for %op tile_sizes [%size] : (!transform.any_op, !transform.any_param)
      -> (!transform.any_op, !transform.any_op)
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
    // expected-error @+1 {{'linalg.fill' does not give one index ahead of the target}}
    %0:2 = transform.structured.tile_using_forall %op tile_sizes *(%op) : (!transform.any_op, !transform.any_op)
      -> (!transform.any_op, !transform.any_op)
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
    %none = transform.structured.match ops{["arith.constant"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{must stand for one size, or one for each target}}
    %0 = transform.structured.pack %op packed_sizes = [%none] : (!transform.any_op, !transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%n: index, %m: memref<8xf32>, %x: f32) {
  %size = arith.addi %n, %n : index
  // expected-note @+1 {{the payload op is here}}
  linalg.fill ins(%x : f32) outs(%m : memref<8xf32>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
    %size = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{the vector_sizes must be constants}}
    transform.structured.vectorize %op vector_sizes [%size] : !transform.any_op, !transform.any_op
    transform.yield
  }
}
