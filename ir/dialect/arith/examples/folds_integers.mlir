// fold: arith.addi arith.subi
//
// Constants are computed, and wrap. Adding or subtracting 0 does nothing, but subtracting from 0 does. A sum and a
// difference of the same value cancel.

func.func @constants(%x: i8) -> (i8, i8, i8, i8) {
  %c0 = arith.constant 0 : i8
  %c100 = arith.constant 100 : i8
  %wraps = arith.addi %c100, %c100 : i8
  %plus_zero = arith.addi %c0, %x : i8
  %minus_zero = arith.subi %x, %c0 : i8
  %stays = arith.subi %c0, %x : i8
  return %wraps, %plus_zero, %minus_zero, %stays : i8, i8, i8, i8
}

func.func @cancel(%a: i8, %b: i8) -> (i8, i8, i8, i8, i8, i8) {
  %sum = arith.addi %a, %b : i8
  %difference = arith.subi %a, %b : i8
  %zero = arith.subi %a, %a : i8
  %is_a = arith.addi %b, %difference : i8
  %also_a = arith.subi %sum, %b : i8
  %is_b = arith.subi %sum, %a : i8
  %also_b = arith.subi %a, %difference : i8
  %stays = arith.addi %difference, %a : i8
  return %zero, %is_a, %also_a, %is_b, %also_b, %stays : i8, i8, i8, i8, i8, i8
}

// OUTPUT:
func.func @constants(%arg0: i8) -> (i8, i8, i8, i8) {
  %c0_i8 = arith.constant 0 : i8
  %c-56_i8 = arith.constant -56 : i8
  %0 = arith.subi %c0_i8, %arg0 : i8
  return %c-56_i8, %arg0, %arg0, %0 : i8, i8, i8, i8
}
func.func @cancel(%arg0: i8, %arg1: i8) -> (i8, i8, i8, i8, i8, i8) {
  %c0_i8 = arith.constant 0 : i8
  %0 = arith.subi %arg0, %arg1 : i8
  %1 = arith.addi %0, %arg0 : i8
  return %c0_i8, %arg0, %arg0, %arg1, %arg1, %1 : i8, i8, i8, i8, i8, i8
}

// -----
// fold: arith.muli
//
// A factor of 1 does nothing, and one of 0 gives 0. Vectors of constants fold lane by lane.

func.func @products(%x: i32) -> (i32, i32, vector<2xi32>) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %lanes = arith.constant dense<[2, 3]> : vector<2xi32>
  %same = arith.muli %x, %c1 : i32
  %zero = arith.muli %x, %c0 : i32
  %squares = arith.muli %lanes, %lanes : vector<2xi32>
  return %same, %zero, %squares : i32, i32, vector<2xi32>
}

// OUTPUT:
func.func @products(%arg0: i32) -> (i32, i32, vector<2xi32>) {
  %c0_i32 = arith.constant 0 : i32
  %cst = arith.constant dense<[4, 9]> : vector<2xi32>
  return %arg0, %c0_i32, %cst : i32, i32, vector<2xi32>
}

// -----
// fold: arith.divsi arith.divui
//
// Dividing by 1 does nothing. A division undoes a product only if that promises not to wrap, in the same signedness. A
// division by zero is left as it is.

func.func @quotients(%a: i8, %b: i8) -> (i8, i8, i8, i8, i8) {
  %c0 = arith.constant 0 : i8
  %c1 = arith.constant 1 : i8
  %signed = arith.muli %a, %b overflow<nsw> : i8
  %unsigned = arith.muli %a, %b overflow<nuw> : i8
  %by_one = arith.divsi %a, %c1 : i8
  %is_a = arith.divsi %signed, %b : i8
  %is_b = arith.divui %unsigned, %a : i8
  %may_wrap = arith.divui %signed, %b : i8
  %by_zero = arith.divsi %c1, %c0 : i8
  return %by_one, %is_a, %is_b, %may_wrap, %by_zero : i8, i8, i8, i8, i8
}

// OUTPUT:
func.func @quotients(%arg0: i8, %arg1: i8) -> (i8, i8, i8, i8, i8) {
  %c0_i8 = arith.constant 0 : i8
  %c1_i8 = arith.constant 1 : i8
  %0 = arith.muli %arg0, %arg1 overflow<nsw> : i8
  %1 = arith.divui %0, %arg1 : i8
  %2 = arith.divsi %c1_i8, %c0_i8 : i8
  return %arg0, %arg0, %arg1, %1, %2 : i8, i8, i8, i8, i8
}

