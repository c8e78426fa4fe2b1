// pattern: arith-addi-to-llvm arith-subi-to-llvm arith-muli-to-llvm
// pass: --convert-arith-to-llvm
//
// Overflow flags carry over. An `index` becomes an `i64`, and casts join it to what is not yet converted.

func.func @wrapping(%x: i32, %y: i32, %i: index) -> (i32, i32, index) {
  %sum = arith.addi %x, %y overflow<nsw> : i32
  %difference = arith.subi %x, %y : i32
  %square = arith.muli %i, %i : index
  return %sum, %difference, %square : i32, i32, index
}

// OUTPUT:
func.func @wrapping(%arg0: i32, %arg1: i32, %arg2: index) -> (i32, i32, index) {
  %0 = builtin.unrealized_conversion_cast %arg2 : index to i64
  %1 = llvm.add %arg0, %arg1 overflow<nsw> : i32
  %2 = llvm.sub %arg0, %arg1 : i32
  %3 = llvm.mul %0, %0 : i64
  %4 = builtin.unrealized_conversion_cast %3 : i64 to index
  return %1, %2, %4 : i32, i32, index
}

// -----
// pattern: arith-divsi-to-llvm arith-divui-to-llvm arith-remsi-to-llvm arith-remui-to-llvm
// pass: --convert-arith-to-llvm
//
// Both dialects leave a division by zero undefined, so no test is needed.

func.func @divide(%x: i32, %y: i32) -> (i32, i32, i32, i32) {
  %signed_quotient = arith.divsi %x, %y : i32
  %unsigned_quotient = arith.divui %x, %y : i32
  %signed_rest = arith.remsi %x, %y : i32
  %unsigned_rest = arith.remui %x, %y : i32
  return %signed_quotient, %unsigned_quotient, %signed_rest, %unsigned_rest
      : i32, i32, i32, i32
}

// OUTPUT:
func.func @divide(%arg0: i32, %arg1: i32) -> (i32, i32, i32, i32) {
  %0 = llvm.sdiv %arg0, %arg1 : i32
  %1 = llvm.udiv %arg0, %arg1 : i32
  %2 = llvm.srem %arg0, %arg1 : i32
  %3 = llvm.urem %arg0, %arg1 : i32
  return %0, %1, %2, %3 : i32, i32, i32, i32
}

// -----
// pattern: arith-andi-to-llvm arith-ori-to-llvm arith-xori-to-llvm arith-shli-to-llvm arith-shrsi-to-llvm
// pattern: arith-shrui-to-llvm
// pass: --convert-arith-to-llvm
//
// LLVM calls the signed shift arithmetic, and the unsigned one logical.

func.func @bits(%x: i32, %y: i32) -> (i32, i32, i32, i32, i32, i32) {
  %andi = arith.andi %x, %y : i32
  %ori = arith.ori %x, %y : i32
  %xori = arith.xori %x, %y : i32
  %shli = arith.shli %x, %y : i32
  %shrsi = arith.shrsi %x, %y : i32
  %shrui = arith.shrui %x, %y : i32
  return %andi, %ori, %xori, %shli, %shrsi, %shrui : i32, i32, i32, i32, i32, i32
}

// OUTPUT:
func.func @bits(%arg0: i32, %arg1: i32) -> (i32, i32, i32, i32, i32, i32) {
  %0 = llvm.and %arg0, %arg1 : i32
  %1 = llvm.or %arg0, %arg1 : i32
  %2 = llvm.xor %arg0, %arg1 : i32
  %3 = llvm.shl %arg0, %arg1 : i32
  %4 = llvm.ashr %arg0, %arg1 : i32
  %5 = llvm.lshr %arg0, %arg1 : i32
  return %0, %1, %2, %3, %4, %5 : i32, i32, i32, i32, i32, i32
}

// -----
// pattern: arith-maxsi-to-llvm arith-minsi-to-llvm arith-maxui-to-llvm arith-minui-to-llvm
// pass: --convert-arith-to-llvm
//
// These are intrinsics in LLVM, not instructions.

