// RUN: opt --split-input-file --verify-diagnostics
func.func @loaded_index(%m: memref<8xindex>) {
  affine.for %i = 0 to 8 {
    %j = affine.load %m[%i] : memref<8xindex>
    // expected-error @+1 {{needs an induction variable of an affine loop, a symbol, or an affine function of those}}
    %k = affine.load %m[%j] : memref<8xindex>
  }
  return
}
// -----
func.func @induction_as_symbol() {
  affine.for %i = 0 to 8 {
    // expected-error @+1 {{needs a value that no enclosing loop changes}}
    affine.for %j = 0 to %i {
    }
  }
  return
}
// -----
func.func @no_else(%n: index) {
  // expected-error @+1 {{needs an else region}}
  %x = affine.if affine_set<()[s0] : (s0 >= 0)>()[%n] -> index {
    affine.yield %n : index
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{needs a lower bound, an upper bound and a step for each}}
  "affine.parallel"() <{
    lowerBoundsGroups = dense<1> : tensor<1000000000000xi32>, lowerBoundsMap = affine_map<() -> (0)>,
    upperBoundsGroups = dense<1> : tensor<1xi32>, upperBoundsMap = affine_map<() -> (4)>, reductions = [], steps = [1]
  }> ({
  ^bb0(%i: index):
    affine.yield
  }) : () -> ()
  return
}
