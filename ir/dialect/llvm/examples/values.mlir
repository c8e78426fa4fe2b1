// op: llvm.mlir.constant
//
// In LLVM IR a constant is no instruction, but here every value needs an op: hence the `mlir` in the name. The type
// after the parentheses is the one that counts, so a lowered `index` constant keeps its attribute.

func.func @constants() -> (i64, vector<2xf32>) {
  %count = llvm.mlir.constant(42 : index) : i64
  %lanes = llvm.mlir.constant(dense<[1.0, 2.0]> : vector<2xf32>) : vector<2xf32>
  return %count, %lanes : i64, vector<2xf32>
}

// -----
// op: llvm.mlir.zero
// attribute: llvm.zero
//
// It suits any type, and stands for LLVM's `null` and `zeroinitializer`. The attribute says the same as the value of a
// global.

llvm.mlir.global internal @counters(#llvm.zero) : !llvm.array<4 x i32>

llvm.func @is_null(%address: i64) -> i1 {
  %pointer = llvm.inttoptr %address : i64 to !llvm.ptr
  %null = llvm.mlir.zero : !llvm.ptr
  %is_null = llvm.icmp "eq" %pointer, %null : !llvm.ptr
  llvm.return %is_null : i1
}

// -----
// op: llvm.mlir.undef llvm.mlir.poison
// attribute: llvm.undef llvm.poison
//
// Each use of `undef` may see other bits, but `and` with 0 still gives 0. Poison is stronger: almost anything computed
// from it is poison. Branching on either is undefined behaviour. Both serve as the start of a struct or vector that is
// filled in piece by piece. The attributes are what these ops fold to.

llvm.mlir.global internal @scratch(#llvm.undef) : i32
llvm.mlir.global internal @unset(#llvm.poison) : i32

llvm.func @wrap(%x: i32) -> i32 {
  %any = llvm.mlir.undef : !llvm.array<1 x i32>
  %array = llvm.insertvalue %x, %any[0] : !llvm.array<1 x i32>
  %blank = llvm.mlir.poison : !llvm.struct<(array<1 x i32>)>
  %struct = llvm.insertvalue %array, %blank[0] : !llvm.struct<(array<1 x i32>)>
  %same = llvm.extractvalue %struct[0, 0] : !llvm.struct<(array<1 x i32>)>
  llvm.return %same : i32
}

// -----
// op: llvm.extractvalue llvm.insertvalue
//
// They work on values, not on memory. The position is a list of constants that leads through nested structs and arrays,
// and the type written is the container's. A lowered memref's descriptor is built and read with them.

llvm.func @through_pair(%x: i32, %y: f32) -> f32 {
  %blank = llvm.mlir.poison : !llvm.struct<(i32, f32)>
  %half = llvm.insertvalue %x, %blank[0] : !llvm.struct<(i32, f32)>
  %pair = llvm.insertvalue %y, %half[1] : !llvm.struct<(i32, f32)>
  %second = llvm.extractvalue %pair[1] : !llvm.struct<(i32, f32)>
  llvm.return %second : f32
}

// -----
// type: llvm.struct
//
// Fields have numbers, not names. In memory each is padded to its alignment, unless the struct is `packed`. A struct
// may have a name, and a named one may be `opaque`, with fields that are unknown. Within it, the types of this dialect
// need no prefix.

llvm.mlir.global @pair(#llvm.zero) : !llvm.struct<(i8, i32)>
llvm.mlir.global @header(#llvm.zero) : !llvm.struct<packed (i8, i32)>
llvm.mlir.global @list(#llvm.zero) : !llvm.struct<"node", (i32, ptr)>
llvm.mlir.global external @file() : !llvm.struct<"FILE", opaque>

// -----
// type: llvm.array
//
// Unlike a vector, an array has no arithmetic, and may hold any type, so arrays nest. As a value it is indexed only by
// constants. A vector of several dimensions is lowered to arrays of its rows.

llvm.func @second_row() -> vector<2xi32> {
  %matrix = llvm.mlir.constant(dense<[[1, 2], [3, 4]]> : vector<2x2xi32>)
      : !llvm.array<2 x vector<2xi32>>
  %row = llvm.extractvalue %matrix[1] : !llvm.array<2 x vector<2xi32>>
  llvm.return %row : vector<2xi32>
}

// -----
// type: llvm.token
//
// A token ties the ops of one construct together, such as the parts of a coroutine. It has no bits, so it can't be
// stored or selected, and only intrinsics take or give one.

llvm.func @llvm.coro.save(!llvm.ptr) -> !llvm.token

// -----
// type: llvm.struct
//
// Within its own fields, a named struct is written by its name alone.

llvm.func @walk() attributes {shape = !llvm.struct<"tree", (i32, struct<"tree">)>}
