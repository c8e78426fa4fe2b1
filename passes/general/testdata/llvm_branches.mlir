// RUN: opt --mem2reg --canonicalize=region-simplify=aggressive --split-input-file --verify-diagnostics

// A branch of llvm passes only the types of llvm. So these blocks are not merged, and the slot stays.
func.func @merge(%c: i1, %m: memref<index>, %a: index, %b: index) {
  llvm.cond_br %c, ^left, ^right
^left:
  memref.store %a, %m[] : memref<index>
  return
^right:
  memref.store %b, %m[] : memref<index>
  return
}

func.func @slot(%c: i1, %a: index, %b: index) -> index {
  %slot = memref.alloca() : memref<index>
  memref.store %a, %slot[] : memref<index>
  llvm.cond_br %c, ^change, ^end
^change:
  memref.store %b, %slot[] : memref<index>
  llvm.br ^end
^end:
  %value = memref.load %slot[] : memref<index>
  return %value : index
}

// -----

func.func @index(%i: index) {
  // expected-error @+1 {{a type that LLVM has}}
  llvm.br ^next(%i : index)
^next(%j: index):
  return
}

// OUTPUT:
module {
  func.func @merge(%arg0: i1, %arg1: memref<index>, %arg2: index, %arg3: index) {
    llvm.cond_br %arg0, ^bb1, ^bb2
  ^bb1:  // pred: ^bb0
    memref.store %arg2, %arg1[] : memref<index>
    return
  ^bb2:  // pred: ^bb0
    memref.store %arg3, %arg1[] : memref<index>
    return
  }
  func.func @slot(%arg0: i1, %arg1: index, %arg2: index) -> index {
    %alloca = memref.alloca() : memref<index>
    memref.store %arg1, %alloca[] : memref<index>
    llvm.cond_br %arg0, ^bb1, ^bb2
  ^bb1:  // pred: ^bb0
    memref.store %arg2, %alloca[] : memref<index>
    llvm.br ^bb2
  ^bb2:  // 2 preds: ^bb0, ^bb1
    %0 = memref.load %alloca[] : memref<index>
    return %0 : index
  }
}

// -----
