// RUN: opt --canonicalize
// Patterns on either side of their conditions.

// The cast in the middle checks what neither end does.
func.func @cast(%a: tensor<4xf32>, %b: tensor<*xf32>) -> (tensor<5xf32>, tensor<*xf32>, tensor<?x?xf32>) {
  %0 = tensor.cast %a : tensor<4xf32> to tensor<?xf32>
  %1 = tensor.cast %0 : tensor<?xf32> to tensor<5xf32>
  %2 = tensor.cast %b : tensor<*xf32> to tensor<?xf32>
  %3 = tensor.cast %2 : tensor<?xf32> to tensor<*xf32>
  %4 = tensor.cast %b : tensor<*xf32> to tensor<4x?xf32>
  %5 = tensor.cast %4 : tensor<4x?xf32> to tensor<?x?xf32>
  return %1, %3, %5 : tensor<5xf32>, tensor<*xf32>, tensor<?x?xf32>
}

// The source states what the cast in the middle does.
func.func @cast_2(%a: tensor<4x4xf32>) -> tensor<?x?xf32> {
  %0 = tensor.cast %a : tensor<4x4xf32> to tensor<4x?xf32>
  %1 = tensor.cast %0 : tensor<4x?xf32> to tensor<?x?xf32>
  return %1 : tensor<?x?xf32>
}

// The cast would show that the slice is too long.
func.func @cast_3(%t: tensor<4xf32>, %n: index) -> tensor<5xf32> {
  %0 = tensor.extract_slice %t[0] [%n] [1] : tensor<4xf32> to tensor<?xf32>
  %1 = tensor.cast %0 : tensor<?xf32> to tensor<5xf32>
  return %1 : tensor<5xf32>
}

// So would the type before the cast.
func.func @insert_slice(%t: tensor<4xf32>, %x: tensor<5xf32>) -> tensor<?xf32> {
  %0 = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %1 = tensor.insert_slice %x into %0[0] [5] [1] : tensor<5xf32> into tensor<?xf32>
  return %1 : tensor<?xf32>
}

// Either operand of an insertion may lose its cast.
func.func @insert_slice_2(%t: tensor<4xf32>, %x: tensor<2xf32>, %d: tensor<?xf32>, %n: index)
    -> (tensor<?xf32>, tensor<?xf32>) {
  %0 = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %1 = tensor.insert_slice %x into %0[0] [2] [1] : tensor<2xf32> into tensor<?xf32>
  %2 = tensor.cast %x : tensor<2xf32> to tensor<?xf32>
  %3 = tensor.insert_slice %2 into %d[0] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  return %1, %3 : tensor<?xf32>, tensor<?xf32>
}

// The sizes differ, so one operand keeps a cast.
func.func @copy(%a: tensor<4xf32>, %b: tensor<5xf32>) -> tensor<?xf32> {
  %0 = tensor.cast %a : tensor<4xf32> to tensor<?xf32>
  %1 = tensor.cast %b : tensor<5xf32> to tensor<?xf32>
  %2 = linalg.copy ins(%0 : tensor<?xf32>) outs(%1 : tensor<?xf32>) -> tensor<?xf32>
  return %2 : tensor<?xf32>
}

// The cast hides that the padded size is wrong.
func.func @pad(%a: tensor<4xf32>, %x: f32) -> tensor<7xf32> {
  %0 = tensor.cast %a : tensor<4xf32> to tensor<?xf32>
  %1 = tensor.pad %0 low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<7xf32>
  return %1 : tensor<7xf32>
}

// One input needs no concatenation, and the result keeps the sizes that it states.
func.func @concat(%a: tensor<?xf32>, %b: tensor<?x2xf32>, %c: tensor<?x?xf32>) -> (tensor<4xf32>, tensor<4x2xf32>) {
  %0 = tensor.concat dim(0) %a : (tensor<?xf32>) -> tensor<4xf32>
  %1 = tensor.concat dim(0) %b, %c : (tensor<?x2xf32>, tensor<?x?xf32>) -> tensor<4x2xf32>
  return %0, %1 : tensor<4xf32>, tensor<4x2xf32>
}

// Padding on one side is some padding.
func.func @pad_2(%a: tensor<?xf32>, %x: f32) -> (tensor<?xf32>, tensor<?xf32>) {
  %0 = tensor.pad %a low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  %1 = tensor.pad %a low[0] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %0, %1 : tensor<?xf32>, tensor<?xf32>
}

// A pad marked nofold merges with neither neighbour.
func.func @pad_3(%a: tensor<?xf32>, %x: f32) -> tensor<?xf32> {
  %0 = tensor.pad %a low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  %1 = tensor.pad %0 nofold low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  %2 = tensor.pad %1 low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %2 : tensor<?xf32>
}

// A constant within the region pads like one outside.
func.func @pad_4(%a: tensor<?xf32>) -> tensor<?xf32> {
  %f0 = arith.constant 0.0 : f32
  %0 = tensor.pad %a low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %f0 : f32
  } : tensor<?xf32> to tensor<?xf32>
  %1 = tensor.pad %0 low[1] high[0] {
  ^bb0(%i: index):
    %zero = arith.constant 0.0 : f32
    tensor.yield %zero : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %1 : tensor<?xf32>
}

