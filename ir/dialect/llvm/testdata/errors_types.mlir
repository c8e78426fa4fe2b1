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

// -----
// expected-error @+1 {{'argMem' is given twice}}
llvm.func @f() attributes {memory_effects = #llvm.memory_effects<argMem = read, argMem = none>}

// -----
// expected-error @+1 {{expected one of none, read, write, readwrite, but found 'often'}}
llvm.func @f() attributes {memory_effects = #llvm.memory_effects<other = often>}

// -----
// expected-error @+1 {{expected the type of a signless integer}}
llvm.func @f(i8 {llvm.range = #llvm.constant_range<f32, 0, 1>})
