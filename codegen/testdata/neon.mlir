// RUN: asm --target=aarch64
func.func @f(%sums: vector<4xi32>, %a: vector<16xi8>, %b: vector<4xi16>) -> vector<4xi32> {
  %dots = arm_neon.intr.sdot %sums, %a, %a : vector<16xi8>, vector<16xi8> to vector<4xi32>
  %squares = arm_neon.intr.smull %b, %b : vector<4xi16> to vector<4xi32>
  %products = arm_neon.intr.smmla %squares, %a, %a : vector<16xi8> to vector<4xi32>
  %total = arith.addi %dots, %products : vector<4xi32>
  return %total : vector<4xi32>
}
// OUTPUT:
    .arch armv8.6-a
    .text

    .globl f
    .type f, @function
    .balign 32
f:
    // line 3: %dots = arm_neon.intr.sdot %sums, %a, %a : vector<16xi8>, vector<16xi8> to vector<4xi32>
    sdot        v0.4s, v1.16b, v1.16b
    // line 4: %squares = arm_neon.intr.smull %b, %b : vector<4xi16> to vector<4xi32>
    smull       v2.4s, v2.4h, v2.4h
    // line 5: %products = arm_neon.intr.smmla %squares, %a, %a : vector<16xi8> to vector<4xi32>
    smmla       v2.4s, v1.16b, v1.16b
    // line 6: %total = arith.addi %dots, %products : vector<4xi32>
    add         v0.4s, v0.4s, v2.4s
    // line 7: return %total : vector<4xi32>
    ret
    .section .note.GNU-stack, "", @progbits
