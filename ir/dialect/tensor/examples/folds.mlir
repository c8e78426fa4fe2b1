// fold: tensor.splat tensor.from_elements
//
// Constant elements make a constant tensor, if its shape is static.

func.func @constants(%n: index, %x: f32)
    -> (tensor<4xf32>, tensor<?xf32>, tensor<2xf32>, tensor<2xf32>) {
  %one = arith.constant 1.0 : f32
  %zero = arith.constant 0.0 : f32
  %ones = tensor.splat %one : tensor<4xf32>
  %sized = tensor.splat %one[%n] : tensor<?xf32>
  %pair = tensor.from_elements %zero, %one : tensor<2xf32>
  %mixed = tensor.from_elements %zero, %x : tensor<2xf32>
  return %ones, %sized, %pair, %mixed
    : tensor<4xf32>, tensor<?xf32>, tensor<2xf32>, tensor<2xf32>
}

// OUTPUT:
func.func @constants(%arg0: index, %arg1: f32) -> (tensor<4xf32>, tensor<?xf32>, tensor<2xf32>, tensor<2xf32>) {
  %cst = arith.constant dense<[0.000000e+00, 1.000000e+00]> : tensor<2xf32>
  %cst_0 = arith.constant 1.000000e+00 : f32
  %cst_1 = arith.constant 0.000000e+00 : f32
  %cst_2 = arith.constant dense<1.000000e+00> : tensor<4xf32>
  %splat = tensor.splat %cst_0[%arg0] : tensor<?xf32>
  %from_elements = tensor.from_elements %cst_1, %arg1 : tensor<2xf32>
  return %cst_2, %splat, %cst, %from_elements : tensor<4xf32>, tensor<?xf32>, tensor<2xf32>, tensor<2xf32>
}

// -----
// fold: tensor.extract
//
// Any element of a splat is known. In other constants the position must be known too.

func.func @constant_elements(%i: index) -> (i32, i32, i32, i32, i32) {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %splat = arith.constant dense<7> : tensor<4xi32>
  %dense = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %sparse = arith.constant sparse<[[0, 1]], [5]> : tensor<2x2xi32>
  %seven = tensor.extract %splat[%i] : tensor<4xi32>
  %three = tensor.extract %dense[%c1, %c0] : tensor<2x2xi32>
  %five = tensor.extract %sparse[%c0, %c1] : tensor<2x2xi32>
  %unlisted = tensor.extract %sparse[%c1, %c0] : tensor<2x2xi32>
  %unknown = tensor.extract %dense[%i, %c0] : tensor<2x2xi32>
  return %seven, %three, %five, %unlisted, %unknown : i32, i32, i32, i32, i32
}

// OUTPUT:
func.func @constant_elements(%arg0: index) -> (i32, i32, i32, i32, i32) {
  %c0 = arith.constant 0 : index
  %cst = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %c7_i32 = arith.constant 7 : i32
  %c3_i32 = arith.constant 3 : i32
  %c5_i32 = arith.constant 5 : i32
  %c0_i32 = arith.constant 0 : i32
  %extracted = tensor.extract %cst[%arg0, %c0] : tensor<2x2xi32>
  return %c7_i32, %c3_i32, %c5_i32, %c0_i32, %extracted : i32, i32, i32, i32, i32
}

// -----
// fold: tensor.extract
//
// An element that was just put there is read back. Another index may or may not be the same place.

func.func @known_elements(%x: f32, %y: f32, %samples: tensor<8xf32>, %i: index, %j: index)
    -> (f32, f32, f32) {
  %c1 = arith.constant 1 : index
  %pair = tensor.from_elements %x, %y : tensor<2xf32>
  %second = tensor.extract %pair[%c1] : tensor<2xf32>
  %updated = tensor.insert %x into %samples[%i] : tensor<8xf32>
  %same = tensor.extract %updated[%i] : tensor<8xf32>
  %other = tensor.extract %updated[%j] : tensor<8xf32>
  return %second, %same, %other : f32, f32, f32
}

