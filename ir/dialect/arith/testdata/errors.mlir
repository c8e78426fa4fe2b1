// RUN: opt --split-input-file --verify-diagnostics

// expected-error @+1 {{must hold a signless integer, a float or a shaped constant}}
%0 = arith.constant 1 : si32

// -----
// expected-error @+1 {{must hold a signless integer, a float or a shaped constant}}
%0 = arith.constant #complex.number<:f32 1.0, 0.0>

// -----
// expected-error @+1 {{of a scalable vector must be a splat}}
%0 = arith.constant sparse<[[0]], [1]> : vector<[2]xi32>

// -----
func.func @cast_of_size(%x: tensor<2xi8>) {
  // expected-error @+1 {{must change only the element type}}
  %0 = arith.extsi %x : tensor<2xi8> to tensor<?xi32>
  return
}

// -----
func.func @extension_narrows(%x: i32) {
  // expected-error @+1 {{must give a wider type, but casts i32 to i8}}
  %0 = arith.extui %x : i32 to i8
  return
}

// -----
func.func @truncation_keeps_width(%x: f16) {
  // expected-error @+1 {{must give a narrower type}}
  %0 = arith.truncf %x : f16 to bf16
  return
}

// -----
func.func @bitcast_widens(%x: f32) {
  // expected-error @+1 {{must keep the number of bits}}
  %0 = arith.bitcast %x : f32 to i64
  return
}

// -----
func.func @index_cast_without_index(%x: i32) {
  // expected-error @+1 {{must have index on exactly one side}}
  %0 = arith.index_cast %x : i32 to i64
  return
}

// -----
func.func @select_by_other_shape(%c: tensor<?xi1>, %x: tensor<2xf32>) {
  // expected-error @+1 {{needs a condition that is i1, or i1 in the shape of tensor<2xf32>}}
  %0 = arith.select %c, %x, %x : tensor<?xi1>, tensor<2xf32>
  return
}
