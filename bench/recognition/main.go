// Command recognition tests whether a vision model can name what is in a dataset's frames.
//
//	recognition draw -data DATASET -out FOLDER -key KEY.json [-frames 90] [-seed 1]
//	recognition score -key KEY.json -answers ANSWERS.json
//
// The judge gets FOLDER alone, which holds the frames and their instructions.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
)

// label is what a frame's box shows. Keys and answers both map a frame's file name to one.
type label struct {
	Object  string `json:"object"`
	Surface string `json:"surface"`
	Room    string `json:"room"`
}

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "recognition:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	flags := flag.NewFlagSet("recognition", flag.ExitOnError)
	data := flags.String("data", "", "a generated dataset")
	out := flags.String("out", "", "a new folder for the judge")
	key := flags.String("key", "", "the right answers, kept away from the judge")
	answers := flags.String("answers", "", "the judge's answers")
	frames := flags.Int("frames", 90, "how many frames to draw")
	seed := flags.Uint64("seed", 1, "which frames to draw")
	if len(args) > 0 {
		_ = flags.Parse(args[1:]) // exits on an error
		switch {
		case args[0] == "draw" && *data != "" && *out != "" && *key != "":
			return drawSet(*data, *out, *key, *frames, *seed)
		case args[0] == "score" && *key != "" && *answers != "":
			return score(os.Stdout, *key, *answers)
		}
	}
	return errors.New("use `draw -data DATASET -out FOLDER -key FILE` or `score -key FILE -answers FILE`")
}
