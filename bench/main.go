// Bench times irscope beside MLIR, LLVM and OpenBLAS, in one run. It checks
// results before it reports a time. A ratio above 1 means that irscope is faster.
//
//	go run ./bench [-irscope PATH] [compile] [kernels] [matmul] [passes]
package main

import (
	"bytes"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

var (
	irscope = flag.String("irscope", "bin/irscope", "the binary to time")
	rounds  = flag.Int("rounds", 3, "each figure is the best of this many runs")
	lines   = flag.Int("lines", 100_000, "the size of a large input")
	only    = flag.String("only", "", "time only the passes that match this regular expression")
)

// lowering is upstream's way to the llvm dialect.
const lowering = "--convert-linalg-to-loops --lower-affine --convert-scf-to-cf --convert-to-llvm --reconcile-unrealized-casts"

type bench struct {
	scratch string
	llvm    string // its prefix
}

func main() {
	log.SetFlags(0)
	flag.Parse()
	if err := run(flag.Args()); err != nil {
		log.Fatal("bench: ", err)
	}
}

func run(names []string) error {
	prefix, err := exec.Command("llvm-config-22", "--prefix").Output()
	if err != nil {
		return fmt.Errorf("MLIR and LLVM 22 are needed as peers: %w", err)
	}
	b := &bench{llvm: strings.TrimSpace(string(prefix))}
	b.scratch, err = os.MkdirTemp("", "irscope-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(b.scratch)
	if len(names) == 0 {
		names = []string{"compile", "kernels", "matmul"}
	}
	parts := map[string]func() error{
		"compile": b.compileTimes, "kernels": b.kernelTimes, "matmul": b.matmulRates, "passes": b.passTimes,
	}
	for _, name := range names {
		part := parts[name]
		if part == nil {
			return fmt.Errorf("unknown part %q", name)
		}
		if err := part(); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) write(name, text string) (string, error) {
	path := filepath.Join(b.scratch, name)
	return path, os.WriteFile(path, []byte(text), 0o666)
}

// shell runs a command line with LLVM's tools at hand, and returns its output and how long it took.
func (b *bench) shell(line string) (string, time.Duration, error) {
	var errors bytes.Buffer
	cmd := exec.Command("bash", "-o", "pipefail", "-c", line)
	cmd.Env, cmd.Stderr = append(os.Environ(), "PATH="+b.llvm+"/bin:"+os.Getenv("PATH")), &errors
	start := time.Now()
	out, err := cmd.Output()
	if err != nil {
		return "", 0, fmt.Errorf("%s: %w\n%.1000s", line, err, &errors)
	}
	return string(out), time.Since(start), nil
}

// A table prints times side by side, and the geometric mean of their ratios.
type table struct{ logs, rows float64 }

func newTable(title, peer string) *table {
	fmt.Printf("\n%-34s %12s %12s %8s\n", title, "irscope", peer, "ratio")
	return &table{}
}

func (t *table) row(name string, ours, theirs float64) {
	fmt.Printf("%-34s %9.2f ms %9.2f ms %7.2fx\n", name, ours*1e3, theirs*1e3, theirs/ours)
	t.logs, t.rows = t.logs+math.Log(theirs/ours), t.rows+1
}

func (t *table) end() { fmt.Printf("%-60s %7.2fx\n", "geometric mean", math.Exp(t.logs/t.rows)) }
