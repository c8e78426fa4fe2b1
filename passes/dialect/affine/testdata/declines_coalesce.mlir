// RUN: opt --affine-loop-coalescing --remarks-filter=. --verify-diagnostics

func.func @from_one() {
  // expected-remark @+1 {{can't coalesce: its loops must count from 0 by 1, and carry no values}}
  affine.for %i = 1 to 8 {
    affine.for %j = 0 to 8 {
      vector.print %j : index
    }
  }
  return
}

func.func @bound_by_a_dimension() {
  affine.for %n = 0 to 8 {
    vector.print %n : index
    // expected-remark @+1 {{can't coalesce: the bounds of its loops must be symbols}}
    affine.for %i = 0 to 8 {
      affine.for %j = 0 to affine_map<(n) -> (n)>(%n) {
        vector.print %j : index
      }
    }
  }
  return
}
