package cli

import (
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"rrbench/internal/sys/progress"
	"rrbench/internal/sys/table"
)

// The layouts of printJSON.
const (
	oneLine  = ""
	indented = "  "
)

func printJSON(cmd *cobra.Command, v any, layout string) error {
	out := json.NewEncoder(cmd.OutOrStdout())
	out.SetIndent("", layout)
	out.SetEscapeHTML(false)
	return out.Encode(v)
}

func printNotes(cmd *cobra.Command, notes ...string) {
	for _, note := range notes {
		fmt.Fprintln(cmd.ErrOrStderr(), "note:", table.Plain(note))
	}
}

// withProgress shows how far some work has come, until it returns.
func withProgress[T any](cmd *cobra.Command, job string, work func(progress func(done, total int)) (T, error)) (T, error) {
	bar := progress.Start(cmd.ErrOrStderr(), job, nil)
	defer bar.Stop()
	return work(bar.Set)
}