// OUTPUT:
func.func @known_elements(%arg0: f32, %arg1: f32, %arg2: tensor<8xf32>, %arg3: index, %arg4: index) -> (f32, f32, f32) {
  %inserted = tensor.insert %arg0 into %arg2[%arg3] : tensor<8xf32>
  %extracted = tensor.extract %inserted[%arg4] : tensor<8xf32>
  return %arg1, %arg0, %extracted : f32, f32, f32
}

// -----
// fold: tensor.insert
//
// Inserting into a splat the value that it already has changes nothing.

func.func @insert_into_splat(%i: index) -> (tensor<4xf32>, tensor<4xf32>) {
  %one = arith.constant 1.0 : f32
  %zero = arith.constant 0.0 : f32
  %ones = arith.constant dense<1.0> : tensor<4xf32>
  %same = tensor.insert %one into %ones[%i] : tensor<4xf32>
  %changed = tensor.insert %zero into %ones[%i] : tensor<4xf32>
  return %same, %changed : tensor<4xf32>, tensor<4xf32>
}

// OUTPUT:
func.func @insert_into_splat(%arg0: index) -> (tensor<4xf32>, tensor<4xf32>) {
  %cst = arith.constant 0.000000e+00 : f32
  %cst_0 = arith.constant dense<1.000000e+00> : tensor<4xf32>
  %inserted = tensor.insert %cst into %cst_0[%arg0] : tensor<4xf32>
  return %cst_0, %inserted : tensor<4xf32>, tensor<4xf32>
}

// -----
// fold: tensor.dim tensor.rank
//
// A size comes from the type, from the op that made the tensor, or from before a cast that forgot it.

func.func @sizes(%matrix: tensor<?x4xf32>, %n: index, %k: index, %x: f32,
                 %any: tensor<*xf32>) -> (index, index, index, index, index, index, index) {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %static = tensor.dim %matrix, %c1 : tensor<?x4xf32>
  %unknown = tensor.dim %matrix, %c0 : tensor<?x4xf32>
  %part = tensor.extract_slice %matrix[0, 0] [1, %n] [1, 1]
    : tensor<?x4xf32> to tensor<?xf32>
  %given = tensor.dim %part, %c0 : tensor<?xf32>
  %cast = tensor.cast %matrix : tensor<?x4xf32> to tensor<?x?xf32>
  %forgotten = tensor.dim %cast, %c1 : tensor<?x?xf32>
  %generated = tensor.generate %k {
  ^bb0(%at: index):
    tensor.yield %x : f32
  } : tensor<?xf32>
  %length = tensor.dim %generated, %c0 : tensor<?xf32>
  %rank = tensor.rank %matrix : tensor<?x4xf32>
  %stays = tensor.rank %any : tensor<*xf32>
  return %static, %unknown, %given, %forgotten, %length, %rank, %stays
    : index, index, index, index, index, index, index
}

// OUTPUT:
func.func @sizes(%arg0: tensor<?x4xf32>, %arg1: index, %arg2: index, %arg3: f32, %arg4: tensor<*xf32>) -> (index, index, index, index, index, index, index) {
  %c2 = arith.constant 2 : index
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %dim = tensor.dim %arg0, %c0 : tensor<?x4xf32>
  %rank = tensor.rank %arg4 : tensor<*xf32>
  return %c4, %dim, %arg1, %c4, %arg2, %c2, %rank : index, index, index, index, index, index, index
}

// -----
// fold: tensor.cast tensor.bitcast tensor.concat
//
// Each of these gives its one operand, if that has the type of the result.

func.func @unchanged(%samples: tensor<4xf32>) -> (tensor<4xf32>, tensor<?xf32>) {
  %cast = tensor.cast %samples : tensor<4xf32> to tensor<4xf32>
  %bits = tensor.bitcast %cast : tensor<4xf32> to tensor<4xf32>
  %joined = tensor.concat dim(0) %bits : (tensor<4xf32>) -> tensor<4xf32>
  %stays = tensor.concat dim(0) %bits : (tensor<4xf32>) -> tensor<?xf32>
  return %joined, %stays : tensor<4xf32>, tensor<?xf32>
}

