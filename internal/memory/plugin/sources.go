package plugin

import (
	"context"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"rrbench/internal/sys/child"
)

var (
	shellWord = regexp.MustCompile(`(?:"[^"]*"|'[^']*'|\\ |[^\s;&|])+`)
	unquote   = strings.NewReplacer(`"`, "", `'`, "", `\ `, " ")
	// runsModule splits "uv run python -m mine" into the interpreter and the module.
	runsModule = regexp.MustCompile(`^(.*\bpy(?:thon[\d.]*)?(?:\.exe)?["']?(?: +-[A-Za-z]+)*?) +-m *([\w.]+)`)
	imports    = regexp.MustCompile(`(?m)^[ \t]*(?:from[ \t]+\.*([\w.]*)[ \t]+)?import[ \t]+([\w., \t]+)`)
	pathInCode = regexp.MustCompile(`[\w./-]+\.\w+|\./[\w./-]+`)
	code       = regexp.MustCompile(`\.(py|sh|bash|[cm]?js|ts|rb|jl|R|lua|pl|go|rs)$`)
	mainFile   = regexp.MustCompile(`^(main|index|__main__)\.`)
	// settings leaves out what a program may well write itself, such as .json and most .txt.
	settings = regexp.MustCompile(`(?i)\.(ya?ml|toml|j2|jinja2?)$|prompt[^/\\]*(?:[/\\][^/\\]*)?\.(txt|md)$`)
)

const (
	largestSource = 1 << 20 // a larger file is a program's part, but is not searched for others
	findTimeout   = time.Minute
)

// Sources lists the files that make up a plug-in: those that its command names or runs, and the code,
// settings and prompts that they import or name in turn. Installed libraries are left out.
func Sources(command string) []string {
	s := sources{roots: append([]string{".", "src"}, filepath.SplitList(os.Getenv("PYTHONPATH"))...)}
	words := wordsOf(command)
	folders := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return !isFolder(word) })
	s.roots = append(s.roots, folders...)
	for _, word := range words {
		s.addNamed(word)
	}
	if match := runsModule.FindStringSubmatch(command); match != nil {
		s.addInstalled(match[1], match[2])
	}
	if slices.ContainsFunc(s.files, code.MatchString) {
		return s.files
	}
	for _, folder := range folders { // as in "go run ./mine"
		if entries, _ := os.ReadDir(folder); slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return mainFile.MatchString(e.Name()) }) {
			s.addFolder(folder)
		}
	}
	if len(words) > 0 && !slices.ContainsFunc(s.files, code.MatchString) {
		s.addProgram(words[0])
	}
	return s.files
}

// wordsOf gives what may be a path in a command line: each word, and its parts, as in --config=FILE or sh -c '...'.
func wordsOf(command string) (words []string) {
	home, _ := os.UserHomeDir()
	for _, word := range shellWord.FindAllString(command, -1) {
		word = strings.Replace(os.ExpandEnv(unquote.Replace(word)), "~/", home+"/", 1)
		words = append(words, word)
		words = append(words, strings.FieldsFunc(word, func(r rune) bool { return strings.ContainsRune(" =:;", r) })...)
	}
	return words
}

type sources struct {
	// roots are the folders that a relative path or an import may start from.
	roots []string
	files []string
}

func (s *sources) add(file string) {
	info, err := os.Stat(file)
	if err != nil || !info.Mode().IsRegular() || slices.ContainsFunc(s.files, func(f string) bool { return filepath.Clean(f) == filepath.Clean(file) }) {
		return
	}
	s.files = append(s.files, file)
	if info.Size() > largestSource {
		return
	}
	content, _ := os.ReadFile(file) // one that cannot be read names nothing
	if text := string(content); code.MatchString(file) || strings.HasPrefix(text, "#!") {
		s.follow(text, filepath.Dir(file))
	}
}

