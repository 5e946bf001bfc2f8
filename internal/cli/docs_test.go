package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/spf13/cobra"
)

const repository = "../.."

var (
	codeBlock = regexp.MustCompile("(?s)```(sh|bash)\n(.*?)```")
	link      = regexp.MustCompile(`\]\(([^):#]+)[^):]*\)`)
	call      = regexp.MustCompile(`(?m)(?:^|\s|cmd/)rrbench ([a-z].*)`)
	flagName  = regexp.MustCompile(`(?:^|\s)--([a-z][a-z-]*)`)
	quoted    = regexp.MustCompile(`"[^"]*"|'[^']*'|\s#.*`)
)

// manual gives the text of each page by its path.
func manual(t *testing.T) map[string]string {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(repository, "docs", "*.md"))
	pages := map[string]string{}
	for _, path := range append(paths, filepath.Join(repository, "README.md")) {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		pages[path] = strings.NewReplacer("\r\n", "\n", "\\\n", " ").Replace(string(text))
	}
	return pages
}

// TestManualRuns runs the sh blocks of each page in order, in an empty folder.
func TestManualRuns(t *testing.T) {
	dir := t.TempDir()
	for path, text := range manual(t) {
		var script strings.Builder
		for _, block := range codeBlock.FindAllStringSubmatch(text, -1) {
			for line := range strings.Lines(block[2]) {
				line = strings.TrimSpace(line)
				if block[1] == "sh" && line != "" && line[0] != '#' {
					line, _, _ = strings.Cut(strings.Replace(line, "go run ./cmd/", "", 1), " > ")
					script.WriteString("exec " + strings.ReplaceAll(line, `"`, "'") + "\n")
				}
			}
		}
		if script.Len() == 0 {
			continue
		}
		if err := os.WriteFile(filepath.Join(dir, filepath.Base(path)+".txtar"), []byte(script.String()), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	testscript.Run(t, scenarios(dir))
}

// TestManualAndHelpUseRealFlags covers the commands that need a key or a server, and so cannot be run.
func TestManualAndHelpUseRealFlags(t *testing.T) {
	root := newRoot()
	for path, text := range manual(t) {
		for _, block := range codeBlock.FindAllStringSubmatch(text, -1) {
			checkCalls(t, root, path, block[2])
		}
	}
	var visit func(cmd *cobra.Command)
	visit = func(cmd *cobra.Command) {
		if !cmd.Hidden && (cmd.Short == "" || cmd.Example == "") {
			t.Errorf("%s has no summary or no example", cmd.CommandPath())
		}
		checkCalls(t, root, cmd.CommandPath(), strings.ReplaceAll(cmd.Example, "\\\n", " "))
		for _, sub := range cmd.Commands() {
			visit(sub)
		}
	}
	visit(root)
}

func checkCalls(t *testing.T, root *cobra.Command, source, text string) {
	t.Helper()
	for _, match := range call.FindAllStringSubmatch(quoted.ReplaceAllString(text, " "), -1) {
		line, _, _ := strings.Cut(match[1], "|")
		for part := range strings.SplitSeq(line, " -- ") {
			words := strings.Fields(part)
			cmd, _, err := root.Find(words[:min(2, len(words))])
			if words[0] == "completion" {
				continue
			}
			if err != nil || cmd == root {
				t.Errorf("%s: no such command: %s", source, part)
				continue
			}
			for _, flag := range flagName.FindAllStringSubmatch(part, -1) {
				if cmd.Flag(flag[1]) == nil && flag[1] != "help" {
					t.Errorf("%s: %s has no --%s", source, cmd.CommandPath(), flag[1])
				}
			}
		}
	}
}

func TestManualLinksLeadSomewhere(t *testing.T) {
	for path, text := range manual(t) {
		for _, match := range link.FindAllStringSubmatch(text, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), match[1])); err != nil {
				t.Errorf("%s: %v", path, err)
			}
		}
	}
}
