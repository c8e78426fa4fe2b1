// RUN: opt --buffer-results-to-out-params
// Only the first result, and the one that is passed on from it, is the one way to its buffer.
memref.global "private" @state : memref<2xi8> = dense<0>
func.func private @several(%given: memref<2xi8>) -> (memref<2xi8>, memref<2xi8>, memref<2xi8>, memref<2xi8>, memref<2xi8>, memref<1xi8, strided<[1]>>) {
  %new = memref.alloc() : memref<2xi8>
  %twice = memref.alloc() : memref<2xi8>
  %viewed = memref.alloc() : memref<2xi8>
  %global = memref.get_global @state : memref<2xi8>
  %view = memref.subview %viewed[0] [1] [1] : memref<2xi8> to memref<1xi8, strided<[1]>>
  return %new, %given, %global, %twice, %twice, %view : memref<2xi8>, memref<2xi8>, memref<2xi8>, memref<2xi8>, memref<2xi8>, memref<1xi8, strided<[1]>>
}
func.func private @passes_on(%given: memref<2xi8>) -> (memref<2xi8>, memref<2xi8>) {
  %r:6 = call @several(%given) : (memref<2xi8>) -> (memref<2xi8>, memref<2xi8>, memref<2xi8>, memref<2xi8>, memref<2xi8>, memref<1xi8, strided<[1]>>)
  return %r#0, %r#1 : memref<2xi8>, memref<2xi8>
}
// OUTPUT:
module {
  memref.global "private" @state : memref<2xi8> = dense<0>
  func.func private @several(%arg0: memref<2xi8>, %arg1: memref<2xi8>) -> (memref<2xi8>, memref<2xi8>, memref<2xi8>, memref<2xi8>, memref<1xi8, strided<[1]>>) {
    %alloc = memref.alloc() : memref<2xi8>
    %alloc_0 = memref.alloc() : memref<2xi8>
    %alloc_1 = memref.alloc() : memref<2xi8>
    %0 = memref.get_global @state : memref<2xi8>
    %subview = memref.subview %alloc_1[0] [1] [1] : memref<2xi8> to memref<1xi8, strided<[1]>>
    memref.copy %alloc, %arg1 : memref<2xi8> to memref<2xi8>
    return %arg0, %0, %alloc_0, %alloc_0, %subview : memref<2xi8>, memref<2xi8>, memref<2xi8>, memref<2xi8>, memref<1xi8, strided<[1]>>
  }
  func.func private @passes_on(%arg0: memref<2xi8>, %arg1: memref<2xi8>) -> memref<2xi8> {
    %alloc = memref.alloc() : memref<2xi8>
    %0:5 = call @several(%arg0, %alloc) : (memref<2xi8>, memref<2xi8>) -> (memref<2xi8>, memref<2xi8>, memref<2xi8>, memref<2xi8>, memref<1xi8, strided<[1]>>)
    memref.copy %alloc, %arg1 : memref<2xi8> to memref<2xi8>
    return %0#0 : memref<2xi8>
  }
}
