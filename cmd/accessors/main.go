// Command accessors writes the typed accessors of dialects. Each package that its arguments name must export a Dialect:
//
//	go run ./cmd/accessors ./ir/dialect/...
//
// Definitions are Go values, so it writes a program that imports those packages, and runs that.
package main

import (
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"text/template"
)

var program = template.Must(template.New("").Parse(`package main

import (
	"log"

	"github.com/irscope/irscope/ir/accessors"
	{{range $i, $p := .}}p{{$i}} {{printf "%q" $p.Path}}
	{{end}}
)

func main() {
	{{range $i, $p := .}}if err := accessors.Write(p{{$i}}.Dialect, {{printf "%q" $p.Folder}}); err != nil {
		log.Fatal(err)
	}
	{{end}}
}
`))

type goPackage struct{ Path, Folder string }

func main() {
	if err := generate(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func generate(patterns []string) error {
	listing, err := goTool(append([]string{"list", "-f", "{{.ImportPath}} {{.Dir}}"}, patterns...)...)
	if err != nil {
		return err
	}
	var packages []goPackage
	for line := range strings.Lines(listing) {
		path, folder, _ := strings.Cut(strings.TrimSpace(line), " ")
		packages = append(packages, goPackage{path, folder})
	}
	scratch, err := os.MkdirTemp("", "accessors")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	var source strings.Builder
	if err := program.Execute(&source, packages); err != nil {
		return err
	}
	file := filepath.Join(scratch, "main.go")
	if err := os.WriteFile(file, []byte(source.String()), 0o600); err != nil {
		return err
	}
	_, err = goTool("run", file)
	return err
}

func goTool(args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Stderr = os.Stderr
	output, err := command.Output()
	return string(output), err
}
