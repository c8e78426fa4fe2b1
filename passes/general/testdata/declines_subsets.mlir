// RUN: opt --loop-invariant-subset-hoisting

// Nothing puts the part back.
func.func @insert_slice(%t: tensor<8xf32>) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c1 = arith.constant 1 : index
  %0 = scf.for %i = %c0 to %c4 step %c1 iter_args(%a = %t) -> tensor<8xf32> {
    %1 = tensor.extract_slice %a[0] [2] [1] : tensor<8xf32> to tensor<2xf32>
    %2 = tensor.insert_slice %1 into %a[4] [2] [1] : tensor<2xf32> into tensor<8xf32>
    scf.yield %2 : tensor<8xf32>
  }
  return %0 : tensor<8xf32>
}

// Another part overlaps it.
func.func @insert_slice_2(%t: tensor<8xf32>) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c1 = arith.constant 1 : index
  %0 = scf.for %i = %c0 to %c4 step %c1 iter_args(%a = %t) -> tensor<8xf32> {
    %1 = tensor.extract_slice %a[0] [2] [1] : tensor<8xf32> to tensor<2xf32>
    %2 = math.exp %1 : tensor<2xf32>
    %3 = tensor.insert_slice %2 into %a[0] [2] [1] : tensor<2xf32> into tensor<8xf32>
    %4 = tensor.insert_slice %2 into %3[1] [2] [1] : tensor<2xf32> into tensor<8xf32>
    scf.yield %4 : tensor<8xf32>
  }
  return %0 : tensor<8xf32>
}

// OUTPUT:
module {
  func.func @insert_slice(%arg0: tensor<8xf32>) -> tensor<8xf32> {
    %c0 = arith.constant 0 : index
    %c4 = arith.constant 4 : index
    %c1 = arith.constant 1 : index
    %0 = scf.for %arg1 = %c0 to %c4 step %c1 iter_args(%arg2 = %arg0) -> (tensor<8xf32>) {
      %extracted_slice = tensor.extract_slice %arg2[0] [2] [1] : tensor<8xf32> to tensor<2xf32>
      %inserted_slice = tensor.insert_slice %extracted_slice into %arg2[4] [2] [1] : tensor<2xf32> into tensor<8xf32>
      scf.yield %inserted_slice : tensor<8xf32>
    }
    return %0 : tensor<8xf32>
  }
  func.func @insert_slice_2(%arg0: tensor<8xf32>) -> tensor<8xf32> {
    %c0 = arith.constant 0 : index
    %c4 = arith.constant 4 : index
    %c1 = arith.constant 1 : index
    %0 = scf.for %arg1 = %c0 to %c4 step %c1 iter_args(%arg2 = %arg0) -> (tensor<8xf32>) {
      %extracted_slice = tensor.extract_slice %arg2[0] [2] [1] : tensor<8xf32> to tensor<2xf32>
      %1 = math.exp %extracted_slice : tensor<2xf32>
      %inserted_slice = tensor.insert_slice %1 into %arg2[0] [2] [1] : tensor<2xf32> into tensor<8xf32>
      %inserted_slice_0 = tensor.insert_slice %1 into %inserted_slice[1] [2] [1] : tensor<2xf32> into tensor<8xf32>
      scf.yield %inserted_slice_0 : tensor<8xf32>
    }
    return %0 : tensor<8xf32>
  }
}
