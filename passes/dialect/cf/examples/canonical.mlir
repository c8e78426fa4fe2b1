// pattern: assert-true
//
// An assertion that may fail stays.

func.func @checks(%c: i1) {
  %true = arith.constant true
  cf.assert %true, "never fails"
  cf.assert %c, "may fail"
  return
}

// OUTPUT:
func.func @checks(%arg0: i1) {
  cf.assert %arg0, "may fail"
  return
}

// -----
// pattern: merge-successor
//
// The values that were passed take the place of the block's arguments.

func.func @straight(%x: i32) -> i32 {
  cf.br ^next(%x : i32)
^next(%y: i32):
  %square = arith.muli %y, %y : i32
  return %square : i32
}

// OUTPUT:
func.func @straight(%arg0: i32) -> i32 {
  %0 = arith.muli %arg0, %arg0 : i32
  return %0 : i32
}

// -----
// pattern: branch-on-constant
//
// The blocks that can then not be reached are erased. A flag that no case names takes the default.

func.func @two_ways(%a: i32, %b: i32) -> i32 {
  %false = arith.constant false
  cf.cond_br %false, ^first, ^second
^first:
  return %a : i32
^second:
  return %b : i32
}

func.func @many_ways(%a: i32, %b: i32) -> i32 {
  %c2 = arith.constant 2 : i32
  cf.switch %c2 : i32, [
    default: ^other,
    1: ^other,
    2: ^two
  ]
^other:
  return %a : i32
^two:
  return %b : i32
}

func.func @no_case(%unknown: i32, %a: i32, %b: i32) -> i32 {
  %c5 = arith.constant 5 : i32
  cf.switch %c5 : i32, [default: ^stays, 1: ^second]
^stays:
  cf.switch %unknown : i32, [default: ^first, 1: ^second]
^first:
  return %a : i32
^second:
  return %b : i32
}

// OUTPUT:
func.func @two_ways(%arg0: i32, %arg1: i32) -> i32 {
  cf.br ^bb1
^bb1:  // pred: ^bb0
  return %arg1 : i32
}
func.func @many_ways(%arg0: i32, %arg1: i32) -> i32 {
  cf.br ^bb1
^bb1:  // pred: ^bb0
  return %arg1 : i32
}
func.func @no_case(%arg0: i32, %arg1: i32, %arg2: i32) -> i32 {
  cf.br ^bb1
^bb1:  // pred: ^bb0
  cf.switch %arg0 : i32, [
    default: ^bb2,
    1: ^bb3
  ]
^bb2:  // pred: ^bb1
  return %arg1 : i32
^bb3:  // pred: ^bb1
  return %arg2 : i32
}

// -----
// pattern: drop-default-cases
//
// Case 2 leads to the same block, but with another value, so it stays.

func.func @cases(%flag: i32, %a: i32, %b: i32) -> i32 {
  cf.switch %flag : i32, [
    default: ^done(%a : i32),
    1: ^done(%a : i32),
    2: ^done(%b : i32)
  ]
^done(%result: i32):
  return %result : i32
}

// OUTPUT:
func.func @cases(%arg0: i32, %arg1: i32, %arg2: i32) -> i32 {
  cf.switch %arg0 : i32, [
    default: ^bb1(%arg1 : i32),
    2: ^bb1(%arg2 : i32)
  ]
^bb1(%0: i32):  // 2 preds: ^bb0, ^bb0
  return %0 : i32
}

// -----
// pattern: skip-forwarding-block
//
// The branch passes on what the skipped block would have. Blocks that forward for ever stay.

func.func @detour(%c: i1, %a: i32, %b: i32) -> i32 {
  cf.cond_br %c, ^forward(%a : i32), ^done(%b : i32)
^forward(%x: i32):
  cf.br ^done(%x : i32)
^done(%result: i32):
  return %result : i32
}

func.func @endless(%c: i1) {
  cf.cond_br %c, ^spin, ^done
^spin:
  cf.br ^spin
^done:
  return
}

func.func @detours_of_switch(%flag: i32, %a: i32, %b: i32) -> i32 {
  cf.switch %flag : i32, [default: ^forward_a, 1: ^forward_b]
^forward_a:
  cf.br ^done(%a : i32)
^forward_b:
  cf.br ^done(%b : i32)
^done(%result: i32):
  return %result : i32
}

// OUTPUT:
func.func @detour(%arg0: i1, %arg1: i32, %arg2: i32) -> i32 {
  cf.cond_br %arg0, ^bb1(%arg1 : i32), ^bb1(%arg2 : i32)
^bb1(%0: i32):  // 2 preds: ^bb0, ^bb0
  return %0 : i32
}
func.func @endless(%arg0: i1) {
  cf.cond_br %arg0, ^bb1, ^bb2
^bb1:  // 2 preds: ^bb0, ^bb1
  cf.br ^bb1
^bb2:  // pred: ^bb0
  return
}
func.func @detours_of_switch(%arg0: i32, %arg1: i32, %arg2: i32) -> i32 {
  cf.switch %arg0 : i32, [
    default: ^bb1(%arg1 : i32),
    1: ^bb1(%arg2 : i32)
  ]
^bb1(%0: i32):  // 2 preds: ^bb0, ^bb0
  return %0 : i32
}

