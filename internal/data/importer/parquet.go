package importer

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/parquet-go/parquet-go"
)

// columns holds a value for each row, by the column's name.
type columns map[string][]parquet.Value

// maxRows is several times the most that LeRobot puts in one file.
const maxRows = 20_000_000

func withParquet(path string, use func(*parquet.File) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	size, _ := file.Seek(0, io.SeekEnd)
	table, err := parquet.OpenFile(file, size, parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err != nil {
		return fmt.Errorf("%s is not a whole parquet file (if it is a Git LFS pointer, run `git lfs pull`): %w", path, err)
	}
	if table.NumRows() > maxRows {
		return fmt.Errorf("%s has more than the limit of %d rows", path, maxRows)
	}
	return use(table)
}

// readColumns reads only the named columns of a parquet file. Those that it lacks are left out.
func readColumns(path string, names ...string) (columns, error) {
	found := columns{}
	err := withParquet(path, func(table *parquet.File) error {
		for _, name := range names {
			column := table.Root().Column(name)
			if column == nil {
				continue
			}
			values := []parquet.Value{}
			err := eachValue(column, func(value parquet.Value) { values = append(values, value.Clone()) })
			if err == nil && int64(len(values)) != table.NumRows() {
				err = errors.New("expected one value in each row")
			}
			if err != nil {
				return fmt.Errorf("%s: column %q: %w", path, name, err)
			}
			found[name] = values
		}
		return nil
	})
	return found, err
}

// readLists reads some fields of a column that holds a list of records, as a small table for each wanted row.
func readLists(path, name string, wanted func(row int) bool, fields ...string) (map[int]columns, error) {
	found := map[int]columns{}
	err := withParquet(path, func(table *parquet.File) error {
		for _, field := range fields {
			column := descendant(table.Root().Column(name), field)
			if column == nil {
				clear(found) // lists that are all empty may have no fields
				return nil
			}
			row, keep := -1, false
			err := eachValue(column, func(value parquet.Value) {
				if value.RepetitionLevel() == 0 {
					row++
					keep = wanted(row)
				}
				if !keep {
					return
				}
				if found[row] == nil {
					found[row] = columns{}
				}
				found[row][field] = append(found[row][field], value.Clone())
			})
			if err != nil {
				return fmt.Errorf("%s: column %q: %w", path, name, err)
			}
		}
		for row, list := range found {
			if slices.ContainsFunc(fields, func(field string) bool { return len(list[field]) != len(list[fields[0]]) }) {
				return fmt.Errorf("%s: column %q: the fields of row %d differ in length", path, name, row)
			}
		}
		return nil
	})
	return found, err
}

// descendant finds a field below the groups that wrap a list.
func descendant(column *parquet.Column, name string) *parquet.Column {
	for column != nil && column.Column(name) == nil && len(column.Columns()) == 1 {
		column = column.Columns()[0]
	}
	if column == nil {
		return nil
	}
	return column.Column(name)
}

// eachValue hands over values that last only for the call.
func eachValue(column *parquet.Column, use func(parquet.Value)) error {
	for len(column.Columns()) > 0 { // some writers wrap a number in a list of one
		column = column.Columns()[0]
	}
	pages := column.Pages()
	defer pages.Close()
	for {
		page, err := pages.ReadPage()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		_, err = parquet.CopyValues(parquet.ValueWriterFunc(func(values []parquet.Value) (int, error) {
			for _, value := range values {
				use(value)
			}
			return len(values), nil
		}), page.Values())
		parquet.Release(page)
		if err != nil {
			return err
		}
	}
}

// needColumns reads columns that must all be there.
func needColumns(path string, names ...string) (columns, error) {
	found, err := readColumns(path, names...)
	for _, name := range names {
		if err == nil && found[name] == nil {
			err = fmt.Errorf("%s has no column %q", path, name)
		}
	}
	return found, err
}

func (c columns) float(name string, row int) float64 {
	switch value := c[name][row]; value.Kind() {
	case parquet.Double:
		return value.Double()
	case parquet.Float:
		return float64(value.Float())
	case parquet.Int32:
		return float64(value.Int32())
	default:
		return float64(value.Int64())
	}
}

func (c columns) int(name string, row int) int { return int(c.float(name, row)) }

func (c columns) text(name string, row int) string {
	if c[name][row].IsNull() {
		return ""
	}
	return c[name][row].String()
}
