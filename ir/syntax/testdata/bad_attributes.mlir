// RUN: opt --split-input-file --verify-diagnostics --allow-unregistered-dialect
// Attributes, aliases and resources that do not parse.

// expected-error @+1 {{expected an attribute, but found ']'}}
#a = [1, ]

// -----
// expected-error @+1 {{a number can't have the type none}}
#a = 1 : none

// -----
// expected-error @+1 {{1.5 is a float, but the type is i32}}
#a = 1.5 : i32

// -----
// expected-error @+1 {{3 is an integer, but the type is f32; write 3.0}}
#a = 3 : f32

// -----
// expected-error @+1 {{this literal can't be negative as ui8}}
#a = -1 : ui8

// -----
// expected-error @+1 {{this number does not fit in i8}}
#a = 256 : i8

// -----
// expected-error @+1 {{this number does not fit in si8}}
#a = 128 : si8

// -----
// expected-error @+1 {{this number does not fit in i8}}
#a = -129 : i8

// -----
// expected-error @+1 {{expected a number, but found 'x'}}
#a = -x

// -----
// expected-error @+1 {{expected an integer, but found a float}}
#a = strided<[1.5]>

// -----
// expected-error @+1 {{this integer does not fit in 64 bits}}
#a = strided<[9223372036854775808]>

// -----
// expected-error @+1 {{expected 'offset', but found 'start'}}
#a = strided<[1], start: 4>

// -----
// expected-error @+1 {{unknown escape}}
#a = "tab\q"

// -----
// expected-error @+1 {{this string is not closed on its line}}
#a = "open

// -----
// expected-error @+1 {{expected a letter, '_' or a string after '@'}}
#a = @1

// -----
// expected-error @+1 {{expected a symbol such as @name}}
#a = @outer::inner

// -----
// expected-error @+1 {{expected the name of an attribute}}
#a = {1 = 2}

// -----
// expected-error @+1 {{the name of an attribute can't be empty}}
#a = {"" = 2}

// -----
// expected-error @+1 {{this dictionary already has 'x'}}
#a = {x = 1, x = 2}

// -----
// expected-error @+1 {{expected one of none, nsw, nuw, but found 'often'}}
#a = #arith.overflow<often>

// -----
// expected-error @+1 {{expected a keyword, but found '1'}}
#a = #arith.overflow<1>

// -----
// expected-error @+1 {{true and false are values of i1, but the type is i8}}
#a = array<i8: true>

// -----
// expected-error @+1 {{an array holds i1, or integers or floats of whole bytes up to 64 bits, not i7}}
#a = array<i7: 1>

// -----
// expected-error @+1 {{distinct[0] already holds 1 : i64}}
#a = [distinct[0]<1>, distinct[0]<2>]

// -----
// expected-error @+1 {{']' does not match the bracket that is open here}}
#a = #toy.tag<(]>

// -----
// expected-error @+1 {{'<' is never closed}}
#a = #toy.tag<1

// -----
// expected-error @+1 {{expected a location, but found '12'}}
#a = loc(12)

// -----
#number = 1
// expected-error @+1 {{expected a location, but this is 1 : i64}}
#a = loc(#number)

// -----
#a = 1
// expected-error @+1 {{redefinition of alias #a}}
#a = 2

// -----
// expected-error @+1 {{an alias can't have a '.' in its name}}
#a.b = 1

// -----
#width = 1
// expected-error @+1 {{undefined alias #widht; did you mean '#width'?}}
#a = #widht

// -----
// expected-error @+1 {{'i' is declared twice}}
#a = affine_map<(i, i) -> (i)>

// -----
// expected-error @+1 {{expected a number, or a dimension or symbol of this map, but found 'j'}}
#a = affine_map<(i) -> (j)>

// -----
// expected-error @+1 {{this is not affine}}
#a = affine_map<(i, j) -> (i * j)>

// -----
// expected-error @+1 {{this is not affine}}
#a = affine_map<(i)[n] -> (n floordiv i)>

// -----
// expected-error @+1 {{expected '>=', '<=' or '=='}}
#a = affine_set<(i) : (i)>

// -----
// expected-error @+1 {{unknown section 'notes'}}
{-# notes: {} #-}

// -----
// expected-error @+1 {{expected the name of what owns the resources}}
{-# dialect_resources: {1: {}} #-}

// -----
// expected-error @+1 {{only the builtin dialect has resources, not 'arith'}}
{-# dialect_resources: {arith: {}} #-}

// -----
// expected-error @+1 {{a blob starts with four bytes that give its alignment}}
{-# dialect_resources: {builtin: {blob: "0x0100"}} #-}
