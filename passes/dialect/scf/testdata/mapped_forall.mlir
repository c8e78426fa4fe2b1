// RUN: opt --allow-unregistered-dialect --canonicalize

// A dimension that is mapped to processors stays, though its counter has one value.
func.func @mapped(%m: memref<1x4xindex>) {
  scf.forall (%i, %j) in (1, 4) {
    memref.store %j, %m[%i, %j] : memref<1x4xindex>
  } {mapping = [#grid.row, #grid.column]}
  return
}
// OUTPUT:
module {
  func.func @mapped(%arg0: memref<1x4xindex>) {
    %c0 = arith.constant 0 : index
    scf.forall (%arg1, %arg2) in (1, 4) {
      memref.store %arg2, %arg0[%c0, %arg2] : memref<1x4xindex>
    } {mapping = [#grid.row, #grid.column]}
    return
  }
}
