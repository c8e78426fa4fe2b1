// title: A pattern of your own
// look: Two patterns in PDLL, under Patterns. Check tests them as you type: try to break one.
// pass: --apply-patterns
// pattern: Pattern UndoSubtraction {
// pattern:   let difference =
// pattern:     op<arith.subi>(a: Value, b: Value);
// pattern:   replace op<arith.addi>(difference, b) with a;
// pattern: }
// pattern:
// pattern: Pattern DoubleNegative {
// pattern:   let negative = op<arith.negf>(x: Value);
// pattern:   replace op<arith.negf>(negative) with x;
// pattern: }

func.func @f(%x: i32, %y: i32, %z: f32)
    -> (i32, f32) {
  %difference = arith.subi %x, %y : i32
  %sum = arith.addi %difference, %y : i32
  %minus = arith.negf %z : f32
  %plus = arith.negf %minus : f32
  return %sum, %plus : i32, f32
}