// A splat of dynamic size needs its sizes.
func.func @reshape(%x: f32, %shape: tensor<2xindex>) -> tensor<?x?xf32> {
  %0 = tensor.splat %x : tensor<4xf32>
  %1 = tensor.reshape %0(%shape) : (tensor<4xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  return %1 : tensor<?x?xf32>
}

// Casts through an unknown rank, or to one, merge.
func.func @cast_4(%a: tensor<4xf32>, %b: tensor<*xf32>) -> (tensor<*xf32>, tensor<4xf32>) {
  %0 = tensor.cast %a : tensor<4xf32> to tensor<?xf32>
  %1 = tensor.cast %0 : tensor<?xf32> to tensor<*xf32>
  %2 = tensor.cast %b : tensor<*xf32> to tensor<?xf32>
  %3 = tensor.cast %2 : tensor<?xf32> to tensor<4xf32>
  return %1, %3 : tensor<*xf32>, tensor<4xf32>
}

// The size of a new tensor is its operand.
func.func @dim(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %0 = bufferization.alloc_tensor(%n) : tensor<?xf32>
  %1 = tensor.dim %0, %c0 : tensor<?xf32>
  return %1 : index
}

// A concatenation learns its size from its inputs.
func.func @concat_2(%a: tensor<2xf32>) -> tensor<?xf32> {
  %0 = tensor.concat dim(0) %a, %a : (tensor<2xf32>, tensor<2xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// The bitcast in the middle hides that the sizes differ.
func.func @bitcast(%a: tensor<4xf32>) -> tensor<5xui32> {
  %0 = tensor.bitcast %a : tensor<4xf32> to tensor<?xi32>
  %1 = tensor.bitcast %0 : tensor<?xi32> to tensor<5xui32>
  return %1 : tensor<5xui32>
}

// OUTPUT:
module {
  func.func @cast(%arg0: tensor<4xf32>, %arg1: tensor<*xf32>) -> (tensor<5xf32>, tensor<*xf32>, tensor<?x?xf32>) {
    %cast = tensor.cast %arg0 : tensor<4xf32> to tensor<?xf32>
    %cast_0 = tensor.cast %cast : tensor<?xf32> to tensor<5xf32>
    %cast_1 = tensor.cast %arg1 : tensor<*xf32> to tensor<?xf32>
    %cast_2 = tensor.cast %cast_1 : tensor<?xf32> to tensor<*xf32>
    %cast_3 = tensor.cast %arg1 : tensor<*xf32> to tensor<4x?xf32>
    %cast_4 = tensor.cast %cast_3 : tensor<4x?xf32> to tensor<?x?xf32>
    return %cast_0, %cast_2, %cast_4 : tensor<5xf32>, tensor<*xf32>, tensor<?x?xf32>
  }
  func.func @cast_2(%arg0: tensor<4x4xf32>) -> tensor<?x?xf32> {
    %cast = tensor.cast %arg0 : tensor<4x4xf32> to tensor<?x?xf32>
    return %cast : tensor<?x?xf32>
  }
  func.func @cast_3(%arg0: tensor<4xf32>, %arg1: index) -> tensor<5xf32> {
    %extracted_slice = tensor.extract_slice %arg0[0] [%arg1] [1] : tensor<4xf32> to tensor<?xf32>
    %cast = tensor.cast %extracted_slice : tensor<?xf32> to tensor<5xf32>
    return %cast : tensor<5xf32>
  }
  func.func @insert_slice(%arg0: tensor<4xf32>, %arg1: tensor<5xf32>) -> tensor<?xf32> {
    %cast = tensor.cast %arg0 : tensor<4xf32> to tensor<?xf32>
    %inserted_slice = tensor.insert_slice %arg1 into %cast[0] [5] [1] : tensor<5xf32> into tensor<?xf32>
    return %inserted_slice : tensor<?xf32>
  }
  func.func @insert_slice_2(%arg0: tensor<4xf32>, %arg1: tensor<2xf32>, %arg2: tensor<?xf32>, %arg3: index) -> (tensor<?xf32>, tensor<?xf32>) {
    %inserted_slice = tensor.insert_slice %arg1 into %arg0[0] [2] [1] : tensor<2xf32> into tensor<4xf32>
    %cast = tensor.cast %inserted_slice : tensor<4xf32> to tensor<?xf32>
    %inserted_slice_0 = tensor.insert_slice %arg1 into %arg2[0] [2] [1] : tensor<2xf32> into tensor<?xf32>
    return %cast, %inserted_slice_0 : tensor<?xf32>, tensor<?xf32>
  }
  func.func @copy(%arg0: tensor<4xf32>, %arg1: tensor<5xf32>) -> tensor<?xf32> {
    %cast = tensor.cast %arg0 : tensor<4xf32> to tensor<?xf32>
    %cast_0 = tensor.cast %cast : tensor<?xf32> to tensor<5xf32>
    %0 = linalg.copy ins(%cast_0 : tensor<5xf32>) outs(%arg1 : tensor<5xf32>) -> tensor<5xf32>
    %cast_1 = tensor.cast %0 : tensor<5xf32> to tensor<?xf32>
    return %cast_1 : tensor<?xf32>
  }
  func.func @pad(%arg0: tensor<4xf32>, %arg1: f32) -> tensor<7xf32> {
    %cast = tensor.cast %arg0 : tensor<4xf32> to tensor<?xf32>
    %padded = tensor.pad %cast low[1] high[1] {
    ^bb0(%arg2: index):
      tensor.yield %arg1 : f32
    } : tensor<?xf32> to tensor<7xf32>
    return %padded : tensor<7xf32>
  }
  func.func @concat(%arg0: tensor<?xf32>, %arg1: tensor<?x2xf32>, %arg2: tensor<?x?xf32>) -> (tensor<4xf32>, tensor<4x2xf32>) {
    %cast = tensor.cast %arg0 : tensor<?xf32> to tensor<4xf32>
    %cast_0 = tensor.cast %arg2 : tensor<?x?xf32> to tensor<?x2xf32>
    %concat = tensor.concat dim(0) %arg1, %cast_0 : (tensor<?x2xf32>, tensor<?x2xf32>) -> tensor<4x2xf32>
    return %cast, %concat : tensor<4xf32>, tensor<4x2xf32>
  }
  func.func @pad_2(%arg0: tensor<?xf32>, %arg1: f32) -> (tensor<?xf32>, tensor<?xf32>) {
    %padded = tensor.pad %arg0 low[1] high[0] {
    ^bb0(%arg2: index):
      tensor.yield %arg1 : f32
    } : tensor<?xf32> to tensor<?xf32>
    %padded_0 = tensor.pad %arg0 low[0] high[1] {
    ^bb0(%arg2: index):
      tensor.yield %arg1 : f32
    } : tensor<?xf32> to tensor<?xf32>
    return %padded, %padded_0 : tensor<?xf32>, tensor<?xf32>
  }
  func.func @pad_3(%arg0: tensor<?xf32>, %arg1: f32) -> tensor<?xf32> {
    %padded = tensor.pad %arg0 low[1] high[0] {
    ^bb0(%arg2: index):
      tensor.yield %arg1 : f32
    } : tensor<?xf32> to tensor<?xf32>
    %padded_0 = tensor.pad %padded nofold low[1] high[0] {
    ^bb0(%arg2: index):
      tensor.yield %arg1 : f32
    } : tensor<?xf32> to tensor<?xf32>
    %padded_1 = tensor.pad %padded_0 low[1] high[0] {
    ^bb0(%arg2: index):
      tensor.yield %arg1 : f32
    } : tensor<?xf32> to tensor<?xf32>
    return %padded_1 : tensor<?xf32>
  }
  func.func @pad_4(%arg0: tensor<?xf32>) -> tensor<?xf32> {
    %cst = arith.constant 0.000000e+00 : f32
    %padded = tensor.pad %arg0 low[2] high[0] {
    ^bb0(%arg1: index):
      tensor.yield %cst : f32
    } : tensor<?xf32> to tensor<?xf32>
    return %padded : tensor<?xf32>
  }
  func.func @reshape(%arg0: f32, %arg1: tensor<2xindex>) -> tensor<?x?xf32> {
    %splat = tensor.splat %arg0 : tensor<4xf32>
    %reshape = tensor.reshape %splat(%arg1) : (tensor<4xf32>, tensor<2xindex>) -> tensor<?x?xf32>
    return %reshape : tensor<?x?xf32>
  }
  func.func @cast_4(%arg0: tensor<4xf32>, %arg1: tensor<*xf32>) -> (tensor<*xf32>, tensor<4xf32>) {
    %cast = tensor.cast %arg0 : tensor<4xf32> to tensor<*xf32>
    %cast_0 = tensor.cast %arg1 : tensor<*xf32> to tensor<4xf32>
    return %cast, %cast_0 : tensor<*xf32>, tensor<4xf32>
  }
  func.func @dim(%arg0: index) -> index {
    %0 = bufferization.alloc_tensor(%arg0) : tensor<?xf32>
    return %arg0 : index
  }
  func.func @concat_2(%arg0: tensor<2xf32>) -> tensor<?xf32> {
    %concat = tensor.concat dim(0) %arg0, %arg0 : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
    %cast = tensor.cast %concat : tensor<4xf32> to tensor<?xf32>
    return %cast : tensor<?xf32>
  }
  func.func @bitcast(%arg0: tensor<4xf32>) -> tensor<5xui32> {
    %0 = tensor.bitcast %arg0 : tensor<4xf32> to tensor<?xi32>
    %1 = tensor.bitcast %0 : tensor<?xi32> to tensor<5xui32>
    return %1 : tensor<5xui32>
  }
}
