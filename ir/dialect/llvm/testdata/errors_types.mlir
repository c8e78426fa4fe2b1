// RUN: opt --split-input-file --verify-diagnostics -o /dev/null
// expected-error @+1 {{no value has the type !llvm.void}}
llvm.func @f(!llvm.struct<(void)>)

// -----
// expected-error @+1 {{an array has one length, which is a number}}
llvm.func @f(!llvm.array<2 x 3 x i32>)

// -----
// expected-error @+1 {{'...' must be the last argument}}
llvm.func @f() attributes {signature = !llvm.func<void (..., i32)>}

// -----
// expected-error @+1 {{the llvm dialect has no !llvm.pointer}}
llvm.func @f(!llvm.pointer)

// -----
// expected-error @+1 {{the llvm dialect has no #llvm.nothing}}
llvm.func @f() attributes {value = #llvm.nothing}
