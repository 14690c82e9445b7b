"""What a scoreboard showed, and what that means for the clock and the score."""
