package recording

import (
	"fmt"
	"os"
	"slices"

	"github.com/parquet-go/parquet-go"
)

// photos are path-traced frames of the main camera, in a Parquet file of an export.
type photos struct {
	path string
	// frames has the frame of each row, in order.
	frames []int
}

type numberedRow struct {
	Frame int `parquet:"frame"`
}

type photoRow struct {
	Image struct {
		Bytes []byte `parquet:"bytes,optional"`
	} `parquet:"image,optional"`
}

// UsePhotos has a recording show the pictures of a file, and no others: drawn ones among them would be another benchmark.
func (d *Drawn) UsePhotos(path string) error {
	d.photos = &photos{path: path}
	return d.photos.open(func(file *parquet.File) error {
		rows, err := readRows[numberedRow](file, 0, int(file.NumRows()))
		for _, row := range rows {
			d.photos.frames = append(d.photos.frames, row.Frame)
		}
		return err
	})
}

func (p *photos) open(use func(*parquet.File) error) error {
	file, err := os.Open(p.path)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	table, err := parquet.OpenFile(file, info.Size())
	if err == nil {
		err = use(table)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", p.path, err)
	}
	return nil
}

func readRows[Row any](file *parquet.File, first, count int) ([]Row, error) {
	reader := parquet.NewGenericReader[Row](file)
	defer reader.Close()
	if err := reader.SeekToRow(int64(first)); err != nil {
		return nil, err
	}
	rows := make([]Row, count)
	if n, err := reader.Read(rows); n < count {
		return nil, fmt.Errorf("row %d cannot be read: %w", first+n, err)
	}
	return rows, nil
}

// Lacks tells whether a recording shows photos, and has none of a frame.
func Lacks(r Recording, camera string, frame int) bool {
	d, drawn := r.(*Drawn)
	return drawn && d.photos != nil && (camera != d.journal.MainCamera() || !slices.Contains(d.photos.frames, frame))
}

func (d *Drawn) photo(camera string, frame int) (picture []byte, err error) {
	if Lacks(d, camera, frame) {
		return nil, fmt.Errorf("context %s has photos only of what the default input shows, and frame %d of camera %s is %w", d.journal.Context, frame, camera, ErrMissing)
	}
	err = d.photos.open(func(file *parquet.File) error {
		rows, err := readRows[photoRow](file, slices.Index(d.photos.frames, frame), 1)
		if err == nil {
			picture = rows[0].Image.Bytes
		}
		return err
	})
	return picture, err
}
