package routine

// The ways of speaking. Controls are asked just as other items are, and no rule names a room.
var (
	// A class, the surface where it waits, a preposition, and the surface where it belongs.
	spokenRules = []string{
		"Put the %s from the %s %s the %s.", "Please move the %[1]s from the %[2]s over to the %[4]s.",
		"I want the %s from the %s kept %s the %s.", "Clear the %s from the %s; such things go %s the %s.",
	}
	// Items, a preposition, and the surface where they stand.
	storeOne = []string{
		"Put away %s that is %s the %s.", "Look at %s %s the %s. Put it where such things go here.",
		"Tidy away %s %s the %s, as we do in this house.", "Please store %s that is lying %s the %s.",
	}
	// A thing, and the colour of a person's clothes.
	asTheyWould = []string{
		"Think of %s. Where would the person in %s put it away?", "Find %s, and put it away where the person in %s would.",
		"This is about %s. The person in %s wants it put away, as they would do it. Where does it go?",
	}
	// A surface, and the items that stand there.
	clearSurface = []string{
		"Clear the %s: put away %s.", "Tidy the %s as we do in this house. It holds %s.",
		"Please clear up the %s, where you can see %s.",
	}
)
