// RUN: opt --split-input-file --verify-diagnostics -o /dev/null
func.func @f(%m: memref<8xf32>, %i: index) {
  // expected-error @+1 {{does not fit the elements of}}
  %0 = vector.load %m[%i] : memref<8xf32>, vector<4xi32>
  return
}

// -----
func.func @f(%m: memref<8xf32>, %i: index) {
  // expected-error @+1 {{which has more dimensions than}}
  %0 = vector.load %m[%i] : memref<8xf32>, vector<2x4xf32>
  return
}

// -----
func.func @f(%m: memref<8xf32>, %i: index, %k: vector<2xi1>, %v: vector<4xf32>) {
  // expected-error @+1 {{operand 'mask' is vector<2xi1>, but must have the shape}}
  vector.maskedstore %m[%i], %k, %v : memref<8xf32>, vector<2xi1>, vector<4xf32>
  return
}

// -----
func.func @f(%t: tensor<8xf32>, %i: index, %o: vector<4xi32>, %k: vector<4xi1>, %v: vector<4xf32>) {
  // expected-error @+1 {{must have a result if it writes to a tensor}}
  vector.scatter %t[%i] [%o], %k, %v : tensor<8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  return
}

// -----
func.func @f(%m: memref<4xf32, strided<[2]>>) {
  // expected-error @+1 {{needs buffers with the default layout}}
  %0 = vector.type_cast %m : memref<4xf32, strided<[2]>> to memref<vector<4xf32>>
  return
}

// -----
func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{their scalars, shapes or memory spaces differ}}
  %0 = vector.type_cast %m : memref<4xf32> to memref<vector<8xf32>>
  return
}

// -----
func.func @f(%m: memref<8x8xf32>, %i: index, %x: f32) {
  // expected-error @+1 {{needs one index for each of the 2 dimensions}}
  %0 = vector.transfer_read %m[%i], %x : memref<8x8xf32>, vector<4xf32>
  return
}

// -----
func.func @f(%m: memref<8xvector<4xf32>>, %i: index, %v: vector<2x4xf32>, %k: vector<2xi1>) {
  // expected-error @+1 {{can't have a mask, since the base's elements are vectors}}
  vector.transfer_write %v, %m[%i], %k : vector<2x4xf32>, memref<8xvector<4xf32>>
  return
}

// -----
func.func @f(%m: memref<8xf32>, %i: index, %x: f32) {
  // expected-error @+1 {{no whole number of the base's elements}}
  %0 = vector.transfer_read %m[%i], %x : memref<8xf32>, vector<3xi8>
  return
}

// -----
func.func @f(%m: memref<8xf32>, %i: index, %x: f32) {
  // expected-error @+1 {{needs a permutation_map from the base's 1 dimensions}}
  %0 = vector.transfer_read %m[%i], %x {permutation_map = affine_map<(i, j) -> (j)>} : memref<8xf32>, vector<4xf32>
  return
}

// -----
func.func @f(%m: memref<8xf32>, %i: index, %x: f32) {
  // expected-error @+1 {{whose results are distinct dimensions or 0}}
  %0 = vector.transfer_read %m[%i], %x {permutation_map = affine_map<(i) -> (i, i)>} : memref<8xf32>, vector<4x4xf32>
  return
}

// -----
func.func @f(%m: memref<8xf32>, %i: index, %x: f32) {
  // expected-error @+1 {{needs 1 flag in 'in_bounds'}}
  %0 = vector.transfer_read %m[%i], %x {in_bounds = [true, true]} : memref<8xf32>, vector<4xf32>
  return
}

// -----
func.func @f(%m: memref<8xf32>, %i: index, %v: vector<4xf32>, %k: vector<2xi1>) {
  // expected-error @+1 {{has a mask of type vector<2xi1>, but needs vector<4xi1>}}
  "vector.transfer_write"(%v, %m, %i, %k) <{
    in_bounds = [true], permutation_map = affine_map<(i) -> (i)>, operandSegmentSizes = array<i32: 1, 1, 1, 1>
  }> : (vector<4xf32>, memref<8xf32>, index, vector<2xi1>) -> ()
  return
}

// -----
func.func @f(%m: memref<8xf32>, %i: index, %x: f32) {
  // expected-error @+1 {{expected two types}}
  %0 = vector.transfer_read %m[%i], %x : vector<4xf32>, memref<8xf32>
  return
}

// -----
func.func @f(%m: memref<8xf32>, %i: index, %x: f32) {
  // expected-error @+1 {{attribute 'permutation_map' must be an affine map}}
  %0 = vector.transfer_read %m[%i], %x {permutation_map = 0} : memref<8xf32>, vector<4xf32>
  return
}
