// Command priors fits the prior guessers on one dataset and scores them on another.
package main

import (
	"fmt"
	"log"
	"os"
	"strings"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/prior"
	"rrbench/internal/data/task"
	"rrbench/internal/family"
	"rrbench/internal/sys/lists"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: go run ./bench/priors FIT_DATASET TEST_DATASET")
	}
	fit, _ := read(os.Args[1])
	test, data := read(os.Args[2])
	score := func(f task.Family, queries []*task.Query) prior.Result {
		r, err := prior.Score(f, data.Vocab, fit, prior.Corpus{Queries: queries, Heard: test.Heard})
		if err != nil {
			log.Fatal(err)
		}
		return r
	}
	if !data.Manifest.LivedIn {
		fmt.Println("| family | queries | by category | its chance | by wording | its chance |\n|---|---|---|---|---|---|")
		for _, f := range family.All {
			r := score(f, test.Queries)
			fmt.Printf("| %s | %d | %.3f | %.3f | %.3f | %.3f |\n", f.Title(), r.N, r.ByCategory.Score, r.ByCategory.Chance, r.ByWording.Score, r.ByWording.Chance)
		}
		return
	}
	fmt.Println("| family | queries | guesser | its chance | by kind |\n|---|---|---|---|---|")
	right, n := 0.0, 0
	for _, f := range family.All {
		own := lists.Where(test.Queries, func(q *task.Query) bool { return q.Family == f.Name() })
		kinds := lists.Map(lists.Distinct(lists.Map(own, func(q *task.Query) string { return q.Kind })), func(kind string) string {
			return fmt.Sprintf("`%s` %.2f", kind, score(f, lists.Where(own, func(q *task.Query) bool { return q.Kind == kind })).Best().Score)
		})
		r := score(f, own)
		right, n = right+r.Best().Score*float64(r.N), n+r.N
		fmt.Printf("| %s | %d | %.3f | %.3f | %s |\n", f.Title(), r.N, r.Best().Score, r.Best().Chance, strings.Join(kinds, ", "))
	}
	fmt.Printf("| all | %d | %.3f | | |\n", n, right/float64(max(n, 1)))
}

func read(dir string) (prior.Corpus, *dataset.Dataset) {
	data, err := dataset.Open(dir)
	if err != nil {
		log.Fatal(err)
	}
	queries, err := data.Queries(family.All)
	if err != nil {
		log.Fatal(err)
	}
	return prior.Corpus{Queries: queries, Heard: func(q *task.Query) []journal.Utterance {
		j, err := data.Speech(q.Context)
		if err != nil {
			log.Fatal(err)
		}
		return lists.Where(j.Utterances, func(u journal.Utterance) bool { return j.Frame(u.T) <= q.Frame })
	}}, data
}
