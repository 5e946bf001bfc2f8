// Package route finds smooth, collision-free paths for a round robot among boxes.
//
// Shortest paths bend only at the corners of obstacles, so a map is a graph of those corners.
// It is made once for a house, and a path then costs a fraction of a millisecond.
package route

import (
	"math"
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"
)

const (
	// comfort is the gap to obstacles that a path keeps where it can.
	comfort = 0.14
	// slack covers the rounding of positions to millimetres.
	slack = 0.003
)

// Map is safe for concurrent use.
type Map struct {
	radius float64
	// solid is the obstacles; blocked is where the robot's centre cannot be, and tight where it had better not.
	solid, blocked, tight Boxes
	// nodes are the corners in the largest connected part of the floor.
	nodes []orb.Point
	links [][]link
}

type link struct {
	to   int
	cost float64
}

// New maps the floor for which inside holds. Paths may also bend at the given waypoints.
func New(obstacles Boxes, radius float64, waypoints []orb.Point, inside func(orb.Point) bool) *Map {
	m := &Map{radius: radius, solid: obstacles, blocked: obstacles.Grown(radius + slack), tight: obstacles.Grown(radius + comfort)}
	var nodes []orb.Point
	for _, p := range slices.Concat(waypoints, m.corners(obstacles)) {
		known := slices.ContainsFunc(nodes, func(n orb.Point) bool { return planar.DistanceSquared(n, p) < slack*slack })
		if !known && !m.blocked.Cross(p, p) && inside(p) {
			nodes = append(nodes, p)
		}
	}
	m.keepLargestPart(nodes, m.join(nil, nodes))
	return m
}

func (m *Map) corners(boxes Boxes) []orb.Point {
	var points []orb.Point
	for _, b := range boxes {
		for _, gap := range []float64{comfort + 0.06, 3 * slack} {
			grown := b.Grown(m.radius + gap)
			corners := grown.Corners()
			points = append(points, corners[:]...)
		}
	}
	return points
}

// join extends the links among the first nodes to all of them, leaving the given lists as they are.
func (m *Map) join(known [][]link, nodes []orb.Point) [][]link {
	links := make([][]link, len(nodes))
	for i := range known {
		links[i] = slices.Clip(known[i])
	}
	for i := len(known); i < len(nodes); i++ {
		for j := range i {
			if cost := m.cost(nodes[i], nodes[j]); cost < math.Inf(1) {
				links[i], links[j] = append(links[i], link{j, cost}), append(links[j], link{i, cost})
			}
		}
	}
	return links
}

func (m *Map) cost(a, b orb.Point) float64 {
	const bend, squeeze = 0.15, 1.6
	switch {
	case m.blocked.Cross(a, b):
		return math.Inf(1)
	case m.tight.Cross(a, b):
		return bend + squeeze*planar.Distance(a, b)
	}
	return bend + planar.Distance(a, b)
}

func (m *Map) keepLargestPart(nodes []orb.Point, links [][]link) {
	var largest []int
	seen, place := make([]bool, len(nodes)), make([]int, len(nodes))
	for first := range nodes {
		if seen[first] {
			continue
		}
		part := []int{first}
		seen[first] = true
		for i := 0; i < len(part); i++ {
			for _, l := range links[part[i]] {
				if !seen[l.to] {
					seen[l.to], place[l.to], part = true, len(part), append(part, l.to)
				}
			}
		}
		if len(part) > len(largest) {
			largest = part
		}
	}
	for _, n := range largest {
		for i, l := range links[n] {
			links[n][i].to = place[l.to]
		}
		m.nodes, m.links = append(m.nodes, nodes[n]), append(m.links, links[n])
	}
}

// Reaches tells whether the robot can stand at a point and drive from there to the rest of the map.
func (m *Map) Reaches(p orb.Point) bool {
	return !m.blocked.Cross(p, p) && slices.ContainsFunc(m.nodes, func(n orb.Point) bool { return !m.blocked.Cross(p, n) })
}

// Clearance is the distance from a point to the nearest obstacle.
func (m *Map) Clearance(p orb.Point) float64 {
	nearest := math.Inf(1)
	for i := range m.solid {
		nearest = min(nearest, m.solid[i].Distance(p))
	}
	return nearest
}

// Clear tells whether the robot can drive straight between two points, with some clutter on the floor.
func (m *Map) Clear(from, to orb.Point, clutter Boxes) bool {
	return !m.blocked.Cross(from, to) && !clutter.Grown(m.radius+slack).Cross(from, to)
}

// Path gives a way with rounded corners, both ends included, or nil if there is none.
// Clutter is whatever is in the way just now, such as an open drawer.
func (m *Map) Path(from, to orb.Point, clutter Boxes) []orb.Point {
	path := m.search(from, to, nil, nil)
	avoid := clutter.Grown(m.radius + slack)
	for i := 1; i < len(path); i++ {
		if avoid.Cross(path[i-1], path[i]) {
			path = m.search(from, to, m.corners(clutter), avoid)
			break
		}
	}
	return m.rounded(path, avoid)
}

// search is A* over the map's nodes and some more.
func (m *Map) search(from, to orb.Point, more []orb.Point, avoid Boxes) []orb.Point {
	nodes := slices.Concat(m.nodes, more, []orb.Point{from, to})
	links := m.join(m.links, nodes)
	start, goal := len(nodes)-2, len(nodes)-1
	cost, before := slices.Repeat([]float64{math.Inf(1)}, len(nodes)), make([]int, len(nodes))
	estimate := make([]float64, len(nodes))
	cost[start] = 0
	for open := []int{start}; len(open) > 0; {
		best := 0
		for i, n := range open {
			if estimate[n] < estimate[open[best]] {
				best = i
			}
		}
		at := open[best]
		open = slices.Delete(open, best, best+1)
		if at == goal {
			path := []orb.Point{to}
			for ; at != start; at = before[at] {
				path = append(path, nodes[before[at]])
			}
			slices.Reverse(path)
			return path
		}
		for _, l := range links[at] {
			if through := cost[at] + l.cost; through < cost[l.to] && !avoid.Cross(nodes[at], nodes[l.to]) {
				if math.IsInf(cost[l.to], 1) {
					open = append(open, l.to)
				}
				cost[l.to], before[l.to], estimate[l.to] = through, at, through+planar.Distance(nodes[l.to], to)
			}
		}
	}
	return nil
}

// rounded replaces each corner by the widest curve that is clear.
func (m *Map) rounded(path []orb.Point, avoid Boxes) []orb.Point {
	if len(path) < 3 {
		return path
	}
	round := []orb.Point{path[0]}
	for i := 1; i < len(path)-1; i++ {
		round = append(round, m.curve(path[i-1], path[i], path[i+1], avoid)...)
	}
	return append(round, path[len(path)-1])
}

func (m *Map) curve(before, corner, after orb.Point, avoid Boxes) []orb.Point {
	const pieces = 3
	in, out := planar.Distance(before, corner), planar.Distance(corner, after)
	for cut := min(0.6, 0.45*in, 0.45*out); cut > 0.03; cut /= 2 {
		a, b := Between(corner, before, cut/in), Between(corner, after, cut/out)
		curve := []orb.Point{a}
		for i := 1; i <= pieces; i++ {
			t := float64(i) / pieces
			next := Between(Between(a, corner, t), Between(corner, b, t), t)
			if m.blocked.Cross(curve[i-1], next) || avoid.Cross(curve[i-1], next) {
				break
			}
			curve = append(curve, next)
		}
		if len(curve) > pieces {
			return curve
		}
	}
	return []orb.Point{corner}
}
