// RUN: opt --affine-pipeline-data-transfer --remarks-filter=. --verify-diagnostics

func.func @any_trips(%a: memref<32xf32>, %x: f32, %n: index) {
  %c8 = arith.constant 8 : index
  %fast = memref.alloc() : memref<8xf32, 1>
  %tag = memref.alloc() : memref<1xi32>
  // expected-remark @+1 {{can't pipeline transfers: it must make a constant number of trips, and carry no values}}
  affine.for %i = 0 to %n {
    affine.dma_start %a[%i * 8], %fast[0], %tag[0], %c8 : memref<32xf32>, memref<8xf32, 1>, memref<1xi32>
    affine.dma_wait %tag[0], %c8 : memref<1xi32>
  }
  return
}

func.func @loads_its_count(%a: memref<32xf32>, %x: f32, %counts: memref<4xindex>) {
  %fast = memref.alloc() : memref<8xf32, 1>
  %tag = memref.alloc() : memref<1xi32>
  // expected-remark @+1 {{can't pipeline transfers: the operands of the affine.dma_start on line 21 depend on work of its own trip}}
  affine.for %i = 0 to 4 {
    %count = affine.load %counts[%i] : memref<4xindex>
    affine.dma_start %a[%i * 8], %fast[0], %tag[0], %count : memref<32xf32>, memref<8xf32, 1>, memref<1xi32>
    affine.dma_wait %tag[0], %count : memref<1xi32>
  }
  return
}

func.func @used_afterwards(%a: memref<32xf32>, %x: f32) {
  %c8 = arith.constant 8 : index
  %fast = memref.alloc() : memref<8xf32, 1>
  %tag = memref.alloc() : memref<1xi32>
  // expected-remark @+1 {{can't pipeline transfers: the buffer or the tag of the affine.dma_start on line 33 is not an allocation that only the rest of its trip uses}}
  affine.for %i = 0 to 4 {
    affine.dma_start %a[%i * 8], %fast[0], %tag[0], %c8 : memref<32xf32>, memref<8xf32, 1>, memref<1xi32>
    affine.dma_wait %tag[0], %c8 : memref<1xi32>
  }
  %y = affine.load %fast[0] : memref<8xf32, 1>
  return
}

func.func @writes_the_source(%a: memref<32xf32>, %x: f32) {
  %c8 = arith.constant 8 : index
  %fast = memref.alloc() : memref<8xf32, 1>
  %tag = memref.alloc() : memref<1xi32>
  // expected-remark @+1 {{can't pipeline transfers: the affine.store on line 48 may change what the affine.dma_start on line 46 reads}}
  affine.for %i = 0 to 4 {
    affine.dma_start %a[%i * 8], %fast[0], %tag[0], %c8 : memref<32xf32>, memref<8xf32, 1>, memref<1xi32>
    affine.dma_wait %tag[0], %c8 : memref<1xi32>
    affine.store %x, %a[31] : memref<32xf32>
  }
  return
}

func.func @fills_half(%a: memref<32xf32>, %x: f32) {
  %c4 = arith.constant 4 : index
  %fast = memref.alloc() : memref<8xf32, 1>
  %tag = memref.alloc() : memref<1xi32>
  // expected-remark @+1 {{can't pipeline transfers: the affine.store on line 61 may leave something in its buffer for the next trip}}
  affine.for %i = 0 to 4 {
    affine.dma_start %a[%i * 8], %fast[0], %tag[0], %c4 : memref<32xf32>, memref<8xf32, 1>, memref<1xi32>
    affine.dma_wait %tag[0], %c4 : memref<1xi32>
    affine.store %x, %fast[7] : memref<8xf32, 1>
  }
  return
}
