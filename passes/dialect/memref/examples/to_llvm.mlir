// pattern: memref-load-to-llvm memref-store-to-llvm
// pass: --finalize-memref-to-llvm
//
// The address is the aligned pointer, plus the offset, plus each index times its stride. What the type knows is a
// constant, and the rest is read from the descriptor.

func.func @load(%m: memref<4x8xf32>, %i: index, %j: index) -> f32 {
  %x = memref.load %m[%i, %j] : memref<4x8xf32>
  return %x : f32
}

func.func @store(%x: f32, %view: memref<4xf32, strided<[2], offset: ?>>, %i: index) {
  memref.store %x, %view[%i] : memref<4xf32, strided<[2], offset: ?>>
  return
}

// OUTPUT:
func.func @load(%arg0: memref<4x8xf32>, %arg1: index, %arg2: index) -> f32 {
  %0 = builtin.unrealized_conversion_cast %arg2 : index to i64
  %1 = builtin.unrealized_conversion_cast %arg1 : index to i64
  %2 = builtin.unrealized_conversion_cast %arg0 : memref<4x8xf32> to !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)>
  %3 = llvm.extractvalue %2[1] : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> 
  %4 = llvm.mlir.constant(8 : index) : i64
  %5 = llvm.mul %1, %4 overflow<nsw, nuw> : i64
  %6 = llvm.add %5, %0 overflow<nsw, nuw> : i64
  %7 = llvm.getelementptr inbounds|nuw %3[%6] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  %8 = llvm.load %7 : !llvm.ptr -> f32
  return %8 : f32
}
func.func @store(%arg0: f32, %arg1: memref<4xf32, strided<[2], offset: ?>>, %arg2: index) {
  %0 = builtin.unrealized_conversion_cast %arg2 : index to i64
  %1 = builtin.unrealized_conversion_cast %arg1 : memref<4xf32, strided<[2], offset: ?>> to !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %2 = llvm.extractvalue %1[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %3 = llvm.extractvalue %1[2] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %4 = llvm.getelementptr %2[%3] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  %5 = llvm.mlir.constant(2 : index) : i64
  %6 = llvm.mul %0, %5 overflow<nsw, nuw> : i64
  %7 = llvm.getelementptr inbounds|nuw %4[%6] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  llvm.store %arg0, %7 : f32, !llvm.ptr
  return
}

// -----
// pattern: memref-prefetch-to-llvm
// pass: --finalize-memref-to-llvm
//
// The hints become numbers. The address may be out of bounds, so it makes no promise.

func.func @ahead(%buffer: memref<8xf32>, %i: index) {
  memref.prefetch %buffer[%i], read, locality<3>, data : memref<8xf32>
  return
}

// OUTPUT:
func.func @ahead(%arg0: memref<8xf32>, %arg1: index) {
  %0 = builtin.unrealized_conversion_cast %arg1 : index to i64
  %1 = builtin.unrealized_conversion_cast %arg0 : memref<8xf32> to !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %2 = llvm.extractvalue %1[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %3 = llvm.getelementptr %2[%0] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  "llvm.intr.prefetch"(%3) <{cache = 1 : i32, hint = 3 : i32, rw = 0 : i32}> : (!llvm.ptr) -> ()
  return
}

// -----
// pattern: memref-atomic-rmw-to-llvm
// pass: --finalize-memref-to-llvm
//
// LLVM can't multiply atomically, so that op stays.

func.func @count(%counter: memref<i32>, %n: i32) -> (i32, i32) {
  %before = memref.atomic_rmw addi %n, %counter[] : (i32, memref<i32>) -> i32
  %stays = memref.atomic_rmw muli %n, %counter[] : (i32, memref<i32>) -> i32
  return %before, %stays : i32, i32
}

// OUTPUT:
func.func @count(%arg0: memref<i32>, %arg1: i32) -> (i32, i32) {
  %0 = builtin.unrealized_conversion_cast %arg0 : memref<i32> to !llvm.struct<(ptr, ptr, i64)>
  %1 = llvm.extractvalue %0[1] : !llvm.struct<(ptr, ptr, i64)> 
  %2 = llvm.atomicrmw add %1, %arg1 acq_rel : !llvm.ptr, i32
  %3 = memref.atomic_rmw muli %arg1, %arg0[] : (i32, memref<i32>) -> i32
  return %2, %3 : i32, i32
}

// -----
// pattern: memref-generic-atomic-rmw-to-llvm
// pass: --finalize-memref-to-llvm
//
// If another thread changed the element meanwhile, the body runs again on the new value. A float is compared by its
// bits. The body must be converted first.

func.func @square(%cell: memref<f32>) -> f32 {
  %before = memref.generic_atomic_rmw %cell[] : memref<f32> {
  ^bb0(%old: f32):
    %new = llvm.fmul %old, %old : f32
    memref.atomic_yield %new : f32
  }
  return %before : f32
}

// OUTPUT:
func.func @square(%arg0: memref<f32>) -> f32 {
  %0 = builtin.unrealized_conversion_cast %arg0 : memref<f32> to !llvm.struct<(ptr, ptr, i64)>
  %1 = llvm.extractvalue %0[1] : !llvm.struct<(ptr, ptr, i64)> 
  %2 = llvm.load %1 : !llvm.ptr -> i32
  llvm.br ^bb1(%2 : i32)
^bb1(%3: i32):  // 2 preds: ^bb0, ^bb1
  %4 = llvm.bitcast %3 : i32 to f32
  %5 = llvm.fmul %4, %4 : f32
  %6 = llvm.bitcast %5 : f32 to i32
  %7 = llvm.cmpxchg %1, %3, %6 acq_rel monotonic : !llvm.ptr, i32
  %8 = llvm.extractvalue %7[0] : !llvm.struct<(i32, i1)> 
  %9 = llvm.bitcast %8 : i32 to f32
  %10 = llvm.extractvalue %7[1] : !llvm.struct<(i32, i1)> 
  llvm.cond_br %10, ^bb2, ^bb1(%8 : i32)
^bb2:  // pred: ^bb1
  return %9 : f32
}

// -----
// pattern: memref-copy-to-llvm
// pass: --finalize-memref-to-llvm
//
// A buffer with an offset is still contiguous, but one with a stride of 2 is not. The runtime takes both of its buffers
// as unranked.

func.func @contiguous(%from: memref<4xf32, strided<[1], offset: 2>>, %to: memref<4xf32>) {
  memref.copy %from, %to : memref<4xf32, strided<[1], offset: 2>> to memref<4xf32>
  return
}

func.func @strided(%from: memref<4xf32, strided<[2]>>, %to: memref<4xf32>) {
  memref.copy %from, %to : memref<4xf32, strided<[2]>> to memref<4xf32>
  return
}

// OUTPUT:
llvm.func @memrefCopy(i64, !llvm.ptr, !llvm.ptr)
func.func @contiguous(%arg0: memref<4xf32, strided<[1], offset: 2>>, %arg1: memref<4xf32>) {
  %0 = builtin.unrealized_conversion_cast %arg1 : memref<4xf32> to !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %1 = builtin.unrealized_conversion_cast %arg0 : memref<4xf32, strided<[1], offset: 2>> to !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %2 = llvm.mlir.constant(1 : index) : i64
  %3 = llvm.extractvalue %1[3, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %4 = llvm.mul %2, %3 : i64
  %5 = llvm.mlir.zero : !llvm.ptr
  %6 = llvm.getelementptr %5[1] : (!llvm.ptr) -> !llvm.ptr, f32
  %7 = llvm.ptrtoint %6 : !llvm.ptr to i64
  %8 = llvm.mul %4, %7 : i64
  %9 = llvm.extractvalue %1[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %10 = llvm.extractvalue %1[2] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %11 = llvm.getelementptr %9[%10] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  %12 = llvm.extractvalue %0[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %13 = llvm.extractvalue %0[2] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %14 = llvm.getelementptr %12[%13] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  "llvm.intr.memcpy"(%14, %11, %8) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  return
}
func.func @strided(%arg0: memref<4xf32, strided<[2]>>, %arg1: memref<4xf32>) {
  %0 = builtin.unrealized_conversion_cast %arg1 : memref<4xf32> to !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %1 = builtin.unrealized_conversion_cast %arg0 : memref<4xf32, strided<[2]>> to !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %2 = llvm.intr.stacksave : !llvm.ptr
  %3 = llvm.mlir.constant(1 : i64) : i64
  %4 = llvm.mlir.constant(1 : index) : i64
  %5 = llvm.alloca %4 x !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> : (i64) -> !llvm.ptr
  llvm.store %1, %5 : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>, !llvm.ptr
  %6 = llvm.mlir.poison : !llvm.struct<(i64, ptr)>
  %7 = llvm.insertvalue %3, %6[0] : !llvm.struct<(i64, ptr)> 
  %8 = llvm.insertvalue %5, %7[1] : !llvm.struct<(i64, ptr)> 
  %9 = llvm.mlir.constant(1 : i64) : i64
  %10 = llvm.mlir.constant(1 : index) : i64
  %11 = llvm.alloca %10 x !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> : (i64) -> !llvm.ptr
  llvm.store %0, %11 : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>, !llvm.ptr
  %12 = llvm.mlir.poison : !llvm.struct<(i64, ptr)>
  %13 = llvm.insertvalue %9, %12[0] : !llvm.struct<(i64, ptr)> 
  %14 = llvm.insertvalue %11, %13[1] : !llvm.struct<(i64, ptr)> 
  %15 = llvm.mlir.constant(1 : index) : i64
  %16 = llvm.alloca %15 x !llvm.struct<(i64, ptr)> : (i64) -> !llvm.ptr
  llvm.store %8, %16 : !llvm.struct<(i64, ptr)>, !llvm.ptr
  %17 = llvm.mlir.constant(1 : index) : i64
  %18 = llvm.alloca %17 x !llvm.struct<(i64, ptr)> : (i64) -> !llvm.ptr
  llvm.store %14, %18 : !llvm.struct<(i64, ptr)>, !llvm.ptr
  %19 = llvm.mlir.zero : !llvm.ptr
  %20 = llvm.getelementptr %19[1] : (!llvm.ptr) -> !llvm.ptr, f32
  %21 = llvm.ptrtoint %20 : !llvm.ptr to i64
  llvm.call @memrefCopy(%21, %16, %18) : (i64, !llvm.ptr, !llvm.ptr) -> ()
  llvm.intr.stackrestore %2 : !llvm.ptr
  return
}

// -----
// pattern: memref-assume-alignment-to-llvm memref-distinct-objects-to-llvm
// pass: --finalize-memref-to-llvm
//
// Each promise becomes an `llvm.intr.assume`, and the results are the operands.

func.func @promises(%a: memref<8xf32>, %b: memref<8xf32>)
    -> (memref<8xf32>, memref<8xf32>) {
  %aligned = memref.assume_alignment %a, 32 : memref<8xf32>
  %x, %y = memref.distinct_objects %aligned, %b : memref<8xf32>, memref<8xf32>
  return %x, %y : memref<8xf32>, memref<8xf32>
}

// OUTPUT:
func.func @promises(%arg0: memref<8xf32>, %arg1: memref<8xf32>) -> (memref<8xf32>, memref<8xf32>) {
  %0 = builtin.unrealized_conversion_cast %arg1 : memref<8xf32> to !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %1 = builtin.unrealized_conversion_cast %arg0 : memref<8xf32> to !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %2 = llvm.mlir.constant(true) : i1
  %3 = llvm.extractvalue %1[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %4 = llvm.mlir.constant(32 : index) : i64
  llvm.intr.assume %2 ["align"(%3, %4 : !llvm.ptr, i64)] : i1
  %5 = llvm.extractvalue %1[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %6 = llvm.extractvalue %0[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %7 = llvm.mlir.constant(true) : i1
  llvm.intr.assume %7 ["separate_storage"(%5, %6 : !llvm.ptr, !llvm.ptr)] : i1
  return %arg0, %arg1 : memref<8xf32>, memref<8xf32>
}

// -----
// pattern: memref-alloc-to-llvm
// pass: --finalize-memref-to-llvm
//
// The number of bytes is the address of the element after the last, counted from a null pointer.

func.func @matrix(%rows: index) -> memref<?x8xf32> {
  %m = memref.alloc(%rows) : memref<?x8xf32>
  return %m : memref<?x8xf32>
}

// OUTPUT:
llvm.func @malloc(i64) -> !llvm.ptr
func.func @matrix(%arg0: index) -> memref<?x8xf32> {
  %0 = builtin.unrealized_conversion_cast %arg0 : index to i64
  %1 = llvm.mlir.constant(8 : index) : i64
  %2 = llvm.mlir.constant(1 : index) : i64
  %3 = llvm.mul %1, %0 : i64
  %4 = llvm.mlir.zero : !llvm.ptr
  %5 = llvm.getelementptr %4[%3] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  %6 = llvm.ptrtoint %5 : !llvm.ptr to i64
  %7 = llvm.call @malloc(%6) : (i64) -> !llvm.ptr
  %8 = llvm.mlir.constant(0 : index) : i64
  %9 = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)>
  %10 = llvm.insertvalue %7, %9[0] : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> 
  %11 = llvm.insertvalue %7, %10[1] : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> 
  %12 = llvm.insertvalue %8, %11[2] : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> 
  %13 = llvm.insertvalue %0, %12[3, 0] : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> 
  %14 = llvm.insertvalue %1, %13[3, 1] : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> 
  %15 = llvm.insertvalue %1, %14[4, 0] : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> 
  %16 = llvm.insertvalue %2, %15[4, 1] : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> 
  %17 = builtin.unrealized_conversion_cast %16 : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> to memref<?x8xf32>
  return %17 : memref<?x8xf32>
}

// -----
// pattern: memref-alloc-to-llvm
// pass: --finalize-memref-to-llvm
//
// `malloc` aligns only for scalars, so extra bytes are taken and some are skipped. That is why a descriptor has two
// pointers. A buffer with a layout can't be allocated.

func.func @aligned() -> (memref<f32>, memref<4xf32, strided<[2]>>) {
  %cell = memref.alloc() {alignment = 64} : memref<f32>
  %stays = memref.alloc() : memref<4xf32, strided<[2]>>
  return %cell, %stays : memref<f32>, memref<4xf32, strided<[2]>>
}

// OUTPUT:
llvm.func @malloc(i64) -> !llvm.ptr
func.func @aligned() -> (memref<f32>, memref<4xf32, strided<[2]>>) {
  %0 = llvm.mlir.constant(1 : index) : i64
  %1 = llvm.mlir.zero : !llvm.ptr
  %2 = llvm.getelementptr %1[%0] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  %3 = llvm.ptrtoint %2 : !llvm.ptr to i64
  %4 = llvm.mlir.constant(64 : index) : i64
  %5 = llvm.add %3, %4 : i64
  %6 = llvm.call @malloc(%5) : (i64) -> !llvm.ptr
  %7 = llvm.ptrtoint %6 : !llvm.ptr to i64
  %8 = llvm.mlir.constant(1 : index) : i64
  %9 = llvm.sub %4, %8 : i64
  %10 = llvm.add %7, %9 : i64
  %11 = llvm.urem %10, %4 : i64
  %12 = llvm.sub %10, %11 : i64
  %13 = llvm.inttoptr %12 : i64 to !llvm.ptr
  %14 = llvm.mlir.constant(0 : index) : i64
  %15 = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64)>
  %16 = llvm.insertvalue %6, %15[0] : !llvm.struct<(ptr, ptr, i64)> 
  %17 = llvm.insertvalue %13, %16[1] : !llvm.struct<(ptr, ptr, i64)> 
  %18 = llvm.insertvalue %14, %17[2] : !llvm.struct<(ptr, ptr, i64)> 
  %19 = builtin.unrealized_conversion_cast %18 : !llvm.struct<(ptr, ptr, i64)> to memref<f32>
  %alloc = memref.alloc() : memref<4xf32, strided<[2]>>
  return %19, %alloc : memref<f32>, memref<4xf32, strided<[2]>>
}

// -----
// pattern: memref-alloc-to-llvm
// pass: --finalize-memref-to-llvm=use-aligned-alloc
//
// `aligned_alloc` needs a size that is a multiple of the alignment.

func.func @aligned() -> memref<5xf32> {
  %buffer = memref.alloc() {alignment = 64} : memref<5xf32>
  return %buffer : memref<5xf32>
}

// OUTPUT:
llvm.func @aligned_alloc(i64, i64) -> !llvm.ptr
func.func @aligned() -> memref<5xf32> {
  %0 = llvm.mlir.constant(5 : index) : i64
  %1 = llvm.mlir.constant(1 : index) : i64
  %2 = llvm.mlir.zero : !llvm.ptr
  %3 = llvm.getelementptr %2[%0] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  %4 = llvm.ptrtoint %3 : !llvm.ptr to i64
  %5 = llvm.mlir.constant(64 : index) : i64
  %6 = llvm.mlir.constant(1 : index) : i64
  %7 = llvm.sub %5, %6 : i64
  %8 = llvm.add %4, %7 : i64
  %9 = llvm.urem %8, %5 : i64
  %10 = llvm.sub %8, %9 : i64
  %11 = llvm.call @aligned_alloc(%5, %10) : (i64, i64) -> !llvm.ptr
  %12 = llvm.mlir.constant(0 : index) : i64
  %13 = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %14 = llvm.insertvalue %11, %13[0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %15 = llvm.insertvalue %11, %14[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %16 = llvm.insertvalue %12, %15[2] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %17 = llvm.insertvalue %0, %16[3, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %18 = llvm.insertvalue %1, %17[4, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %19 = builtin.unrealized_conversion_cast %18 : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> to memref<5xf32>
  return %19 : memref<5xf32>
}

// -----
// pattern: memref-alloca-to-llvm
// pass: --finalize-memref-to-llvm
//
// Both pointers of the descriptor are the stack slot.

func.func @scratch() -> memref<4xf32> {
  %buffer = memref.alloca() : memref<4xf32>
  return %buffer : memref<4xf32>
}

// OUTPUT:
func.func @scratch() -> memref<4xf32> {
  %0 = llvm.mlir.constant(4 : index) : i64
  %1 = llvm.mlir.constant(1 : index) : i64
  %2 = llvm.alloca %0 x f32 : (i64) -> !llvm.ptr
  %3 = llvm.mlir.constant(0 : index) : i64
  %4 = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %5 = llvm.insertvalue %2, %4[0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %6 = llvm.insertvalue %2, %5[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %7 = llvm.insertvalue %3, %6[2] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %8 = llvm.insertvalue %0, %7[3, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %9 = llvm.insertvalue %1, %8[4, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %10 = builtin.unrealized_conversion_cast %9 : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> to memref<4xf32>
  return %10 : memref<4xf32>
}

// -----
// pattern: memref-dealloc-to-llvm
// pass: --finalize-memref-to-llvm
//
// What is freed is the pointer that `malloc` gave, not the aligned one. An unranked memref has it in the descriptor
// that it points to.

func.func @release(%ranked: memref<4xf32>, %unranked: memref<*xf32>) {
  memref.dealloc %ranked : memref<4xf32>
  memref.dealloc %unranked : memref<*xf32>
  return
}

// OUTPUT:
llvm.func @free(!llvm.ptr)
func.func @release(%arg0: memref<4xf32>, %arg1: memref<*xf32>) {
  %0 = builtin.unrealized_conversion_cast %arg1 : memref<*xf32> to !llvm.struct<(i64, ptr)>
  %1 = builtin.unrealized_conversion_cast %arg0 : memref<4xf32> to !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %2 = llvm.extractvalue %1[0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  llvm.call @free(%2) : (!llvm.ptr) -> ()
  %3 = llvm.extractvalue %0[1] : !llvm.struct<(i64, ptr)> 
  %4 = llvm.load %3 : !llvm.ptr -> !llvm.ptr
  llvm.call @free(%4) : (!llvm.ptr) -> ()
  return
}

// -----
// pattern: memref-alloca-scope-to-llvm
// pass: --finalize-memref-to-llvm
//
// The body's blocks join the function's, and its results become the arguments of the block after it.

func.func @scoped(%x: f32) -> f32 {
  %square = memref.alloca_scope -> f32 {
    %product = arith.mulf %x, %x : f32
    memref.alloca_scope.return %product : f32
  }
  return %square : f32
}

// OUTPUT:
func.func @scoped(%arg0: f32) -> f32 {
  %0 = llvm.intr.stacksave : !llvm.ptr
  llvm.br ^bb1
^bb1:  // pred: ^bb0
  %1 = arith.mulf %arg0, %arg0 : f32
  llvm.intr.stackrestore %0 : !llvm.ptr
  llvm.br ^bb2(%1 : f32)
^bb2(%2: f32):  // pred: ^bb1
  llvm.br ^bb3
^bb3:  // pred: ^bb2
  return %2 : f32
}

// -----
// pattern: memref-global-to-llvm
// pass: --finalize-memref-to-llvm
//
// A global without a value is defined elsewhere, and an uninitialized one holds `undef`.

memref.global "private" constant @table : memref<2x2xi32> = dense<[[1, 2], [3, 4]]>
memref.global @counter : memref<i32> = dense<0>
memref.global "private" @scratch : memref<4xf32> = uninitialized
memref.global "private" @elsewhere : memref<4xf32>

// OUTPUT:
llvm.mlir.global private constant @table(dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>) {addr_space = 0 : i32} : !llvm.array<2 x array<2 x i32>>
llvm.mlir.global external @counter(0 : i32) {addr_space = 0 : i32} : i32
llvm.mlir.global private @scratch() {addr_space = 0 : i32} : !llvm.array<4 x f32> {
  %0 = llvm.mlir.undef : !llvm.array<4 x f32>
  llvm.return %0 : !llvm.array<4 x f32>
}
llvm.mlir.global private @elsewhere() {addr_space = 0 : i32} : !llvm.array<4 x f32>

// -----
// pattern: memref-get-global-to-llvm memref-global-to-llvm
// pass: --finalize-memref-to-llvm
//
// A global must not be freed, so its allocated pointer is 0xdeadbeef, which stands out in a crash.

memref.global "private" @table : memref<2xi32> = dense<[1, 2]>

func.func @address() -> memref<2xi32> {
  %table = memref.get_global @table : memref<2xi32>
  return %table : memref<2xi32>
}

// OUTPUT:
llvm.mlir.global private @table(dense<[1, 2]> : tensor<2xi32>) {addr_space = 0 : i32} : !llvm.array<2 x i32>
func.func @address() -> memref<2xi32> {
  %0 = llvm.mlir.constant(2 : index) : i64
  %1 = llvm.mlir.constant(1 : index) : i64
  %2 = llvm.mlir.zero : !llvm.ptr
  %3 = llvm.getelementptr %2[%0] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  %4 = llvm.ptrtoint %3 : !llvm.ptr to i64
  %5 = llvm.mlir.addressof @table : !llvm.ptr
  %6 = llvm.getelementptr %5[0, 0] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<2 x i32>
  %7 = llvm.mlir.constant(3735928559 : index) : i64
  %8 = llvm.inttoptr %7 : i64 to !llvm.ptr
  %9 = llvm.mlir.constant(0 : index) : i64
  %10 = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %11 = llvm.insertvalue %8, %10[0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %12 = llvm.insertvalue %6, %11[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %13 = llvm.insertvalue %9, %12[2] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %14 = llvm.insertvalue %0, %13[3, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %15 = llvm.insertvalue %1, %14[4, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %16 = builtin.unrealized_conversion_cast %15 : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> to memref<2xi32>
  return %16 : memref<2xi32>
}

// -----
// pattern: memref-dim-to-llvm
// pass: --finalize-memref-to-llvm
//
// Only an array in memory can be indexed by a value, so a dimension that is not a constant takes a stack slot.

func.func @known(%m: memref<?x8xf32>) -> index {
  %c0 = arith.constant 0 : index
  %rows = memref.dim %m, %c0 : memref<?x8xf32>
  return %rows : index
}

func.func @any(%m: memref<?x8xf32>, %dim: index) -> index {
  %size = memref.dim %m, %dim : memref<?x8xf32>
  return %size : index
}

func.func @unranked(%m: memref<*xf32>, %dim: index) -> index {
  %size = memref.dim %m, %dim : memref<*xf32>
  return %size : index
}

// OUTPUT:
func.func @known(%arg0: memref<?x8xf32>) -> index {
  %0 = builtin.unrealized_conversion_cast %arg0 : memref<?x8xf32> to !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)>
  %c0 = arith.constant 0 : index
  %1 = llvm.extractvalue %0[3, 0] : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> 
  %2 = builtin.unrealized_conversion_cast %1 : i64 to index
  return %2 : index
}
func.func @any(%arg0: memref<?x8xf32>, %arg1: index) -> index {
  %0 = builtin.unrealized_conversion_cast %arg1 : index to i64
  %1 = builtin.unrealized_conversion_cast %arg0 : memref<?x8xf32> to !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)>
  %2 = llvm.extractvalue %1[3] : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> 
  %3 = llvm.mlir.constant(1 : index) : i64
  %4 = llvm.alloca %3 x !llvm.array<2 x i64> : (i64) -> !llvm.ptr
  llvm.store %2, %4 : !llvm.array<2 x i64>, !llvm.ptr
  %5 = llvm.getelementptr %4[0, %0] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.array<2 x i64>
  %6 = llvm.load %5 : !llvm.ptr -> i64
  %7 = builtin.unrealized_conversion_cast %6 : i64 to index
  return %7 : index
}
func.func @unranked(%arg0: memref<*xf32>, %arg1: index) -> index {
  %0 = builtin.unrealized_conversion_cast %arg1 : index to i64
  %1 = builtin.unrealized_conversion_cast %arg0 : memref<*xf32> to !llvm.struct<(i64, ptr)>
  %2 = llvm.extractvalue %1[1] : !llvm.struct<(i64, ptr)> 
  %3 = llvm.getelementptr %2[0, 2] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(ptr, ptr, i64)>
  %4 = llvm.mlir.constant(1 : index) : i64
  %5 = llvm.add %4, %0 : i64
  %6 = llvm.getelementptr %3[%5] : (!llvm.ptr, i64) -> !llvm.ptr, i64
  %7 = llvm.load %6 : !llvm.ptr -> i64
  %8 = builtin.unrealized_conversion_cast %7 : i64 to index
  return %8 : index
}

// -----
// pattern: memref-rank-to-llvm
// pass: --finalize-memref-to-llvm
//
// The rank is the first field of an unranked memref.

func.func @rank(%m: memref<*xf32>) -> index {
  %rank = memref.rank %m : memref<*xf32>
  return %rank : index
}

// OUTPUT:
func.func @rank(%arg0: memref<*xf32>) -> index {
  %0 = builtin.unrealized_conversion_cast %arg0 : memref<*xf32> to !llvm.struct<(i64, ptr)>
  %1 = llvm.extractvalue %0[0] : !llvm.struct<(i64, ptr)> 
  %2 = builtin.unrealized_conversion_cast %1 : i64 to index
  return %2 : index
}

// -----
// pattern: memref-extract-aligned-pointer-as-index-to-llvm
// pass: --finalize-memref-to-llvm
//
// The offset is not added.

func.func @pointer(%buffer: memref<4xf32>) -> index {
  %pointer = memref.extract_aligned_pointer_as_index %buffer : memref<4xf32> -> index
  return %pointer : index
}

// OUTPUT:
func.func @pointer(%arg0: memref<4xf32>) -> index {
  %0 = builtin.unrealized_conversion_cast %arg0 : memref<4xf32> to !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %1 = llvm.extractvalue %0[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %2 = llvm.ptrtoint %1 : !llvm.ptr to i64
  %3 = builtin.unrealized_conversion_cast %2 : i64 to index
  return %3 : index
}

// -----
// pattern: memref-extract-strided-metadata-to-llvm
// pass: --finalize-memref-to-llvm
//
// The base is a new descriptor of rank 0, with the same pointers.

func.func @metadata(%view: memref<?xf32, strided<[?], offset: ?>>)
    -> (memref<f32>, index, index, index) {
  %base, %offset, %size, %stride = memref.extract_strided_metadata %view
      : memref<?xf32, strided<[?], offset: ?>> -> memref<f32>, index, index, index
  return %base, %offset, %size, %stride : memref<f32>, index, index, index
}

// OUTPUT:
func.func @metadata(%arg0: memref<?xf32, strided<[?], offset: ?>>) -> (memref<f32>, index, index, index) {
  %0 = builtin.unrealized_conversion_cast %arg0 : memref<?xf32, strided<[?], offset: ?>> to !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %1 = llvm.extractvalue %0[0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %2 = llvm.extractvalue %0[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %3 = llvm.extractvalue %0[2] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %4 = builtin.unrealized_conversion_cast %3 : i64 to index
  %5 = llvm.extractvalue %0[3, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %6 = builtin.unrealized_conversion_cast %5 : i64 to index
  %7 = llvm.extractvalue %0[4, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %8 = builtin.unrealized_conversion_cast %7 : i64 to index
  %9 = llvm.mlir.constant(0 : index) : i64
  %10 = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64)>
  %11 = llvm.insertvalue %1, %10[0] : !llvm.struct<(ptr, ptr, i64)> 
  %12 = llvm.insertvalue %2, %11[1] : !llvm.struct<(ptr, ptr, i64)> 
  %13 = llvm.insertvalue %9, %12[2] : !llvm.struct<(ptr, ptr, i64)> 
  %14 = builtin.unrealized_conversion_cast %13 : !llvm.struct<(ptr, ptr, i64)> to memref<f32>
  return %14, %4, %6, %8 : memref<f32>, index, index, index
}

// -----
// pattern: memref-cast-to-llvm
// pass: --finalize-memref-to-llvm
//
// A descriptor has every size, whether the type knows it or not. So only a cast to or from an unranked memref does
// anything.

func.func @casts(%ranked: memref<4xf32>, %unranked: memref<*xf32>)
    -> (memref<?xf32>, memref<*xf32>, memref<4xf32>) {
  %unsized = memref.cast %ranked : memref<4xf32> to memref<?xf32>
  %erased = memref.cast %ranked : memref<4xf32> to memref<*xf32>
  %restored = memref.cast %unranked : memref<*xf32> to memref<4xf32>
  return %unsized, %erased, %restored : memref<?xf32>, memref<*xf32>, memref<4xf32>
}

// OUTPUT:
func.func @casts(%arg0: memref<4xf32>, %arg1: memref<*xf32>) -> (memref<?xf32>, memref<*xf32>, memref<4xf32>) {
  %0 = builtin.unrealized_conversion_cast %arg1 : memref<*xf32> to !llvm.struct<(i64, ptr)>
  %1 = builtin.unrealized_conversion_cast %arg0 : memref<4xf32> to !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %2 = builtin.unrealized_conversion_cast %1 : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> to memref<?xf32>
  %3 = llvm.mlir.constant(1 : index) : i64
  %4 = llvm.alloca %3 x !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> : (i64) -> !llvm.ptr
  llvm.store %1, %4 : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>, !llvm.ptr
  %5 = llvm.mlir.constant(1 : index) : i64
  %6 = llvm.mlir.poison : !llvm.struct<(i64, ptr)>
  %7 = llvm.insertvalue %5, %6[0] : !llvm.struct<(i64, ptr)> 
  %8 = llvm.insertvalue %4, %7[1] : !llvm.struct<(i64, ptr)> 
  %9 = builtin.unrealized_conversion_cast %8 : !llvm.struct<(i64, ptr)> to memref<*xf32>
  %10 = llvm.extractvalue %0[1] : !llvm.struct<(i64, ptr)> 
  %11 = llvm.load %10 : !llvm.ptr -> !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %12 = builtin.unrealized_conversion_cast %11 : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> to memref<4xf32>
  return %2, %9, %12 : memref<?xf32>, memref<*xf32>, memref<4xf32>
}

// -----
// pattern: memref-memory-space-cast-to-llvm
// pass: --finalize-memref-to-llvm
//
// An unranked memref needs a new descriptor on the stack, into which the rest of the old one is copied.

func.func @ranked(%cell: memref<f32>) -> memref<f32, 1> {
  %cast = memref.memory_space_cast %cell : memref<f32> to memref<f32, 1>
  return %cast : memref<f32, 1>
}

func.func @unranked(%m: memref<*xf32>) -> memref<*xf32, 1> {
  %cast = memref.memory_space_cast %m : memref<*xf32> to memref<*xf32, 1>
  return %cast : memref<*xf32, 1>
}

// OUTPUT:
func.func @ranked(%arg0: memref<f32>) -> memref<f32, 1> {
  %0 = builtin.unrealized_conversion_cast %arg0 : memref<f32> to !llvm.struct<(ptr, ptr, i64)>
  %1 = llvm.extractvalue %0[0] : !llvm.struct<(ptr, ptr, i64)> 
  %2 = llvm.extractvalue %0[1] : !llvm.struct<(ptr, ptr, i64)> 
  %3 = llvm.extractvalue %0[2] : !llvm.struct<(ptr, ptr, i64)> 
  %4 = llvm.addrspacecast %1 : !llvm.ptr to !llvm.ptr<1>
  %5 = llvm.addrspacecast %2 : !llvm.ptr to !llvm.ptr<1>
  %6 = llvm.mlir.poison : !llvm.struct<(ptr<1>, ptr<1>, i64)>
  %7 = llvm.insertvalue %4, %6[0] : !llvm.struct<(ptr<1>, ptr<1>, i64)> 
  %8 = llvm.insertvalue %5, %7[1] : !llvm.struct<(ptr<1>, ptr<1>, i64)> 
  %9 = llvm.insertvalue %3, %8[2] : !llvm.struct<(ptr<1>, ptr<1>, i64)> 
  %10 = builtin.unrealized_conversion_cast %9 : !llvm.struct<(ptr<1>, ptr<1>, i64)> to memref<f32, 1>
  return %10 : memref<f32, 1>
}
func.func @unranked(%arg0: memref<*xf32>) -> memref<*xf32, 1> {
  %0 = builtin.unrealized_conversion_cast %arg0 : memref<*xf32> to !llvm.struct<(i64, ptr)>
  %1 = llvm.extractvalue %0[0] : !llvm.struct<(i64, ptr)> 
  %2 = llvm.extractvalue %0[1] : !llvm.struct<(i64, ptr)> 
  %3 = llvm.mlir.poison : !llvm.struct<(i64, ptr)>
  %4 = llvm.insertvalue %1, %3[0] : !llvm.struct<(i64, ptr)> 
  %5 = llvm.mlir.constant(2 : index) : i64
  %6 = llvm.mlir.constant(8 : index) : i64
  %7 = llvm.mul %5, %6 : i64
  %8 = llvm.extractvalue %4[0] : !llvm.struct<(i64, ptr)> 
  %9 = llvm.mul %5, %8 : i64
  %10 = llvm.mlir.constant(1 : index) : i64
  %11 = llvm.add %9, %10 : i64
  %12 = llvm.mlir.constant(8 : index) : i64
  %13 = llvm.mul %11, %12 : i64
  %14 = llvm.add %7, %13 : i64
  %15 = llvm.alloca %14 x i8 : (i64) -> !llvm.ptr
  %16 = llvm.insertvalue %15, %4[1] : !llvm.struct<(i64, ptr)> 
  %17 = builtin.unrealized_conversion_cast %16 : !llvm.struct<(i64, ptr)> to memref<*xf32, 1>
  %18 = llvm.load %2 : !llvm.ptr -> !llvm.ptr
  %19 = llvm.getelementptr %2[1] : (!llvm.ptr) -> !llvm.ptr, !llvm.ptr
  %20 = llvm.load %19 : !llvm.ptr -> !llvm.ptr
  %21 = llvm.addrspacecast %18 : !llvm.ptr to !llvm.ptr<1>
  llvm.store %21, %15 : !llvm.ptr<1>, !llvm.ptr
  %22 = llvm.addrspacecast %20 : !llvm.ptr to !llvm.ptr<1>
  %23 = llvm.getelementptr %15[1] : (!llvm.ptr) -> !llvm.ptr, !llvm.ptr<1>
  llvm.store %22, %23 : !llvm.ptr<1>, !llvm.ptr
  %24 = llvm.getelementptr %2[2] : (!llvm.ptr) -> !llvm.ptr, !llvm.ptr
  %25 = llvm.getelementptr %15[2] : (!llvm.ptr) -> !llvm.ptr, !llvm.ptr<1>
  %26 = llvm.mlir.constant(16 : index) : i64
  %27 = llvm.sub %14, %26 : i64
  "llvm.intr.memcpy"(%25, %24, %27) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  return %17 : memref<*xf32, 1>
}

// -----
// pattern: memref-reinterpret-cast-to-llvm
// pass: --finalize-memref-to-llvm
//
// Only the pointers are kept: the new offset does not count from the old one.

func.func @odds(%buffer: memref<8xf32>, %n: index)
    -> memref<?xf32, strided<[2], offset: 1>> {
  %odds = memref.reinterpret_cast %buffer to offset: [1], sizes: [%n], strides: [2]
      : memref<8xf32> to memref<?xf32, strided<[2], offset: 1>>
  return %odds : memref<?xf32, strided<[2], offset: 1>>
}

// OUTPUT:
func.func @odds(%arg0: memref<8xf32>, %arg1: index) -> memref<?xf32, strided<[2], offset: 1>> {
  %0 = builtin.unrealized_conversion_cast %arg1 : index to i64
  %1 = builtin.unrealized_conversion_cast %arg0 : memref<8xf32> to !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %2 = llvm.extractvalue %1[0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %3 = llvm.extractvalue %1[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %4 = llvm.mlir.constant(1 : index) : i64
  %5 = llvm.mlir.constant(2 : index) : i64
  %6 = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %7 = llvm.insertvalue %2, %6[0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %8 = llvm.insertvalue %3, %7[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %9 = llvm.insertvalue %4, %8[2] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %10 = llvm.insertvalue %0, %9[3, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %11 = llvm.insertvalue %5, %10[4, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %12 = builtin.unrealized_conversion_cast %11 : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> to memref<?xf32, strided<[2], offset: 1>>
  return %12 : memref<?xf32, strided<[2], offset: 1>>
}

// -----
// pattern: memref-reshape-to-llvm
// pass: --finalize-memref-to-llvm
//
// Sizes that the type knows are not loaded. Strides are products of the later sizes.

func.func @ranked(%buffer: memref<8xf32>, %shape: memref<2xi32>) -> memref<2x?xf32> {
  %m = memref.reshape %buffer(%shape) : (memref<8xf32>, memref<2xi32>) -> memref<2x?xf32>
  return %m : memref<2x?xf32>
}

// OUTPUT:
func.func @ranked(%arg0: memref<8xf32>, %arg1: memref<2xi32>) -> memref<2x?xf32> {
  %0 = builtin.unrealized_conversion_cast %arg1 : memref<2xi32> to !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %1 = builtin.unrealized_conversion_cast %arg0 : memref<8xf32> to !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %2 = llvm.extractvalue %1[0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %3 = llvm.extractvalue %1[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %4 = llvm.mlir.constant(0 : index) : i64
  %5 = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)>
  %6 = llvm.insertvalue %2, %5[0] : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> 
  %7 = llvm.insertvalue %3, %6[1] : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> 
  %8 = llvm.insertvalue %4, %7[2] : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> 
  %9 = llvm.mlir.constant(1 : index) : i64
  %10 = llvm.mlir.constant(1 : index) : i64
  %11 = llvm.extractvalue %0[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %12 = llvm.getelementptr inbounds|nuw %11[%10] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  %13 = llvm.load %12 : !llvm.ptr -> i32
  %14 = llvm.sext %13 : i32 to i64
  %15 = llvm.insertvalue %14, %8[3, 1] : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> 
  %16 = llvm.insertvalue %9, %15[4, 1] : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> 
  %17 = llvm.mul %9, %14 : i64
  %18 = llvm.mlir.constant(2 : index) : i64
  %19 = llvm.insertvalue %18, %16[3, 0] : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> 
  %20 = llvm.insertvalue %17, %19[4, 0] : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> 
  %21 = builtin.unrealized_conversion_cast %20 : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> to memref<2x?xf32>
  %22 = llvm.mul %17, %18 : i64
  return %21 : memref<2x?xf32>
}

// -----
// pattern: memref-reshape-to-llvm
// pass: --finalize-memref-to-llvm
//
// With a shape of unknown length, a loop fills in the descriptor from the last dimension to the first.

func.func @unranked(%buffer: memref<8xf32>, %shape: memref<?xindex>) -> memref<*xf32> {
  %m = memref.reshape %buffer(%shape) : (memref<8xf32>, memref<?xindex>) -> memref<*xf32>
  return %m : memref<*xf32>
}

// OUTPUT:
func.func @unranked(%arg0: memref<8xf32>, %arg1: memref<?xindex>) -> memref<*xf32> {
  %0 = builtin.unrealized_conversion_cast %arg1 : memref<?xindex> to !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %1 = builtin.unrealized_conversion_cast %arg0 : memref<8xf32> to !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %2 = llvm.extractvalue %0[3, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %3 = llvm.mlir.poison : !llvm.struct<(i64, ptr)>
  %4 = llvm.insertvalue %2, %3[0] : !llvm.struct<(i64, ptr)> 
  %5 = llvm.mlir.constant(2 : index) : i64
  %6 = llvm.mlir.constant(8 : index) : i64
  %7 = llvm.mul %5, %6 : i64
  %8 = llvm.extractvalue %4[0] : !llvm.struct<(i64, ptr)> 
  %9 = llvm.mul %5, %8 : i64
  %10 = llvm.mlir.constant(1 : index) : i64
  %11 = llvm.add %9, %10 : i64
  %12 = llvm.mlir.constant(8 : index) : i64
  %13 = llvm.mul %11, %12 : i64
  %14 = llvm.add %7, %13 : i64
  %15 = llvm.alloca %14 x i8 : (i64) -> !llvm.ptr
  %16 = llvm.insertvalue %15, %4[1] : !llvm.struct<(i64, ptr)> 
  %17 = builtin.unrealized_conversion_cast %16 : !llvm.struct<(i64, ptr)> to memref<*xf32>
  %18 = llvm.extractvalue %1[0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %19 = llvm.extractvalue %1[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %20 = llvm.extractvalue %1[2] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  llvm.store %18, %15 : !llvm.ptr, !llvm.ptr
  %21 = llvm.getelementptr %15[1] : (!llvm.ptr) -> !llvm.ptr, !llvm.ptr
  llvm.store %19, %21 : !llvm.ptr, !llvm.ptr
  %22 = llvm.getelementptr %15[2] : (!llvm.ptr) -> !llvm.ptr, !llvm.ptr
  llvm.store %20, %22 : i64, !llvm.ptr
  %23 = llvm.getelementptr %15[0, 3] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(ptr, ptr, i64, i64)>
  %24 = llvm.getelementptr %23[%2] : (!llvm.ptr, i64) -> !llvm.ptr, i64
  %25 = llvm.extractvalue %0[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %26 = llvm.mlir.constant(1 : index) : i64
  %27 = llvm.sub %2, %26 : i64
  llvm.br ^bb1(%27, %26 : i64, i64)
^bb1(%28: i64, %29: i64):  // 2 preds: ^bb0, ^bb2
  %30 = llvm.mlir.constant(0 : index) : i64
  %31 = llvm.icmp "sge" %28, %30 : i64
  llvm.cond_br %31, ^bb2, ^bb3
^bb2:  // pred: ^bb1
  %32 = llvm.getelementptr %25[%28] : (!llvm.ptr, i64) -> !llvm.ptr, i64
  %33 = llvm.load %32 : !llvm.ptr -> i64
  %34 = llvm.getelementptr %23[%28] : (!llvm.ptr, i64) -> !llvm.ptr, i64
  llvm.store %33, %34 : i64, !llvm.ptr
  %35 = llvm.getelementptr %24[%28] : (!llvm.ptr, i64) -> !llvm.ptr, i64
  llvm.store %29, %35 : i64, !llvm.ptr
  %36 = llvm.sub %28, %26 : i64
  %37 = llvm.mul %29, %33 : i64
  llvm.br ^bb1(%36, %37 : i64, i64)
^bb3:  // pred: ^bb1
  return %17 : memref<*xf32>
}

// -----
// pattern: memref-transpose-to-llvm
// pass: --finalize-memref-to-llvm
//
// No element moves.

func.func @turn(%m: memref<2x4xf32>) -> memref<4x2xf32, strided<[1, 4]>> {
  %turned = memref.transpose %m (i, j) -> (j, i)
      : memref<2x4xf32> to memref<4x2xf32, strided<[1, 4]>>
  return %turned : memref<4x2xf32, strided<[1, 4]>>
}

// OUTPUT:
func.func @turn(%arg0: memref<2x4xf32>) -> memref<4x2xf32, strided<[1, 4]>> {
  %0 = builtin.unrealized_conversion_cast %arg0 : memref<2x4xf32> to !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)>
  %1 = llvm.extractvalue %0[0] : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> 
  %2 = llvm.extractvalue %0[1] : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> 
  %3 = llvm.extractvalue %0[2] : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> 
  %4 = llvm.extractvalue %0[3, 0] : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> 
  %5 = llvm.extractvalue %0[3, 1] : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> 
  %6 = llvm.extractvalue %0[4, 0] : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> 
  %7 = llvm.extractvalue %0[4, 1] : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> 
  %8 = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)>
  %9 = llvm.insertvalue %1, %8[0] : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> 
  %10 = llvm.insertvalue %2, %9[1] : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> 
  %11 = llvm.insertvalue %3, %10[2] : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> 
  %12 = llvm.insertvalue %5, %11[3, 0] : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> 
  %13 = llvm.insertvalue %7, %12[4, 0] : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> 
  %14 = llvm.insertvalue %4, %13[3, 1] : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> 
  %15 = llvm.insertvalue %6, %14[4, 1] : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> 
  %16 = builtin.unrealized_conversion_cast %15 : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> to memref<4x2xf32, strided<[1, 4]>>
  return %16 : memref<4x2xf32, strided<[1, 4]>>
}

// -----
// pattern: memref-view-to-llvm
// pass: --finalize-memref-to-llvm
//
// The shift counts bytes, so it goes into the aligned pointer, not into the offset.

func.func @floats(%bytes: memref<64xi8>, %shift: index, %columns: index)
    -> memref<2x?xf32> {
  %m = memref.view %bytes[%shift][%columns] : memref<64xi8> to memref<2x?xf32>
  return %m : memref<2x?xf32>
}

// OUTPUT:
func.func @floats(%arg0: memref<64xi8>, %arg1: index, %arg2: index) -> memref<2x?xf32> {
  %0 = builtin.unrealized_conversion_cast %arg2 : index to i64
  %1 = builtin.unrealized_conversion_cast %arg1 : index to i64
  %2 = builtin.unrealized_conversion_cast %arg0 : memref<64xi8> to !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %3 = llvm.extractvalue %2[0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %4 = llvm.extractvalue %2[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %5 = llvm.getelementptr %4[%1] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %6 = llvm.mlir.constant(0 : index) : i64
  %7 = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)>
  %8 = llvm.insertvalue %3, %7[0] : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> 
  %9 = llvm.insertvalue %5, %8[1] : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> 
  %10 = llvm.insertvalue %6, %9[2] : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> 
  %11 = llvm.mlir.constant(2 : index) : i64
  %12 = llvm.mlir.constant(1 : index) : i64
  %13 = llvm.insertvalue %0, %10[3, 1] : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> 
  %14 = llvm.insertvalue %12, %13[4, 1] : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> 
  %15 = llvm.mul %12, %0 : i64
  %16 = llvm.insertvalue %11, %14[3, 0] : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> 
  %17 = llvm.insertvalue %15, %16[4, 0] : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> 
  %18 = builtin.unrealized_conversion_cast %17 : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> to memref<2x?xf32>
  return %18 : memref<2x?xf32>
}

// -----
// pattern: memref-alloc-to-llvm memref-dealloc-to-llvm
// pass: --finalize-memref-to-llvm=use-generic-functions
//
// With this option, the program can bring its own allocator. Vectors are aligned to their size even if no alignment is
// stated.

func.func @briefly() {
  %cell = memref.alloc() : memref<vector<8xf32>>
  memref.dealloc %cell : memref<vector<8xf32>>
  return
}

// OUTPUT:
llvm.func @_mlir_memref_to_llvm_free(!llvm.ptr)
llvm.func @_mlir_memref_to_llvm_alloc(i64) -> !llvm.ptr
func.func @briefly() {
  %0 = llvm.mlir.constant(1 : index) : i64
  %1 = llvm.mlir.zero : !llvm.ptr
  %2 = llvm.getelementptr %1[%0] : (!llvm.ptr, i64) -> !llvm.ptr, vector<8xf32>
  %3 = llvm.ptrtoint %2 : !llvm.ptr to i64
  %4 = llvm.mlir.zero : !llvm.ptr
  %5 = llvm.getelementptr %4[1] : (!llvm.ptr) -> !llvm.ptr, vector<8xf32>
  %6 = llvm.ptrtoint %5 : !llvm.ptr to i64
  %7 = llvm.add %3, %6 : i64
  %8 = llvm.call @_mlir_memref_to_llvm_alloc(%7) : (i64) -> !llvm.ptr
  %9 = llvm.ptrtoint %8 : !llvm.ptr to i64
  %10 = llvm.mlir.constant(1 : index) : i64
  %11 = llvm.sub %6, %10 : i64
  %12 = llvm.add %9, %11 : i64
  %13 = llvm.urem %12, %6 : i64
  %14 = llvm.sub %12, %13 : i64
  %15 = llvm.inttoptr %14 : i64 to !llvm.ptr
  %16 = llvm.mlir.constant(0 : index) : i64
  %17 = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64)>
  %18 = llvm.insertvalue %8, %17[0] : !llvm.struct<(ptr, ptr, i64)> 
  %19 = llvm.insertvalue %15, %18[1] : !llvm.struct<(ptr, ptr, i64)> 
  %20 = llvm.insertvalue %16, %19[2] : !llvm.struct<(ptr, ptr, i64)> 
  %21 = llvm.extractvalue %20[0] : !llvm.struct<(ptr, ptr, i64)> 
  llvm.call @_mlir_memref_to_llvm_free(%21) : (!llvm.ptr) -> ()
  return
}

// -----
// pattern: memref-load-to-llvm memref-store-to-llvm
// pass: --finalize-memref-to-llvm
//
// A buffer gives each number whole bytes, whereas LLVM would pack a vector of bits. So such a vector is widened in
// memory.

func.func @copy_mask(%from: memref<vector<1x4xi1>>, %to: memref<vector<1x4xi1>>) {
  %mask = memref.load %from[] : memref<vector<1x4xi1>>
  memref.store %mask, %to[] : memref<vector<1x4xi1>>
  return
}

// OUTPUT:
func.func @copy_mask(%arg0: memref<vector<1x4xi1>>, %arg1: memref<vector<1x4xi1>>) {
  %0 = builtin.unrealized_conversion_cast %arg1 : memref<vector<1x4xi1>> to !llvm.struct<(ptr, ptr, i64)>
  %1 = builtin.unrealized_conversion_cast %arg0 : memref<vector<1x4xi1>> to !llvm.struct<(ptr, ptr, i64)>
  %2 = llvm.extractvalue %1[1] : !llvm.struct<(ptr, ptr, i64)> 
  %3 = llvm.load %2 : !llvm.ptr -> !llvm.array<1 x vector<4xi8>>
  %4 = llvm.mlir.poison : !llvm.array<1 x vector<4xi1>>
  %5 = llvm.extractvalue %3[0] : !llvm.array<1 x vector<4xi8>> 
  %6 = llvm.trunc %5 : vector<4xi8> to vector<4xi1>
  %7 = llvm.insertvalue %6, %4[0] : !llvm.array<1 x vector<4xi1>> 
  %8 = llvm.extractvalue %0[1] : !llvm.struct<(ptr, ptr, i64)> 
  %9 = llvm.mlir.poison : !llvm.array<1 x vector<4xi8>>
  %10 = llvm.extractvalue %7[0] : !llvm.array<1 x vector<4xi1>> 
  %11 = llvm.zext %10 : vector<4xi1> to vector<4xi8>
  %12 = llvm.insertvalue %11, %9[0] : !llvm.array<1 x vector<4xi8>> 
  llvm.store %12, %8 : !llvm.array<1 x vector<4xi8>>, !llvm.ptr
  return
}

// -----
// pattern: memref-alloca-scope-to-llvm memref-alloca-to-llvm
// pass: --finalize-memref-to-llvm
//
// Within an `scf.if` there is no room for branches, so a scope there stays. So does a stack buffer with a layout.

func.func @nested(%holds: i1) -> (memref<f32>, memref<4xf32, strided<[2]>>) {
  memref.alloca_scope {
  }
  scf.if %holds {
    memref.alloca_scope {
    }
  }
  %cell = memref.alloca() : memref<f32>
  %stays = memref.alloca() : memref<4xf32, strided<[2]>>
  return %cell, %stays : memref<f32>, memref<4xf32, strided<[2]>>
}

// OUTPUT:
func.func @nested(%arg0: i1) -> (memref<f32>, memref<4xf32, strided<[2]>>) {
  %0 = llvm.intr.stacksave : !llvm.ptr
  llvm.br ^bb1
^bb1:  // pred: ^bb0
  llvm.intr.stackrestore %0 : !llvm.ptr
  llvm.br ^bb2
^bb2:  // pred: ^bb1
  scf.if %arg0 {
    memref.alloca_scope  {
    }
  }
  %1 = llvm.mlir.constant(1 : index) : i64
  %2 = llvm.alloca %1 x f32 : (i64) -> !llvm.ptr
  %3 = llvm.mlir.constant(0 : index) : i64
  %4 = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64)>
  %5 = llvm.insertvalue %2, %4[0] : !llvm.struct<(ptr, ptr, i64)> 
  %6 = llvm.insertvalue %2, %5[1] : !llvm.struct<(ptr, ptr, i64)> 
  %7 = llvm.insertvalue %3, %6[2] : !llvm.struct<(ptr, ptr, i64)> 
  %8 = builtin.unrealized_conversion_cast %7 : !llvm.struct<(ptr, ptr, i64)> to memref<f32>
  %alloca = memref.alloca() : memref<4xf32, strided<[2]>>
  return %8, %alloca : memref<f32>, memref<4xf32, strided<[2]>>
}
