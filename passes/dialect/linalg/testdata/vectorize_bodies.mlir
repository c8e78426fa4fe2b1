// RUN: opt --transform-interpreter --split-input-file
// What the ops in the body of a nest become.

// Each counter steps along its own dimension, and what no lane changes stays a scalar.
func.func @addi(%t: tensor<2x3xindex>, %n: index) -> tensor<2x3xindex> {
  %0 = linalg.generic {indexing_maps = [
      affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      outs(%t : tensor<2x3xindex>) {
  ^bb0(%b: index):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %square = arith.muli %n, %n : index
    %at = affine.apply affine_map<(i, j) -> (i * 3 + j)>(%i, %j)
    %sum = arith.addi %square, %at : index
    linalg.yield %sum : index
  } -> tensor<2x3xindex>
  return %0 : tensor<2x3xindex>
}

// Elements that are looked up side by side are one read.
func.func @extract(%t: tensor<1x4xf32>, %n: index, %table: tensor<9x9xf32>) -> tensor<1x4xf32> {
  %0 = linalg.generic {indexing_maps = [
      affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      outs(%t : tensor<1x4xf32>) {
  ^bb0(%b: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %row = arith.addi %i, %n : index
    %column = affine.apply affine_map<(j)[n] -> (j + n + 1)>(%j)[%n]
    %e = tensor.extract %table[%row, %column] : tensor<9x9xf32>
    linalg.yield %e : f32
  } -> tensor<1x4xf32>
  return %0 : tensor<1x4xf32>
}

// So are those of a row, under more loops than it has dimensions.
func.func @extract_2(%t: tensor<1x4xf32>, %table: tensor<9xf32>) -> tensor<1x4xf32> {
  %0 = linalg.generic {indexing_maps = [
      affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      outs(%t : tensor<1x4xf32>) {
  ^bb0(%b: f32):
    %j = linalg.index 1 : index
    %e = tensor.extract %table[%j] : tensor<9xf32>
    linalg.yield %e : f32
  } -> tensor<1x4xf32>
  return %0 : tensor<1x4xf32>
}

// Every other element, and a diagonal, are gathered.
func.func @addf(%t: tensor<4xf32>, %row: tensor<9xf32>, %table: tensor<9x9xf32>) -> tensor<4xf32> {
  %0 = linalg.generic {indexing_maps = [
      affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      outs(%t : tensor<4xf32>) {
  ^bb0(%b: f32):
    %i = linalg.index 0 : index
    %twice = arith.addi %i, %i : index
    %e = tensor.extract %row[%twice] : tensor<9xf32>
    %d = tensor.extract %table[%i, %i] : tensor<9x9xf32>
    %s = arith.addf %e, %d : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// So is a row that repeats under an outer loop. An element of rank 0 is just taken.
func.func @addf_2(%t: tensor<2x4xf32>, %row: tensor<9xf32>, %one: tensor<f32>) -> tensor<2x4xf32> {
  %0 = linalg.generic {indexing_maps = [
      affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      outs(%t : tensor<2x4xf32>) {
  ^bb0(%b: f32):
    %j = linalg.index 1 : index
    %e = tensor.extract %row[%j] : tensor<9xf32>
    %d = tensor.extract %one[] : tensor<f32>
    %s = arith.addf %e, %d : f32
    linalg.yield %s : f32
  } -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}

// The second of two outputs is reduced, and a tensor of rank 0 is read as a scalar.
func.func @addf_3(%x: tensor<4xf32>, %t: tensor<4xf32>, %u: tensor<f32>) -> (tensor<4xf32>, tensor<f32>) {
  %0, %1 = linalg.generic {indexing_maps = [
      affine_map<(i) -> (i)>,
      affine_map<(i) -> (i)>,
      affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      ins(%x : tensor<4xf32>) outs(%t, %u : tensor<4xf32>, tensor<f32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %n = arith.negf %a : f32
    %s = arith.addf %c, %a : f32
    linalg.yield %n, %s : f32, f32
  } -> (tensor<4xf32>, tensor<f32>)
  return %0, %1 : tensor<4xf32>, tensor<f32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %f : !transform.any_op
    transform.yield
  }
}

// -----

// A scalable vector is masked even where its least size fits.
func.func @generic(%m: memref<4xf32>, %x: f32) {
  linalg.generic {indexing_maps = [
      affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      outs(%m : memref<4xf32>) {
  ^bb0(%b: f32):
    linalg.yield %x : f32
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %f vector_sizes [[4]] : !transform.any_op
    transform.yield
  }
}

// -----

// A size that is promised to fit needs no mask.
func.func @generic_2(%m: memref<?xf32>, %x: f32) {
  linalg.generic {indexing_maps = [
      affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      outs(%m : memref<?xf32>) {
  ^bb0(%b: f32):
    linalg.yield %x : f32
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %f vector_sizes [4] {assume_dynamic_dims_match_vec_sizes} : !transform.any_op
    transform.yield
  }
}

// OUTPUT:
#map = affine_map<(d0) -> (0, d0)>
module {
  func.func @addi(%arg0: tensor<2x3xindex>, %arg1: index) -> tensor<2x3xindex> {
    %0 = ub.poison : index
    %c0 = arith.constant 0 : index
    %1 = vector.transfer_read %arg0[%c0, %c0], %0 : tensor<2x3xindex>, vector<2x3xindex>
    %2 = vector.step : vector<2xindex>
    %3 = vector.broadcast %2 : vector<2xindex> to vector<3x2xindex>
    %4 = vector.transpose %3, [1, 0] : vector<3x2xindex> to vector<2x3xindex>
    %5 = vector.step : vector<3xindex>
    %6 = arith.muli %arg1, %arg1 : index
    %c3 = arith.constant 3 : index
    %cst = arith.constant dense<3> : vector<2x3xindex>
    %7 = arith.muli %4, %cst overflow<nsw> : vector<2x3xindex>
    %8 = vector.broadcast %5 : vector<3xindex> to vector<2x3xindex>
    %9 = arith.addi %7, %8 : vector<2x3xindex>
    %10 = vector.broadcast %6 : index to vector<2x3xindex>
    %11 = arith.addi %10, %9 : vector<2x3xindex>
    %c0_0 = arith.constant 0 : index
    %12 = vector.transfer_write %11, %arg0[%c0_0, %c0_0] : vector<2x3xindex>, tensor<2x3xindex>
    return %12 : tensor<2x3xindex>
  }
  func.func @extract(%arg0: tensor<1x4xf32>, %arg1: index, %arg2: tensor<9x9xf32>) -> tensor<1x4xf32> {
    %0 = ub.poison : f32
    %c0 = arith.constant 0 : index
    %1 = vector.transfer_read %arg0[%c0, %c0], %0 : tensor<1x4xf32>, vector<1x4xf32>
    %2 = vector.step : vector<1xindex>
    %3 = vector.broadcast %2 : vector<1xindex> to vector<4x1xindex>
    %4 = vector.transpose %3, [1, 0] : vector<4x1xindex> to vector<1x4xindex>
    %5 = vector.step : vector<4xindex>
    %6 = vector.broadcast %arg1 : index to vector<1x4xindex>
    %7 = arith.addi %4, %6 : vector<1x4xindex>
    %8 = vector.broadcast %arg1 : index to vector<4xindex>
    %9 = arith.addi %5, %8 : vector<4xindex>
    %c1 = arith.constant 1 : index
    %cst = arith.constant dense<1> : vector<4xindex>
    %10 = arith.addi %9, %cst : vector<4xindex>
    %11 = vector.shape_cast %7 : vector<1x4xindex> to vector<4xindex>
    %12 = vector.extract %11[0] : index from vector<4xindex>
    %13 = vector.shape_cast %10 : vector<4xindex> to vector<4xindex>
    %14 = vector.extract %13[0] : index from vector<4xindex>
    %15 = ub.poison : f32
    %16 = vector.transfer_read %arg2[%12, %14], %15 {in_bounds = [true, true]} : tensor<9x9xf32>, vector<1x4xf32>
    %c0_0 = arith.constant 0 : index
    %17 = vector.transfer_write %16, %arg0[%c0_0, %c0_0] : vector<1x4xf32>, tensor<1x4xf32>
    return %17 : tensor<1x4xf32>
  }
  func.func @extract_2(%arg0: tensor<1x4xf32>, %arg1: tensor<9xf32>) -> tensor<1x4xf32> {
    %0 = ub.poison : f32
    %c0 = arith.constant 0 : index
    %1 = vector.transfer_read %arg0[%c0, %c0], %0 : tensor<1x4xf32>, vector<1x4xf32>
    %2 = vector.step : vector<4xindex>
    %3 = vector.shape_cast %2 : vector<4xindex> to vector<4xindex>
    %4 = vector.extract %3[0] : index from vector<4xindex>
    %5 = ub.poison : f32
    %6 = vector.transfer_read %arg1[%4], %5 {in_bounds = [true, true], permutation_map = #map} : tensor<9xf32>, vector<1x4xf32>
    %c0_0 = arith.constant 0 : index
    %7 = vector.transfer_write %6, %arg0[%c0_0, %c0_0] : vector<1x4xf32>, tensor<1x4xf32>
    return %7 : tensor<1x4xf32>
  }
  func.func @addf(%arg0: tensor<4xf32>, %arg1: tensor<9xf32>, %arg2: tensor<9x9xf32>) -> tensor<4xf32> {
    %0 = ub.poison : f32
    %c0 = arith.constant 0 : index
    %1 = vector.transfer_read %arg0[%c0], %0 : tensor<4xf32>, vector<4xf32>
    %2 = vector.step : vector<4xindex>
    %3 = arith.addi %2, %2 : vector<4xindex>
    %cst = arith.constant dense<true> : vector<4xi1>
    %cst_0 = arith.constant dense<0.000000e+00> : vector<4xf32>
    %c0_1 = arith.constant 0 : index
    %4 = vector.gather %arg1[%c0_1] [%3], %cst, %cst_0 : tensor<9xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    %cst_2 = arith.constant dense<true> : vector<4xi1>
    %cst_3 = arith.constant dense<0.000000e+00> : vector<4xf32>
    %c0_4 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %dim = tensor.dim %arg2, %c1 : tensor<9x9xf32>
    %5 = vector.broadcast %dim : index to vector<4xindex>
    %6 = arith.muli %2, %5 : vector<4xindex>
    %7 = arith.addi %2, %6 : vector<4xindex>
    %8 = vector.gather %arg2[%c0_4, %c0_4] [%7], %cst_2, %cst_3 : tensor<9x9xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    %9 = arith.addf %4, %8 : vector<4xf32>
    %c0_5 = arith.constant 0 : index
    %10 = vector.transfer_write %9, %arg0[%c0_5] : vector<4xf32>, tensor<4xf32>
    return %10 : tensor<4xf32>
  }
  func.func @addf_2(%arg0: tensor<2x4xf32>, %arg1: tensor<9xf32>, %arg2: tensor<f32>) -> tensor<2x4xf32> {
    %0 = ub.poison : f32
    %c0 = arith.constant 0 : index
    %1 = vector.transfer_read %arg0[%c0, %c0], %0 : tensor<2x4xf32>, vector<2x4xf32>
    %2 = vector.step : vector<4xindex>
    %cst = arith.constant dense<true> : vector<2x4xi1>
    %cst_0 = arith.constant dense<0.000000e+00> : vector<2x4xf32>
    %c0_1 = arith.constant 0 : index
    %3 = vector.broadcast %2 : vector<4xindex> to vector<2x4xindex>
    %4 = vector.gather %arg1[%c0_1] [%3], %cst, %cst_0 : tensor<9xf32>, vector<2x4xindex>, vector<2x4xi1>, vector<2x4xf32> into vector<2x4xf32>
    %extracted = tensor.extract %arg2[] : tensor<f32>
    %5 = vector.broadcast %extracted : f32 to vector<2x4xf32>
    %6 = arith.addf %4, %5 : vector<2x4xf32>
    %c0_2 = arith.constant 0 : index
    %7 = vector.transfer_write %6, %arg0[%c0_2, %c0_2] : vector<2x4xf32>, tensor<2x4xf32>
    return %7 : tensor<2x4xf32>
  }
  func.func @addf_3(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>, %arg2: tensor<f32>) -> (tensor<4xf32>, tensor<f32>) {
    %0 = ub.poison : f32
    %c0 = arith.constant 0 : index
    %1 = vector.transfer_read %arg0[%c0], %0 : tensor<4xf32>, vector<4xf32>
    %2 = ub.poison : f32
    %c0_0 = arith.constant 0 : index
    %3 = vector.transfer_read %arg1[%c0_0], %2 : tensor<4xf32>, vector<4xf32>
    %4 = ub.poison : f32
    %c0_1 = arith.constant 0 : index
    %5 = vector.transfer_read %arg2[], %4 : tensor<f32>, vector<f32>
    %6 = vector.extract %5[] : f32 from vector<f32>
    %7 = arith.negf %1 : vector<4xf32>
    %8 = vector.multi_reduction <add>, %1, %6 [0] : vector<4xf32> to f32
    %c0_2 = arith.constant 0 : index
    %9 = vector.transfer_write %7, %arg1[%c0_2] : vector<4xf32>, tensor<4xf32>
    %10 = vector.broadcast %8 : f32 to vector<f32>
    %c0_3 = arith.constant 0 : index
    %11 = vector.transfer_write %10, %arg2[] : vector<f32>, tensor<f32>
    return %9, %11 : tensor<4xf32>, tensor<f32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["linalg.generic"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.structured.vectorize %0 : !transform.any_op
      transform.yield 
    }
  }
}

// -----
module {
  func.func @generic(%arg0: memref<4xf32>, %arg1: f32) {
    %0 = ub.poison : f32
    %c0 = arith.constant 0 : index
    %c4 = arith.constant 4 : index
    %1 = vector.create_mask %c4 : vector<[4]xi1>
    %2 = vector.mask %1 { vector.transfer_read %arg0[%c0], %0 {in_bounds = [true]} : memref<4xf32>, vector<[4]xf32> } : vector<[4]xi1> -> vector<[4]xf32>
    %3 = vector.broadcast %arg1 : f32 to vector<[4]xf32>
    %c0_0 = arith.constant 0 : index
    vector.mask %1 { vector.transfer_write %3, %arg0[%c0_0] {in_bounds = [true]} : vector<[4]xf32>, memref<4xf32> } : vector<[4]xi1>
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["linalg.generic"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.structured.vectorize %0 vector_sizes [[4]] : !transform.any_op
      transform.yield 
    }
  }
}

// -----
module {
  func.func @generic_2(%arg0: memref<?xf32>, %arg1: f32) {
    %c0 = arith.constant 0 : index
    %dim = memref.dim %arg0, %c0 : memref<?xf32>
    %0 = ub.poison : f32
    %c0_0 = arith.constant 0 : index
    %1 = vector.transfer_read %arg0[%c0_0], %0 {in_bounds = [true]} : memref<?xf32>, vector<4xf32>
    %2 = vector.broadcast %arg1 : f32 to vector<4xf32>
    %c0_1 = arith.constant 0 : index
    vector.transfer_write %2, %arg0[%c0_1] {in_bounds = [true]} : vector<4xf32>, memref<?xf32>
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["linalg.generic"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.structured.vectorize %0 vector_sizes [4] {assume_dynamic_dims_match_vec_sizes} : !transform.any_op
      transform.yield 
    }
  }
}
