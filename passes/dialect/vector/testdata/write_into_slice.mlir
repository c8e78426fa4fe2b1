// RUN: opt --canonicalize=enable-patterns=write-into-slice
// Each write stays before its slice, for one reason.

// It is masked.
func.func @insert_slice(%x: vector<4xf32>, %t: tensor<4xf32>, %mask: vector<4xi1>, %n: index, %d: tensor<?xf32>, %i: index)
    -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %x, %t[%c0], %mask {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
  %1 = tensor.extract_slice %0[0] [%n] [1] : tensor<4xf32> to tensor<?xf32>
  %2 = tensor.insert_slice %1 into %d[%i] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  return %2 : tensor<?xf32>
}

// It has another use.
func.func @insert_slice_2(%x: vector<4xf32>, %t: tensor<4xf32>, %n: index, %d: tensor<?xf32>, %i: index)
    -> (tensor<4xf32>, tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %x, %t[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
  %1 = tensor.extract_slice %0[0] [%n] [1] : tensor<4xf32> to tensor<?xf32>
  %2 = tensor.insert_slice %1 into %d[%i] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  return %0, %2 : tensor<4xf32>, tensor<?xf32>
}

// The slice has another use.
func.func @insert_slice_3(%x: vector<4xf32>, %t: tensor<4xf32>, %n: index, %d: tensor<?xf32>, %i: index)
    -> (tensor<?xf32>, tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %x, %t[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
  %1 = tensor.extract_slice %0[0] [%n] [1] : tensor<4xf32> to tensor<?xf32>
  %2 = tensor.insert_slice %1 into %d[%i] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  return %1, %2 : tensor<?xf32>, tensor<?xf32>
}

// The slice skips the first element.
func.func @insert_slice_4(%x: vector<4xf32>, %t: tensor<4xf32>, %n: index, %d: tensor<?xf32>, %i: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %x, %t[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
  %1 = tensor.extract_slice %0[1] [%n] [1] : tensor<4xf32> to tensor<?xf32>
  %2 = tensor.insert_slice %1 into %d[%i] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  return %2 : tensor<?xf32>
}

// The insertion is strided.
func.func @insert_slice_5(%x: vector<4xf32>, %t: tensor<4xf32>, %n: index, %d: tensor<?xf32>, %i: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %x, %t[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
  %1 = tensor.extract_slice %0[0] [%n] [1] : tensor<4xf32> to tensor<?xf32>
  %2 = tensor.insert_slice %1 into %d[%i] [%n] [2] : tensor<?xf32> into tensor<?xf32>
  return %2 : tensor<?xf32>
}

// The slices differ in size.
func.func @insert_slice_6(%x: vector<4xf32>, %t: tensor<4xf32>, %n: index, %d: tensor<?xf32>, %i: index, %m: index)
    -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %x, %t[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
  %1 = tensor.extract_slice %0[0] [%n] [1] : tensor<4xf32> to tensor<?xf32>
  %2 = tensor.insert_slice %1 into %d[%i] [%m] [1] : tensor<?xf32> into tensor<?xf32>
  return %2 : tensor<?xf32>
}

// The slices drop a dimension.
func.func @insert_slice_7(%x: vector<2x4xf32>, %t: tensor<2x4xf32>, %n: index, %d: tensor<?x?xf32>, %i: index)
    -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %x, %t[%c0, %c0] {in_bounds = [true, true]} : vector<2x4xf32>, tensor<2x4xf32>
  %1 = tensor.extract_slice %0[0, 0] [1, %n] [1, 1] : tensor<2x4xf32> to tensor<?xf32>
  %2 = tensor.insert_slice %1 into %d[%i, %i] [1, %n] [1, 1] : tensor<?xf32> into tensor<?x?xf32>
  return %2 : tensor<?x?xf32>
}

// It does not start at the origin.
func.func @insert_slice_8(%x: vector<4xf32>, %t: tensor<4xf32>, %i: index, %n: index, %d: tensor<?xf32>) -> tensor<?xf32> {
  %0 = vector.transfer_write %x, %t[%i] : vector<4xf32>, tensor<4xf32>
  %1 = tensor.extract_slice %0[0] [%n] [1] : tensor<4xf32> to tensor<?xf32>
  %2 = tensor.insert_slice %1 into %d[%i] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  return %2 : tensor<?xf32>
}

// No write makes the tensor.
func.func @insert_slice_9(%t: tensor<4xf32>, %n: index, %d: tensor<?xf32>, %i: index) -> tensor<?xf32> {
  %1 = tensor.extract_slice %t[0] [%n] [1] : tensor<4xf32> to tensor<?xf32>
  %2 = tensor.insert_slice %1 into %d[%i] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  return %2 : tensor<?xf32>
}

// OUTPUT:
module {
  func.func @insert_slice(%arg0: vector<4xf32>, %arg1: tensor<4xf32>, %arg2: vector<4xi1>, %arg3: index, %arg4: tensor<?xf32>, %arg5: index) -> tensor<?xf32> {
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_write %arg0, %arg1[%c0], %arg2 {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
    %extracted_slice = tensor.extract_slice %0[0] [%arg3] [1] : tensor<4xf32> to tensor<?xf32>
    %inserted_slice = tensor.insert_slice %extracted_slice into %arg4[%arg5] [%arg3] [1] : tensor<?xf32> into tensor<?xf32>
    return %inserted_slice : tensor<?xf32>
  }
  func.func @insert_slice_2(%arg0: vector<4xf32>, %arg1: tensor<4xf32>, %arg2: index, %arg3: tensor<?xf32>, %arg4: index) -> (tensor<4xf32>, tensor<?xf32>) {
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_write %arg0, %arg1[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
    %extracted_slice = tensor.extract_slice %0[0] [%arg2] [1] : tensor<4xf32> to tensor<?xf32>
    %inserted_slice = tensor.insert_slice %extracted_slice into %arg3[%arg4] [%arg2] [1] : tensor<?xf32> into tensor<?xf32>
    return %0, %inserted_slice : tensor<4xf32>, tensor<?xf32>
  }
  func.func @insert_slice_3(%arg0: vector<4xf32>, %arg1: tensor<4xf32>, %arg2: index, %arg3: tensor<?xf32>, %arg4: index) -> (tensor<?xf32>, tensor<?xf32>) {
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_write %arg0, %arg1[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
    %extracted_slice = tensor.extract_slice %0[0] [%arg2] [1] : tensor<4xf32> to tensor<?xf32>
    %inserted_slice = tensor.insert_slice %extracted_slice into %arg3[%arg4] [%arg2] [1] : tensor<?xf32> into tensor<?xf32>
    return %extracted_slice, %inserted_slice : tensor<?xf32>, tensor<?xf32>
  }
  func.func @insert_slice_4(%arg0: vector<4xf32>, %arg1: tensor<4xf32>, %arg2: index, %arg3: tensor<?xf32>, %arg4: index) -> tensor<?xf32> {
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_write %arg0, %arg1[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
    %extracted_slice = tensor.extract_slice %0[1] [%arg2] [1] : tensor<4xf32> to tensor<?xf32>
    %inserted_slice = tensor.insert_slice %extracted_slice into %arg3[%arg4] [%arg2] [1] : tensor<?xf32> into tensor<?xf32>
    return %inserted_slice : tensor<?xf32>
  }
  func.func @insert_slice_5(%arg0: vector<4xf32>, %arg1: tensor<4xf32>, %arg2: index, %arg3: tensor<?xf32>, %arg4: index) -> tensor<?xf32> {
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_write %arg0, %arg1[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
    %extracted_slice = tensor.extract_slice %0[0] [%arg2] [1] : tensor<4xf32> to tensor<?xf32>
    %inserted_slice = tensor.insert_slice %extracted_slice into %arg3[%arg4] [%arg2] [2] : tensor<?xf32> into tensor<?xf32>
    return %inserted_slice : tensor<?xf32>
  }
  func.func @insert_slice_6(%arg0: vector<4xf32>, %arg1: tensor<4xf32>, %arg2: index, %arg3: tensor<?xf32>, %arg4: index, %arg5: index) -> tensor<?xf32> {
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_write %arg0, %arg1[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
    %extracted_slice = tensor.extract_slice %0[0] [%arg2] [1] : tensor<4xf32> to tensor<?xf32>
    %inserted_slice = tensor.insert_slice %extracted_slice into %arg3[%arg4] [%arg5] [1] : tensor<?xf32> into tensor<?xf32>
    return %inserted_slice : tensor<?xf32>
  }
  func.func @insert_slice_7(%arg0: vector<2x4xf32>, %arg1: tensor<2x4xf32>, %arg2: index, %arg3: tensor<?x?xf32>, %arg4: index) -> tensor<?x?xf32> {
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_write %arg0, %arg1[%c0, %c0] {in_bounds = [true, true]} : vector<2x4xf32>, tensor<2x4xf32>
    %extracted_slice = tensor.extract_slice %0[0, 0] [1, %arg2] [1, 1] : tensor<2x4xf32> to tensor<?xf32>
    %inserted_slice = tensor.insert_slice %extracted_slice into %arg3[%arg4, %arg4] [1, %arg2] [1, 1] : tensor<?xf32> into tensor<?x?xf32>
    return %inserted_slice : tensor<?x?xf32>
  }
  func.func @insert_slice_8(%arg0: vector<4xf32>, %arg1: tensor<4xf32>, %arg2: index, %arg3: index, %arg4: tensor<?xf32>) -> tensor<?xf32> {
    %0 = vector.transfer_write %arg0, %arg1[%arg2] : vector<4xf32>, tensor<4xf32>
    %extracted_slice = tensor.extract_slice %0[0] [%arg3] [1] : tensor<4xf32> to tensor<?xf32>
    %inserted_slice = tensor.insert_slice %extracted_slice into %arg4[%arg2] [%arg3] [1] : tensor<?xf32> into tensor<?xf32>
    return %inserted_slice : tensor<?xf32>
  }
  func.func @insert_slice_9(%arg0: tensor<4xf32>, %arg1: index, %arg2: tensor<?xf32>, %arg3: index) -> tensor<?xf32> {
    %extracted_slice = tensor.extract_slice %arg0[0] [%arg1] [1] : tensor<4xf32> to tensor<?xf32>
    %inserted_slice = tensor.insert_slice %extracted_slice into %arg2[%arg3] [%arg1] [1] : tensor<?xf32> into tensor<?xf32>
    return %inserted_slice : tensor<?xf32>
  }
}
