package tracker

// The weights of the explanation. They were set by reasoning, and then adjusted with the noisy
// observer on the dev split.

// How a writer errs.
const (
	alikeShare = 0.5 // of the slips on a word that has look-alikes, those that give one

	// A view that fails to list a thing speaks against its being there, by these log odds.
	sureClose = 0.5
	sureFar   = 0.3 // it lists nothing at all, so it may be from afar or of a corner only
	maxMissed = 3.0 // a thing that is often overlooked is probably just hard to see
)

// Rooms.
const (
	roomStay   = 20.0 // seconds after which the robot may well be in another room
	recognised = 0.5  // the weight of the room in which a piece was seen at other times
	roomDoubt  = 0.3  // the least chance that a view is of any room, as a share of the slips
)

// Log odds that bear on whether views are of one piece of furniture.
const (
	newPiece    = 1.0
	stillThere  = 1.3 // it is in view in two frames running
	workedAt    = 4.0 // it is in view when a thing last seen on it is first seen in the gripper
	sharedThing = 1.2 // times the log odds that a thing stayed rather than moved
)

// Log odds of what can happen between one sighting of a thing and its next.
const (
	newThing      = 1.0
	stayed        = 1.5
	handled       = 2.5  // picked up, carried or put down, and seen soon before and after
	handledUnseen = 1.5  // the same after a long gap, but with its furniture in view
	handledAfar   = -3.0 // and without
	heldAgain     = -2.0 // it must have rested somewhere unseen
	fromNowhere   = -2.0 // held, and seen at no place before, or none after
	fell          = -1.0
	shifted       = -5.0 // by somebody else
	surelyShifted = -1.0 // the same, when the question says that it moved
	leapt         = -6.0 // to another place, with no time for anybody to move it

	soon = 16.0 // seconds
)

// How many times likelier a name becomes through the user's words. The large factors let a
// command outweigh a careless writer's repeated slip, but not a careful writer's word.
const (
	askedThing     = 3
	askedClass     = 10
	spokenThing    = 10
	spokenSurface  = 4
	orderedThing   = 2000 // named in the command at work when the robot handled the thing
	orderedClass   = 50
	orderedSurface = 2000 // named in that command as the place for it
)

// What makes a thing the one that a question means, in log odds.
const (
	movedAsSaid  = 2.0
	colourAsSaid = 5.0
	leastClaim   = 0.02 // the least chance that it has the asked name
)
