// Command notices prints the licence of everything that is in the irscope binary: its own, Go's, each
// module's, and those of the page's bundles. `make dist` and the Dockerfile ship that with the binary:
//
//	go run ./cmd/notices [OS/ARCH]
//
// The modules differ by platform, which is this one's unless it is given.
package main

import (
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/irscope/irscope/static"
)

func main() {
	log.SetFlags(0)
	if err := write(os.Stdout, strings.Join(os.Args[1:], "")); err != nil {
		log.Fatal(err)
	}
}

func write(w io.Writer, platform string) error {
	components, err := componentsFor(platform)
	if err != nil {
		return err
	}
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(components)) {
		licences, err := components[name].licences()
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		fmt.Fprintf(&text, "== %s ==\n\n%s", name, licences)
	}
	_, err = io.WriteString(w, text.String()+static.Text("NOTICES.txt"))
	return err
}

// A component is a module, or Go's standard library.
type component struct {
	root string
	// folders holds the packages that are linked and the folders above them, any of which may have a licence of its own.
	folders map[string]bool
}

// componentsFor returns what the binary links on a platform, by name and version.
func componentsFor(platform string) (map[string]component, error) {
	const format = "{{with .Module}}{{.Path}} {{.Version}}\t{{.Dir}}{{else}}Go\t{{.Root}}{{end}}\t{{.Dir}}"
	system, architecture, _ := strings.Cut(platform, "/")
	list := exec.Command("go", "list", "-deps", "-f", format, "github.com/irscope/irscope/cmd/irscope")
	list.Env, list.Stderr = append(os.Environ(), "GOOS="+system, "GOARCH="+architecture, "CGO_ENABLED=0"), os.Stderr
	packages, err := list.Output()
	if err != nil {
		return nil, err
	}
	components := map[string]component{}
	for line := range strings.SplitSeq(strings.TrimSpace(string(packages)), "\n") {
		fields := strings.Split(line, "\t")
		name, root, folder := strings.TrimSpace(fields[0]), fields[1], fields[2]
		if _, known := components[name]; !known {
			components[name] = component{root, map[string]bool{root: true}}
		}
		for ; len(folder) > len(root); folder = filepath.Dir(folder) {
			components[name].folders[folder] = true
		}
	}
	return components, nil
}

// licences returns the text of each file that states the component's terms.
func (c component) licences() (string, error) {
	statesTerms := regexp.MustCompile(`(?i)licen[cs]e|^copying|^notice|^patents`)
	var text strings.Builder
	for _, folder := range slices.Sorted(maps.Keys(c.folders)) {
		entries, err := os.ReadDir(folder)
		if err != nil {
			return "", err
		}
		for _, entry := range entries {
			isCode := slices.Contains([]string{".go", ".mjs"}, filepath.Ext(entry.Name()))
			if entry.IsDir() || isCode || !statesTerms.MatchString(entry.Name()) {
				continue
			}
			path := filepath.Join(folder, entry.Name())
			content, err := os.ReadFile(path)
			if err != nil {
				return "", err
			}
			fmt.Fprintf(&text, "-- %s --\n\n%s\n", filepath.ToSlash(path[len(c.root)+1:]), content)
		}
	}
	if text.Len() == 0 {
		return "", fmt.Errorf("there is no licence in %s", c.root)
	}
	return text.String(), nil
}
