// op: transform.structured.match
// pass: --transform-interpreter
//
// It finds ops of any dialect, inner ones first, and an op must meet all the conditions. The interface is `LinalgOp`,
// `TilingInterface` or `LoopLikeInterface`. Finding nothing is no error: the steps on an empty handle just do nothing.

func.func @prepare(%a: memref<8xf32>, %x: f32, %b: memref<8xf32>, %n: index)
    -> (f32, index) {
  linalg.fill {first} ins(%x : f32) outs(%a : memref<8xf32>)
  linalg.copy ins(%a : memref<8xf32>) outs(%b : memref<8xf32>)
  %sum = arith.addf %x, %x : f32
  %count = arith.addi %n, %n : index
  return %sum, %count : f32, index
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %nest = transform.structured.match interface{LinalgOp} attributes {first} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.annotate %nest "found" : !transform.any_op
    %float = transform.structured.match ops{["arith.addf", "arith.addi"]}
      filter_result_type = f32 in %root : (!transform.any_op) -> !transform.any_op
    transform.annotate %float "found" : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @prepare(%arg0: memref<8xf32>, %arg1: f32, %arg2: memref<8xf32>, %arg3: index) -> (f32, index) {
  linalg.fill {first, found} ins(%arg1 : f32) outs(%arg0 : memref<8xf32>)
  linalg.copy ins(%arg0 : memref<8xf32>) outs(%arg2 : memref<8xf32>)
  %0 = arith.addf %arg1, %arg1 {found} : f32
  %1 = arith.addi %arg3, %arg3 : index
  return %0, %1 : f32, index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match interface{LinalgOp} attributes {first} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.annotate %0 "found" : !transform.any_op
    %1 = transform.structured.match ops{["arith.addf", "arith.addi"]} filter_result_type = f32 in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.annotate %1 "found" : !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.get_parent_op
// pass: --transform-interpreter
//
// The conditions are `op_name` and `isolated_from_above`, and `nth_parent` goes further out. `deduplicate` lists a
// parent once, even if several targets share it. Having no such parent is an error, unless there is
// `allow_empty_results`.

func.func @squares(%x: f32) -> f32 {
  %square = arith.mulf %x, %x : f32
  %fourth = arith.mulf %square, %square : f32
  return %fourth : f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %products = transform.structured.match ops{["arith.mulf"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %function = transform.get_parent_op %products {isolated_from_above, deduplicate}
      : (!transform.any_op) -> !transform.any_op
    transform.annotate %function "multiplies" : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @squares(%arg0: f32) -> f32 attributes {multiplies} {
  %0 = arith.mulf %arg0, %arg0 : f32
  %1 = arith.mulf %0, %0 : f32
  return %1 : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["arith.mulf"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.get_parent_op %0 {deduplicate, isolated_from_above} : (!transform.any_op) -> !transform.any_op
    transform.annotate %1 "multiplies" : !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.get_producer_of_operand transform.get_consumers_of_result
// pass: --transform-interpreter
//
// They follow the flow of values backwards and forwards, as is needed to pick the ops to fuse. An operand that is a
// block argument has no producer, which is an error.

func.func @chain(%x: f32, %y: f32) -> f32 {
  %sum = arith.addf %x, %y : f32
  %product = arith.mulf %sum, %y : f32
  %negated = arith.negf %product : f32
  return %negated : f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %product = transform.structured.match ops{["arith.mulf"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %before = transform.get_producer_of_operand %product[0]
      : (!transform.any_op) -> !transform.any_op
    %after = transform.get_consumers_of_result %product[0]
      : (!transform.any_op) -> !transform.any_op
    transform.annotate %before "producer" : !transform.any_op
    transform.annotate %after "consumer" : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @chain(%arg0: f32, %arg1: f32) -> f32 {
  %0 = arith.addf %arg0, %arg1 {producer} : f32
  %1 = arith.mulf %0, %arg1 : f32
  %2 = arith.negf %1 {consumer} : f32
  return %2 : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["arith.mulf"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.get_producer_of_operand %0[0] : (!transform.any_op) -> !transform.any_op
    %2 = transform.get_consumers_of_result %0[0] : (!transform.any_op) -> !transform.any_op
    transform.annotate %1 "producer" : !transform.any_op
    transform.annotate %2 "consumer" : !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.get_result transform.get_defining_op
// type: transform.any_value
// pass: --transform-interpreter
//
// A `!transform.any_value` points at payload values. `transform.get_result` leads from ops to their results, where a
// negative position counts from the end, and `transform.get_defining_op` leads back.

func.func @square(%x: f32) -> f32 {
  %square = arith.mulf %x, %x : f32
  return %square : f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %product = transform.structured.match ops{["arith.mulf"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %value = transform.get_result %product[0] : (!transform.any_op) -> !transform.any_value
    %same = transform.get_defining_op %value : (!transform.any_value) -> !transform.any_op
    transform.annotate %same "defines" : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @square(%arg0: f32) -> f32 {
  %0 = arith.mulf %arg0, %arg0 {defines} : f32
  return %0 : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["arith.mulf"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.get_result %0[0] : (!transform.any_op) -> !transform.any_value
    %2 = transform.get_defining_op %1 : (!transform.any_value) -> !transform.any_op
    transform.annotate %2 "defines" : !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.cast
// type: transform.op
// pass: --transform-interpreter
//
// A `!transform.op<"name">` may point only at ops of that name. `transform.cast` checks that when the schedule runs, so
// a wrong assumption fails there, and not in some later step.

func.func @square(%x: f32) -> f32 {
  %square = arith.mulf %x, %x : f32
  return %square : f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %any = transform.structured.match ops{["arith.mulf"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %product = transform.cast %any : !transform.any_op to !transform.op<"arith.mulf">
    transform.annotate %product "checked" : !transform.op<"arith.mulf">
    transform.yield
  }
}

// OUTPUT:
func.func @square(%arg0: f32) -> f32 {
  %0 = arith.mulf %arg0, %arg0 {checked} : f32
  return %0 : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["arith.mulf"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.cast %0 : !transform.any_op to !transform.op<"arith.mulf">
    transform.annotate %1 "checked" : !transform.op<"arith.mulf">
    transform.yield 
  }
}

// -----
// op: transform.split_handle transform.merge_handles
// pass: --transform-interpreter
//
// `transform.split_handle` needs as many results as the handle has ops, unless `overflow_result` names the one that
// takes the rest. `transform.merge_handles` joins the lists in order; `deduplicate` drops repeats, which a step that
// consumes its handle would refuse.

func.func @powers(%x: f32) -> f32 {
  %square = arith.mulf %x, %x : f32
  %cube = arith.mulf %square, %x : f32
  %fourth = arith.mulf %cube, %x : f32
  return %fourth : f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %products = transform.structured.match ops{["arith.mulf"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %first, %second, %third = transform.split_handle %products
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    %ends = transform.merge_handles deduplicate %first, %third, %first : !transform.any_op
    transform.annotate %ends "end" : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @powers(%arg0: f32) -> f32 {
  %0 = arith.mulf %arg0, %arg0 {end} : f32
  %1 = arith.mulf %0, %arg0 : f32
  %2 = arith.mulf %1, %arg0 {end} : f32
  return %2 : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["arith.mulf"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1:3 = transform.split_handle %0 : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    %2 = transform.merge_handles deduplicate %1#0, %1#2, %1#0 : !transform.any_op
    transform.annotate %2 "end" : !transform.any_op
    transform.yield 
  }
}
