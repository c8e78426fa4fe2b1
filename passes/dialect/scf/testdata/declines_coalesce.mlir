// RUN: opt --affine-loop-coalescing --remarks-filter=. --verify-diagnostics

func.func @narrow(%lower: i32, %upper: i32, %step: i32) {
  // expected-remark @+1 {{can't coalesce: it does not count with indices}}
  scf.for %i = %lower to %upper step %step : i32 {
    scf.for %j = %lower to %upper step %step : i32 {
      vector.print %j : i32
    }
  }
  return
}

func.func @in_an_affine_loop(%lower: index, %step: index) {
  affine.for %upper = 0 to 8 {
    // expected-remark @+1 {{can't coalesce: an affine loop changes its bounds}}
    scf.for %i = %lower to %upper step %step {
      scf.for %j = %lower to %upper step %step {
        vector.print %j : index
      }
    }
  }
  return
}

func.func @empty(%lower: index, %upper: index, %step: index) {
  // expected-remark @+1 {{can't coalesce: one of its ranges is empty}}
  scf.for %i = %lower to %upper step %step {
    scf.for %j = %lower to %lower step %step {
      vector.print %j : index
    }
  }
  return
}
