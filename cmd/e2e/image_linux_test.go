package e2e

import (
	"debug/elf"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/irscope/irscope/codegen"
	"github.com/irscope/irscope/session/api"
)

func needNamespaces(t *testing.T) {
	if output, err := exec.Command("unshare", "--pid", "--fork", "--mount-proc", "true").CombinedOutput(); err != nil {
		t.Skipf("needs unshare, and root: %v %s", err, output)
	}
}

// An image is a folder that is laid out as the Dockerfile says, with /proc and /dev/null as any container has it.
type image struct {
	t           *testing.T
	root, user  string
	environment []string
}

func newImage(t *testing.T) *image {
	needNamespaces(t)
	executable := must(elf.Open(os.Args[0]))
	defer executable.Close()
	if executable.Section(".interp") != nil {
		t.Skip("needs a static binary: set CGO_ENABLED=0")
	}
	_, lastStage, _ := strings.Cut(string(must(os.ReadFile("../../Dockerfile"))), "FROM scratch")
	setting := func(name string) string {
		return regexp.MustCompile(`(?m)^` + name + ` (.*)$`).FindStringSubmatch(lastStage)[1]
	}
	i := &image{t: t, root: t.TempDir(), user: setting("USER"), environment: strings.Fields(setting("ENV"))}
	check(os.Chmod(i.root, 0o755))
	check(os.WriteFile(filepath.Join(i.root, "irscope"), must(os.ReadFile(os.Args[0])), 0o755))
	for _, folder := range []string{"proc", "dev", setting("VOLUME")} {
		check(os.Mkdir(filepath.Join(i.root, folder), 0o755))
	}
	check(exec.Command("mknod", "-m", "666", filepath.Join(i.root, "dev/null"), "c", "1", "3").Run())
	i.give("data", i.user)
	return i
}

func (i *image) give(path, owner string) {
	check(exec.Command("chown", owner, filepath.Join(i.root, path)).Run())
}

func (i *image) command(args ...string) *exec.Cmd {
	user, group, _ := strings.Cut(i.user, ":")
	cmd := exec.Command("unshare", append([]string{
		"--pid", "--kill-child", "--mount-proc", "--root", i.root, "--setuid", user, "--setgid", group, "/irscope",
	}, args...)...)
	cmd.Env = i.environment
	return cmd
}

func (i *image) run(input string, args ...string) string {
	i.t.Helper()
	var problems strings.Builder
	cmd := i.command(args...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(input), &problems
	output, err := cmd.Output()
	if err != nil {
		i.t.Fatalf("irscope %s: %v\n%s", strings.Join(args, " "), err, &problems)
	}
	return string(output)
}

// serve starts the image's server. stop shuts it down as a container engine would.
func (i *image) serve() (s *server, stop func()) {
	s = &server{t: i.t, cmd: i.command("serve", "--addr", "127.0.0.1:0")}
	s.await()
	// unshare passes on no signal, so they go to its child.
	children := must(os.ReadFile(fmt.Sprintf("/proc/%d/task/%[1]d/children", s.cmd.Process.Pid)))
	process := must(os.FindProcess(must(strconv.Atoi(strings.TrimSpace(string(children))))))
	stop = func() {
		_ = process.Signal(syscall.SIGTERM)
		_ = s.cmd.Wait()
	}
	i.t.Cleanup(stop)
	return s, stop
}

func TestImageCompilesSharesAndExports(t *testing.T) {
	image := newImage(t)
	if codegen.HostTarget().CanRun() == nil {
		run := image.command("run")
		run.Stdin = strings.NewReader(answers)
		expectOutput(t, run, "42\n")
	}
	server, _ := image.serve()
	server.expect(200, `"assembly"`, "POST", "/api/explore", `{"source": "`+answers+`"}`)
	// SQLite would sort this much in a temporary file, for which the image has no folder.
	const count, size = 12, 1 << 20
	for n := range count {
		server.share(api.Document{Source: fmt.Sprint(n, strings.Repeat(" ", size))})
	}
	saved := image.run("", "links", "export")
	if lines := strings.Count(saved, "\n"); lines != count || len(saved) < count*size {
		t.Errorf("exported %d links in %d bytes", lines, len(saved))
	}
	image.run(saved, "links", "import", "--store", "/data/copy.db")
	if image.run("", "links", "export", "--store", "/data/copy.db") != saved {
		t.Error("the imported links differ")
	}
}

func TestImageReadsAReadOnlyStore(t *testing.T) {
	for name, readOnly := range map[string][]string{
		"file": {"data/links.db"}, "folder": {"data"}, "both": {"data", "data/links.db"},
	} {
		t.Run(name, func(t *testing.T) {
			image := newImage(t)
			server, stop := image.serve()
			link := server.share(api.Document{Source: "kept"})
			stop()
			for _, path := range readOnly {
				image.give(path, "0:0")
			}
			server, _ = image.serve()
			server.expect(200, "kept", "GET", "/api/links/"+link.ID, "")
			server.expect(404, "no such link", "GET", "/api/links/"+strings.Repeat("A", len(link.ID)), "")
			server.expect(503, "read-only", "POST", "/api/links", `{"source": "new"}`)
			if saved := image.run("", "links", "export"); !strings.Contains(saved, link.ID) {
				t.Errorf("exported %q", saved)
			}
		})
	}
}
