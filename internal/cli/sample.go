package cli

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/spf13/cobra"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/recording"
	"rrbench/internal/family"
)

// newSample serves the Python package.
func newSample() *cobra.Command {
	var camera string
	var queries bool
	cmd := &cobra.Command{
		Use:    "sample CONTEXT | --queries DATA",
		Short:  "Print a context's sampled frames, or a dataset's queries, as JSON lines",
		Hidden: true,
		Args:   cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if queries {
				return printQueries(cmd, args[0])
			}
			return printSampled(cmd, args[0], camera)
		},
	}
	addCameraFlag(cmd, &camera)
	cmd.Flags().BoolVar(&queries, "queries", false, "print the queries")
	return cmd
}

func printQueries(cmd *cobra.Command, dir string) error {
	data, err := dataset.Open(dir)
	if err != nil {
		return err
	}
	queries, err := data.Queries(family.Known)
	for i := 0; i < len(queries) && err == nil; i++ {
		err = json.NewEncoder(cmd.OutOrStdout()).Encode(queries[i])
	}
	return err
}

type sampledFrame struct {
	Frame      int                 `json:"frame"`
	T          float64             `json:"t"`
	Utterances []journal.Utterance `json:"utterances"`
	JPEG       []byte              `json:"jpeg"`
}

// printSampled gives each frame what was said since the one before.
func printSampled(cmd *cobra.Command, path, camera string) error {
	const together = 32 // enough for a video to decode them in one pass
	_, r, err := dataset.OpenContext(path)
	if err != nil {
		return err
	}
	j, out := r.Journal(), json.NewEncoder(cmd.OutOrStdout())
	unheard := slices.SortedStableFunc(slices.Values(j.Utterances), func(a, b journal.Utterance) int { return cmp.Compare(a.T, b.T) })
	for frames := range slices.Chunk(j.Sampled(j.Frames-1), together) {
		pictures, err := recording.Pictures(cmd.Context(), r, cmp.Or(camera, j.MainCamera()), frames...)
		if err != nil {
			return err
		}
		for i, frame := range frames {
			heard := []journal.Utterance{}
			for len(unheard) > 0 && j.Frame(unheard[0].T) <= frame {
				heard, unheard = append(heard, unheard[0]), unheard[1:]
			}
			if err := out.Encode(sampledFrame{frame, j.Clock(frame), j.Clocked(heard), pictures[i]}); err != nil {
				return err
			}
		}
	}
	return nil
}
