// RUN: opt --one-shot-bufferize=bufferize-function-boundaries --split-input-file --verify-diagnostics

// A poison tensor gets a real buffer, since the ops that bufferization adds may touch it.
func.func @never_chosen(%t: tensor<?x5xi8>, %always: i1) -> tensor<?x5xi8> {
  %poison = ub.poison : tensor<?x5xi8>
  %last = arith.select %always, %t, %poison : tensor<?x5xi8>
  return %last : tensor<?x5xi8>
}

// -----

func.func @unranked() -> tensor<*xi8> {
  // expected-error @+1 {{can't be allocated}}
  %poison = ub.poison : tensor<*xi8>
  return %poison : tensor<*xi8>
}

// OUTPUT:
module {
  func.func @never_chosen(%arg0: memref<?x5xi8, strided<[?, ?], offset: ?>>, %arg1: i1) -> memref<?x5xi8, strided<[?, ?], offset: ?>> {
    %c0 = arith.constant 0 : index
    %alloc = memref.alloc(%c0) {alignment = 64 : i64} : memref<?x5xi8>
    %cast = memref.cast %alloc : memref<?x5xi8> to memref<?x5xi8, strided<[?, ?], offset: ?>>
    %0 = arith.select %arg1, %arg0, %cast : memref<?x5xi8, strided<[?, ?], offset: ?>>
    return %0 : memref<?x5xi8, strided<[?, ?], offset: ?>>
  }
}

// -----