// addNamed keeps a path as the user spelled it.
func (s *sources) addNamed(path string) {
	s.add(path)
	for _, root := range s.roots {
		s.add(filepath.Join(root, path))
	}
}

// follow adds what a file of code imports or names.
func (s *sources) follow(text, folder string) {
	roots := append([]string{folder}, s.roots...)
	for _, module := range modulesIn(text) {
		s.addModule(roots, module)
	}
	for _, path := range pathInCode.FindAllString(text, -1) {
		for _, file := range []string{path, path + ".js", path + ".ts"} {
			if code.MatchString(file) || settings.MatchString(file) {
				s.add(filepath.Join(folder, file))
				s.addNamed(file)
			}
		}
	}
}

func modulesIn(text string) (modules []string) {
	for _, match := range imports.FindAllStringSubmatch(text, -1) {
		if match[1] != "" {
			match[2] = match[1]
		}
		for name := range strings.SplitSeq(match[2], ",") {
			module, _, _ := strings.Cut(strings.TrimSpace(name), " ")
			modules = append(modules, module)
		}
	}
	for line := range strings.Lines(text) {
		if match := runsModule.FindStringSubmatch(line); match != nil {
			modules = append(modules, match[2])
		}
	}
	return modules
}

// addModule adds a Python module, or the whole package that it is in, and tells whether there is one.
func (s *sources) addModule(roots []string, module string) bool {
	top, _, dotted := strings.Cut(module, ".")
	for _, root := range roots {
		path := filepath.Join(root, top)
		inside, _ := filepath.Glob(filepath.Join(path, "*.py"))
		switch _, err := os.Stat(path + ".py"); {
		case top == "":
		case err == nil:
			s.add(path + ".py")
			return true
		case inside != nil || dotted && isFolder(path):
			s.addFolder(path)
			return true
		}
	}
	return false
}

func (s *sources) addFolder(folder string) {
	_ = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && path != folder && entry.IsDir() && notOwn.MatchString(entry.Name()) {
			return filepath.SkipDir
		}
		if code.MatchString(path) {
			s.add(path)
		}
		return nil
	})
}

var notOwn = regexp.MustCompile(`^(\..*|node_modules|site-packages|target|vendor)$`)

// addInstalled adds the module that a command runs. If it is not near, its interpreter knows where it is.
func (s *sources) addInstalled(python, module string) {
	if s.addModule(s.roots, module) {
		return
	}
	const find = ` -c "import importlib.util as u, json; s = u.find_spec(json.loads(input())); print(json.dumps(s.origin or list(s.submodule_search_locations)[0]))"`
	process, err := child.Start(python+find, findTimeout)
	if err != nil {
		return
	}
	defer process.Close()
	top, _, _ := strings.Cut(module, ".")
	var origin string
	if process.Call(context.Background(), top, &origin) == nil { // if not, the plug-in cannot start either
		s.addModule([]string{filepath.Dir(strings.TrimSuffix(origin, string(filepath.Separator)+"__init__.py"))}, module)
	}
}

var entryPoint = regexp.MustCompile(`(?s)\A#!(\S*python\S*)\n.*?\nfrom ([\w.]+) import \w+\n`)

// addProgram adds a program on the PATH and, if pip made it, the package that it starts.
func (s *sources) addProgram(name string) {
	program, err := exec.LookPath(name)
	if err != nil || interpreter.MatchString(name) {
		return
	}
	s.add(program)
	if info, err := os.Stat(program); err != nil || info.Size() > largestSource {
		return
	}
	script, _ := os.ReadFile(program)
	if match := entryPoint.FindStringSubmatch(string(script)); match != nil {
		s.addInstalled(match[1], match[2])
	}
}

// interpreter matches programs that are not the plug-in's own, and may differ between a cluster's nodes.
var interpreter = regexp.MustCompile(`(^|/)(python[\d.]*|(ba)?sh|env|uv|node|java|docker)$`)

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
