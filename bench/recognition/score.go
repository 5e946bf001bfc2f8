package main

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"

	"rrbench/internal/core/vocab"
	"rrbench/internal/sys/textfile"
)

// score prints each miss and the share of right names. A frame without an answer counts as missed.
func score(w io.Writer, keyFile, answerFile string) error {
	var key, answers map[string]label
	if err := cmp.Or(textfile.JSON(keyFile, &key), textfile.JSON(answerFile, &answers)); err != nil {
		return err
	}
	if len(key) == 0 {
		return fmt.Errorf("%s names no frames", keyFile)
	}
	for _, kind := range []vocab.Kind{vocab.Object, vocab.Surface, vocab.Room} {
		right := 0
		for _, frame := range slices.Sorted(maps.Keys(key)) {
			want, got := key[frame].word(kind), answers[frame].word(kind)
			term, _ := vocab.Standard().Lookup(kind, got)
			if term.Name == want || vocab.Fold(got) == vocab.Fold(want) {
				right++
			} else {
				fmt.Fprintf(w, "  %s: %s taken for %q\n", frame, want, got)
			}
		}
		fmt.Fprintf(w, "%s: %d of %d (%.1f%%)\n", kind, right, len(key), 100*float64(right)/float64(len(key)))
	}
	return nil
}

func (l label) word(kind vocab.Kind) string {
	return map[vocab.Kind]string{vocab.Object: l.Object, vocab.Surface: l.Surface, vocab.Room: l.Room}[kind]
}
