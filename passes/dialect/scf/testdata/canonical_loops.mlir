// RUN: opt --canonicalize --mlir-print-local-scope
func.func @maps_compose(%m: memref<?xf32>, %n: index) -> f32 {
  %c3 = arith.constant 3 : index
  %i = affine.apply affine_map<()[s0, s1] -> (s0 * 2 + s1)>()[%n, %c3]
  %x = affine.load %m[symbol(%i) - 3] : memref<?xf32>
  return %x : f32
}
func.func @index_round_trip(%i: index) -> index {
  %parts:2 = affine.delinearize_index %i into (4, 8) : index, index
  %same = affine.linearize_index disjoint [%parts#0, %parts#1] by (4, 8) : index
  return %same : index
}
func.func @one_trip(%x: index) -> index {
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %y = scf.for %i = %c1 to %c5 step %c5 iter_args(%s = %x) -> index {
    %t = arith.addi %s, %i : index
    scf.yield %t : index
  }
  return %y : index
}
func.func @if_becomes_select(%c: i1, %x: f32, %y: f32) -> f32 {
  %z = scf.if %c -> f32 {
    scf.yield %x : f32
  } else {
    scf.yield %y : f32
  }
  return %z : f32
}
func.func @while_drops_what_never_changes(%x: i32, %limit: i32) -> (i32, i32) {
  %r:2 = scf.while (%a = %x, %b = %limit) : (i32, i32) -> (i32, i32) {
    %more = arith.cmpi slt, %a, %b : i32
    scf.condition(%more) %a, %b : i32, i32
  } do {
  ^bb0(%a: i32, %b: i32):
    %twice = arith.addi %a, %a : i32
    scf.yield %twice, %b : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}
// OUTPUT:
module {
  func.func @maps_compose(%arg0: memref<?xf32>, %arg1: index) -> f32 {
    %0 = affine.load %arg0[symbol(%arg1) * 2] : memref<?xf32>
    return %0 : f32
  }
  func.func @index_round_trip(%arg0: index) -> index {
    return %arg0 : index
  }
  func.func @one_trip(%arg0: index) -> index {
    %c1 = arith.constant 1 : index
    %0 = arith.addi %arg0, %c1 : index
    return %0 : index
  }
  func.func @if_becomes_select(%arg0: i1, %arg1: f32, %arg2: f32) -> f32 {
    %0 = arith.select %arg0, %arg1, %arg2 : f32
    return %0 : f32
  }
  func.func @while_drops_what_never_changes(%arg0: i32, %arg1: i32) -> (i32, i32) {
    %0 = scf.while (%arg2 = %arg0) : (i32) -> i32 {
      %1 = arith.cmpi slt, %arg2, %arg1 : i32
      scf.condition(%1) %arg2 : i32
    } do {
    ^bb0(%arg2: i32):
      %1 = arith.addi %arg2, %arg2 : i32
      scf.yield %1 : i32
    }
    return %0, %arg1 : i32, i32
  }
}
