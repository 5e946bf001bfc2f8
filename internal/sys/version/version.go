// Package version names the build that is running.
package version

import "runtime/debug"

// String gives the module's version and the commit, as Go recorded them at build time.
func String() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return "unknown"
	}
	commit, changed := "unknown", ""
	for _, s := range info.Settings {
		switch {
		case s.Key == "vcs.revision":
			commit = s.Value
		case s.Key == "vcs.modified" && s.Value == "true":
			changed = " with local changes"
		}
	}
	return info.Main.Version + ", commit " + commit + changed
}
