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

// OUTPUT:
func.func @twice(%arg0: i32, %arg1: i32) -> i32 {
  %0 = arith.muli %arg0, %arg1 : i32
  %1 = arith.muli %arg0, %arg1 : i32
  %2 = arith.addi %0, %1 : i32
  return %2 : i32
}

// OUTPUT:
func.func @twice(%arg0: i32, %arg1: i32) -> i32 {
  %c0_i32 = arith.constant 0 : i32
  %0 = arith.addi %arg0, %c0_i32 : i32
  %1 = arith.muli %0, %arg1 : i32
  %2 = arith.addi %1, %1 : i32
  return %2 : i32
}

// OUTPUT:
Operations encountered:
-----------------------
    arith.addi     , 2
    arith.constant , 1
    arith.muli     , 2
  builtin.module   , 1
     func.func     , 1
     func.return   , 1

// OUTPUT:
digraph {
graph [fontname=Courier fontsize=11 labeljust=l nodesep=0.25 ranksep=0.32 style=rounded color="#b9c0cc"]
graph [pack=12 packmode=array_li1]
node [fontname=Courier fontsize=11 shape=box style="rounded,filled" fillcolor=white color="#8892a4"]
node [height=0.3 width=0.4 margin="0.12,0.05"]
edge [fontname=Courier fontsize=10 arrowsize=0.6 color="#555e70"]
subgraph cluster364 {
graph [label="func.func\lfunction_type = (i32, i32) -> i32\lsym_name = \"twice\"\l" class=""]
n1 [label="argument 0: i32\l" class="" fillcolor="#f2f3f6"]
n2 [label="argument 1: i32\l" class="" fillcolor="#f2f3f6"]
n3 [label="arith.constant\lvalue = 0 : i32\l-> i32\l" class=""]
n4 [label="arith.addi\loverflowFlags = #arith.overflow<none…\l-> i32\l" class=""]
n5 [label="arith.muli\loverflowFlags = #arith.overflow<none…\l-> i32\l" class=""]
n6 [label="arith.muli\loverflowFlags = #arith.overflow<none…\l-> i32\l" class=""]
n7 [label="arith.addi\loverflowFlags = #arith.overflow<none…\l-> i32\l" class=""]
n8 [label="func.return\l" class=""]
}
n1 -> n4 [style=solid]
n3 -> n4 [style=solid]
n4 -> n5 [style=solid]
n2 -> n5 [style=solid]
n4 -> n6 [style=solid]
n2 -> n6 [style=solid]
n5 -> n7 [style=solid]
n6 -> n7 [style=solid]
n7 -> n8 [style=solid]
}

// -----
// pass: --apply-patterns
// pdll: Pattern DoubleIsSum {
// pdll:   let two = op<arith.constant>
// pdll:     {value = attr<"2 : i32">};
// pdll:   replace op<arith.muli>(x: Value, two)
// pdll:     with op<arith.addi>(x, x);
// pdll: }

func.func @double(%x: i32) -> i32 {
  %two = arith.constant 2 : i32
  %r = arith.muli %x, %two : i32
  return %r : i32
}

