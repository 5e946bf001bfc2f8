package importer

import (
	"cmp"
	"fmt"
	"path/filepath"

	"rrbench/internal/core/journal"
	"rrbench/internal/sys/textfile"
)

// readLabels reads the texts of the tasks, from the file with this extension, and those of the subtasks if there are any.
func (set *lerobotSet) readLabels(extension string) (err error) {
	set.tasks, err = readTexts(set.meta("tasks"+extension), "task")
	for _, path := range []string{set.meta("subtasks.parquet"), set.meta("subtasks.jsonl")} {
		if err == nil && set.subtasks == nil && !absent(path) {
			set.subtasks, err = readTexts(path, "subtask")
		}
	}
	return err
}

// readTexts reads a table of tasks or of subtasks, by their numbers.
func readTexts(path, kind string) (map[int]string, error) {
	texts := map[int]string{}
	if filepath.Ext(path) == ".jsonl" {
		return texts, textfile.Lines(path, func(_ int, text []byte) error {
			var line struct {
				TaskIndex     int  `json:"task_index"`
				SubtaskIndex  *int `json:"subtask_index"`
				Task, Subtask string
			}
			err := textfile.Unmarshal(text, &line)
			if kind == "subtask" {
				texts[*cmp.Or(line.SubtaskIndex, &line.TaskIndex)] = cmp.Or(line.Subtask, line.Task)
			} else {
				texts[line.TaskIndex] = line.Task
			}
			return err
		})
	}
	const pandasIndex = "__index_level_0__"
	index := kind + "_index"
	table, err := readColumns(path, index, kind, pandasIndex)
	if err != nil {
		return nil, err
	}
	if table[kind] == nil {
		table[kind] = table[pandasIndex]
	}
	if table[kind] == nil || table[index] == nil {
		return nil, fmt.Errorf("%s needs the columns %s and %s", path, index, kind)
	}
	for row := range table[kind] {
		texts[table.int(index, row)] = table.text(kind, row)
	}
	return texts, nil
}

// label is what the robot is doing on a frame. since tells a subtask from its repeat.
type label struct {
	text  string
	since float64
}

// readSegments starts a segment wherever the subtask changes, or the task on frames that have none, in each
// episode of a data file. A file that holds one episode may number it wrongly, after datasets were merged.
func (set *lerobotSet) readSegments(path string, episode int) (map[int][]journal.Segment, error) {
	table, err := needColumns(path, "episode_index", "task_index")
	if err != nil {
		return nil, err
	}
	labels := make([]label, len(table["task_index"]))
	for row := range labels {
		text, ok := set.tasks[table.int("task_index", row)]
		if !ok {
			return nil, fmt.Errorf("%s: row %d has task %d, which is not among the tasks in meta/", path, row, table.int("task_index", row))
		}
		labels[row].text = text
	}
	if err := set.labelByIndex(path, labels); err != nil {
		return nil, err
	}
	if _, annotated := set.info.Features[persistentColumn]; annotated {
		if err := labelByLanguage(path, table, labels); err != nil {
			return nil, err
		}
	}
	segments := map[int][]journal.Segment{}
	for row, l := range labels {
		if set.shared {
			episode = table.int("episode_index", row)
		}
		switch own := segments[episode]; {
		case len(own) == 0:
			segments[episode] = []journal.Segment{{Text: l.text}}
		case l == labels[row-1]:
			own[len(own)-1].End++
		default:
			next := own[len(own)-1].End + 1
			segments[episode] = append(own, journal.Segment{Start: next, End: next, Text: l.text})
		}
	}
	return segments, nil
}

const subtaskColumn = "subtask_index"

// labelByIndex reads each frame's number among the subtasks in meta/, which is negative for none.
func (set *lerobotSet) labelByIndex(path string, labels []label) error {
	if len(set.subtasks) == 0 {
		return nil
	}
	table, err := readColumns(path, subtaskColumn)
	if err != nil {
		return err
	}
	for row, value := range table[subtaskColumn] {
		index := table.int(subtaskColumn, row)
		if value.IsNull() || index < 0 {
			continue
		}
		text, ok := set.subtasks[index]
		if !ok {
			return fmt.Errorf("%s: row %d has subtask %d, which is not among the subtasks in meta/", path, row, index)
		}
		labels[row].text = text
	}
	return nil
}

// persistentColumn repeats on every frame a list of all the episode's annotations. Each holds until the next of its style.
const persistentColumn = "language_persistent"

func labelByLanguage(path string, table columns, labels []label) error {
	first := func(row int) bool {
		return row == 0 || (row < len(labels) && table.int("episode_index", row) != table.int("episode_index", row-1))
	}
	notes, err := readLists(path, persistentColumn, first, "style", "content", "timestamp")
	if err != nil || len(notes) == 0 {
		return err
	}
	frames, err := needColumns(path, "timestamp")
	if err != nil {
		return err
	}
	var subtasks []label
	for row := range labels {
		if first(row) {
			subtasks = subtasksOf(notes[row])
		}
		const rounding = 1e-3
		active := label{since: -1}
		for _, s := range subtasks {
			if s.since <= frames.float("timestamp", row)+rounding && s.since >= active.since {
				active = s
			}
		}
		if active.text != "" {
			labels[row] = active
		}
	}
	return nil
}

func subtasksOf(notes columns) (subtasks []label) {
	for i := range notes["style"] {
		if notes.text("style", i) == "subtask" {
			subtasks = append(subtasks, label{notes.text("content", i), notes.float("timestamp", i)})
		}
	}
	return subtasks
}
