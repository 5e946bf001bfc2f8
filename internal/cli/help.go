package cli

import (
	"fmt"

	"github.com/spf13/cobra"
)

// addHelpCommands adds the parser's own help and completion, which as they come take any word and exit with 0.
func addHelpCommands(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Example = "  rrbench help import video"
			cmd.PreRunE = func(_ *cobra.Command, words []string) error {
				if _, _, err := root.Find(words); err != nil {
					return usageError{err}
				}
				return nil
			}
		case "completion":
			adaptCompletion(cmd)
		}
	}
}

func adaptCompletion(cmd *cobra.Command) {
	cmd.Use, cmd.Short = "completion bash|zsh|fish|powershell", "Complete commands and flags in your shell"
	cmd.Example = "  source <(rrbench completion bash)\n  rrbench completion fish | source"
	cmd.RunE = func(*cobra.Command, []string) error { return usagef("name a shell: bash, zsh, fish or powershell") }
	for _, shell := range cmd.Commands() {
		shell.Example = fmt.Sprintf("  rrbench completion %s > completion.%[1]s", shell.Name())
		if shell.Name() == "bash" {
			shell.Long = "Print the completion script for bash. To load it in every shell, add this to ~/.bashrc:\n\n  source <(rrbench completion bash)"
			shell.PostRun = func(cmd *cobra.Command, _ []string) { fmt.Fprint(cmd.OutOrStdout(), bareBash) }
		}
	}
}

// bareBash replaces the script's fallback, which itself needs the bash-completion package.
const bareBash = `
__rrbench_init_completion()
{
    local line=${COMP_LINE:0:COMP_POINT}
    read -ra words <<< "$line"
    [[ $line == *[[:space:]] ]] && words+=("")
    cword=$((${#words[@]} - 1))
    cur=${words[cword]} prev=${words[cword-1]}
}
`