// -----
// fold: arith.ceildivsi arith.ceildivui arith.floordivsi arith.remsi arith.remui
//
// Each divides constants in its own way; as unsigned, the byte -7 is 249. A division by 1 leaves no remainder.

func.func @roundings(%x: i8) -> (i8, i8, i8, i8, i8) {
  %c1 = arith.constant 1 : i8
  %c2 = arith.constant 2 : i8
  %minus7 = arith.constant -7 : i8
  %up = arith.ceildivsi %minus7, %c2 : i8
  %up_unsigned = arith.ceildivui %minus7, %c2 : i8
  %down = arith.floordivsi %minus7, %c2 : i8
  %rest = arith.remsi %minus7, %c2 : i8
  %no_rest = arith.remui %x, %c1 : i8
  return %up, %up_unsigned, %down, %rest, %no_rest : i8, i8, i8, i8, i8
}

// OUTPUT:
func.func @roundings(%arg0: i8) -> (i8, i8, i8, i8, i8) {
  %c-3_i8 = arith.constant -3 : i8
  %c125_i8 = arith.constant 125 : i8
  %c-4_i8 = arith.constant -4 : i8
  %c-1_i8 = arith.constant -1 : i8
  %c0_i8 = arith.constant 0 : i8
  return %c-3_i8, %c125_i8, %c-4_i8, %c-1_i8, %c0_i8 : i8, i8, i8, i8, i8
}

// -----
// fold: arith.andi arith.ori
//
// No bits or all bits as one operand decide the result, and so does a value with its complement. Masking twice is
// masking once.

func.func @constants(%x: i8) -> (i8, i8, i8, i8) {
  %none = arith.constant 0 : i8
  %all = arith.constant -1 : i8
  %and_all = arith.andi %x, %all : i8
  %and_none = arith.andi %x, %none : i8
  %or_none = arith.ori %x, %none : i8
  %or_all = arith.ori %x, %all : i8
  return %and_all, %and_none, %or_none, %or_all : i8, i8, i8, i8
}

func.func @repeats(%x: i8, %y: i8) -> (i8, i8, i8, i8) {
  %all = arith.constant -1 : i8
  %not_x = arith.xori %x, %all : i8
  %masked = arith.andi %x, %y : i8
  %zero = arith.andi %x, %not_x : i8
  %ones = arith.ori %not_x, %x : i8
  %twice = arith.andi %x, %masked : i8
  %stays = arith.andi %y, %not_x : i8
  return %zero, %ones, %twice, %stays : i8, i8, i8, i8
}

// OUTPUT:
func.func @constants(%arg0: i8) -> (i8, i8, i8, i8) {
  %c0_i8 = arith.constant 0 : i8
  %c-1_i8 = arith.constant -1 : i8
  return %arg0, %c0_i8, %arg0, %c-1_i8 : i8, i8, i8, i8
}
func.func @repeats(%arg0: i8, %arg1: i8) -> (i8, i8, i8, i8) {
  %c0_i8 = arith.constant 0 : i8
  %c-1_i8 = arith.constant -1 : i8
  %0 = arith.xori %arg0, %c-1_i8 : i8
  %1 = arith.andi %arg0, %arg1 : i8
  %2 = arith.andi %arg1, %0 : i8
  return %c0_i8, %c-1_i8, %1, %2 : i8, i8, i8, i8
}

// -----
// fold: arith.xori
//
// Flipping no bits does nothing, and flipping the same bits twice restores them.

func.func @flips(%x: i8, %key: i8) -> (i8, i8, i8) {
  %c0 = arith.constant 0 : i8
  %hidden = arith.xori %x, %key : i8
  %same = arith.xori %x, %c0 : i8
  %zero = arith.xori %x, %x : i8
  %restored = arith.xori %hidden, %key : i8
  return %same, %zero, %restored : i8, i8, i8
}

// OUTPUT:
func.func @flips(%arg0: i8, %arg1: i8) -> (i8, i8, i8) {
  %c0_i8 = arith.constant 0 : i8
  return %arg0, %c0_i8, %arg0 : i8, i8, i8
}

// -----
// fold: arith.shli arith.shrsi arith.shrui
//
// A shift by 0 does nothing. Constants are shifted, unless by the width or more.

