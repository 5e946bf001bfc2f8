package audit

import (
	"errors"

	"rrbench/internal/data/recording"
)

func queryIntegrity(c *Case) {
	if first := c.set.firstLine[c.ID]; first != c.line {
		c.Report(None, None, "line %d repeats the id of line %d", c.line, first)
	}
	if c.broken != nil {
		c.Report(None, None, "its context cannot be opened")
		return
	}
	j := c.Recording.Journal()
	if !c.Has(c.Frame) {
		c.Report(None, None, "frame %d is outside the recording's 0 to %d", c.Frame, j.Frames-1)
		return
	}
	for _, command := range c.Commands {
		if j.Frame(command.T) > c.Frame {
			c.Report(None, None, "the command %q comes after the query frame", command.Text)
		}
	}
}

func recordingIntegrity(c *Case) {
	if c.broken != nil {
		c.Report(None, None, "%v", c.broken)
		return
	}
	j := c.Recording.Journal()
	last := j.Frames - 1
	check := func(err error) {
		if err != nil && !errors.Is(err, recording.ErrMissing) {
			c.Report(None, None, "%v", err)
		}
	}
	if filmed, ok := c.Recording.(*recording.Filmed); ok { // a timeline's length is checked as it is opened
		for _, disagreement := range filmed.Disagreements() {
			c.Report(None, None, "%s", disagreement)
		}
		for _, camera := range j.Cameras {
			_, err := c.Recording.JPEG(c.ctx, camera, last)
			check(err)
		}
		_, err := c.Recording.State(last)
		check(err)
		_, err = c.Recording.Coverage(c.Recording.Journal().MainCamera(), last)
		check(err)
	}
	for _, u := range j.Utterances {
		if !c.Has(j.Frame(u.T)) {
			c.Report(None, None, "%q is said at %g s, outside the recording", u.Text, u.T)
		}
	}
	for _, s := range j.Segments {
		if !c.Has(s.Start) || !c.Has(s.End) || s.End < s.Start {
			c.Report(None, None, "the segment of frames %d to %d is not within 0 to %d", s.Start, s.End, last)
		}
	}
	for _, e := range j.Events {
		if !c.Has(e.Frame) {
			c.Report(None, None, "the %s event at frame %d is not within 0 to %d", e.Action, e.Frame, last)
		}
	}
}
