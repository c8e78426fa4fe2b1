// RUN: opt --canonicalize
// Patterns on either side of their conditions.

// The operands of an interleave are rows of one type.
func.func @shuffle(%a: vector<2x2xf32>, %b: vector<2xf32>, %c: vector<3xf32>) -> (vector<4x2xf32>, vector<4xf32>) {
  %0 = vector.shuffle %a, %a [0, 2, 1, 3] : vector<2x2xf32>, vector<2x2xf32>
  %1 = vector.shuffle %b, %c [0, 2, 1, 3] : vector<2xf32>, vector<3xf32>
  return %0, %1 : vector<4x2xf32>, vector<4xf32>
}

// The mask names the first of two vectors of rank 0.
func.func @shuffle_2(%a: vector<f32>, %b: vector<f32>) -> vector<1xf32> {
  %0 = vector.shuffle %a, %b [0] : vector<f32>, vector<f32>
  return %0 : vector<1xf32>
}

// A cast of a mask folds only if it drops trailing dimensions.
func.func @shape_cast(%i: index, %j: index) -> (vector<6xi1>, vector<2x3x1xi1>) {
  %0 = vector.create_mask %i, %j : vector<2x3xi1>
  %1 = vector.shape_cast %0 : vector<2x3xi1> to vector<6xi1>
  %2 = vector.shape_cast %0 : vector<2x3xi1> to vector<2x3x1xi1>
  return %1, %2 : vector<6xi1>, vector<2x3x1xi1>
}

// A cast of a repeated scalar, or of repeated single elements, is a broadcast.
func.func @shape_cast_2(%s: f32, %x: vector<1x1xf32>) -> (vector<6xf32>, vector<3x2xf32>) {
  %0 = vector.broadcast %s : f32 to vector<2x3xf32>
  %1 = vector.shape_cast %0 : vector<2x3xf32> to vector<6xf32>
  %2 = vector.broadcast %x : vector<1x1xf32> to vector<2x3xf32>
  %3 = vector.shape_cast %2 : vector<2x3xf32> to vector<3x2xf32>
  return %1, %3 : vector<6xf32>, vector<3x2xf32>
}

// The middle dimension keeps its place, but the repeated ones change sides.
func.func @transpose(%x: vector<3x1xf32>) -> vector<4x3x2xf32> {
  %0 = vector.broadcast %x : vector<3x1xf32> to vector<2x3x4xf32>
  %1 = vector.transpose %0, [2, 1, 0] : vector<2x3x4xf32> to vector<4x3x2xf32>
  return %1 : vector<4x3x2xf32>
}

// Without an accumulator, a masked element falls back on the neutral value.
func.func @reduction(%mask: vector<1xi1>, %x: vector<1xi32>, %acc: i32) -> (i32, i32) {
  %0 = vector.mask %mask {
    vector.reduction <add>, %x : vector<1xi32> into i32
  } : vector<1xi1> -> i32
  %1 = vector.mask %mask {
    vector.reduction <add>, %x, %acc : vector<1xi32> into i32
  } : vector<1xi1> -> i32
  return %0, %1 : i32, i32
}

