package cli

import (
	"cmp"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"rrbench/internal/data/generate"
	"rrbench/internal/sys/lists"
)

// suiteFlags choose a suite and turn its dials.
type suiteFlags struct {
	name                          string
	minutes, days, things, people int
}

func (f *suiteFlags) add(cmd *cobra.Command) {
	names := lists.Map(generate.Suites, func(s generate.Suite) string { return s.Name })
	addChoiceFlag(cmd, &f.name, "suite", "short-1 (the default), hour-1 or week-1", names...)
	flags := cmd.Flags()
	flags.IntVar(&f.minutes, "minutes", 0, "`N` minutes recorded on each day, from 12 to 720")
	flags.IntVar(&f.days, "days", 0, "`N` days, up to 100 recorded hours in all")
	flags.IntVar(&f.things, "things", 0, "`N` things in a home, from 60 to 500")
	flags.IntVar(&f.people, "people", 0, "`N` people in a home, from 1 to 6")
}

// apply fills in the options that the suite and its dials decide.
func (f *suiteFlags) apply(cmd *cobra.Command, o *generate.Options) error {
	changed := cmd.Flags().Changed
	turned := slices.ContainsFunc([]string{"minutes", "days", "things", "people"}, changed)
	usual := generate.Short
	if turned {
		usual = generate.Hour
	}
	suite := generate.Suites[slices.IndexFunc(generate.Suites, func(s generate.Suite) bool { return s.Name == cmp.Or(f.name, usual.Name) })]
	if !changed("contexts") {
		o.Contexts = suite.Contexts
	}
	if suite == generate.Short && turned {
		return errors.New("short-1 has no dials: use --suite hour-1 or week-1")
	} else if suite == generate.Short {
		return nil
	}
	o.Dials = suite.Dials
	turn := func(flag string, dial *int, value int) {
		if changed(flag) {
			*dial = value
		}
	}
	turn("minutes", &o.Dials.Minutes, f.minutes)
	turn("days", &o.Dials.Days, f.days)
	turn("things", &o.Dials.Things, f.things)
	turn("people", &o.Dials.People[0], f.people)
	turn("people", &o.Dials.People[1], f.people)
	return o.Dials.Check()
}
