package results

import (
	"path"
	"slices"

	"rrbench/internal/data/task"
	"rrbench/internal/sys/lists"
)

// Column is a column of the main table: a family, or a part of one that is shown apart.
type Column struct {
	Family task.Family
	Part   task.Slice
}

// Name gives "routine" or "routine/spoken".
func (c Column) Name() string { return path.Join(c.Family.Name(), c.Part.Name) }

// Title gives "Routine" or "Routine, spoken".
func (c Column) Title() string {
	if c.Part.Has == nil {
		return c.Family.Title()
	}
	return c.Family.Title() + ", " + c.Part.Name
}

func (c Column) has(q *task.Query) bool {
	return q.Family == c.Family.Name() && len(q.Flags) == 0 && (c.Part.Has == nil || c.Part.Has(q))
}

// In gives the rows of a column.
func (s *Series) In(c Column) []*Row {
	return lists.Where(s.Rows, func(row *Row) bool { return c.has(row.Query) })
}

// Columns lists those that some series have rows in: the families, and then their parts.
func Columns(families task.Families, all []*Series) []Column {
	var whole, parts []Column
	for _, family := range families {
		if slices.ContainsFunc(all, func(s *Series) bool {
			return slices.ContainsFunc(s.Rows, func(row *Row) bool { return row.Query.Family == family.Name() })
		}) {
			whole = append(whole, Column{Family: family})
		}
		if divided, ok := family.(task.Divider); ok {
			parts = append(parts, lists.Map(divided.Parts(), func(part task.Slice) Column { return Column{family, part} })...)
		}
	}
	return append(whole, lists.Where(parts, func(c Column) bool {
		return slices.ContainsFunc(all, func(s *Series) bool { return s.In(c) != nil })
	})...)
}
