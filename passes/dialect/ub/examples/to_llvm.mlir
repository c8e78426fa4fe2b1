// pattern: ub-poison-to-llvm ub-unreachable-to-llvm
// pass: --convert-ub-to-llvm
//
// LLVM has both, with the same meaning.

func.func @assumed(%holds: i1) -> i32 {
  cf.cond_br %holds, ^fine, ^never
^fine:
  %any = ub.poison : i32
  return %any : i32
^never:
  ub.unreachable
}

// OUTPUT:
func.func @assumed(%arg0: i1) -> i32 {
  cf.cond_br %arg0, ^bb1, ^bb2
^bb1:  // pred: ^bb0
  %0 = llvm.mlir.poison : i32
  return %0 : i32
^bb2:  // pred: ^bb0
  llvm.unreachable
}

// -----
// pass: --convert-ub-to-llvm

func.func @anything() -> i32 {
  %r = ub.poison : i32
  return %r : i32
}

// OUTPUT:
func.func @anything() -> i32 {
  %0 = llvm.mlir.poison : i32
  return %0 : i32
}
