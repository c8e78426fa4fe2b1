// RUN: opt --canonicalize

// One thread is inlined only if it ends by inserting slices.
func.func @forall_in_parallel(%x: f32) {
  scf.forall (%i) in (1) {
    scf.forall.in_parallel {
      vector.print %x : f32
    }
  }
  return
}

// OUTPUT:
module {
  func.func @forall_in_parallel(%arg0: f32) {
    return
  }
}
