// RUN: opt --split-input-file --verify-diagnostics
func.func @late() -> i32 {
  %0 = arith.addi %1, %1 : i32 // expected-error {{does not dominate}}
  %1 = arith.constant 1 : i32
  return %0 : i32
}
// -----
%outside = arith.constant 1 : i32
func.func @isolated() -> i32 {
  return %outside : i32 // expected-error {{isolated from above}}
}
// -----
func.func @open() {
  %0 = arith.constant 1 : i32 // expected-error {{is not a terminator}}
}
// -----
func.func private @twice()
func.func private @twice() // expected-error {{redefinition of symbol @twice}}
// -----
func.func @calls(%x: i64) {
  call @calls() : () -> () // expected-error {{calls a function of type (i64) -> ()}}
  return
}
// -----
func.func @passes(%x: i64) {
  cf.br ^next(%x : i64) // expected-error {{which takes [i32]}}
^next(%y: i32):
  return
}
// -----
func.func @kinds(%x: f32, %v: vector<2xi8>) {
  %0 = "arith.addi"(%x, %x) : (f32, f32) -> f32 // expected-error {{must be a signless integer}}
  return
}
func.func @shapes(%v: vector<2xi8>) {
  %0 = arith.extsi %v : vector<2xi8> to vector<3xi16> // expected-error {{one shape}}
  return
}
func.func @narrows(%x: i8) {
  %0 = arith.trunci %x : i8 to i16 // expected-error {{must give a narrower type}}
  return
}
// -----
pdl.pattern : benefit(1) {
  %unused = operand // expected-error {{is never bound}}
  %op = operation "x.y"
  rewrite %op { erase %op }
}
