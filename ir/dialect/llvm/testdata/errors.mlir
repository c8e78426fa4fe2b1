// RUN: opt --split-input-file --verify-diagnostics -o /dev/null
// expected-error @+1 {{no longer names the type}}
llvm.func @typed(!llvm.ptr<f32>)
// -----
// expected-error @+1 {{has index in its signature}}
llvm.func @f(index)
// -----
llvm.func @f(%s: !llvm.struct<(i32)>) {
  // expected-error @+1 {{names the position [1]}}
  %0 = llvm.extractvalue %s[1] : !llvm.struct<(i32)>
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %i: i64) {
  // expected-error @+1 {{a struct needs a constant}}
  %0 = llvm.getelementptr %p[0, %i] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.struct<(i32, f32)>
  llvm.return
}
// -----
llvm.func @f(%n: i32) {
  // expected-error @+1 {{can't turn i32 into i64}}
  %0 = llvm.trunc %n : i32 to i64
  llvm.return
}
// -----
llvm.func @f() {
  // expected-error @+1 {{can't make a value of type vector<4xf32>}}
  %0 = llvm.mlir.constant(dense<1.0> : vector<2xf32>) : vector<4xf32>
  llvm.return
}
// -----
llvm.func @printf(!llvm.ptr, ...)
llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{calls a variadic function}}
  llvm.call @printf(%p) : (!llvm.ptr) -> ()
  llvm.return
}
// -----
llvm.func @f(%n: i32) -> i64 {
  // expected-error @+1 {{is declared to return}}
  llvm.return %n : i32
}
// -----
llvm.func @f() {
  // expected-error @+1 {{refers to @missing}}
  %0 = llvm.mlir.addressof @missing : !llvm.ptr
  llvm.return
}

// -----

// expected-error @+1 {{needs a priority and data for each of its 1 function}}
llvm.mlir.global_ctors ctors = [@f], priorities = [], data = []
