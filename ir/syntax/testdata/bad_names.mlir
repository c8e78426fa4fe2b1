// RUN: opt --split-input-file --verify-diagnostics --allow-unregistered-dialect
// Names of values and blocks that do not resolve.

%x = arith.constant 1 : i8
// expected-error @+1 {{redefinition of %x}}
%x = arith.constant 2 : i8

// -----
// expected-error @+1 {{%x is not defined here}}
%y = arith.addi %x, %x : i8

// -----
%total = arith.constant 1 : i8
// expected-error @+1 {{%totla is not defined here; did you mean %total?}}
"toy.use"(%totla) : (i8) -> ()

// -----
%x = arith.constant 1 : i8
// expected-error @+1 {{%x is used as i16, but it is i8}}
"toy.use"(%x) : (i16) -> ()

// -----
"toy.use"(%x) : (i16) -> ()
// expected-error @+1 {{%x is defined as i8, but was used as i16}}
%x = arith.constant 1 : i8

// -----
"toy.use"(%x) : (i16) -> ()
// expected-error @+1 {{%x is used as i8, but was used as i16 before}}
"toy.use"(%x) : (i8) -> ()

// -----
%x:2 = "toy.pair"() : () -> (i8, i8)
// expected-error @+1 {{%x has only 2 results}}
"toy.use"(%x#2) : (i8) -> ()

// -----
// expected-error @+1 {{'arith.constant' has 1 result here, but 2 are named}}
%x, %y = arith.constant 1 : i8

// -----
// expected-error @+1 {{%x must name at least one result}}
%x:0 = "toy.none"() : () -> ()

// -----
func.func @f() {
  // expected-error @+1 {{this region has no block ^nowhere}}
  cf.br ^nowhere
}

// -----
func.func @f() {
  return
^again:
  return
// expected-error @+1 {{redefinition of block ^again}}
^again:
  return
}

// -----
func.func @f() {
  // expected-error @+1 {{expected a block such as ^bb1, but found 'next'}}
  cf.br next
}
