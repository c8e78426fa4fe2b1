package main

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/session"
	"github.com/irscope/irscope/session/api"
)

const (
	patience   = 20   // the seconds that a pass may take
	resolution = 1e-4 // of the times that the tools report
)

// passTimes times each pass, without the parsing and printing around it, on copies of its sample.
// Growth is irscope's time over that on a tenth of the input, so 10 is linear.
func (b *bench) passTimes() error {
	chosen, err := regexp.Compile(*only)
	if err != nil {
		return err
	}
	fmt.Printf("\n%-40s %-42s %s\n", "Passes, ms", "in many functions", "in one function")
	fmt.Printf("%40s%s\n", "", strings.Repeat(fmt.Sprintf(passColumns, "irscope", "mlir-opt", "ratio", "growth"), 2))
	catalog, err := session.Catalog(driver.Standard())
	if err != nil {
		return err
	}
	for _, doc := range catalog.Passes {
		pass := doc.Name
		if !chosen.MatchString(pass) {
			continue
		}
		fmt.Printf("%-40s", pass)
		for _, shape := range []func(string, int) (string, error){manyFunctions, oneFunction} {
			if err := b.passTime(catalog.Samples[api.SampleKey("pass", pass)].Document, shape); err != nil {
				return fmt.Errorf("%s: %w", pass, err)
			}
		}
		fmt.Println()
	}
	return nil
}

func (b *bench) passTime(sample api.Document, enlarge func(source string, copies int) (string, error)) error {
	patterns, err := b.write("patterns.pdll", sample.Patterns)
	if err != nil {
		return err
	}
	var ours [2]float64
	var file string
	for i, size := range [...]int{*lines / 10, *lines} {
		source, err := enlarge(sample.Source, size/strings.Count(sample.Source, "\n"))
		if err == nil {
			file, err = b.write("pass.mlir", source)
		}
		if err == nil {
			ours[i], err = b.timeInPass(*irscope+" opt --patterns="+patterns, sample.Pipeline, file)
		}
		if err != nil {
			return err
		}
	}
	theirs, err := b.timeInPass("mlir-opt", nested(sample.Pipeline), file)
	if err != nil {
		theirs = math.NaN() // it has no such pass
	}
	fmt.Printf(passColumns, figure(ours[1]*1e3), figure(theirs*1e3), figure(theirs/ours[1]), figure(ours[1]/ours[0]))
	return nil
}

const passColumns = " %9s %9s %9s %9s   "

// figure writes a time or a ratio, which is missing if a tool lacks the pass, and endless if it took too long.
func figure(x float64) string {
	switch {
	case math.IsNaN(x):
		return "-"
	case math.IsInf(x, 0):
		return "timeout"
	}
	return fmt.Sprintf("%.1f", x)
}

// timeInPass returns the best wall time that a tool reports for its passes, or infinity if patience ends first.
func (b *bench) timeInPass(tool, flag, file string) (float64, error) {
	const timedOut = "timed out"
	entry := regexp.MustCompile(`(?m)([\d.]+) \( *[\d.]+%\)  (Parser|Output|Rest|Total)$`)
	best := math.Inf(1)
	for range *rounds {
		line := fmt.Sprintf("timeout %d %s %s --mlir-timing %s -o /dev/null 2>&1 >/dev/null", patience, tool, flag, file)
		report, _, err := b.shell(line + " | tail -30 || { [ $? = 124 ] && echo " + timedOut + "; }")
		if err != nil || strings.Contains(report, timedOut) {
			return best, err
		}
		var seconds float64
		for _, match := range entry.FindAllStringSubmatch(report, -1) {
			x, _ := strconv.ParseFloat(match[1], 64)
			seconds -= x
			if match[2] == "Total" {
				seconds += 2 * x
			}
		}
		best = min(best, max(seconds, resolution))
		if best > 1 {
			break
		}
	}
	return best, nil
}

// nested spells out that a pass runs on functions, which mlir-opt does not always find by itself.
func nested(flag string) string {
	pipeline, _ := driver.Standard().Parse(flag) // the samples are tested
	return "--pass-pipeline='" + pipeline.String() + "'"
}
