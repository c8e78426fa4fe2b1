// pattern: decide-extremum
// pass: --scf-for-loop-canonicalization
//
// The counter is at most 12, so 4 elements always remain of 16. Of 14 they may not.

func.func @tile_sizes(%sizes: memref<2xindex>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c16 = arith.constant 16 : index
  scf.for %i = %c0 to %c16 step %c4 {
    %whole = affine.min affine_map<(i) -> (4, 16 - i)>(%i)
    %stays = affine.min affine_map<(i) -> (4, 14 - i)>(%i)
    affine.store %whole, %sizes[0] : memref<2xindex>
    affine.store %stays, %sizes[1] : memref<2xindex>
  }
  return
}

// OUTPUT:
#map = affine_map<(d0) -> (4, -d0 + 14)>
func.func @tile_sizes(%arg0: memref<2xindex>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c16 = arith.constant 16 : index
  scf.for %arg1 = %c0 to %c16 step %c4 {
    %0 = affine.min #map(%arg1)
    affine.store %c4, %arg0[0] : memref<2xindex>
    affine.store %0, %arg0[1] : memref<2xindex>
  }
  return
}

// -----
// pattern: size-of-carried
// pass: --scf-for-loop-canonicalization
//
// Inserting keeps the shape of the first tensor. The second is replaced by one that may have another. An inner loop
// that keeps the shape counts as an update.

func.func @sizes(%a: tensor<?xindex>, %b: tensor<?xindex>, %n: index) -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last:2 = scf.for %i = %c0 to %n step %c1
      iter_args(%updated = %a, %replaced = %a) -> (tensor<?xindex>, tensor<?xindex>) {
    %size = tensor.dim %updated, %c0 : tensor<?xindex>
    %next = tensor.insert %size into %updated[%i] : tensor<?xindex>
    scf.yield %next, %b : tensor<?xindex>, tensor<?xindex>
  }
  %size_of_a = tensor.dim %last#0, %c0 : tensor<?xindex>
  %stays = tensor.dim %last#1, %c0 : tensor<?xindex>
  return %size_of_a, %stays : index, index
}

func.func @nested(%a: tensor<?xindex>, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %outer = scf.for %i = %c0 to %n step %c1 iter_args(%s = %a) -> (tensor<?xindex>) {
    %inner = scf.for %j = %c0 to %n step %c1 iter_args(%t = %s) -> (tensor<?xindex>) {
      %next = tensor.insert %i into %t[%j] : tensor<?xindex>
      scf.yield %next : tensor<?xindex>
    }
    scf.yield %inner : tensor<?xindex>
  }
  %size_of_a = tensor.dim %outer, %c0 : tensor<?xindex>
  return %size_of_a : index
}

// OUTPUT:
func.func @sizes(%arg0: tensor<?xindex>, %arg1: tensor<?xindex>, %arg2: index) -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0:2 = scf.for %arg3 = %c0 to %arg2 step %c1 iter_args(%arg4 = %arg0, %arg5 = %arg0) -> (tensor<?xindex>, tensor<?xindex>) {
    %dim_1 = tensor.dim %arg0, %c0 : tensor<?xindex>
    %inserted = tensor.insert %dim_1 into %arg4[%arg3] : tensor<?xindex>
    scf.yield %inserted, %arg1 : tensor<?xindex>, tensor<?xindex>
  }
  %dim = tensor.dim %arg0, %c0 : tensor<?xindex>
  %dim_0 = tensor.dim %0#1, %c0 : tensor<?xindex>
  return %dim, %dim_0 : index, index
}
func.func @nested(%arg0: tensor<?xindex>, %arg1: index) -> index {
  %c0 = arith.constant 0 : index
  %dim = tensor.dim %arg0, %c0 : tensor<?xindex>
  return %dim : index
}
