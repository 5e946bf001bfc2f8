// Command priors fits the prior guessers on one dataset and scores them on another.
package main

import (
	"fmt"
	"log"
	"os"

	"rrbench/internal/core/vocab"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/prior"
	"rrbench/internal/data/task"
	"rrbench/internal/family"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: go run ./bench/priors FIT_DATASET TEST_DATASET")
	}
	fit, _ := read(os.Args[1])
	test, words := read(os.Args[2])
	fmt.Println("| family | queries | by category | its chance | by wording | its chance |\n|---|---|---|---|---|---|")
	for _, f := range family.All {
		r, err := prior.Score(f, words, fit, test)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("| %s | %d | %.3f | %.3f | %.3f | %.3f |\n", f.Title(), r.N, r.ByCategory.Score, r.ByCategory.Chance, r.ByWording.Score, r.ByWording.Chance)
	}
}

func read(dir string) ([]*task.Query, *vocab.Vocabulary) {
	data, err := dataset.Open(dir)
	if err != nil {
		log.Fatal(err)
	}
	queries, err := data.Queries(family.All)
	if err != nil {
		log.Fatal(err)
	}
	return queries, data.Vocab
}
