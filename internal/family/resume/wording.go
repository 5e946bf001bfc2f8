package resume

// The ways of speaking. A query is the same whether one task is pending or two.
var (
	questions = []string{
		"What is still unfinished, and how much is left?", "Get back to whatever you have not finished. What is left to do?",
		"Finish anything that I asked for and you have not completed.", "Where were we? Tell me what remains, and how much.",
	}

	// A period, and for one job its things or its appliance.
	aboutPeriod = []string{
		"Of the jobs that I gave you %s, what is still unfinished?", "Get back to the jobs that you were given %s. What is left to do?",
	}
	aboutJob = []string{
		"How much is left of the job with the %[2]s that I gave you %[1]s?", "You were given a job %s with the %s. What remains of it?",
	}
	// A count, things, where they are, a preposition, and where they go.
	moveOrders = []string{
		"Move %[1]s %[2]s from %[3]s to %[5]s.", "Take %s %s from %s and put them %s %s.", "Please carry %s %s from %s and leave them %s %s.",
	}
	// An appliance, and how often.
	pressOrders = []string{"Press the button of the %s %s times.", "Push the button on the %s %s times.", "Please press the %s button %s times."}
	visitOrders = []string{"Visit every room.", "Go into each room of the house.", "Please make a round of all the rooms."}

	// The words that come before an errand.
	interruptions = []string{"Hold on, %s", "Hold on. First %s", "Wait, %s", "Before you go on, %s"}
	checkErrands  = []string{"check on the %s.", "go and look at the %s.", "see if the %s is still there."}
	moveErrands   = []string{"put the %s %s %s.", "take the %s and leave it %s %s."}
	continuations = []string{"Continue.", "Thanks. Carry on.", "Now go back to what you were doing.", "All right, keep going."}
)
