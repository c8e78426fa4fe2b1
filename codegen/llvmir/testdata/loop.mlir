// RUN: translate --mlir-to-llvmir
llvm.mlir.global internal constant @"the weights"(dense<[0.5, 0.1]> : tensor<2xf32>) : !llvm.array<2 x f32>

llvm.func @sum(%p: !llvm.ptr, %mask: vector<4xi1>, %first: i1) -> f32 {
  %zero = llvm.mlir.constant(0.0 : f32) : f32
  %v = llvm.intr.masked.load %p, %mask {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>) -> vector<4xf32>
  %total = "llvm.intr.vector.reduce.fadd"(%zero, %v) <{fastmathFlags = #llvm.fastmath<reassoc>}> : (f32, vector<4xf32>) -> f32
  llvm.cond_br %first, ^done(%zero : f32), ^done(%total : f32)
^done(%result: f32):
  llvm.return %result : f32
}
// OUTPUT:
@"the weights" = internal constant [2 x float] [float 5.000000e-01, float 0x3FB99999A0000000]

define float @sum(ptr %v0, <4 x i1> %v1, i1 %v2) {
b0:
  %v3 = call <4 x float> @llvm.masked.load(ptr align 4 %v0, <4 x i1> %v1, <4 x float> poison)
  %v4 = call reassoc float @llvm.vector.reduce.fadd(float 0.000000e+00, <4 x float> %v3)
  br i1 %v2, label %b1, label %b0.1
b0.1:
  br label %b1
b1:
  %v5 = phi float [ 0.000000e+00, %b0 ], [ %v4, %b0.1 ]
  ret float %v5
}
