// RUN: opt --split-input-file --verify-diagnostics -o /dev/null
func.func @f() {
  // expected-error @+1 {{needs 2 bounds for vector<2x2xi1>, but has 1}}
  %0 = vector.constant_mask [1] : vector<2x2xi1>
  return
}

// -----
func.func @f(%n: index) {
  // expected-error @+1 {{needs 1 bound for vector<2xi1>, but has 2}}
  %0 = vector.create_mask %n, %n : vector<2xi1>
  return
}

// -----
func.func @f() {
  // expected-error @+1 {{has the bound 3 in dimension 0}}
  %0 = vector.constant_mask [3] : vector<2xi1>
  return
}

// -----
func.func @f() {
  // expected-error @+1 {{all or none of the scalable dimension 0}}
  %0 = vector.constant_mask [2] : vector<[4]xi1>
  return
}

// -----
func.func @f(%m: vector<4xi1>, %v: vector<4xf32>) {
  // expected-error @+1 {{must end its region by yielding values of its result types}}
  %0 = vector.mask %m { vector.yield %v : vector<4xf32> } : vector<4xi1> -> f32
  return
}

// -----
func.func @f(%m: vector<4xi1>, %v: vector<4xf32>, %x: f32) {
  // expected-error @+1 {{can have a passthru value only for a read or gather}}
  %0 = vector.mask %m, %x { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return
}

// -----
func.func @f(%m: vector<4xi1>, %v: vector<4xf32>) {
  // expected-error @+1 {{can mask only one op}}
  %0 = vector.mask %m {
    %1 = vector.reduction <add>, %v : vector<4xf32> into f32
    %2 = vector.reduction <mul>, %v : vector<4xf32> into f32
  } : vector<4xi1> -> f32
  return
}

// -----
func.func @f(%m: vector<4xi1>, %v: vector<4xf32>, %x: f32) {
  // expected-error @+1 {{must yield exactly the results of the op that it masks}}
  %0 = vector.mask %m {
    %1 = vector.reduction <add>, %v : vector<4xf32> into f32
    vector.yield %x : f32
  } : vector<4xi1> -> f32
  return
}
