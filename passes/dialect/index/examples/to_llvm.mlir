// pattern: index-add-to-llvm index-sub-to-llvm index-mul-to-llvm
// pass: --convert-index-to-llvm
//
// An `index` becomes an `i64`, unless `index-bitwidth` says otherwise.

func.func @wrapping(%x: index, %y: index) -> (index, index, index) {
  %sum = index.add %x, %y
  %difference = index.sub %x, %y
  %product = index.mul %x, %y
  return %sum, %difference, %product : index, index, index
}

// OUTPUT:
func.func @wrapping(%arg0: index, %arg1: index) -> (index, index, index) {
  %0 = builtin.unrealized_conversion_cast %arg1 : index to i64
  %1 = builtin.unrealized_conversion_cast %arg0 : index to i64
  %2 = llvm.add %1, %0 : i64
  %3 = builtin.unrealized_conversion_cast %2 : i64 to index
  %4 = llvm.sub %1, %0 : i64
  %5 = builtin.unrealized_conversion_cast %4 : i64 to index
  %6 = llvm.mul %1, %0 : i64
  %7 = builtin.unrealized_conversion_cast %6 : i64 to index
  return %3, %5, %7 : index, index, index
}

// -----
// pattern: index-divs-to-llvm index-divu-to-llvm index-rems-to-llvm index-remu-to-llvm
// pass: --convert-index-to-llvm
//
// Both dialects round toward zero.

func.func @divide(%x: index, %y: index) -> (index, index, index, index) {
  %divs = index.divs %x, %y
  %divu = index.divu %x, %y
  %rems = index.rems %x, %y
  %remu = index.remu %x, %y
  return %divs, %divu, %rems, %remu : index, index, index, index
}

// OUTPUT:
func.func @divide(%arg0: index, %arg1: index) -> (index, index, index, index) {
  %0 = builtin.unrealized_conversion_cast %arg1 : index to i64
  %1 = builtin.unrealized_conversion_cast %arg0 : index to i64
  %2 = llvm.sdiv %1, %0 : i64
  %3 = builtin.unrealized_conversion_cast %2 : i64 to index
  %4 = llvm.udiv %1, %0 : i64
  %5 = builtin.unrealized_conversion_cast %4 : i64 to index
  %6 = llvm.srem %1, %0 : i64
  %7 = builtin.unrealized_conversion_cast %6 : i64 to index
  %8 = llvm.urem %1, %0 : i64
  %9 = builtin.unrealized_conversion_cast %8 : i64 to index
  return %3, %5, %7, %9 : index, index, index, index
}

// -----
// pattern: index-maxs-to-llvm index-maxu-to-llvm index-mins-to-llvm index-minu-to-llvm
// pass: --convert-index-to-llvm
//
// These are intrinsics in LLVM, not instructions.

func.func @extremes(%x: index, %y: index) -> (index, index, index, index) {
  %maxs = index.maxs %x, %y
  %maxu = index.maxu %x, %y
  %mins = index.mins %x, %y
  %minu = index.minu %x, %y
  return %maxs, %maxu, %mins, %minu : index, index, index, index
}

// OUTPUT:
func.func @extremes(%arg0: index, %arg1: index) -> (index, index, index, index) {
  %0 = builtin.unrealized_conversion_cast %arg1 : index to i64
  %1 = builtin.unrealized_conversion_cast %arg0 : index to i64
  %2 = llvm.intr.smax(%1, %0) : (i64, i64) -> i64
  %3 = builtin.unrealized_conversion_cast %2 : i64 to index
  %4 = llvm.intr.umax(%1, %0) : (i64, i64) -> i64
  %5 = builtin.unrealized_conversion_cast %4 : i64 to index
  %6 = llvm.intr.smin(%1, %0) : (i64, i64) -> i64
  %7 = builtin.unrealized_conversion_cast %6 : i64 to index
  %8 = llvm.intr.umin(%1, %0) : (i64, i64) -> i64
  %9 = builtin.unrealized_conversion_cast %8 : i64 to index
  return %3, %5, %7, %9 : index, index, index, index
}

