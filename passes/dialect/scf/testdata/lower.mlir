// RUN: opt --convert-scf-to-cf --mlir-print-local-scope
func.func @sum(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %sum = scf.for %i = %c0 to %n step %c4 iter_args(%s = %c0) -> index {
    %size = affine.min affine_map<(d0)[s0] -> (4, s0 - d0)>(%i)[%n]
    %t = arith.addi %s, %size : index
    scf.yield %t : index
  }
  return %sum : index
}
// The cases are compared in 64 bits.
func.func @switch(%i: index, %x: f32, %y: f32) -> f32 {
  %z = scf.index_switch %i -> f32
  case 4294967297 {
    scf.yield %x : f32
  }
  default {
    scf.yield %y : f32
  }
  return %z : f32
}
// OUTPUT:
module {
  func.func @sum(%arg0: index) -> index {
    %c0 = arith.constant 0 : index
    %c4 = arith.constant 4 : index
    cf.br ^bb1(%c0, %c0 : index, index)
  ^bb1(%0: index, %1: index):  // 2 preds: ^bb0, ^bb2
    %2 = arith.cmpi slt, %0, %arg0 : index
    cf.cond_br %2, ^bb2, ^bb3
  ^bb2:  // pred: ^bb1
    %3 = affine.min affine_map<(d0)[s0] -> (4, -d0 + s0)>(%0)[%arg0]
    %4 = arith.addi %1, %3 : index
    %5 = arith.addi %0, %c4 : index
    cf.br ^bb1(%5, %4 : index, index)
  ^bb3:  // pred: ^bb1
    return %1 : index
  }
  func.func @switch(%arg0: index, %arg1: f32, %arg2: f32) -> f32 {
    %0 = arith.index_cast %arg0 : index to i64
    cf.switch %0 : i64, [
      default: ^bb2,
      4294967297: ^bb1
    ]
  ^bb1:  // pred: ^bb0
    cf.br ^bb3(%arg1 : f32)
  ^bb2:  // pred: ^bb0
    cf.br ^bb3(%arg2 : f32)
  ^bb3(%1: f32):  // 2 preds: ^bb1, ^bb2
    return %1 : f32
  }
}
