// pattern: vector-extract-to-llvm vector-insert-to-llvm
// pass: --convert-vector-to-llvm
//
// A matrix is an array of rows. A lane may be picked by a value, but a row may not, so that op stays.

func.func @read(%m: vector<2x4xf32>, %i: index) -> (vector<4xf32>, f32, vector<4xf32>) {
  %row = vector.extract %m[1] : vector<4xf32> from vector<2x4xf32>
  %lane = vector.extract %m[0, %i] : f32 from vector<2x4xf32>
  %stays = vector.extract %m[%i] : vector<4xf32> from vector<2x4xf32>
  return %row, %lane, %stays : vector<4xf32>, f32, vector<4xf32>
}

func.func @write(%m: vector<2x4xf32>, %row: vector<4xf32>, %x: f32) -> vector<2x4xf32> {
  %with_row = vector.insert %row, %m[1] : vector<4xf32> into vector<2x4xf32>
  %with_both = vector.insert %x, %with_row[0, 2] : f32 into vector<2x4xf32>
  return %with_both : vector<2x4xf32>
}

// OUTPUT:
func.func @read(%arg0: vector<2x4xf32>, %arg1: index) -> (vector<4xf32>, f32, vector<4xf32>) {
  %0 = builtin.unrealized_conversion_cast %arg1 : index to i64
  %1 = builtin.unrealized_conversion_cast %arg0 : vector<2x4xf32> to !llvm.array<2 x vector<4xf32>>
  %2 = llvm.extractvalue %1[1] : !llvm.array<2 x vector<4xf32>> 
  %3 = llvm.extractvalue %1[0] : !llvm.array<2 x vector<4xf32>> 
  %4 = llvm.extractelement %3[%0 : i64] : vector<4xf32>
  %5 = vector.extract %arg0[%arg1] : vector<4xf32> from vector<2x4xf32>
  return %2, %4, %5 : vector<4xf32>, f32, vector<4xf32>
}
func.func @write(%arg0: vector<2x4xf32>, %arg1: vector<4xf32>, %arg2: f32) -> vector<2x4xf32> {
  %0 = builtin.unrealized_conversion_cast %arg0 : vector<2x4xf32> to !llvm.array<2 x vector<4xf32>>
  %1 = llvm.insertvalue %arg1, %0[1] : !llvm.array<2 x vector<4xf32>> 
  %2 = llvm.mlir.constant(2 : i64) : i64
  %3 = llvm.extractvalue %1[0] : !llvm.array<2 x vector<4xf32>> 
  %4 = llvm.insertelement %arg2, %3[%2 : i64] : vector<4xf32>
  %5 = llvm.insertvalue %4, %1[0] : !llvm.array<2 x vector<4xf32>> 
  %6 = builtin.unrealized_conversion_cast %5 : !llvm.array<2 x vector<4xf32>> to vector<2x4xf32>
  return %6 : vector<2x4xf32>
}

// -----
// pattern: vector-broadcast-to-llvm
// pass: --convert-vector-to-llvm
//
// A vector of rank 0 becomes one of a single lane. The rows of a matrix share one shuffle.

func.func @splats(%x: f32) -> (vector<f32>, vector<4xf32>, vector<2x4xf32>) {
  %point = vector.broadcast %x : f32 to vector<f32>
  %row = vector.broadcast %x : f32 to vector<4xf32>
  %rows = vector.broadcast %x : f32 to vector<2x4xf32>
  return %point, %row, %rows : vector<f32>, vector<4xf32>, vector<2x4xf32>
}

// OUTPUT:
func.func @splats(%arg0: f32) -> (vector<f32>, vector<4xf32>, vector<2x4xf32>) {
  %0 = llvm.mlir.poison : vector<1xf32>
  %1 = llvm.mlir.constant(0 : i32) : i32
  %2 = llvm.insertelement %arg0, %0[%1 : i32] : vector<1xf32>
  %3 = builtin.unrealized_conversion_cast %2 : vector<1xf32> to vector<f32>
  %4 = llvm.mlir.poison : vector<4xf32>
  %5 = llvm.mlir.constant(0 : i32) : i32
  %6 = llvm.insertelement %arg0, %4[%5 : i32] : vector<4xf32>
  %7 = llvm.shufflevector %6, %4 [0, 0, 0, 0] : vector<4xf32> 
  %8 = llvm.mlir.poison : vector<4xf32>
  %9 = llvm.mlir.constant(0 : i32) : i32
  %10 = llvm.insertelement %arg0, %8[%9 : i32] : vector<4xf32>
  %11 = llvm.shufflevector %10, %10 [0, 0, 0, 0] : vector<4xf32> 
  %12 = llvm.mlir.poison : !llvm.array<2 x vector<4xf32>>
  %13 = llvm.insertvalue %11, %12[0] : !llvm.array<2 x vector<4xf32>> 
  %14 = llvm.insertvalue %11, %13[1] : !llvm.array<2 x vector<4xf32>> 
  %15 = builtin.unrealized_conversion_cast %14 : !llvm.array<2 x vector<4xf32>> to vector<2x4xf32>
  return %3, %7, %15 : vector<f32>, vector<4xf32>, vector<2x4xf32>
}

