// RUN: opt --affine-loop-normalize --remarks-filter=. --verify-diagnostics

func.func @greatest_of_two(%n: index) {
  // expected-remark @+1 {{can't normalize: it has several lower bounds, so its number of trips is not affine}}
  affine.for %i = max affine_map<()[n] -> (n, 2)>()[%n] to 8 {
    vector.print %i : index
  }
  return
}
