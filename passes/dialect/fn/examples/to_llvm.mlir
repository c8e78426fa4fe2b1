// pattern: func-func-to-llvm
// pass: --convert-func-to-llvm
//
// A ranked memref is passed as two pointers, an offset, and a size and a stride for each dimension. An unranked one is
// a rank and a pointer.

func.func private @ranked(memref<?xf32>, index) -> f32
func.func private @unranked(memref<*xf32>) -> (i32, i64)

// OUTPUT:
llvm.func @ranked(!llvm.ptr, !llvm.ptr, i64, i64, i64, i64) -> f32 attributes {sym_visibility = "private"}
llvm.func @unranked(i64, !llvm.ptr) -> !llvm.struct<(i32, i64)> attributes {sym_visibility = "private"}

// -----
// pattern: func-func-to-llvm
// pass: --convert-func-to-llvm
//
// Attributes in the `llvm` namespace steer the conversion. Those of an argument are kept if it stays one argument.

func.func private @printf(!llvm.ptr {llvm.noalias}) -> i32 attributes {func.varargs = true}
func.func private @pure(f32) -> f32 attributes {llvm.readnone}
func.func private @optional() attributes {llvm.linkage = #llvm.linkage<extern_weak>}

// OUTPUT:
llvm.func @printf(!llvm.ptr {llvm.noalias}, ...) -> i32 attributes {sym_visibility = "private"}
llvm.func @pure(f32) -> f32 attributes {memory_effects = #llvm.memory_effects<other = none, argMem = none, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>, sym_visibility = "private"}
llvm.func extern_weak @optional() attributes {sym_visibility = "private"}

// -----
// pattern: func-func-to-llvm
// pass: --convert-func-to-llvm
//
// A declaration with a C interface gets a body. It calls the twin that C defines, with pointers to the descriptors.

func.func private @filter(memref<f32>, i32) -> memref<f32> attributes
    {llvm.emit_c_interface}

// OUTPUT:
llvm.func private @filter(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64, %arg3: i32) -> !llvm.struct<(ptr, ptr, i64)> attributes {llvm.emit_c_interface, sym_visibility = "private"} {
  %0 = llvm.mlir.constant(1 : index) : i64
  %1 = llvm.alloca %0 x !llvm.struct<(ptr, ptr, i64)> : (i64) -> !llvm.ptr
  %2 = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64)>
  %3 = llvm.insertvalue %arg0, %2[0] : !llvm.struct<(ptr, ptr, i64)> 
  %4 = llvm.insertvalue %arg1, %3[1] : !llvm.struct<(ptr, ptr, i64)> 
  %5 = llvm.insertvalue %arg2, %4[2] : !llvm.struct<(ptr, ptr, i64)> 
  %6 = llvm.mlir.constant(1 : index) : i64
  %7 = llvm.alloca %6 x !llvm.struct<(ptr, ptr, i64)> : (i64) -> !llvm.ptr
  llvm.store %5, %7 : !llvm.struct<(ptr, ptr, i64)>, !llvm.ptr
  llvm.call @_mlir_ciface_filter(%1, %7, %arg3) : (!llvm.ptr, !llvm.ptr, i32) -> ()
  %8 = llvm.load %1 : !llvm.ptr -> !llvm.struct<(ptr, ptr, i64)>
  llvm.return %8 : !llvm.struct<(ptr, ptr, i64)>
}
llvm.func @_mlir_ciface_filter(!llvm.ptr, !llvm.ptr, i32) attributes {llvm.emit_c_interface, sym_visibility = "private"}

// -----
// pattern: func-return-to-llvm func-func-to-llvm
// pass: --convert-func-to-llvm
//
// LLVM returns at most one value.

func.func @swap(%x: i32, %y: f32) -> (f32, i32) {
  return %y, %x : f32, i32
}

// OUTPUT:
llvm.func @swap(%arg0: i32, %arg1: f32) -> !llvm.struct<(f32, i32)> {
  %0 = llvm.mlir.poison : !llvm.struct<(f32, i32)>
  %1 = llvm.insertvalue %arg1, %0[0] : !llvm.struct<(f32, i32)> 
  %2 = llvm.insertvalue %arg0, %1[1] : !llvm.struct<(f32, i32)> 
  llvm.return %2 : !llvm.struct<(f32, i32)>
}

// -----
// pattern: func-return-to-llvm func-func-to-llvm
// pass: --convert-func-to-llvm
//
// The descriptor of an unranked memref may be on the stack, so it is copied to the heap. The caller frees the copy.

func.func @same(%buffer: memref<*xf32>) -> memref<*xf32> {
  return %buffer : memref<*xf32>
}

// OUTPUT:
llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @same(%arg0: i64, %arg1: !llvm.ptr) -> !llvm.struct<(i64, ptr)> {
  %0 = llvm.mlir.poison : !llvm.struct<(i64, ptr)>
  %1 = llvm.insertvalue %arg0, %0[0] : !llvm.struct<(i64, ptr)> 
  %2 = llvm.insertvalue %arg1, %1[1] : !llvm.struct<(i64, ptr)> 
  %3 = llvm.mlir.constant(2 : index) : i64
  %4 = llvm.mlir.constant(8 : index) : i64
  %5 = llvm.mul %3, %4 : i64
  %6 = llvm.extractvalue %2[0] : !llvm.struct<(i64, ptr)> 
  %7 = llvm.mul %3, %6 : i64
  %8 = llvm.mlir.constant(1 : index) : i64
  %9 = llvm.add %7, %8 : i64
  %10 = llvm.mlir.constant(8 : index) : i64
  %11 = llvm.mul %9, %10 : i64
  %12 = llvm.add %5, %11 : i64
  %13 = llvm.call @malloc(%12) : (i64) -> !llvm.ptr
  %14 = llvm.extractvalue %2[1] : !llvm.struct<(i64, ptr)> 
  "llvm.intr.memcpy"(%13, %14, %12) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %15 = llvm.extractvalue %2[0] : !llvm.struct<(i64, ptr)> 
  %16 = llvm.mlir.poison : !llvm.struct<(i64, ptr)>
  %17 = llvm.insertvalue %15, %16[0] : !llvm.struct<(i64, ptr)> 
  %18 = llvm.insertvalue %13, %17[1] : !llvm.struct<(i64, ptr)> 
  llvm.return %18 : !llvm.struct<(i64, ptr)>
}

// -----
// pattern: func-call-to-llvm func-func-to-llvm func-return-to-llvm
// pass: --convert-func-to-llvm
//
// The caller takes the descriptor apart, and the struct of results too.

func.func private @bounds(memref<f32>) -> (f32, f32)

func.func @caller(%buffer: memref<f32>) -> (f32, f32) {
  %low, %high = call @bounds(%buffer) : (memref<f32>) -> (f32, f32)
  return %low, %high : f32, f32
}

// OUTPUT:
llvm.func @bounds(!llvm.ptr, !llvm.ptr, i64) -> !llvm.struct<(f32, f32)> attributes {sym_visibility = "private"}
llvm.func @caller(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64) -> !llvm.struct<(f32, f32)> {
  %0 = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64)>
  %1 = llvm.insertvalue %arg0, %0[0] : !llvm.struct<(ptr, ptr, i64)> 
  %2 = llvm.insertvalue %arg1, %1[1] : !llvm.struct<(ptr, ptr, i64)> 
  %3 = llvm.insertvalue %arg2, %2[2] : !llvm.struct<(ptr, ptr, i64)> 
  %4 = llvm.extractvalue %3[0] : !llvm.struct<(ptr, ptr, i64)> 
  %5 = llvm.extractvalue %3[1] : !llvm.struct<(ptr, ptr, i64)> 
  %6 = llvm.extractvalue %3[2] : !llvm.struct<(ptr, ptr, i64)> 
  %7 = llvm.call @bounds(%4, %5, %6) : (!llvm.ptr, !llvm.ptr, i64) -> !llvm.struct<(f32, f32)>
  %8 = llvm.extractvalue %7[0] : !llvm.struct<(f32, f32)> 
  %9 = llvm.extractvalue %7[1] : !llvm.struct<(f32, f32)> 
  %10 = llvm.mlir.poison : !llvm.struct<(f32, f32)>
  %11 = llvm.insertvalue %8, %10[0] : !llvm.struct<(f32, f32)> 
  %12 = llvm.insertvalue %9, %11[1] : !llvm.struct<(f32, f32)> 
  llvm.return %12 : !llvm.struct<(f32, f32)>
}

