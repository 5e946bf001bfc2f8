package journal

// Pose is where the robot's odometry puts it, and how its camera stands. Lengths are in metres.
type Pose struct {
	// X and Y lie on the floor. Heading is in radians, anticlockwise from the x axis.
	X       float64 `json:"x"`
	Y       float64 `json:"y"`
	Heading float64 `json:"heading"`
	// Intrinsics are fx, fy, cx and cy, in pixels.
	Intrinsics [4]float64 `json:"intrinsics"`
	// Mount takes a point of the camera (x right, y down, z ahead) to the base (x ahead, y left, z up).
	Mount [3][4]float64 `json:"mount"`
}
