package audit

import (
	"errors"

	"rrbench/internal/data/recording"
	"rrbench/internal/family/resume"
)

func queryIntegrity(in *inquiry) {
	if first := in.set.firstLine[in.ID]; first != in.line {
		in.found(none, none, "line %d repeats the id of line %d", in.line, first)
	}
	if in.broken != nil {
		in.found(none, none, "its context cannot be opened")
		return
	}
	j := in.rec.Journal()
	if !in.has(in.Frame) {
		in.found(none, none, "frame %d is outside the recording's 0 to %d", in.Frame, j.Frames-1)
		return
	}
	for _, command := range in.Commands {
		if j.Frame(command.T) > in.Frame {
			in.found(none, none, "the command %q comes after the query frame", command.Text)
		}
	}
	truth, _ := in.truth.(resume.Truth)
	for _, p := range truth.Pending {
		if len(in.Commands) > 0 && !said(in.Commands, p.Utterance) {
			in.found(none, none, `%q is pending, but is not among its "commands"`, p.Utterance)
		}
	}
}

func recordingIntegrity(in *inquiry) {
	if in.broken != nil {
		in.found(none, none, "%v", in.broken)
		return
	}
	j := in.rec.Journal()
	last := j.Frames - 1
	check := func(err error) {
		if err != nil && !errors.Is(err, recording.ErrMissing) {
			in.found(none, none, "%v", err)
		}
	}
	if filmed, ok := in.rec.(*recording.Filmed); ok { // a timeline's length is checked as it is opened
		for _, disagreement := range filmed.Disagreements() {
			in.found(none, none, "%s", disagreement)
		}
		for _, camera := range j.Cameras {
			_, err := in.rec.JPEG(in.ctx, camera, last)
			check(err)
		}
		_, err := in.rec.State(last)
		check(err)
		_, err = in.rec.Coverage(in.rec.Journal().MainCamera(), last)
		check(err)
	}
	for _, u := range j.Utterances {
		if !in.has(j.Frame(u.T)) {
			in.found(none, none, "%q is said at %g s, outside the recording", u.Text, u.T)
		}
	}
	for _, s := range j.Segments {
		if !in.has(s.Start) || !in.has(s.End) || s.End < s.Start {
			in.found(none, none, "the segment of frames %d to %d is not within 0 to %d", s.Start, s.End, last)
		}
	}
	for _, e := range j.Events {
		if !in.has(e.Frame) {
			in.found(none, none, "the %s event at frame %d is not within 0 to %d", e.Action, e.Frame, last)
		}
	}
}
