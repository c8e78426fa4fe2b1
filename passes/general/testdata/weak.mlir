// RUN: opt --sccp --inline --duplicate-function-elimination

// The linker may give a weak function another body, so nothing may be concluded from this one.
llvm.func weak @hook() -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  llvm.return %one : i32
}

func.func @first() -> i32 attributes {llvm.linkage = #llvm.linkage<weak>} {
  %two = arith.constant 2 : i32
  return %two : i32
}

func.func @second() -> i32 attributes {llvm.linkage = #llvm.linkage<weak>} {
  %two = arith.constant 2 : i32
  return %two : i32
}

func.func @user() -> (i32, i32) {
  %a = llvm.call @hook() : () -> i32
  %b = call @second() : () -> i32
  return %a, %b : i32, i32
}

// OUTPUT:
module {
  llvm.func weak @hook() -> i32 {
    %0 = llvm.mlir.constant(1 : i32) : i32
    llvm.return %0 : i32
  }
  func.func @first() -> i32 attributes {llvm.linkage = #llvm.linkage<weak>} {
    %c2_i32 = arith.constant 2 : i32
    return %c2_i32 : i32
  }
  func.func @second() -> i32 attributes {llvm.linkage = #llvm.linkage<weak>} {
    %c2_i32 = arith.constant 2 : i32
    return %c2_i32 : i32
  }
  func.func @user() -> (i32, i32) {
    %0 = llvm.call @hook() : () -> i32
    %1 = call @second() : () -> i32
    return %0, %1 : i32, i32
  }
}
