// RUN: opt --lower-vectors=vector-transpose-lowering=shuffle16x16 --print-op-stats -o /dev/null
// Four rounds of 16 shuffles, each of two rows, and no shuffle of the whole matrix.

func.func @f(%v: vector<16x16xi32>) -> vector<16x16xi32> {
  %turned = vector.transpose %v, [1, 0] : vector<16x16xi32> to vector<16x16xi32>
  return %turned : vector<16x16xi32>
}

// OUTPUT:
Operations encountered:
-----------------------
  builtin.module  , 1
     func.func    , 1
     func.return  , 1
       ub.poison  , 1
   vector.extract , 16
   vector.insert  , 16
   vector.shuffle , 64
