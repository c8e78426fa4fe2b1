// RUN: opt --convert-ub-to-llvm

// LLVM has only one kind of poison.
func.func @poison() -> i32 {
  %0 = "ub.poison"() <{value = "other"}> : () -> i32
  return %0 : i32
}

// OUTPUT:
module {
  func.func @poison() -> i32 {
    %0 = ub.poison<"other"> : i32
    return %0 : i32
  }
}
