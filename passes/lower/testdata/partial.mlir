// RUN: opt --convert-arith-to-llvm=index-bitwidth=32 --convert-math-to-libm
// Casts join what is converted to what is not, and a function of the program's own is no library's.
func.func @erf(%x: f64) -> f64 {
  %y = math.erf %x : f64
  return %y : f64
}
func.func @rows(%n: index, %v: vector<2x4xf32>, %h: f16) -> (index, vector<2x4xf32>, f16) {
  %twice = arith.addi %n, %n overflow<nsw> : index
  %negated = arith.negf %v fastmath<nnan,reassoc> : vector<2x4xf32>
  %root = math.cbrt %h : f16
  return %twice, %negated, %root : index, vector<2x4xf32>, f16
}
// OUTPUT:
module {
  func.func private @cbrtf(f32) -> f32 attributes {llvm.readnone}
  func.func @erf(%arg0: f64) -> f64 {
    %0 = math.erf %arg0 : f64
    return %0 : f64
  }
  func.func @rows(%arg0: index, %arg1: vector<2x4xf32>, %arg2: f16) -> (index, vector<2x4xf32>, f16) {
    %0 = builtin.unrealized_conversion_cast %arg1 : vector<2x4xf32> to !llvm.array<2 x vector<4xf32>>
    %1 = builtin.unrealized_conversion_cast %arg0 : index to i32
    %2 = llvm.add %1, %1 overflow<nsw> : i32
    %3 = builtin.unrealized_conversion_cast %2 : i32 to index
    %4 = llvm.mlir.poison : !llvm.array<2 x vector<4xf32>>
    %5 = llvm.extractvalue %0[0] : !llvm.array<2 x vector<4xf32>> 
    %6 = llvm.fneg %5 {fastmathFlags = #llvm.fastmath<nnan, reassoc>} : vector<4xf32>
    %7 = llvm.insertvalue %6, %4[0] : !llvm.array<2 x vector<4xf32>> 
    %8 = llvm.extractvalue %0[1] : !llvm.array<2 x vector<4xf32>> 
    %9 = llvm.fneg %8 {fastmathFlags = #llvm.fastmath<nnan, reassoc>} : vector<4xf32>
    %10 = llvm.insertvalue %9, %7[1] : !llvm.array<2 x vector<4xf32>> 
    %11 = builtin.unrealized_conversion_cast %10 : !llvm.array<2 x vector<4xf32>> to vector<2x4xf32>
    %12 = arith.extf %arg2 : f16 to f32
    %13 = call @cbrtf(%12) : (f32) -> f32
    %14 = arith.truncf %13 : f32 to f16
    return %3, %11, %14 : index, vector<2x4xf32>, f16
  }
}
