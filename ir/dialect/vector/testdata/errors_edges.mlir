// RUN: opt --split-input-file --verify-diagnostics -o /dev/null

// A buffer may hold whole vectors, and one element needs no unit stride.
func.func @f(%m: memref<4xvector<2x2xf32>>, %i: index, %n: memref<4xf32, strided<[2]>>,
    %p: memref<f32, strided<[], offset: 1>>) {
  %0 = vector.load %m[%i] : memref<4xvector<2x2xf32>>, vector<2x2xf32>
  %1 = vector.load %n[%i] : memref<4xf32, strided<[2]>>, vector<1xf32>
  %2 = vector.load %p[] : memref<f32, strided<[], offset: 1>>, vector<f32>
  return
}
// -----
// A scalable vector has several elements.
func.func @f(%m: memref<4xf32, strided<[2]>>, %i: index) {
  // expected-error @below {{needs a buffer whose last dimension has the stride 1, but has}}
  %0 = vector.load %m[%i] : memref<4xf32, strided<[2]>>, vector<[1]xf32>
  return
}
// -----
// A layout without strides has no unit stride.
func.func @f(%m: memref<8xf32, affine_map<(d0) -> (d0 mod 4)>>, %i: index) {
  // expected-error @below {{needs a buffer whose last dimension has the stride 1, but has}}
  %0 = vector.load %m[%i] : memref<8xf32, affine_map<(i) -> (i mod 4)>>, vector<2xf32>
  return
}
// -----
// The source of a type cast starts at its buffer's start.
func.func @f(%m: memref<4xf32, strided<[1], offset: 1>>) {
  // expected-error @below {{needs buffers with the default layout}}
  %0 = vector.type_cast %m : memref<4xf32, strided<[1], offset: 1>> to memref<vector<4xf32>>
  return
}
// -----
// A broadcast keeps the type of the elements.
func.func @f(%x: vector<4xf32>) {
  // expected-error @below {{can't make vector<2x4xf64> from vector<4xf32>: each of the source's}}
  %0 = vector.broadcast %x : vector<4xf32> to vector<2x4xf64>
  return
}
// -----
// A broadcast drops no dimension.
func.func @f(%x: vector<1x4xf32>) {
  // expected-error @below {{can't make vector<4xf32> from vector<1x4xf32>: each of the source's}}
  %0 = vector.broadcast %x : vector<1x4xf32> to vector<4xf32>
  return
}
// -----
// The factors have no sign.
func.func @f(%x: vector<4xsi8>, %s: si8) {
  // expected-error @below {{needs factors of one element type, which has no sign, but has si8 and si8}}
  %0 = vector.contract {indexing_maps = [
      affine_map<(i) -> (i)>,
      affine_map<(i) -> (i)>,
      affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      %x, %x, %s : vector<4xsi8>, vector<4xsi8> into si8
  return
}
// -----
// The maps take as many loops as there are iterators.
func.func @f(%x: vector<4xf32>, %s: f32) {
  // expected-error @below {{indexing map #0 must pick one of the 1 loops for each dimension of}}
  %0 = vector.contract {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]} %x, %x, %s : vector<4xf32>, vector<4xf32> into f32
  return
}
// -----
// A map picks loops.
func.func @f(%x: vector<4xf32>, %s: f32) {
  // expected-error @below {{indexing map #0 must pick one of the 1 loops for each dimension of}}
  %0 = vector.contract {indexing_maps = [
      affine_map<(i) -> (i + 1)>,
      affine_map<(i) -> (i)>,
      affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      %x, %x, %s : vector<4xf32>, vector<4xf32> into f32
  return
}
// -----
// A loop of one step in one factor need not be in the result.
func.func @f(%x: vector<1x4xf32>, %y: vector<4xf32>, %s: f32) {
  %0 = vector.contract {indexing_maps = [
      affine_map<(i, j) -> (i, j)>,
      affine_map<(i, j) -> (j)>,
      affine_map<(i, j) -> ()>],
      iterator_types = ["parallel", "reduction"]}
      %x, %y, %s : vector<1x4xf32>, vector<4xf32> into f32
  return
}
// -----
// Floats have no bitwise sum.
func.func @f(%x: vector<4xf32>) {
  // expected-error @below {{can't combine elements of type f32 by 'xor'}}
  %0 = vector.outerproduct %x, %x {kind = #vector.kind<xor>} : vector<4xf32>, vector<4xf32>
  return
}
// -----
// Only -1 is a negative position.
func.func @f(%x: vector<4xf32>) {
  // expected-error @below {{has the index -2 in dimension 0, which is outside vector<4xf32>}}
  %0 = vector.extract %x[-2] : f32 from vector<4xf32>
  return
}
// -----
// A bound is not negative.
func.func @f() {
  // expected-error @below {{has the bound -1 in dimension 0, which is outside vector<4xi1>}}
  %0 = vector.constant_mask [-1] : vector<4xi1>
  return
}
// -----
// A scalable mask may be all false.
func.func @f() {
  %0 = vector.constant_mask [0] : vector<[4]xi1>
  return
}
// -----
// The passthru value has the type of the result.
func.func @f(%mask: vector<4xi1>, %other: vector<2xf32>, %m: memref<?xf32>, %i: index, %pad: f32) {
  // expected-error @below {{can have a passthru value only for a read or gather that gives a vector of}}
  %0 = "vector.mask"(%mask, %other) ({
    %1 = vector.transfer_read %m[%i], %pad : memref<?xf32>, vector<4xf32>
    vector.yield %1 : vector<4xf32>
  }) : (vector<4xi1>, vector<2xf32>) -> vector<4xf32>
  return
}
// -----
// A gather may have a passthru value.
func.func @f(%mask: vector<4xi1>, %other: vector<4xf32>, %m: memref<?xf32>, %i: index, %at: vector<4xindex>) {
  %0 = vector.mask %mask, %other {
    vector.gather %m[%i] [%at], %mask, %other : memref<?xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  } : vector<4xi1> -> vector<4xf32>
  return
}
// -----
// A string has no punctuation.
func.func @f() {
  // expected-error @below {{writes a string, so it can have neither a value nor punctuation}}
  vector.print str "x" punctuation <comma>
  return
}
// -----
// A bitcast keeps the outer dimensions.
func.func @f(%x: vector<2x4xf32>) {
  // expected-error @below {{can't turn vector<2x4xf32> into vector<3x4xi32>: only the last dimension}}
  %0 = vector.bitcast %x : vector<2x4xf32> to vector<3x4xi32>
  return
}
// -----
// A bitcast keeps the rank.
func.func @f(%x: vector<2xf32>) {
  // expected-error @below {{can't turn vector<2xf32> into vector<2x2xi32>: only the last dimension may}}
  %0 = vector.bitcast %x : vector<2xf32> to vector<2x2xi32>
  return
}
// -----
// The dimension of a scan is not negative.
func.func @f(%x: vector<4xf32>, %y: vector<f32>) {
  // expected-error @below {{runs along dimension -1, which vector<4xf32> does not have}}
  %0, %1 = vector.scan <add>, %x, %y {inclusive = true, reduction_dim = -1} : vector<4xf32>, vector<f32>
  return
}
// -----
// An offset is not negative.
func.func @f(%x: vector<4xf32>) {
  // expected-error @below {{takes 2 from -1 on in dimension 0, which is outside vector<4xf32>}}
  %0 = vector.extract_strided_slice %x {offsets = [-1], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  return
}
// -----
// A slice is not empty.
func.func @f(%x: vector<4xf32>) {
  // expected-error @below {{takes 0 from 0 on in dimension 0, which is outside vector<4xf32>}}
  %0 = vector.extract_strided_slice %x {offsets = [0], sizes = [0], strides = [1]} : vector<4xf32> to vector<2xf32>
  return
}
// -----
// Each size has an offset.
func.func @f(%x: vector<4x4xf32>) {
  // expected-error @below {{needs equally many offsets, sizes and strides, and at most 2 of each}}
  %0 = vector.extract_strided_slice %x {offsets = [0, 0], sizes = [2], strides = [1]} : vector<4x4xf32> to vector<2x4xf32>
  return
}
// -----
// Each size has a stride.
func.func @f(%x: vector<4x4xf32>) {
  // expected-error @below {{needs equally many offsets, sizes and strides, and at most 2 of each}}
  %0 = vector.extract_strided_slice %x {offsets = [0], sizes = [2], strides = [1, 1]} : vector<4x4xf32> to vector<2x4xf32>
  return
}
// -----
// A slice has no more sizes than its vector.
func.func @f(%x: vector<4xf32>) {
  // expected-error @below {{needs equally many offsets, sizes and strides, and at most 1 of each}}
  %0 = vector.extract_strided_slice %x {offsets = [0, 0], sizes = [2, 2], strides = [1, 1]} : vector<4xf32> to vector<2xf32>
  return
}
// -----
// A scalable dimension is taken whole.
func.func @f(%x: vector<4x[4]xf32>) {
  %0 = vector.extract_strided_slice %x {offsets = [0, 0], sizes = [2, 4], strides = [1, 1]}
      : vector<4x[4]xf32> to vector<2x[4]xf32>
  %1 = vector.insert_strided_slice %0, %x {offsets = [1, 0], strides = [1, 1]} : vector<2x[4]xf32> into vector<4x[4]xf32>
  return
}
// -----
// Each inserted dimension has a stride.
func.func @f(%x: vector<2xf32>, %y: vector<4xf32>) {
  // expected-error @below {{needs an offset for each dimension of vector<4xf32>, and a stride for each}}
  %0 = vector.insert_strided_slice %x, %y {offsets = [0], strides = [1, 1]} : vector<2xf32> into vector<4xf32>
  return
}
// -----
// A slice has no more dimensions than its destination.
func.func @f(%x: vector<1x2xf32>, %y: vector<4xf32>) {
  // expected-error @below {{needs an offset for each dimension of vector<4xf32>, and a stride for each}}
  %0 = vector.insert_strided_slice %x, %y {offsets = [0], strides = [1, 1]} : vector<1x2xf32> into vector<4xf32>
  return
}
// -----
// A scalable slice does not fit a fixed vector.
func.func @f(%x: vector<[2]xf32>, %y: vector<4xf32>) {
  // expected-error @below {{must replace the whole of each scalable dimension of vector<4xf32>}}
  %0 = vector.insert_strided_slice %x, %y {offsets = [0], strides = [1]} : vector<[2]xf32> into vector<4xf32>
  return
}
// -----
// Nor a fixed slice a scalable vector.
func.func @f(%x: vector<2xf32>, %y: vector<[4]xf32>) {
  // expected-error @below {{must replace the whole of each scalable dimension of vector<[4]xf32>}}
  %0 = vector.insert_strided_slice %x, %y {offsets = [0], strides = [1]} : vector<2xf32> into vector<[4]xf32>
  return
}
// -----
// A transfer may move the vectors that a buffer holds.
func.func @f(%m: memref<?xvector<4xf32>>, %i: index, %pad: vector<4xf32>) {
  %0 = vector.transfer_read %m[%i], %pad : memref<?xvector<4xf32>>, vector<2x4xf32>
  return
}
// -----
// The map of a transfer has no symbols.
func.func @f(%m: memref<?xf32>, %i: index, %pad: f32) {
  // expected-error @below {{needs a permutation_map from the base's 1 dimensions to 1 of the vector's,}}
  %0 = vector.transfer_read %m[%i], %pad {permutation_map = affine_map<(i)[s] -> (i)>} : memref<?xf32>, vector<4xf32>
  return
}
// -----
// It has a result for each dimension of the vector.
func.func @f(%m: memref<?x?xf32>, %i: index, %pad: f32) {
  // expected-error @below {{needs a permutation_map from the base's 2 dimensions to 1 of the vector's,}}
  %0 = vector.transfer_read %m[%i, %i], %pad {permutation_map = affine_map<(i, j) -> (i, j)>, in_bounds = [true, true]}
      : memref<?x?xf32>, vector<4xf32>
  return
}
// -----
// Each result is a dimension or zero.
func.func @f(%m: memref<?xf32>, %i: index, %pad: f32) {
  // expected-error @below {{needs a permutation_map whose results are distinct dimensions or 0, but}}
  %0 = vector.transfer_read %m[%i], %pad {permutation_map = affine_map<(i) -> (i + 1)>} : memref<?xf32>, vector<4xf32>
  return
}
// -----
// A buffer of rank 0 has no default map for several elements.
func.func @f(%m: none, %pad: none) {
  // expected-error @below {{needs a permutation_map to move vector<4xf32>, for which memref<f32> has}}
  %0 = vector.transfer_read %m[], %pad : memref<f32>, vector<4xf32>
  return
}
// -----
// The result of a type cast has no layout either.
func.func @f(%m: memref<2x4xf32>) {
  // expected-error @below {{needs buffers with the default layout}}
  %0 = vector.type_cast %m : memref<2x4xf32> to memref<2xvector<4xf32>, strided<[2]>>
  return
}
// -----
// The maps of a contraction have no symbols.
func.func @f(%x: vector<4xf32>, %s: f32) {
  // expected-error @below {{indexing map #0 must pick one of the 1 loops for each dimension of}}
  %0 = vector.contract {indexing_maps = [affine_map<(i)[s] -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]} %x, %x, %s : vector<4xf32>, vector<4xf32> into f32
  return
}
// -----
// The offsets of a gather have the shape of its result.
func.func @f(%m: memref<?xf32>, %i: index, %at: vector<2xindex>, %mask: vector<4xi1>, %x: vector<4xf32>) {
  // expected-error @below {{operand 'offsets' is vector<2xindex>, but must have the shape of}}
  %0 = vector.gather %m[%i] [%at], %mask, %x : memref<?xf32>, vector<2xindex>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return
}
