// title: A dot product across lanes
// look: Sixteen lanes take two registers here, and one on x86-64-v4. Try each target.
// tab: assembly

func.func @dot(%a: vector<16xi32>,
               %b: vector<16xi32>) -> i32 {
  %products = arith.muli %a, %b : vector<16xi32>
  %sum = vector.reduction <add>, %products
    : vector<16xi32> into i32
  return %sum : i32
}
