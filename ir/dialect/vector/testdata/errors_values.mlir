// RUN: opt --split-input-file --verify-diagnostics -o /dev/null
func.func @f(%x: f32) {
  // expected-error @+1 {{has 1 element, but vector<2xf32> holds 2}}
  %0 = vector.from_elements %x : vector<2xf32>
  return
}

// -----
func.func @f(%v: vector<2000000xf32>) {
  // expected-error @+1 {{can give at most 1048576 results}}
  vector.to_elements %v : vector<2000000xf32>
  return
}

// -----
func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{has a position of 2 numbers, which is too many}}
  %0 = vector.extract %v[0, 0] : f32 from vector<4xf32>
  return
}

// -----
func.func @f(%v: vector<4xf32>, %i: index) {
  // expected-error @+1 {{needs 0 values for its dynamic position, but has 1}}
  %0 = "vector.extract"(%v, %i) <{static_position = array<i64: 0>}> : (vector<4xf32>, index) -> f32
  return
}

// -----
func.func @f(%v: vector<4xf32>, %x: f32) {
  // expected-error @+1 {{has the index 4 in dimension 0}}
  %0 = vector.insert %x, %v[4] : f32 into vector<4xf32>
  return
}

// -----
func.func @f(%a: vector<2x2xf32>, %b: vector<2x3xf32>) {
  // expected-error @+1 {{can't mix the rows of}}
  %0 = vector.shuffle %a, %b [0] : vector<2x2xf32>, vector<2x3xf32>
  return
}

// -----
func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{it must keep its number of bits}}
  %0 = vector.bitcast %v : vector<4xf32> to vector<4xi16>
  return
}

// -----
func.func @f(%v: vector<3xf32>) {
  // expected-error @+1 {{whose last dimension is even}}
  %0, %1 = vector.deinterleave %v : vector<3xf32> -> vector<1xf32>
  return
}

// -----
func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{can only have strides of 1}}
  %0 = vector.extract_strided_slice %v {offsets = [0], sizes = [2], strides = [2]} : vector<4xf32> to vector<2xf32>
  return
}

// -----
func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{needs equally many offsets, sizes and strides}}
  %0 = vector.extract_strided_slice %v {offsets = [0, 0], sizes = [2], strides = [1, 1]} : vector<4xf32> to vector<2xf32>
  return
}

// -----
func.func @f(%v: vector<[4]xf32>) {
  // expected-error @+1 {{must take the whole of the scalable dimension 0}}
  %0 = vector.extract_strided_slice %v {offsets = [0], sizes = [2], strides = [1]} : vector<[4]xf32> to vector<[2]xf32>
  return
}

// -----
func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{but its slice is vector<2xf32>}}
  %0 = vector.extract_strided_slice %v {offsets = [0], sizes = [2], strides = [1]} : vector<4xf32> to vector<3xf32>
  return
}

// -----
func.func @f(%a: vector<2xf32>, %b: vector<4x4xf32>) {
  // expected-error @+1 {{needs an offset for each dimension}}
  %0 = vector.insert_strided_slice %a, %b {offsets = [0], strides = [1]} : vector<2xf32> into vector<4x4xf32>
  return
}

// -----
func.func @f(%a: vector<[2]xf32>, %b: vector<[4]xf32>) {
  // expected-error @+1 {{must replace the whole of each scalable dimension}}
  %0 = vector.insert_strided_slice %a, %b {offsets = [0], strides = [1]} : vector<[2]xf32> into vector<[4]xf32>
  return
}

// -----
func.func @f(%v: vector<[4]xf32>) {
  // expected-error @+1 {{a multiple of the run's length, 2}}
  %0 = vector.scalable.extract %v[1] : vector<2xf32> from vector<[4]xf32>
  return
}

// -----
func.func @f(%x: f32) {
  // expected-error @+1 {{can have neither a value nor punctuation}}
  vector.print %x : f32 str "x"
  return
}

// -----
func.func @f(%v: vector<2x4xf32>, %x: f32) {
  // expected-error @+1 {{must list distinct dimensions}}
  %0 = vector.multi_reduction <add>, %v, %x [0, 0] : vector<2x4xf32> to f32
  return
}

// -----
func.func @f(%v: vector<2x4xf32>, %x: f32) {
  // expected-error @+1 {{what is left of vector<2x4xf32> is vector<4xf32>}}
  %0 = vector.multi_reduction <add>, %v, %x [0] : vector<2x4xf32> to f32
  return
}

// -----
func.func @f(%v: vector<4xf32>, %x: vector<f32>) {
  // expected-error @+1 {{runs along dimension 1, which vector<4xf32> does not have}}
  %0:2 = vector.scan <add>, %v, %x {inclusive = true, reduction_dim = 1} : vector<4xf32>, vector<f32>
  return
}

