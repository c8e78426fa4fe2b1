// RUN: opt --split-input-file --verify-diagnostics --allow-unregistered-dialect
// Ops that break what their definitions declare.

// expected-error @+1 {{needs the attribute 'value'}}
%x = "arith.constant"() : () -> i8

// -----
// expected-error @+1 {{attribute 'name' must be a symbol reference}}
%x = "memref.get_global"() <{name = 1}> : () -> memref<i8>

// -----
func.func @f(%x: i8) {
  // expected-error @+1 {{takes 2 operands, but has 1}}
  %y = "arith.addi"(%x) : (i8) -> i8
  return
}
func.func @results(%x: i8) {
  // expected-error @+1 {{takes 1 result, but has 0}}
  "arith.addi"(%x, %x) : (i8, i8) -> ()
  return
}
func.func @variadic() {
  // expected-error @+1 {{takes at least 1 operand, but has 0}}
  %y = "memref.load"() : () -> i8
  return
}
func.func @segments(%n: index) {
  // expected-error @+1 {{must divide 1 operand into 2 groups}}
  %m = "memref.alloc"(%n) <{operandSegmentSizes = array<i32: 1, 1>}> : (index) -> memref<?xi8>
  return
}
func.func @group(%c: i1) {
  // expected-error @+1 {{has 2 values for its operand 'condition'}}
  "cf.cond_br"(%c, %c)[^a, ^a] <{operandSegmentSizes = array<i32: 2, 0, 0>}> : (i1, i1) -> ()
^a:
  return
}
func.func @follows(%x: i8, %y: i16) {
  // expected-error @+1 {{so it must be i8}}
  %z = "arith.addi"(%x, %y) : (i8, i16) -> i8
  return
}
func.func @successors() {
  // expected-error @+1 {{takes 1 successor, but has 0}}
  "cf.br"() : () -> ()
}
func.func @regions(%x: i8) {
  // expected-error @+1 {{takes 0 regions, but has 1}}
  %y = "arith.addi"(%x, %x) ({}) : (i8, i8) -> i8
  return
}
func.func @scalars(%x: i8) {
  // expected-error @+1 {{one shape}}
  %y = "arith.index_cast"(%x) : (i8) -> vector<2xindex>
  return
}
func.func @kinds(%v: vector<2xi8>) {
  // expected-error @+1 {{vector<2xi8> and tensor<2xi16> must be of one kind and shape}}
  %y = "arith.extsi"(%v) : (vector<2xi8>) -> tensor<2xi16>
  return
}

// -----
// expected-error @+1 {{must stand directly in 'func.func'}}
func.return

// -----
// expected-error @+1 {{needs a block in its region}}
"builtin.module"() ({}) : () -> ()

// -----
// expected-error @+1 {{may have only one block in its region}}
"builtin.module"() ({
^a:
^b:
}) : () -> ()

// -----
// expected-error @+1 {{may have no arguments in its region}}
"builtin.module"() ({
^a(%x: i8):
}) : () -> ()

// -----
// expected-error @+1 {{has visibility "secret"}}
"func.func"() <{sym_name = "f", function_type = () -> (), sym_visibility = "secret"}> ({}) : () -> ()

// -----
// expected-error @+1 {{has no body, so it can't be public}}
func.func @f()

// -----
func.func @outer() {
  // expected-error @+1 {{must stand directly in a symbol table}}
  func.func private @inner()
  return
}

// -----
// expected-error @+1 {{has 'plain' on an argument or result}}
func.func private @f(i8 {plain})

// -----
// expected-error @+1 {{has 1 dictionaries in 'arg_attrs', but its signature needs 0}}
"func.func"() <{sym_name = "f", function_type = () -> (), sym_visibility = "private", arg_attrs = [{}]}> ({}) : () -> ()

// -----
// expected-error @+1 {{takes [i8], but its entry block has arguments []}}
"func.func"() <{sym_name = "f", function_type = (i8) -> ()}> ({
  func.return
}) : () -> ()

// -----
// expected-error @+1 {{has a region whose entry block is the target of a branch}}
func.func @entry() {
^entry:
  cf.br ^entry
}
func.func @early_branch() {
  // expected-error @+1 {{branches, so it must be the last op of its block}}
  "toy.jump"()[^next] : () -> ()
  return
^next:
  return
}
func.func @early_return() {
  // expected-error @+1 {{is a terminator, so it must be the last op of its block}}
  return
  return
}
// expected-error @+1 {{has an empty block}}
func.func @empty() {
  return
^empty:
}
func.func @other_terminator(%c: i1) {
  // expected-error @+1 {{must have regions that end in 'scf.yield', not 'toy.end'}}
  "scf.if"(%c) ({
    "toy.end"() : () -> ()
  }, {}) : (i1) -> ()
  return
}
func.func @flows(%c: i1, %x: i8) {
  // expected-error @+1 {{passes on values of types [i8] where [i16] are expected}}
  %y = scf.if %c -> i16 {
    scf.yield %x : i8
  } else {
    scf.yield %x : i8
  }
  return
}
