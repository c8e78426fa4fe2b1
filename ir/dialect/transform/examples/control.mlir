// op: transform.named_sequence transform.yield
// type: transform.any_op
// pass: --transform-interpreter
//
// A schedule is IR that says how to transform other IR, the payload. Its values are handles: a `!transform.any_op`
// points at a list of payload ops, and a step works on each of them. A named sequence stands in a module with the
// attribute `transform.with_named_sequence`, ends with `transform.yield`, and is run by `--transform-interpreter`.

func.func @clear(%buffer: memref<8xf32>) {
  %zero = arith.constant 0.0 : f32
  linalg.fill ins(%zero : f32) outs(%buffer : memref<8xf32>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %fill = transform.structured.match ops{["linalg.fill"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %loop = transform.structured.convert_to_loops %fill
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @clear(%arg0: memref<8xf32>) {
  %cst = arith.constant 0.000000e+00 : f32
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  scf.for %arg1 = %c0 to %c8 step %c1 {
    memref.store %cst, %arg0[%arg1] : memref<8xf32>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.fill"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.convert_to_loops %0 : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.include
// pass: --transform-interpreter
//
// It is the call of schedules. Each argument of the sequence is marked `transform.readonly` or `transform.consumed`,
// and the caller can't use a consumed handle again. A sequence must not include itself.

func.func @clear(%buffer: memref<8xf32>) {
  %zero = arith.constant 0.0 : f32
  linalg.fill ins(%zero : f32) outs(%buffer : memref<8xf32>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @spell_out(%ops: !transform.any_op {transform.consumed})
      -> !transform.any_op {
    %loops = transform.structured.convert_to_loops %ops
      : (!transform.any_op) -> !transform.any_op
    transform.yield %loops : !transform.any_op
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %fill = transform.structured.match ops{["linalg.fill"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %loop = transform.include @spell_out failures(propagate) (%fill)
      : (!transform.any_op) -> !transform.any_op
    transform.annotate %loop "clears" : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @clear(%arg0: memref<8xf32>) {
  %cst = arith.constant 0.000000e+00 : f32
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  scf.for %arg1 = %c0 to %c8 step %c1 {
    memref.store %cst, %arg0[%arg1] : memref<8xf32>
  } {clears}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @spell_out(%arg0: !transform.any_op {transform.consumed}) -> !transform.any_op {
    %0 = transform.structured.convert_to_loops %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield %0 : !transform.any_op
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.fill"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.include @spell_out failures(propagate) (%0) : (!transform.any_op) -> !transform.any_op
    transform.annotate %1 "clears" : !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.sequence
// pass: --transform-interpreter
//
// With `failures(propagate)`, a step that can't be applied ends the sequence with its error. With `failures(suppress)`
// it is skipped, and its results point at nothing. Here the dynamic size rules out vectors, and the schedule goes on to
// make a loop.

func.func @clear(%buffer: memref<?xf32>) {
  %zero = arith.constant 0.0 : f32
  linalg.fill ins(%zero : f32) outs(%buffer : memref<?xf32>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    transform.sequence %root : !transform.any_op failures(suppress) {
    ^bb0(%module: !transform.any_op):
      %fill = transform.structured.match ops{["linalg.fill"]} in %module
        : (!transform.any_op) -> !transform.any_op
      transform.structured.vectorize %fill : !transform.any_op
      %left = transform.structured.match ops{["linalg.fill"]} in %module
        : (!transform.any_op) -> !transform.any_op
      %loops = transform.structured.convert_to_loops %left
        : (!transform.any_op) -> !transform.any_op
    }
    transform.yield
  }
}

// OUTPUT:
func.func @clear(%arg0: memref<?xf32>) {
  %cst = arith.constant 0.000000e+00 : f32
  %c0 = arith.constant 0 : index
  %dim = memref.dim %arg0, %c0 : memref<?xf32>
  %c0_0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %arg1 = %c0_0 to %dim step %c1 {
    memref.store %cst, %arg0[%arg1] : memref<?xf32>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    transform.sequence %arg0 : !transform.any_op failures(suppress) {
    ^bb0(%arg1: !transform.any_op):
      %0 = transform.structured.match ops{["linalg.fill"]} in %arg1 : (!transform.any_op) -> !transform.any_op
      transform.structured.vectorize %0 : !transform.any_op
      %1 = transform.structured.match ops{["linalg.fill"]} in %arg1 : (!transform.any_op) -> !transform.any_op
      %2 = transform.structured.convert_to_loops %1 : (!transform.any_op) -> !transform.any_op
    }
    transform.yield 
  }
}

// -----
// op: transform.foreach
// pass: --transform-interpreter
//
// Most steps already work on every op of a handle. This op is for steps that need exactly one, or to keep what is found
// for each op apart. Several handles must be equally long, and are walked side by side.

func.func @squares(%x: f32) -> f32 {
  %square = arith.mulf %x, %x : f32
  %fourth = arith.mulf %square, %square : f32
  return %fourth : f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %products = transform.structured.match ops{["arith.mulf"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %users = transform.foreach %products : !transform.any_op -> !transform.any_op {
    ^bb0(%product: !transform.any_op):
      %user = transform.get_consumers_of_result %product[0]
        : (!transform.any_op) -> !transform.any_op
      transform.yield %user : !transform.any_op
    }
    transform.annotate %users "uses_product" : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @squares(%arg0: f32) -> f32 {
  %0 = arith.mulf %arg0, %arg0 : f32
  %1 = arith.mulf %0, %0 {uses_product} : f32
  return {uses_product} %1 : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["arith.mulf"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.foreach %0 : !transform.any_op -> !transform.any_op {
    ^bb0(%arg1: !transform.any_op):
      %2 = transform.get_consumers_of_result %arg1[0] : (!transform.any_op) -> !transform.any_op
      transform.yield %2 : !transform.any_op
    }
    transform.annotate %1 "uses_product" : !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.annotate
// pass: --transform-interpreter
//
// The attribute is a unit, or the value of a parameter. It shows what a handle points at, and
// `transform.structured.match` can find the op by it later.

func.func @square(%x: f32) -> f32 {
  %square = arith.mulf %x, %x : f32
  return %square : f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %product = transform.structured.match ops{["arith.mulf"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.annotate %product "hot" : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @square(%arg0: f32) -> f32 {
  %0 = arith.mulf %arg0, %arg0 {hot} : f32
  return %0 : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["arith.mulf"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.annotate %0 "hot" : !transform.any_op
    transform.yield 
  }
}

// -----
// op: transform.param.constant
// type: transform.param transform.any_param
// pass: --transform-interpreter
//
// A parameter holds attributes, where a handle holds ops. `!transform.param<i64>` allows only integers of that type,
// and `!transform.any_param` anything. Steps take parameters as sizes, so one sequence can serve several.

func.func @clear(%buffer: memref<8xf32>) {
  %zero = arith.constant 0.0 : f32
  linalg.fill ins(%zero : f32) outs(%buffer : memref<8xf32>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %size = transform.param.constant 4 : i64 -> !transform.param<i64>
    %label = transform.param.constant "tiled" -> !transform.any_param
    %fill = transform.structured.match ops{["linalg.fill"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %tile, %loop = transform.structured.tile_using_for %fill tile_sizes [%size]
      : (!transform.any_op, !transform.param<i64>) -> (!transform.any_op, !transform.any_op)
    transform.annotate %loop "label" = %label : !transform.any_op, !transform.any_param
    transform.yield
  }
}

// OUTPUT:
func.func @clear(%arg0: memref<8xf32>) {
  %cst = arith.constant 0.000000e+00 : f32
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c4 = arith.constant 4 : index
  scf.for %arg1 = %c0 to %c8 step %c4 {
    %subview = memref.subview %arg0[%arg1] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: ?>>
    linalg.fill ins(%cst : f32) outs(%subview : memref<4xf32, strided<[1], offset: ?>>)
  } {label = "tiled"}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.param.constant 4 : i64 -> !transform.param<i64>
    %1 = transform.param.constant "tiled" -> !transform.any_param
    %2 = transform.structured.match ops{["linalg.fill"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %tiled_linalg_op, %loops = transform.structured.tile_using_for %2 tile_sizes [%0] : (!transform.any_op, !transform.param<i64>) -> (!transform.any_op, !transform.any_op)
    transform.annotate %loops "label" = %1 : !transform.any_op, !transform.any_param
    transform.yield 
  }
}

// -----
// op: transform.print
// pass: --transform-interpreter
//
// It shows the payload in the middle of a schedule, under the heading `name`. `skip_regions` leaves out the bodies of
// the ops.

func.func @square(%x: f32) -> f32 {
  %square = arith.mulf %x, %x : f32
  return %square : f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %product = transform.structured.match ops{["arith.mulf"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.print %product {name = "products"} : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
[[[ IR printer: products ]]]
%0 = arith.mulf %arg0, %arg0 : f32

// -----
// op: transform.debug.emit_remark_at
//
// The message appears at the source location of each payload op, so it tells which ops a handle points at. It changes
// nothing.

func.func @square(%x: f32) -> f32 {
  %square = arith.mulf %x, %x : f32
  return %square : f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %product = transform.structured.match ops{["arith.mulf"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.debug.emit_remark_at %product, "found a product" : !transform.any_op
    transform.yield
  }
}
