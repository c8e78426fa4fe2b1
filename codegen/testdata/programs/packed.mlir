// The lanes of a vector lie bit to bit in memory. Scalars in an array don't.
llvm.func @printI64(i64)
llvm.func @printNewline()

llvm.func @show(%x: i64) {
  llvm.call @printI64(%x) : (i64) -> ()
  llvm.call @printNewline() : () -> ()
  llvm.return
}

llvm.func @show_word(%p: !llvm.ptr) attributes {no_inline} {
  %word = llvm.load %p : !llvm.ptr -> i64
  llvm.call @show(%word) : (i64) -> ()
  llvm.return
}

llvm.func @show_distance(%from: !llvm.ptr, %to: !llvm.ptr) {
  %a = llvm.ptrtoint %from : !llvm.ptr to i64
  %b = llvm.ptrtoint %to : !llvm.ptr to i64
  %distance = llvm.sub %b, %a : i64
  llvm.call @show(%distance) : (i64) -> ()
  llvm.return
}

llvm.mlir.global @sevens(dense<[[1, 1], [2, 2], [0, 0], [0, 0]]> : tensor<4x2xi7>) : !llvm.array<4 x vector<2xi7>>
llvm.mlir.global @nibbles(dense<3> : tensor<4x3xi4>) : !llvm.array<4 x vector<3xi4>>
llvm.mlir.global @room(dense<0> : tensor<64xi64>) {alignment = 64} : !llvm.array<64 x i64>

llvm.func @main() {
  %sevens = llvm.mlir.addressof @sevens : !llvm.ptr
  llvm.call @show_word(%sevens) : (!llvm.ptr) -> () // 0x0102_0081
  %nibbles = llvm.mlir.addressof @nibbles : !llvm.ptr
  llvm.call @show_word(%nibbles) : (!llvm.ptr) -> () // 0x0333_0333_0333_0333

  %p = llvm.mlir.addressof @room : !llvm.ptr
  %mask = llvm.mlir.constant(dense<[true, false, true, true]> : vector<4xi1>) : vector<4xi1>
  llvm.store %mask, %p : vector<4xi1>, !llvm.ptr
  llvm.call @show_word(%p) : (!llvm.ptr) -> () // 0b1101

  %ones = llvm.mlir.constant(dense<1> : vector<4xi4>) : vector<4xi4>
  %others = llvm.mlir.constant(dense<[2, 3, 4, 5]> : vector<4xi4>) : vector<4xi4>
  llvm.store %ones, %p : vector<4xi4>, !llvm.ptr
  llvm.intr.masked.store %others, %p, %mask {alignment = 1 : i32} : vector<4xi4>, vector<4xi1> into !llvm.ptr
  llvm.call @show_word(%p) : (!llvm.ptr) -> () // 0x5412
  %some = llvm.intr.masked.load %p, %mask, %others {alignment = 1 : i32} : (!llvm.ptr, vector<4xi1>, vector<4xi4>) -> vector<4xi4>
  %bits = llvm.bitcast %some : vector<4xi4> to i16
  %wide = llvm.zext %bits : i16 to i64
  llvm.call @show(%wide) : (i64) -> () // 0x5432

  %triples = llvm.mlir.constant(dense<[1, 2, 3, 4]> : vector<4xi24>) : vector<4xi24>
  llvm.intr.masked.store %triples, %p, %mask {alignment = 1 : i32} : vector<4xi24>, vector<4xi1> into !llvm.ptr
  llvm.call @show_word(%p) : (!llvm.ptr) -> () // 0x0003_000000_000001
  %q = llvm.getelementptr %p[8] : (!llvm.ptr) -> !llvm.ptr, i64
  "llvm.intr.masked.compressstore"(%triples, %q, %mask) : (vector<4xi24>, !llvm.ptr, vector<4xi1>) -> ()
  llvm.call @show_word(%q) : (!llvm.ptr) -> () // 0x00000003_00000001

  %long = llvm.mlir.constant(dense<[1, 2, 3, 4]> : vector<4xi65>) : vector<4xi65>
  %r = llvm.getelementptr %p[16] : (!llvm.ptr) -> !llvm.ptr, i64
  llvm.intr.masked.store %long, %r, %mask {alignment = 1 : i32} : vector<4xi65>, vector<4xi1> into !llvm.ptr
  %third = llvm.getelementptr %r[2] : (!llvm.ptr) -> !llvm.ptr, i64
  llvm.call @show_word(%third) : (!llvm.ptr) -> () // 3 << 2

  %lane = llvm.getelementptr %p[1, 1] : (!llvm.ptr) -> !llvm.ptr, vector<4xi24>
  llvm.call @show_distance(%p, %lane) : (!llvm.ptr, !llvm.ptr) -> () // 16 + 3
  %masks = llvm.getelementptr %p[1] : (!llvm.ptr) -> !llvm.ptr, vector<32xi1>
  llvm.call @show_distance(%p, %masks) : (!llvm.ptr, !llvm.ptr) -> ()
  %scalars = llvm.getelementptr %p[1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i24, i65, i300)>
  llvm.call @show_distance(%p, %scalars) : (!llvm.ptr, !llvm.ptr) -> () // 16 + 16 + 48
  llvm.return
}

// PRINTS:
// 16908417
// 230531523557917491
// 13
// 21522
// 21554
// 844424930131969
// 12884901889
// 12
// 19
// 4
// 80
