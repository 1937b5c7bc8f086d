"""Plans motion through the air and over land and sea, within the limits of each type."""