// OUTPUT:
func.func @unchanged(%arg0: tensor<4xf32>) -> (tensor<4xf32>, tensor<?xf32>) {
  %concat = tensor.concat dim(0) %arg0 : (tensor<4xf32>) -> tensor<?xf32>
  return %arg0, %concat : tensor<4xf32>, tensor<?xf32>
}

// -----
// fold: tensor.extract_slice
//
// A slice of a splat is a splat, a slice of everything is the source, and a slice that was just inserted is read back.

func.func @slices(%i: index, %whole: tensor<8xf32>, %part: tensor<2xf32>)
    -> (tensor<2xf32>, tensor<8xf32>, tensor<2xf32>, tensor<2xf32>) {
  %ones = arith.constant dense<1.0> : tensor<8xf32>
  %splat = tensor.extract_slice %ones[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
  %all = tensor.extract_slice %whole[0] [8] [1] : tensor<8xf32> to tensor<8xf32>
  %updated = tensor.insert_slice %part into %whole[%i] [2] [1]
    : tensor<2xf32> into tensor<8xf32>
  %same = tensor.extract_slice %updated[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
  %other = tensor.extract_slice %updated[%i] [2] [2] : tensor<8xf32> to tensor<2xf32>
  return %splat, %all, %same, %other
    : tensor<2xf32>, tensor<8xf32>, tensor<2xf32>, tensor<2xf32>
}

// OUTPUT:
func.func @slices(%arg0: index, %arg1: tensor<8xf32>, %arg2: tensor<2xf32>) -> (tensor<2xf32>, tensor<8xf32>, tensor<2xf32>, tensor<2xf32>) {
  %cst = arith.constant dense<1.000000e+00> : tensor<2xf32>
  %inserted_slice = tensor.insert_slice %arg2 into %arg1[%arg0] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %extracted_slice = tensor.extract_slice %inserted_slice[%arg0] [2] [2] : tensor<8xf32> to tensor<2xf32>
  return %cst, %arg1, %arg2, %extracted_slice : tensor<2xf32>, tensor<8xf32>, tensor<2xf32>, tensor<2xf32>
}

// -----
// fold: tensor.insert_slice
//
// An insertion may replace everything, overwrite the one before it, put back what was there, or insert nothing.

func.func @insertions(%new: tensor<8xf32>, %whole: tensor<8xf32>, %draft: tensor<2xf32>,
                      %i: index, %final: tensor<2xf32>, %j: index, %empty: tensor<0xf32>)
    -> (tensor<8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<8xf32>) {
  %all = tensor.insert_slice %new into %whole[0] [8] [1] : tensor<8xf32> into tensor<8xf32>
  %first = tensor.insert_slice %draft into %whole[%i] [2] [1]
    : tensor<2xf32> into tensor<8xf32>
  %second = tensor.insert_slice %final into %first[%i] [2] [1]
    : tensor<2xf32> into tensor<8xf32>
  %part = tensor.extract_slice %whole[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
  %put_back = tensor.insert_slice %part into %whole[%i] [2] [1]
    : tensor<2xf32> into tensor<8xf32>
  %moved = tensor.insert_slice %part into %whole[%j] [2] [1]
    : tensor<2xf32> into tensor<8xf32>
  %nothing = tensor.insert_slice %empty into %whole[%i] [0] [1]
    : tensor<0xf32> into tensor<8xf32>
  return %all, %second, %put_back, %moved, %nothing
    : tensor<8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<8xf32>
}

// OUTPUT:
func.func @insertions(%arg0: tensor<8xf32>, %arg1: tensor<8xf32>, %arg2: tensor<2xf32>, %arg3: index, %arg4: tensor<2xf32>, %arg5: index, %arg6: tensor<0xf32>) -> (tensor<8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<8xf32>) {
  %inserted_slice = tensor.insert_slice %arg4 into %arg1[%arg3] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %extracted_slice = tensor.extract_slice %arg1[%arg3] [2] [1] : tensor<8xf32> to tensor<2xf32>
  %inserted_slice_0 = tensor.insert_slice %extracted_slice into %arg1[%arg5] [2] [1] : tensor<2xf32> into tensor<8xf32>
  return %arg0, %inserted_slice, %arg1, %inserted_slice_0, %arg1 : tensor<8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<8xf32>
}

// -----
// fold: tensor.pad
//
// A padding of nothing is its source, unless it is marked `nofold`.

func.func @no_border(%samples: tensor<4xf32>, %x: f32) -> (tensor<4xf32>, tensor<4xf32>) {
  %same = tensor.pad %samples low[0] high[0] {
  ^bb0(%at: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<4xf32>
  %stays = tensor.pad %samples nofold low[0] high[0] {
  ^bb0(%at: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<4xf32>
  return %same, %stays : tensor<4xf32>, tensor<4xf32>
}

// OUTPUT:
func.func @no_border(%arg0: tensor<4xf32>, %arg1: f32) -> (tensor<4xf32>, tensor<4xf32>) {
  %padded = tensor.pad %arg0 nofold low[0] high[0] {
  ^bb0(%arg2: index):
    tensor.yield %arg1 : f32
  } : tensor<4xf32> to tensor<4xf32>
  return %arg0, %padded : tensor<4xf32>, tensor<4xf32>
}

// -----
// fold: tensor.expand_shape tensor.collapse_shape
//
// A constant is reshaped at once, and a reshape that undoes another gives the original. Two dynamic sizes might have
// been split differently.

func.func @regroup(%flat: tensor<?xf32>, %n: index, %matrix: tensor<?x?xf32>, %rows: index,
                   %columns: index) -> (tensor<2x2xi32>, tensor<?xf32>, tensor<?x?xf32>) {
  %numbers = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %square = tensor.expand_shape %numbers [[0, 1]] output_shape [2, 2]
    : tensor<4xi32> into tensor<2x2xi32>
  %split = tensor.expand_shape %flat [[0, 1]] output_shape [%n, 2]
    : tensor<?xf32> into tensor<?x2xf32>
  %back = tensor.collapse_shape %split [[0, 1]] : tensor<?x2xf32> into tensor<?xf32>
  %merged = tensor.collapse_shape %matrix [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %stays = tensor.expand_shape %merged [[0, 1]] output_shape [%rows, %columns]
    : tensor<?xf32> into tensor<?x?xf32>
  return %square, %back, %stays : tensor<2x2xi32>, tensor<?xf32>, tensor<?x?xf32>
}

// OUTPUT:
func.func @regroup(%arg0: tensor<?xf32>, %arg1: index, %arg2: tensor<?x?xf32>, %arg3: index, %arg4: index) -> (tensor<2x2xi32>, tensor<?xf32>, tensor<?x?xf32>) {
  %cst = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %collapsed = tensor.collapse_shape %arg2 [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %expanded = tensor.expand_shape %collapsed [[0, 1]] output_shape [%arg3, %arg4] : tensor<?xf32> into tensor<?x?xf32>
  return %cst, %arg0, %expanded : tensor<2x2xi32>, tensor<?xf32>, tensor<?x?xf32>
}

// -----
// fold: tensor.reshape
//
// Only the last of several reshapes counts. One that keeps a single dimension, or lists the source's own sizes, does
// nothing.

func.func @reshapes(%matrix: tensor<?x4xf32>, %length: tensor<1xindex>,
                    %shape: tensor<2xindex>, %flat: tensor<?xf32>, %n: index)
    -> (tensor<?x?xf32>, tensor<?xf32>, tensor<?x4xf32>, tensor<?x4xf32>, tensor<?x4xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %line = tensor.reshape %matrix(%length) : (tensor<?x4xf32>, tensor<1xindex>)
    -> tensor<?xf32>
  %chained = tensor.reshape %line(%shape) : (tensor<?xf32>, tensor<2xindex>)
    -> tensor<?x?xf32>
  %same_line = tensor.reshape %flat(%length) : (tensor<?xf32>, tensor<1xindex>)
    -> tensor<?xf32>
  %height = tensor.dim %matrix, %c0 : tensor<?x4xf32>
  %own = tensor.from_elements %height, %c4 : tensor<2xindex>
  %same = tensor.reshape %matrix(%own) : (tensor<?x4xf32>, tensor<2xindex>)
    -> tensor<?x4xf32>
  %other = tensor.from_elements %n, %c4 : tensor<2xindex>
  %stays = tensor.reshape %matrix(%other) : (tensor<?x4xf32>, tensor<2xindex>)
    -> tensor<?x4xf32>
  %unknown = tensor.reshape %matrix(%shape) : (tensor<?x4xf32>, tensor<2xindex>)
    -> tensor<?x4xf32>
  return %chained, %same_line, %same, %stays, %unknown
    : tensor<?x?xf32>, tensor<?xf32>, tensor<?x4xf32>, tensor<?x4xf32>, tensor<?x4xf32>
}

// OUTPUT:
func.func @reshapes(%arg0: tensor<?x4xf32>, %arg1: tensor<1xindex>, %arg2: tensor<2xindex>, %arg3: tensor<?xf32>, %arg4: index) -> (tensor<?x?xf32>, tensor<?xf32>, tensor<?x4xf32>, tensor<?x4xf32>, tensor<?x4xf32>) {
  %c4 = arith.constant 4 : index
  %reshape = tensor.reshape %arg0(%arg2) : (tensor<?x4xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  %from_elements = tensor.from_elements %arg4, %c4 : tensor<2xindex>
  %reshape_0 = tensor.reshape %arg0(%from_elements) : (tensor<?x4xf32>, tensor<2xindex>) -> tensor<?x4xf32>
  %reshape_1 = tensor.reshape %arg0(%arg2) : (tensor<?x4xf32>, tensor<2xindex>) -> tensor<?x4xf32>
  return %reshape, %arg3, %arg0, %reshape_0, %reshape_1 : tensor<?x?xf32>, tensor<?xf32>, tensor<?x4xf32>, tensor<?x4xf32>, tensor<?x4xf32>
}

// -----
// fold: tensor.gather tensor.reshape
//
// However a splat is rearranged, it is a splat.

func.func @splats(%places: tensor<3x1xindex>, %shape: tensor<2xindex>)
    -> (tensor<3xf32>, tensor<2x2xf32>) {
  %ones = arith.constant dense<1.0> : tensor<4xf32>
  %picked = tensor.gather %ones[%places] gather_dims([0])
    : (tensor<4xf32>, tensor<3x1xindex>) -> tensor<3xf32>
  %square = tensor.reshape %ones(%shape) : (tensor<4xf32>, tensor<2xindex>)
    -> tensor<2x2xf32>
  return %picked, %square : tensor<3xf32>, tensor<2x2xf32>
}

// OUTPUT:
func.func @splats(%arg0: tensor<3x1xindex>, %arg1: tensor<2xindex>) -> (tensor<3xf32>, tensor<2x2xf32>) {
  %cst = arith.constant dense<1.000000e+00> : tensor<3xf32>
  %cst_0 = arith.constant dense<1.000000e+00> : tensor<2x2xf32>
  return %cst, %cst_0 : tensor<3xf32>, tensor<2x2xf32>
}

// -----
// fold: tensor.extract
//
// A complex element becomes a `complex.constant`.

func.func @imaginary_unit(%i: index) -> complex<f32> {
  %units = arith.constant dense<(0.0, 1.0)> : tensor<2xcomplex<f32>>
  %unit = tensor.extract %units[%i] : tensor<2xcomplex<f32>>
  return %unit : complex<f32>
}

// OUTPUT:
func.func @imaginary_unit(%arg0: index) -> complex<f32> {
  %cst = complex.constant [0.000000e+00 : f32, 1.000000e+00 : f32] : complex<f32>
  return %cst : complex<f32>
}
