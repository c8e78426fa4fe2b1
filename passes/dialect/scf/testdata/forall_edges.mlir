// RUN: opt --scf-forall-to-parallel

// A parallel loop needs a positive step.
func.func @forall() {
  %c0 = arith.constant 0 : index
  scf.forall (%i) = (0) to (4) step (%c0) {
    vector.print %i : index
  }
  return
}

// An unknown step is taken as it is.
func.func @forall_2(%n: index) {
  scf.forall (%i) = (0) to (4) step (%n) {
    vector.print %i : index
  }
  return
}

// OUTPUT:
module {
  func.func @forall() {
    %c0 = arith.constant 0 : index
    scf.forall (%arg0) = (0) to (4) step (%c0) {
      vector.print %arg0 : index
    }
    return
  }
  func.func @forall_2(%arg0: index) {
    %c0 = arith.constant 0 : index
    %c4 = arith.constant 4 : index
    scf.parallel (%arg1) = (%c0) to (%c4) step (%arg0) {
      vector.print %arg1 : index
      scf.reduce 
    }
    return
  }
}
