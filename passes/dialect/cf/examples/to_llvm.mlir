// pattern: cf-br-to-llvm cf-cond-br-to-llvm
// pass: --convert-cf-to-llvm
//
// The arguments of the blocks that they lead to are converted too.

func.func @choose(%first: i1, %i: index, %j: index) -> index {
  cf.cond_br %first, ^done(%i : index), ^second
^second:
  cf.br ^done(%j : index)
^done(%chosen: index):
  return %chosen : index
}

// OUTPUT:
func.func @choose(%arg0: i1, %arg1: index, %arg2: index) -> index {
  %0 = builtin.unrealized_conversion_cast %arg2 : index to i64
  %1 = builtin.unrealized_conversion_cast %arg1 : index to i64
  llvm.cond_br %arg0, ^bb2(%1 : i64), ^bb1
^bb1:  // pred: ^bb0
  llvm.br ^bb2(%0 : i64)
^bb2(%2: i64):  // 2 preds: ^bb0, ^bb1
  %3 = builtin.unrealized_conversion_cast %2 : i64 to index
  return %3 : index
}

// -----
// pattern: cf-switch-to-llvm
// pass: --convert-cf-to-llvm
//
// The cases stay as they are.

func.func @pick(%key: i32, %x: f32, %y: f32) -> f32 {
  cf.switch %key : i32, [
    default: ^done(%x : f32),
    7: ^done(%y : f32)
  ]
^done(%picked: f32):
  return %picked : f32
}

// OUTPUT:
func.func @pick(%arg0: i32, %arg1: f32, %arg2: f32) -> f32 {
  llvm.switch %arg0 : i32, ^bb1(%arg1 : f32) [
    7: ^bb1(%arg2 : f32)
  ]
^bb1(%0: f32):  // 2 preds: ^bb0, ^bb0
  return %0 : f32
}

// -----
// pattern: cf-assert-to-llvm
// pass: --convert-cf-to-llvm
//
// Each assertion splits its block, and has a global for its message. Within an `scf.if` there is no room for branches,
// so that one stays.

func.func @checked(%small: i1, %even: i1) {
  cf.assert %small, "too big"
  cf.assert %even, "odd"
  scf.if %small {
    cf.assert %even, "small and odd"
  }
  return
}

// OUTPUT:
llvm.mlir.global private constant @assert_msg_0(dense<[111, 100, 100, 0]> : tensor<4xi8>) {addr_space = 0 : i32} : !llvm.array<4 x i8>
llvm.func @abort()
llvm.func @puts(!llvm.ptr)
llvm.mlir.global private constant @assert_msg(dense<[116, 111, 111, 32, 98, 105, 103, 0]> : tensor<8xi8>) {addr_space = 0 : i32} : !llvm.array<8 x i8>
func.func @checked(%arg0: i1, %arg1: i1) {
  llvm.cond_br %arg0, ^bb1, ^bb3
^bb1:  // pred: ^bb0
  llvm.cond_br %arg1, ^bb2, ^bb4
^bb2:  // pred: ^bb1
  scf.if %arg0 {
    cf.assert %arg1, "small and odd"
  }
  return
^bb3:  // pred: ^bb0
  %0 = llvm.mlir.addressof @assert_msg : !llvm.ptr
  %1 = llvm.getelementptr %0[0] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<8 x i8>
  llvm.call @puts(%1) : (!llvm.ptr) -> ()
  llvm.call @abort() : () -> ()
  llvm.unreachable
^bb4:  // pred: ^bb1
  %2 = llvm.mlir.addressof @assert_msg_0 : !llvm.ptr
  %3 = llvm.getelementptr %2[0] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<4 x i8>
  llvm.call @puts(%3) : (!llvm.ptr) -> ()
  llvm.call @abort() : () -> ()
  llvm.unreachable
}

// -----
// pattern: cf-br-to-llvm
// pass: --convert-cf-to-llvm
//
// A branch stays if LLVM has no type for what it passes.

func.func @plain() {
  cf.br ^next
^next:
  return
}

func.func @tensor(%t: tensor<4xf32>) -> tensor<4xf32> {
  cf.br ^next(%t : tensor<4xf32>)
^next(%same: tensor<4xf32>):
  return %same : tensor<4xf32>
}

// OUTPUT:
func.func @plain() {
  llvm.br ^bb1
^bb1:  // pred: ^bb0
  return
}
func.func @tensor(%arg0: tensor<4xf32>) -> tensor<4xf32> {
  cf.br ^bb1(%arg0 : tensor<4xf32>)
^bb1(%0: tensor<4xf32>):  // pred: ^bb0
  return %0 : tensor<4xf32>
}