// -----
// pattern: index-shl-to-llvm index-shrs-to-llvm index-shru-to-llvm index-and-to-llvm index-or-to-llvm index-xor-to-llvm
// pass: --convert-index-to-llvm
//
// LLVM calls the signed shift arithmetic, and the unsigned one logical.

func.func @bits(%x: index, %y: index) -> (index, index, index, index, index, index) {
  %shl = index.shl %x, %y
  %shrs = index.shrs %x, %y
  %shru = index.shru %x, %y
  %and = index.and %x, %y
  %or = index.or %x, %y
  %xor = index.xor %x, %y
  return %shl, %shrs, %shru, %and, %or, %xor : index, index, index, index, index, index
}

// OUTPUT:
func.func @bits(%arg0: index, %arg1: index) -> (index, index, index, index, index, index) {
  %0 = builtin.unrealized_conversion_cast %arg1 : index to i64
  %1 = builtin.unrealized_conversion_cast %arg0 : index to i64
  %2 = llvm.shl %1, %0 : i64
  %3 = builtin.unrealized_conversion_cast %2 : i64 to index
  %4 = llvm.ashr %1, %0 : i64
  %5 = builtin.unrealized_conversion_cast %4 : i64 to index
  %6 = llvm.lshr %1, %0 : i64
  %7 = builtin.unrealized_conversion_cast %6 : i64 to index
  %8 = llvm.and %1, %0 : i64
  %9 = builtin.unrealized_conversion_cast %8 : i64 to index
  %10 = llvm.or %1, %0 : i64
  %11 = builtin.unrealized_conversion_cast %10 : i64 to index
  %12 = llvm.xor %1, %0 : i64
  %13 = builtin.unrealized_conversion_cast %12 : i64 to index
  return %3, %5, %7, %9, %11, %13 : index, index, index, index, index, index
}

// -----
// pattern: index-ceildivs-to-llvm index-floordivs-to-llvm
// pass: --convert-index-to-llvm
//
// The quotient is corrected after dividing. Moving the dividend first would overflow at the ends of the range.

func.func @rounded(%x: index, %y: index) -> (index, index) {
  %ceildivs = index.ceildivs %x, %y
  %floordivs = index.floordivs %x, %y
  return %ceildivs, %floordivs : index, index
}

// OUTPUT:
func.func @rounded(%arg0: index, %arg1: index) -> (index, index) {
  %0 = builtin.unrealized_conversion_cast %arg1 : index to i64
  %1 = builtin.unrealized_conversion_cast %arg0 : index to i64
  %2 = llvm.mlir.constant(0 : i64) : i64
  %3 = llvm.sdiv %1, %0 : i64
  %4 = llvm.mul %3, %0 : i64
  %5 = llvm.icmp "ne" %1, %4 : i64
  %6 = llvm.icmp "slt" %1, %2 : i64
  %7 = llvm.icmp "slt" %0, %2 : i64
  %8 = llvm.icmp "eq" %6, %7 : i1
  %9 = llvm.mlir.constant(1 : i64) : i64
  %10 = llvm.add %3, %9 : i64
  %11 = llvm.and %5, %8 : i1
  %12 = llvm.select %11, %10, %3 : i1, i64
  %13 = builtin.unrealized_conversion_cast %12 : i64 to index
  %14 = llvm.mlir.constant(0 : i64) : i64
  %15 = llvm.sdiv %1, %0 : i64
  %16 = llvm.mul %15, %0 : i64
  %17 = llvm.icmp "ne" %1, %16 : i64
  %18 = llvm.icmp "slt" %1, %14 : i64
  %19 = llvm.icmp "slt" %0, %14 : i64
  %20 = llvm.icmp "ne" %18, %19 : i1
  %21 = llvm.mlir.constant(-1 : i64) : i64
  %22 = llvm.add %15, %21 : i64
  %23 = llvm.and %17, %20 : i1
  %24 = llvm.select %23, %22, %15 : i1, i64
  %25 = builtin.unrealized_conversion_cast %24 : i64 to index
  return %13, %25 : index, index
}

// -----
// pattern: index-ceildivu-to-llvm
// pass: --convert-index-to-llvm
//
// Subtracting 1 first can't overflow, as adding the divisor could.