// -----
func.func @f(%v: vector<2x4xf32>, %x: vector<2xf32>) {
  // expected-error @+1 {{needs an initial value of the shape}}
  %0:2 = vector.scan <add>, %v, %x {inclusive = true, reduction_dim = 0} : vector<2x4xf32>, vector<2xf32>
  return
}

// -----
func.func @f(%a: vector<2xf32>, %b: vector<2x2xf32>) {
  // expected-error @+1 {{needs a scalar or a 1-D vector as its second factor}}
  %0 = vector.outerproduct %a, %b : vector<2xf32>, vector<2x2xf32>
  return
}

// -----
func.func @f(%a: vector<[2]xf32>, %b: vector<2xf32>) {
  // expected-error @+1 {{only if the second is scalable too}}
  %0 = vector.outerproduct %a, %b : vector<[2]xf32>, vector<2xf32>
  return
}

// -----
func.func @f(%a: vector<2xf32>, %b: vector<2xf16>, %c: f32) {
  // expected-error @+1 {{needs factors of one element type}}
  %0 = vector.contract {
    indexing_maps = [affine_map<(k) -> (k)>,
                     affine_map<(k) -> (k)>,
                     affine_map<(k) -> ()>],
    iterator_types = ["reduction"]
  } %a, %b, %c : vector<2xf32>, vector<2xf16> into f32
  return
}

// -----
func.func @f(%a: vector<2xf32>, %c: f32) {
  // expected-error @+1 {{needs an indexing map for each of its 3 operands, but has 2}}
  %0 = vector.contract {
    indexing_maps = [affine_map<(k) -> (k)>,
                     affine_map<(k) -> ()>],
    iterator_types = ["reduction"]
  } %a, %a, %c : vector<2xf32>, vector<2xf32> into f32
  return
}

// -----
func.func @f(%a: vector<2xf32>, %c: f32) {
  // expected-error @+1 {{indexing map #1 must pick one of the 1 loops}}
  %0 = vector.contract {
    indexing_maps = [affine_map<(k) -> (k)>,
                     affine_map<(k) -> ()>,
                     affine_map<(k) -> ()>],
    iterator_types = ["reduction"]
  } %a, %a, %c : vector<2xf32>, vector<2xf32> into f32
  return
}

// -----
func.func @f(%a: vector<2xf32>, %c: f32) {
  // expected-error @+1 {{has the loop d0, which indexes neither factor}}
  %0 = vector.contract {
    indexing_maps = [affine_map<(j, k) -> (k)>,
                     affine_map<(j, k) -> (k)>,
                     affine_map<(j, k) -> ()>],
    iterator_types = ["reduction", "reduction"]
  } %a, %a, %c : vector<2xf32>, vector<2xf32> into f32
  return
}

// -----
func.func @f(%a: vector<2x2xf32>, %b: vector<2xf32>, %c: f32) {
  // expected-error @+1 {{d0 breaks that}}
  %0 = vector.contract {
    indexing_maps = [affine_map<(j, k) -> (j, k)>,
                     affine_map<(j, k) -> (k)>,
                     affine_map<(j, k) -> ()>],
    iterator_types = ["reduction", "reduction"]
  } %a, %b, %c : vector<2x2xf32>, vector<2xf32> into f32
  return
}

// -----
func.func @f(%a: vector<2xf32>) {
  // expected-error @+1 {{needs a reduction loop that indexes both factors}}
  %0 = vector.contract {
    indexing_maps = [affine_map<(k) -> (k)>,
                     affine_map<(k) -> (k)>,
                     affine_map<(k) -> (k)>],
    iterator_types = ["parallel"]
  } %a, %a, %a : vector<2xf32>, vector<2xf32> into vector<2xf32>
  return
}

// -----
func.func @f(%a: vector<2xf32>) {
  // expected-error @+1 {{takes 3 operands, but has 2}}
  %0 = vector.contract {
    indexing_maps = [affine_map<(k) -> (k)>,
                     affine_map<(k) -> (k)>,
                     affine_map<(k) -> ()>],
    iterator_types = ["reduction"]
  } %a, %a : vector<2xf32>, vector<2xf32> into f32
  return
}

// -----
func.func @f(%x: i32) {
  // expected-error @+1 {{can't make vector<4xf32> from i32}}
  %0 = vector.broadcast %x : i32 to vector<4xf32>
  return
}

// -----
func.func @f(%a: vector<2xf32>, %c: complex<f32>) {
  // expected-error @+1 {{can't combine elements of type complex<f32> by 'add'}}
  %0 = vector.contract {
    indexing_maps = [affine_map<(k) -> (k)>,
                     affine_map<(k) -> (k)>,
                     affine_map<(k) -> ()>],
    iterator_types = ["reduction"]
  } %a, %a, %c : vector<2xf32>, vector<2xf32> into complex<f32>
  return
}
