package main

import (
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// A site is a place that words an error: a call of one of the reporters with a string among its arguments. An error that
// is kept in a package's variable is worded where the variable is used, unless that only compares it.
type site struct {
	file    string
	at      position
	message string
}

// reporters name the functions and methods that take the text of an error. errors.New is one too.
var reporters = []string{"Errorf", "Diagnose", "Fail", "FailAt", "Expected", "errorAt", "failWithName", "fail", "fault", "stop"}

// findSites returns the sites in the packages under some folders, as they are built for this system.
func findSites(tree fs.FS, folders []string) (sites []site, err error) {
	visit := func(folder string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		finder := finder{positions: token.NewFileSet(), kept: map[string]string{}}
		files, err := finder.parse(tree, folder)
		sites = append(sites, finder.sitesIn(files)...)
		return err
	}
	for _, folder := range folders {
		if err := fs.WalkDir(tree, path.Clean(folder), visit); err != nil {
			return nil, err
		}
	}
	return sites, nil
}

// A finder searches one package.
type finder struct {
	positions *token.FileSet
	kept      map[string]string // the messages of the errors that variables hold, by the variables' names
	sites     []site
}

func (f *finder) parse(tree fs.FS, folder string) (files []*ast.File, err error) {
	system := build.Default
	system.JoinPath = path.Join
	system.OpenFile = func(name string) (io.ReadCloser, error) { return tree.Open(name) }
	names, _ := fs.Glob(tree, folder+"/*.go") // the pattern is well formed
	for _, name := range names {
		isBuilt, err := system.MatchFile(folder, path.Base(name))
		if err != nil {
			return nil, err
		}
		if !isBuilt || strings.HasSuffix(name, "_test.go") {
			continue
		}
		text, err := fs.ReadFile(tree, name)
		if err != nil {
			return nil, err
		}
		file, err := parser.ParseFile(f.positions, name, text, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}

func (f *finder) sitesIn(files []*ast.File) []site {
	for _, file := range files {
		ast.Inspect(file, f.noteKeptErrors)
	}
	for _, file := range files {
		ast.Inspect(file, f.enterFunctions)
	}
	return f.sites
}

func (f *finder) noteKeptErrors(node ast.Node) (descend bool) {
	switch node := node.(type) {
	case *ast.FuncDecl, *ast.FuncLit:
		return false
	case *ast.ValueSpec:
		for i, value := range node.Values {
			if call, ok := value.(*ast.CallExpr); ok && messageOf(call) != "" {
				f.kept[node.Names[i].Name] = messageOf(call)
			}
		}
	}
	return true
}

// enterFunctions searches bodies only, since a profile knows nothing of what lies outside them.
func (f *finder) enterFunctions(node ast.Node) (descend bool) {
	body, isBody := node.(*ast.BlockStmt)
	if isBody {
		ast.Inspect(body, f.noteSites)
	}
	return !isBody
}

func (f *finder) noteSites(node ast.Node) (descend bool) {
	switch node := node.(type) {
	case *ast.CallExpr:
		message := messageOf(node)
		f.add(node, message)
		return message == "" && types.ExprString(node.Fun) != "errors.Is"
	case *ast.Ident:
		f.add(node, f.kept[node.Name])
	}
	return true
}

func (f *finder) add(node ast.Node, message string) {
	if message != "" {
		at := f.positions.Position(node.Pos())
		f.sites = append(f.sites, site{at.Filename, position{at.Line, at.Column}, message})
	}
}

// messageOf returns the first string in a call of a reporter, with its quotes. For any other call it returns "".
func messageOf(call *ast.CallExpr) string {
	callee := types.ExprString(call.Fun)
	name := callee[strings.LastIndexByte(callee, '.')+1:]
	if callee != "errors.New" && !slices.Contains(reporters, name) {
		return ""
	}
	for _, argument := range call.Args {
		for node := range ast.Preorder(argument) {
			if literal, ok := node.(*ast.BasicLit); ok && literal.Kind == token.STRING {
				return literal.Value
			}
		}
	}
	return ""
}
