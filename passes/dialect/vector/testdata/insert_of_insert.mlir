// RUN: opt --fold-tensor-subset-ops
// Two insertions are one only if the inner fills the outer.

// The outer is strided.
func.func @insert_slice(%x: tensor<?xf32>, %t: tensor<?xf32>, %n: index, %d: tensor<?xf32>) -> tensor<?xf32> {
  %0 = tensor.insert_slice %x into %t[0] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  %1 = tensor.insert_slice %0 into %d[0] [%n] [2] : tensor<?xf32> into tensor<?xf32>
  return %1 : tensor<?xf32>
}

// The inner is strided.
func.func @insert_slice_2(%x: tensor<?xf32>, %t: tensor<?xf32>, %n: index, %d: tensor<?xf32>) -> tensor<?xf32> {
  %0 = tensor.insert_slice %x into %t[0] [%n] [2] : tensor<?xf32> into tensor<?xf32>
  %1 = tensor.insert_slice %0 into %d[0] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  return %1 : tensor<?xf32>
}

// Their sizes differ.
func.func @insert_slice_3(%x: tensor<?xf32>, %t: tensor<?xf32>, %m: index, %d: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %0 = tensor.insert_slice %x into %t[0] [%m] [1] : tensor<?xf32> into tensor<?xf32>
  %1 = tensor.insert_slice %0 into %d[0] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  return %1 : tensor<?xf32>
}

// Only one states its size.
func.func @insert_slice_4(%x: tensor<4xf32>, %t: tensor<?xf32>, %d: tensor<?xf32>) -> tensor<?xf32> {
  %c4 = arith.constant 4 : index
  %0 = tensor.insert_slice %x into %t[0] [4] [1] : tensor<4xf32> into tensor<?xf32>
  %1 = tensor.insert_slice %0 into %d[1] [%c4] [1] : tensor<?xf32> into tensor<?xf32>
  return %1 : tensor<?xf32>
}

// The merged insertion's offsets are computed outside the terminator.
func.func @parallel_insert_slice(%d: tensor<8xf32>, %x: tensor<?xf32>, %t: tensor<?xf32>, %j: index, %n: index)
    -> tensor<8xf32> {
  %0 = scf.forall (%i) in (2) shared_outs(%o = %d) -> tensor<8xf32> {
    %1 = tensor.insert_slice %x into %t[%j] [%n] [1] : tensor<?xf32> into tensor<?xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %1 into %o[%i] [%n] [1] : tensor<?xf32> into tensor<8xf32>
    }
  }
  return %0 : tensor<8xf32>
}

// OUTPUT:
#map = affine_map<()[s0, s1] -> (s0 + s1)>
module {
  func.func @insert_slice(%arg0: tensor<?xf32>, %arg1: tensor<?xf32>, %arg2: index, %arg3: tensor<?xf32>) -> tensor<?xf32> {
    %inserted_slice = tensor.insert_slice %arg0 into %arg1[0] [%arg2] [1] : tensor<?xf32> into tensor<?xf32>
    %inserted_slice_0 = tensor.insert_slice %inserted_slice into %arg3[0] [%arg2] [2] : tensor<?xf32> into tensor<?xf32>
    return %inserted_slice_0 : tensor<?xf32>
  }
  func.func @insert_slice_2(%arg0: tensor<?xf32>, %arg1: tensor<?xf32>, %arg2: index, %arg3: tensor<?xf32>) -> tensor<?xf32> {
    %inserted_slice = tensor.insert_slice %arg0 into %arg1[0] [%arg2] [2] : tensor<?xf32> into tensor<?xf32>
    %inserted_slice_0 = tensor.insert_slice %inserted_slice into %arg3[0] [%arg2] [1] : tensor<?xf32> into tensor<?xf32>
    return %inserted_slice_0 : tensor<?xf32>
  }
  func.func @insert_slice_3(%arg0: tensor<?xf32>, %arg1: tensor<?xf32>, %arg2: index, %arg3: tensor<?xf32>, %arg4: index) -> tensor<?xf32> {
    %inserted_slice = tensor.insert_slice %arg0 into %arg1[0] [%arg2] [1] : tensor<?xf32> into tensor<?xf32>
    %inserted_slice_0 = tensor.insert_slice %inserted_slice into %arg3[0] [%arg4] [1] : tensor<?xf32> into tensor<?xf32>
    return %inserted_slice_0 : tensor<?xf32>
  }
  func.func @insert_slice_4(%arg0: tensor<4xf32>, %arg1: tensor<?xf32>, %arg2: tensor<?xf32>) -> tensor<?xf32> {
    %c4 = arith.constant 4 : index
    %inserted_slice = tensor.insert_slice %arg0 into %arg1[0] [4] [1] : tensor<4xf32> into tensor<?xf32>
    %inserted_slice_0 = tensor.insert_slice %inserted_slice into %arg2[1] [%c4] [1] : tensor<?xf32> into tensor<?xf32>
    return %inserted_slice_0 : tensor<?xf32>
  }
  func.func @parallel_insert_slice(%arg0: tensor<8xf32>, %arg1: tensor<?xf32>, %arg2: tensor<?xf32>, %arg3: index, %arg4: index) -> tensor<8xf32> {
    %0 = scf.forall (%arg5) in (2) shared_outs(%arg6 = %arg0) -> (tensor<8xf32>) {
      %1 = affine.apply #map()[%arg5, %arg3]
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %arg1 into %arg6[%1] [%arg4] [1] : tensor<?xf32> into tensor<8xf32>
      }
    }
    return %0 : tensor<8xf32>
  }
}
