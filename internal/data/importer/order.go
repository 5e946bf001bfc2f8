package importer

import (
	"cmp"
	"context"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/video"
	"rrbench/internal/sys/lists"
	"rrbench/internal/sys/progress"
)

// goPro matches the names in which a chapter's number comes before its recording's: GX020001, or GOPR0001 and then GP010001.
var goPro = regexp.MustCompile(`(?i)^G(?:OPR|[HXPSL](\d\d))(\d{4})\.`)

// byName puts part2 before part10, and a GoPro recording's chapters together.
func byName() func(a, b os.DirEntry) int {
	order := collate.New(language.Und, collate.Numeric)
	key := func(name string) string {
		if parts := goPro.FindStringSubmatch(name); parts != nil {
			return "GoPro " + parts[2] + " " + cmp.Or(parts[1], "00")
		}
		return name
	}
	return func(a, b os.DirEntry) int { return order.CompareString(key(a.Name()), key(b.Name())) }
}

// SortByTime puts videos in the order in which they were recorded, if each of them tells when that was.
func SortByTime(ctx context.Context, episodes []Episode, note Notes) error {
	times := make([]time.Time, len(episodes))
	err := progress.Each(ctx, episodes, runtime.GOMAXPROCS(0), nil, func(ctx context.Context, i int, e Episode) (err error) {
		times[i], err = video.Recorded(ctx, e.Videos[journal.Exo1].Path)
		return err
	})
	if err != nil || slices.ContainsFunc(times, time.Time.IsZero) || slices.IsSortedFunc(times, time.Time.Compare) {
		return err
	}
	recorded := map[string]time.Time{}
	for i, e := range episodes {
		recorded[e.Name] = times[i]
	}
	slices.SortStableFunc(episodes, func(a, b Episode) int { return recorded[a.Name].Compare(recorded[b.Name]) })
	names := lists.Map(episodes, func(e Episode) string { return e.Name })
	note("the videos are joined by their recording times, as %s; --order name joins them by name", strings.Join(names, ", "))
	return nil
}
