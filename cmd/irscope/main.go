// Command irscope compiles, runs and explores MLIR.
package main

import (
	"github.com/irscope/irscope/cmd/cli"
	"github.com/irscope/irscope/driver"
)

func main() { cli.Main(driver.Standard()) }