func.func @extremes(%x: i32, %y: i32) -> (i32, i32, i32, i32) {
  %maxsi = arith.maxsi %x, %y : i32
  %minsi = arith.minsi %x, %y : i32
  %maxui = arith.maxui %x, %y : i32
  %minui = arith.minui %x, %y : i32
  return %maxsi, %minsi, %maxui, %minui : i32, i32, i32, i32
}

// OUTPUT:
func.func @extremes(%arg0: i32, %arg1: i32) -> (i32, i32, i32, i32) {
  %0 = llvm.intr.smax(%arg0, %arg1) : (i32, i32) -> i32
  %1 = llvm.intr.smin(%arg0, %arg1) : (i32, i32) -> i32
  %2 = llvm.intr.umax(%arg0, %arg1) : (i32, i32) -> i32
  %3 = llvm.intr.umin(%arg0, %arg1) : (i32, i32) -> i32
  return %0, %1, %2, %3 : i32, i32, i32, i32
}

// -----
// pattern: arith-addf-to-llvm arith-subf-to-llvm arith-mulf-to-llvm arith-divf-to-llvm arith-remf-to-llvm
// pass: --convert-arith-to-llvm
//
// Fastmath flags carry over. LLVM has only vectors of one dimension, so a matrix becomes an array of rows.

func.func @floats(%x: f32, %y: f32) -> (f32, f32, f32, f32, f32) {
  %sum = arith.addf %x, %y : f32
  %difference = arith.subf %x, %y : f32
  %product = arith.mulf %x, %y : f32
  %quotient = arith.divf %x, %y : f32
  %rest = arith.remf %x, %y : f32
  return %sum, %difference, %product, %quotient, %rest : f32, f32, f32, f32, f32
}

func.func @flags(%x: f32) -> f32 {
  %twice = arith.addf %x, %x fastmath<reassoc,nnan> : f32
  return %twice : f32
}

func.func @matrix(%m: vector<2x4xf32>) -> vector<2x4xf32> {
  %squares = arith.mulf %m, %m : vector<2x4xf32>
  return %squares : vector<2x4xf32>
}

