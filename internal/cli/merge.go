package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"rrbench/internal/run/store"
)

func newMerge() *cobra.Command {
	var out string
	cmd := &cobra.Command{
		Use:   "merge RUN... --out RUN",
		Short: "Join the shards of a run",
		Long: `Join runs made with --shard into one, as if it had been run whole. Shards that differ in their
settings, queries or truths are refused, and missing ones are named. The shards are left as they are,
and merging again into the same folder brings in the rows that they have finished since.`,
		Example: "  rrbench merge shards/0 shards/1 --out runs/whole",
		Args:    cobra.MinimumNArgs(1),
		RunE:    func(cmd *cobra.Command, shards []string) error { return mergeShards(cmd, out, shards) },
	}
	cmd.Flags().StringVar(&out, "out", "", "the `RUN` folder to make")
	require(cmd, "out")
	return cmd
}

func mergeShards(cmd *cobra.Command, out string, shards []string) error {
	p, err := store.Merge(out, shards)
	if err != nil {
		return err
	}
	fmt.Fprintf(cmd.OutOrStdout(), "%s has %d rows and %d calls from %d shards.\n", out, p.Rows, p.Calls, len(shards))
	if p.Done < p.Rows {
		return fmt.Errorf("%d of %d rows are unfinished; run their shards again, then merge again", p.Rows-p.Done, p.Rows)
	}
	return nil
}
