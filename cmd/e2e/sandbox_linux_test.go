package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/irscope/irscope/codegen"
)

const (
	answers = "func.func @main() -> i32 { %x = arith.constant 42 : i32  return %x : i32 }"
	spins   = "func.func @main() { cf.br ^spin  ^spin: cf.br ^spin }"
)

// runAfter makes a command that runs a program natively, in a shell that has first done something else.
func runAfter(t *testing.T, prelude, program string) *exec.Cmd {
	if err := codegen.HostTarget().CanRun(); err != nil {
		t.Skip(err)
	}
	cmd := exec.Command("sh", "-c", prelude+` && exec "$0" run`, os.Args[0])
	cmd.Stdin = strings.NewReader(program)
	return cmd
}

func expectOutput(t *testing.T, cmd *exec.Cmd, want string) {
	t.Helper()
	if output, _ := cmd.CombinedOutput(); !strings.Contains(string(output), want) {
		t.Errorf("%s printed:\n%s\nwant: %s", cmd, output, want)
	}
}

func TestRunKeepsWithinUlimits(t *testing.T) {
	for _, limit := range []string{"-t 300", "-v 4000000", "-s 4096", "-f 1000"} {
		expectOutput(t, runAfter(t, "ulimit "+limit, answers), "42\n")
	}
	expectOutput(t, runAfter(t, "ulimit -t 1", spins), "the program ran past its limit of 500ms")
	expectOutput(t, runAfter(t, "ulimit -f 1", answers), "on a file (ulimit -f)")
	expectOutput(t, runAfter(t, "ulimit -f 1", answers), "irscope run: error: the program could not be started")
}

// The setting belongs to a namespace of process ids, so the test changes it for its own processes alone.
func TestRunOnAHardenedKernel(t *testing.T) {
	const setting = "/proc/sys/vm/memfd_noexec"
	needNamespaces(t)
	if _, err := os.Stat(setting); err != nil {
		t.Skip("needs Linux 6.3")
	}
	cmd := runAfter(t, "echo 1 >"+setting, answers)
	cmd.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWPID}
	expectOutput(t, cmd, "42\n")
}

func TestSandboxHasTwoFilesAndDiesWithItsParent(t *testing.T) {
	cmd := runAfter(t, "exec 3</dev/null 4</dev/null 9</dev/null", spins)
	check(cmd.Start())
	defer func() { _ = cmd.Process.Kill() }()
	var child int
	eventually(t, "a confined child", func() bool {
		child = confinedChildOf(cmd.Process.Pid)
		return child != 0
	})
	process := must(os.FindProcess(child))
	defer func() { _ = process.Kill() }()

	var files []string
	for _, entry := range must(os.ReadDir(fmt.Sprintf("/proc/%d/fd", child))) {
		files = append(files, entry.Name())
	}
	if !slices.Equal(files, []string{"0", "1"}) {
		t.Errorf("the child has the descriptors %v", files)
	}
	check(cmd.Process.Kill())
	_ = cmd.Wait()
	eventually(t, "the child to end", func() bool {
		state := statusOf(child)["State"]
		return state == "" || state[0] == 'Z'
	})
}

// confinedChildOf returns the id of a child that has one seccomp filter more than its parent, or 0.
func confinedChildOf(parent int) int {
	filters := statusOf(parent)["Seccomp_filters"]
	for _, folder := range must(filepath.Glob("/proc/[0-9]*")) {
		id := must(strconv.Atoi(filepath.Base(folder)))
		if status := statusOf(id); status["PPid"] == strconv.Itoa(parent) && status["Seccomp_filters"] != filters {
			return id
		}
	}
	return 0
}

// statusOf returns what the kernel says of a process, which is nothing if it has gone.
func statusOf(id int) map[string]string {
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", id))
	status := map[string]string{}
	for line := range strings.Lines(string(text)) {
		name, value, _ := strings.Cut(line, ":")
		status[name] = strings.TrimSpace(value)
	}
	return status
}
