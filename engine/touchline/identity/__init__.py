"""Works out the team and the player of events that lack them."""

import touchline_resources

WEIGHTS = touchline_resources.WEIGHTS.with_name("identity")
