// RUN: opt --scf-for-loop-canonicalization

// The range of the counter decides a maximum.
func.func @max() {
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c2 to %c8 step %c1 {
    %0 = affine.max affine_map<(i) -> (i, 1)>(%i)
    vector.print %0 : index
  }
  return
}

// A loop that never runs proves anything, and so nothing.
func.func @min() {
  %c8 = arith.constant 8 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c8 to %c2 step %c1 {
    %0 = affine.min affine_map<(i) -> (i, 4)>(%i)
    vector.print %0 : index
  }
  return
}

// OUTPUT:
#map = affine_map<(d0) -> (d0, 4)>
module {
  func.func @max() {
    %c2 = arith.constant 2 : index
    %c8 = arith.constant 8 : index
    %c1 = arith.constant 1 : index
    scf.for %arg0 = %c2 to %c8 step %c1 {
      vector.print %arg0 : index
    }
    return
  }
  func.func @min() {
    %c8 = arith.constant 8 : index
    %c2 = arith.constant 2 : index
    %c1 = arith.constant 1 : index
    scf.for %arg0 = %c8 to %c2 step %c1 {
      %0 = affine.min #map(%arg0)
      vector.print %0 : index
    }
    return
  }
}
