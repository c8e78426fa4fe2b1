// op: linalg.elementwise
// attribute: linalg.elementwise_kind
//
// `linalg.elementwise` stands for all the ops such as `linalg.add` and `linalg.exp`, and its `kind` decides whether it
// takes one, two or three inputs. Unlike those it may have indexing maps; here they add one row to each row of a
// matrix.

func.func @add_bias(%matrix: tensor<4x8xf32>, %bias: tensor<8xf32>, %out: tensor<4x8xf32>)
    -> tensor<4x8xf32> {
  %result = linalg.elementwise kind=#linalg.elementwise_kind<add>
    indexing_maps = [affine_map<(i, j) -> (i, j)>,
                     affine_map<(i, j) -> (j)>,
                     affine_map<(i, j) -> (i, j)>]
    ins(%matrix, %bias : tensor<4x8xf32>, tensor<8xf32>) outs(%out : tensor<4x8xf32>)
    -> tensor<4x8xf32>
  return %result : tensor<4x8xf32>
}

// -----
// attribute: linalg.unary_fn linalg.binary_fn linalg.ternary_fn
//
// These name the functions of one, two and three elements that linalg knows. No op takes them, since
// `linalg.elementwise` has `#linalg.elementwise_kind`, which joins the three lists. They can still label an op.

