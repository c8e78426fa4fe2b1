package sandbox

import (
	"io"
	"os/exec"
	"syscall"
)

// A Process is a running child. Reading and writing talk to it.
type Process struct {
	io.Reader
	io.Writer
	command *exec.Cmd
	closed  chan struct{}
}

// Interrupt raises SignalAlarm in the child.
func (p *Process) Interrupt() { _ = p.command.Process.Signal(syscall.Signal(SignalAlarm)) }

// Kill ends the child, if it has not ended.
func (p *Process) Kill() { _ = p.command.Process.Kill() }

// Close ends the child and frees what it held. It returns how it ended.
func (p *Process) Close() error {
	defer close(p.closed)
	p.Kill()
	return p.command.Wait()
}
