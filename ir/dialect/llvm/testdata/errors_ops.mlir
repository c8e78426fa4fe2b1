// RUN: opt --split-input-file --verify-diagnostics -o /dev/null
func.func @f(%a: !llvm.array<2 x i32>, %x: i32) {
  // expected-error @+1 {{names the position [2]}}
  %0 = llvm.insertvalue %x, %a[2] : !llvm.array<2 x i32>
  return
}

// -----
func.func @f(%a: !llvm.array<2 x i32>, %x: f32) {
  // expected-error @+1 {{inserts f32 where the container holds i32}}
  %0 = "llvm.insertvalue"(%a, %x) <{position = array<i64: 0>}> : (!llvm.array<2 x i32>, f32) -> !llvm.array<2 x i32>
  return
}

// -----
func.func @f(%v: vector<2xf32>) {
  // expected-error @+1 {{needs a mask that lists lanes of its two operands}}
  %0 = llvm.shufflevector %v, %v [4] : vector<2xf32>
  return
}

// -----
func.func @f(%v: vector<[2]xf32>) {
  // expected-error @+1 {{can only repeat the first lane of a scalable vector}}
  %0 = llvm.shufflevector %v, %v [1, 0] : vector<[2]xf32>
  return
}

// -----
func.func @f(%c: vector<2xi1>, %v: vector<4xf32>) {
  // expected-error @+1 {{can't choose among vector<4xf32> with a condition of type vector<2xi1>}}
  %0 = llvm.select %c, %v, %v : vector<2xi1>, vector<4xf32>
  return
}

// -----
func.func @f(%x: i32) {
  // expected-error @+1 {{can't turn i32 into f64}}
  %0 = llvm.bitcast %x : i32 to f64
  return
}

// -----
func.func @f(%x: i32) {
  // expected-error @+1 {{can't turn i32 into i8}}
  %0 = llvm.sext %x : i32 to i8
  return
}

// -----
func.func @f(%c: i1) {
  // expected-error @+1 {{needs a tag and a size for each of its bundles}}
  "llvm.intr.assume"(%c, %c) <{op_bundle_sizes = array<i32: 1>}> : (i1, i1) -> ()
  return
}

// -----
func.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{needs 1 operand for its indices, but has 0}}
  %0 = "llvm.getelementptr"(%p) <{elem_type = f32, rawConstantIndices = array<i32: -2147483648>}> : (!llvm.ptr) -> !llvm.ptr
  return
}

// -----
func.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{does not fit in 32 bits}}
  %0 = llvm.getelementptr %p[4294967296] : (!llvm.ptr) -> !llvm.ptr, f32
  return
}

// -----
func.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{needs a type for its base}}
  %0 = llvm.getelementptr %p[0] : () -> !llvm.ptr, f32
  return
}

// -----
func.func @f() {
  // expected-error @+1 {{can't make a value of type !llvm.array<2 x i32>}}
  %0 = llvm.mlir.constant([1 : i32, 1.0 : f64]) : !llvm.array<2 x i32>
  return
}

// -----
func.func @f() {
  // expected-error @+1 {{can't make a value of type i32 from unit}}
  %0 = llvm.mlir.constant(unit) : i32
  return
}

// -----
func.func @f(%x: i32) {
  // expected-error @+1 {{needs the name of a function, or a pointer to one}}
  llvm.call %x() : i32, () -> ()
  return
}

// -----
func.func @f() {
  // expected-error @+1 {{refers to @missing, but no llvm.func has that name}}
  llvm.call @missing() : () -> ()
  return
}

// -----
// expected-error @+1 {{has no body, so its linkage can't be internal}}
llvm.func internal @f()

// -----
// expected-error @+1 {{can have only one result}}
llvm.func @f() -> (i32, i32)

// -----
// expected-error @+1 {{can't hold index}}
llvm.mlir.global @g() : index

// -----
// expected-error @+1 {{holds f32, so it can't start as}}
llvm.mlir.global @g(1 : i32) : f32

// -----
// expected-error @+1 {{has both a value and an initializer}}
llvm.mlir.global @g(1 : i32) : i32 {
  %zero = llvm.mlir.zero : i32
  llvm.return %zero : i32
}

// -----
// expected-error @+1 {{needs an initializer that returns i32}}
llvm.mlir.global @g() : i32 {
  llvm.return
}

// -----
llvm.mlir.global @g(1 : i32) {addr_space = 1 : i32} : i32
llvm.func @f() {
  // expected-error @+1 {{but the address of @g is !llvm.ptr<1>}}
  %0 = llvm.mlir.addressof @g : !llvm.ptr
  llvm.return
}

// -----
// expected-note @+1 {{the function is here}}
llvm.func @g(i32)
llvm.func @f() {
  // expected-error @+1 {{but calls a function of type !llvm.func<void (i32)>}}
  llvm.call @g() : () -> ()
  llvm.return
}
