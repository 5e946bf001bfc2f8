// Package mesh turns a small language of solids into triangles. Lengths are centimetres, with +x to the front and z up.
//
//	= mug
//	lathe main! 0 0 4.6 0 4.9 .5 4.9 10.6 4.3 10.6
//	disc 4a2a14! 4.3 at 0 0 8
//
// "= NAME" starts a model, "= NAME:VARIANT" a further shape of it, and "= NAME:home" its usual shape in a lived-in home.
// Each further line is a solid, its paint and its numbers, and then any modifiers, applied in order. "use NAME" (with _ for
// a space) stands for another model, and the lines between { and } form a group. Both take modifiers too.
//
//	box, pad     x0 x1 y0 y1 z0 z1; pad adds the radius of its edges
//	ball         centre and three radii
//	cushion      three half-sizes
//	lathe        pairs of radius and height, with the outside on the right
//	disc         radius
//	hoop, arc    radius of the ring and of its tube; arc adds two angles
//	rod, wire    radius, then points; wire rounds the bends
//	slab, blob   z0 z1, then an outline in x and y; blob rounds the corners
//
// The modifiers:
//
//	at X Y Z, scale X Y Z   move, stretch
//	rx A, ry A, rz A        turn by degrees
//	front                   stand up what lies flat, to face +x
//	mirror, corners         add the image in y; in x and y
//	row N X Y Z, ring N     N copies in steps; around z
//	lumpy DEPTH LENGTH      roughen
//
// A paint is COLOUR or COLOUR/INK:PATTERN:SIZE, then ! for gloss, * for metal or ^ for glow. A colour is main (the thing's
// own), a name from the palette or six hex digits, with a + for each step lighter and a - for each step darker.
package mesh
