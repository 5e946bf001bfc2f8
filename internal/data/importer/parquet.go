package importer

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/parquet-go/parquet-go"
)

// columns holds a value for each row, by the column's name.
type columns map[string][]parquet.Value

// maxRows is several times the most that LeRobot puts in one file.
const maxRows = 20_000_000

// readColumns reads only the named columns of a parquet file. Those that it lacks are left out.
func readColumns(path string, names ...string) (columns, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	size, _ := file.Seek(0, io.SeekEnd)
	table, err := parquet.OpenFile(file, size, parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err != nil {
		return nil, fmt.Errorf("%s is not a whole parquet file (if it is a Git LFS pointer, run `git lfs pull`): %w", path, err)
	}
	if table.NumRows() > maxRows {
		return nil, fmt.Errorf("%s has more than the limit of %d rows", path, maxRows)
	}
	found := columns{}
	for _, name := range names {
		column := table.Root().Column(name)
		for column != nil && !column.Leaf() { // some writers wrap a number in a list of one
			column = column.Columns()[0]
		}
		if column == nil {
			continue
		}
		found[name], err = readColumn(column)
		if err == nil && int64(len(found[name])) != table.NumRows() {
			err = errors.New("expected one value in each row")
		}
		if err != nil {
			return nil, fmt.Errorf("%s: column %q: %w", path, name, err)
		}
	}
	return found, nil
}

func readColumn(column *parquet.Column) ([]parquet.Value, error) {
	pages := column.Pages()
	defer pages.Close()
	all := []parquet.Value{}
	for {
		page, err := pages.ReadPage()
		if errors.Is(err, io.EOF) {
			return all, nil
		} else if err != nil {
			return nil, err
		}
		_, err = parquet.CopyValues(parquet.ValueWriterFunc(func(values []parquet.Value) (int, error) {
			for _, value := range values {
				all = append(all, value.Clone())
			}
			return len(values), nil
		}), page.Values())
		parquet.Release(page)
		if err != nil {
			return nil, err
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
