// RUN: opt --convert-cf-to-llvm
// A hint for LLVM's optimizer becomes the branch's own attribute, and is written without aliases.
#unroll = #llvm.loop_unroll<count = 4 : i32>
func.func @spin() {
  cf.br ^again {llvm.loop_annotation = #llvm.loop_annotation<vectorize = <disable = true>, unroll = #unroll>}
^again:
  cf.br ^again
}
// OUTPUT:
module {
  func.func @spin() {
    llvm.br ^bb1 {loop_annotation = #llvm.loop_annotation<vectorize = <disable = true>, unroll = #llvm.loop_unroll<count = 4 : i32>>}
  ^bb1:  // 2 preds: ^bb0, ^bb1
    llvm.br ^bb1
  }
}
