// RUN: opt --mark-manual-buffers --buffer-results-to-out-params
// The caller could see a write to its result through the cell, so the result stays.
func.func private @kept(%cell: memref<memref<2xi8>>) -> memref<2xi8> {
  %m = memref.alloc() : memref<2xi8>
  memref.store %m, %cell[] : memref<memref<2xi8>>
  return %m : memref<2xi8>
}
// OUTPUT:
module {
  func.func private @kept(%arg0: memref<memref<2xi8>>) -> (memref<2xi8> {bufferization.manual_deallocation}) {
    %alloc = memref.alloc() {bufferization.manual_deallocation} : memref<2xi8>
    memref.store %alloc, %arg0[] : memref<memref<2xi8>>
    return %alloc : memref<2xi8>
  }
}
