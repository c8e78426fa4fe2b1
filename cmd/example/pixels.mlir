func.func @thrice(%level: i8) -> i8 {
  %a = pixel.invert %level : i8
  %b = pixel.invert %a : i8
  %c = pixel.invert %b : i8
  return %c : i8
}

func.func @main() {
  %level = arith.constant 5 : i8
  %negative = call @thrice(%level) : (i8) -> i8
  vector.print %negative : i8
  return
}
