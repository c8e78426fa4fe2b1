// pass: --transform-interpreter
//
// A handle follows the op that a pattern puts in the place of its own. `apply_cse` merges the equal products.

func.func @fill(%out: tensor<4xf32>, %x: f32) -> tensor<?xf32> {
  %dynamic = tensor.cast %out : tensor<4xf32> to tensor<?xf32>
  %first = arith.mulf %x, %x : f32
  %second = arith.mulf %x, %x : f32
  %sum = arith.addf %first, %second : f32
  %filled = linalg.fill ins(%sum : f32) outs(%dynamic : tensor<?xf32>) -> tensor<?xf32>
  return %filled : tensor<?xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %function = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %fill = transform.structured.match ops{["linalg.fill"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %function {
      transform.apply_patterns.canonicalization
    } {apply_cse} : !transform.any_op
    transform.annotate %fill "followed" : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @fill(%arg0: tensor<4xf32>, %arg1: f32) -> tensor<?xf32> {
  %0 = arith.mulf %arg1, %arg1 : f32
  %1 = arith.addf %0, %0 : f32
  %2 = linalg.fill {followed} ins(%1 : f32) outs(%arg0 : tensor<4xf32>) -> tensor<4xf32>
  %cast = tensor.cast %2 : tensor<4xf32> to tensor<?xf32>
  return %cast : tensor<?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.match ops{["linalg.fill"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.canonicalization
    } {apply_cse} : !transform.any_op
    transform.annotate %1 "followed" : !transform.any_op
    transform.yield 
  }
}

// -----
// pass: --transform-interpreter
//
// Ops can be found by the types of their operands. One result of a split can take all that is left over, and a search
// for a parent may come back empty.

func.func @powers(%x: f32, %n: index) -> (f32, index) {
  %square = arith.mulf %x, %x : f32
  %cube = arith.mulf %square, %x : f32
  %fourth = arith.mulf %cube, %x : f32
  %area = arith.muli %n, %n : index
  return %fourth, %area : f32, index
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %products = transform.structured.match ops{["arith.mulf", "arith.muli"]}
      filter_operand_types = [f32] in %root : (!transform.any_op) -> !transform.any_op
    %first, %rest = transform.split_handle %products {overflow_result = 1}
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.annotate %rest "later" : !transform.any_op
    %none = transform.get_parent_op %first {op_name = "scf.for", allow_empty_results}
      : (!transform.any_op) -> !transform.any_op
    transform.annotate %none "loop" : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @powers(%arg0: f32, %arg1: index) -> (f32, index) {
  %0 = arith.mulf %arg0, %arg0 : f32
  %1 = arith.mulf %0, %arg0 {later} : f32
  %2 = arith.mulf %1, %arg0 {later} : f32
  %3 = arith.muli %arg1, %arg1 : index
  return %2, %3 : f32, index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["arith.mulf", "arith.muli"]} filter_operand_types = [f32] in %arg0 : (!transform.any_op) -> !transform.any_op
    %1:2 = transform.split_handle %0 {overflow_result = 1 : i64} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.annotate %1#1 "later" : !transform.any_op
    %2 = transform.get_parent_op %1#0 {allow_empty_results, op_name = "scf.for"} : (!transform.any_op) -> !transform.any_op
    transform.annotate %2 "loop" : !transform.any_op
    transform.yield 
  }
}

// -----
// pass: --transform-interpreter
//
// `transform.foreach` walks ops and parameters side by side.

func.func @powers(%x: f32) -> f32 {
  %square = arith.mulf %x, %x : f32
  %cube = arith.mulf %square, %x : f32
  return %cube : f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %products = transform.structured.match ops{["arith.mulf"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %two = transform.param.constant 2 : i64 -> !transform.any_param
    %three = transform.param.constant 3 : i64 -> !transform.any_param
    %powers = transform.merge_handles %two, %three : !transform.any_param
    transform.foreach %products, %powers : !transform.any_op, !transform.any_param {
    ^bb0(%product: !transform.any_op, %power: !transform.any_param):
      transform.annotate %product "power" = %power : !transform.any_op, !transform.any_param
    }
    transform.yield
  }
}

// OUTPUT:
func.func @powers(%arg0: f32) -> f32 {
  %0 = arith.mulf %arg0, %arg0 {power = 2 : i64} : f32
  %1 = arith.mulf %0, %arg0 {power = 3 : i64} : f32
  return %1 : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["arith.mulf"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.param.constant 2 : i64 -> !transform.any_param
    %2 = transform.param.constant 3 : i64 -> !transform.any_param
    %3 = transform.merge_handles %1, %2 : !transform.any_param
    transform.foreach %0, %3 : !transform.any_op, !transform.any_param {
    ^bb0(%arg1: !transform.any_op, %arg2: !transform.any_param):
      transform.annotate %arg1 "power" = %arg2 : !transform.any_op, !transform.any_param
    }
    transform.yield 
  }
}

// -----
// pass: --transform-interpreter
//
// Affine loops can be coalesced and unrolled too.

func.func @fill(%matrix: memref<2x4xf32>, %x: f32) {
  affine.for %i = 0 to 2 {
    affine.for %j = 0 to 4 {
      affine.store %x, %matrix[%i, %j] : memref<2x4xf32>
    }
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %loops = transform.structured.match ops{["affine.for"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %inner, %outer = transform.split_handle %loops
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %single = transform.loop.coalesce %outer : (!transform.any_op) -> !transform.any_op
    transform.loop.unroll %single {factor = 2} : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
#map = affine_map<() -> (2)>
#map1 = affine_map<() -> (4)>
#map2 = affine_map<(d0)[s0] -> (d0 * s0)>
#map3 = affine_map<(d0)[s0] -> (d0 mod s0)>
#map4 = affine_map<(d0)[s0] -> (d0 floordiv s0)>
#map5 = affine_map<(d0) -> (d0 + 1)>
func.func @fill(%arg0: memref<2x4xf32>, %arg1: f32) {
  %0 = affine.apply #map()
  %1 = affine.apply #map1()
  %2 = affine.apply #map2(%0)[%1]
  affine.for %arg2 = 0 to %2 step 2 {
    %3 = affine.apply #map3(%arg2)[%1]
    %4 = affine.apply #map4(%arg2)[%1]
    affine.store %arg1, %arg0[%4, %3] : memref<2x4xf32>
    %5 = affine.apply #map5(%arg2)
    %6 = affine.apply #map3(%5)[%1]
    %7 = affine.apply #map4(%5)[%1]
    affine.store %arg1, %arg0[%7, %6] : memref<2x4xf32>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["affine.for"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1:2 = transform.split_handle %0 : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %2 = transform.loop.coalesce %1#1 : (!transform.any_op) -> !transform.any_op
    transform.loop.unroll %2 {factor = 2 : i64} : !transform.any_op
    transform.yield 
  }
}

// -----
// pass: --transform-interpreter
//
// A size in brackets is a multiple of the machine's vector length.

func.func @clear(%buffer: memref<64xf32>, %x: f32) {
  linalg.fill ins(%x : f32) outs(%buffer : memref<64xf32>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %fill = transform.structured.match ops{["linalg.fill"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %tile, %loop = transform.structured.tile_using_for %fill tile_sizes [[4]]
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// OUTPUT:
#map = affine_map<(d0)[s0] -> (-d0 + 64, s0)>
#map1 = affine_map<(d0) -> (d0 - 1)>
func.func @clear(%arg0: memref<64xf32>, %arg1: f32) {
  %c4 = arith.constant 4 : index
  %vscale = vector.vscale
  %c4_vscale = arith.muli %c4, %vscale : index
  %c0 = arith.constant 0 : index
  %c64 = arith.constant 64 : index
  scf.for %arg2 = %c0 to %c64 step %c4_vscale {
    %0 = affine.min #map(%arg2)[%c4_vscale]
    %1 = affine.apply #map1(%0)
    %2 = affine.apply #map1(%0)
    %subview = memref.subview %arg0[%arg2] [%0] [1] : memref<64xf32> to memref<?xf32, strided<[1], offset: ?>>
    linalg.fill ins(%arg1 : f32) outs(%subview : memref<?xf32, strided<[1], offset: ?>>)
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["linalg.fill"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %tiled_linalg_op, %loops = transform.structured.tile_using_for %0 tile_sizes [[4]] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield 
  }
}

// -----
// pass: --transform-interpreter=debug-payload-root-tag=start
//
// The schedule starts from the tagged op, and sees nothing outside it.

func.func @negate(%x: f32) -> f32 {
  %first = arith.negf %x {transform.target_tag = "start"} : f32
  %second = arith.negf %first : f32
  return %second : f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %negations = transform.structured.match ops{["arith.negf"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.annotate %negations "seen" : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @negate(%arg0: f32) -> f32 {
  %0 = arith.negf %arg0 {seen, transform.target_tag = "start"} : f32
  %1 = arith.negf %0 : f32
  return %1 : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["arith.negf"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.annotate %0 "seen" : !transform.any_op
    transform.yield 
  }
}
