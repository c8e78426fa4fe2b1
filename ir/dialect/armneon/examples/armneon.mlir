// op: arm_neon.intr.smull
//
// The operands fill half a register each, and the result a whole one. The product always fits, so it never wraps.
// It equals an `arith.extsi` of each operand followed by an `arith.muli`.

func.func @products(%a: vector<8xi8>, %b: vector<8xi8>) -> vector<8xi16> {
  %products = arm_neon.intr.smull %a, %b : vector<8xi8> to vector<8xi16>
  return %products : vector<8xi16>
}

// -----
// op: arm_neon.intr.sdot
//
// The sums come first. Lane `i` gains the products of bytes `4i` to `4i + 3` of the other two operands, and wraps on
// overflow. Quantized neural networks are built on it. It needs the dot product extension of Armv8.2.

func.func @dot(%a: vector<16xi8>, %b: vector<16xi8>) -> i32 {
  %zero = arith.constant dense<0> : vector<4xi32>
  %sums = arm_neon.intr.sdot %zero, %a, %b
      : vector<16xi8>, vector<16xi8> to vector<4xi32>
  %dot = vector.reduction <add>, %sums : vector<4xi32> into i32
  return %dot : i32
}

// -----
// op: arm_neon.intr.smmla arm_neon.intr.ummla arm_neon.intr.usmmla
//
// The sums come first, and all three matrices are flattened row by row. The second factor is used transposed: sum `[i, j]`
// gains the dot product of row `i` of one factor and row `j` of the other. They need the i8mm extension of Armv8.6.

func.func @products(%sums: vector<4xi32>, %a: vector<16xi8>, %b: vector<16xi8>)
    -> (vector<4xi32>, vector<4xi32>, vector<4xi32>) {
  %signed = arm_neon.intr.smmla %sums, %a, %b : vector<16xi8> to vector<4xi32>
  %unsigned = arm_neon.intr.ummla %sums, %a, %b : vector<16xi8> to vector<4xi32>
  %mixed = arm_neon.intr.usmmla %sums, %a, %b : vector<16xi8> to vector<4xi32>
  return %signed, %unsigned, %mixed : vector<4xi32>, vector<4xi32>, vector<4xi32>
}
