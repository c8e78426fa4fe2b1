// pass: --canonicalize
// pass: --cse
// pass: --print-op-stats
// pass: --view-op-graph

func.func @twice(%x: i32, %y: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %same = arith.addi %x, %zero : i32
  %first = arith.muli %same, %y : i32
  %again = arith.muli %same, %y : i32
  %sum = arith.addi %first, %again : i32
  return %sum : i32
}

// -----
// pass: --apply-patterns
// pattern: Pattern DoubleIsSum {
// pattern:   let two = op<arith.constant>
// pattern:     {value = attr<"2 : i32">};
// pattern:   replace op<arith.muli>(x: Value, two)
// pattern:     with op<arith.addi>(x, x);
// pattern: }

func.func @double(%x: i32) -> i32 {
  %two = arith.constant 2 : i32
  %r = arith.muli %x, %two : i32
  return %r : i32
}

// -----
// pass: --control-flow-sink

func.func @maybe(%wanted: i1, %x: f32) -> f32 {
  %root = math.sqrt %x : f32
  %r = scf.if %wanted -> f32 {
    scf.yield %root : f32
  } else {
    scf.yield %x : f32
  }
  return %r : f32
}

// -----
// pass: --inline
// pass: --duplicate-function-elimination
// pass: --symbol-dce
// pass: --symbol-privatize

func.func private @square(%x: i32) -> i32 {
  %r = arith.muli %x, %x : i32
  return %r : i32
}

func.func private @unused(%x: i32) -> i32 {
  %r = arith.muli %x, %x : i32
  return %r : i32
}

func.func @fourth(%x: i32) -> i32 {
  %y = call @square(%x) : (i32) -> i32
  %z = call @square(%y) : (i32) -> i32
  return %z : i32
}

// -----
// pass: --remove-dead-values

func.func private @both(%x: i32, %y: i32)
    -> (i32, i32) {
  %square = arith.muli %x, %x : i32
  %sum = arith.addi %x, %y : i32
  return %square, %sum : i32, i32
}

func.func @first(%x: i32, %y: i32) -> i32 {
  %r:2 = call @both(%x, %y)
    : (i32, i32) -> (i32, i32)
  return %r#0 : i32
}

// -----
// pass: --sccp

// Each trip multiplies 1 by 1, which folding can't see.
func.func @one(%n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %r = scf.for %i = %c0 to %n step %c1
      iter_args(%x = %one) -> i32 {
    %square = arith.muli %x, %x : i32
    scf.yield %square : i32
  }
  return %r : i32
}

// -----
// pass: --loop-invariant-code-motion

func.func @fill(%m: memref<?xf32>, %n: index,
                %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %square = arith.mulf %x, %x : f32
    memref.store %square, %m[%i] : memref<?xf32>
  }
  return
}

// -----
// pass: --loop-invariant-subset-hoisting

func.func @same_part(%t: tensor<8xf32>, %n: index)
    -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1
      iter_args(%whole = %t) -> tensor<8xf32> {
    %part = tensor.extract_slice %whole[0] [4] [1]
      : tensor<8xf32> to tensor<4xf32>
    %twice = arith.addf %part, %part : tensor<4xf32>
    %next = tensor.insert_slice %twice
      into %whole[0] [4] [1]
      : tensor<4xf32> into tensor<8xf32>
    scf.yield %next : tensor<8xf32>
  }
  return %r : tensor<8xf32>
}

// -----
// pass: --mem2reg

func.func @choose(%first: i1, %x: i32, %y: i32)
    -> i32 {
  %slot = memref.alloca() : memref<i32>
  memref.store %x, %slot[] : memref<i32>
  cf.cond_br %first, ^end, ^second
^second:
  memref.store %y, %slot[] : memref<i32>
  cf.br ^end
^end:
  %r = memref.load %slot[] : memref<i32>
  return %r : i32
}

// -----
// pass: --sroa

func.func @pair(%x: i32, %y: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %pair = memref.alloca() : memref<2xi32>
  memref.store %x, %pair[%c0] : memref<2xi32>
  memref.store %y, %pair[%c1] : memref<2xi32>
  %r = memref.load %pair[%c1] : memref<2xi32>
  return %r : i32
}

// -----
// pass: --strip-debuginfo
// pass: --snapshot-op-locations

func.func @located(%x: i32) -> i32 {
  %r = arith.muli %x, %x : i32 loc("square.c":2:12)
  return %r : i32 loc("square.c":2:3)
}

// -----
// pass: --topological-sort

// A module is a graph, where a use may come first.
%square = arith.muli %three, %three : i32
%three = arith.constant 3 : i32

// -----
// pass: --transform-interpreter
// pass: --test-transform-dialect-erase-schedule

!ops = !transform.any_op

func.func @clear(%m: memref<32x32xf32>, %x: f32) {
  linalg.fill ins(%x : f32)
              outs(%m : memref<32x32xf32>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(
      %root: !ops {transform.readonly}) {
    %fill = transform.structured.match
      ops{["linalg.fill"]} in %root : (!ops) -> !ops
    %tile, %loop =
      transform.structured.tile_using_for %fill
      tile_sizes [4] : (!ops) -> (!ops, !ops)
    transform.yield
  }
}
