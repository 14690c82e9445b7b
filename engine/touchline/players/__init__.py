"""Works out the team and the player of events that lack them."""
