// op: vector.broadcast
//
// Shapes are matched from the last dimension, so a `vector<3xf32>` becomes each row of a `vector<2x3xf32>`.
// To repeat a vector as columns, give it a trailing dimension of size 1 first.

func.func @spread(%x: f32, %row: vector<3xf32>, %column: vector<2x1xf32>)
    -> (vector<4xf32>, vector<2x3xf32>, vector<2x3xf32>) {
  %splat = vector.broadcast %x : f32 to vector<4xf32>
  %rows = vector.broadcast %row : vector<3xf32> to vector<2x3xf32>
  %columns = vector.broadcast %column : vector<2x1xf32> to vector<2x3xf32>
  return %splat, %rows, %columns : vector<4xf32>, vector<2x3xf32>, vector<2x3xf32>
}

// -----
// op: vector.from_elements vector.to_elements
//
// There is one scalar for each element, and the last dimension varies fastest. The two ops undo each other.
// They say in one op what would take a chain of `vector.insert`, or a `vector.extract` for each element.

func.func @adjugate(%matrix: vector<2x2xf32>) -> vector<2x2xf32> {
  %a, %b, %c, %d = vector.to_elements %matrix : vector<2x2xf32>
  %minus_b = arith.negf %b : f32
  %minus_c = arith.negf %c : f32
  %adjugate = vector.from_elements %d, %minus_b, %minus_c, %a : vector<2x2xf32>
  return %adjugate : vector<2x2xf32>
}

// -----
// op: vector.step
//
// Each lane holds its own number, as an `index`. Added to a loop's counter, it gives the iteration that each lane
// stands for. Unlike a constant, it can have a scalable length.

func.func @iterations(%first: index) -> vector<4xindex> {
  %lanes = vector.step : vector<4xindex>
  %base = vector.broadcast %first : index to vector<4xindex>
  %iterations = arith.addi %base, %lanes : vector<4xindex>
  return %iterations : vector<4xindex>
}

// -----
// op: vector.vscale
//
// A `vector<[4]xf32>` holds 4 * vscale elements. The factor is a property of the processor, as with Arm's SVE, so it is
// unknown when compiling but stays the same while the program runs. A loop over such vectors steps by their length.

func.func @length() -> index {
  %c4 = arith.constant 4 : index
  %vscale = vector.vscale
  %length = arith.muli %vscale, %c4 : index
  return %length : index
}

// -----
// op: vector.extract
//
// The position indexes the leading dimensions: a full one gives a scalar, and a shorter one the vector that is left.
// An index may be a value. The result is poison if an index is out of bounds, or is written as -1.

func.func @parts(%matrix: vector<2x3xf32>) -> (vector<3xf32>, f32) {
  %column = arith.constant 2 : index
  %row = vector.extract %matrix[1] : vector<3xf32> from vector<2x3xf32>
  %corner = vector.extract %matrix[0, %column] : f32 from vector<2x3xf32>
  return %row, %corner : vector<3xf32>, f32
}

// -----
// op: vector.insert
//
// Vectors are values, so the destination itself does not change: use the result. The position is that of a
// `vector.extract`, and the result is poison if it is out of bounds.

func.func @update(%matrix: vector<2x3xf32>, %row: vector<3xf32>, %x: f32)
    -> vector<2x3xf32> {
  %with_row = vector.insert %row, %matrix[1] : vector<3xf32> into vector<2x3xf32>
  %with_both = vector.insert %x, %with_row[0, 2] : f32 into vector<2x3xf32>
  return %with_both : vector<2x3xf32>
}

// -----
// op: vector.extract_strided_slice vector.insert_strided_slice
//
// Despite the names, every stride must be 1. Offsets are constants, and the box must lie within the larger vector.
// Unrolling uses the pair to cut a large vector into pieces that fit registers, and to put the results together.

