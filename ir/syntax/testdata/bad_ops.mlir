// RUN: opt --split-input-file --verify-diagnostics
// Ops that do not parse, whatever their dialect.

// expected-error @+1 {{expected an op, but found '4'}}
%x = 4

// -----
// expected-error @+1 {{this is the syntax of an older MLIR}}
%x = constant 4 : i8

// -----
// expected-error @+1 {{'poison' needs its dialect here: write 'ub.poison'}}
%x = poison : i8

// -----
// expected-error @+1 {{unknown op 'arith.constnat'; did you mean 'arith.constant'?}}
%x = arith.constnat 4 : i8

// -----
// expected-error @+1 {{unknown op 'arith.nothing_like_it'}}
arith.nothing_like_it

// -----
// expected-error @+1 {{unknown op 'arith.nothing_like_it'}}
"arith.nothing_like_it"() : () -> ()

// -----
// expected-error @+1 {{the dialect 'kitchen' is not registered, so 'kitchen.whisk' can be read only in generic form}}
kitchen.whisk

// -----
// expected-error @+1 {{the name of an op can't be empty}}
""() : () -> ()

// -----
// expected-error @+1 {{expected a function, but this is i8}}
"func.return"() : i8

// -----
// expected-error @+1 {{the op has 0 operands, but this type has 1}}
"func.return"() : (i8) -> ()

// -----
// expected-error @+1 {{'builtin.module' op needs its region}}
"builtin.module"() : () -> ()

// -----
// expected-error @+1 {{the properties of 'func.return' must be a dictionary}}
"func.return"() <1> : () -> ()

// -----
// expected-error @+1 {{has the attribute 'value' twice}}
%x = arith.constant {value = 2 : i8} 1 : i8

// -----
// expected-error @+1 {{expected a symbol reference of one name, but this is "name"}}
%x = memref.get_global "name" : memref<i8>

// -----
func.func @f(%x: i8) {
  // expected-error @+1 {{has 1 operand for 'operands', but 2 types}}
  return %x : i8, i8
}

// -----
func.func @f(%n: index, %x: i8) {
  // expected-error @+1 {{carries 1 value, but has 2 result types}}
  %y = scf.for %i = %n to %n step %n iter_args(%a = %x) -> (i8, i8) {
  }
}

// -----
func.func @f(%t: tensor<8xi8>) {
  // expected-error @+1 {{reserved to mark dynamic entries}}
  %s = tensor.extract_slice %t[-9223372036854775808] [1] [1] : tensor<8xi8> to tensor<1xi8>
}

// -----
// expected-error @+1 {{either every argument has a name or none has}}
func.func private @f(%x: i8, i8)

// -----
// expected-error @+1 {{'...' must be the last argument}}
llvm.func @f(..., i8)

// -----
// expected-error @+1 {{'sym_name' comes from the function's own syntax}}
func.func private @f() attributes {sym_name = "g"}

// -----
// expected-error @+1 {{a function's body can't be empty}}
func.func @f() {}

// -----
func.func @f(%x: i8) {
// expected-error @+1 {{the op has named this block's arguments, so the block can't have a label}}
^entry:
  return
}

// -----
// expected-error @+1 {{expected '}', but found the end of the input}}
module {
