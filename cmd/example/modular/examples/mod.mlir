// op: mod.reduce mod.lift mod.add mod.mul
// type: mod.int
//
// A `!mod.int` is a remainder by the modulus in its type. `mod.reduce` makes one of an integer, and `mod.lift` gives
// the integer back.

func.func @square_plus_itself(%n: i64) -> i64 {
  %x = mod.reduce %n : !mod.int<13>
  %square = mod.mul %x, %x : !mod.int<13>
  %sum = mod.add %square, %x : !mod.int<13>
  %integer = mod.lift %sum : !mod.int<13>
  return %integer : i64
}

// -----
// op: mod.powers
//
// Element i becomes the base to the power of i. On a memref, it has no result.

func.func @powers(%base: !mod.int<13>, %dest: tensor<?xi64>) -> tensor<?xi64> {
  %filled = mod.powers %base into %dest : !mod.int<13>, tensor<?xi64> -> tensor<?xi64>
  return %filled : tensor<?xi64>
}

// -----
// fold: mod.reduce
//
// A residue that is lifted, and reduced by the same modulus, is itself.

func.func @there_and_back(%x: !mod.int<13>) -> !mod.int<13> {
  %integer = mod.lift %x : !mod.int<13>
  %again = mod.reduce %integer : !mod.int<13>
  return %again : !mod.int<13>
}

// OUTPUT:
func.func @there_and_back(%arg0: !mod.int<13>) -> !mod.int<13> {
  return %arg0 : !mod.int<13>
}

// -----
// pattern: powers-to-loop
// pass: --convert-mod-powers-to-loops
//
// The loop carries the power.

func.func @powers(%base: !mod.int<13>, %dest: memref<?xi64>) {
  mod.powers %base into %dest : !mod.int<13>, memref<?xi64>
  return
}

// OUTPUT:
func.func @powers(%arg0: !mod.int<13>, %arg1: memref<?xi64>) {
  %c1_i64 = arith.constant 1 : i64
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %dim = memref.dim %arg1, %c0 : memref<?xi64>
  %0 = mod.reduce %c1_i64 : !mod.int<13>
  %1 = scf.for %arg2 = %c0 to %dim step %c1 iter_args(%arg3 = %0) -> (!mod.int<13>) {
    %2 = mod.lift %arg3 : !mod.int<13>
    memref.store %2, %arg1[%arg2] : memref<?xi64>
    %3 = mod.mul %arg3, %arg0 : !mod.int<13>
    scf.yield %3 : !mod.int<13>
  }
  return
}

// -----
// pass: --convert-mod-powers-to-loops
//
// Only the op on a memref becomes a loop. That on a tensor must be bufferized first.

func.func @both(%base: !mod.int<13>, %buffer: memref<4xi64>, %dest: tensor<4xi64>) -> tensor<4xi64> {
  mod.powers %base into %buffer : !mod.int<13>, memref<4xi64>
  %filled = mod.powers %base into %dest : !mod.int<13>, tensor<4xi64> -> tensor<4xi64>
  return %filled : tensor<4xi64>
}

// OUTPUT:
func.func @both(%arg0: !mod.int<13>, %arg1: memref<4xi64>, %arg2: tensor<4xi64>) -> tensor<4xi64> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c1 = arith.constant 1 : index
  %c1_i64 = arith.constant 1 : i64
  %0 = mod.reduce %c1_i64 : !mod.int<13>
  %1 = scf.for %arg3 = %c0 to %c4 step %c1 iter_args(%arg4 = %0) -> (!mod.int<13>) {
    %3 = mod.lift %arg4 : !mod.int<13>
    memref.store %3, %arg1[%arg3] : memref<4xi64>
    %4 = mod.mul %arg4, %arg0 : !mod.int<13>
    scf.yield %4 : !mod.int<13>
  }
  %2 = mod.powers %arg0 into %arg2 : !mod.int<13>, tensor<4xi64> -> tensor<4xi64>
  return %2 : tensor<4xi64>
}

// -----
// pattern: mod-reduce-to-llvm mod-lift-to-llvm mod-add-to-llvm mod-mul-to-llvm
// pass: --convert-to-llvm
//
// A residue becomes an `i64`, and each op that could leave the range takes the remainder.

func.func @square_plus_itself(%n: i64) -> i64 {
  %x = mod.reduce %n : !mod.int<13>
  %square = mod.mul %x, %x : !mod.int<13>
  %sum = mod.add %square, %x : !mod.int<13>
  %integer = mod.lift %sum : !mod.int<13>
  return %integer : i64
}

// OUTPUT:
func.func @square_plus_itself(%arg0: i64) -> i64 {
  %0 = llvm.mlir.constant(13 : i64) : i64
  %1 = llvm.urem %arg0, %0 : i64
  %2 = llvm.mul %1, %1 : i64
  %3 = llvm.mlir.constant(13 : i64) : i64
  %4 = llvm.urem %2, %3 : i64
  %5 = llvm.add %4, %1 : i64
  %6 = llvm.mlir.constant(13 : i64) : i64
  %7 = llvm.urem %5, %6 : i64
  return %7 : i64
}

// -----
// op: transform.mod.unroll
// pass: --transform-interpreter
//
// Each element gets ops of its own. The result is a handle to the `tensor.from_elements` that collects them.

func.func @three_powers(%base: !mod.int<13>, %dest: tensor<3xi64>) -> tensor<3xi64> {
  %filled = mod.powers %base into %dest : !mod.int<13>, tensor<3xi64> -> tensor<3xi64>
  return %filled : tensor<3xi64>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %powers = transform.structured.match ops{["mod.powers"]} in %root : (!transform.any_op) -> !transform.any_op
    %elements = transform.mod.unroll %powers : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// OUTPUT:
func.func @three_powers(%arg0: !mod.int<13>, %arg1: tensor<3xi64>) -> tensor<3xi64> {
  %c1_i64 = arith.constant 1 : i64
  %0 = mod.reduce %c1_i64 : !mod.int<13>
  %1 = mod.lift %0 : !mod.int<13>
  %2 = mod.mul %0, %arg0 : !mod.int<13>
  %3 = mod.lift %2 : !mod.int<13>
  %4 = mod.mul %2, %arg0 : !mod.int<13>
  %5 = mod.lift %4 : !mod.int<13>
  %from_elements = tensor.from_elements %1, %3, %5 : tensor<3xi64>
  return %from_elements : tensor<3xi64>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["mod.powers"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.mod.unroll %0 : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
}