// -----
// pattern: vector-shuffle-to-llvm
// pass: --convert-vector-to-llvm
//
// `llvm.shufflevector` needs two rows of one type.

func.func @alike(%a: vector<2xf32>, %b: vector<2xf32>) -> vector<2xf32> {
  %mixed = vector.shuffle %a, %b [3, 0] : vector<2xf32>, vector<2xf32>
  return %mixed : vector<2xf32>
}

func.func @unlike(%a: vector<2xf32>, %b: vector<3xf32>) -> vector<3xf32> {
  %mixed = vector.shuffle %a, %b [4, -1, 0] : vector<2xf32>, vector<3xf32>
  return %mixed : vector<3xf32>
}

func.func @rows(%a: vector<2x4xf32>, %b: vector<2x4xf32>) -> vector<2x4xf32> {
  %mixed = vector.shuffle %a, %b [3, 0] : vector<2x4xf32>, vector<2x4xf32>
  return %mixed : vector<2x4xf32>
}

// OUTPUT:
func.func @alike(%arg0: vector<2xf32>, %arg1: vector<2xf32>) -> vector<2xf32> {
  %0 = llvm.shufflevector %arg0, %arg1 [3, 0] : vector<2xf32> 
  return %0 : vector<2xf32>
}
func.func @unlike(%arg0: vector<2xf32>, %arg1: vector<3xf32>) -> vector<3xf32> {
  %0 = llvm.mlir.poison : vector<3xf32>
  %1 = llvm.mlir.constant(2 : index) : i64
  %2 = llvm.extractelement %arg1[%1 : i64] : vector<3xf32>
  %3 = llvm.mlir.constant(0 : index) : i64
  %4 = llvm.insertelement %2, %0[%3 : i64] : vector<3xf32>
  %5 = llvm.mlir.constant(0 : index) : i64
  %6 = llvm.extractelement %arg0[%5 : i64] : vector<2xf32>
  %7 = llvm.mlir.constant(2 : index) : i64
  %8 = llvm.insertelement %6, %4[%7 : i64] : vector<3xf32>
  return %8 : vector<3xf32>
}
func.func @rows(%arg0: vector<2x4xf32>, %arg1: vector<2x4xf32>) -> vector<2x4xf32> {
  %0 = builtin.unrealized_conversion_cast %arg1 : vector<2x4xf32> to !llvm.array<2 x vector<4xf32>>
  %1 = builtin.unrealized_conversion_cast %arg0 : vector<2x4xf32> to !llvm.array<2 x vector<4xf32>>
  %2 = llvm.mlir.poison : !llvm.array<2 x vector<4xf32>>
  %3 = llvm.extractvalue %0[1] : !llvm.array<2 x vector<4xf32>> 
  %4 = llvm.insertvalue %3, %2[0] : !llvm.array<2 x vector<4xf32>> 
  %5 = llvm.extractvalue %1[0] : !llvm.array<2 x vector<4xf32>> 
  %6 = llvm.insertvalue %5, %4[1] : !llvm.array<2 x vector<4xf32>> 
  %7 = builtin.unrealized_conversion_cast %6 : !llvm.array<2 x vector<4xf32>> to vector<2x4xf32>
  return %7 : vector<2x4xf32>
}

// -----
// pattern: vector-from-elements-to-llvm vector-to-elements-to-llvm
// pass: --convert-vector-to-llvm
//
// A lane that nothing uses is not extracted.

func.func @ends(%v: vector<3xf32>) -> vector<2xf32> {
  %first, %middle, %last = vector.to_elements %v : vector<3xf32>
  %ends = vector.from_elements %last, %first : vector<2xf32>
  return %ends : vector<2xf32>
}

// OUTPUT:
func.func @ends(%arg0: vector<3xf32>) -> vector<2xf32> {
  %0 = llvm.mlir.constant(0 : i64) : i64
  %1 = llvm.extractelement %arg0[%0 : i64] : vector<3xf32>
  %2 = llvm.mlir.constant(2 : i64) : i64
  %3 = llvm.extractelement %arg0[%2 : i64] : vector<3xf32>
  %4 = llvm.mlir.poison : vector<2xf32>
  %5 = llvm.mlir.constant(0 : i64) : i64
  %6 = llvm.insertelement %3, %4[%5 : i64] : vector<2xf32>
  %7 = llvm.mlir.constant(1 : i64) : i64
  %8 = llvm.insertelement %1, %6[%7 : i64] : vector<2xf32>
  return %8 : vector<2xf32>
}

// -----
// pattern: vector-interleave-to-llvm vector-deinterleave-to-llvm
// pass: --convert-vector-to-llvm
//
// A shuffle can't list the lanes of a scalable vector.

func.func @fixed(%v: vector<4xf32>) -> vector<4xf32> {
  %evens, %odds = vector.deinterleave %v : vector<4xf32> -> vector<2xf32>
  %swapped = vector.interleave %odds, %evens : vector<2xf32> -> vector<4xf32>
  return %swapped : vector<4xf32>
}

func.func @scalable(%v: vector<[4]xf32>) -> vector<[4]xf32> {
  %evens, %odds = vector.deinterleave %v : vector<[4]xf32> -> vector<[2]xf32>
  %swapped = vector.interleave %odds, %evens : vector<[2]xf32> -> vector<[4]xf32>
  return %swapped : vector<[4]xf32>
}

