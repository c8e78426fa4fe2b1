// RUN: opt --split-input-file --verify-diagnostics -o /dev/null

// A cast keeps the kind of container.
func.func @f(%x: vector<4xi8>) {
  // expected-error @below {{works element by element, so vector<4xi8> and tensor<4xi32> must be of one}}
  %0 = arith.extsi %x : vector<4xi8> to tensor<4xi32>
  return
}
// -----
// An unsigned index cast has an index at one end.
func.func @f(%x: i32) {
  // expected-error @below {{must have index on exactly one side, but casts i32 to i64}}
  %0 = arith.index_castui %x : i32 to i64
  return
}
// -----
// An extension of floats widens.
func.func @f(%x: f32) {
  // expected-error @below {{must give a wider type, but casts f32 to f16}}
  %0 = arith.extf %x : f32 to f16
  return
}
// -----
// An extension to the same width is none.
func.func @f(%x: i32) {
  // expected-error @below {{must give a wider type, but casts i32 to i32}}
  %0 = arith.extsi %x : i32 to i32
  return
}
