package driver

import (
	"context"
	"io"
	"slices"
	"time"

	"github.com/irscope/irscope/codegen"
	"github.com/irscope/irscope/codegen/runtime"
	"github.com/irscope/irscope/driver/trial"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/passes"
)

// NativeStep stands for the back end among the steps that a [Check] reports.
var NativeStep = &passes.Step{Pass: &passes.Pass{Name: "native code"}, Automatic: true}

// Native says how a [Check] ends with native code.
type Native struct {
	Options codegen.Options
	// Memory bounds the process, in bytes, unless it is zero.
	Memory int64
}

// nativeTime is far more than native code needs for what the interpreter has finished.
const nativeTime = 20 * time.Second

func (n *Native) check(ctx context.Context, t *trial.Trial, module *ir.Op) trial.Verdict {
	options := n.Options
	options.Sandboxed = true
	if options.Target == nil {
		options.Target = codegen.HostTarget()
	}
	if err := options.Target.CanRun(); err != nil {
		return trial.Verdict{Kind: trial.Skipped, Why: err}
	}
	return t.Native(module, trial.BackEnd{Probe: runtime.ProbeName, Compile: func(harnessed *ir.Op) (trial.Launch, error) {
		program, err := codegen.Compile(harnessed, options)
		return func(entry string, out io.Writer, probe trial.Probe) error {
			timed, cancel := context.WithTimeout(ctx, nativeTime)
			defer cancel()
			_, err := program.Run(timed, codegen.RunOptions{Entry: entry, Stdout: out, Memory: n.Memory, Probe: probe})
			return err
		}, err
	}})
}

// isLowered reports whether a module is wholly in the llvm dialect.
func isLowered(module *ir.Op) bool {
	return !slices.ContainsFunc(opsOf(module), func(op *ir.Op) bool { return op.Def.DialectName() != "llvm" })
}
