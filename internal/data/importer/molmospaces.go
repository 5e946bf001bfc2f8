package importer

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"rrbench/internal/core/journal"
	"rrbench/internal/sys/lists"
)

// readH5 exists because the arrays are compressed with LZF, which only h5py reads out of the box.
//
//go:embed read_h5.py
var readH5 string

// trajectory is a line that readH5 prints.
type trajectory struct {
	File    string
	Number  int
	Invalid bool
	Task    string
	Poses   [][3]float64
}

// batchPrefix starts the name of a file of many episodes; any other .h5 is one context's.
const batchPrefix = "trajectories"

// MolmoSpaces lists the episodes of one .h5 file, or of all under a folder.
func MolmoSpaces(ctx context.Context, root, python string, note Notes) ([]Episode, error) {
	root, err := filepath.Abs(root)
	if err != nil {
		return nil, err
	}
	files, err := findH5(root)
	if err != nil {
		return nil, err
	}
	trajectories, err := readTrajectories(ctx, python, files)
	if err != nil {
		return nil, err
	}
	trajectories, err = withoutInvalid(trajectories, note)
	if err != nil {
		return nil, err
	}
	var episodes []Episode
	var missing []string
	for _, t := range trajectories {
		if episode, pattern := t.episode(root); len(episode.Videos) > 0 {
			episodes = append(episodes, episode)
		} else {
			missing = append(missing, pattern)
		}
	}
	if len(episodes) == 0 {
		return nil, fmt.Errorf("%s has trajectories but none of their videos, such as %s", root, missing[0])
	} else if len(missing) > 0 {
		note("%d of %d episodes are left out because their videos are missing, such as %s", len(missing), len(trajectories), missing[0])
	}
	return episodes, nil
}

// withoutInvalid leaves out what MolmoSpaces' own validation rejected.
func withoutInvalid(all []trajectory, note Notes) ([]trajectory, error) {
	invalid := lists.Where(all, func(t trajectory) bool { return t.Invalid })
	if len(invalid) == 0 {
		return all, nil
	}
	example := fmt.Sprintf("traj_%d of %s", invalid[0].Number, invalid[0].File)
	if len(invalid) == len(all) {
		return nil, fmt.Errorf("valid_traj_mask marks every episode as invalid, such as %s", example)
	}
	note("%d of %d episodes are left out because valid_traj_mask marks them as invalid, such as %s", len(invalid), len(all), example)
	return lists.Where(all, func(t trajectory) bool { return !t.Invalid }), nil
}

func findH5(root string) (files []string, err error) {
	if info, err := os.Stat(root); err != nil || !info.IsDir() {
		return []string{root}, err
	}
	err = fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && hasExtension(entry, []string{".h5"}) {
			files = append(files, filepath.Join(root, path))
		}
		return err
	})
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("%s holds no traj.h5 and no %s_batch_*.h5", root, batchPrefix)
	}
	return files, err
}

func readTrajectories(ctx context.Context, python string, files []string) ([]trajectory, error) {
	list, _ := json.Marshal(files)
	cmd := exec.CommandContext(ctx, python, "-c", readH5)
	cmd.Env = append(os.Environ(), "PYTHONSAFEPATH=1") // no modules from the current folder
	cmd.Stdin = bytes.NewReader(list)
	output, err := cmd.Output()
	exit, ran := errors.AsType[*exec.ExitError](err)
	switch {
	case ran && !bytes.Contains(exit.Stderr, []byte("ModuleNotFoundError")):
		return nil, cmp.Or(ctx.Err(), fmt.Errorf("%s (%s: %w)", bytes.TrimSpace(exit.Stderr), python, err))
	case err != nil:
		return nil, fmt.Errorf("reading .h5 files needs Python with h5py: run `%s -m pip install h5py`, or name another Python with --python", python)
	}
	var all []trajectory
	for lines := json.NewDecoder(bytes.NewReader(output)); lines.More(); {
		var t trajectory
		if err := lines.Decode(&t); err != nil {
			return nil, fmt.Errorf("unexpected output from %s: %w", python, err)
		}
		all = append(all, t)
	}
	if len(all) == 0 {
		return nil, fmt.Errorf("%s printed nothing: --python must name a Python", python)
	}
	return all, nil
}

// episode finds a trajectory's videos in either layout, and tells the pattern of their names.
func (t trajectory) episode(root string) (e Episode, pattern string) {
	folder := filepath.Dir(t.File)
	e = Episode{Name: filepath.Base(folder), Videos: map[string]Part{}, Steps: len(t.Poses), Poses: t.Poses}
	if below, err := filepath.Rel(root, folder); err == nil && below != "." && below != ".." {
		e.Name = below
	}
	if t.Task != "" {
		e.Segments = []journal.Segment{{Text: t.Task}}
	}
	prefix, suffix := "", ".mp4"
	if batch, ok := strings.CutPrefix(stem(t.File), batchPrefix); ok {
		prefix, suffix = fmt.Sprintf("episode_%08d_", t.Number), batch+suffix
		e.House, e.Name = filepath.Base(folder), fmt.Sprintf("%s%s_episode_%d", e.Name, batch, t.Number)
	} else {
		folder = filepath.Join(folder, "videos")
	}
	entries, _ := os.ReadDir(folder) // none, if the folder is missing
	for _, entry := range entries {
		rest, hasPrefix := strings.CutPrefix(entry.Name(), prefix)
		camera, hasSuffix := strings.CutSuffix(rest, suffix)
		if hasPrefix && hasSuffix && hasExtension(entry, videoExtensions) && !namedDepth(camera) {
			e.Videos[camera] = Part{Path: filepath.Join(folder, entry.Name())}
		}
	}
	return e, filepath.Join(folder, prefix+"CAMERA"+suffix)
}
