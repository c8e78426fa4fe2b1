// RUN: asm --target=x86-64-v4
func.func @f(%k: i16, %x: vector<16xf32>, %y: vector<16xf32>) -> vector<16xf32> {
  %current = arith.constant 4 : i32
  %sixteenths = arith.constant 64 : i32
  %positive = arith.cmpf ogt, %x, %y : vector<16xf32>
  %packed = x86vector.avx512.mask.compress %positive, %x : vector<16xf32>
  %rounded = x86vector.avx512.mask.rndscale %packed, %sixteenths, %y, %k, %current : vector<16xf32>
  %scaled = x86vector.avx512.mask.scalef %rounded, %x, %packed, %k, %current : vector<16xf32>
  return %scaled : vector<16xf32>
}
// OUTPUT:
    .intel_syntax noprefix
    .text

    .globl f
    .type f, @function
    .balign 32
f:
    # line 5: %positive = arith.cmpf ogt, %x, %y : vector<16xf32>
    vcmpps      k1, zmm0, zmm1, 14
    # line 6: %packed = x86vector.avx512.mask.compress %positive, %x : vector<16xf32>
    vxorps      xmm2, xmm2, xmm2
    vcompressps zmm2 {k1}, zmm0
    # line 7: %rounded = x86vector.avx512.mask.rndscale %packed, %sixteenths, %y, %k, %current : vector<16xf32>
    vpbroadcastd zmm3, edi
    vpandd      zmm3, zmm3, zmmword ptr [rip + .LC0_0]
    vpcmpd      k1, zmm3, zmmword ptr [rip + .LC0_0], 0
    vrndscaleps zmm1 {k1}, zmm2, 64
    # line 8: %scaled = x86vector.avx512.mask.scalef %rounded, %x, %packed, %k, %current : vector<16xf32>
    vscalefps   zmm2 {k1}, zmm1, zmm0
    # line 9: return %scaled : vector<16xf32>
    vmovaps     zmm0, zmm2
    ret

    .section .rodata
    .balign 64
.LC0_0:
    .long 0x1, 0x2, 0x4, 0x8, 0x10, 0x20, 0x40, 0x80
    .long 0x100, 0x200, 0x400, 0x800, 0x1000, 0x2000, 0x4000, 0x8000
    .section .note.GNU-stack, "", @progbits
