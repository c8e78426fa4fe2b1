// RUN: opt --canonicalize=enable-patterns=none
// Folds on either side of their conditions.

// Constant integers make a table.
func.func @from_elements() -> tensor<2xi32> {
  %c1_i32 = arith.constant 1 : i32
  %c2_i32 = arith.constant 2 : i32
  %0 = tensor.from_elements %c1_i32, %c2_i32 : tensor<2xi32>
  return %0 : tensor<2xi32>
}

// An element outside a table has no value to fold to.
func.func @extract() -> (i32, i32) {
  %cm1 = arith.constant -1 : index
  %c2 = arith.constant 2 : index
  %table = arith.constant dense<[1, 2]> : tensor<2xi32>
  %0 = tensor.extract %table[%cm1] : tensor<2xi32>
  %1 = tensor.extract %table[%c2] : tensor<2xi32>
  return %0, %1 : i32, i32
}

// A sparse element is found by all of its indices.
func.func @extract_2() -> i32 {
  %c1 = arith.constant 1 : index
  %table = arith.constant sparse<[[0, 1], [1, 1]], [5, 7]> : tensor<2x2xi32>
  %0 = tensor.extract %table[%c1, %c1] : tensor<2x2xi32>
  return %0 : i32
}

// The value is in the table, but not everywhere.
func.func @insert(%i: index) -> tensor<2xi32> {
  %c1_i32 = arith.constant 1 : i32
  %table = arith.constant dense<[1, 2]> : tensor<2xi32>
  %0 = tensor.insert %c1_i32 into %table[%i] : tensor<2xi32>
  return %0 : tensor<2xi32>
}

// A slice of a table is no splat.
func.func @extract_slice() -> tensor<2xi32> {
  %table = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %0 = tensor.extract_slice %table[1] [2] [1] : tensor<3xi32> to tensor<2xi32>
  return %0 : tensor<2xi32>
}

// The slice comes from another tensor.
func.func @insert_slice(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %0 = tensor.extract_slice %a[0] [2] [1] : tensor<4xf32> to tensor<2xf32>
  %1 = tensor.insert_slice %0 into %b[0] [2] [1] : tensor<2xf32> into tensor<4xf32>
  return %1 : tensor<4xf32>
}