// -----
// pattern: branch-to-one-block
//
// Only the arguments that differ need a select. If other branches lead to the block too, this one stays.

func.func @choose(%c: i1, %a: i32, %b: i32) -> (i32, i32) {
  cf.cond_br %c, ^done(%a, %a : i32, i32), ^done(%b, %a : i32, i32)
^done(%chosen: i32, %same: i32):
  return %chosen, %same : i32, i32
}

func.func @shared(%c: i1, %d: i1, %a: i32, %b: i32) -> i32 {
  cf.cond_br %c, ^stays, ^done(%a : i32)
^stays:
  cf.cond_br %d, ^done(%a : i32), ^done(%b : i32)
^done(%chosen: i32):
  return %chosen : i32
}

// OUTPUT:
func.func @choose(%arg0: i1, %arg1: i32, %arg2: i32) -> (i32, i32) {
  %0 = arith.select %arg0, %arg1, %arg2 : i32
  cf.br ^bb1(%0, %arg1 : i32, i32)
^bb1(%1: i32, %2: i32):  // pred: ^bb0
  return %1, %2 : i32, i32
}
func.func @shared(%arg0: i1, %arg1: i1, %arg2: i32, %arg3: i32) -> i32 {
  cf.cond_br %arg0, ^bb1, ^bb2(%arg2 : i32)
^bb1:  // pred: ^bb0
  cf.cond_br %arg1, ^bb2(%arg2 : i32), ^bb2(%arg3 : i32)
^bb2(%0: i32):  // 3 preds: ^bb0, ^bb1, ^bb1
  return %0 : i32
}

// -----
// pattern: branch-already-decided
//
// The block must have only one way in. After a case of a switch the flag is known, and after its default those cases
// are ruled out.

func.func @twice(%c: i1, %a: i32, %b: i32) -> i32 {
  cf.cond_br %c, ^again, ^no
^again:
  cf.cond_br %c, ^yes, ^no
^yes:
  return %a : i32
^no:
  return %b : i32
}

func.func @switches(%flag: i32, %a: i32, %b: i32) -> i32 {
  cf.switch %flag : i32, [default: ^not_one, 1: ^one]
^one:
  cf.switch %flag : i32, [default: ^no, 1: ^yes]
^not_one:
  cf.switch %flag : i32, [default: ^no, 1: ^yes, 2: ^yes]
^yes:
  return %a : i32
^no:
  return %b : i32
}

// OUTPUT:
func.func @twice(%arg0: i1, %arg1: i32, %arg2: i32) -> i32 {
  cf.cond_br %arg0, ^bb1, ^bb3
^bb1:  // pred: ^bb0
  cf.br ^bb2
^bb2:  // pred: ^bb1
  return %arg1 : i32
^bb3:  // pred: ^bb0
  return %arg2 : i32
}
func.func @switches(%arg0: i32, %arg1: i32, %arg2: i32) -> i32 {
  cf.switch %arg0 : i32, [
    default: ^bb2,
    1: ^bb1
  ]
^bb1:  // pred: ^bb0
  cf.br ^bb3
^bb2:  // pred: ^bb0
  cf.switch %arg0 : i32, [
    default: ^bb4,
    2: ^bb3
  ]
^bb3:  // 2 preds: ^bb1, ^bb2
  return %arg1 : i32
^bb4:  // pred: ^bb2
  return %arg2 : i32
}

// -----
// pattern: propagate-condition
//
// The block where the two ways meet knows nothing of the condition.

func.func private @use(i1)

func.func @known(%c: i1) -> i1 {
  cf.cond_br %c, ^then, ^join
^then:
  call @use(%c) : (i1) -> ()
  cf.br ^join
^join:
  return %c : i1
}

// OUTPUT:
func.func private @use(i1)
func.func @known(%arg0: i1) -> i1 {
  %true = arith.constant true
  cf.cond_br %arg0, ^bb1, ^bb2
^bb1:  // pred: ^bb0
  call @use(%true) : (i1) -> ()
  cf.br ^bb2
^bb2:  // 2 preds: ^bb0, ^bb1
  return %arg0 : i1
}

// -----
// pattern: avoid-unreachable
//
// The program has promised that the other way is taken.

func.func @assumed(%c: i1, %x: i32) -> i32 {
  cf.cond_br %c, ^never, ^fine
^never:
  ub.unreachable
^fine:
  return %x : i32
}

// OUTPUT:
func.func @assumed(%arg0: i1, %arg1: i32) -> i32 {
  cf.br ^bb1
^bb1:  // pred: ^bb0
  return %arg1 : i32
}