// OUTPUT:
func.func @double(%arg0: i32) -> i32 {
  %0 = arith.addi %arg0, %arg0 : i32
  return %0 : i32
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

// OUTPUT:
func.func @maybe(%arg0: i1, %arg1: f32) -> f32 {
  %0 = scf.if %arg0 -> (f32) {
    %1 = math.sqrt %arg1 : f32
    scf.yield %1 : f32
  } else {
    scf.yield %arg1 : f32
  }
  return %0 : f32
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

// OUTPUT:
func.func @fourth(%arg0: i32) -> i32 {
  %0 = arith.muli %arg0, %arg0 : i32
  %1 = arith.muli %0, %0 : i32
  return %1 : i32
}

// OUTPUT:
func.func private @square(%arg0: i32) -> i32 {
  %0 = arith.muli %arg0, %arg0 : i32
  return %0 : i32
}
func.func @fourth(%arg0: i32) -> i32 {
  %0 = call @square(%arg0) : (i32) -> i32
  %1 = call @square(%0) : (i32) -> i32
  return %1 : i32
}

// OUTPUT:
func.func private @square(%arg0: i32) -> i32 {
  %0 = arith.muli %arg0, %arg0 : i32
  return %0 : i32
}
func.func @fourth(%arg0: i32) -> i32 {
  %0 = call @square(%arg0) : (i32) -> i32
  %1 = call @square(%0) : (i32) -> i32
  return %1 : i32
}

// OUTPUT:
func.func private @square(%arg0: i32) -> i32 {
  %0 = arith.muli %arg0, %arg0 : i32
  return %0 : i32
}
func.func private @unused(%arg0: i32) -> i32 {
  %0 = arith.muli %arg0, %arg0 : i32
  return %0 : i32
}
func.func private @fourth(%arg0: i32) -> i32 {
  %0 = call @square(%arg0) : (i32) -> i32
  %1 = call @square(%0) : (i32) -> i32
  return %1 : i32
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

// OUTPUT:
func.func private @both(%arg0: i32) -> i32 {
  %0 = arith.muli %arg0, %arg0 : i32
  return %0 : i32
}
func.func @first(%arg0: i32, %arg1: i32) -> i32 {
  %0 = call @both(%arg0) : (i32) -> i32
  return %0 : i32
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

// OUTPUT:
func.func @one(%arg0: index) -> i32 {
  %c1_i32 = arith.constant 1 : i32
  return %c1_i32 : i32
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

// OUTPUT:
func.func @fill(%arg0: memref<?xf32>, %arg1: index, %arg2: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = arith.mulf %arg2, %arg2 : f32
  scf.for %arg3 = %c0 to %arg1 step %c1 {
    memref.store %0, %arg0[%arg3] : memref<?xf32>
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

// OUTPUT:
func.func @same_part(%arg0: tensor<8xf32>, %arg1: index) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %extracted_slice = tensor.extract_slice %arg0[0] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %0:2 = scf.for %arg2 = %c0 to %arg1 step %c1 iter_args(%arg3 = %arg0, %arg4 = %extracted_slice) -> (tensor<8xf32>, tensor<4xf32>) {
    %1 = arith.addf %arg4, %arg4 : tensor<4xf32>
    scf.yield %arg3, %1 : tensor<8xf32>, tensor<4xf32>
  }
  %inserted_slice = tensor.insert_slice %0#1 into %0#0[0] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %inserted_slice : tensor<8xf32>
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

// OUTPUT:
func.func @choose(%arg0: i1, %arg1: i32, %arg2: i32) -> i32 {
  cf.cond_br %arg0, ^bb2(%arg1 : i32), ^bb1
^bb1:  // pred: ^bb0
  cf.br ^bb2(%arg2 : i32)
^bb2(%0: i32):  // 2 preds: ^bb0, ^bb1
  return %0 : i32
}

// -----
// pass: --strip-debuginfo
// pass: --snapshot-op-locations

func.func @located(%x: i32) -> i32 {
  %r = arith.muli %x, %x : i32 loc("square.c":2:12)
  return %r : i32 loc("square.c":2:3)
}

// OUTPUT:
func.func @located(%arg0: i32) -> i32 {
  %0 = arith.muli %arg0, %arg0 : i32
  return %0 : i32
}

// OUTPUT:
func.func @located(%arg0: i32) -> i32 {
  %0 = arith.muli %arg0, %arg0 : i32
  return %0 : i32
}

// -----
// pass: --topological-sort

// A module is a graph, where a use may come first.
%square = arith.muli %three, %three : i32
%three = arith.constant 3 : i32

// OUTPUT:
%c3_i32 = arith.constant 3 : i32
%0 = arith.muli %c3_i32, %c3_i32 : i32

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

// OUTPUT:
func.func @clear(%arg0: memref<32x32xf32>, %arg1: f32) {
  %c0 = arith.constant 0 : index
  %c32 = arith.constant 32 : index
  %c4 = arith.constant 4 : index
  scf.for %arg2 = %c0 to %c32 step %c4 {
    %subview = memref.subview %arg0[%arg2, 0] [4, 32] [1, 1] : memref<32x32xf32> to memref<4x32xf32, strided<[32, 1], offset: ?>>
    linalg.fill ins(%arg1 : f32) outs(%subview : memref<4x32xf32, strided<[32, 1], offset: ?>>)
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["linalg.fill"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %tiled_linalg_op, %loops = transform.structured.tile_using_for %0 tile_sizes [4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield 
  }
}

// OUTPUT:
func.func @clear(%arg0: memref<32x32xf32>, %arg1: f32) {
  linalg.fill ins(%arg1 : f32) outs(%arg0 : memref<32x32xf32>)
  return
}
