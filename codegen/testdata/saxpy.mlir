// RUN: asm --target=x86-64-v3
func.func @saxpy(%a: f32, %x: memref<1024xf32>, %y: memref<1024xf32>) {
  %scale = vector.broadcast %a : f32 to vector<8xf32>
  affine.for %i = 0 to 1024 step 8 {
    %u = vector.load %x[%i] : memref<1024xf32>, vector<8xf32>
    %v = vector.load %y[%i] : memref<1024xf32>, vector<8xf32>
    %w = vector.fma %scale, %u, %v : vector<8xf32>
    vector.store %w, %y[%i] : memref<1024xf32>, vector<8xf32>
  }
  return
}
// OUTPUT:
    .intel_syntax noprefix
    .text

    .globl saxpy
    .type saxpy, @function
    .balign 32
saxpy:
    # line 2: func.func @saxpy(%a: f32, %x: memref<1024xf32>, %y: memref<1024xf32>) {
    mov         rax, qword ptr [rsp + 8]
    # line 3: %scale = vector.broadcast %a : f32 to vector<8xf32>
    vbroadcastss ymm0, xmm0
    # line 4: affine.for %i = 0 to 1024 step 8 {
    xor         ecx, ecx
    .balign 32
.LB0_1:
    # line 6: %v = vector.load %y[%i] : memref<1024xf32>, vector<8xf32>
    vmovups     ymm1, ymmword ptr [rax + 4*rcx]
    # line 7: %w = vector.fma %scale, %u, %v : vector<8xf32>
    vfmadd231ps ymm1, ymm0, ymmword ptr [rsi + 4*rcx]
    # line 8: vector.store %w, %y[%i] : memref<1024xf32>, vector<8xf32>
    vmovups     ymmword ptr [rax + 4*rcx], ymm1
    # line 4: affine.for %i = 0 to 1024 step 8 {
    add         rcx, 8
    cmp         rcx, 1024
    jl          .LB0_1
    # line 10: return
    vzeroupper
    ret
    .section .note.GNU-stack, "", @progbits