// -----
// pattern: func-call-to-llvm func-func-to-llvm func-return-to-llvm
// pass: --convert-func-to-llvm=use-bare-ptr-memref-call-conv
//
// The type says all but where the buffer is, so one pointer will do.

func.func private @next(memref<f32>) -> memref<f32>
func.func @forward(%buffer: memref<f32>) -> memref<f32> {
  %same = call @next(%buffer) : (memref<f32>) -> memref<f32>
  return %same : memref<f32>
}

// OUTPUT:
llvm.func @next(!llvm.ptr) -> !llvm.ptr attributes {sym_visibility = "private"}
llvm.func @forward(%arg0: !llvm.ptr) -> !llvm.ptr {
  %0 = llvm.mlir.constant(0 : index) : i64
  %1 = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64)>
  %2 = llvm.insertvalue %arg0, %1[0] : !llvm.struct<(ptr, ptr, i64)> 
  %3 = llvm.insertvalue %arg0, %2[1] : !llvm.struct<(ptr, ptr, i64)> 
  %4 = llvm.insertvalue %0, %3[2] : !llvm.struct<(ptr, ptr, i64)> 
  %5 = llvm.extractvalue %4[1] : !llvm.struct<(ptr, ptr, i64)> 
  %6 = llvm.call @next(%5) : (!llvm.ptr) -> !llvm.ptr
  %7 = llvm.mlir.constant(0 : index) : i64
  %8 = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64)>
  %9 = llvm.insertvalue %6, %8[0] : !llvm.struct<(ptr, ptr, i64)> 
  %10 = llvm.insertvalue %6, %9[1] : !llvm.struct<(ptr, ptr, i64)> 
  %11 = llvm.insertvalue %7, %10[2] : !llvm.struct<(ptr, ptr, i64)> 
  %12 = llvm.extractvalue %11[0] : !llvm.struct<(ptr, ptr, i64)> 
  llvm.return %12 : !llvm.ptr
}

