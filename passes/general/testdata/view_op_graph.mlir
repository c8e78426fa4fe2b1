// RUN: opt --view-op-graph=print-control-flow-edges

func.func @"a \22name\22 & \5CN"(%x: i32) -> i32 {
  %y = arith.addi %x, %x : i32
  return %y : i32
}

// OUTPUT:
digraph {
graph [fontname=Courier fontsize=11 labeljust=l nodesep=0.25 ranksep=0.32 style=rounded color="#b9c0cc"]
graph [pack=12 packmode=array_li1]
node [fontname=Courier fontsize=11 shape=box style="rounded,filled" fillcolor=white color="#8892a4"]
node [height=0.3 width=0.4 margin="0.12,0.05"]
edge [fontname=Courier fontsize=10 arrowsize=0.6 color="#555e70"]
subgraph cluster364 {
graph [label="" class=""]
n1 [label="func.func\lfunction_type = (i32) -> i32\lsym_name = \"a \\22name\\22 &amp; \\\\N\"\l" class=""]
n2 [label="argument 0: i32\l" class="" fillcolor="#f2f3f6"]
n3 [label="arith.addi\loverflowFlags = #arith.overflow<none…\l-> i32\l" class=""]
n4 [label="func.return\l" class=""]
}
n2 -> n3 [style=solid]
n2 -> n3 [style=solid]
n3 -> n4 [style=solid]
n1 -> n2 [style=dashed]
n3 -> n4 [style=dashed]
}
module {
  func.func @"a \22name\22 & \\N"(%arg0: i32) -> i32 {
    %0 = arith.addi %arg0, %arg0 : i32
    return %0 : i32
  }
}