func.func @copy_corner(%tile: vector<4x4xf32>) -> vector<4x4xf32> {
  %corner = vector.extract_strided_slice %tile
      {offsets = [0, 2], sizes = [2, 2], strides = [1, 1]}
      : vector<4x4xf32> to vector<2x2xf32>
  %copied = vector.insert_strided_slice %corner, %tile
      {offsets = [2, 0], strides = [1, 1]} : vector<2x2xf32> into vector<4x4xf32>
  return %copied : vector<4x4xf32>
}

// -----
// op: vector.scalable.extract vector.scalable.insert
//
// These move between vectors of fixed and of scalable length. The position must be a multiple of the run's length.
// If the run is scalable itself, the position is multiplied by vscale too.

func.func @repeat_first_pair(%v: vector<[4]xf32>) -> vector<[4]xf32> {
  %pair = vector.scalable.extract %v[0] : vector<2xf32> from vector<[4]xf32>
  %repeated = vector.scalable.insert %pair, %v[2] : vector<2xf32> into vector<[4]xf32>
  return %repeated : vector<[4]xf32>
}

// -----
// op: vector.shuffle
//
// The mask is constant, and has an entry for each row of the result. It may repeat rows or leave them out, and -1 gives
// poison. Only the first dimension is shuffled, so for 1-D vectors a row is one element.

func.func @window(%low: vector<4xi32>, %high: vector<4xi32>) -> vector<4xi32> {
  %shifted = vector.shuffle %low, %high [1, 2, 3, 4] : vector<4xi32>, vector<4xi32>
  return %shifted : vector<4xi32>
}

// -----
// op: vector.interleave vector.deinterleave
//
// Interleaving `[a, b]` with `[x, y]` gives `[a, x, b, y]`, and deinterleaving takes that apart again.
// Unlike a `vector.shuffle`, they list no lanes, so they work on scalable vectors too.

func.func @conjugate(%pairs: vector<8xf32>) -> vector<8xf32> {
  %real, %imaginary = vector.deinterleave %pairs : vector<8xf32> -> vector<4xf32>
  %negated = arith.negf %imaginary : vector<4xf32>
  %conjugates = vector.interleave %real, %negated : vector<4xf32> -> vector<8xf32>
  return %conjugates : vector<8xf32>
}

// -----
// op: vector.transpose
//
// The list says where each dimension comes from, not where it goes. Here the result's first dimension is the source's
// last. Elements really move, so the op is lowered to shuffles, or to an extraction and an insertion for each element.

func.func @channels_first(%pixels: vector<2x4x3xf32>) -> vector<3x2x4xf32> {
  %planes = vector.transpose %pixels, [2, 0, 1] : vector<2x4x3xf32> to vector<3x2x4xf32>
  return %planes : vector<3x2x4xf32>
}

// -----
// op: vector.shape_cast
//
// Only the number of elements must agree. A cast from 2x3 to 3x2 keeps their order, so it is no transposition.
// It is not free either: each row has its own registers, so new rows take shuffles.

func.func @flatten(%matrix: vector<2x3xf32>) -> vector<6xf32> {
  %flat = vector.shape_cast %matrix : vector<2x3xf32> to vector<6xf32>
  return %flat : vector<6xf32>
}

// -----
// op: vector.bitcast
//
// No number is converted, and each row keeps its number of bits. When a wide element is split, its low bits come first
// on a little-endian target.

func.func @bytes(%words: vector<2xi32>) -> vector<8xi8> {
  %bytes = vector.bitcast %words : vector<2xi32> to vector<8xi8>
  return %bytes : vector<8xi8>
}

// -----
// op: vector.print
// attribute: vector.punctuation
//
// A vector is written as `( 1, 2 )`, and a newline follows unless other punctuation is named. A string is written as it
// is, with no newline added. Lowering turns the op into loops over the elements, and then into calls of the runtime.

func.func @main() {
  %primes = arith.constant dense<[2, 3, 5, 7]> : vector<4xi32>
  %count = arith.constant 4 : index
  vector.print str "primes: "
  vector.print %count : index punctuation <comma>
  vector.print %primes : vector<4xi32>
  return
}
