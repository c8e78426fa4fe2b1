// title: Fold and clean up
// look: Constants fold, identities vanish and twins merge. The Rewrites tab shows which rule did what.
// pass: --canonicalize
// pass: --cse
// step: canonicalize

func.func @area(%w: i32, %h: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %two = arith.constant 2 : i32
  %three = arith.constant 3 : i32
  %border = arith.muli %two, %three : i32
  %width = arith.addi %w, %border : i32
  %height = arith.addi %h, %zero : i32
  %front = arith.muli %width, %height : i32
  %back = arith.muli %width, %h : i32
  %unused = arith.subi %front, %w : i32
  %both = arith.addi %front, %back : i32
  return %both : i32
}

func.func @main() {
  %w = arith.constant 4 : i32
  %h = arith.constant 5 : i32
  %area = call @area(%w, %h) : (i32, i32) -> i32
  vector.print %area : i32
  return
}