// OUTPUT:
func.func @fixed(%arg0: vector<4xf32>) -> vector<4xf32> {
  %0 = llvm.mlir.poison : vector<4xf32>
  %1 = llvm.shufflevector %arg0, %0 [0, 2] : vector<4xf32> 
  %2 = llvm.shufflevector %arg0, %0 [1, 3] : vector<4xf32> 
  %3 = llvm.shufflevector %2, %1 [0, 2, 1, 3] : vector<2xf32> 
  return %3 : vector<4xf32>
}
func.func @scalable(%arg0: vector<[4]xf32>) -> vector<[4]xf32> {
  %0 = "llvm.intr.vector.deinterleave2"(%arg0) : (vector<[4]xf32>) -> !llvm.struct<(vector<[2]xf32>, vector<[2]xf32>)>
  %1 = llvm.extractvalue %0[0] : !llvm.struct<(vector<[2]xf32>, vector<[2]xf32>)> 
  %2 = llvm.extractvalue %0[1] : !llvm.struct<(vector<[2]xf32>, vector<[2]xf32>)> 
  %3 = "llvm.intr.vector.interleave2"(%2, %1) : (vector<[2]xf32>, vector<[2]xf32>) -> vector<[4]xf32>
  return %3 : vector<[4]xf32>
}

// -----
// pattern: vector-bitcast-to-llvm vector-fma-to-llvm
// pass: --convert-vector-to-llvm
//
// On a row, each is one op. A matrix must be taken apart first, by `unroll-fma` or `unroll-bitcast`.

func.func @rows(%a: vector<4xf32>, %b: vector<4xf32>, %m: vector<2x4xf32>)
    -> (vector<2xi64>, vector<2x4xf32>) {
  %sum = vector.fma %a, %a, %b : vector<4xf32>
  %bits = vector.bitcast %sum : vector<4xf32> to vector<2xi64>
  %stays = vector.fma %m, %m, %m : vector<2x4xf32>
  return %bits, %stays : vector<2xi64>, vector<2x4xf32>
}