// Only a contraction that sums, from zero, takes in a sum.
func.func @addf(%x: vector<4xi32>, %n: i32, %y: vector<4xf32>, %s: f32) -> (i32, f32) {
  %c0_i32 = arith.constant 0 : i32
  %f1 = arith.constant 1.0 : f32
  %0 = vector.contract {indexing_maps = [
      affine_map<(i) -> (i)>,
      affine_map<(i) -> (i)>,
      affine_map<(i) -> ()>],
      iterator_types = ["reduction"], kind = #vector.kind<maxsi>}
      %x, %x, %c0_i32 : vector<4xi32>, vector<4xi32> into i32
  %1 = arith.addi %0, %n : i32
  %2 = vector.contract {indexing_maps = [
      affine_map<(i) -> (i)>,
      affine_map<(i) -> (i)>,
      affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      %y, %y, %f1 : vector<4xf32>, vector<4xf32> into f32
  %3 = arith.addf %2, %s fastmath<nsz> : f32
  return %1, %3 : i32, f32
}

// The contraction may be the second term.
func.func @addi(%x: vector<4xi32>, %n: i32) -> i32 {
  %c0_i32 = arith.constant 0 : i32
  %0 = vector.contract {indexing_maps = [
      affine_map<(i) -> (i)>,
      affine_map<(i) -> (i)>,
      affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      %x, %x, %c0_i32 : vector<4xi32>, vector<4xi32> into i32
  %1 = arith.addi %n, %0 : i32
  return %1 : i32
}

// A step is compared with no constant.
func.func @cmpi(%x: vector<4xindex>) -> vector<4xi1> {
  %0 = vector.step : vector<4xindex>
  %1 = arith.cmpi ult, %0, %x : vector<4xindex>
  return %1 : vector<4xi1>
}

// A scalable step may reach any bound.
func.func @cmpi_2() -> vector<[4]xi1> {
  %nine = arith.constant dense<9> : vector<[4]xindex>
  %0 = vector.step : vector<[4]xindex>
  %1 = arith.cmpi ult, %0, %nine : vector<[4]xindex>
  return %1 : vector<[4]xi1>
}

// The comparison is signed.
func.func @cmpi_3() -> vector<4xi1> {
  %nine = arith.constant dense<9> : vector<4xindex>
  %0 = vector.step : vector<4xindex>
  %1 = arith.cmpi slt, %0, %nine : vector<4xindex>
  return %1 : vector<4xi1>
}

// The bound lies among the steps.
func.func @cmpi_4() -> vector<4xi1> {
  %two = arith.constant dense<2> : vector<4xindex>
  %0 = vector.step : vector<4xindex>
  %1 = arith.cmpi ult, %0, %two : vector<4xindex>
  return %1 : vector<4xi1>
}

// An element of a mask is no mask, and the row may lie on either side of an unknown bound.
func.func @extract(%n: index) -> (i1, vector<4xi1>) {
  %c2 = arith.constant 2 : index
  %0 = vector.create_mask %c2, %n : vector<4x4xi1>
  %1 = vector.extract %0[1, 1] : i1 from vector<4x4xi1>
  %2 = vector.create_mask %n, %n : vector<4x4xi1>
  %3 = vector.extract %2[1] : vector<4xi1> from vector<4x4xi1>
  return %1, %3 : i1, vector<4xi1>
}

// A row at an unknown position is within the mask only if all rows are.
func.func @extract_2(%n: index, %i: index) -> (vector<4xi1>, vector<4xi1>, vector<4xi1>) {
  %c4 = arith.constant 4 : index
  %c3 = arith.constant 3 : index
  %0 = vector.create_mask %c4, %n : vector<4x4xi1>
  %1 = vector.extract %0[%i] : vector<4xi1> from vector<4x4xi1>
  %2 = vector.create_mask %c3, %n : vector<4x4xi1>
  %3 = vector.extract %2[%i] : vector<4xi1> from vector<4x4xi1>
  %4 = vector.create_mask %c4, %n : vector<[4]x4xi1>
  %5 = vector.extract %4[%i] : vector<4xi1> from vector<[4]x4xi1>
  return %1, %3, %5 : vector<4xi1>, vector<4xi1>, vector<4xi1>
}

// What is extracted is only a part of the cast.
func.func @extract_3(%x: vector<8xf32>) -> vector<4xf32> {
  %0 = vector.shape_cast %x : vector<8xf32> to vector<2x4xf32>
  %1 = vector.extract %0[1] : vector<4xf32> from vector<2x4xf32>
  return %1 : vector<4xf32>
}

// An insertion of the chain has another use.
func.func @insert(%a: f32, %x: vector<2xf32>, %b: f32) -> (vector<2xf32>, vector<2xf32>) {
  %0 = vector.insert %a, %x[0] : f32 into vector<2xf32>
  %1 = vector.insert %b, %0[1] : f32 into vector<2xf32>
  return %0, %1 : vector<2xf32>, vector<2xf32>
}

// A chain becomes a list of elements only once, at its end.
func.func @insert_2(%a: f32, %x: vector<2xf32>, %b: f32, %y: vector<2x2xf32>) -> vector<2x2xf32> {
  %0 = vector.insert %a, %x[0] : f32 into vector<2xf32>
  %1 = vector.insert %b, %0[1] : f32 into vector<2xf32>
  %2 = vector.insert %1, %y[0] : vector<2xf32> into vector<2x2xf32>
  return %2 : vector<2x2xf32>
}

// A scalable vector has more elements than are inserted.
func.func @insert_3(%a: f32, %x: vector<[2]xf32>, %b: f32) -> vector<[2]xf32> {
  %0 = vector.insert %a, %x[0] : f32 into vector<[2]xf32>
  %1 = vector.insert %b, %0[1] : f32 into vector<[2]xf32>
  return %1 : vector<[2]xf32>
}

// The elements come from two vectors, or out of order.
func.func @from_elements(%x: vector<2xf32>, %y: vector<2xf32>) -> (vector<2xf32>, vector<3xf32>) {
  %a = vector.extract %x[0] : f32 from vector<2xf32>
  %b = vector.extract %x[1] : f32 from vector<2xf32>
  %c = vector.extract %y[1] : f32 from vector<2xf32>
  %0 = vector.from_elements %a, %c : vector<2xf32>
  %1 = vector.from_elements %a, %b, %a : vector<3xf32>
  return %0, %1 : vector<2xf32>, vector<3xf32>
}

// The elements are only the start of their row.
func.func @from_elements_2(%x: vector<3xf32>, %y: vector<[2]xf32>) -> (vector<2xf32>, vector<2xf32>) {
  %a = vector.extract %x[0] : f32 from vector<3xf32>
  %b = vector.extract %x[1] : f32 from vector<3xf32>
  %0 = vector.from_elements %a, %b : vector<2xf32>
  %c = vector.extract %y[0] : f32 from vector<[2]xf32>
  %d = vector.extract %y[1] : f32 from vector<[2]xf32>
  %1 = vector.from_elements %c, %d : vector<2xf32>
  return %0, %1 : vector<2xf32>, vector<2xf32>
}

// The elements are the first row, not the whole matrix.
func.func @from_elements_3(%x: vector<2x2xf32>) -> vector<1x2xf32> {
  %a = vector.extract %x[0, 0] : f32 from vector<2x2xf32>
  %b = vector.extract %x[0, 1] : f32 from vector<2x2xf32>
  %0 = vector.from_elements %a, %b : vector<1x2xf32>
  return %0 : vector<1x2xf32>
}

// The slice goes into another vector than it came from.
func.func @insert_strided_slice(%x: vector<4xf32>, %y: vector<4xf32>) -> vector<4xf32> {
  %0 = vector.extract_strided_slice %x {offsets = [0], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  %1 = vector.insert_strided_slice %0, %y {offsets = [0], strides = [1]} : vector<2xf32> into vector<4xf32>
  return %1 : vector<4xf32>
}

// A large constant that is used again is not copied.
func.func @insert_strided_slice_2() -> (vector<257xi32>, vector<257xi32>) {
  %large = arith.constant dense<0> : vector<257xi32>
  %part = arith.constant dense<1> : vector<2xi32>
  %0 = vector.insert_strided_slice %part, %large {offsets = [0], strides = [1]} : vector<2xi32> into vector<257xi32>
  return %0, %large : vector<257xi32>, vector<257xi32>
}

// A slice is no extraction if it is scalable, takes several rows, or cuts a row.
func.func @extract_strided_slice(%x: vector<2x[4]xf32>, %y: vector<4x4xf32>)
    -> (vector<1x[4]xf32>, vector<2x4xf32>, vector<1x1xf32>) {
  %0 = vector.extract_strided_slice %x {offsets = [1, 0], sizes = [1, 4], strides = [1, 1]}
      : vector<2x[4]xf32> to vector<1x[4]xf32>
  %1 = vector.extract_strided_slice %y {offsets = [1, 0], sizes = [2, 4], strides = [1, 1]} : vector<4x4xf32> to vector<2x4xf32>
  %2 = vector.extract_strided_slice %y {offsets = [1, 0], sizes = [1, 1], strides = [1, 1]} : vector<4x4xf32> to vector<1x1xf32>
  return %0, %1, %2 : vector<1x[4]xf32>, vector<2x4xf32>, vector<1x1xf32>
}

// The extraction goes as deep as the sizes are 1.
func.func @extract_strided_slice_2(%x: vector<2x1x4xf32>, %y: vector<2x3x4xf32>) -> (vector<1x1x4xf32>, vector<1x3x4xf32>) {
  %0 = vector.extract_strided_slice %x {offsets = [1, 0, 0], sizes = [1, 1, 4], strides = [1, 1, 1]}
      : vector<2x1x4xf32> to vector<1x1x4xf32>
  %1 = vector.extract_strided_slice %y {offsets = [1, 0, 0], sizes = [1, 3, 4], strides = [1, 1, 1]}
      : vector<2x3x4xf32> to vector<1x3x4xf32>
  return %0, %1 : vector<1x1x4xf32>, vector<1x3x4xf32>
}

// A scalable bound is known if it is negative, or a multiple of vscale.
func.func @create_mask(%n: index) -> (vector<[4]xi1>, vector<[4]xi1>, vector<[4]xi1>, vector<[4]xi1>) {
  %cm1 = arith.constant -1 : index
  %c4 = arith.constant 4 : index
  %0 = vector.create_mask %cm1 : vector<[4]xi1>
  %1 = vector.create_mask %c4 : vector<[4]xi1>
  %2 = vector.create_mask %n : vector<[4]xi1>
  %size = arith.muli %n, %c4 : index
  %3 = vector.create_mask %size : vector<[4]xi1>
  return %0, %1, %2, %3 : vector<[4]xi1>, vector<[4]xi1>, vector<[4]xi1>, vector<[4]xi1>
}

// The part is no constant.
func.func @insert_strided_slice_3(%x: vector<2xi32>) -> vector<3xi32> {
  %table = arith.constant dense<[1, 2, 3]> : vector<3xi32>
  %0 = vector.insert_strided_slice %x, %table {offsets = [0], strides = [1]} : vector<2xi32> into vector<3xi32>
  return %0 : vector<3xi32>
}

// A cast of a mask may keep its leading sizes only in number.
func.func @shape_cast_3(%i: index, %j: index) -> vector<3x2xi1> {
  %c1 = arith.constant 1 : index
  %0 = vector.create_mask %i, %j, %c1 : vector<2x3x1xi1>
  %1 = vector.shape_cast %0 : vector<2x3x1xi1> to vector<3x2xi1>
  return %1 : vector<3x2xi1>
}

// The source of the broadcast is larger than what is extracted, which is stretched.
func.func @extract_4(%x: vector<2x1xf32>) -> vector<4xf32> {
  %0 = vector.broadcast %x : vector<2x1xf32> to vector<2x4xf32>
  %1 = vector.extract %0[1] : vector<4xf32> from vector<2x4xf32>
  return %1 : vector<4xf32>
}

// The elements are those of one row, out of order.
func.func @from_elements_4(%x: vector<3xf32>) -> vector<3xf32> {
  %a = vector.extract %x[0] : f32 from vector<3xf32>
  %b = vector.extract %x[1] : f32 from vector<3xf32>
  %c = vector.extract %x[2] : f32 from vector<3xf32>
  %0 = vector.from_elements %a, %c, %b : vector<3xf32>
  return %0 : vector<3xf32>
}

// An earlier bound is unknown, whatever the later allows.
func.func @extract_5(%n: index, %i: index) -> vector<4xi1> {
  %c2 = arith.constant 2 : index
  %0 = vector.create_mask %n, %c2, %n : vector<2x2x4xi1>
  %1 = vector.extract %0[1, %i] : vector<4xi1> from vector<2x2x4xi1>
  return %1 : vector<4xi1>
}

// The added dimensions may trade places, and the others keep theirs.
func.func @transpose_2(%x: vector<4x5xf32>) -> vector<3x2x4x5xf32> {
  %0 = vector.broadcast %x : vector<4x5xf32> to vector<2x3x4x5xf32>
  %1 = vector.transpose %0, [1, 0, 2, 3] : vector<2x3x4x5xf32> to vector<3x2x4x5xf32>
  return %1 : vector<3x2x4x5xf32>
}

// OUTPUT:
#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> ()>
module {
  func.func @shuffle(%arg0: vector<2x2xf32>, %arg1: vector<2xf32>, %arg2: vector<3xf32>) -> (vector<4x2xf32>, vector<4xf32>) {
    %0 = vector.shuffle %arg0, %arg0 [0, 2, 1, 3] : vector<2x2xf32>, vector<2x2xf32>
    %1 = vector.shuffle %arg1, %arg2 [0, 2, 1, 3] : vector<2xf32>, vector<3xf32>
    return %0, %1 : vector<4x2xf32>, vector<4xf32>
  }
  func.func @shuffle_2(%arg0: vector<f32>, %arg1: vector<f32>) -> vector<1xf32> {
    %0 = vector.broadcast %arg0 : vector<f32> to vector<1xf32>
    return %0 : vector<1xf32>
  }
  func.func @shape_cast(%arg0: index, %arg1: index) -> (vector<6xi1>, vector<2x3x1xi1>) {
    %0 = vector.create_mask %arg0, %arg1 : vector<2x3xi1>
    %1 = vector.shape_cast %0 : vector<2x3xi1> to vector<6xi1>
    %2 = vector.shape_cast %0 : vector<2x3xi1> to vector<2x3x1xi1>
    return %1, %2 : vector<6xi1>, vector<2x3x1xi1>
  }
  func.func @shape_cast_2(%arg0: f32, %arg1: vector<1x1xf32>) -> (vector<6xf32>, vector<3x2xf32>) {
    %0 = vector.broadcast %arg0 : f32 to vector<6xf32>
    %1 = vector.broadcast %arg1 : vector<1x1xf32> to vector<3x2xf32>
    return %0, %1 : vector<6xf32>, vector<3x2xf32>
  }
  func.func @transpose(%arg0: vector<3x1xf32>) -> vector<4x3x2xf32> {
    %0 = vector.broadcast %arg0 : vector<3x1xf32> to vector<2x3x4xf32>
    %1 = vector.transpose %0, [2, 1, 0] : vector<2x3x4xf32> to vector<4x3x2xf32>
    return %1 : vector<4x3x2xf32>
  }
  func.func @reduction(%arg0: vector<1xi1>, %arg1: vector<1xi32>, %arg2: i32) -> (i32, i32) {
    %c0_i32 = arith.constant 0 : i32
    %0 = vector.extract %arg1[0] : i32 from vector<1xi32>
    %1 = vector.extract %arg0[0] : i1 from vector<1xi1>
    %2 = arith.select %1, %0, %c0_i32 : i32
    %3 = vector.extract %arg1[0] : i32 from vector<1xi32>
    %4 = arith.addi %3, %arg2 : i32
    %5 = vector.extract %arg0[0] : i1 from vector<1xi1>
    %6 = arith.select %5, %4, %arg2 : i32
    return %2, %6 : i32, i32
  }
  func.func @addf(%arg0: vector<4xi32>, %arg1: i32, %arg2: vector<4xf32>, %arg3: f32) -> (i32, f32) {
    %c0_i32 = arith.constant 0 : i32
    %cst = arith.constant 1.000000e+00 : f32
    %0 = vector.contract {indexing_maps = [#map, #map, #map1], iterator_types = ["reduction"], kind = #vector.kind<maxsi>} %arg0, %arg0, %c0_i32 : vector<4xi32>, vector<4xi32> into i32
    %1 = arith.addi %0, %arg1 : i32
    %2 = vector.contract {indexing_maps = [#map, #map, #map1], iterator_types = ["reduction"], kind = #vector.kind<add>} %arg2, %arg2, %cst : vector<4xf32>, vector<4xf32> into f32
    %3 = arith.addf %2, %arg3 fastmath<nsz> : f32
    return %1, %3 : i32, f32
  }
  func.func @addi(%arg0: vector<4xi32>, %arg1: i32) -> i32 {
    %0 = vector.contract {indexing_maps = [#map, #map, #map1], iterator_types = ["reduction"], kind = #vector.kind<add>} %arg0, %arg0, %arg1 : vector<4xi32>, vector<4xi32> into i32
    return %0 : i32
  }
  func.func @cmpi(%arg0: vector<4xindex>) -> vector<4xi1> {
    %0 = vector.step : vector<4xindex>
    %1 = arith.cmpi ult, %0, %arg0 : vector<4xindex>
    return %1 : vector<4xi1>
  }
  func.func @cmpi_2() -> vector<[4]xi1> {
    %cst = arith.constant dense<9> : vector<[4]xindex>
    %0 = vector.step : vector<[4]xindex>
    %1 = arith.cmpi ult, %0, %cst : vector<[4]xindex>
    return %1 : vector<[4]xi1>
  }
  func.func @cmpi_3() -> vector<4xi1> {
    %cst = arith.constant dense<9> : vector<4xindex>
    %0 = vector.step : vector<4xindex>
    %1 = arith.cmpi slt, %0, %cst : vector<4xindex>
    return %1 : vector<4xi1>
  }
  func.func @cmpi_4() -> vector<4xi1> {
    %cst = arith.constant dense<2> : vector<4xindex>
    %0 = vector.step : vector<4xindex>
    %1 = arith.cmpi ult, %0, %cst : vector<4xindex>
    return %1 : vector<4xi1>
  }
  func.func @extract(%arg0: index) -> (i1, vector<4xi1>) {
    %c2 = arith.constant 2 : index
    %0 = vector.create_mask %c2, %arg0 : vector<4x4xi1>
    %1 = vector.extract %0[1, 1] : i1 from vector<4x4xi1>
    %2 = vector.create_mask %arg0, %arg0 : vector<4x4xi1>
    %3 = vector.extract %2[1] : vector<4xi1> from vector<4x4xi1>
    return %1, %3 : i1, vector<4xi1>
  }
  func.func @extract_2(%arg0: index, %arg1: index) -> (vector<4xi1>, vector<4xi1>, vector<4xi1>) {
    %c4 = arith.constant 4 : index
    %c3 = arith.constant 3 : index
    %0 = vector.create_mask %arg0 : vector<4xi1>
    %1 = vector.create_mask %c3, %arg0 : vector<4x4xi1>
    %2 = vector.extract %1[%arg1] : vector<4xi1> from vector<4x4xi1>
    %3 = vector.create_mask %c4, %arg0 : vector<[4]x4xi1>
    %4 = vector.extract %3[%arg1] : vector<4xi1> from vector<[4]x4xi1>
    return %0, %2, %4 : vector<4xi1>, vector<4xi1>, vector<4xi1>
  }
  func.func @extract_3(%arg0: vector<8xf32>) -> vector<4xf32> {
    %0 = vector.shape_cast %arg0 : vector<8xf32> to vector<2x4xf32>
    %1 = vector.extract %0[1] : vector<4xf32> from vector<2x4xf32>
    return %1 : vector<4xf32>
  }
  func.func @insert(%arg0: f32, %arg1: vector<2xf32>, %arg2: f32) -> (vector<2xf32>, vector<2xf32>) {
    %0 = vector.insert %arg0, %arg1 [0] : f32 into vector<2xf32>
    %1 = vector.insert %arg2, %0 [1] : f32 into vector<2xf32>
    return %0, %1 : vector<2xf32>, vector<2xf32>
  }
  func.func @insert_2(%arg0: f32, %arg1: vector<2xf32>, %arg2: f32, %arg3: vector<2x2xf32>) -> vector<2x2xf32> {
    %0 = vector.from_elements %arg0, %arg2 : vector<2xf32>
    %1 = vector.insert %0, %arg3 [0] : vector<2xf32> into vector<2x2xf32>
    return %1 : vector<2x2xf32>
  }
  func.func @insert_3(%arg0: f32, %arg1: vector<[2]xf32>, %arg2: f32) -> vector<[2]xf32> {
    %0 = vector.insert %arg0, %arg1 [0] : f32 into vector<[2]xf32>
    %1 = vector.insert %arg2, %0 [1] : f32 into vector<[2]xf32>
    return %1 : vector<[2]xf32>
  }
  func.func @from_elements(%arg0: vector<2xf32>, %arg1: vector<2xf32>) -> (vector<2xf32>, vector<3xf32>) {
    %0 = vector.extract %arg0[0] : f32 from vector<2xf32>
    %1 = vector.extract %arg0[1] : f32 from vector<2xf32>
    %2 = vector.extract %arg1[1] : f32 from vector<2xf32>
    %3 = vector.from_elements %0, %2 : vector<2xf32>
    %4 = vector.from_elements %0, %1, %0 : vector<3xf32>
    return %3, %4 : vector<2xf32>, vector<3xf32>
  }
  func.func @from_elements_2(%arg0: vector<3xf32>, %arg1: vector<[2]xf32>) -> (vector<2xf32>, vector<2xf32>) {
    %0 = vector.extract %arg0[0] : f32 from vector<3xf32>
    %1 = vector.extract %arg0[1] : f32 from vector<3xf32>
    %2 = vector.from_elements %0, %1 : vector<2xf32>
    %3 = vector.extract %arg1[0] : f32 from vector<[2]xf32>
    %4 = vector.extract %arg1[1] : f32 from vector<[2]xf32>
    %5 = vector.from_elements %3, %4 : vector<2xf32>
    return %2, %5 : vector<2xf32>, vector<2xf32>
  }
  func.func @from_elements_3(%arg0: vector<2x2xf32>) -> vector<1x2xf32> {
    %0 = vector.extract %arg0[0] : vector<2xf32> from vector<2x2xf32>
    %1 = vector.shape_cast %0 : vector<2xf32> to vector<1x2xf32>
    return %1 : vector<1x2xf32>
  }
  func.func @insert_strided_slice(%arg0: vector<4xf32>, %arg1: vector<4xf32>) -> vector<4xf32> {
    %0 = vector.extract_strided_slice %arg0 {offsets = [0], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
    %1 = vector.insert_strided_slice %0, %arg1 {offsets = [0], strides = [1]} : vector<2xf32> into vector<4xf32>
    return %1 : vector<4xf32>
  }
  func.func @insert_strided_slice_2() -> (vector<257xi32>, vector<257xi32>) {
    %cst = arith.constant dense<0> : vector<257xi32>
    %cst_0 = arith.constant dense<1> : vector<2xi32>
    %0 = vector.insert_strided_slice %cst_0, %cst {offsets = [0], strides = [1]} : vector<2xi32> into vector<257xi32>
    return %0, %cst : vector<257xi32>, vector<257xi32>
  }
  func.func @extract_strided_slice(%arg0: vector<2x[4]xf32>, %arg1: vector<4x4xf32>) -> (vector<1x[4]xf32>, vector<2x4xf32>, vector<1x1xf32>) {
    %0 = vector.extract_strided_slice %arg0 {offsets = [1, 0], sizes = [1, 4], strides = [1, 1]} : vector<2x[4]xf32> to vector<1x[4]xf32>
    %1 = vector.extract_strided_slice %arg1 {offsets = [1, 0], sizes = [2, 4], strides = [1, 1]} : vector<4x4xf32> to vector<2x4xf32>
    %2 = vector.extract_strided_slice %arg1 {offsets = [1, 0], sizes = [1, 1], strides = [1, 1]} : vector<4x4xf32> to vector<1x1xf32>
    return %0, %1, %2 : vector<1x[4]xf32>, vector<2x4xf32>, vector<1x1xf32>
  }
  func.func @extract_strided_slice_2(%arg0: vector<2x1x4xf32>, %arg1: vector<2x3x4xf32>) -> (vector<1x1x4xf32>, vector<1x3x4xf32>) {
    %0 = vector.extract %arg0[1, 0] : vector<4xf32> from vector<2x1x4xf32>
    %1 = vector.shape_cast %0 : vector<4xf32> to vector<1x1x4xf32>
    %2 = vector.extract %arg1[1] : vector<3x4xf32> from vector<2x3x4xf32>
    %3 = vector.shape_cast %2 : vector<3x4xf32> to vector<1x3x4xf32>
    return %1, %3 : vector<1x1x4xf32>, vector<1x3x4xf32>
  }
  func.func @create_mask(%arg0: index) -> (vector<[4]xi1>, vector<[4]xi1>, vector<[4]xi1>, vector<[4]xi1>) {
    %c4 = arith.constant 4 : index
    %cst = arith.constant dense<false> : vector<[4]xi1>
    %0 = vector.create_mask %c4 : vector<[4]xi1>
    %1 = vector.create_mask %arg0 : vector<[4]xi1>
    %2 = arith.muli %arg0, %c4 : index
    %3 = vector.create_mask %2 : vector<[4]xi1>
    return %cst, %0, %1, %3 : vector<[4]xi1>, vector<[4]xi1>, vector<[4]xi1>, vector<[4]xi1>
  }
  func.func @insert_strided_slice_3(%arg0: vector<2xi32>) -> vector<3xi32> {
    %cst = arith.constant dense<[1, 2, 3]> : vector<3xi32>
    %0 = vector.insert_strided_slice %arg0, %cst {offsets = [0], strides = [1]} : vector<2xi32> into vector<3xi32>
    return %0 : vector<3xi32>
  }
  func.func @shape_cast_3(%arg0: index, %arg1: index) -> vector<3x2xi1> {
    %c1 = arith.constant 1 : index
    %0 = vector.create_mask %arg0, %arg1, %c1 : vector<2x3x1xi1>
    %1 = vector.shape_cast %0 : vector<2x3x1xi1> to vector<3x2xi1>
    return %1 : vector<3x2xi1>
  }
  func.func @extract_4(%arg0: vector<2x1xf32>) -> vector<4xf32> {
    %0 = vector.broadcast %arg0 : vector<2x1xf32> to vector<2x4xf32>
    %1 = vector.extract %0[1] : vector<4xf32> from vector<2x4xf32>
    return %1 : vector<4xf32>
  }
  func.func @from_elements_4(%arg0: vector<3xf32>) -> vector<3xf32> {
    %0 = vector.extract %arg0[0] : f32 from vector<3xf32>
    %1 = vector.extract %arg0[1] : f32 from vector<3xf32>
    %2 = vector.extract %arg0[2] : f32 from vector<3xf32>
    %3 = vector.from_elements %0, %2, %1 : vector<3xf32>
    return %3 : vector<3xf32>
  }
  func.func @extract_5(%arg0: index, %arg1: index) -> vector<4xi1> {
    %c2 = arith.constant 2 : index
    %0 = vector.create_mask %arg0, %c2, %arg0 : vector<2x2x4xi1>
    %1 = vector.extract %0[1, %arg1] : vector<4xi1> from vector<2x2x4xi1>
    return %1 : vector<4xi1>
  }
  func.func @transpose_2(%arg0: vector<4x5xf32>) -> vector<3x2x4x5xf32> {
    %0 = vector.broadcast %arg0 : vector<4x5xf32> to vector<3x2x4x5xf32>
    return %0 : vector<3x2x4x5xf32>
  }
}