// OUTPUT:
func.func @floats(%arg0: f32, %arg1: f32) -> (f32, f32, f32, f32, f32) {
  %0 = llvm.fadd %arg0, %arg1 : f32
  %1 = llvm.fsub %arg0, %arg1 : f32
  %2 = llvm.fmul %arg0, %arg1 : f32
  %3 = llvm.fdiv %arg0, %arg1 : f32
  %4 = llvm.frem %arg0, %arg1 : f32
  return %0, %1, %2, %3, %4 : f32, f32, f32, f32, f32
}
func.func @flags(%arg0: f32) -> f32 {
  %0 = llvm.fadd %arg0, %arg0 {fastmathFlags = #llvm.fastmath<nnan, reassoc>} : f32
  return %0 : f32
}
func.func @matrix(%arg0: vector<2x4xf32>) -> vector<2x4xf32> {
  %0 = builtin.unrealized_conversion_cast %arg0 : vector<2x4xf32> to !llvm.array<2 x vector<4xf32>>
  %1 = llvm.mlir.poison : !llvm.array<2 x vector<4xf32>>
  %2 = llvm.extractvalue %0[0] : !llvm.array<2 x vector<4xf32>> 
  %3 = llvm.extractvalue %0[0] : !llvm.array<2 x vector<4xf32>> 
  %4 = llvm.fmul %2, %3 : vector<4xf32>
  %5 = llvm.insertvalue %4, %1[0] : !llvm.array<2 x vector<4xf32>> 
  %6 = llvm.extractvalue %0[1] : !llvm.array<2 x vector<4xf32>> 
  %7 = llvm.extractvalue %0[1] : !llvm.array<2 x vector<4xf32>> 
  %8 = llvm.fmul %6, %7 : vector<4xf32>
  %9 = llvm.insertvalue %8, %5[1] : !llvm.array<2 x vector<4xf32>> 
  %10 = builtin.unrealized_conversion_cast %9 : !llvm.array<2 x vector<4xf32>> to vector<2x4xf32>
  return %10 : vector<2x4xf32>
}

// -----
// pattern: arith-negf-to-llvm
// pass: --convert-arith-to-llvm
//
// LLVM can't compute with floats of 8 bits, so that op stays.

func.func @negate(%x: f32, %tiny: f8E5M2) -> (f32, f8E5M2) {
  %negated = arith.negf %x : f32
  %stays = arith.negf %tiny : f8E5M2
  return %negated, %stays : f32, f8E5M2
}

// OUTPUT:
func.func @negate(%arg0: f32, %arg1: f8E5M2) -> (f32, f8E5M2) {
  %0 = llvm.fneg %arg0 : f32
  %1 = arith.negf %arg1 : f8E5M2
  return %0, %1 : f32, f8E5M2
}

// -----
// pattern: arith-maximumf-to-llvm arith-minimumf-to-llvm arith-maxnumf-to-llvm arith-minnumf-to-llvm
// pass: --convert-arith-to-llvm
//
// Each has an intrinsic that treats NaN as it does.

func.func @extremes(%x: f32, %y: f32) -> (f32, f32, f32, f32) {
  %maximumf = arith.maximumf %x, %y : f32
  %minimumf = arith.minimumf %x, %y : f32
  %maxnumf = arith.maxnumf %x, %y : f32
  %minnumf = arith.minnumf %x, %y : f32
  return %maximumf, %minimumf, %maxnumf, %minnumf : f32, f32, f32, f32
}

// OUTPUT:
func.func @extremes(%arg0: f32, %arg1: f32) -> (f32, f32, f32, f32) {
  %0 = llvm.intr.maximum(%arg0, %arg1) : (f32, f32) -> f32
  %1 = llvm.intr.minimum(%arg0, %arg1) : (f32, f32) -> f32
  %2 = llvm.intr.maxnum(%arg0, %arg1) : (f32, f32) -> f32
  %3 = llvm.intr.minnum(%arg0, %arg1) : (f32, f32) -> f32
  return %0, %1, %2, %3 : f32, f32, f32, f32
}

// -----
// pattern: arith-cmpi-to-llvm arith-cmpf-to-llvm arith-select-to-llvm
// pass: --convert-arith-to-llvm
//
// The predicates are the same. One condition selects a whole matrix at once, whereas a mask selects row by row.

func.func @smaller(%i: i32, %j: i32, %x: f32, %y: f32) -> (i1, f32) {
  %below = arith.cmpi ult, %i, %j : i32
  %less = arith.cmpf olt, %x, %y : f32
  %smaller = arith.select %less, %x, %y : f32
  return %below, %smaller : i1, f32
}

func.func @matrices(%all: i1, %each: vector<1x4xi1>, %a: vector<1x4xf32>,
    %b: vector<1x4xf32>) -> (vector<1x4xf32>, vector<1x4xf32>) {
  %whole = arith.select %all, %a, %b : vector<1x4xf32>
  %mixed = arith.select %each, %a, %b : vector<1x4xi1>, vector<1x4xf32>
  return %whole, %mixed : vector<1x4xf32>, vector<1x4xf32>
}

// OUTPUT:
func.func @smaller(%arg0: i32, %arg1: i32, %arg2: f32, %arg3: f32) -> (i1, f32) {
  %0 = llvm.icmp "ult" %arg0, %arg1 : i32
  %1 = llvm.fcmp "olt" %arg2, %arg3 : f32
  %2 = llvm.select %1, %arg2, %arg3 : i1, f32
  return %0, %2 : i1, f32
}
func.func @matrices(%arg0: i1, %arg1: vector<1x4xi1>, %arg2: vector<1x4xf32>, %arg3: vector<1x4xf32>) -> (vector<1x4xf32>, vector<1x4xf32>) {
  %0 = builtin.unrealized_conversion_cast %arg1 : vector<1x4xi1> to !llvm.array<1 x vector<4xi1>>
  %1 = builtin.unrealized_conversion_cast %arg3 : vector<1x4xf32> to !llvm.array<1 x vector<4xf32>>
  %2 = builtin.unrealized_conversion_cast %arg2 : vector<1x4xf32> to !llvm.array<1 x vector<4xf32>>
  %3 = llvm.select %arg0, %2, %1 : i1, !llvm.array<1 x vector<4xf32>>
  %4 = builtin.unrealized_conversion_cast %3 : !llvm.array<1 x vector<4xf32>> to vector<1x4xf32>
  %5 = llvm.mlir.poison : !llvm.array<1 x vector<4xf32>>
  %6 = llvm.extractvalue %0[0] : !llvm.array<1 x vector<4xi1>> 
  %7 = llvm.extractvalue %2[0] : !llvm.array<1 x vector<4xf32>> 
  %8 = llvm.extractvalue %1[0] : !llvm.array<1 x vector<4xf32>> 
  %9 = llvm.select %6, %7, %8 : vector<4xi1>, vector<4xf32>
  %10 = llvm.insertvalue %9, %5[0] : !llvm.array<1 x vector<4xf32>> 
  %11 = builtin.unrealized_conversion_cast %10 : !llvm.array<1 x vector<4xf32>> to vector<1x4xf32>
  return %4, %11 : vector<1x4xf32>, vector<1x4xf32>
}

// -----
// pattern: arith-extsi-to-llvm arith-extui-to-llvm arith-trunci-to-llvm
// pass: --convert-arith-to-llvm
//
// Each change of width is one instruction.

func.func @widths(%x: i16) -> (i32, i32, i8) {
  %signed = arith.extsi %x : i16 to i32
  %unsigned = arith.extui %x : i16 to i32
  %low = arith.trunci %x : i16 to i8
  return %signed, %unsigned, %low : i32, i32, i8
}

// OUTPUT:
func.func @widths(%arg0: i16) -> (i32, i32, i8) {
  %0 = llvm.sext %arg0 : i16 to i32
  %1 = llvm.zext %arg0 : i16 to i32
  %2 = llvm.trunc %arg0 : i16 to i8
  return %0, %1, %2 : i32, i32, i8
}

// -----
// pattern: arith-extf-to-llvm arith-truncf-to-llvm
// pass: --convert-arith-to-llvm
//
// A stated rounding mode needs the constrained intrinsic.

func.func @widths(%x: f32) -> (f64, f16, f16) {
  %wide = arith.extf %x : f32 to f64
  %nearest = arith.truncf %x : f32 to f16
  %down = arith.truncf %x downward : f32 to f16
  return %wide, %nearest, %down : f64, f16, f16
}

// OUTPUT:
func.func @widths(%arg0: f32) -> (f64, f16, f16) {
  %0 = llvm.fpext %arg0 : f32 to f64
  %1 = llvm.fptrunc %arg0 : f32 to f16
  %2 = llvm.intr.experimental.constrained.fptrunc %arg0 downward ignore : f32 to f16
  return %0, %1, %2 : f64, f16, f16
}

// -----
// pattern: arith-sitofp-to-llvm arith-uitofp-to-llvm arith-fptosi-to-llvm arith-fptoui-to-llvm
// pass: --convert-arith-to-llvm
//
// The conversions between integers and floats keep their names.

func.func @convert(%i: i32, %x: f32) -> (f32, f32, i32, i32) {
  %of_signed = arith.sitofp %i : i32 to f32
  %of_unsigned = arith.uitofp %i : i32 to f32
  %signed = arith.fptosi %x : f32 to i32
  %unsigned = arith.fptoui %x : f32 to i32
  return %of_signed, %of_unsigned, %signed, %unsigned : f32, f32, i32, i32
}

// OUTPUT:
func.func @convert(%arg0: i32, %arg1: f32) -> (f32, f32, i32, i32) {
  %0 = llvm.sitofp %arg0 : i32 to f32
  %1 = llvm.uitofp %arg0 : i32 to f32
  %2 = llvm.fptosi %arg1 : f32 to i32
  %3 = llvm.fptoui %arg1 : f32 to i32
  return %0, %1, %2, %3 : f32, f32, i32, i32
}

// -----
// pattern: arith-constant-to-llvm
// pass: --convert-arith-to-llvm
//
// The attribute keeps its own type, and the result gets the converted one.

func.func @constants() -> (index, vector<2x2xf32>) {
  %one = arith.constant 1 : index
  %matrix = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : vector<2x2xf32>
  return %one, %matrix : index, vector<2x2xf32>
}

// OUTPUT:
func.func @constants() -> (index, vector<2x2xf32>) {
  %0 = llvm.mlir.constant(1 : index) : i64
  %1 = builtin.unrealized_conversion_cast %0 : i64 to index
  %2 = llvm.mlir.constant(dense<[[1.000000e+00, 2.000000e+00], [3.000000e+00, 4.000000e+00]]> : vector<2x2xf32>) : !llvm.array<2 x vector<2xf32>>
  %3 = builtin.unrealized_conversion_cast %2 : !llvm.array<2 x vector<2xf32>> to vector<2x2xf32>
  return %1, %3 : index, vector<2x2xf32>
}

// -----
// pattern: arith-bitcast-to-llvm
// pass: --convert-arith-to-llvm
//
// A float of 8 bits is already an `i8` in LLVM.

func.func @bits(%x: f32, %tiny: f8E5M2) -> (i32, i8) {
  %word = arith.bitcast %x : f32 to i32
  %byte = arith.bitcast %tiny : f8E5M2 to i8
  return %word, %byte : i32, i8
}

// OUTPUT:
func.func @bits(%arg0: f32, %arg1: f8E5M2) -> (i32, i8) {
  %0 = builtin.unrealized_conversion_cast %arg1 : f8E5M2 to i8
  %1 = llvm.bitcast %arg0 : f32 to i32
  return %1, %0 : i32, i8
}

// -----
// pattern: arith-index-cast-to-llvm arith-index-castui-to-llvm
// pass: --convert-arith-to-llvm
//
// Once the width of an index is known, a cast extends, truncates, or does nothing.

func.func @casts(%x: i32, %i: index) -> (index, index, i32, i64) {
  %signed = arith.index_cast %x : i32 to index
  %unsigned = arith.index_castui %x : i32 to index
  %low = arith.index_cast %i : index to i32
  %same = arith.index_cast %i : index to i64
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
// pattern: arith-addui-extended-to-llvm
// pass: --convert-arith-to-llvm
//
// The intrinsic gives the sum and the carry in a struct.

func.func @add(%x: i32, %y: i32) -> (i32, i1) {
  %sum, %carry = arith.addui_extended %x, %y : i32, i1
  return %sum, %carry : i32, i1
}

// OUTPUT:
func.func @add(%arg0: i32, %arg1: i32) -> (i32, i1) {
  %0 = "llvm.intr.uadd.with.overflow"(%arg0, %arg1) : (i32, i32) -> !llvm.struct<(i32, i1)>
  %1 = llvm.extractvalue %0[0] : !llvm.struct<(i32, i1)> 
  %2 = llvm.extractvalue %0[1] : !llvm.struct<(i32, i1)> 
  return %1, %2 : i32, i1
}

// -----
// pattern: arith-mulsi-extended-to-llvm arith-mului-extended-to-llvm
// pass: --convert-arith-to-llvm
//
// The two differ only in how they extend the factors.

func.func @signed(%x: i32, %y: i32) -> (i32, i32) {
  %low, %high = arith.mulsi_extended %x, %y : i32
  return %low, %high : i32, i32
}

func.func @unsigned(%x: i32, %y: i32) -> (i32, i32) {
  %low, %high = arith.mului_extended %x, %y : i32
  return %low, %high : i32, i32
}

// OUTPUT:
func.func @signed(%arg0: i32, %arg1: i32) -> (i32, i32) {
  %0 = llvm.sext %arg0 : i32 to i64
  %1 = llvm.sext %arg1 : i32 to i64
  %2 = llvm.mul %0, %1 : i64
  %3 = llvm.trunc %2 : i64 to i32
  %4 = llvm.mlir.constant(32 : i64) : i64
  %5 = llvm.lshr %2, %4 : i64
  %6 = llvm.trunc %5 : i64 to i32
  return %3, %6 : i32, i32
}
func.func @unsigned(%arg0: i32, %arg1: i32) -> (i32, i32) {
  %0 = llvm.zext %arg0 : i32 to i64
  %1 = llvm.zext %arg1 : i32 to i64
  %2 = llvm.mul %0, %1 : i64
  %3 = llvm.trunc %2 : i64 to i32
  %4 = llvm.mlir.constant(32 : i64) : i64
  %5 = llvm.lshr %2, %4 : i64
  %6 = llvm.trunc %5 : i64 to i32
  return %3, %6 : i32, i32
}

// -----
// pattern: arith-constant-to-llvm arith-index-cast-to-llvm arith-addui-extended-to-llvm
// pass: --convert-arith-to-llvm
//
// An op with two results takes both from each row. LLVM has no tensors, and the elements of a buffer can't change their
// width in place.

func.func @matrix(%m: vector<1x2xi32>, %i: index)
    -> (vector<1x2xi32>, vector<1x2xi1>, i32, i32) {
  %sums, %carries = arith.addui_extended %m, %m : vector<1x2xi32>, vector<1x2xi1>
  %one = arith.constant 1 : i32
  %low = arith.index_cast %i : index to i32
  return %sums, %carries, %one, %low : vector<1x2xi32>, vector<1x2xi1>, i32, i32
}

func.func @stay(%buffer: memref<4xindex>) -> (tensor<4xi32>, memref<4xi32>, memref<4xi32>) {
  %tensor = arith.constant dense<1> : tensor<4xi32>
  %constant = arith.constant dense<1> : memref<4xi32>
  %narrow = arith.index_cast %buffer : memref<4xindex> to memref<4xi32>
  return %tensor, %constant, %narrow : tensor<4xi32>, memref<4xi32>, memref<4xi32>
}

// OUTPUT:
func.func @matrix(%arg0: vector<1x2xi32>, %arg1: index) -> (vector<1x2xi32>, vector<1x2xi1>, i32, i32) {
  %0 = builtin.unrealized_conversion_cast %arg1 : index to i64
  %1 = builtin.unrealized_conversion_cast %arg0 : vector<1x2xi32> to !llvm.array<1 x vector<2xi32>>
  %2 = llvm.mlir.poison : !llvm.array<1 x vector<2xi32>>
  %3 = llvm.extractvalue %1[0] : !llvm.array<1 x vector<2xi32>> 
  %4 = llvm.extractvalue %1[0] : !llvm.array<1 x vector<2xi32>> 
  %5 = "llvm.intr.uadd.with.overflow"(%3, %4) : (vector<2xi32>, vector<2xi32>) -> !llvm.struct<(vector<2xi32>, vector<2xi1>)>
  %6 = llvm.extractvalue %5[0] : !llvm.struct<(vector<2xi32>, vector<2xi1>)> 
  %7 = llvm.extractvalue %5[1] : !llvm.struct<(vector<2xi32>, vector<2xi1>)> 
  %8 = llvm.insertvalue %6, %2[0] : !llvm.array<1 x vector<2xi32>> 
  %9 = builtin.unrealized_conversion_cast %8 : !llvm.array<1 x vector<2xi32>> to vector<1x2xi32>
  %10 = llvm.mlir.poison : !llvm.array<1 x vector<2xi1>>
  %11 = llvm.insertvalue %7, %10[0] : !llvm.array<1 x vector<2xi1>> 
  %12 = builtin.unrealized_conversion_cast %11 : !llvm.array<1 x vector<2xi1>> to vector<1x2xi1>
  %13 = llvm.mlir.constant(1 : i32) : i32
  %14 = llvm.trunc %0 : i64 to i32
  return %9, %12, %13, %14 : vector<1x2xi32>, vector<1x2xi1>, i32, i32
}
func.func @stay(%arg0: memref<4xindex>) -> (tensor<4xi32>, memref<4xi32>, memref<4xi32>) {
  %cst = arith.constant dense<1> : tensor<4xi32>
  %cst_0 = arith.constant dense<1> : memref<4xi32>
  %0 = arith.index_cast %arg0 : memref<4xindex> to memref<4xi32>
  return %cst, %cst_0, %0 : tensor<4xi32>, memref<4xi32>, memref<4xi32>
}
