// RUN: translate --mlir-to-llvmir

module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu", llvm.data_layout = "e-m:e-i64:64-i128:128", llvm.module_asm = ["nop"]} {
  llvm.mlir.global weak_odr hidden thread_local local_unnamed_addr @g(0x7FA00001 : f32)
      {section = "mine", alignment = 8 : i64, dso_local, externally_initialized} : f32
  llvm.mlir.global common @c() : i32
  llvm.mlir.global @narrower(dense<[1, 2]> : vector<2xindex>) : vector<2xi32>

  llvm.func extern_weak protected coldcc @callee(!llvm.ptr {llvm.sret = i128}, !llvm.ptr {llvm.byval = i64, llvm.align = 16 : i64},
      i8 {llvm.signext, llvm.range = #llvm.constant_range<i8, 0, 10>})

  llvm.func linkonce_odr unnamed_addr fastcc @f(%p: !llvm.ptr {llvm.noalias, llvm.dereferenceable = 8 : i64}, %x: i8, %c: i1)
      -> (i8 {llvm.zeroext}) attributes {
    no_inline, no_unwind, section = ".text.f", alignment = 64 : i64, frame_pointer = #llvm.framePointerKind<all>,
    uwtable_kind = #llvm.uwtableKind<async>, target_features = #llvm.target_features<["+avx", "+fma"]>,
    memory_effects = #llvm.memory_effects<other = read, argMem = readwrite, inaccessibleMem = read, errnoMem = read,
        targetMem0 = read, targetMem1 = read>,
    passthrough = ["cold", "odd name", ["key", "value"], ["alignstack", "32"]]
  } {
    llvm.call coldcc notail @callee(%p, %p, %x) {no_unwind}
        : (!llvm.ptr {llvm.sret = i128}, !llvm.ptr {llvm.byval = i64}, i8 {llvm.signext}) -> ()
    %y = llvm.load %p atomic syncscope("singlethread") acquire {alignment = 1 : i64, nontemporal} : !llvm.ptr -> i8
    %z = llvm.add %x, %y {overflowFlags = #llvm.overflow<nuw>} : i8
    llvm.cond_br %c weights([9, 1]), ^often, ^seldom
  ^often:
    llvm.return %z : i8
  ^seldom:
    llvm.return %x : i8
  }
}

// OUTPUT:
target datalayout = "e-m:e-i64:64-i128:128"
target triple = "x86_64-unknown-linux-gnu"
module asm "nop"
@g = weak_odr dso_local hidden thread_local local_unnamed_addr externally_initialized global float 0x7FF4000020000000, section "mine", align 8
@c = common global i32 zeroinitializer
@narrower = global <2 x i32> <i32 1, i32 2>

declare extern_weak protected coldcc void @callee(ptr sret(i128), ptr align 16 byval(i64), i8 range(i8 0, 10) signext)

define linkonce_odr fastcc zeroext i8 @f(ptr dereferenceable(8) noalias %v0, i8 %v1, i1 %v2) unnamed_addr "frame-pointer"="all" memory(read, argmem: readwrite) noinline nounwind "target-features"="+avx,+fma" uwtable(async) cold "odd name" "key"="value" alignstack(32) section ".text.f" align 64 {
b0:
  notail call coldcc void @callee(ptr sret(i128) %v0, ptr byval(i64) %v0, i8 signext %v1) nounwind
  %v3 = load atomic i8, ptr %v0 syncscope("singlethread") acquire, align 1, !nontemporal !{i32 1}
  %v4 = add nuw i8 %v1, %v3
  br i1 %v2, label %b2, label %b1, !prof !{!"branch_weights", i32 9, i32 1}
b1:
  ret i8 %v1
b2:
  ret i8 %v4
}
