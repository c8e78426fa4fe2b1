// RUN: asm --target=aarch64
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
    .arch armv8.6-a
    .text

    .globl saxpy
    .type saxpy, @function
    .balign 32
saxpy:
    // line 4: affine.for %i = 0 to 1024 step 8 {
    movz        x8, #0
    .balign 32
.LB0_1:
    // line 5: %u = vector.load %x[%i] : memref<1024xf32>, vector<8xf32>
    ldr         q1, [x1]
    // line 6: %v = vector.load %y[%i] : memref<1024xf32>, vector<8xf32>
    ldr         q2, [x6]
    // line 7: %w = vector.fma %scale, %u, %v : vector<8xf32>
    fmla        v2.4s, v1.4s, v0.s[0]
    // line 5: %u = vector.load %x[%i] : memref<1024xf32>, vector<8xf32>
    ldr         q1, [x1, #16]
    // line 6: %v = vector.load %y[%i] : memref<1024xf32>, vector<8xf32>
    ldr         q3, [x6, #16]
    // line 7: %w = vector.fma %scale, %u, %v : vector<8xf32>
    fmla        v3.4s, v1.4s, v0.s[0]
    // line 8: vector.store %w, %y[%i] : memref<1024xf32>, vector<8xf32>
    str         q2, [x6]
    str         q3, [x6, #16]
    // line 4: affine.for %i = 0 to 1024 step 8 {
    add         x8, x8, #8
    // line 5: %u = vector.load %x[%i] : memref<1024xf32>, vector<8xf32>
    add         x1, x1, #32
    add         x6, x6, #32
    // line 4: affine.for %i = 0 to 1024 step 8 {
    cmp         x8, #1024
    b.lt        .LB0_1
    // line 10: return
    ret
    .section .note.GNU-stack, "", @progbits
