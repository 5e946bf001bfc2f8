package importer

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"rrbench/internal/core/journal"
)

// Words in cameras' names. Those of a main view are best first.
var (
	wristWords = []string{"wrist", "hand", "gripper"}
	mainWords  = []string{"exo1", "exo_camera_1", "main", "head", "high", "front", "top", "exo"}
)

func namedDepth(camera string) bool {
	name := strings.ToLower(camera)
	return strings.Contains(name, "depth") && !strings.Contains(name, "rgb") && !strings.Contains(name, "color")
}

// cameraRoles gives our name for each camera. main, if not empty, is a name or the end of one.
func cameraRoles(cameras []string, main string) (map[string]string, error) {
	rank := func(camera string, words []string) int {
		return slices.IndexFunc(words, func(word string) bool { return strings.Contains(strings.ToLower(camera), word) })
	}
	onWrist := func(camera string) bool { return rank(camera, wristWords) >= 0 }
	chosen := func(camera string) bool { return camera == main || strings.HasSuffix(camera, "."+main) }
	order := func(camera string) int {
		switch at := rank(camera, mainWords); {
		case main != "" && chosen(camera):
			return -1
		case onWrist(camera) && namedDepth(camera):
			return len(mainWords) + 3
		case onWrist(camera):
			return len(mainWords) + 2
		case namedDepth(camera): // older LeRobot says of every video that it is not depth
			return len(mainWords) + 1
		case at >= 0:
			return at
		}
		return len(mainWords)
	}
	if main != "" && !slices.ContainsFunc(cameras, chosen) {
		return nil, fmt.Errorf("there is no camera %q: give --camera one of %s", main, strings.Join(cameras, ", "))
	}
	slices.SortStableFunc(cameras, func(a, b string) int { return order(a) - order(b) })
	roles, counts := map[string]string{cameras[0]: journal.Exo1}, map[string]int{"exo": 1}
	for _, camera := range cameras[1:] {
		kind := "exo"
		if onWrist(camera) {
			kind = journal.Wrist
		}
		counts[kind]++
		if counts[kind] > 1 {
			kind += strconv.Itoa(counts[kind])
		}
		roles[camera] = kind
	}
	return roles, nil
}

func noteRoles(roles map[string]string, note Notes) {
	for _, camera := range slices.Sorted(maps.Keys(roles)) {
		if camera != roles[camera] {
			note("camera %s becomes %s", camera, roles[camera])
		}
	}
}
