// RUN: opt --split-input-file --verify-diagnostics -o /dev/null
func.func @f(%v: vector<3xf32>) {
  // expected-error @+1 {{must be 1 or match a trailing one}}
  %0 = vector.broadcast %v : vector<3xf32> to vector<3x4xf32>
  return
}
// -----
func.func @f(%v: vector<2x3xf32>) {
  // expected-error @+1 {{index 3 in dimension 1}}
  %0 = vector.extract %v[1, 3] : f32 from vector<2x3xf32>
  return
}
// -----
func.func @f(%v: vector<2x3xf32>) {
  // expected-error @+1 {{at this position is vector<3xf32>}}
  %0 = vector.extract %v[1] : f32 from vector<2x3xf32>
  return
}
// -----
func.func @f(%v: vector<2x3xf32>) {
  // expected-error @+1 {{each dimension of vector<2x3xf32> once}}
  %0 = vector.transpose %v, [1, 1] : vector<2x3xf32> to vector<3x3xf32>
  return
}
// -----
func.func @f(%v: vector<[2]xf32>) {
  // expected-error @+1 {{different number of elements}}
  %0 = vector.shape_cast %v : vector<[2]xf32> to vector<2xf32>
  return
}
// -----
func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{operands' 8 rows}}
  %0 = vector.shuffle %v, %v [8] : vector<4xf32>, vector<4xf32>
  return
}
// -----
func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{takes 2 from 3 on}}
  %0 = vector.extract_strided_slice %v {offsets = [3], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  return
}
// -----
func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{can't combine elements of type f32 by 'xor'}}
  %0 = vector.reduction <xor>, %v : vector<4xf32> into f32
  return
}
// -----
func.func @f() {
  // expected-error @+1 {{all its bounds must be 0}}
  %0 = vector.constant_mask [0, 1] : vector<2x2xi1>
  return
}
// -----
func.func @f(%m: memref<8xf32, strided<[2]>>, %i: index) {
  // expected-error @+1 {{has the stride 1}}
  %0 = vector.load %m[%i] : memref<8xf32, strided<[2]>>, vector<4xf32>
  return
}
// -----
func.func @f(%m: memref<8xf32>, %i: index, %x: f32) {
  // expected-error @+1 {{needs a permutation_map}}
  %0 = vector.transfer_read %m[%i], %x : memref<8xf32>, vector<2x2xf32>
  return
}
// -----
func.func @f(%m: memref<8xf32>, %i: index, %v: vector<2xf32>) {
  // expected-error @+1 {{can't broadcast}}
  vector.transfer_write %v, %m[%i] {permutation_map = affine_map<(d0) -> (0)>} : vector<2xf32>, memref<8xf32>
  return
}
// -----
func.func @f(%m: vector<4xi1>, %v: vector<4xf32>) {
  // expected-error @+1 {{can't mask 'arith.addf'}}
  %0 = vector.mask %m { arith.addf %v, %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}
// -----
func.func @f(%m: vector<2xi1>, %v: vector<4xf32>) {
  // expected-error @+1 {{needs vector<4xi1>}}
  %0 = vector.mask %m { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<2xi1> -> f32
  return
}
// -----
func.func @f(%a: vector<2xf32>, %b: vector<3xf32>, %c: f32) {
  // expected-error @+1 {{make it vector<3xf32>}}
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]}
      %a, %b, %c : vector<2xf32>, vector<3xf32> into f32
  return
}
