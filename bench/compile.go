package main

import (
	"fmt"
	"math"
	"strings"
)

// compileTimes times whole processes, on one kernel and on about 100,000 ops.
func (b *bench) compileTimes() error {
	var large strings.Builder
	all, written := kernels(), 0
	for i := 0; written < *lines; i++ {
		text := strings.ReplaceAll(all[i%len(all)].text, "@kernel", fmt.Sprint("@kernel", i))
		large.WriteString(text)
		written += strings.Count(text, "\n")
	}
	t := newTable("Compile time", "upstream")
	for _, input := range []struct {
		name, text string
		rounds     int
	}{{"small", all[len(all)-1].text, 5 * *rounds}, {"large", large.String(), *rounds}} {
		file, err := b.write(input.name+".mlir", input.text)
		if err != nil {
			return err
		}
		for _, job := range compileJobs(file) {
			times, err := b.race(input.rounds, job.ours, job.theirs)
			if err != nil {
				return err
			}
			t.row(input.name+": "+job.name, times[0], times[1])
		}
	}
	t.end()
	return nil
}

type compileJob struct{ name, ours, theirs string }

func compileJobs(file string) []compileJob {
	const clean = "--canonicalize --cse --loop-invariant-code-motion"
	const steps = " --mlir-print-ir-after-all --mlir-print-ir-after-change" +
		" --mlir-print-ir-module-scope --mlir-disable-threading"
	opt := func(name, flags string) compileJob {
		rest := fmt.Sprintf(" %s %s -o /dev/null", file, flags)
		return compileJob{name, *irscope + " opt" + rest, "mlir-opt" + rest}
	}
	return []compileJob{
		opt("parse, verify, print", ""),
		opt("canonicalize, cse, licm", clean),
		opt("lower to llvm", lowering),
		opt("print after each pass", clean+" "+lowering+steps+" 2>/dev/null"),
		{
			"source to assembly", fmt.Sprintf("%s asm --target=x86-64-v3 %s -o /dev/null", *irscope, file),
			fmt.Sprintf("mlir-opt %s %s | mlir-translate --mlir-to-llvmir | llc -O2 -mcpu=x86-64-v3 -o /dev/null",
				file, lowering),
		},
	}
}

// race runs two commands in turn, and returns the best time of each, in seconds.
func (b *bench) race(rounds int, ours, theirs string) ([2]float64, error) {
	best := [2]float64{math.Inf(1), math.Inf(1)}
	for range rounds {
		for i, line := range [...]string{ours, theirs} {
			_, elapsed, err := b.shell(line)
			if err != nil {
				return best, err
			}
			best[i] = min(best[i], elapsed.Seconds())
		}
	}
	return best, nil
}
