package cli

import (
	"errors"
	"io"

	"github.com/irscope/irscope/codegen/llvmir"
)

func runTranslate(inv *invocation) error {
	j := newLoweringJob(inv)
	output := j.flags.String("o", "-", "Write to this `file`.")
	toLLVM := j.flags.Bool("mlir-to-llvmir", false,
		"Write LLVM IR, after lowering whatever is not yet in the llvm dialect.")
	defer j.finish()
	module, _, err := j.lower()
	if err != nil {
		return err
	}
	if !*toLLVM {
		return errors.New("name the translation: --mlir-to-llvmir")
	}
	return j.withOutput(*output, func(out io.Writer) error { return j.source.fail(llvmir.Write(out, module)) })
}
