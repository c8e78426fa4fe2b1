// The intrinsics that are built from other operations.
llvm.func @printI64(i64)
llvm.func @printNewline()

// Its result is unknown to callers, so that nothing is folded.
llvm.func @hide(%x: i16) -> i16 attributes {no_inline} { llvm.return %x : i16 }

llvm.func @show(%x: i16) {
  %wide = llvm.sext %x : i16 to i64
  llvm.call @printI64(%wide) : (i64) -> ()
  llvm.call @printNewline() : () -> ()
  llvm.return
}

llvm.func @flag(%result: !llvm.struct<(i16, i1)>) {
  %overflow = llvm.extractvalue %result[1] : !llvm.struct<(i16, i1)>
  %number = llvm.zext %overflow : i1 to i16
  llvm.call @show(%number) : (i16) -> ()
  llvm.return
}

llvm.func @main() {
  %big_known = llvm.mlir.constant(30001 : i16) : i16
  %big = llvm.call @hide(%big_known) : (i16) -> i16
  %low_known = llvm.mlir.constant(-20000 : i16) : i16
  %low = llvm.call @hide(%low_known) : (i16) -> i16
  %few_known = llvm.mlir.constant(3 : i16) : i16
  %few = llvm.call @hide(%few_known) : (i16) -> i16
  %0 = llvm.intr.sadd.sat(%low, %low) : (i16, i16) -> i16
  llvm.call @show(%0) : (i16) -> ()
  %1 = llvm.intr.ssub.sat(%big, %low) : (i16, i16) -> i16
  llvm.call @show(%1) : (i16) -> ()
  %2 = llvm.intr.uadd.sat(%big, %low) : (i16, i16) -> i16
  llvm.call @show(%2) : (i16) -> ()
  %3 = llvm.intr.usub.sat(%few, %big) : (i16, i16) -> i16
  llvm.call @show(%3) : (i16) -> ()
  %4 = llvm.intr.fshl(%big, %low, %few) : (i16, i16, i16) -> i16
  llvm.call @show(%4) : (i16) -> ()
  %5 = llvm.intr.fshr(%big, %low, %few) : (i16, i16, i16) -> i16
  llvm.call @show(%5) : (i16) -> ()
  %6 = llvm.intr.bswap(%big) : (i16) -> i16
  llvm.call @show(%6) : (i16) -> ()
  %7 = llvm.intr.bitreverse(%big) : (i16) -> i16
  llvm.call @show(%7) : (i16) -> ()
  %8 = "llvm.intr.sadd.with.overflow"(%big, %low) : (i16, i16) -> !llvm.struct<(i16, i1)>
  llvm.call @flag(%8) : (!llvm.struct<(i16, i1)>) -> ()
  %9 = "llvm.intr.ssub.with.overflow"(%big, %low) : (i16, i16) -> !llvm.struct<(i16, i1)>
  llvm.call @flag(%9) : (!llvm.struct<(i16, i1)>) -> ()
  %10 = "llvm.intr.uadd.with.overflow"(%big, %low) : (i16, i16) -> !llvm.struct<(i16, i1)>
  llvm.call @flag(%10) : (!llvm.struct<(i16, i1)>) -> ()
  %11 = "llvm.intr.usub.with.overflow"(%low, %big) : (i16, i16) -> !llvm.struct<(i16, i1)>
  llvm.call @flag(%11) : (!llvm.struct<(i16, i1)>) -> ()
  %12 = "llvm.intr.smul.with.overflow"(%big, %few) : (i16, i16) -> !llvm.struct<(i16, i1)>
  llvm.call @flag(%12) : (!llvm.struct<(i16, i1)>) -> ()
  %13 = "llvm.intr.umul.with.overflow"(%few, %few) : (i16, i16) -> !llvm.struct<(i16, i1)>
  llvm.call @flag(%13) : (!llvm.struct<(i16, i1)>) -> ()
  %negative = llvm.sitofp %low : i16 to f32
  %normal = "llvm.intr.is.fpclass"(%negative) <{bit = 8 : i32}> : (f32) -> i1
  %class = llvm.zext %normal : i1 to i16
  llvm.call @show(%class) : (i16) -> ()
  %lanes = llvm.intr.stepvector : vector<5xi16>
  %mask = llvm.intr.get.active.lane.mask %low, %low_known : i16, i16 to vector<5xi1>
  %all = llvm.mlir.constant(dense<true> : vector<5xi1>) : vector<5xi1>
  %enabled = llvm.xor %mask, %all : vector<5xi1>
  %count = llvm.zext %few : i16 to i32
  %sum = "llvm.intr.vp.reduce.add"(%big, %lanes, %enabled, %count) : (i16, vector<5xi16>, vector<5xi1>, i32) -> i16
  llvm.call @show(%sum) : (i16) -> ()
  llvm.return
}
// PRINTS:
// -32768
// 32767
// -1
// 0
// -22131
// 13884
// 12661
// -29522
// 0
// 1
// 1
// 0
// 1
// 0
// 1
// 30004
