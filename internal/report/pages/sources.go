package pages

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"rrbench/internal/data/dataset"
	"rrbench/internal/data/recording"
	"rrbench/internal/report/explain"
	"rrbench/internal/run/store"
	"rrbench/internal/sys/folder"
)

// sources are the folders that are shown, kept open.
type sources struct {
	Options
	stores []*store.Store
	// data is nil if the runs' dataset is not to be had, for the reason in noData. If both are set, it lacks a video.
	data   *dataset.Dataset
	noData error
	// audited says that the dataset was named, and so its audit is shown.
	audited bool

	// runFiles and dataStamps, by folder, tell how things stood just before they were opened.
	runFiles   []fs.FileInfo
	dataStamps map[string]string
}

// open takes runs, a dataset, or both.
func open(dirs []string, o Options) (_ *sources, err error) {
	src := &sources{Options: o, dataStamps: map[string]string{}}
	defer func() {
		if err != nil {
			src.close()
		}
	}()
	for _, dir := range dirs {
		switch {
		case store.IsRun(dir):
			file := runFile(dir)
			s, err := store.Open(dir)
			if err != nil {
				return nil, err
			}
			src.stores, src.runFiles = append(src.stores, s), append(src.runFiles, file)
		case !dataset.Is(dir):
			return nil, folder.Want(dir, folder.Run, folder.Dataset)
		case src.Data != "" && src.Data != dir:
			return nil, fmt.Errorf("%s and %s are two datasets; give one at a time", src.Data, dir)
		default:
			src.Data, src.audited = dir, true
		}
	}
	return src, src.openData()
}

func (src *sources) openData() (err error) {
	if len(src.stores) == 0 {
		src.dataStamps[src.Data] = dataStamp(src.Data)
		src.data, err = dataset.Open(src.Data)
		return err
	}
	var first store.Manifest
	for i, s := range src.stores {
		m, err := s.Manifest()
		if err != nil {
			return err
		}
		if i == 0 {
			first = m
		} else if m.Pins[store.RecordingsPin] != first.Pins[store.RecordingsPin] {
			return fmt.Errorf("%s and %s were made from different recordings, so they cannot stand side by side; show them one at a time", src.stores[0].Dir, s.Dir)
		}
		dir := cmp.Or(src.Data, m.Dataset)
		src.dataStamps[dir] = dataStamp(dir)
		if src.data == nil {
			src.data, src.noData = explain.OpenData(m, src.Data)
		}
		if src.data == nil && errors.Is(src.noData, recording.ErrNoVideo) {
			src.data, _ = dataset.Open(dir) // it has just been opened
		}
	}
	if src.Data != "" && src.data == nil {
		return src.noData
	}
	return nil
}

func (src *sources) close() {
	for _, s := range src.stores {
		s.Close()
	}
}

// dataNotes say what the pages lack for want of the dataset.
func (src *sources) dataNotes() []string {
	switch {
	case src.noData == nil:
		return nil
	case src.data == nil:
		return []string{fmt.Sprintf("Left out: pictures, floor plans and events, as %v.", src.noData)}
	}
	return []string{fmt.Sprintf("A recording cannot be shown, and so the others could not be checked against the run: %v.", src.noData)}
}

// replaced tells whether the folders must be opened again: a run's file is another, or the dataset has changed.
func (src *sources) replaced() bool {
	for i, s := range src.stores {
		if !os.SameFile(src.runFiles[i], runFile(s.Dir)) {
			return true
		}
	}
	for dir, stamp := range src.dataStamps {
		if dataStamp(dir) != stamp {
			return true
		}
	}
	return false
}

// runStamp changes when a run is written to, starts or stops.
func (src *sources) runStamp() (stamp string) {
	for _, s := range src.stores {
		stamp += fmt.Sprintln(store.Stamp(s.Dir), store.ActivityOf(s.Dir))
	}
	return stamp
}

// runFile is nil if there is none.
func runFile(dir string) fs.FileInfo {
	info, _ := os.Stat(filepath.Join(dir, folder.RunFile))
	return info
}

func dataStamp(dir string) string {
	var stamp []byte
	data := os.DirFS(dir)
	contexts, _ := fs.Glob(data, "contexts/*/*") // the patterns are sound
	houses, _ := fs.Glob(data, "houses/*")
	for _, name := range slices.Concat([]string{dataset.ManifestFile, dataset.QueriesFile}, contexts, houses) {
		if info, err := fs.Stat(data, name); err == nil {
			stamp = fmt.Appendln(stamp, name, info.Size(), info.ModTime().UnixNano())
		}
	}
	return store.Hash(stamp)
}