func.func @shifts(%x: i8) -> (i8, i8, i8, i8) {
  %c0 = arith.constant 0 : i8
  %c1 = arith.constant 1 : i8
  %c8 = arith.constant 8 : i8
  %minus8 = arith.constant -8 : i8
  %same = arith.shli %x, %c0 : i8
  %signed = arith.shrsi %minus8, %c1 : i8
  %unsigned = arith.shrui %minus8, %c1 : i8
  %too_far = arith.shli %c1, %c8 : i8
  return %same, %signed, %unsigned, %too_far : i8, i8, i8, i8
}

// OUTPUT:
func.func @shifts(%arg0: i8) -> (i8, i8, i8, i8) {
  %c1_i8 = arith.constant 1 : i8
  %c8_i8 = arith.constant 8 : i8
  %c-4_i8 = arith.constant -4 : i8
  %c124_i8 = arith.constant 124 : i8
  %0 = arith.shli %c1_i8, %c8_i8 : i8
  return %arg0, %c-4_i8, %c124_i8, %0 : i8, i8, i8, i8
}

// -----
// fold: arith.maxsi arith.minsi arith.maxui arith.minui
//
// The least and the greatest integer always win or always lose. Zero is the least only as unsigned.

func.func @signed(%x: i8) -> (i8, i8, i8, i8, i8) {
  %c0 = arith.constant 0 : i8
  %least = arith.constant -128 : i8
  %greatest = arith.constant 127 : i8
  %is_x = arith.maxsi %x, %least : i8
  %is_greatest = arith.maxsi %x, %greatest : i8
  %is_least = arith.minsi %x, %least : i8
  %also_x = arith.minsi %x, %greatest : i8
  %stays = arith.maxsi %x, %c0 : i8
  return %is_x, %is_greatest, %is_least, %also_x, %stays : i8, i8, i8, i8, i8
}

func.func @unsigned(%x: i8) -> (i8, i8) {
  %c0 = arith.constant 0 : i8
  %is_x = arith.maxui %x, %c0 : i8
  %is_zero = arith.minui %x, %c0 : i8
  return %is_x, %is_zero : i8, i8
}

// OUTPUT:
func.func @signed(%arg0: i8) -> (i8, i8, i8, i8, i8) {
  %c0_i8 = arith.constant 0 : i8
  %c127_i8 = arith.constant 127 : i8
  %c-128_i8 = arith.constant -128 : i8
  %0 = arith.maxsi %arg0, %c0_i8 : i8
  return %arg0, %c127_i8, %c-128_i8, %arg0, %0 : i8, i8, i8, i8, i8
}
func.func @unsigned(%arg0: i8) -> (i8, i8) {
  %c0_i8 = arith.constant 0 : i8
  return %arg0, %c0_i8 : i8, i8
}

// -----
// fold: arith.addui_extended arith.mulsi_extended arith.mului_extended
//
// Adding 0 has no carry, and an unsigned product with 0 or 1 has no high half. A signed product with 1 has one: the
// sign.

func.func @sums(%x: i8) -> (i8, i1, i8, i1) {
  %c0 = arith.constant 0 : i8
  %c200 = arith.constant 200 : i8
  %same:2 = arith.addui_extended %x, %c0 : i8, i1
  %carries:2 = arith.addui_extended %c200, %c200 : i8, i1
  return %same#0, %same#1, %carries#0, %carries#1 : i8, i1, i8, i1
}

func.func @products(%x: i8) -> (i8, i8, i8, i8, i8, i8) {
  %c0 = arith.constant 0 : i8
  %c1 = arith.constant 1 : i8
  %zero:2 = arith.mulsi_extended %x, %c0 : i8
  %same:2 = arith.mului_extended %x, %c1 : i8
  %stays:2 = arith.mulsi_extended %x, %c1 : i8
  return %zero#0, %zero#1, %same#0, %same#1, %stays#0, %stays#1 : i8, i8, i8, i8, i8, i8
}

// OUTPUT:
func.func @sums(%arg0: i8) -> (i8, i1, i8, i1) {
  %false = arith.constant false
  %c-112_i8 = arith.constant -112 : i8
  %true = arith.constant true
  return %arg0, %false, %c-112_i8, %true : i8, i1, i8, i1
}
func.func @products(%arg0: i8) -> (i8, i8, i8, i8, i8, i8) {
  %c1_i8 = arith.constant 1 : i8
  %c0_i8 = arith.constant 0 : i8
  %low, %high = arith.mulsi_extended %arg0, %c1_i8 : i8
  return %c0_i8, %c0_i8, %arg0, %c0_i8, %low, %high : i8, i8, i8, i8, i8, i8
}

