package folder

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAWrongPathIsNamedForWhatItIs(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, file := range []string{"demo/data/dataset.json", "demo/run/run.db", "other/empty/notes.txt"} {
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, nil, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct {
		path  string
		kinds []Kind
		want  string
	}{
		{"demo/data", []Kind{Run}, "demo/data is not a run: it is a dataset; did you mean demo/run?"},
		{"demo/run", []Kind{Dataset}, "it is a run; did you mean demo/data?"},
		{"demo/rnu", []Kind{Run}, "there is no such folder; did you mean demo/run?"},
		{"demo/run/run.db", []Kind{Run}, "it is a file; did you mean demo/run?"},
		{"demo", []Kind{Run, Dataset}, "not a run or a dataset: it has no run.db; did you mean demo/data or demo/run?"},
		{"other/empty", []Kind{Dataset}, "it has no dataset.json; give the folder that was the --out of `rrbench generate`"},
	} {
		if err := Want(c.path, c.kinds...); err == nil || !strings.Contains(filepath.ToSlash(err.Error()), c.want) {
			t.Errorf("%s: got %v, want %s", c.path, err, c.want)
		}
	}
	if err := Want("demo/data", Run, Dataset); err != nil {
		t.Error(err)
	}
}
