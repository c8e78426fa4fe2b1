// op: scf.for
//
// The counter starts at the lower bound, and the body runs while it is less than the upper one. The step must be
// positive. Bounds are indices unless a type follows, and compare as signed unless `unsigned` precedes the counter.
//
// An SSA value cannot be assigned again, so what changes is carried by `iter_args`. The first trip gets the initial
// values, each later trip what the one before yielded, and the results are the last of these. A loop of no trips
// returns its initial values.

func.func @sum(%values: memref<?xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %n = memref.dim %values, %c0 : memref<?xf32>
  %total = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %zero) -> (f32) {
    %value = memref.load %values[%i] : memref<?xf32>
    %next = arith.addf %sum, %value : f32
    scf.yield %next : f32
  }
  return %total : f32
}

// -----
// op: scf.yield
//
// It hands values to the op around it, and does not leave the function or break out of a loop. In a loop, all carried
// values change at once, so no temporary is needed to swap them. With no values it may be left out of `scf.for` and
// `scf.if`.

func.func @fibonacci(%n: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %last:2 = scf.for %i = %c0 to %n step %c1
      iter_args(%a = %c0, %b = %c1) -> (i32, i32) : i32 {
    %sum = arith.addi %a, %b : i32
    scf.yield %b, %sum : i32, i32
  }
  return %last#0 : i32
}

// -----
// op: scf.while scf.condition
//
// The first region gets the initial values, and ends in `scf.condition`. If that is true, its values go to the second
// region, whose `scf.yield` starts the first again. If it is false, the same values are the loop's results. So the
// first region always runs at least once: put the work there for a do-while loop, and in the second for a while loop.

func.func @greatest_common_divisor(%x: i32, %y: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %last:2 = scf.while (%a = %x, %b = %y) : (i32, i32) -> (i32, i32) {
    %more = arith.cmpi ne, %b, %c0 : i32
    scf.condition(%more) %a, %b : i32, i32
  } do {
  ^bb0(%dividend: i32, %divisor: i32):
    %rest = arith.remui %dividend, %divisor : i32
    scf.yield %divisor, %rest : i32, i32
  }
  return %last#0 : i32
}

// -----
// op: scf.parallel
//
// Each counter has a lower bound, an upper bound and a positive step. The op promises that no trip depends on another,
// and nothing checks that: if one trip writes what another uses, the behaviour is undefined. It need not run in
// parallel, and `--convert-scf-to-cf` makes ordinary loops of it.

func.func @transpose(%from: memref<4x4xf32>, %to: memref<4x4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.parallel (%i, %j) = (%c0, %c0) to (%c4, %c4) step (%c1, %c1) {
    %value = memref.load %from[%i, %j] : memref<4x4xf32>
    memref.store %value, %to[%j, %i] : memref<4x4xf32>
  }
  return
}

// -----
// op: scf.reduce scf.reduce.return
//
// The trips of `scf.parallel` have no order, so they cannot carry a value. Instead each offers one to `scf.reduce`,
// whose region says how any two combine, and ends in `scf.reduce.return`. The loop's result combines its `init` with
// all that was offered, in any order, so the combination should be associative and commutative.

func.func @sum(%values: memref<8xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %zero = arith.constant 0 : i32
  %total = scf.parallel (%i) = (%c0) to (%c8) step (%c1) init (%zero) -> i32 {
    %value = memref.load %values[%i] : memref<8xi32>
    scf.reduce(%value : i32) {
    ^bb0(%a: i32, %b: i32):
      %sum = arith.addi %a, %b : i32
      scf.reduce.return %sum : i32
    }
  }
  return %total : i32
}

// -----
// op: scf.forall scf.forall.in_parallel
//
// This is the parallel loop for tensors, which tiling makes. `in (4)` is short for `= (0) to (4) step (1)`. Each result
// starts as a tensor of `shared_outs`. A thread yields nothing: in `scf.forall.in_parallel` it names the slice that it
// contributes, and the slices of different threads must not overlap. Bufferize it before lowering it to loops.

func.func @square_by_pairs(%values: tensor<8xf32>) -> tensor<8xf32> {
  %squares = scf.forall (%i) = (0) to (8) step (2)
      shared_outs(%shared = %values) -> (tensor<8xf32>) {
    %pair = tensor.extract_slice %shared[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
    %squared = arith.mulf %pair, %pair : tensor<2xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %squared into %shared[%i] [2] [1]
          : tensor<2xf32> into tensor<8xf32>
    }
  }
  return %squares : tensor<8xf32>
}