func.func @tiles(%x: index, %y: index) -> index {
  %ceildivu = index.ceildivu %x, %y
  return %ceildivu : index
}

// OUTPUT:
func.func @tiles(%arg0: index, %arg1: index) -> index {
  %0 = builtin.unrealized_conversion_cast %arg1 : index to i64
  %1 = builtin.unrealized_conversion_cast %arg0 : index to i64
  %2 = llvm.mlir.constant(0 : i64) : i64
  %3 = llvm.mlir.constant(1 : i64) : i64
  %4 = llvm.sub %1, %3 : i64
  %5 = llvm.udiv %4, %0 : i64
  %6 = llvm.add %5, %3 : i64
  %7 = llvm.icmp "eq" %1, %2 : i64
  %8 = llvm.select %7, %2, %6 : i1, i64
  %9 = builtin.unrealized_conversion_cast %8 : i64 to index
  return %9 : index
}

// -----
// pattern: index-casts-to-llvm index-castu-to-llvm
// pass: --convert-index-to-llvm
//
// A cast extends, truncates, or does nothing.

func.func @casts(%x: i32, %i: index) -> (index, index, i32, i64) {
  %signed = index.casts %x : i32 to index
  %unsigned = index.castu %x : i32 to index
  %low = index.casts %i : index to i32
  %same = index.castu %i : index to i64
  return %signed, %unsigned, %low, %same : index, index, i32, i64
}

// OUTPUT:
func.func @casts(%arg0: i32, %arg1: index) -> (index, index, i32, i64) {
  %0 = builtin.unrealized_conversion_cast %arg1 : index to i64
  %1 = llvm.sext %arg0 : i32 to i64
  %2 = builtin.unrealized_conversion_cast %1 : i64 to index
  %3 = llvm.zext %arg0 : i32 to i64
  %4 = builtin.unrealized_conversion_cast %3 : i64 to index
  %5 = llvm.trunc %0 : i64 to i32
  return %2, %4, %5, %0 : index, index, i32, i64
}

// -----
// pattern: index-cmp-to-llvm
// pass: --convert-index-to-llvm
//
// The predicates are the same.

func.func @below(%i: index, %n: index) -> i1 {
  %below = index.cmp ult(%i, %n)
  return %below : i1
}

// OUTPUT:
func.func @below(%arg0: index, %arg1: index) -> i1 {
  %0 = builtin.unrealized_conversion_cast %arg1 : index to i64
  %1 = builtin.unrealized_conversion_cast %arg0 : index to i64
  %2 = llvm.icmp "ult" %1, %0 : i64
  return %2 : i1
}

// -----
// pattern: index-sizeof-to-llvm index-constant-to-llvm index-bool-constant-to-llvm
// pass: --convert-index-to-llvm=index-bitwidth=32
//
// This is where the width of an index is decided.

func.func @constants() -> (index, index, i1) {
  %bits = index.sizeof
  %seven = index.constant 7
  %yes = index.bool.constant true
  return %bits, %seven, %yes : index, index, i1
}

// OUTPUT:
func.func @constants() -> (index, index, i1) {
  %0 = llvm.mlir.constant(32 : i32) : i32
  %1 = builtin.unrealized_conversion_cast %0 : i32 to index
  %2 = llvm.mlir.constant(7 : i32) : i32
  %3 = builtin.unrealized_conversion_cast %2 : i32 to index
  %4 = llvm.mlir.constant(true) : i1
  return %1, %3, %4 : index, index, i1
}

// -----
// pass: --convert-index-to-llvm

func.func @bytes(%rows: index, %row: index) -> index {
  %r = index.mul %rows, %row
  return %r : index
}

// OUTPUT:
func.func @bytes(%arg0: index, %arg1: index) -> index {
  %0 = builtin.unrealized_conversion_cast %arg1 : index to i64
  %1 = builtin.unrealized_conversion_cast %arg0 : index to i64
  %2 = llvm.mul %1, %0 : i64
  %3 = builtin.unrealized_conversion_cast %2 : i64 to index
  return %3 : index
}
