package cli

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/irscope/irscope/ir/syntax"
)

func runReduce(inv *invocation) error {
	j := &checkJob{loweringJob: newLoweringJob(inv)}
	output := j.flags.String("o", "-", "Write the smaller input to this `file`.")
	limit := j.flags.Duration("time-limit", time.Minute, "Settle for the best so far after this `time`.")
	j.declareTrial()
	if err := j.start(); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(j.ctx, *limit)
	defer cancel()
	smallest, symptom, err := j.check().Shrink(ctx)
	if err != nil {
		return j.source.fail(err)
	}
	fmt.Fprintf(j.stderr, "note: kept this: %s\n", symptom)
	return j.withOutput(*output, func(out io.Writer) error { return syntax.Print(out, smallest, j.printing) })
}