// The first of several inputs may have the type of the result.
func.func @concat(%a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  %0 = tensor.concat dim(0) %a, %b : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// The sizes are those of another tensor, or in another order.
func.func @reshape(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>) -> (tensor<?x?xf32>, tensor<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = tensor.dim %a, %c0 : tensor<?x?xf32>
  %columns = tensor.dim %a, %c1 : tensor<?x?xf32>
  %swapped = tensor.from_elements %columns, %rows : tensor<2xindex>
  %same = tensor.from_elements %rows, %columns : tensor<2xindex>
  %0 = tensor.reshape %a(%swapped) : (tensor<?x?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  %1 = tensor.reshape %b(%same) : (tensor<?x?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  return %0, %1 : tensor<?x?xf32>, tensor<?x?xf32>
}

// Nothing is known of a shape of unknown rank.
func.func @reshape_2(%a: tensor<*xf32>, %shape: tensor<?xindex>) -> tensor<*xf32> {
  %0 = tensor.reshape %a(%shape) : (tensor<*xf32>, tensor<?xindex>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// A size is read from before a cast that forgets sizes.
func.func @dim(%a: tensor<4x?xf32>, %i: index) -> index {
  %0 = tensor.cast %a : tensor<4x?xf32> to tensor<?x?xf32>
  %1 = tensor.dim %0, %i : tensor<?x?xf32>
  return %1 : index
}

// Two unknown sizes may be split differently than they were joined.
func.func @expand_shape(%a: tensor<?x?xf32>, %m: index, %n: index) -> tensor<?x?xf32> {
  %0 = tensor.collapse_shape %a [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [%m, %n] : tensor<?xf32> into tensor<?x?xf32>
  return %1 : tensor<?x?xf32>
}

// One unknown size in each group is restored.
func.func @expand_shape_2(%a: tensor<?x4x?xf32>, %m: index, %n: index) -> tensor<?x4x?xf32> {
  %0 = tensor.collapse_shape %a [[0, 1], [2]] : tensor<?x4x?xf32> into tensor<?x?xf32>
  %1 = tensor.expand_shape %0 [[0, 1], [2]] output_shape [%m, 4, %n] : tensor<?x?xf32> into tensor<?x4x?xf32>
  return %1 : tensor<?x4x?xf32>
}

// Other groups give other sizes.
func.func @collapse_shape(%a: tensor<?x?xf32>, %m: index, %n: index) -> tensor<?x?xf32> {
  %0 = tensor.expand_shape %a [[0, 1], [2]] output_shape [%m, 4, %n] : tensor<?x?xf32> into tensor<?x4x?xf32>
  %1 = tensor.collapse_shape %0 [[0], [1, 2]] : tensor<?x4x?xf32> into tensor<?x?xf32>
  return %1 : tensor<?x?xf32>
}

// Complex constants make a table too.
func.func @from_elements_2() -> tensor<1xcomplex<f32>> {
  %0 = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
  %1 = tensor.from_elements %0 : tensor<1xcomplex<f32>>
  return %1 : tensor<1xcomplex<f32>>
}

// OUTPUT:
module {
  func.func @from_elements() -> tensor<2xi32> {
    %cst = arith.constant dense<[1, 2]> : tensor<2xi32>
    return %cst : tensor<2xi32>
  }
  func.func @extract() -> (i32, i32) {
    %c-1 = arith.constant -1 : index
    %c2 = arith.constant 2 : index
    %cst = arith.constant dense<[1, 2]> : tensor<2xi32>
    %extracted = tensor.extract %cst[%c-1] : tensor<2xi32>
    %extracted_0 = tensor.extract %cst[%c2] : tensor<2xi32>
    return %extracted, %extracted_0 : i32, i32
  }
  func.func @extract_2() -> i32 {
    %c7_i32 = arith.constant 7 : i32
    return %c7_i32 : i32
  }
  func.func @insert(%arg0: index) -> tensor<2xi32> {
    %c1_i32 = arith.constant 1 : i32
    %cst = arith.constant dense<[1, 2]> : tensor<2xi32>
    %inserted = tensor.insert %c1_i32 into %cst[%arg0] : tensor<2xi32>
    return %inserted : tensor<2xi32>
  }
  func.func @extract_slice() -> tensor<2xi32> {
    %cst = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
    %extracted_slice = tensor.extract_slice %cst[1] [2] [1] : tensor<3xi32> to tensor<2xi32>
    return %extracted_slice : tensor<2xi32>
  }
  func.func @insert_slice(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>) -> tensor<4xf32> {
    %extracted_slice = tensor.extract_slice %arg0[0] [2] [1] : tensor<4xf32> to tensor<2xf32>
    %inserted_slice = tensor.insert_slice %extracted_slice into %arg1[0] [2] [1] : tensor<2xf32> into tensor<4xf32>
    return %inserted_slice : tensor<4xf32>
  }
  func.func @concat(%arg0: tensor<?xf32>, %arg1: tensor<?xf32>) -> tensor<?xf32> {
    %concat = tensor.concat dim(0) %arg0, %arg1 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    return %concat : tensor<?xf32>
  }
  func.func @reshape(%arg0: tensor<?x?xf32>, %arg1: tensor<?x?xf32>) -> (tensor<?x?xf32>, tensor<?x?xf32>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %dim = tensor.dim %arg0, %c0 : tensor<?x?xf32>
    %dim_0 = tensor.dim %arg0, %c1 : tensor<?x?xf32>
    %from_elements = tensor.from_elements %dim_0, %dim : tensor<2xindex>
    %from_elements_1 = tensor.from_elements %dim, %dim_0 : tensor<2xindex>
    %reshape = tensor.reshape %arg0(%from_elements) : (tensor<?x?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
    %reshape_2 = tensor.reshape %arg1(%from_elements_1) : (tensor<?x?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
    return %reshape, %reshape_2 : tensor<?x?xf32>, tensor<?x?xf32>
  }
  func.func @reshape_2(%arg0: tensor<*xf32>, %arg1: tensor<?xindex>) -> tensor<*xf32> {
    %reshape = tensor.reshape %arg0(%arg1) : (tensor<*xf32>, tensor<?xindex>) -> tensor<*xf32>
    return %reshape : tensor<*xf32>
  }
  func.func @dim(%arg0: tensor<4x?xf32>, %arg1: index) -> index {
    %dim = tensor.dim %arg0, %arg1 : tensor<4x?xf32>
    return %dim : index
  }
  func.func @expand_shape(%arg0: tensor<?x?xf32>, %arg1: index, %arg2: index) -> tensor<?x?xf32> {
    %collapsed = tensor.collapse_shape %arg0 [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
    %expanded = tensor.expand_shape %collapsed [[0, 1]] output_shape [%arg1, %arg2] : tensor<?xf32> into tensor<?x?xf32>
    return %expanded : tensor<?x?xf32>
  }
  func.func @expand_shape_2(%arg0: tensor<?x4x?xf32>, %arg1: index, %arg2: index) -> tensor<?x4x?xf32> {
    return %arg0 : tensor<?x4x?xf32>
  }
  func.func @collapse_shape(%arg0: tensor<?x?xf32>, %arg1: index, %arg2: index) -> tensor<?x?xf32> {
    %expanded = tensor.expand_shape %arg0 [[0, 1], [2]] output_shape [%arg1, 4, %arg2] : tensor<?x?xf32> into tensor<?x4x?xf32>
    %collapsed = tensor.collapse_shape %expanded [[0], [1, 2]] : tensor<?x4x?xf32> into tensor<?x?xf32>
    return %collapsed : tensor<?x?xf32>
  }
  func.func @from_elements_2() -> tensor<1xcomplex<f32>> {
    %cst = arith.constant dense<(1.000000e+00,2.000000e+00)> : tensor<1xcomplex<f32>>
    return %cst : tensor<1xcomplex<f32>>
  }
}
