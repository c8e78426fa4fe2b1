// RUN: opt --affine-expand-index-ops

// Only a disjoint join has strides that can't wrap as unsigned numbers.
func.func @linearize_index(%a: index, %b: index, %c: index, %m: index, %n: index) -> (index, index) {
  %0 = affine.linearize_index disjoint [%a, %b, %c] by (%m, %n) : index
  %1 = affine.linearize_index [%a, %b, %c] by (%m, %n) : index
  return %0, %1 : index, index
}

// A digit that reaches a subscript through other affine ops stays affine.
func.func @store(%x: f32, %m: memref<?xf32>) {
  affine.for %i = 0 to 8 {
    %0, %1 = affine.delinearize_index %i into (2, 4) : index, index
    %2 = affine.linearize_index [%1, %0] by (4, 2) : index
    %3 = affine.apply affine_map<(i) -> (i + 1)>(%2)
    affine.store %x, %m[%3] : memref<?xf32>
  }
  return
}

// The terms that fewer loops change are summed first.
func.func @linearize_index_2(%n: index, %p: i1, %a: index, %b: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    scf.if %p {
      %0 = affine.linearize_index [%i, %a, %b] by (2, 3) : index
      vector.print %0 : index
    }
  }
  return
}

// OUTPUT:
#map = affine_map<(d0) -> (d0 + 1)>
module {
  func.func @linearize_index(%arg0: index, %arg1: index, %arg2: index, %arg3: index, %arg4: index) -> (index, index) {
    %0 = arith.muli %arg4, %arg3 overflow<nsw, nuw> : index
    %1 = arith.muli %arg0, %0 overflow<nsw> : index
    %2 = arith.muli %arg1, %arg4 overflow<nsw> : index
    %3 = arith.addi %1, %2 overflow<nsw> : index
    %4 = arith.addi %3, %arg2 overflow<nsw> : index
    %5 = arith.muli %arg4, %arg3 overflow<nsw> : index
    %6 = arith.muli %arg0, %5 overflow<nsw> : index
    %7 = arith.muli %arg1, %arg4 overflow<nsw> : index
    %8 = arith.addi %6, %7 overflow<nsw> : index
    %9 = arith.addi %8, %arg2 overflow<nsw> : index
    return %4, %9 : index, index
  }
  func.func @store(%arg0: f32, %arg1: memref<?xf32>) {
    affine.for %arg2 = 0 to 8 {
      %0:2 = affine.delinearize_index %arg2 into (2, 4) : index, index
      %1 = affine.linearize_index [%0#1, %0#0] by (4, 2) : index
      %2 = affine.apply #map(%1)
      affine.store %arg0, %arg1[%2] : memref<?xf32>
    }
    return
  }
  func.func @linearize_index_2(%arg0: index, %arg1: i1, %arg2: index, %arg3: index) {
    %c6 = arith.constant 6 : index
    %c3 = arith.constant 3 : index
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    scf.for %arg4 = %c0 to %arg0 step %c1 {
      scf.if %arg1 {
        %0 = arith.muli %arg4, %c6 overflow<nsw> : index
        %1 = arith.muli %arg2, %c3 overflow<nsw> : index
        %2 = arith.addi %1, %arg3 overflow<nsw> : index
        %3 = arith.addi %2, %0 overflow<nsw> : index
        vector.print %3 : index
      }
    }
    return
  }
}