// OUTPUT:
func.func @rows(%arg0: vector<4xf32>, %arg1: vector<4xf32>, %arg2: vector<2x4xf32>) -> (vector<2xi64>, vector<2x4xf32>) {
  %0 = llvm.intr.fmuladd(%arg0, %arg0, %arg1) : (vector<4xf32>, vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  %1 = llvm.bitcast %0 : vector<4xf32> to vector<2xi64>
  %2 = vector.fma %arg2, %arg2, %arg2 : vector<2x4xf32>
  return %1, %2 : vector<2xi64>, vector<2x4xf32>
}

// -----
// pattern: vector-vscale-to-llvm vector-step-to-llvm
// pass: --convert-vector-to-llvm
//
// Both depend on the processor, so they are intrinsics.

func.func @scalable() -> (index, vector<[4]xindex>) {
  %vscale = vector.vscale
  %lanes = vector.step : vector<[4]xindex>
  return %vscale, %lanes : index, vector<[4]xindex>
}

// OUTPUT:
func.func @scalable() -> (index, vector<[4]xindex>) {
  %0 = "llvm.intr.vscale"() : () -> i64
  %1 = builtin.unrealized_conversion_cast %0 : i64 to index
  %2 = llvm.intr.stepvector : vector<[4]xi64>
  %3 = builtin.unrealized_conversion_cast %2 : vector<[4]xi64> to vector<[4]xindex>
  return %1, %3 : index, vector<[4]xindex>
}

// -----
// pattern: vector-create-mask-to-llvm vector-broadcast-to-llvm
// pass: --convert-vector-to-llvm=force-32bit-vector-indices=false
//
// The lanes' numbers come from an intrinsic, since no constant can hold them.

func.func @first(%n: index, %x: f32) -> (vector<[4]xi1>, vector<[4]xf32>) {
  %mask = vector.create_mask %n : vector<[4]xi1>
  %splat = vector.broadcast %x : f32 to vector<[4]xf32>
  return %mask, %splat : vector<[4]xi1>, vector<[4]xf32>
}

// OUTPUT:
func.func @first(%arg0: index, %arg1: f32) -> (vector<[4]xi1>, vector<[4]xf32>) {
  %0 = arith.index_cast %arg0 : index to i64
  %1 = llvm.intr.stepvector : vector<[4]xi64>
  %2 = llvm.mlir.poison : vector<[4]xi64>
  %3 = llvm.mlir.constant(0 : i32) : i32
  %4 = llvm.insertelement %0, %2[%3 : i32] : vector<[4]xi64>
  %5 = llvm.shufflevector %4, %2 [0, 0, 0, 0] : vector<[4]xi64> 
  %6 = arith.cmpi slt, %1, %5 : vector<[4]xi64>
  %7 = llvm.mlir.poison : vector<[4]xf32>
  %8 = llvm.mlir.constant(0 : i32) : i32
  %9 = llvm.insertelement %arg1, %7[%8 : i32] : vector<[4]xf32>
  %10 = llvm.shufflevector %9, %7 [0, 0, 0, 0] : vector<[4]xf32> 
  return %6, %10 : vector<[4]xi1>, vector<[4]xf32>
}

// -----
// pattern: vector-scalable-extract-to-llvm vector-scalable-insert-to-llvm
// pass: --convert-vector-to-llvm
//
// LLVM has the same two ops.

func.func @repeat_first_pair(%v: vector<[4]xf32>) -> vector<[4]xf32> {
  %pair = vector.scalable.extract %v[0] : vector<2xf32> from vector<[4]xf32>
  %repeated = vector.scalable.insert %pair, %v[2] : vector<2xf32> into vector<[4]xf32>
  return %repeated : vector<[4]xf32>
}

// OUTPUT:
func.func @repeat_first_pair(%arg0: vector<[4]xf32>) -> vector<[4]xf32> {
  %0 = llvm.intr.vector.extract %arg0[0] : vector<2xf32> from vector<[4]xf32>
  %1 = llvm.intr.vector.insert %0, %arg0[2] : vector<2xf32> into vector<[4]xf32>
  return %1 : vector<[4]xf32>
}

// -----
// pattern: vector-reduction-to-llvm
// pass: --convert-vector-to-llvm
//
// A sum or product of floats goes in order, so its intrinsic takes the accumulator. The others are combined with it
// afterwards.

func.func @floats(%v: vector<4xf32>, %acc: f32) -> (f32, f32, f32) {
  %sum = vector.reduction <add>, %v, %acc : vector<4xf32> into f32
  %product = vector.reduction <mul>, %v : vector<4xf32> into f32
  %largest = vector.reduction <maximumf>, %v, %acc : vector<4xf32> into f32
  return %sum, %product, %largest : f32, f32, f32
}

func.func @integers(%v: vector<4xi32>, %acc: i32) -> (i32, i32, i32) {
  %sum = vector.reduction <add>, %v, %acc : vector<4xi32> into i32
  %parity = vector.reduction <xor>, %v : vector<4xi32> into i32
  %smallest = vector.reduction <minsi>, %v, %acc : vector<4xi32> into i32
  return %sum, %parity, %smallest : i32, i32, i32
}

// OUTPUT:
func.func @floats(%arg0: vector<4xf32>, %arg1: f32) -> (f32, f32, f32) {
  %0 = "llvm.intr.vector.reduce.fadd"(%arg1, %arg0) <{fastmathFlags = #llvm.fastmath<none>}> : (f32, vector<4xf32>) -> f32
  %1 = llvm.mlir.constant(1.000000e+00 : f32) : f32
  %2 = "llvm.intr.vector.reduce.fmul"(%1, %arg0) <{fastmathFlags = #llvm.fastmath<none>}> : (f32, vector<4xf32>) -> f32
  %3 = llvm.intr.vector.reduce.fmaximum(%arg0) : (vector<4xf32>) -> f32
  %4 = llvm.intr.maximum(%3, %arg1) : (f32, f32) -> f32
  return %0, %2, %4 : f32, f32, f32
}
func.func @integers(%arg0: vector<4xi32>, %arg1: i32) -> (i32, i32, i32) {
  %0 = "llvm.intr.vector.reduce.add"(%arg0) : (vector<4xi32>) -> i32
  %1 = llvm.add %arg1, %0 : i32
  %2 = "llvm.intr.vector.reduce.xor"(%arg0) : (vector<4xi32>) -> i32
  %3 = "llvm.intr.vector.reduce.smin"(%arg0) : (vector<4xi32>) -> i32
  %4 = llvm.icmp "sle" %arg1, %3 : i32
  %5 = llvm.select %4, %arg1, %3 : i1, i32
  return %1, %2, %5 : i32, i32, i32
}

// -----
// pattern: vector-mask-to-llvm
// pass: --convert-vector-to-llvm
//
// The predicated intrinsics start from the accumulator or a neutral value, which is NaN for `maxnumf` and `minnumf`.
// `maximumf` has none, so its idle lanes are filled in.

func.func @masked(%v: vector<4xf32>, %acc: f32, %mask: vector<4xi1>)
    -> (f32, f32, f32, f32) {
  %sum = vector.mask %mask { vector.reduction <add>, %v, %acc : vector<4xf32> into f32 }
      : vector<4xi1> -> f32
  %high = vector.mask %mask { vector.reduction <maxnumf>, %v : vector<4xf32> into f32 }
      : vector<4xi1> -> f32
  %low = vector.mask %mask { vector.reduction <minnumf>, %v : vector<4xf32> into f32 }
      : vector<4xi1> -> f32
  %peak = vector.mask %mask { vector.reduction <maximumf>, %v : vector<4xf32> into f32 }
      : vector<4xi1> -> f32
  return %sum, %high, %low, %peak : f32, f32, f32, f32
}

// OUTPUT:
func.func @masked(%arg0: vector<4xf32>, %arg1: f32, %arg2: vector<4xi1>) -> (f32, f32, f32, f32) {
  %0 = llvm.mlir.constant(4 : i32) : i32
  %1 = "llvm.intr.vp.reduce.fadd"(%arg1, %arg0, %arg2, %0) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
  %2 = llvm.mlir.constant(0x7FC00000 : f32) : f32
  %3 = llvm.mlir.constant(4 : i32) : i32
  %4 = "llvm.intr.vp.reduce.fmax"(%2, %arg0, %arg2, %3) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
  %5 = llvm.mlir.constant(0xFFC00000 : f32) : f32
  %6 = llvm.mlir.constant(4 : i32) : i32
  %7 = "llvm.intr.vp.reduce.fmin"(%5, %arg0, %arg2, %6) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
  %8 = llvm.mlir.constant(dense<0xFF800000> : vector<4xf32>) : vector<4xf32>
  %9 = llvm.select %arg2, %arg0, %8 : vector<4xi1>, vector<4xf32>
  %10 = llvm.intr.vector.reduce.fmaximum(%9) : (vector<4xf32>) -> f32
  return %1, %4, %7, %10 : f32, f32, f32, f32
}

// -----
// pattern: vector-print-to-llvm
// pass: --convert-vector-to-llvm
//
// Integers are widened to 64 bits, and floats of 16 bits are passed as their bits. A vector needs
// `--convert-vector-to-scf` first.

func.func @scalars(%x: f32, %half: f16, %n: i8, %flag: i1, %i: index, %v: vector<4xf32>) {
  vector.print %x : f32
  vector.print %half : f16 punctuation <comma>
  vector.print %n : i8 punctuation <no_punctuation>
  vector.print %flag : i1 punctuation <open>
  vector.print %i : index punctuation <close>
  vector.print str "ok"
  vector.print %v : vector<4xf32>
  return
}

// OUTPUT:
llvm.func @printString(!llvm.ptr)
llvm.mlir.global private constant @vector_print_str(dense<[111, 107, 0]> : tensor<3xi8>) {addr_space = 0 : i32} : !llvm.array<3 x i8>
llvm.func @printClose()
llvm.func @printU64(i64)
llvm.func @printOpen()
llvm.func @printI64(i64)
llvm.func @printComma()
llvm.func @printF16(i16)
llvm.func @printNewline()
llvm.func @printF32(f32)
func.func @scalars(%arg0: f32, %arg1: f16, %arg2: i8, %arg3: i1, %arg4: index, %arg5: vector<4xf32>) {
  %0 = builtin.unrealized_conversion_cast %arg4 : index to i64
  llvm.call @printF32(%arg0) : (f32) -> ()
  llvm.call @printNewline() : () -> ()
  %1 = llvm.bitcast %arg1 : f16 to i16
  llvm.call @printF16(%1) : (i16) -> ()
  llvm.call @printComma() : () -> ()
  %2 = arith.extsi %arg2 : i8 to i64
  llvm.call @printI64(%2) : (i64) -> ()
  %3 = arith.extui %arg3 : i1 to i64
  llvm.call @printI64(%3) : (i64) -> ()
  llvm.call @printOpen() : () -> ()
  llvm.call @printU64(%0) : (i64) -> ()
  llvm.call @printClose() : () -> ()
  %4 = llvm.mlir.addressof @vector_print_str : !llvm.ptr
  %5 = llvm.getelementptr %4[0] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<3 x i8>
  llvm.call @printString(%5) : (!llvm.ptr) -> ()
  vector.print %arg5 : vector<4xf32>
  return
}

// -----
// pattern: vector-type-cast-to-llvm
// pass: --convert-vector-to-llvm
//
// The pointers stay, and the sizes are the new type's.

func.func @whole(%buffer: memref<4xf32>) -> memref<vector<4xf32>> {
  %cell = vector.type_cast %buffer : memref<4xf32> to memref<vector<4xf32>>
  return %cell : memref<vector<4xf32>>
}

// OUTPUT:
func.func @whole(%arg0: memref<4xf32>) -> memref<vector<4xf32>> {
  %0 = builtin.unrealized_conversion_cast %arg0 : memref<4xf32> to !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %1 = llvm.extractvalue %0[0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %2 = llvm.extractvalue %0[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %3 = llvm.mlir.constant(0 : index) : i64
  %4 = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64)>
  %5 = llvm.insertvalue %1, %4[0] : !llvm.struct<(ptr, ptr, i64)> 
  %6 = llvm.insertvalue %2, %5[1] : !llvm.struct<(ptr, ptr, i64)> 
  %7 = llvm.insertvalue %3, %6[2] : !llvm.struct<(ptr, ptr, i64)> 
  %8 = builtin.unrealized_conversion_cast %7 : !llvm.struct<(ptr, ptr, i64)> to memref<vector<4xf32>>
  return %8 : memref<vector<4xf32>>
}

// -----
// pattern: vector-load-to-llvm vector-store-to-llvm
// pass: --convert-vector-to-llvm
//
// Only the alignment of an element is assumed, unless the op states more.

func.func @copy(%buffer: memref<8xf32>, %i: index, %j: index) {
  %v = vector.load %buffer[%i] : memref<8xf32>, vector<4xf32>
  vector.store %v, %buffer[%j] {alignment = 16} : memref<8xf32>, vector<4xf32>
  return
}

// OUTPUT:
func.func @copy(%arg0: memref<8xf32>, %arg1: index, %arg2: index) {
  %0 = builtin.unrealized_conversion_cast %arg2 : index to i64
  %1 = builtin.unrealized_conversion_cast %arg1 : index to i64
  %2 = builtin.unrealized_conversion_cast %arg0 : memref<8xf32> to !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %3 = llvm.extractvalue %2[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %4 = llvm.getelementptr %3[%1] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  %5 = llvm.load %4 {alignment = 4 : i64} : !llvm.ptr -> vector<4xf32>
  %6 = llvm.extractvalue %2[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %7 = llvm.getelementptr %6[%0] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  llvm.store %5, %7 {alignment = 16 : i64} : vector<4xf32>, !llvm.ptr
  return
}

// -----
// pattern: vector-maskedload-to-llvm vector-maskedstore-to-llvm
// pass: --convert-vector-to-llvm
//
// The intrinsics need adjacent elements, so an access of a strided buffer stays.

func.func @copy(%buffer: memref<8xf32>, %i: index, %j: index, %mask: vector<4xi1>,
    %else: vector<4xf32>) {
  %v = vector.maskedload %buffer[%i], %mask, %else
      : memref<8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.maskedstore %buffer[%j], %mask, %v : memref<8xf32>, vector<4xi1>, vector<4xf32>
  return
}

func.func @strided(%evens: memref<8xf32, strided<[2]>>, %i: index, %mask: vector<4xi1>,
    %v: vector<4xf32>) {
  vector.maskedstore %evens[%i], %mask, %v
      : memref<8xf32, strided<[2]>>, vector<4xi1>, vector<4xf32>
  return
}

// OUTPUT:
func.func @copy(%arg0: memref<8xf32>, %arg1: index, %arg2: index, %arg3: vector<4xi1>, %arg4: vector<4xf32>) {
  %0 = builtin.unrealized_conversion_cast %arg2 : index to i64
  %1 = builtin.unrealized_conversion_cast %arg1 : index to i64
  %2 = builtin.unrealized_conversion_cast %arg0 : memref<8xf32> to !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %3 = llvm.extractvalue %2[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %4 = llvm.getelementptr %3[%1] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  %5 = llvm.intr.masked.load %4, %arg3, %arg4 {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
  %6 = llvm.extractvalue %2[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %7 = llvm.getelementptr %6[%0] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  llvm.intr.masked.store %5, %7, %arg3 {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into !llvm.ptr
  return
}
func.func @strided(%arg0: memref<8xf32, strided<[2]>>, %arg1: index, %arg2: vector<4xi1>, %arg3: vector<4xf32>) {
  vector.maskedstore %arg0[%arg1], %arg2, %arg3 : memref<8xf32, strided<[2]>>, vector<4xi1>, vector<4xf32>
  return
}

// -----
// pattern: vector-gather-to-llvm vector-scatter-to-llvm
// pass: --convert-vector-to-llvm
//
// Adding the offsets to the address gives a vector of pointers.

func.func @copy(%buffer: memref<16xf32>, %i: index, %j: index, %offsets: vector<4xi32>,
    %mask: vector<4xi1>, %else: vector<4xf32>) {
  %v = vector.gather %buffer[%i] [%offsets], %mask, %else
      : memref<16xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.scatter %buffer[%j] [%offsets], %mask, %v
      : memref<16xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  return
}

// OUTPUT:
func.func @copy(%arg0: memref<16xf32>, %arg1: index, %arg2: index, %arg3: vector<4xi32>, %arg4: vector<4xi1>, %arg5: vector<4xf32>) {
  %0 = builtin.unrealized_conversion_cast %arg2 : index to i64
  %1 = builtin.unrealized_conversion_cast %arg1 : index to i64
  %2 = builtin.unrealized_conversion_cast %arg0 : memref<16xf32> to !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %3 = llvm.extractvalue %2[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %4 = llvm.getelementptr %3[%1] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  %5 = llvm.getelementptr %4[%arg3] : (!llvm.ptr, vector<4xi32>) -> vector<4x!llvm.ptr>, f32
  %6 = llvm.intr.masked.gather %5, %arg4, %arg5 {alignment = 4 : i32} : (vector<4x!llvm.ptr>, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
  %7 = llvm.extractvalue %2[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %8 = llvm.getelementptr %7[%0] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  %9 = llvm.getelementptr %8[%arg3] : (!llvm.ptr, vector<4xi32>) -> vector<4x!llvm.ptr>, f32
  llvm.intr.masked.scatter %6, %9, %arg4 {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into vector<4x!llvm.ptr>
  return
}

// -----
// pattern: vector-expandload-to-llvm vector-compressstore-to-llvm
// pass: --convert-vector-to-llvm
//
// These intrinsics take an alignment as an attribute of their pointer.

func.func @copy(%buffer: memref<8xf32>, %i: index, %j: index, %mask: vector<4xi1>,
    %else: vector<4xf32>) {
  %v = vector.expandload %buffer[%i], %mask, %else
      : memref<8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.compressstore %buffer[%j], %mask, %v {alignment = 16}
      : memref<8xf32>, vector<4xi1>, vector<4xf32>
  return
}

// OUTPUT:
func.func @copy(%arg0: memref<8xf32>, %arg1: index, %arg2: index, %arg3: vector<4xi1>, %arg4: vector<4xf32>) {
  %0 = builtin.unrealized_conversion_cast %arg2 : index to i64
  %1 = builtin.unrealized_conversion_cast %arg1 : index to i64
  %2 = builtin.unrealized_conversion_cast %arg0 : memref<8xf32> to !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %3 = llvm.extractvalue %2[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %4 = llvm.getelementptr %3[%1] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  %5 = "llvm.intr.masked.expandload"(%4, %arg3, %arg4) : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
  %6 = llvm.extractvalue %2[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %7 = llvm.getelementptr %6[%0] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  "llvm.intr.masked.compressstore"(%5, %7, %arg3) <{arg_attrs = [{}, {llvm.align = 16 : i64}, {}]}> : (vector<4xf32>, !llvm.ptr, vector<4xi1>) -> ()
  return
}

// -----
// pattern: vector-create-mask-to-llvm vector-broadcast-to-llvm
// pass: --convert-vector-to-llvm
//
// By default the lanes are compared in 32 bits, so the bound is clamped first. A mask of fixed size is left to
// `mask-to-comparison`, and the broadcast of a vector to `unroll-broadcast`.

func.func @first(%n: index, %x: f32, %row: vector<4xf32>)
    -> (vector<[4]xi1>, vector<1xf32>, vector<4xi1>, vector<2x4xf32>) {
  %mask = vector.create_mask %n : vector<[4]xi1>
  %splat = vector.broadcast %x : f32 to vector<1xf32>
  %fixed = vector.create_mask %n : vector<4xi1>
  %rows = vector.broadcast %row : vector<4xf32> to vector<2x4xf32>
  return %mask, %splat, %fixed, %rows
      : vector<[4]xi1>, vector<1xf32>, vector<4xi1>, vector<2x4xf32>
}

// OUTPUT:
func.func @first(%arg0: index, %arg1: f32, %arg2: vector<4xf32>) -> (vector<[4]xi1>, vector<1xf32>, vector<4xi1>, vector<2x4xf32>) {
  %c2147483647 = arith.constant 2147483647 : index
  %0 = arith.minsi %arg0, %c2147483647 : index
  %c0 = arith.constant 0 : index
  %1 = arith.maxsi %0, %c0 : index
  %2 = arith.index_cast %1 : index to i32
  %3 = llvm.intr.stepvector : vector<[4]xi32>
  %4 = llvm.mlir.poison : vector<[4]xi32>
  %5 = llvm.mlir.constant(0 : i32) : i32
  %6 = llvm.insertelement %2, %4[%5 : i32] : vector<[4]xi32>
  %7 = llvm.shufflevector %6, %4 [0, 0, 0, 0] : vector<[4]xi32> 
  %8 = arith.cmpi slt, %3, %7 : vector<[4]xi32>
  %9 = llvm.mlir.poison : vector<1xf32>
  %10 = llvm.mlir.constant(0 : i32) : i32
  %11 = llvm.insertelement %arg1, %9[%10 : i32] : vector<1xf32>
  %12 = llvm.shufflevector %11, %9 [0] : vector<1xf32> 
  %13 = vector.create_mask %arg0 : vector<4xi1>
  %14 = vector.broadcast %arg2 : vector<4xf32> to vector<2x4xf32>
  return %8, %12, %13, %14 : vector<[4]xi1>, vector<1xf32>, vector<4xi1>, vector<2x4xf32>
}

// -----
// pattern: vector-mask-to-llvm vector-reduction-to-llvm vector-vscale-to-llvm
// pass: --convert-vector-to-llvm=reassociate-fp-reductions
//
// The option lets a sum of floats go in any order. A scalable vector's length is computed from vscale. A masked
// transfer needs `--lower-vector-mask` first.

func.func @sums(%v: vector<[4]xf32>, %acc: f32, %mask: vector<[4]xi1>)
    -> (f32, f32, index) {
  %all = vector.reduction <add>, %v : vector<[4]xf32> into f32
  %some = vector.mask %mask { vector.reduction <add>, %v, %acc : vector<[4]xf32> into f32 }
      : vector<[4]xi1> -> f32
  %vscale = vector.vscale
  return %all, %some, %vscale : f32, f32, index
}

func.func @stays(%buffer: memref<?xf32>, %i: index, %v: vector<4xf32>, %mask: vector<4xi1>) {
  vector.mask %mask {
    vector.transfer_write %v, %buffer[%i] : vector<4xf32>, memref<?xf32>
  } : vector<4xi1>
  return
}

// OUTPUT:
func.func @sums(%arg0: vector<[4]xf32>, %arg1: f32, %arg2: vector<[4]xi1>) -> (f32, f32, index) {
  %0 = llvm.mlir.constant(-0.000000e+00 : f32) : f32
  %1 = "llvm.intr.vector.reduce.fadd"(%0, %arg0) <{fastmathFlags = #llvm.fastmath<reassoc>}> : (f32, vector<[4]xf32>) -> f32
  %2 = llvm.mlir.constant(4 : i32) : i32
  %3 = "llvm.intr.vscale"() : () -> i64
  %4 = builtin.unrealized_conversion_cast %3 : i64 to index
  %5 = arith.index_cast %4 : index to i32
  %6 = arith.muli %2, %5 : i32
  %7 = "llvm.intr.vp.reduce.fadd"(%arg1, %arg0, %arg2, %6) : (f32, vector<[4]xf32>, vector<[4]xi1>, i32) -> f32
  %8 = "llvm.intr.vscale"() : () -> i64
  %9 = builtin.unrealized_conversion_cast %8 : i64 to index
  return %1, %7, %9 : f32, f32, index
}
func.func @stays(%arg0: memref<?xf32>, %arg1: index, %arg2: vector<4xf32>, %arg3: vector<4xi1>) {
  vector.mask %arg3 { vector.transfer_write %arg2, %arg0[%arg1] : vector<4xf32>, memref<?xf32> } : vector<4xi1>
  return
}

// -----
// pattern: vector-print-to-llvm
// pass: --convert-vector-to-llvm
//
// The runtime has a function for each common float, but none for integers of more than 64 bits.

func.func @scalars(%double: f64, %brain: bf16, %huge: i128) {
  vector.print %double : f64
  vector.print %brain : bf16
  vector.print %huge : i128
  return
}

// OUTPUT:
llvm.func @printBF16(i16)
llvm.func @printNewline()
llvm.func @printF64(f64)
func.func @scalars(%arg0: f64, %arg1: bf16, %arg2: i128) {
  llvm.call @printF64(%arg0) : (f64) -> ()
  llvm.call @printNewline() : () -> ()
  %0 = llvm.bitcast %arg1 : bf16 to i16
  llvm.call @printBF16(%0) : (i16) -> ()
  llvm.call @printNewline() : () -> ()
  vector.print %arg2 : i128
  return
}

// -----
// pattern: vector-type-cast-to-llvm
// pass: --convert-vector-to-llvm
//
// Rows of 3 are padded to 4 in a vector, so they don't lie where a buffer of scalars has them. That cast stays.

func.func @rows(%whole: memref<vector<2x3xf32>>, %scalars: memref<2x3xf32>)
    -> (memref<2xvector<3xf32>>, memref<vector<2x3xf32>>) {
  %rows = vector.type_cast %whole : memref<vector<2x3xf32>> to memref<2xvector<3xf32>>
  %stays = vector.type_cast %scalars : memref<2x3xf32> to memref<vector<2x3xf32>>
  return %rows, %stays : memref<2xvector<3xf32>>, memref<vector<2x3xf32>>
}

// OUTPUT:
func.func @rows(%arg0: memref<vector<2x3xf32>>, %arg1: memref<2x3xf32>) -> (memref<2xvector<3xf32>>, memref<vector<2x3xf32>>) {
  %0 = builtin.unrealized_conversion_cast %arg0 : memref<vector<2x3xf32>> to !llvm.struct<(ptr, ptr, i64)>
  %1 = llvm.extractvalue %0[0] : !llvm.struct<(ptr, ptr, i64)> 
  %2 = llvm.extractvalue %0[1] : !llvm.struct<(ptr, ptr, i64)> 
  %3 = llvm.mlir.constant(0 : index) : i64
  %4 = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %5 = llvm.insertvalue %1, %4[0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %6 = llvm.insertvalue %2, %5[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %7 = llvm.insertvalue %3, %6[2] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %8 = llvm.mlir.constant(2 : index) : i64
  %9 = llvm.mlir.constant(1 : index) : i64
  %10 = llvm.insertvalue %8, %7[3, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %11 = llvm.insertvalue %9, %10[4, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %12 = builtin.unrealized_conversion_cast %11 : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> to memref<2xvector<3xf32>>
  %13 = vector.type_cast %arg1 : memref<2x3xf32> to memref<vector<2x3xf32>>
  return %12, %13 : memref<2xvector<3xf32>>, memref<vector<2x3xf32>>
}

// -----
// pattern: vector-load-to-llvm
// pass: --convert-vector-to-llvm=use-vector-alignment
//
// With this option, each vector is assumed to be aligned as a whole. Bits take a byte each in a buffer.

func.func @loads(%floats: memref<8xf32>, %bits: memref<8xi1>, %i: index)
    -> (vector<4xf32>, vector<4xi1>) {
  %v = vector.load %floats[%i] : memref<8xf32>, vector<4xf32>
  %mask = vector.load %bits[%i] : memref<8xi1>, vector<4xi1>
  return %v, %mask : vector<4xf32>, vector<4xi1>
}

// OUTPUT:
func.func @loads(%arg0: memref<8xf32>, %arg1: memref<8xi1>, %arg2: index) -> (vector<4xf32>, vector<4xi1>) {
  %0 = builtin.unrealized_conversion_cast %arg1 : memref<8xi1> to !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %1 = builtin.unrealized_conversion_cast %arg2 : index to i64
  %2 = builtin.unrealized_conversion_cast %arg0 : memref<8xf32> to !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %3 = llvm.extractvalue %2[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %4 = llvm.getelementptr %3[%1] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  %5 = llvm.load %4 {alignment = 16 : i64} : !llvm.ptr -> vector<4xf32>
  %6 = llvm.extractvalue %0[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %7 = llvm.getelementptr %6[%1] : (!llvm.ptr, i64) -> !llvm.ptr, i1
  %8 = llvm.load %7 {alignment = 4 : i64} : !llvm.ptr -> vector<4xi8>
  %9 = llvm.trunc %8 : vector<4xi8> to vector<4xi1>
  return %5, %9 : vector<4xf32>, vector<4xi1>
}
