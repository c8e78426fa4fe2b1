// RUN: opt --scf-for-loop-peeling --remarks-filter=. --verify-diagnostics

func.func @narrow(%lower: i32, %upper: i32, %step: i32) {
  // expected-remark @+1 {{can't peel: it does not count with signed indices}}
  scf.for %i = %lower to %upper step %step : i32 {
    vector.print %i : i32
  }
  return
}

func.func @in_an_affine_loop(%lower: index, %step: index) {
  affine.for %upper = 0 to 8 {
    // expected-remark @+1 {{can't peel: an affine loop changes its bounds}}
    scf.for %i = %lower to %upper step %step {
      vector.print %i : index
    }
  }
  return
}