func.func private @exponential(f32) -> f32
  attributes {computes = #linalg.unary_fn<exp>}
func.func private @larger(i32, i32) -> i32
  attributes {computes = #linalg.binary_fn<max_signed>}
func.func private @choose(i1, f32, f32) -> f32
  attributes {computes = #linalg.ternary_fn<select>}

// -----
// op: linalg.add linalg.sub linalg.mul
//
// The operands have one shape and one element type, and nothing is broadcast or converted. The output is overwritten,
// not added to. Integers wrap around. `linalg.mul` is not the matrix product, which is `linalg.matmul`.

func.func @difference_of_squares(%a: tensor<8xf32>, %b: tensor<8xf32>) -> tensor<8xf32> {
  %out = tensor.empty() : tensor<8xf32>
  %sum = linalg.add ins(%a, %b : tensor<8xf32>, tensor<8xf32>) outs(%out : tensor<8xf32>)
    -> tensor<8xf32>
  %difference = linalg.sub ins(%a, %b : tensor<8xf32>, tensor<8xf32>)
    outs(%out : tensor<8xf32>) -> tensor<8xf32>
  %product = linalg.mul ins(%sum, %difference : tensor<8xf32>, tensor<8xf32>)
    outs(%out : tensor<8xf32>) -> tensor<8xf32>
  return %product : tensor<8xf32>
}

// -----
// op: linalg.div linalg.div_unsigned
//
// `linalg.div` takes floats, complex numbers or signed integers, and `linalg.div_unsigned` only integers. An integer
// quotient is rounded towards zero, and an integer division by zero is undefined behaviour.

func.func @thirds(%a: tensor<8xi32>) -> (tensor<8xi32>, tensor<8xi32>) {
  %threes = arith.constant dense<3> : tensor<8xi32>
  %out = tensor.empty() : tensor<8xi32>
  %signed = linalg.div ins(%a, %threes : tensor<8xi32>, tensor<8xi32>)
    outs(%out : tensor<8xi32>) -> tensor<8xi32>
  %unsigned = linalg.div_unsigned ins(%a, %threes : tensor<8xi32>, tensor<8xi32>)
    outs(%out : tensor<8xi32>) -> tensor<8xi32>
  return %signed, %unsigned : tensor<8xi32>, tensor<8xi32>
}

// -----
// op: linalg.max linalg.min
//
// They compare two inputs position by position, and reduce nothing. Integers are taken as signed, and a NaN in either
// input gives NaN. The maximum with zeros is the ReLU of neural networks.

func.func @clamp(%samples: tensor<8xf32>, %low: tensor<8xf32>, %high: tensor<8xf32>)
    -> tensor<8xf32> {
  %out = tensor.empty() : tensor<8xf32>
  %raised = linalg.max ins(%samples, %low : tensor<8xf32>, tensor<8xf32>)
    outs(%out : tensor<8xf32>) -> tensor<8xf32>
  %clamped = linalg.min ins(%raised, %high : tensor<8xf32>, tensor<8xf32>)
    outs(%out : tensor<8xf32>) -> tensor<8xf32>
  return %clamped : tensor<8xf32>
}

// -----
// op: linalg.select
//
// The first input holds conditions. Where one is true the element comes from the second input, and elsewhere from the
// third.

func.func @blend(%mask: tensor<8xi1>, %front: tensor<8xf32>, %back: tensor<8xf32>,
                 %out: tensor<8xf32>) -> tensor<8xf32> {
  %result = linalg.select ins(%mask, %front, %back
    : tensor<8xi1>, tensor<8xf32>, tensor<8xf32>) outs(%out
    : tensor<8xf32>) -> tensor<8xf32>
  return %result : tensor<8xf32>
}

// -----
// op: linalg.exp linalg.log linalg.powf
//
// They take floats, and apply the op of the same name in the math dialect. `linalg.exp` and `linalg.log` have the base
// e, and the logarithm of a negative number is NaN. `linalg.powf` takes the bases and then the exponents.

func.func @power_in_two_ways(%bases: tensor<8xf32>, %exponents: tensor<8xf32>)
    -> (tensor<8xf32>, tensor<8xf32>) {
  %out = tensor.empty() : tensor<8xf32>
  %direct = linalg.powf ins(%bases, %exponents : tensor<8xf32>, tensor<8xf32>)
    outs(%out : tensor<8xf32>) -> tensor<8xf32>
  %logs = linalg.log ins(%bases : tensor<8xf32>) outs(%out : tensor<8xf32>) -> tensor<8xf32>
  %scaled = linalg.mul ins(%logs, %exponents : tensor<8xf32>, tensor<8xf32>)
    outs(%out : tensor<8xf32>) -> tensor<8xf32>
  %by_logs = linalg.exp ins(%scaled : tensor<8xf32>) outs(%out : tensor<8xf32>)
    -> tensor<8xf32>
  return %direct, %by_logs : tensor<8xf32>, tensor<8xf32>
}

// -----
// op: linalg.abs linalg.negf
//
// They take floats only, and change just the sign: `linalg.abs` clears it, and `linalg.negf` flips it, even of a zero.

func.func @negative_magnitude(%samples: tensor<8xf32>) -> tensor<8xf32> {
  %out = tensor.empty() : tensor<8xf32>
  %magnitudes = linalg.abs ins(%samples : tensor<8xf32>) outs(%out : tensor<8xf32>)
    -> tensor<8xf32>
  %negative = linalg.negf ins(%magnitudes : tensor<8xf32>) outs(%out : tensor<8xf32>)
    -> tensor<8xf32>
  return %negative : tensor<8xf32>
}

// -----
// op: linalg.ceil linalg.floor linalg.round
//
// They round floats to whole numbers, which stay floats: upwards, downwards, or to the nearest. `linalg.round` takes a
// half away from zero, so 2.5 becomes 3.

func.func @whole_numbers(%samples: tensor<8xf32>)
    -> (tensor<8xf32>, tensor<8xf32>, tensor<8xf32>) {
  %out = tensor.empty() : tensor<8xf32>
  %up = linalg.ceil ins(%samples : tensor<8xf32>) outs(%out : tensor<8xf32>)
    -> tensor<8xf32>
  %down = linalg.floor ins(%samples : tensor<8xf32>) outs(%out : tensor<8xf32>)
    -> tensor<8xf32>
  %nearest = linalg.round ins(%samples : tensor<8xf32>) outs(%out : tensor<8xf32>)
    -> tensor<8xf32>
  return %up, %down, %nearest : tensor<8xf32>, tensor<8xf32>, tensor<8xf32>
}

// -----
// op: linalg.square linalg.sqrt linalg.rsqrt linalg.reciprocal
//
// They compute x·x, √x, 1/√x and 1/x of floats. The root of a negative number is NaN, and the reciprocal of zero is an
// infinity.

func.func @inverse_magnitude_in_two_ways(%samples: tensor<8xf32>)
    -> (tensor<8xf32>, tensor<8xf32>) {
  %out = tensor.empty() : tensor<8xf32>
  %squares = linalg.square ins(%samples : tensor<8xf32>) outs(%out : tensor<8xf32>)
    -> tensor<8xf32>
  %direct = linalg.rsqrt ins(%squares : tensor<8xf32>) outs(%out : tensor<8xf32>)
    -> tensor<8xf32>
  %roots = linalg.sqrt ins(%squares : tensor<8xf32>) outs(%out : tensor<8xf32>)
    -> tensor<8xf32>
  %by_division = linalg.reciprocal ins(%roots : tensor<8xf32>) outs(%out : tensor<8xf32>)
    -> tensor<8xf32>
  return %direct, %by_division : tensor<8xf32>, tensor<8xf32>
}

// -----
// op: linalg.tanh linalg.erf
//
// The hyperbolic tangent and the error function both squeeze any float into the range from -1 to 1. Neural networks use
// them as activations; GELU is built from either.

func.func @activations(%samples: tensor<8xf32>) -> (tensor<8xf32>, tensor<8xf32>) {
  %out = tensor.empty() : tensor<8xf32>
  %tangents = linalg.tanh ins(%samples : tensor<8xf32>) outs(%out : tensor<8xf32>)
    -> tensor<8xf32>
  %errors = linalg.erf ins(%samples : tensor<8xf32>) outs(%out : tensor<8xf32>)
    -> tensor<8xf32>
  return %tangents, %errors : tensor<8xf32>, tensor<8xf32>
}
