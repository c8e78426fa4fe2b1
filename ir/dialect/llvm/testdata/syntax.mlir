// RUN: opt
llvm.mlir.global internal hidden thread_local unnamed_addr constant @text("abc") {alignment = 4 : i64}
llvm.mlir.global @list(#llvm.zero) : !llvm.struct<"node", packed (i32, array<2 x vector<2x!llvm.ptr<1>>>, struct<"rest", opaque>)>
llvm.mlir.global @computed() : i32 {
  %zero = llvm.mlir.zero : i32
  llvm.return %zero : i32
}
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func internal fastcc @f(%n: i32, %p: !llvm.ptr {llvm.noalias}, %v: vector<4xf32>, %m: vector<4xi1>) -> f32 {
  %sum = llvm.add %n, %n overflow<nsw,nuw> : i32
  %half = llvm.sdiv exact %sum, %n : i32
  %less = llvm.icmp "slt" %half, %n : i32
  %at = llvm.getelementptr inbounds|nuw %p[%n, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.array<2 x i32>
  %old = llvm.load volatile %at atomic syncscope("agent") acquire {alignment = 4 : i64} : !llvm.ptr -> i32
  %pair = llvm.cmpxchg weak %at, %old, %n acq_rel monotonic : !llvm.ptr, i32
  %again = llvm.insertvalue %less, %pair[1] : !llvm.struct<(i32, i1)>
  %text = llvm.mlir.addressof @text : !llvm.ptr
  %count = llvm.call tail @printf(%text, %n) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32) -> i32
  llvm.call %p(%n) : !llvm.ptr, (i32) -> ()
  %read = llvm.intr.masked.load %p, %m, %v {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
  %pairs = llvm.shufflevector %read, %v [0, 4, -1] : vector<4xf32>
  %max = llvm.intr.vector.reduce.fmax(%pairs) {fastmathFlags = #llvm.fastmath<nnan,reassoc>} : (vector<3xf32>) -> f32
  llvm.intr.assume %less ["align"(%p, %n : !llvm.ptr, i32)] : i1
  llvm.switch %n : i32, ^done(%max : f32) [1: ^spin, -2: ^done(%max : f32)]
^spin:
  llvm.cond_br %less weights([9, 1]), ^spin, ^done(%max : f32)
^done(%result: f32):
  llvm.return %result : f32
}
// OUTPUT:
module {
  llvm.mlir.global internal hidden thread_local unnamed_addr constant @text("abc") {addr_space = 0 : i32, alignment = 4 : i64}
  llvm.mlir.global external @list(#llvm.zero) {addr_space = 0 : i32} : !llvm.struct<"node", packed (i32, array<2 x vector<2x!llvm.ptr<1>>>, struct<"rest", opaque>)>
  llvm.mlir.global external @computed() {addr_space = 0 : i32} : i32 {
    %0 = llvm.mlir.zero : i32
    llvm.return %0 : i32
  }
  llvm.func @printf(!llvm.ptr, ...) -> i32
  llvm.func internal fastcc @f(%arg0: i32, %arg1: !llvm.ptr {llvm.noalias}, %arg2: vector<4xf32>, %arg3: vector<4xi1>) -> f32 {
    %0 = llvm.add %arg0, %arg0 overflow<nsw, nuw> : i32
    %1 = llvm.sdiv exact %0, %arg0 : i32
    %2 = llvm.icmp "slt" %1, %arg0 : i32
    %3 = llvm.getelementptr inbounds|nuw %arg1[%arg0, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.array<2 x i32>
    %4 = llvm.load volatile %3 atomic syncscope("agent") acquire {alignment = 4 : i64} : !llvm.ptr -> i32
    %5 = llvm.cmpxchg weak %3, %4, %arg0 acq_rel monotonic : !llvm.ptr, i32
    %6 = llvm.insertvalue %2, %5[1] : !llvm.struct<(i32, i1)> 
    %7 = llvm.mlir.addressof @text : !llvm.ptr
    %8 = llvm.call tail @printf(%7, %arg0) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32) -> i32
    llvm.call %arg1(%arg0) : !llvm.ptr, (i32) -> ()
    %9 = llvm.intr.masked.load %arg1, %arg3, %arg2 {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
    %10 = llvm.shufflevector %9, %arg2 [0, 4, -1] : vector<4xf32> 
    %11 = llvm.intr.vector.reduce.fmax(%10) {fastmathFlags = #llvm.fastmath<nnan, reassoc>} : (vector<3xf32>) -> f32
    llvm.intr.assume %2 ["align"(%arg1, %arg0 : !llvm.ptr, i32)] : i1
    llvm.switch %arg0 : i32, ^bb2(%11 : f32) [
      1: ^bb1,
      -2: ^bb2(%11 : f32)
    ]
  ^bb1:  // 2 preds: ^bb0, ^bb1
    llvm.cond_br %2 weights([9, 1]), ^bb1, ^bb2(%11 : f32)
  ^bb2(%12: f32):  // 3 preds: ^bb0, ^bb0, ^bb1
    llvm.return %12 : f32
  }
}
