package locate

// The ways of asking. None tells whether a thing is hidden, how often it moved, who moved
// it (but for fetchMoved), or how many there are.
var (
	fetch = []string{
		"Pick up %s.", "Please fetch %s.", "Go and get %s.", "Can you pick up %s for me?", "Find %s and pick it up.",
	}
	fetchMoved = []string{
		"Pick up %s that you moved earlier.", "You moved %s a while ago. Pick it up again.",
		"Fetch %s you were carrying earlier.", "Go and get %s that you handled earlier.",
	}
	fetchList = []string{"Pick up %s.", "Please fetch %s.", "Go and get %s.", "Collect %s for me."}
	fetchAll  = []string{"Pick up all the %s.", "Collect all the %s in the house.", "Please fetch all of the %s.", "Gather up all the %s."}
	navigate  = []string{"Navigate to %s.", "Go to %s.", "Drive over to %s.", "Head for %s."}

	returnFirst = []string{
		"Put %s back where it first was.", "Return %s to the place where you first saw it.",
		"Take %s back to where it was at the very start.", "Please put %s where it lay in the first place.",
	}
	returnPrevious = []string{
		"Put %s back where it was just before.", "Return %s to where it was just before its latest move.",
		"Undo the latest move of %s: put it where it was just before.", "Please take %s back to its previous place.",
	}
	returnEachFirst = []string{
		"Put %s back where they first were.", "Return %s to the places where you first saw them.",
		"Take %s back to where they were at the very start.",
	}
	returnEachPrevious = []string{
		"Put %s back where each was just before.", "Return %s to where each was just before its latest move.",
		"Please take %s back to their previous places.",
	}

	openings = []string{
		"Have a look round the house and rearrange a few things.", "Please go round the house and sort some things out.",
		"See what is lying about, and move things as you like.",
	}
)
