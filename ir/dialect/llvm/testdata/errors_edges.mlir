// RUN: opt --split-input-file --verify-diagnostics -o /dev/null

// A truncation narrows.
func.func @f(%x: i32) {
  // expected-error @below {{can't turn i32 into i32}}
  %0 = llvm.trunc %x : i32 to i32
  return
}
// -----
// An extension widens.
func.func @f(%x: i32) {
  // expected-error @below {{can't turn i32 into i32}}
  %0 = llvm.zext %x : i32 to i32
  return
}
// -----
// A truncation keeps the lanes.
func.func @f(%x: vector<4xi32>) {
  // expected-error @below {{can't turn vector<4xi32> into vector<2xi16>}}
  %0 = llvm.trunc %x : vector<4xi32> to vector<2xi16>
  return
}
// -----
// So does an extension.
func.func @f(%x: vector<4xi16>) {
  // expected-error @below {{can't turn vector<4xi16> into vector<2xi32>}}
  %0 = llvm.sext %x : vector<4xi16> to vector<2xi32>
  return
}
// -----
// A bitcast does not change the address space.
func.func @f(%x: !llvm.ptr) {
  // expected-error @below {{can't turn !llvm.ptr into !llvm.ptr<1>}}
  %0 = llvm.bitcast %x : !llvm.ptr to !llvm.ptr<1>
  return
}
// -----
// A float may stand for its bits.
func.func @f() {
  %0 = llvm.mlir.constant(1.0 : f8E4M3FN) : i8
  return
}
// -----
// But only for as many as it has.
func.func @f() {
  // expected-error @below {{can't make a value of type i64 from 1.000000e+00 : f32}}
  %0 = llvm.mlir.constant(1.0 : f32) : i64
  return
}
// -----
// A float is not of another format of its width.
func.func @f() {
  // expected-error @below {{can't make a value of type bf16 from 1.000000e+00 : f16}}
  %0 = llvm.mlir.constant(1.0 : f16) : bf16
  return
}
// -----
// A list has too many members.
func.func @f() {
  // expected-error @below {{can't make a value of type !llvm.struct<(i32)> from [1 : i32, 2 : i32]}}
  %0 = llvm.mlir.constant([1 : i32, 2 : i32]) : !llvm.struct<(i32)>
  return
}
// -----
// A list has too few members.
func.func @f() {
  // expected-error @below {{can't make a value of type !llvm.struct<(i32, i32)> from [1 : i32]}}
  %0 = llvm.mlir.constant([1 : i32]) : !llvm.struct<(i32, i32)>
  return
}
// -----
// An empty list is no scalar.
func.func @f() {
  // expected-error @below {{can't make a value of type i32 from []}}
  %0 = llvm.mlir.constant([]) : i32
  return
}
// -----
// The result of a call is that of its callee.
// expected-note @below {{the function is here}}
llvm.func @g() -> i32
func.func @f() {
  // expected-error @below {{has the type () -> i64, but calls a function of type !llvm.func<i32 ()>}}
  %0 = llvm.call @g() : () -> i64
  return
}
// -----
// An indirect call needs a pointer.
func.func @f() {
  // expected-error @below {{needs the name of a function, or a pointer to one as its first operand}}
  "llvm.call"() <{op_bundle_sizes = array<i32>, operandSegmentSizes = array<i32: 0, 0>}> : () -> ()
  return
}
// -----
// A function has an address.
llvm.func @g()
func.func @f() {
  %0 = llvm.mlir.addressof @g : !llvm.ptr
  return
}
// -----
// Each constructor has a priority.
llvm.func @g()
// expected-error @below {{needs a priority and data for each of its 1 function}}
llvm.mlir.global_ctors ctors = [@g], priorities = [], data = [#llvm.zero]
// -----
// Each constructor has data.
llvm.func @g()
// expected-error @below {{needs a priority and data for each of its 1 function}}
llvm.mlir.global_ctors ctors = [@g], priorities = [0 : i32], data = []
// -----
// The sizes of the bundles add up to their operands.
func.func @f(%p: i1) {
  // expected-error @below {{needs a tag and a size for each of its bundles}}
  "llvm.intr.assume"(%p) <{op_bundle_sizes = array<i32: 1>, op_bundle_tags = ["align"]}> : (i1) -> ()
  return
}
// -----
// A bundle has no negative size.
func.func @f(%p: i1) {
  // expected-error @below {{needs a tag and a size for each of its bundles}}
  "llvm.intr.assume"(%p) <{op_bundle_sizes = array<i32: 1, -1>, op_bundle_tags = ["a", "b"]}> : (i1) -> ()
  return
}
// -----
// A bundle may be empty.
func.func @f(%p: i1) {
  "llvm.intr.assume"(%p) <{op_bundle_sizes = array<i32: 0>, op_bundle_tags = ["cold"]}> : (i1) -> ()
  return
}
// -----
// The region of a global ends by returning its value.
// expected-error @below {{needs an initializer that returns i32}}
llvm.mlir.global @g() : i32 {
  llvm.unreachable
}