// -----
// fold: arith.cmpi
//
// A comparison of constants, or of a value with itself, is decided. A constant moves to the right. Testing that a
// boolean is true gives the boolean.

func.func @decided(%x: i8) -> (i1, i1, i1, i1) {
  %c1 = arith.constant 1 : i8
  %minus1 = arith.constant -1 : i8
  %itself = arith.cmpi sle, %x, %x : i8
  %signed = arith.cmpi slt, %minus1, %c1 : i8
  %unsigned = arith.cmpi ult, %minus1, %c1 : i8
  %swapped = arith.cmpi slt, %c1, %x : i8
  return %itself, %signed, %unsigned, %swapped : i1, i1, i1, i1
}

func.func @booleans(%flag: i1, %x: i8) -> (i1, i1, i1) {
  %c0 = arith.constant 0 : i8
  %true = arith.constant true
  %wide = arith.extui %flag : i1 to i8
  %not_zero = arith.cmpi ne, %wide, %c0 : i8
  %is_true = arith.cmpi eq, %flag, %true : i1
  %stays = arith.cmpi ne, %x, %c0 : i8
  return %not_zero, %is_true, %stays : i1, i1, i1
}

// OUTPUT:
func.func @decided(%arg0: i8) -> (i1, i1, i1, i1) {
  %c1_i8 = arith.constant 1 : i8
  %true = arith.constant true
  %false = arith.constant false
  %0 = arith.cmpi sgt, %arg0, %c1_i8 : i8
  return %true, %true, %false, %0 : i1, i1, i1, i1
}
func.func @booleans(%arg0: i1, %arg1: i8) -> (i1, i1, i1) {
  %c0_i8 = arith.constant 0 : i8
  %0 = arith.cmpi ne, %arg1, %c0_i8 : i8
  return %arg0, %arg0, %0 : i1, i1, i1
}

// -----
// fold: arith.select
//
// A constant condition chooses, lane by lane if it is a vector. So does a choice of poison, which may as well be the
// other value. A choice between two values by whether they are equal always gives the same one.

func.func @known(%c: i1, %a: i8, %b: i8) -> (i8, i8, i8, i8, i8, i1) {
  %true = arith.constant true
  %false = arith.constant false
  %poison = ub.poison : i8
  %first = arith.select %true, %a, %b : i8
  %second = arith.select %false, %a, %b : i8
  %alike = arith.select %c, %a, %a : i8
  %is_a = arith.select %c, %a, %poison : i8
  %is_b = arith.select %c, %poison, %b : i8
  %is_c = arith.select %c, %true, %false : i1
  return %first, %second, %alike, %is_a, %is_b, %is_c : i8, i8, i8, i8, i8, i1
}

func.func @by_comparison(%a: i8, %b: i8) -> (i8, i8, i8) {
  %equal = arith.cmpi eq, %a, %b : i8
  %differ = arith.cmpi ne, %a, %b : i8
  %less = arith.cmpi slt, %a, %b : i8
  %is_b = arith.select %equal, %a, %b : i8
  %is_a = arith.select %differ, %a, %b : i8
  %stays = arith.select %less, %a, %b : i8
  return %is_b, %is_a, %stays : i8, i8, i8
}

func.func @by_lane() -> vector<2xi8> {
  %mask = arith.constant dense<[true, false]> : vector<2xi1>
  %a = arith.constant dense<[1, 2]> : vector<2xi8>
  %b = arith.constant dense<[3, 4]> : vector<2xi8>
  %mixed = arith.select %mask, %a, %b : vector<2xi1>, vector<2xi8>
  return %mixed : vector<2xi8>
}

// OUTPUT:
func.func @known(%arg0: i1, %arg1: i8, %arg2: i8) -> (i8, i8, i8, i8, i8, i1) {
  return %arg1, %arg2, %arg1, %arg1, %arg2, %arg0 : i8, i8, i8, i8, i8, i1
}
func.func @by_comparison(%arg0: i8, %arg1: i8) -> (i8, i8, i8) {
  %0 = arith.cmpi slt, %arg0, %arg1 : i8
  %1 = arith.select %0, %arg0, %arg1 : i8
  return %arg1, %arg0, %1 : i8, i8, i8
}
func.func @by_lane() -> vector<2xi8> {
  %cst = arith.constant dense<[1, 4]> : vector<2xi8>
  return %cst : vector<2xi8>
}
