"""What a mission's units do by their options alone: react to fire, defend the air, and watch their fuel."""