// -----
// pattern: func-constant-to-llvm func-call-indirect-to-llvm func-func-to-llvm func-return-to-llvm
// pass: --convert-func-to-llvm
//
// A function as a value is a pointer.

func.func private @twice(i32) -> i32

func.func @indirect(%x: i32) -> i32 {
  %f = func.constant @twice : (i32) -> i32
  %result = func.call_indirect %f(%x) : (i32) -> i32
  return %result : i32
}

// OUTPUT:
llvm.func @twice(i32) -> i32 attributes {sym_visibility = "private"}
llvm.func @indirect(%arg0: i32) -> i32 {
  %0 = llvm.mlir.addressof @twice : !llvm.ptr
  %1 = llvm.call %0(%arg0) : !llvm.ptr, (i32) -> i32
  llvm.return %1 : i32
}

// -----
// pattern: func-func-to-llvm func-return-to-llvm
// pass: --convert-func-to-llvm
//
// A definition with a C interface gets a twin for C to call. That gives several results through a pointer, its first
// argument.

func.func @twice(%x: i32) -> (i32, i32) attributes {llvm.emit_c_interface} {
  return %x, %x : i32, i32
}

// OUTPUT:
llvm.func @twice(%arg0: i32) -> !llvm.struct<(i32, i32)> attributes {llvm.emit_c_interface} {
  %0 = llvm.mlir.poison : !llvm.struct<(i32, i32)>
  %1 = llvm.insertvalue %arg0, %0[0] : !llvm.struct<(i32, i32)> 
  %2 = llvm.insertvalue %arg0, %1[1] : !llvm.struct<(i32, i32)> 
  llvm.return %2 : !llvm.struct<(i32, i32)>
}
llvm.func @_mlir_ciface_twice(%arg0: !llvm.ptr, %arg1: i32) attributes {llvm.emit_c_interface} {
  %0 = llvm.call @twice(%arg1) : (i32) -> !llvm.struct<(i32, i32)>
  llvm.store %0, %arg0 : !llvm.struct<(i32, i32)>, !llvm.ptr
  llvm.return
}

// -----
// pattern: func-func-to-llvm
// pass: --convert-func-to-llvm
//
// The attributes of a sole result are kept, and the types within attributes are converted. A function stays if LLVM has
// no type for an argument, or if a bare pointer can't describe it.

func.func private @kept(!llvm.ptr {llvm.byval = index}) -> (i8 {llvm.signext})
func.func private @tensor(tensor<4xf32>)
func.func private @scalable_rows(vector<[2]x4xf32>)
func.func private @named_space(memref<4xf32, "shared">)
func.func private @not_strided(memref<4xf32, affine_map<(i) -> (i floordiv 2)>>)
func.func private @unsized(memref<?xf32>) attributes {llvm.bareptr}
func.func private @variadic(i32) attributes {func.varargs = true, llvm.emit_c_interface}
func.func private @misspelled() attributes {llvm.linkage = "weak"}

// OUTPUT:
#map = affine_map<(d0) -> (d0 floordiv 2)>
llvm.func @kept(!llvm.ptr {llvm.byval = i64}) -> (i8 {llvm.signext}) attributes {sym_visibility = "private"}
func.func private @tensor(tensor<4xf32>)
func.func private @scalable_rows(vector<[2]x4xf32>)
func.func private @named_space(memref<4xf32, "shared">)
func.func private @not_strided(memref<4xf32, #map>)
func.func private @unsized(memref<?xf32>) attributes {llvm.bareptr}
func.func private @variadic(i32) attributes {func.varargs = true, llvm.emit_c_interface}
func.func private @misspelled() attributes {llvm.linkage = "weak"}

// -----
// pattern: func-call-to-llvm func-func-to-llvm func-return-to-llvm
// pass: --convert-func-to-llvm
//
// A call of a variadic function must state the callee's type.

func.func private @log(i32) attributes {func.varargs = true}

func.func @report(%level: i32) {
  call @log(%level) : (i32) -> ()
  return
}

// OUTPUT:
llvm.func @log(i32, ...) attributes {sym_visibility = "private"}
llvm.func @report(%arg0: i32) {
  llvm.call @log(%arg0) vararg(!llvm.func<void (i32, ...)>) : (i32) -> ()
  llvm.return
}
