package driver_test

import (
	"context"
	"fmt"
	"log"

	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/syntax"
	"github.com/irscope/irscope/passes"
)

func Example() {
	const source = `func.func @f(%x: i32) -> (i32, i32) {
	  %a = arith.muli %x, %x : i32
	  %b = arith.muli %x, %x : i32
	  return %a, %b : i32, i32
	}`
	registry := driver.Standard()
	module, err := driver.Read(source, syntax.ParseOptions{Dialects: registry.Dialects})
	if err != nil {
		log.Fatal(err)
	}
	pipeline, err := registry.Parse("--cse")
	if err != nil {
		log.Fatal(err)
	}
	manager := passes.Manager{Registry: registry}
	if err := manager.Run(context.Background(), module, pipeline); err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(ir.Collect(module, arith.MulI)), "multiplication is left:")
	fmt.Print(syntax.String(module, syntax.PrintOptions{}))
	// Output:
	// 1 multiplication is left:
	// module {
	//   func.func @f(%arg0: i32) -> (i32, i32) {
	//     %0 = arith.muli %arg0, %arg0 : i32
	//     return %0, %0 : i32, i32
	//   }
	// }
}
